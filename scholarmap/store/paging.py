"""Reading many nodes or relationships: in long lists, and millions a page at a time.

One query that collects it all would pass the server's limit on a transaction's memory.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scholarmap.store.database import Database, Row

Ids = NDArray[np.int64]  # Neo4j's internal ids, which hold within one reading
Rows = list[list[Any]]

PAGE_NODES, PAGE_LINKS = 50_000, 500_000
_READERS = 2  # the server answers a query on one core
_FEW_PAGES = 4
_MOST_IDS_A_LINK = 8  # that a search by id tries


def listed(
    db: Database, match: str, values: str, variable: str = "n", /, **parameters: Any
) -> list[list[Any]]:
    """The `values` of each match, sorted by the first. A row over Bolt costs more than a list."""
    query = f"{match} RETURN id({variable}) % 256 AS batch, collect([{values}]) AS rows"
    batches = db.read(query, **parameters)
    return sorted((row for batch in batches for row in batch["rows"]), key=lambda row: row[0])


def node_ids(db: Database, label: str, condition: str = "true", /, **parameters: Any) -> Ids:
    """Of the nodes `p` that meet `condition`."""
    query = f"MATCH (p:{label}) WHERE {condition} RETURN collect(id(p)) AS ids"
    return np.array(db.read(query, **parameters)[0]["ids"], np.int64)


def pages(db: Database, label: str, ids: Ids, returning: str, **parameters: Any) -> Iterator[Row]:
    """The row that `returning` collects from each page of the nodes `p` with these ids."""
    # The label again, since the id of a node that was deleted meanwhile can be another's.
    query = (
        "UNWIND $page AS id CALL (id) { MATCH (p) WHERE id(p) = id RETURN p LIMIT 1 } "
        f"WITH p WHERE p:{label} {returning}"
    )
    parts = np.split(ids, range(PAGE_NODES, len(ids), PAGE_NODES))
    return _answers(db, query, [{"page": part, **parameters} for part in parts])


def described(db: Database, label: str, ids: Ids, values: str, **parameters: Any) -> Rows:
    """The key and then the `values` of each of these nodes `p`, ordered by key."""
    read = pages(db, label, ids, f"RETURN collect([p.key, {values}]) AS rows", **parameters)
    return sorted((row for page in read for row in page["rows"]), key=itemgetter(0))


def links(db: Database, type: str, *numbers: str) -> list[NDArray[Any]]:
    """The tail's and head's id of every relationship `r` of a type, then `numbers` as floats.

    They are read in the order of the store. Following them from each node jumps about in it, and
    takes ten times as long once it outgrows the cache. Users' own are among them, and two
    nodes that are joined twice come once.
    """
    columns = {"id(a)": np.int64, "id(b)": np.int64} | dict.fromkeys(numbers, np.float32)
    match, parts = _link_pages(db, type)
    query = f"{match} RETURN [{', '.join(f'collect({name})' for name in columns)}] AS columns"
    read = [
        list(map(np.array, page["columns"], columns.values()))
        for page in _answers(db, query, parts)
    ]
    tails, heads, *values = map(np.concatenate, zip(*read, strict=True))
    pairs = tails << 32 | heads
    order = np.lexsort((*values, pairs)) if values else slice(None)
    pairs = pairs[order] if values else np.sort(pairs)
    first = np.diff(pairs, prepend=-1) != 0
    return [pairs[first] >> 32, pairs[first] & 0xFFFFFFFF, *(v[order][first] for v in values)]


def _link_pages(db: Database, type: str) -> tuple[str, list[Row]]:
    """By ranges of ids if those lie close together, as ours do. Else each page scans them all."""
    [total] = db.read(f"MATCH ()-[:{type}]->() RETURN count(*) AS links")
    parts = total["links"] // PAGE_LINKS + 1
    if parts > _FEW_PAGES:
        ranges = db.read(
            f"MATCH ()-[r:{type}]->() WITH id(r) AS id "
            "RETURN id / $size AS page, min(id) AS first, max(id) AS last LIMIT $most",
            size=PAGE_LINKS,
            most=_MOST_IDS_A_LINK * parts,
        )
        if len(ranges) < _MOST_IDS_A_LINK * parts:
            seek = "MATCH (a)-[r]->(b) WHERE id(r) IN range($first, $last)"
            return f"{seek} AND type(r) = $type", [{"type": type, **one} for one in ranges]
    scan = f"MATCH (a)-[r:{type}]->(b) WHERE id(r) % $parts = $part"
    return scan, [{"parts": parts, "part": part} for part in range(parts)]


def _answers(db: Database, query: str, parameters: Sequence[Row]) -> Iterator[Row]:
    with ThreadPoolExecutor(_READERS) as pool:
        yield from chain.from_iterable(pool.map(lambda own: db.read(query, **own), parameters))
