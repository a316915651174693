"""Products of many sparse rows with many others, through an inverted index."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from scholarmap.analytics.kernels import Span, all_cores, kernel, spans
from scholarmap.model.space import Indexes, Vectors

_Rows = tuple[Vectors, NDArray[np.int32], Indexes]
_TASKS = 8


def product_blocks(asked: csr_array, known: csr_array, step: int) -> Iterator[Vectors]:
    """`asked @ known.T`, dense, in blocks of `step` rows."""
    own, inverted = _rows(asked), _rows(known.T.tocsr())
    for first, last in spans(asked.shape[0], step):
        block = np.zeros((last - first, known.shape[0]), np.float32)
        with all_cores() as each:
            work = partial(_multiply, own, inverted, first, block)
            each(work, spans(len(block), -(-len(block) // _TASKS)))
        yield block


def _rows(matrix: csr_array) -> _Rows:
    values, columns = np.asarray(matrix.data, np.float32), np.asarray(matrix.indices, np.int32)
    return values, columns, np.asarray(matrix.indptr, np.int64)


@kernel
def _multiply(own: _Rows, inverted: _Rows, first: int, block: Vectors, lines: Span) -> None:
    (values, columns, starts), (weights, holders, ends) = own, inverted
    for line in range(lines[0], lines[1]):
        sums = block[line]
        for at in range(starts[first + line], starts[first + line + 1]):
            value, column = values[at], columns[at]
            for held in range(np.uint64(ends[column]), np.uint64(ends[column + 1])):
                sums[np.uint32(holders[held])] += value * weights[held]
