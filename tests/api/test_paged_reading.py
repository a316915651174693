"""Reading a page at a time gives what one plain query does."""

import numpy as np
import pytest

from scholarmap.model.selection import PaperFilter
from scholarmap.store import paging
from scholarmap.store.careers import read_careers
from scholarmap.store.citations import read_citations
from scholarmap.store.field_codes import read_code_lists
from scholarmap.store.schemes import read_tags
from support.sparse_corpora import papers


def test_citations_and_authors_are_whole_across_pages(built, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_NODES", 70)
    monkeypatch.setattr(paging, "PAGE_LINKS", 5000)
    db = built._backend.db()
    read = read_citations(db, PaperFilter(years=(2010, 2011)))
    keys, chosen = read.work_keys, "(p:Paper WHERE 2010 <= p.year <= 2011)"
    assert len(set(read.citing)) > 3 * paging.PAGE_NODES

    def pairs(pattern):
        found = db.read(f"MATCH {chosen}{pattern} RETURN p.key AS tail, other.key AS head")
        return sorted((row["tail"], row["head"]) for row in found)

    cited = pairs("-[:CITES]->(other)")
    known = set(keys)
    assert [(keys[a], keys[b]) for a, b in zip(read.citing, read.cited, strict=True)] == [
        pair for pair in cited if pair[1] in known
    ]
    written = pairs("<-[:WROTE]-(other)")
    people = sorted({author for _, author in written})
    assert [(keys[a], people[b]) for a, b in zip(read.written, read.writer, strict=True)] == written


@pytest.mark.parametrize("every", [1, 40], ids=["together", "scattered"])
def test_links_are_whole_wherever_they_are_stored(db, monkeypatch, every):
    monkeypatch.setattr(paging, "PAGE_LINKS", 10)
    db.write(
        """UNWIND range(1, 100 * $every) AS n CREATE (a), (b)
           FOREACH (_ IN CASE WHEN n % $every = 0 THEN [1] END | CREATE (a)-[:CITES {n: n}]->(b))
           FOREACH (_ IN CASE WHEN n % $every <> 0 THEN [1] END | CREATE (a)-[:OTHER]->(b))""",
        every=every,
    )
    expected = db.read("MATCH (a)-[r:CITES]->(b) RETURN [id(a), id(b), r.n] AS link")
    found = zip(*paging.links(db, "CITES", "r.n"), strict=True)
    assert sorted(map(list, found)) == sorted(row["link"] for row in expected)
    assert len(expected) == 100


def test_users_own_links_and_placeholder_authors_change_no_reading(atlas, db, tmp_path):
    atlas.load(papers(tmp_path / "papers.txt", 60))
    everything = PaperFilter()

    def readings():
        return repr(
            [
                [np.asarray(part).tolist() for part in vars(read).values()]
                for read in (
                    read_citations(db, everything),
                    read_careers(db, "keywords", read_tags(db, "concepts", everything)),
                )
            ]
            + [read_code_lists(db, ["wos"], read_tags(db, "fields", everything))]
        )

    before = readings()
    for type in ("CITES", "WROTE", "ABOUT", "IN_FIELD", "PUBLISHED_IN"):
        db.write(
            f"MATCH (a)-[r:{type}]->(b) CREATE (a)-[again:{type}]->(b) SET again = properties(r) "
            f"CREATE (a)-[:{type} {{score: 'high'}}]->(:Theirs)-[:{type}]->(b)"
        )
    db.write(
        "CREATE (a:SmAuthor {key: 'a', name: 'Anonymous'}) "
        "WITH a MATCH (p:SmPaper) CREATE (a)-[:WROTE]->(p)"
    )
    assert readings() == before
