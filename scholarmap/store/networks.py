"""Reading who cites and writes with whom. Nodes are numbered in the order of their keys."""

from typing import NamedTuple

import numpy as np

from scholarmap.model.selection import PaperFilter
from scholarmap.store.database import Database
from scholarmap.store.numbering import (
    Numbered,
    Numbers,
    distinct,
    numbered,
    places,
    repeated,
    sorted_pairs,
)
from scholarmap.store.paging import Ids, described, links, node_ids
from scholarmap.store.selection import chosen
from scholarmap.text.placeholders import is_placeholder

USABLE = "NOT coalesce(p.retracted, false)"


class Pairs(NamedTuple):
    tails: Numbers
    heads: Numbers
    keys: list[str]  # of the numbers in `heads`


def chosen_ids(db: Database, papers: PaperFilter) -> Ids:
    is_chosen, parameters = chosen(papers)
    return node_ids(db, "SmPaper", is_chosen, **parameters)


def references(db: Database, papers: Ids) -> tuple[Ids, Ids]:
    """The two ends of each citation that these papers make."""
    citing, cited = links(db, "CITES")
    made = places(citing, papers) >= 0
    return citing[made], cited[made]


class Bylines(NamedTuple):
    papers: Ids
    authors: Numbers  # -1 for a placeholder such as Anonymous
    keys: list[str]  # of the authors
    crowded: int  # the papers that were left out for their many authors


def written(db: Database, papers: Ids, most: int) -> tuple[Ids, Ids, int]:
    """Pairs of a paper and an author, and how many papers were left out for more than `most`."""
    author, paper = links(db, "WROTE")
    ours = (places(paper, papers) >= 0) & (places(author, node_ids(db, "SmAuthor")) >= 0)
    paper, author = paper[ours], author[ours]
    crowded = np.bincount(paper) > most
    return paper[~crowded[paper]], author[~crowded[paper]], int(crowded.sum())


def bylines(db: Database, papers: Ids, most: int) -> Bylines:
    paper, author, crowded = written(db, papers, most)
    named = described(db, "SmAuthor", distinct(author), "id(p), p.name")
    real = [row for row in named if not is_placeholder(row[2] or "")]
    people = Numbered([row[0] for row in real], np.array([row[1] for row in real], np.int64))
    return Bylines(paper, people.of(author), people.keys, crowded)


def citations(db: Database, papers: PaperFilter, *, outside: bool) -> tuple[Pairs, int]:
    """Citations among the chosen papers, and how many of those there are.

    With `outside`, also citations to other works that several cite, numbered after the papers.
    """
    works = own = numbered(db, "SmPaper", chosen_ids(db, papers))
    citing, cited = references(db, own.ids)
    if outside:
        others = numbered(db, "SmWork", repeated(cited[own.of(cited) < 0]), USABLE)
        works = Numbered(own.keys + others.keys, np.append(own.ids, others.ids))
    return Pairs(*sorted_pairs(works.of(citing), works.of(cited)), works.keys), len(own.keys)


def authorships(db: Database, papers: PaperFilter, max_authors: int) -> tuple[Pairs, int]:
    """Pairs of a paper and an author, and how many papers were left out for their many authors."""
    own = numbered(db, "SmPaper", chosen_ids(db, papers))
    paper, author, keys, crowded = bylines(db, own.ids, max_authors)
    return Pairs(*sorted_pairs(own.of(paper), author), keys), crowded
