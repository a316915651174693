"""The fields or concepts of papers, and how far each scheme covers them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scholarmap.model.selection import PaperFilter
from scholarmap.store.database import Database
from scholarmap.store.networks import chosen_ids
from scholarmap.store.numbering import places
from scholarmap.store.paging import Ids, links

# Web of Science prints a journal's categories on each of its papers.
_OF_JOURNAL = "CASE WHEN r.source IN ['inherited', 'wos'] THEN 1 ELSE 0 END"
_WAYS = {
    "fields": ("IN_FIELD", "SmField", _OF_JOURNAL),
    "concepts": ("ABOUT", "SmConcept", "coalesce(toFloatOrNull(r.score), 1.0)"),
}


class Tags(NamedTuple):
    label: str  # of the terms
    chosen: Ids  # the papers, with or without a tag
    paper: Ids
    term: Ids
    value: NDArray[np.float32]  # a concept's score; for a field, 1 if it is the journal's


class Coverage(NamedTuple):
    papers: int
    several: int  # of those papers, with more than one of its terms


def read_tags(db: Database, kind: str, papers: PaperFilter) -> Tags:
    type, label, value = _WAYS[kind]
    chosen, columns = chosen_ids(db, papers), links(db, type, value)
    wanted = places(columns[0], chosen) >= 0
    return Tags(label, chosen, *(column[wanted] for column in columns))


def scheme_coverage(db: Database, tags: Tags) -> dict[str, Coverage]:
    """Of the schemes that any chosen paper has."""
    covered = {}
    for row in db.read(
        f"MATCH (t:{tags.label}) RETURN t.scheme AS scheme, collect(id(t)) AS ids ORDER BY scheme"
    ):
        terms = np.bincount(tags.paper[places(tags.term, np.array(row["ids"])) >= 0])
        if len(terms):
            covered[row["scheme"]] = Coverage(int(np.sum(terms > 0)), int(np.sum(terms > 1)))
    return covered
