"""The papers that suggestions rest on, as numbered rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, vstack

from scholarmap.analytics.clues import (
    Clues,
    TermWeights,
    compact,
    incidence,
    reference_rarity,
    reference_rows,
    scaled,
)
from scholarmap.api.methods import FEWEST_ITEMS
from scholarmap.model.careers import MOST_AUTHORS
from scholarmap.model.errors import NotEnoughDataError, UsageError
from scholarmap.model.incidence import pair_matrix
from scholarmap.model.selection import PaperFilter
from scholarmap.model.space import Indexes, Vectors
from scholarmap.store import filing, suggestion_corpus
from scholarmap.store.database import Database
from scholarmap.store.networks import references, written
from scholarmap.store.numbering import Numbers, distinct, places, repeated
from scholarmap.store.paging import Ids, links, node_ids
from scholarmap.store.paper_contents import read_texts
from scholarmap.store.schemes import read_tags, scheme_coverage
from scholarmap.text.lexicon import Text
from scholarmap.text.placeholders import is_placeholder

_PREFERRED_SCHEMES = ("for2020", "for2008")


@dataclass(frozen=True, eq=False)
class PaperCorpus:
    keys: list[str]  # sorted; no retracted paper is among them
    texts: list[Text]
    years: Indexes  # 0 where unknown
    # As the store gives them. The matrices' columns are numbered by these.
    works: list[list[Any]]
    venues: list[list[Any]]
    people: list[list[Any]]
    work_venues: Numbers  # -1 for none
    published_in: csr_array
    authors: csr_array
    cited_papers: csr_array
    cited_works: csr_array
    cited_venues: csr_array

    def clues(self, rows: Indexes) -> tuple[TermWeights, Vectors, Clues]:
        """The weights of terms and of references in `rows` alone, and every paper's clues."""
        terms, text = TermWeights.fit([self.texts[row] for row in rows])
        if len(others := np.setdiff1d(np.arange(len(self.keys)), rows)):
            text = vstack([text, terms.rows([self.texts[row] for row in others])], format="csr")
            text = text[np.argsort(np.concatenate([rows, others]))]
        rarity = reference_rarity(self.cited_works[rows], self.cited_venues[rows])
        cited = reference_rows(self.cited_works, self.cited_venues, rarity)
        clues = Clues(compact(text), cited, self.cited_papers, self.cited_venues, self.authors)
        return terms, rarity, clues


def read_papers(db: Database, only: PaperFilter) -> PaperCorpus:
    papers = read_texts(db, only)
    if len(papers) < FEWEST_ITEMS:
        raise NotEnoughDataError(
            f"Suggestions need at least {FEWEST_ITEMS} papers, and there are {len(papers)}. "
            "Load papers of your field with their abstracts."
        )
    own, loaded = _ids(papers), node_ids(db, "SmPaper")
    citing, cited = references(db, loaded)
    works = suggestion_corpus.shared_works(db, distinct(np.append(loaded, repeated(cited))))
    venues = suggestion_corpus.venues(db)
    people = [row for row in suggestion_corpus.authors(db) if not is_placeholder(row[2])]
    published, venue = links(db, "PUBLISHED_IN")
    venue = places(venue, _ids(venues))
    published, venue = published[venue >= 0], venue[venue >= 0]

    def venue_of(ids: Ids) -> Numbers:
        return np.append(venue, np.int32(-1))[places(ids, published)]

    def linked(paper: Ids, columns: Numbers, width: int) -> csr_array:
        return compact(pair_matrix(places(paper, own), columns, (len(own), width)))

    is_journal = np.array([row[4] != "repository" for row in venues], bool)[venue]
    # A consortium's paper shows nobody's expertise.
    paper, author, _ = written(db, own, MOST_AUTHORS)
    return PaperCorpus(
        [row[0] for row in papers],
        [Text(None if name == key else name, abstract) for key, _, name, abstract, _ in papers],
        np.array([row[4] or 0 for row in papers], np.int64),
        *(works, venues, people, venue_of(_ids(works))),
        published_in=linked(published[is_journal], venue[is_journal], len(venues)),
        authors=linked(paper, places(author, _ids(people)), len(people)),
        cited_papers=linked(citing, places(cited, own), len(own)),
        cited_works=linked(citing, places(cited, _ids(works)), len(works)),
        cited_venues=linked(citing, venue_of(cited), len(venues)),
    )


def _ids(rows: list[list[Any]]) -> Ids:
    return np.array([row[1] for row in rows], np.int64)


def credit(authors: csr_array) -> csr_array:
    """A place in a long byline says less of a person."""
    return scaled(authors, 1 / np.sqrt(np.maximum(authors.sum(axis=1), 1)))


def field_scheme(db: Database, scheme: str | None) -> str:
    """As asked, else FoR, else the scheme that covers most papers."""
    found = scheme_coverage(db, read_tags(db, "fields", PaperFilter()))
    covered = {name: coverage.papers for name, coverage in found.items()}
    if not covered:
        raise NotEnoughDataError(
            "No paper has a field to learn from. Load coded papers, or a journal list with codes."
        )
    if scheme and scheme not in covered:
        known = ", ".join(sorted(covered))
        raise UsageError(f"No paper has a field of the scheme {scheme!r}. They have: {known}.")
    preferred = (name for name in _PREFERRED_SCHEMES if name in covered)
    return scheme or next(preferred, None) or max(sorted(covered), key=covered.__getitem__)


def read_fields(db: Database, scheme: str, keys: Sequence[str]) -> tuple[pa.Table, csr_array]:
    """The scheme's fields, and each paper's share in them: by its own codes, else its journal's."""
    fields = filing.classes(db, "Field", scheme)
    place = {field[0]: at for at, field in enumerate(fields)}
    coded = {key: own or inherited for key, own, inherited in suggestion_corpus.codes(db, scheme)}
    labels = incidence([[place[code] for code in coded.get(key, [])] for key in keys], len(fields))
    columns = {
        name: pa.array([field[at] for field in fields], pa.string())
        for at, name in enumerate(("key", "name", "code"))
    }
    return pa.table(columns), scaled(labels, 1 / np.maximum(labels.sum(axis=1), 1))
