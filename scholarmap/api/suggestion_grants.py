"""The grants that overlap a proposal: near it on the funding map, and alike in their wording."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from scholarmap.analytics.clues import TermWeights, similarities
from scholarmap.analytics.familiarity import Familiarity
from scholarmap.api.backend import Backend
from scholarmap.api.funding_map import open_map
from scholarmap.api.grant_corpus import GrantCorpus, read_corpus
from scholarmap.api.grant_placing import nearest_projects, places_of, text_model, with_shared
from scholarmap.api.indexes import cached
from scholarmap.api.manuscripts import Manuscript, answered
from scholarmap.model.selection import PaperFilter
from scholarmap.model.space import Indexes, Vectors
from scholarmap.store import suggestion_corpus

_SUBJECT_WEIGHT = 0.15
_COLUMNS = [
    *("name", "overlap", "similarity", "funder", "year", "awards", "amount", "currency"),
    *("shared_terms", "shared_concepts", "key"),
]


@dataclass(frozen=True, eq=False)
class GrantTexts:
    grants: pa.Table  # key, and the row of its text
    terms: TermWeights
    rows: csr_array
    familiarity: Familiarity


def overlap(subject: Vectors, wording: Vectors) -> Vectors:
    """From the cosines on the map and those of the terms."""
    return np.asarray(_SUBJECT_WEIGHT * subject + (1 - _SUBJECT_WEIGHT) * wording, np.float32)


def first_awards(backend: Backend, corpus: GrantCorpus) -> tuple[list[str], Indexes]:
    """The key and the year of each text's first."""
    keys = corpus.first_keys
    year_of = backend.ask(suggestion_corpus.grant_years)
    return keys, np.array([year_of[key] or 0 for key in keys], np.int64)


def _indexed(backend: Backend) -> GrantTexts:
    corpus = read_corpus(backend, PaperFilter())
    terms, rows = TermWeights.fit(corpus.texts)
    familiarity = Familiarity.fit(terms, rows, corpus.texts, first_awards(backend, corpus)[1])
    return GrantTexts(
        pa.table({"key": corpus.keys, "text": corpus.text_of}), terms, rows, familiarity
    )


def grants(
    backend: Backend, proposal: Manuscript, top: int, anyway: bool, funder: str | None
) -> pd.DataFrame:
    funding = open_map(backend)
    vectors = text_model(funding).transform([proposal.text])
    index = cached(backend, "grants", GrantTexts, lambda _: _indexed(backend))
    [outside] = index.familiarity.is_outside(index.terms, index.rows, [proposal.text])
    if not vectors.any():
        return answered(backend, pd.DataFrame(columns=_COLUMNS), [], True, anyway)

    at = pc.index_in(pa.array(funding.grants["key"], pa.string()), index.grants["key"])
    wording = next(similarities(index.terms.rows([proposal.text]), index.rows))[0]
    # A map that is out of date may hold a grant that has lost its text.
    text = index.grants["text"].take(at).fill_null(-1).to_numpy()
    scores = overlap(funding.opened.space.cosines(vectors[0]), wording[text] * (text >= 0))
    among = funding.grants.assign(overlap=scores.astype(float))
    if funder:
        among = among[funding.portfolio("funder", funder)[1]]
    projects = among.drop_duplicates("project").nlargest(top, "overlap")["project"]
    among = among[among["project"].isin(projects)]
    found = nearest_projects(funding, vectors[0], among, len(among), None).merge(
        among[["key", "overlap"]]
    )
    found = with_shared(funding, found.nlargest(top, "overlap"), proposal.text)
    table = answered(backend, found[_COLUMNS], [], outside, anyway)
    table.attrs["place"] = places_of(funding, vectors).to_dict("records")[0]
    return table
