"""The DuckDB database in which one merge runs."""

import logging
import re
import time
from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np
import pyarrow as pa
from anyascii import anyascii

from scholarmap.home.sql import Connection, literal_path, with_room
from scholarmap.loaders.merge.clustering import Integers, Marks, Ties, cluster
from scholarmap.loaders.merge.naming import title_case
from scholarmap.model.arrow import to_table
from scholarmap.model.decisions import Decision
from scholarmap.model.records import TABLES

_log = logging.getLogger(__name__)
_CLUSTER_CALL = re.compile(r"CALL cluster\('(\w+)'(?:, '(\w+)')?\)")


class Workspace:
    """Runs the merge's SQL files over the views `input_<table>`.

    In those files, `CALL cluster('x')` reads the tables
      x_ties (item, token, rank): items that share a token are one thing, strongest rank first
      x_marks (item, namespace, value, rank): what keeps them apart (see `clustering.Marks`)
      x_anchors (item, anchor): each item's identifiers, by which users' decisions name it
    and makes x_clusters (item, cluster). Items are numbered from 0. It obeys the decisions about
    'x', or about a second argument.

    Joins run in the order written, and hold their right side in memory: put the long table first.
    """

    def __init__(
        self, db: Connection, record_folders: Sequence[Path], decisions: Sequence[Decision]
    ) -> None:
        self.db = db
        for name, function in (("to_ascii", anyascii), ("title_case", title_case)):
            db.create_function(name, function, [db.sqltype("VARCHAR")], db.sqltype("VARCHAR"))
        # DuckDB cannot tell how many rows a list unnests to. Its own plans held every reference in
        # memory, and paired all namesakes before asking who cites whom.
        db.execute("SET disabled_optimizers = 'join_order, build_side_probe_side'")
        db.register("decisions", to_table(Decision, decisions))
        # Ordered by content, so that the order of loading cannot matter.
        folders = sorted(record_folders, key=lambda folder: folder.name)
        db.execute("CREATE TABLE input_files (kind VARCHAR, number BIGINT, digest VARCHAR)")
        for kind, table in TABLES.items():
            paths = [path for f in folders if (path := f / f"{table}.parquet").exists()]
            self._add_input(kind, table, paths)

    def _add_input(self, kind: type, table: str, paths: Sequence[Path]) -> None:
        """A view of the records, where `rec` is the file's number and the row in one integer."""
        if not paths:
            empty = to_table(kind, []).append_column("member", pa.array([], pa.string()))
            empty = empty.append_column("rec", pa.array([], pa.int64()))
            self.db.from_arrow(empty).create(f"input_{table}")
            return
        self.db.execute(f"SET VARIABLE {table} = $1", [[literal_path(path) for path in paths]])
        self.db.execute(f"""
            CREATE VIEW input_{table} AS
            SELECT *, (file_index::BIGINT << 32) + file_row_number AS rec
            FROM read_parquet(getvariable('{table}'), hive_partitioning = false)""")
        self.db.execute(
            "INSERT INTO input_files SELECT $1, generate_subscripts($2, 1) - 1, unnest($2)",
            [table, [path.parent.name for path in paths]],
        )

    def run(self, script: str) -> None:
        text = files(__package__).joinpath(f"{script}.sql").read_text("utf-8")
        for statement in self.db.extract_statements(text):
            started = time.process_time()
            if call := _CLUSTER_CALL.search(statement.query):
                with_room(self.db, partial(self._cluster, call[1], call[2] or call[1]))
            else:
                with_room(self.db, partial(self.db.execute, statement))
            _log.debug(
                "%.2f s of CPU in %s: %s", time.process_time() - started, script, statement.query
            )

    def save(self, query: str, path: Path) -> None:
        started = time.process_time()
        with_room(self.db, lambda: self.db.sql(query).write_parquet(str(path)))
        _log.debug("%.2f s of CPU in saving %s", time.process_time() - started, path.name)

    def _cluster(self, entity: str, decided_as: str) -> None:
        decided = f"""
            SELECT item, hash(a, b) AS pair, hash(anchor) AS side, verdict
            FROM {entity}_anchors JOIN (
                SELECT *, unnest([a, b]) AS anchor FROM decisions WHERE entity = '{decided_as}'
            ) USING (anchor)"""
        ties = self._arrays(f"""
            WITH tie AS (
                SELECT item::INT AS item, (xor(token, rank::UBIGINT << 1) >> 1)::BIGINT AS token,
                       rank::TINYINT AS rank
                FROM (
                    SELECT item, token, rank FROM {entity}_ties
                    UNION ALL SELECT item, pair, 0 FROM ({decided}) WHERE verdict = 'merge')
            ), shared AS (
                SELECT token, min(item) AS lowest, max(item) AS highest
                FROM tie GROUP BY token HAVING lowest < highest
            )
            SELECT item, token, rank
            FROM tie JOIN shared USING (token) ORDER BY rank, lowest, highest, token, item""")
        marks = self._arrays(f"""
            SELECT item::INT, (namespace >> 1)::BIGINT, (value >> 1)::BIGINT, rank::TINYINT FROM (
                SELECT item, namespace, value, rank FROM {entity}_marks
                UNION ALL SELECT item, pair, side, 0 FROM ({decided}) WHERE verdict = 'split')""")
        [[size]] = self.db.sql(
            f"SELECT coalesce(max(item) + 1, 0) FROM {entity}_anchors"
        ).fetchall()
        clusters = cluster(size, Ties(*ties), Marks(*marks)) if size else np.arange(0)
        result = pa.table({"item": np.arange(size), "cluster": clusters})
        self.db.from_arrow(result).create(f"{entity}_clusters")

    def _arrays(self, query: str) -> list[Integers]:
        return [np.asarray(column) for column in self.db.sql(query).fetchnumpy().values()]
