"""Writing the difference between two sets of tables over Bolt, each batch exactly once.

A batch is noted on the atlas node in its own transaction, so an interrupted update goes on from
where it stopped.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow as pa

from scholarmap.home import sql
from scholarmap.model.display import counted
from scholarmap.model.graph import LINKS, NODES, Links, Nodes
from scholarmap.model.progress import Advance, Progress
from scholarmap.store import statements
from scholarmap.store.database import WRITERS, Database, Row, Transaction, rows
from scholarmap.store.difference import compare
from scholarmap.store.labels import create_indexes
from scholarmap.store.state import ATLAS, GraphState

# The steps and their batches are numbered in stored graphs: changing either changes the format.
BATCH_ROWS = 10_000


@dataclass(frozen=True)
class Step:
    statement: str
    rows: str  # SQL
    columns: str = "*"
    order: str = "key"
    creates: Nodes | None = None
    joins: Links | None = None  # its rows name nodes by key, and its statement takes their ids
    concurrent: bool = False


def write_difference(
    db: Database, state: GraphState, old: Path | None, new: Path, scratch: Path, progress: Progress
) -> None:
    with sql.connect(scratch) as tables:
        with progress.step("Comparing with the graph"):
            compare(tables, old, new)
            steps = list(enumerate(_steps(state.withheld)))[state.step :]
            sizes = [_count(tables, step.rows) for _, step in steps]
        with progress.step(
            f"Writing {counted(sum(sizes), 'change')} to Neo4j", sum(sizes)
        ) as advance:
            writer = _Writer(db, tables, advance)
            for (number, step), size in zip(steps, sizes, strict=True):
                if size:
                    writer.run(number, step, state.batches if number == state.step else [])


def _count(tables: sql.Connection, query: str) -> int:
    return int(tables.sql(f"SELECT count(*) FROM ({query})").fetchall()[0][0])


def _steps(withheld: list[str]) -> Iterator[Step]:
    for links in LINKS:
        yield Step(statements.delete_links(links), f"FROM {links.table}_deleted", order="ALL")
    for nodes in NODES:
        gone, columns = f"FROM {nodes.table}_gone", _quoted(nodes.properties)
        yield Step(statements.rename_nodes(nodes), f"{gone} WHERE renamed")
        for labelled in (False, True) if nodes.extra_label else (False,):
            only = f"WHERE labelled = {labelled}" if nodes.extra_label else ""
            labels = nodes.labels if labelled else [nodes.label]
            create = statements.create_nodes(labels, nodes.properties, withheld)
            created = f"FROM {nodes.table}_created {only}"
            yield Step(create, created, columns, creates=nodes, concurrent=True)
            update = statements.update_nodes(nodes, labelled, withheld)
            yield Step(update, f"FROM {nodes.table}_updated {only}", columns)
        yield Step(statements.merge_nodes(nodes), f"{gone} WHERE NOT renamed AND heir IS NOT NULL")
        yield Step(statements.remove_nodes(nodes), f"{gone} WHERE heir IS NULL")
    for links in LINKS:
        columns, order = _quoted({"tail": "", "head": "", **links.properties}), "tail, head"
        created, updated = f"FROM {links.table}_created", f"FROM {links.table}_updated"
        yield Step(statements.create_links(links), created, columns, order, None, links, True)
        yield Step(statements.update_links(links), updated, columns, order)


def _quoted(columns: dict[str, str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


class _Writer:
    def __init__(self, db: Database, tables: sql.Connection, advance: Advance) -> None:
        self._db, self._tables, self._advance = db, tables, advance
        self._indexed = False
        for nodes in NODES:
            tables.execute(f"CREATE TABLE {nodes.table}_ids (key VARCHAR, id BIGINT)")

    def run(self, number: int, step: Step, done: list[int]) -> None:
        query = f"SELECT {step.columns} {step.rows} ORDER BY {step.order}"
        if links := step.joins:
            self._find_ids(links.tail, f"SELECT tail AS key {step.rows}")
            self._find_ids(links.head, f"SELECT head AS key {step.rows}")
            # A node that somebody deleted has no id, but its rows keep their places in the batches.
            query = f"""
                SELECT r.* REPLACE (coalesce(a.id, -1) AS tail, coalesce(b.id, -1) AS head)
                FROM (SELECT {step.columns} {step.rows}) r
                LEFT JOIN {links.tail.table}_ids a ON a.key = r.tail
                LEFT JOIN {links.head.table}_ids b ON b.key = r.head ORDER BY r.tail, r.head"""
        elif not step.creates:
            self._need_indexes()

        writers = WRITERS if step.concurrent else 1
        running: deque[tuple[pa.RecordBatch, Future[list[Row]]]] = deque()
        with ThreadPoolExecutor(writers) as pool:
            for index, batch in enumerate(self._batches(query)):
                if index in done:
                    self._advance(len(batch))
                    continue
                work = partial(_write_once, step.statement, batch.to_pydict(), number, index)
                running.append((batch, pool.submit(self._db.transact, work)))
                if len(running) > writers:
                    self._finish(step, *running.popleft())
            while running:
                self._finish(step, *running.popleft())

    def _finish(self, step: Step, batch: pa.RecordBatch, written: Future[list[Row]]) -> None:
        with suppress(_AlreadyWrittenError):
            result = written.result()
            if step.creates:
                self._remember(step.creates, batch["key"], result[0]["ids"])
        self._advance(len(batch))

    def _batches(self, query: str) -> Iterator[pa.RecordBatch]:
        with self._tables.cursor() as cursor:
            yield from cursor.sql(query).to_arrow_reader(BATCH_ROWS)

    def _need_indexes(self) -> None:
        # Put off for as long as possible: an index is built faster than it is kept up.
        if not self._indexed:
            create_indexes(self._db)
            self._indexed = True

    def _find_ids(self, nodes: Nodes, keys: str) -> None:
        for batch in self._batches(f"{keys} EXCEPT SELECT key FROM {nodes.table}_ids"):
            self._need_indexes()
            [found] = self._db.read(statements.find_ids(nodes), **batch.to_pydict())
            self._remember(
                nodes, batch["key"].take(pa.array(found["at"], pa.int64())), found["ids"]
            )

    def _remember(self, nodes: Nodes, keys: pa.Array, ids: list[int]) -> None:
        known = pa.table({"key": keys, "id": pa.array(ids, pa.int64())})
        self._tables.from_arrow(known).insert_into(f"{nodes.table}_ids")


def _write_once(
    statement: str, columns: Row, step: int, batch: int, transaction: Transaction
) -> list[Row]:
    result = rows(transaction, statement, columns)
    # Checked last and under the node's lock: a commit may still be on its way from a connection
    # that was lost, or from a process that was killed.
    noted = rows(
        transaction,
        f"""MATCH {ATLAS} SET atlas.writing = true
            WITH atlas, CASE atlas.step WHEN $step THEN atlas.batches ELSE [] END AS done
            WHERE atlas.step <= $step AND NOT $batch IN done
            SET atlas.step = $step, atlas.batches = done + $batch RETURN true AS noted""",
        {"step": step, "batch": batch},
    )
    if not noted:
        raise _AlreadyWrittenError
    return result


class _AlreadyWrittenError(Exception):
    """Rolls back a batch that turns out to be in the graph."""
