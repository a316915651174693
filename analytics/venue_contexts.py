"""Venue vectors from all the company that a venue keeps in reference lists.

In an export few references lead to a loaded paper, so trails end after a step or two. This method
also learns from what is cited together, which every reference list shows.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from scholarmap.analytics import skipgram
from scholarmap.model.citations import Citations
from scholarmap.model.incidence import pair_matrix
from scholarmap.model.progress import Advance
from scholarmap.model.space import Vectors, unit

Matrix: TypeAlias = Any  # a scipy.sparse array

SETTINGS = skipgram.SkipGram(subsampling=1e-4, centred=True)

_COMPANY = 3  # what a reference's companions weigh together, against 1 for the citation itself
_PAPERS = 2  # what a venue's papers weigh in its vector, against 1 for its own fit
_FEWEST_PAPERS = 3  # that a venueless work or an author needs to serve as a context
_MOST_CONTEXTS = 50_000  # of each of those two kinds


def narrowed(venue_of: NDArray[np.int32], wanted: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Each work's place among the `wanted` venues, or -1."""
    return np.append(np.where(wanted, np.cumsum(wanted) - 1, -1), -1).astype(np.int32)[venue_of]


def embed(citations: Citations, wanted: NDArray[np.bool_], seed: int, advance: Advance) -> Vectors:
    """A unit vector for each `wanted` venue, or zeros if it shares nothing with another.

    `advance` is told of each of `SETTINGS.steps`.
    """
    venue_of, works = narrowed(citations.venue_of, wanted), len(citations.venue_of)
    others = citations.citing != citations.cited
    cites = pair_matrix(citations.citing[others], citations.cited[others], (works, works))
    published = pair_matrix(np.arange(works), venue_of, (works, int(wanted.sum())))
    listed = cites @ published
    people = int(citations.writer.max(initial=0)) + 1
    authors = pair_matrix(citations.written, citations.writer, (works, people))
    books = _common(cites[:, np.flatnonzero(venue_of < 0)])

    # Companions blur what trails show sharply, so they count only as far as trails break off.
    has_references = cites.sum(axis=1) > 0
    dead_ends = float(np.mean(~has_references[citations.cited]))
    company, lengths = _COMPANY * dead_ends, listed.sum(axis=1)
    # By venue first: two steps from every paper would be ten times the size of the citations.
    trails = (published.T + published.T @ _shared(cites, cites.sum(axis=1))) @ listed
    together = listed.T @ _shared(listed, lengths)
    together = sparse.triu(together, 1, format="csr")
    venues = trails + company * together
    contexts = [
        venues + venues.T,
        (published + company * _shared(listed, lengths + books.sum(axis=1))).T @ books,
        _shared(published + listed, authors.sum(axis=1)).T @ _common(authors),
    ]
    pairs = sparse.hstack(contexts, format="csr")
    fitted = skipgram.fit(pairs, SETTINGS, seed, advance)
    fitted[_isolated(pairs)] = 0

    # A fit to ten citations is noisy. The papers that make them are placed by whole lists.
    members = (listed + published)[np.flatnonzero(has_references)].sqrt()
    around = np.zeros_like(fitted)
    for first in range(0, members.shape[0], 200_000):
        part = members[first : first + 200_000]
        around += part.T @ unit(part @ fitted)
    return unit(fitted + _PAPERS * dead_ends * unit(around))


def _shared(matrix: Matrix, among: NDArray[np.floating]) -> Matrix:
    """Each row divided by its entry in `among`."""
    return sparse.diags_array((1 / np.maximum(among, 1)).astype(np.float32)) @ matrix


def _common(uses: Matrix) -> Matrix:
    """The columns that are used most."""
    counts = uses.sum(axis=0)
    most = np.argsort(-counts, kind="stable")[:_MOST_CONTEXTS]
    return uses[:, np.sort(most[counts[most] >= _FEWEST_PAPERS])]


def _isolated(pairs: Matrix) -> NDArray[np.bool_]:
    """The venues that meet no other, and have no context in common with one."""
    size, present = pairs.shape[0], (pairs > 0).astype(np.float32)
    meets_another = present[:, :size].sum(axis=1) > present.diagonal()
    return np.asarray(~meets_another & (present @ (present.sum(axis=0) > 1) == 0))
