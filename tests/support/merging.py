"""Merging records without files or a database."""

import hashlib
import tempfile
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from scholarmap.loaders import person_names
from scholarmap.loaders.formats.papers.wos_references import parse_reference
from scholarmap.loaders.merge import merge
from scholarmap.model.arrow import to_table
from scholarmap.model.progress import Progress
from scholarmap.model.records import TABLES, Paper, Venue


def paper(id, *ids, by=(), cites=(), venue=None, **fields):
    """Authors, references and the venue may be given as text."""
    return Paper(
        "line 1",
        id.partition(":")[0],
        id,
        ids,
        authors=[person_names.person(a) if isinstance(a, str) else a for a in by],
        references=[parse_reference(r) if isinstance(r, str) else r for r in cites],
        venue=Venue(venue) if isinstance(venue, str) else venue,
        **fields,
    )


class Merged:
    """The tables that some files, each a list of records, merge into."""

    def __init__(self, *files, decisions=()):
        self._db = duckdb.connect()
        with tempfile.TemporaryDirectory() as scratch:
            folders = [_saved(records, Path(scratch)) for records in files]
            merge(folders, decisions, Path(scratch), Progress(quiet=True))
            self.tables = {
                path.stem: pq.read_table(path) for path in Path(scratch).glob("*.parquet")
            }
        for name, table in self.tables.items():
            self._db.register(name, table)

    def rows(self, query, *parameters):
        return self._db.execute(query, parameters).fetchall()

    def node(self, table, anchor):
        [found] = [row for row in self.tables[table].to_pylist() if anchor in row["anchors"]]
        return found

    def same(self, table, a, b):
        return self.node(table, a)["key"] == self.node(table, b)["key"]

    def heads(self, table, tail):
        return {head for (head,) in self.rows(f"SELECT head FROM {table} WHERE tail = $1", tail)}

    def graph(self):
        return {
            name: sorted(map(repr, table.to_pylist()))
            for name, table in self.tables.items()
            if name != "origins"
        }


def _saved(records, scratch):
    folder = scratch / hashlib.sha256(repr(records).encode()).hexdigest()
    folder.mkdir()
    for kind, table in TABLES.items():
        if of_kind := [record for record in records if isinstance(record, kind)]:
            rows = to_table(kind, of_kind).append_column("member", [[""] * len(of_kind)])
            pq.write_table(rows, folder / f"{table}.parquet")
    return folder
