"""DuckDB, within a memory limit. What does not fit goes to a scratch folder."""

import glob
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import duckdb
import pyarrow.parquet as pq

from scholarmap.model.errors import HomeError
from scholarmap.model.machine import machine_mb

T = TypeVar("T")
Connection = duckdb.DuckDBPyConnection
Relation = duckdb.DuckDBPyRelation

_LEAST_MB, _MB_A_MILLION, _GROWTH = 2200, 600, 1.5
_VARIABLE = "SCHOLARMAP_MERGE_MEMORY"


def memory_limit(records: int) -> str:
    """To start with."""
    needed = min(_MB_A_MILLION * records // 1_000_000, machine_mb() // 2)
    return os.environ.get(_VARIABLE) or f"{max(_LEAST_MB, needed)}MB"


def with_room(db: Connection, work: Callable[[], T]) -> T:
    """Some steps cannot work on disk. The limit grows until they fit, up to half the machine."""
    while True:
        try:
            return work()
        except duckdb.OutOfMemoryException:
            limit = "SELECT parse_formatted_bytes(current_setting('memory_limit')) // 1000000"
            [[held]] = db.sql(limit).fetchall()
            more = min(int(held * _GROWTH), machine_mb() // 2)
            if os.environ.get(_VARIABLE) or more < 1.1 * held:
                raise
            db.execute("SET memory_limit = $1", [f"{more}MB"])


@contextmanager
def connect(scratch: Path | None, records: int = 0) -> Iterator[Connection]:
    """Readers, who may not write in the home, name no `scratch` and get the system's."""
    limit = memory_limit(records)
    with tempfile.TemporaryDirectory(dir=scratch) as spill:
        settings: dict[str, str | bool | int | float | list[str]] = {
            "memory_limit": limit,
            "temp_directory": spill,
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        }
        try:
            with duckdb.connect(config=settings) as db:
                db.execute("SET enable_progress_bar = false")
                yield db
        except duckdb.OutOfMemoryException as error:
            raise HomeError(
                f"This needs more than the {os.environ.get(_VARIABLE) or 'memory'} that it "
                f"may use, or more free disk in {Path(spill).parent}. Set {_VARIABLE} higher, "
                "and run it again."
            ) from error
        except duckdb.IOException as error:
            raise HomeError(
                f"Cannot read or write the atlas's tables ({error}). Free some space in the home "
                "or fix its permissions, and run the command again."
            ) from error


def literal_path(path: Path) -> str:
    """A path for DuckDB to read, in which `[`, `*` and `?` are not patterns."""
    return glob.escape(str(path))


def parquet(db: Connection, path: Path, row_numbers: bool = False) -> Relation:
    # A folder named like `year=2020` is not a partition.
    return db.read_parquet(literal_path(path), hive_partitioning=False, file_row_number=row_numbers)


def row_count(path: Path) -> int:
    with path.open("rb") as file:
        return int(pq.read_metadata(file).num_rows)
