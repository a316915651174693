"""Merging on random records that collide in every way."""

import random

import pytest

from scholarmap.loaders.person_names import person
from scholarmap.model.graph import LINKS, NODES
from scholarmap.model.records import Affiliation, Funding, Tag, Venue
from support.merging import Merged, paper


def tangled_records(seed, size=120):
    rng = random.Random(seed)

    def some(options, most):
        return rng.sample(options, rng.randint(0, most))

    def record(number):
        work = rng.randrange(size // 2)
        return paper(
            f"{rng.choice(['wos', 'scopus', 'record'])}:{number}",
            *some([f"doi:10.5555/{work}", f"pmid:{work + rng.randrange(2)}"], 2),
            title=f"A title that is long enough to compare, {'abcdef'[work % 6] * 5}",
            year=2000 + work % 3 + rng.randrange(2),
            volume=rng.choice([None, str(work % 5)]),
            page=rng.choice([None, str(work)]),
            times_cited=rng.choice([None, number]),
            venue=Venue(
                rng.choice(["Tides", "TIDES", "Dune Review"]),
                issns=some(["0003-598X", "0028-0836"], 1),
            ),
            by=[
                person(
                    name,
                    some(["orcid:1", "orcid:2", "rid:1", *[f"openalex:A{n}" for n in range(9)]], 1),
                    [0],
                )
                for name in some(["Alpha, A.", "Alpha, Ann", "Alpha, Abe", "Beta, Bob", "Li, X"], 3)
            ],
            affiliations=[
                Affiliation(
                    rng.choice(["Univ North", "University North"]),
                    rng.choice([None, "NO", "CA"]),
                    rng.choice([None, "A street"]),
                    some(["ror:1", "ror:2"], 1),
                )
            ],
            cites=[
                f"Alpha A, {2000 + n % 3}, {rng.choice(['TIDES', 'DUNE REV', 'ISL NOTES'])}"
                + f", V{n % 5}, P{n}"
                + rng.choice(["", f", DOI 10.5555/{n}", f", DOI 10.5555/{n + 1}"])
                for n in some(range(size), 6)
            ],
            tags=[Tag("concept", "keywords", "kelp", rng.choice(["Kelp", "kelp"]))],
            funding=[
                Funding(
                    rng.choice(["Tide Trust (TT)", "TT", "The Tide Trust"]),
                    some(["ror:3", "ror:4"], 1),
                )
            ],
        )

    return [record(number) for number in range(size)]


@pytest.mark.parametrize("seed", range(4))
def test_the_graph_is_sound_and_the_same_however_the_records_arrive(seed):
    records = tangled_records(seed)
    merged = Merged(records)
    for nodes in NODES:
        keys = merged.tables[nodes.table]["key"].to_pylist()
        assert len(set(keys)) == len(keys)
        assert not merged.rows(f"FROM {nodes.table} WHERE key || name || ids[1] IS NULL")
    for links in LINKS:
        assert not merged.rows(
            f"SELECT tail, head FROM {links.table} GROUP BY ALL HAVING count(*) > 1"
        )
        for end, nodes in (("tail", links.tail), ("head", links.head)):
            assert not merged.rows(f"FROM {links.table} ANTI JOIN {nodes.table} ON key = {end}")
    assert all(merged.node("works", record.id)["labelled"] for record in records)
    assert 10 < merged.rows("SELECT papers FROM coverage")[0][0] < len(records)

    random.Random(seed).shuffle(records)
    assert Merged(records[80:], records[:50], records[30:90]).graph() == merged.graph()


def test_no_records_give_an_empty_graph():
    tables = Merged().tables
    assert {len(tables[table.table]) for table in (*NODES, *LINKS)} == {0}
