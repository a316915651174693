"""What suggestions are learnt from. Nodes are told by their internal ids within one reading."""

from collections.abc import Sequence
from typing import Any

from scholarmap.model.selection import PaperFilter
from scholarmap.store.database import Database
from scholarmap.store.networks import chosen_ids
from scholarmap.store.numbering import numbered
from scholarmap.store.paging import Ids, Rows, described, listed, node_ids


def _listed(db: Database, match: str, values: str, **parameters: Any) -> list[list[Any]]:
    """The key of each `n` and its `values`, ordered by key."""
    return listed(db, match, f"n.key, {values}", **parameters)


def shared_works(db: Database, ids: Ids) -> Rows:
    """Key, id, name, year, volume and page."""
    return described(db, "SmWork", ids, "id(p), p.name, p.year, p.volume, p.page")


def venues(db: Database) -> Rows:
    """Key, id, name, aliases and type."""
    values = "id(p), p.name, coalesce(p.aliases, []), p.type"
    return described(db, "SmVenue", node_ids(db, "SmVenue"), values)


def authors(db: Database) -> Rows:
    """Key, id, name, aliases and identifiers."""
    values = "id(p), p.name, coalesce(p.aliases, []), p.ids"
    return described(db, "SmAuthor", node_ids(db, "SmAuthor"), values)


def venues_of(db: Database, works: Sequence[str]) -> dict[str, str | None]:
    """Those of these keys that are works, each with its venue's key."""
    match = "UNWIND $keys AS key MATCH (n:SmWork {key: key})"
    rows = _listed(db, match, "[(n)-[:PUBLISHED_IN]->(v:SmVenue) | v.key][0]", keys=list(works))
    return dict(rows)


def codes(db: Database, scheme: str) -> list[list[Any]]:
    """Each paper's key, its own fields, and those that it inherits from its journal.

    A field is left out where the paper also has one below it.
    """
    filed = """[(p)-[r:IN_FIELD]->(f:SmField {{scheme: $scheme}}) WHERE r.source {} 'inherited'
        AND NOT EXISTS {{ (p)-[:IN_FIELD]->(:SmField)-[:BROADER*1..4]->(f) }} | f.key]"""
    values = f"{filed.format('<>')}, {filed.format('=')}"
    return described(db, "SmPaper", node_ids(db, "SmPaper"), values, scheme=scheme)


def investigators(db: Database) -> dict[str, list[str]]:
    """By grant, their keys."""
    rows = _listed(db, "MATCH (n:SmGrant)", "[(n)<-[:INVESTIGATES]-(a:SmAuthor) | a.key]")
    return dict(rows)


def grant_years(db: Database) -> dict[str, int | None]:
    return dict(_listed(db, "MATCH (n:SmGrant)", "n.year"))


def keys(db: Database, only: PaperFilter) -> list[str]:
    return numbered(db, "SmPaper", chosen_ids(db, only)).keys
