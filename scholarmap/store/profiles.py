"""What the graph says about the items of a space, beside their vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from scholarmap.model.graph import twin
from scholarmap.model.space import Indexes, SpaceId
from scholarmap.store.database import Database
from scholarmap.store.networks import references
from scholarmap.store.numbering import places
from scholarmap.store.paging import links, node_ids

_TO_ITEM = {
    "venues": "PUBLISHED_IN",
    "fields": "IN_FIELD",
    "concepts": "ABOUT",
    "grants": "ACKNOWLEDGES",
}
# From an item `n` to each of its works `w`.
WORKS_OF = {kind: f"(n)<-[:{type}]-(w:SmWork)" for kind, type in _TO_ITEM.items()} | {
    "papers": "(n)-[:CITES*0]->(w:SmWork)",
    "authors": "(n)-[:WROTE]->(w:SmWork)",
}
_FIELDS = "-[:IN_FIELD]->(t:SmField)"
_CONCEPTS = "-[:ABOUT]->(t:SmConcept)"
_VENUE = "-[:PUBLISHED_IN]->(t:SmVenue)"
# From an item `n` to the nodes `t` that say what it is about, the most telling way first.
DESCRIBED_BY = {
    "venues": [f"(n){_FIELDS}"],
    "grants": [f"(n){_CONCEPTS}", f"(n){_FIELDS}"],
    "papers": [f"(n){_CONCEPTS}", f"(n){_VENUE}"],
    "authors": [f"(n)-[:WROTE]->(:SmPaper){_CONCEPTS}", f"(n)-[:WROTE]->(:SmPaper){_VENUE}"],
}
_MOST_DESCRIPTIONS = 50


def _for_each(
    db: Database, space: SpaceId, keys: Sequence[str], subquery: str, **more: Any
) -> list[Any]:
    """The `value` that `subquery` returns for each item `n`, in the order of `keys`."""
    batches = db.read(
        f"UNWIND $keys AS key MATCH (n:{twin(space.nodes.label)} {{key: key}}) "
        f"CALL (n) {{ {subquery} }} RETURN id(n) % 64 AS batch, collect([key, value]) AS values",
        keys=list(keys),
        **more,
    )
    found = dict(pair for batch in batches for pair in batch["values"])
    return [found.get(key) for key in keys]


@dataclass(frozen=True, eq=False)
class Uses:
    papers: Indexes  # each item's loaded papers
    citations: Indexes  # that its works get from loaded papers


def uses(db: Database, space: SpaceId, keys: Sequence[str]) -> Uses:
    loaded, works = node_ids(db, "SmPaper"), node_ids(db, "SmWork")
    items = np.array(_for_each(db, space, keys, "RETURN id(n) AS value"), np.int64)
    if space.kind == "papers":
        work = item = items
    elif space.kind == "authors":
        item, work = links(db, "WROTE")
    else:
        work, item = links(db, _TO_ITEM[space.kind])
    ours = (places(item, items) >= 0) & (places(work, works) >= 0)
    owner, work = places(item[ours], items), work[ours]
    citations = np.bincount(references(db, loaded)[1], minlength=works.max(initial=0) + 1)
    counted = (places(work, loaded) >= 0, citations[work])
    return Uses(*(np.bincount(owner, weights, len(items)).astype(np.int64) for weights in counted))


def descriptions(db: Database, space: SpaceId, keys: Sequence[str], way: str) -> list[list[Any]]:
    """For each item, the scheme and name of the nodes that a way of `DESCRIBED_BY` leads to."""
    subquery = (
        f"MATCH {way} WITH t, count(*) AS times ORDER BY times DESC, t.key LIMIT $most "
        "RETURN collect([t.scheme, t.name]) AS value"
    )
    return _for_each(db, space, keys, subquery, most=_MOST_DESCRIPTIONS)


def authors(db: Database, space: SpaceId, keys: Sequence[str]) -> list[list[int]]:
    """The internal ids of the people who wrote each item's works, or hold the grant."""
    way = f"{WORKS_OF[space.kind]} MATCH (w)<-[:WROTE]-(a:SmAuthor)"
    if space.kind == "grants":
        way = "(n)<-[:INVESTIGATES]-(a:SmAuthor)"
    return _for_each(db, space, keys, f"MATCH {way} RETURN collect(DISTINCT id(a)) AS value")
