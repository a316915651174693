"""The fitted index behind suggestions: made on first use, and kept until the records change."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from scholarmap.analytics.clues import Clues, TermWeights, filled
from scholarmap.analytics.familiarity import Familiarity
from scholarmap.analytics.label_ranking import Ranker
from scholarmap.api.backend import Backend
from scholarmap.api.indexes import cached
from scholarmap.api.methods import FEWEST_ITEMS
from scholarmap.api.suggestion_authors import people_table
from scholarmap.api.suggestion_corpus import credit, field_scheme, read_fields, read_papers
from scholarmap.api.suggestion_references import Citable
from scholarmap.model.errors import NotEnoughDataError
from scholarmap.model.selection import PaperFilter
from scholarmap.model.space import Indexes, Vectors
from scholarmap.store.database import Database


@dataclass(frozen=True, eq=False)
class Library:
    """All papers but the retracted."""

    papers: pa.Table  # key, name
    years: Indexes
    venues: pa.Table  # key, name
    people: pa.Table
    published_in: csr_array
    citable: Citable
    terms: TermWeights
    reference_rarity: Vectors
    clues: Clues
    familiarity: Familiarity


@dataclass(frozen=True, eq=False)
class Adviser:
    labels: pa.Table  # key, name, and for fields code
    ranker: Ranker


def open_library(backend: Backend) -> Library:
    return cached(backend, "papers", Library, _library)


def _library(db: Database) -> Library:
    corpus = read_papers(db, PaperFilter())
    terms, rarity, clues = corpus.clues(np.arange(len(corpus.keys)))

    def named(keys: list[str], names: list[str | None]) -> pa.Table:
        return pa.table({"key": pa.array(keys, pa.string()), "name": pa.array(names, pa.string())})

    return Library(
        named(corpus.keys, [text.title for text in corpus.texts]),
        corpus.years,
        named([venue[0] for venue in corpus.venues], [venue[2] for venue in corpus.venues]),
        people_table(corpus.people),
        corpus.published_in,
        Citable.of(corpus),
        *(terms, rarity, clues),
        Familiarity.fit(terms, clues.text, corpus.texts, corpus.years),
    )


def open_adviser(backend: Backend, kind: str, scheme: str | None = None) -> Adviser:
    """For "journals", "reviewers", or the "fields" of a scheme."""

    def fit(db: Database) -> Adviser:
        library = open_library(backend)
        if scheme:
            labels, links = read_fields(db, scheme, library.papers["key"].to_pylist())
        elif kind == "journals":
            labels, links = library.venues, library.published_in
        else:
            labels, links = library.people.select(["key", "name"]), credit(library.clues.authors)
        if len(rows := filled(links)) < FEWEST_ITEMS:
            what = "authors" if kind == "reviewers" else kind
            raise NotEnoughDataError(
                f"Suggesting {kind} needs {FEWEST_ITEMS} papers with {what}, and there are "
                f"{len(rows)}. Load full records of your field."
            )
        return Adviser(labels, Ranker.fit(library.clues, library.years, links, rows, kind))

    return cached(backend, f"{kind} of {scheme}" if scheme else kind, Adviser, fit)


def chosen_scheme(backend: Backend, scheme: str | None) -> str:
    return backend.ask(lambda db: field_scheme(db, scheme), remember_as=("coded in", scheme))
