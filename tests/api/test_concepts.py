"""Concepts in the demo's atlas, and in a small one of planted careers."""

import numpy as np
import pandas as pd
import pytest

import scholarmap
from scholarmap.api import concept_training
from scholarmap.cypher.catalogue import find_query
from scholarmap.loaders.generated.subjects import DISCIPLINES
from scholarmap.model.errors import NotEnoughDataError, UsageError
from scholarmap.model.selection import PaperFilter
from scholarmap.store.careers import read_careers
from scholarmap.store.schemes import read_tags
from support.commands import cli_rows
from support.exports import openalex_file
from support.graphs import wipe

AUTHOR = "Heron 0007, Generated"
ROOTS = ("Mathematics", "Biology", "Art")
LATE = 99  # a concept of the last year only


def url(kind, number):
    return f"https://openalex.org/{kind}{number}"


def work(number, year, authors, concepts):
    return {
        "id": url("W", number + 1),
        "title": f"Paper {number}",
        "publication_year": year,
        "authorships": [
            {"author": {"id": url("A", 100 + at), "display_name": name}} for at, name in authors
        ],
        "concepts": [
            {
                "id": url("C", at),
                "display_name": (*ROOTS, f"Topic {at}")[min(at - 1, 3)],
                "score": 1,
            }
            for at in concepts
        ],
        "mesh": [
            {"descriptor_name": name} for name in ["Humans", *map("Term {}".format, concepts)]
        ],
    }


@pytest.fixture(scope="module")
def small(spare_server, tmp_path_factory):
    """Three disciplines of ten topics in a plain tree, where topic 39 has lost its parent."""
    folder, rng, works = tmp_path_factory.mktemp("concepts"), np.random.default_rng(0), []
    for number in range(225):
        person, year = number % 45, 2016 + number // 45
        root = person % 3 + 1
        topics = [root, *(10 * root + rng.choice(10, 2, replace=False)).tolist()]
        authors = [(person, f"Writer {person}"), (900, "Unknown Author")]
        works.append(work(number, year, authors, topics + [LATE] * (year == 2020)))
    works.append(work(300, 2018, [(1000 + at, f"Member {at}") for at in range(150)], [10, 20]))
    tree = [f"{url('C', at + 1)},{name}," for at, name in enumerate(ROOTS)]
    tree += [f"{url('C', at)},Topic {at},{url('C', at // 10)}" for at in range(10, 38)]
    tree += [f"{url('C', 38)},Topic 38,{url('C', 39)}", f"{url('C', 39)},Topic 39,"]
    (folder / "tree.csv").write_text("\n".join(["id,label,parent", *tree]))
    wipe(spare_server)
    login = {"uri": spare_server.address.uri, "password": spare_server.address.password}
    with scholarmap.open(folder / "home", progress=scholarmap.Progress(True), **login) as atlas:
        atlas.load([openalex_file(folder / "works.json", *works), folder / "tree.csv"])
        atlas.train("concepts")
        yield atlas


def marks(atlas, name):
    return atlas.cypher(
        "MATCH (c:SmConcept {name: $name}) WHERE c.scheme <> 'keywords' "
        "RETURN [c.discipline, c.disciplines, c.discipline_class] AS marks",
        {"name": name},
    )["marks"].item()


def assert_same_in_cypher(atlas, expected, query, /, **given):
    found = atlas.query(f"concepts/{query}", find_query(f"concepts/{query}").examples | given)
    assert len(found)
    expected = expected[found.columns].reset_index(drop=True)
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, atol=1e-5)


def test_the_demo_shows_every_class(built):
    assert marks(built, "lasers") == ["Physics", ["Physics"], "single"]
    both = ["Mathematics", "Social Sciences"]
    assert marks(built, "time series") == ["Mathematics", both, "interdisciplinary"]
    assert marks(built, "viruses") == [None, ["Biology", "Medicine"], "multi-interdisciplinary"]
    assert built.disciplines("time series")["paths"].tolist() == [2, 1]
    assert_same_in_cypher(built, built.disciplines(), "disciplines")


def test_disciplines_are_the_fields_of_the_map_and_name_its_clusters(built):
    items = built.map("concepts").set_index("name")
    assert items.loc[["time series", "viruses"], "field"].tolist() == [
        "Mathematics",
        "Multi-interdisciplinary",
    ]
    assert {name.partition(":")[0] for name in items["cluster_name"]} >= set(DISCIPLINES)
    members = built.typical("concepts", "Social Sciences")["name"]
    assert set(members) == set(items.index[items["field"] == "Social Sciences"])
    steps = built.analogy_graph("concepts", "lasers", "tilings", "stroke", 3, within="Biology")
    assert set(items.loc[steps["name"], "field"]) == {"Biology"}


def test_a_functional_axis_runs_between_its_groups(built):
    fields = built.open_axis("concepts", preset="theoretical-applied").fields()["field"].tolist()
    assert (set(fields[:2]), fields[-1]) == ({"Mathematics", "Physics"}, "Computer Science")
    with pytest.raises(NotEnoughDataError, match="Philosophy or History or Art"):
        built.axis("concepts", preset="humanities-applied")
    with pytest.raises(UsageError, match="geographical"):
        built.axis("concepts", preset="theoretical-practical")


def test_propensity_leans_to_the_planted_discipline(built):
    for name, of, planted in [
        ("lasers", "concept", "Physics"),
        (AUTHOR, "author", "Computer Science"),
        ("Ecology", "field", "Biology"),
    ]:
        profile = built.propensity(name, of)
        assert profile["discipline"][0] == planted
        assert profile["discipline"][profile["own"]].tolist() == [planted]


@pytest.mark.parametrize(("name", "of"), [("viruses", "concept"), (AUTHOR, "author")])
def test_propensity_in_cypher(built, name, of):
    assert_same_in_cypher(built, built.propensity(name, of), "propensity", name=name, of=of)


@pytest.mark.parametrize("field", ["Medicine", "Optics", ""])
def test_topics_in_cypher(built, field):
    assert_same_in_cypher(built, built.topics(AUTHOR, field or None), "topics", field=field)


def test_topics_are_new_and_near_something_of_the_authors_own(built):
    used = built.cypher(
        "MATCH (:SmAuthor {name: $name})-[:WROTE]->()-[:ABOUT]->(c) RETURN DISTINCT c.key AS key",
        {"name": AUTHOR},
    )["key"]
    for likely in (False, True):
        found = built.topics(AUTHOR, top=30, likely=likely)
        assert found["similarity"].is_monotonic_decreasing != likely
        assert not found["key"].isin(used).any()
        assert found["near_key"].isin(used).all()
    items = built.map("concepts")
    found = built.topics(AUTHOR, top=200, cluster=2)
    assert set(found["key"]) == set(items["key"][items["cluster"] == 2]) - set(used)
    optics = items["cluster"][items["name"] == "lasers"].item()
    with pytest.raises(UsageError, match="No concept of Ecology is in cluster"):
        built.topics(AUTHOR, "Ecology", cluster=optics)


def test_a_region_lists_its_terms_and_their_words(built):
    near = cli_rows(built, "region", "concepts", "lasers", "--radius", 0.1)
    assert "lasers" in {row["name"] for row in near}
    assert "Medicine" not in {row["field"] for row in near}
    items = built.map("concepts")
    left = built.region("concepts", box=(0, 1, -1, -1))
    assert set(left["key"]) == set(items["key"][items["x"] <= 0])
    words = built.region("concepts", box=(-1, -1, 1, 1), words=True).set_index("word")
    assert words.loc["networks", "items"] == 2
    with pytest.raises(UsageError, match="--box"):
        built.region("concepts")


def test_placeholders_and_consortia_have_no_trajectory(small):
    db = small._backend.db()
    careers = read_careers(db, "openalex-concepts", read_tags(db, "concepts", PaperFilter()))
    assert len(careers.year) == 226
    assert np.bincount(careers.writer)[np.unique(careers.writer)].tolist() == [5] * 45
    with pytest.raises(UsageError, match="Name a person"):
        small.topics("Unknown Author")


def test_a_plain_tree_gives_disciplines_and_no_classes(small):
    assert marks(small, "Topic 21") == ["Biology", ["Biology"], None]
    assert marks(small, "Topic 38") == [None, None, None]
    table = small.disciplines()
    assert table.to_numpy().tolist() == [["Biology", 11], ["Mathematics", 11], ["Art", 9]]
    assert "mean nothing" in table.attrs["notes"][-1]


def test_roots_with_vectors_stand_for_their_disciplines(small):
    profile = small.propensity("Topic 21")
    similar = small.similar("concepts", "Topic 21", 100).set_index("name")["similarity"]
    np.testing.assert_allclose(profile["similarity"], similar[profile["discipline"]], atol=1e-5)
    assert_same_in_cypher(small, profile, "propensity", name="Topic 21")


def test_the_evaluation_learns_nothing_from_later_papers(small, monkeypatch):
    seen = []

    def watched(learn):
        def run(backend, careers, *rest):
            seen.append(careers)
            return learn(backend, careers, *rest)

        return run

    for name in ("from_trajectories", "as_published"):
        monkeypatch.setattr(concept_training, name, watched(getattr(concept_training, name)))
    table = small.evaluate("concepts")
    assert len(seen) == 2
    for careers in seen:
        assert careers.year[np.append(careers.tagged, careers.written)].max() == 2019
        assert f"openalex-concepts:C{LATE}" not in careers.concept_keys
    rows = table.set_index("method")
    assert rows.loc["trajectories", ["auc", "root_auc"]].min() > 0.85
    assert rows.loc["popularity", "auc"] < 0.6
    assert any("lowered to 3" in note for note in table.attrs["notes"])


def test_what_cannot_be_trained_says_what_to_do(small):
    with pytest.raises(NotEnoughDataError, match=r"is 5\. Lower --min-papers"):
        small.train("concepts", method="paper")
    with pytest.raises(UsageError, match="They have: openalex-concepts"):
        small.train("concepts", scheme="physh")
    with pytest.raises(NotEnoughDataError, match="nothing to predict"):
        small.evaluate("concepts", papers=PaperFilter((2020, 2020)))


def test_the_published_recipe_finds_the_planted_groups(small):
    run = small.train("concepts", method="paper", min_papers=5)
    assert (run.parameters["dimensions"], run.counts["authors"]) == (24, 45)
    nearest = small.similar("concepts", "Topic 25", 5)["name"]
    assert nearest.str.fullmatch(r"Topic 2\d|Biology").all()


def test_meshs_check_tags_get_no_vector(small):
    small.train("concepts", scheme="mesh")
    assert small.similar("concepts", "Term 25", 5)["name"].str.fullmatch(r"Term 2\d?").all()
    with pytest.raises(NotEnoughDataError, match="Humans has no vector: check tags"):
        small.similar("concepts", "Humans")
