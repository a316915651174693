"""Pairs of numbers as a sparse matrix."""

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy.sparse import csr_array


def pair_matrix(
    rows: NDArray[np.integer],
    columns: NDArray[np.integer],
    shape: tuple[int, int],
    dtype: DTypeLike = np.float32,
) -> csr_array:
    """How often each pair occurs, other than those with an end of -1."""
    known = (rows >= 0) & (columns >= 0)
    return csr_array((np.ones(known.sum(), dtype), (rows[known], columns[known])), shape)
