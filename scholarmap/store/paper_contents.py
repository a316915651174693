"""What papers say and what they cite."""

from collections.abc import Sequence
from typing import Any

from scholarmap.model.selection import PaperFilter
from scholarmap.store.database import Database
from scholarmap.store.networks import USABLE, Pairs, chosen_ids, references
from scholarmap.store.numbering import numbered, places, repeated, sorted_pairs
from scholarmap.store.paging import Ids, described


def read_texts(db: Database, papers: PaperFilter) -> list[list[Any]]:
    """The key, internal id, title, abstract and year of each paper, ordered by key."""
    return described(db, "SmPaper", chosen_ids(db, papers), "id(p), p.name, p.abstract, p.year")


def shared_references(db: Database, papers: Ids) -> Pairs:
    """Pairs of a place in `papers` and a work that several of them cite."""
    citing, cited = references(db, papers)
    works = numbered(db, "SmWork", repeated(cited), USABLE)
    return Pairs(*sorted_pairs(places(citing, papers), works.of(cited)), works.keys)


def identifiers(db: Database, keys: Sequence[str]) -> dict[str, list[str]]:
    """All that each of these works is known by."""
    found = db.read(
        "MATCH (w:SmWork) WHERE w.key IN $keys RETURN w.key AS key, w.ids AS ids", keys=list(keys)
    )
    return {row["key"]: row["ids"] for row in found}


def thesaurus_labels(db: Database) -> list[str]:
    """Of the concepts that a paper is about. Only a thesaurus's concepts have URIs as keys."""
    [found] = db.read(
        """MATCH (c:SmConcept) WHERE NOT c.key STARTS WITH c.scheme + ':'
             AND EXISTS { (c)<-[:ABOUT]-(:SmPaper) }
           UNWIND [c.name] + coalesce(c.aliases, []) AS label RETURN collect(label) AS labels"""
    )
    return sorted(found["labels"])
