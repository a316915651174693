"""Reading the graph, or the part that some papers lead to, as tables."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scholarmap.model import graph
from scholarmap.model.errors import DatabaseError
from scholarmap.model.extract import TEXT_TYPE, Extract, LinkTable, NodeTable
from scholarmap.model.progress import Advance, Progress
from scholarmap.model.selection import PaperFilter
from scholarmap.model.space import Indexes
from scholarmap.store.database import Database, Row
from scholarmap.store.graph_tables import (
    CITED,
    LINK_SOURCES,
    NODE_SOURCES,
    NUMBERS,
    PAPERS,
    LinkSource,
)
from scholarmap.store.selection import chosen

_BATCH_NODES = 10_000  # a batch with its abstracts must fit in one transaction's memory
_AT_ONCE = 3  # the server reads the next batches while Python unpacks one
_TYPES = {
    graph.TEXT: TEXT_TYPE,
    graph.TEXTS: pa.list_(TEXT_TYPE),
    graph.INTEGER: pa.int64(),
    graph.NUMBER: pa.float64(),
    graph.FLAG: pa.bool_(),
    NUMBERS: pa.list_(pa.float64()),
}


def in_batches(db: Database, ids: Indexes, query: str, **parameters: Any) -> Iterator[Row]:
    """The one row of lists that `query` returns for each batch of nodes `n`."""

    def read(start: int) -> Row:
        batch = ids[start : start + _BATCH_NODES].tolist()
        return db.read(f"MATCH (n) WHERE id(n) IN $ids {query}", ids=batch, **parameters)[0]

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        yield from pool.map(read, range(0, len(ids), _BATCH_NODES))


def matching(db: Database, pattern: str, **parameters: Any) -> Indexes:
    [found] = db.read(f"MATCH {pattern} RETURN collect(id(n)) AS ids", **parameters)
    return np.sort(np.array(found["ids"], np.int64))


def chosen_papers(db: Database, papers: PaperFilter) -> Indexes:
    is_chosen, parameters = chosen(papers, "n")
    return matching(db, f"(n:SmPaper) WHERE {is_chosen}", **parameters)


class _Members:
    """The internal ids of each table's nodes."""

    def __init__(self, db: Database, papers: PaperFilter, scheme: str | None) -> None:
        self._db, self._papers, self._scheme = db, papers, scheme
        self._found: dict[str, Indexes] = {}

    def __getitem__(self, table: str) -> Indexes:
        if table not in self._found:
            ids = self._of_chosen(table) if self._papers.given else self._all(table)
            if self._scheme and self._papers.given and table in ("fields", "concepts"):
                ids = np.intersect1d(ids, self._all(table))
            self._found[table] = np.setdiff1d(ids, self[PAPERS]) if table == CITED else ids
        return self._found[table]

    def _all(self, table: str) -> Indexes:
        only = " {scheme: $scheme}" if self._scheme else ""
        label = graph.twin(NODE_SOURCES[table].label)
        return matching(self._db, f"(n:{label}{only})", scheme=self._scheme)

    def _of_chosen(self, table: str) -> Indexes:
        if table == PAPERS:
            return chosen_papers(self._db, self._papers)
        source = NODE_SOURCES[table]

        def step(ids: Indexes, way: str) -> Indexes:
            query = f"MATCH (n){way}(m:{graph.twin(source.label)}) RETURN collect(id(m)) AS ids"
            return np.unique(_ids([row["ids"] for row in in_batches(self._db, ids, query)]))

        ids = new = np.unique(_ids([step(self[n], way) for n, way in source.reached.items()]))
        while source.upwards and len(new):
            new = np.setdiff1d(step(new, f"-[:{source.upwards}]->"), ids)
            ids = np.union1d(ids, new)
        return ids


def read_graph(
    db: Database, tables: Sequence[str], papers: PaperFilter, scheme: str | None, progress: Progress
) -> Extract:
    """The tables named, and the keys of the other nodes that their links join."""
    members = _Members(db, papers, scheme)
    ends = {name: _ends(LINK_SOURCES[name], papers) for name in tables if name in LINK_SOURCES}
    joined = {name for tails, heads in ends.values() for name in (*tails, *heads)}
    names = [name for name in NODE_SOURCES if name in tables or name in joined]
    nodes, order = [], []
    with progress.step("Reading nodes", sum(len(members[name]) for name in names)) as advance:
        for name in names:
            source = NODE_SOURCES[name]
            columns = {**source.properties, **(source.trained or {})}
            rows = _read_nodes(
                db, members[name], columns if name in tables else {"key": graph.TEXT}, advance
            )
            order.append(rows["id"].to_numpy())
            unused = [
                column
                for column in rows.column_names
                if column not in source.properties and rows[column].null_count == len(rows)
            ]
            nodes.append(NodeTable(name, source.label, rows.drop_columns(list({"id", *unused}))))
    everyone = _ids(order)
    position = np.zeros(everyone.max(initial=0) + 1, np.int64)
    position[everyone] = np.arange(len(everyone))
    links = []
    if ends:
        with progress.step("Reading links", len(ends)) as advance:
            for name, sides in ends.items():
                tails, heads = (_ids([members[table] for table in side]) for side in sides)
                links.append(_read_links(db, name, tails, heads, position))
                advance(1)
    return Extract(scheme or "The graph", nodes, links)


def _ends(links: LinkSource, papers: PaperFilter) -> tuple[list[str], list[str]]:
    def tables(end: str, also_cited: bool) -> list[str]:
        # A paper that was not chosen is only a cited work: its authors and references stay out.
        works = [PAPERS, CITED] if also_cited or not papers.given else [PAPERS]
        return works if end == "works" else [end]

    tails = tables(links.tail, links.type == "PUBLISHED_IN")
    return tails, tables(links.head, links.type.startswith("CITES"))


def _read_nodes(
    db: Database, ids: Indexes, columns: Mapping[str, str], advance: Advance
) -> pa.Table:
    columns = {"id": graph.INTEGER, **columns}
    values = ["id(n)" if name == "id" else f"n.{name}" for name in columns]
    parts = [_table([[]] * len(columns), columns)]
    for batch in in_batches(db, ids, _by_column(values)):
        parts.append(_table(batch["columns"], columns))
        advance(len(parts[-1]))
    return pa.concat_tables(parts).sort_by("key")


def _read_links(
    db: Database, name: str, tails: Indexes, heads: Indexes, position: Indexes
) -> LinkTable:
    links = LINK_SOURCES[name]
    from_tails = len(tails) <= len(heads)
    near, far, other = (tails, heads, links.head) if from_tails else (heads, tails, links.tail)
    way = f"-[r:{links.type}]->" if from_tails else f"<-[r:{links.type}]-"
    label = graph.twin(NODE_SOURCES[CITED if other == "works" else other].label)
    values = ["id(n)", "id(m)", *(f"r.{name}" for name in links.properties)]
    starts, ends, parts = [], [], [_table([[]] * len(links.properties), links.properties)]
    for batch in in_batches(db, near, f"MATCH (n){way}(m:{label}) {_by_column(values)}"):
        start, end, *held = batch["columns"]
        starts.append(_ids([start]))
        ends.append(_ids([end]))
        parts.append(_table(held, links.properties))
    kept = np.flatnonzero(np.isin(_ids(ends), far))
    pair = position[_ids(starts)[kept]], position[_ids(ends)[kept]]
    tails, heads = pair if from_tails else pair[::-1]
    order = np.argsort(tails << 32 | heads, kind="stable")
    rows = pa.concat_tables(parts)
    properties = {n: pc.take(rows[n], kept[order]).combine_chunks() for n in links.properties}
    return LinkTable(name, links.type, tails[order], heads[order], properties)


def _by_column(values: Sequence[str]) -> str:
    """A list for each row would keep Python's collector busy, and `collect` alone drops nulls."""
    columns = ", ".join(f"[row IN rows | row[{at}]]" for at in range(len(values)))
    return f"WITH collect([{', '.join(values)}]) AS rows RETURN [{columns}] AS columns"


def _table(by_column: list[list[Any]], columns: Mapping[str, str]) -> pa.Table:
    arrays = {}
    for (name, kind), values in zip(columns.items(), by_column, strict=True):
        try:
            arrays[name] = pa.array(values, _TYPES[kind])
        except (pa.ArrowInvalid, pa.ArrowTypeError) as error:
            raise DatabaseError(
                f"The property {name!r} was given a value of another type in the graph ({error}). "
                "Correct it, and export again."
            ) from error
    return pa.table(arrays)


def _ids(parts: Sequence[Any]) -> Indexes:
    return np.concatenate([np.empty(0, np.int64), *(np.asarray(p, np.int64) for p in parts)])
