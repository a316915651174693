"""The signals that labelled papers give for a manuscript's labels: journals, authors or fields."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from scholarmap.analytics.clues import (
    Clues,
    as_rows,
    by_age,
    scaled,
    shares,
    similarities,
    strongest,
)
from scholarmap.model.space import Indexes, Vectors

VIEWS = TEXT, REFERENCES, AUTHORS = ("text", "references", "authors")

_NEIGHBOURS = 200
_SHARPNESS = (2, 6)  # powers of the cosine: a broad vote, and one of the very nearest
_HALF_LIFE = 4.0  # years, of a paper's say
_PRIOR_HALF_LIVES = (0.5, 2.0, 1000.0)
_MOST_TAUGHT = 30_000
_COST, _LEAST_COST = 0.5, 0.05


@dataclass(frozen=True, eq=False)
class Signals:
    votes: list[csr_array]  # manuscripts by labels, in shares
    margins: Vectors | None  # manuscripts by the classifier's labels
    nearest: csr_array  # manuscripts by papers: the cosines of those that voted


@dataclass(frozen=True, eq=False)
class Voters:
    labels: csr_array  # all papers by labels; those that do not vote have none
    freshness: Vectors  # of each paper; 0 if it does not vote
    priors: Vectors  # a row for each label
    classes: Indexes  # the labels that the classifier knows
    taught: Indexes  # the papers that it learnt from
    weights: Vectors  # for the text and the references: taught by classes

    @classmethod
    def fit(
        cls, known: Clues, years: Indexes, labels: csr_array, rows: Indexes, most_classes: int
    ) -> "Voters":
        """Only the labels of `rows` are read."""
        voting = np.isin(np.arange(len(years)), rows)
        labels = scaled(labels, voting)
        dated = years[rows][years[rows] > 0]
        usual, last = (np.median(dated), dated.max()) if len(dated) else (0, 0)
        ages = np.clip(last - np.where(years > 0, years, usual), 0, 40)
        freshness = (voting * 0.5 ** (ages / _HALF_LIFE)).astype(np.float32)
        sizes = [0.5 ** (ages / half_life) @ labels for half_life in _PRIOR_HALF_LIVES]
        priors = np.log(np.stack(sizes, axis=1) + 0.1).astype(np.float32)
        classes = np.argsort(-sizes[1], kind="stable")[: min(most_classes, (sizes[1] > 0).sum())]
        taught = np.sort(by_age(rows, years)[-_MOST_TAUGHT:])
        weights = np.zeros((2, len(taught), len(classes)), np.float32)
        if len(classes):
            from scholarmap.analytics.kernels import all_cores
            from scholarmap.analytics.margin_classifier import row_weights

            member = labels[taught][:, classes].toarray() > 0
            costs = np.maximum(_COST * freshness[taught], _LEAST_COST)
            with all_cores() as each:
                views = [known.text[taught], known.references[taught]]
                weights[:] = each(lambda view: row_weights(view, member, costs), views)
        return cls(labels, freshness, priors, classes, taught, weights)

    def signals(self, view: str, asked: Clues, known: Clues, are_venues: bool) -> Signals:
        """`are_venues` says that the labels are numbered as the cited venues are."""
        has_margins = view != AUTHORS and len(self.classes)
        found, margins, voting = [], [], self.freshness > 0
        for block in similarities(getattr(asked, view), getattr(known, view)):
            if has_margins:
                margins.append(block[:, self.taught] @ self.weights[VIEWS.index(view)])
            found.append(strongest(np.multiply(block, voting, out=block), _NEIGHBOURS))
        near, cosines = map(np.concatenate, zip(*found, strict=True))
        relative, papers = cosines / np.maximum(cosines[:, :1], 1e-9), len(self.freshness)
        says = [
            as_rows(near, relative**power * fresh, papers)
            for power in _SHARPNESS
            for fresh in (1, self.freshness[near])
        ]
        if view == REFERENCES:
            says += [asked.papers, asked.papers * self.freshness]
        votes = [shares(csr_array(say) @ self.labels) for say in says]
        if view == REFERENCES and are_venues:
            usual = self.freshness @ known.venues
            votes += [shares(asked.venues), shares(csr_array(asked.venues / np.sqrt(usual + 10)))]
        joined = np.concatenate(margins) if has_margins else None
        return Signals(votes, joined, as_rows(near, cosines, papers))
