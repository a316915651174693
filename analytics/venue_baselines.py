"""What Peng et al. 2021 compare their vectors with, from the counts of citations between venues."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize

from scholarmap.analytics.venue_contexts import Matrix, narrowed
from scholarmap.model.citations import Citations
from scholarmap.model.incidence import pair_matrix


def venue_citations(citations: Citations, wanted: NDArray[np.bool_]) -> Matrix:
    """How often each `wanted` venue cites each."""
    venue_of, size = narrowed(citations.venue_of, wanted), int(wanted.sum())
    citing, cited = venue_of[citations.citing], venue_of[citations.cited]
    return pair_matrix(citing, cited, (size, size))


def citation_vectors(counts: Matrix) -> Matrix:
    """`cv`: a venue's citations in and out, each at unit length, joined."""
    return normalize(sparse.hstack([normalize(counts.T), normalize(counts)], format="csr"))


def jaccard_vectors(counts: Matrix) -> Matrix:
    """`jac`: the citations between two venues, as a share of all that either has with others."""
    links = undirected(counts).tocoo()
    totals = links.sum(axis=1)
    links.data /= totals[links.row] + totals[links.col] - links.data
    return normalize(links.tocsr())


def undirected(counts: Matrix) -> Matrix:
    """The citations between two different venues, in either direction."""
    upper = sparse.triu(counts + counts.T, 1, format="csr")
    return upper + upper.T
