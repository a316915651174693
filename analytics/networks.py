"""The networks of papers, venues and authors, as lists of links."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from scholarmap.model.citations import Citations
from scholarmap.model.sequences import Sequences
from scholarmap.model.space import Indexes

Nodes = NDArray[np.integer]

_WALKS_AT_ONCE = 200_000


class Links(NamedTuple):
    """Sorted, with each pair of nodes at most once."""

    tails: Indexes
    heads: Indexes
    weights: NDArray[np.float64]


def summed(tails: Nodes, heads: Nodes, weights: NDArray[np.float64] | None = None) -> Links:
    """The weight of each pair in all, other than those with an end of -1 or both ends the same."""
    kept = (tails >= 0) & (heads >= 0) & (tails != heads)
    size = int(max(tails.max(initial=0), heads.max(initial=0))) + 1
    values = np.ones(kept.sum()) if weights is None else weights[kept]
    pairs = sparse.csr_array((values, (tails[kept], heads[kept])), (size, size)).tocoo()
    return Links(pairs.row.astype(np.int64), pairs.col.astype(np.int64), pairs.data)


def undirected(links: Links) -> Links:
    tails, heads, weights = links
    return summed(np.minimum(tails, heads), np.maximum(tails, heads), weights)


def coauthorships(papers: Nodes, authors: Nodes) -> Links:
    """From pairs of a paper and an author. A paper of n adds 1/(n - 1) to each pair of its authors.

    So it adds 1 to each author's total, however many wrote it.
    """
    if not len(papers):
        return summed(papers, authors)
    shares = 1 / np.maximum(np.bincount(papers) - 1, 1)
    wrote = sparse.csr_array((np.ones(len(papers)), (papers, authors)))
    pairs = sparse.triu(wrote.T @ sparse.diags_array(shares) @ wrote, k=1)
    return summed(pairs.row, pairs.col, pairs.data)


def among(links: Links, nodes: Nodes) -> Links:
    """Those between `nodes`, which are numbered anew by their order."""
    place = np.full(max(part.max(initial=0) for part in (*links[:2], nodes)) + 1, -1)
    place[nodes] = np.arange(len(nodes))
    return summed(place[links.tails], place[links.heads], links.weights)


def between_venues(citations: Citations) -> Links:
    """How often each venue cites each other."""
    return summed(citations.venue_of[citations.citing], citations.venue_of[citations.cited])


def random_walks(links: Links, size: int, walks: int, steps: int, seed: int) -> Iterator[Sequences]:
    """From each linked node of an undirected network, with each step chosen by weight."""
    upper = sparse.csr_array((links.weights, (links.tails, links.heads)), (size, size))
    both, rng = (upper + upper.T).tocsr(), np.random.default_rng(seed)
    before = np.concatenate([[0], np.cumsum(both.data)])
    low, high = before[both.indptr[:-1]], before[both.indptr[1:]]
    starts = np.tile(np.flatnonzero(np.diff(both.indptr)), walks)
    for first in range(0, len(starts), _WALKS_AT_ONCE):
        trail = [starts[first : first + _WALKS_AT_ONCE].astype(np.int32)]
        for _ in range(steps - 1):
            at = trail[-1]
            link = np.searchsorted(before, rng.uniform(low[at], high[at]), "right") - 1
            trail.append(both.indices[np.minimum(link, both.indptr[at + 1] - 1)])
        yield Sequences(np.column_stack(trail).ravel(), np.arange(len(trail[0]) + 1) * steps)
