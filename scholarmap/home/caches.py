"""Fitted indexes that the home keeps to save time. Any of them can be made again.

A dataclass of arrays is one Arrow file. It appears by one rename and is mapped, not parsed.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_origin, get_type_hints

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

T = TypeVar("T")

_SPARSE_PARTS = ("data", "indices", "indptr")


def read(path: Path, kind: type[T]) -> T | None:
    """None if it is missing or damaged."""
    try:
        table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
        columns = {name: table[name].chunk(0).values for name in table.column_names}
        found: T = _assembled(columns, "", kind)
    except (OSError, pa.ArrowException, KeyError):
        return None
    return found


def write(path: Path, value: object) -> bool:
    """Whether it could be kept. It replaces the files whose names differ only after the dash."""
    whole = pa.LargeListArray.from_arrays
    table = pa.table({name: whole([0, len(part)], part) for name, part in _parts("", value)})
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            with draft.open("wb") as file:
                with pa.ipc.new_file(file, table.schema) as writer:
                    writer.write_table(table)
                file.flush()
                os.fsync(file.fileno())
            for outdated in set(path.parent.glob(f"{path.name.partition('-')[0]}-*")) - {path}:
                outdated.unlink(missing_ok=True)
            draft.replace(path)
            return True
    return False


def _parts(name: str, value: Any) -> Iterator[tuple[str, pa.Array]]:
    if is_dataclass(value):
        for field in get_type_hints(type(value)):
            yield from _parts(f"{name}/{field}", getattr(value, field))
    elif isinstance(value, pa.Table):
        columns = [column.combine_chunks() for column in value.columns]
        yield name, pa.StructArray.from_arrays(columns, value.column_names)
    elif isinstance(value, list | frozenset):
        yield name, pa.array(list(value), pa.large_string())
    else:
        yield f"{name}/shape", pa.array(np.shape(value), pa.int64())
        if isinstance(value, csr_array):
            yield from ((f"{name}/{p}", pa.array(getattr(value, p))) for p in _SPARSE_PARTS)
        else:
            yield name, pa.array(np.ravel(value))


def _assembled(columns: dict[str, pa.Array], name: str, kind: Any) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        fields = get_type_hints(kind).items()
        return kind(**{field: _assembled(columns, f"{name}/{field}", of) for field, of in fields})
    if kind is pa.Table:
        return pa.Table.from_struct_array(columns[name])
    if (collection := get_origin(kind)) in (list, frozenset):
        return collection(columns[name].to_pylist())
    shape = tuple(columns[f"{name}/shape"].to_pylist())
    if kind is csr_array:
        # Copied, since scipy may sort a matrix in place.
        parts = tuple(np.array(columns[f"{name}/{part}"]) for part in _SPARSE_PARTS)
        return csr_array(parts, shape)
    return columns[name].to_numpy().reshape(shape) if shape else columns[name][0].as_py()
