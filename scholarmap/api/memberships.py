"""The aspects and the papers' mixtures, as the graph holds them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from scholarmap.api.backend import Backend
from scholarmap.model.errors import NotEnoughDataError, UnknownNameError, UsageError
from scholarmap.model.runs import ASPECTS, Run
from scholarmap.model.selection import PaperFilter
from scholarmap.store import aspects as stored
from scholarmap.store.database import Database
from scholarmap.store.schemes import read_tags, scheme_coverage
from scholarmap.store.state import finished_runs

# With fewer words and references than this, a paper's mixture is mostly the prior's.
ENOUGH_EVIDENCE = 20

Field = tuple[str, str, np.ndarray]  # its key, its name, and its papers' places


@dataclass(frozen=True, eq=False)
class Aspects:
    run: Run
    table: pd.DataFrame  # the nodes' properties, ordered by number

    @property
    def notes(self) -> list[str]:
        stale = "The records have changed since the aspects were trained."
        return [f"{stale} `scholarmap train aspects` brings them up to date."] * self.run.stale

    @property
    def legend(self) -> list[str]:
        return [f"Aspect {a}: {name}" for a, name in self.table[["number", "name"]].to_numpy()]

    def find(self, aspect: int | str | None) -> list[int]:
        """The number of one aspect, given by its number, key or name, or of all."""
        named = self.table[["number", "key", "name"]].astype(str).map(str.lower)
        fits = (named == str(aspect).strip().lower()).any(axis=1) | (aspect is None)
        if not fits.any():
            known = "".join(f"\n  {line}" for line in self.legend)
            raise UnknownNameError(f"There is no aspect {aspect!r}. Give one's number:{known}")
        return self.table["number"][fits].tolist()


@dataclass(frozen=True, eq=False)
class Memberships:
    aspects: Aspects
    papers: pd.DataFrame  # key, id, name, year, evidence; ordered by key
    loadings: np.ndarray  # the stored weights, scaled up to 1 for each paper

    @cached_property
    def places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.papers["key"].tolist())}


def read_aspects(db: Database) -> Aspects:
    run, rows = finished_runs(db).get(ASPECTS), stored.read_aspects(db)
    if not run or len(rows) != run.counts["aspects"]:
        raise NotEnoughDataError("The atlas has no aspects. Run `scholarmap train aspects`.")
    return Aspects(run, pd.DataFrame(rows))


def open_aspects(backend: Backend) -> Aspects:
    backend.require_graph()
    return backend.ask(read_aspects)


def open_memberships(backend: Backend) -> Memberships:
    """Of the papers that have a word or a reference to go by."""

    def read(db: Database) -> Memberships:
        aspects = read_aspects(db)
        rows, evidence, weights = stored.read_members(db, len(aspects.table))
        papers = pd.DataFrame(rows, columns=["key", "id", "name", "year"]).astype({"year": "Int64"})
        loadings = weights / weights.sum(axis=1, keepdims=True)
        return Memberships(aspects, papers.assign(evidence=evidence), loadings)

    backend.require_graph()
    return backend.ask(read, remember_as=ASPECTS)


def read_fields(
    db: Database, places: dict[str, int], scheme: str | None, *, several: bool = False
) -> tuple[str, list[Field]]:
    """By default FoR, else the scheme that covers most papers; with `several`, some twice."""
    covered = scheme_coverage(db, read_tags(db, "fields", PaperFilter()))
    schemes = [name for name, found in covered.items() if found.several or not several]
    schemes.sort(key=lambda name: (not name.startswith("for20"), -covered[name].papers, name))
    what = "two fields" if several else "a field"
    if not schemes:
        raise NotEnoughDataError(
            f"No paper has {what} of one scheme. Load papers with categories, or a journal list."
        )
    if scheme and scheme not in schemes:
        raise UsageError(
            f"No paper has {what} of the scheme {scheme!r}. Choose from {', '.join(schemes)}."
        )
    fields = [
        (key, name, np.array(sorted(places[paper] for paper in papers if paper in places), int))
        for key, name, papers in stored.papers_by_field(db, scheme or schemes[0])
    ]
    return scheme or schemes[0], [field for field in fields if len(field[2])]
