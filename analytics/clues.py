"""What a manuscript or a paper gives away about where it belongs, as sparse rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack

from scholarmap.analytics.sparse_svd import unit_rows
from scholarmap.model.space import Indexes, Vectors
from scholarmap.text.lexicon import Lexicon, Text, rarity_of, weighted
from scholarmap.text.term_pairs import common_pairs, pair_counts
from scholarmap.text.terms import Terms

_PAIR_WEIGHT = 0.6
_BLOCK_CELLS, _FEWEST_ROWS = 8_000_000, 4
_WORTH_INVERTING = 200  # rows to compare
_LATEST_SHARE, _MOST_LATEST = 0.1, 1500


@dataclass(frozen=True, eq=False)
class Clues:
    text: csr_array  # by terms and pairs of terms, of unit length
    references: csr_array  # by cited works and cited venues, of unit length
    papers: csr_array  # the loaded papers that it cites
    venues: csr_array  # how often it cites each
    authors: csr_array

    def __getitem__(self, rows: Indexes) -> "Clues":
        return Clues(**{name: matrix[rows] for name, matrix in vars(self).items()})


@dataclass(frozen=True, eq=False)
class TermWeights:
    """TF-IDF of terms and of adjacent pairs. A title counts twice."""

    lexicon: Lexicon
    pairs: Indexes
    rarity: Vectors

    @classmethod
    def fit(cls, texts: Sequence[Text]) -> tuple["TermWeights", csr_array]:
        """The weights, and the rows of `texts`."""
        lexicon, terms = Lexicon.learn(texts, fewest_documents=2 if len(texts) > 100 else 1)
        pairs = common_pairs(terms, fewest=int(np.clip(len(texts) // 4000, 2, 10)))
        counts = _counts(lexicon, pairs, texts, terms)
        rarity = rarity_of(counts)
        rarity[len(lexicon.vocabulary) :] *= _PAIR_WEIGHT
        return cls(lexicon, pairs, rarity), unit_rows(weighted(counts, rarity))

    def rows(self, texts: Sequence[Text]) -> csr_array:
        counts = _counts(self.lexicon, self.pairs, texts, self.lexicon.terms(texts))
        return unit_rows(weighted(counts, self.rarity))


def _counts(lexicon: Lexicon, pairs: Indexes, texts: Sequence[Text], terms: Terms) -> csr_array:
    in_title = lexicon.terms([Text(text.title, None) for text in texts]).counts()
    return compact(hstack([terms.counts() + in_title, pair_counts(terms, pairs)], format="csr"))


def reference_rarity(works: csr_array, venues: csr_array) -> Vectors:
    """Zero for what fewer than two of these papers cite."""
    cited = hstack([works, venues], format="csr")
    shared = np.bincount(cited.indices, minlength=cited.shape[1]) > 1
    rarity: Vectors = rarity_of(cited) * shared
    return rarity


def reference_rows(works: csr_array, venues: csr_array, rarity: Vectors) -> csr_array:
    rows = weighted(compact(hstack([works, venues], format="csr")), rarity)
    rows.eliminate_zeros()
    return unit_rows(rows)


def compact(matrix: csr_array) -> csr_array:
    parts = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return csr_array((matrix.data.astype(np.float32), *parts), matrix.shape)


def incidence(lists: Sequence[Sequence[int]], width: int) -> csr_array:
    """A row for each list, counting how often it has each number."""
    rows = np.repeat(np.arange(len(lists)), [*map(len, lists)])
    columns = np.array([number for numbers in lists for number in numbers], np.int64)
    return compact(csr_array((np.ones(len(rows)), (rows, columns)), (len(lists), width)))


def scaled(matrix: csr_array, by_row: NDArray[Any]) -> csr_array:
    return csr_array(diags_array(by_row.astype(np.float32)) @ matrix)


def shares(matrix: csr_array) -> csr_array:
    return scaled(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-30))


def filled(matrix: csr_array) -> Indexes:
    """The rows that hold anything."""
    return np.flatnonzero(np.diff(matrix.indptr))


def similarities(asked: csr_array, known: csr_array) -> Iterator[Vectors]:
    """Products of rows, a block of `asked` at a time."""
    step = max(_FEWEST_ROWS, _BLOCK_CELLS // max(known.shape[0], 1))
    if asked.shape[0] > _WORTH_INVERTING:
        from scholarmap.analytics.sparse_products import product_blocks

        yield from product_blocks(asked, known, step)
    else:
        for start in range(0, asked.shape[0], step):
            yield np.ascontiguousarray((known @ asked[start : start + step].T).toarray().T)


def strongest(scores: Vectors, top: int) -> tuple[Indexes, Vectors]:
    """Each row's `top` columns and their scores, best first."""
    top = min(top, scores.shape[1])
    best = np.sort(np.argpartition(-scores, top - 1, axis=1)[:, :top], axis=1)
    values = np.take_along_axis(scores, best, axis=1)
    order = np.argsort(-values, axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1), np.take_along_axis(values, order, axis=1)


def as_rows(columns: Indexes, values: NDArray[Any], width: int) -> csr_array:
    """The inverse of `strongest`."""
    starts = np.arange(len(columns) + 1) * columns.shape[1]
    rows = compact(csr_array((values.ravel(), columns.ravel(), starts), (len(columns), width)))
    rows.eliminate_zeros()
    return rows


def by_age(rows: Indexes, years: Indexes) -> Indexes:
    """Oldest first, and in no telling order within a year."""
    mixed = np.random.default_rng(0).permutation(rows)
    return mixed[np.argsort(years[mixed], kind="stable")]


def earlier_and_latest(rows: Indexes, years: Indexes) -> tuple[Indexes, Indexes]:
    """A rehearsal: the latest few stand for the manuscripts to come."""
    earlier = len(rows) - min(int(len(rows) * _LATEST_SHARE), _MOST_LATEST)
    ordered = by_age(rows, years)
    return np.sort(ordered[:earlier]), np.sort(ordered[earlier:])
