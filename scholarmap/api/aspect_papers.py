"""Single papers' mixtures: a known or a new one's, the most mixed, and missing second fields."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from scholarmap.api.backend import Backend
from scholarmap.api.memberships import (
    ENOUGH_EVIDENCE,
    Aspects,
    Field,
    Memberships,
    open_aspects,
    open_memberships,
    read_aspects,
    read_fields,
)
from scholarmap.api.notes import noted
from scholarmap.api.spaces import resolve
from scholarmap.loaders.identifiers import doi
from scholarmap.model.errors import NotEnoughDataError
from scholarmap.store.aspects import read_mixture
from scholarmap.store.database import Database


def of_paper(backend: Backend, name: str) -> pd.DataFrame:
    def read(db: Database) -> tuple[Aspects, int, np.ndarray]:
        aspects, paper = read_aspects(db), resolve(db, "Paper", doi(name) or name)
        if not (found := read_mixture(db, paper["key"])):
            raise NotEnoughDataError(
                f"{paper['name']} has no mixture: it is retracted, newer than the aspects, or not "
                "among the papers chosen for them. Give its abstract with --text."
            )
        numbers, weights = ([row[name] for row in found] for name in ("number", "weight"))
        evidence = found[0]["evidence"]
        return aspects, evidence, np.bincount(numbers, weights, len(aspects.table) + 1)[1:]

    backend.require_graph()
    return _mixture(backend, *backend.ask(read), [])


def of_new_paper(backend: Backend, text: str, references: Sequence[str]) -> pd.DataFrame:
    from scholarmap.api.aspect_model import count_new_paper

    aspects = open_aspects(backend)
    model, words, cited = count_new_paper(backend, aspects, text, references)
    if not (evidence := int(words.sum() + cited.sum())):
        raise NotEnoughDataError(
            "The aspects know none of these words and references. Give a title and an abstract "
            "in the language of the atlas's papers, or the DOIs of works that they cite."
        )
    used = f"The aspects know {words.sum():,} of its words and {cited.sum():,} of its references."
    return _mixture(backend, aspects, evidence, model.loadings(words, cited)[0], [used])


def _mixture(
    backend: Backend, aspects: Aspects, evidence: int, weights: np.ndarray, notes: list[str]
) -> pd.DataFrame:
    if evidence < ENOUGH_EVIDENCE:
        notes = [*notes, f"This rests on only {evidence} words and references, so it is rough."]
    table = aspects.table.assign(aspect=aspects.table["number"], weight=weights.astype(float))
    table = table[weights > 0].sort_values("weight", ascending=False, kind="stable")
    return noted(backend, table[["aspect", "name", "weight", "key"]], [*aspects.notes, *notes])


def most_mixed(backend: Backend, top: int) -> pd.DataFrame:
    held = open_memberships(backend)
    entropy = -(held.loadings * np.log(np.where(held.loadings > 0, held.loadings, 1))).sum(axis=1)
    table = held.papers.assign(aspects=np.exp(entropy))[held.papers["evidence"] >= ENOUGH_EVIDENCE]
    table = table.sort_values("aspects", ascending=False, kind="stable").head(top)
    table["mixture"] = [_spelt(held.loadings[place]) for place in table.index]
    notes = [*held.aspects.notes, *held.aspects.legend]
    return noted(backend, table[["name", "year", "aspects", "mixture", "key"]], notes)


def _spelt(loadings: np.ndarray) -> str:
    order = np.argsort(-loadings, kind="stable")
    return ", ".join(f"{k + 1}: {loadings[k]:.0%}" for k in order if loadings[k] >= 0.01)


def second_fields(backend: Backend, scheme: str | None, top: int) -> pd.DataFrame:
    def read(db: Database) -> tuple[Memberships, str, list[Field]]:
        held = open_memberships(backend)
        return held, *read_fields(db, held.places, scheme, several=True)

    backend.require_graph()
    held, used, fields = backend.ask(read)
    filed: dict[int, list[int]] = defaultdict(list)
    for field, (*_, papers) in enumerate(fields):
        for paper in papers[held.papers["evidence"].to_numpy()[papers] >= ENOUGH_EVIDENCE].tolist():
            filed[paper].append(field)
    rows, matched = _suggestions(held.loadings, filed)
    table = pd.DataFrame(rows, columns=["paper", "field", "second_field", "twins", "alike"])
    table = table.join(held.papers, on="paper").assign(
        share=table["twins"] / table["alike"],
        field=[fields[field][1] for field in table["field"]],
        second_field=[fields[field][1] for field in table["second_field"]],
    )
    table = table.sort_values(["share", "twins", "key"], ascending=[False, False, True]).head(top)
    single = sum(len(own) == 1 for own in filed.values())
    found = (
        f"Of {single:,} papers in one field of {used}, {matched:,} have the loadings of a paper "
        f"in several. For {len(rows):,}, that paper is also in their own field."
    )
    columns = ["name", "year", "field", "second_field", "twins", "share", "key"]
    return noted(backend, table[columns], [*held.aspects.notes, found])


def _suggestions(loadings: np.ndarray, filed: dict[int, list[int]]) -> tuple[list[list[int]], int]:
    """Rows for papers in one field, and how many of those are like any paper in several.

    Papers are alike if all their loadings are equal to one decimal.
    """
    digits = np.rint(loadings * 10).astype(np.int8)
    alike = Counter[tuple[bytes, int]]()
    seconds: dict[tuple[bytes, int], Counter[int]] = defaultdict(Counter)
    for paper, own in filed.items():
        for field in own:
            alike[digits[paper].tobytes(), field] += 1
            seconds[digits[paper].tobytes(), field].update(set(own) - {field})
    dual = {digits[paper].tobytes() for paper, own in filed.items() if len(own) > 1}
    single = [(p, (digits[p].tobytes(), own[0])) for p, own in filed.items() if len(own) == 1]
    rows = [
        [paper, cell[1], *max(sorted(found.items()), key=lambda pair: pair[1]), alike[cell]]
        for paper, cell in single
        if (found := seconds[cell])
    ]
    return rows, sum(cell[0] in dual for _, cell in single)
