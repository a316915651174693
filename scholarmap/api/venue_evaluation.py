"""The quality of the venue methods beside their baselines. Nothing is written."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from scholarmap.analytics import trails
from scholarmap.analytics import venue_baselines as baselines
from scholarmap.analytics import venue_scores as scores
from scholarmap.analytics.analogies import shared_authors
from scholarmap.analytics.skipgram import SkipGram
from scholarmap.analytics.venue_contexts import Matrix, narrowed
from scholarmap.api import venue_training
from scholarmap.api.backend import Backend
from scholarmap.api.filing import Filing, read_classes
from scholarmap.api.methods import Request
from scholarmap.api.notes import noted
from scholarmap.api.projections import projected
from scholarmap.api.selection import resolved
from scholarmap.model.citations import Citations
from scholarmap.model.errors import NotEnoughDataError, UsageError
from scholarmap.model.incidence import pair_matrix
from scholarmap.model.space import Indexes, Vectors
from scholarmap.store import gds
from scholarmap.store.citations import read_citations
from scholarmap.store.database import Database
from scholarmap.store.venue_fields import venue_fields

Mask = NDArray[np.bool_]

_GRID = [SkipGram(size, window) for window, size in product((2, 5, 10), (50, 100, 200, 300))]
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 10_000
_COLUMNS = (
    *("method", "venues", "micro_f1", "macro_f1", "analogies", "venue_accuracy"),
    *("cos_random", "cos_cross", "cos_field", "cos_subfield"),
    *("kl_cross", "kl_field", "kl_subfield"),
)


def evaluate(backend: Backend, request: Request, grid: bool = False) -> pd.DataFrame:
    """A row for each method. Columns that the atlas cannot fill are left out, with a note."""
    backend.require_graph()
    papers, seed, progress = resolved(backend, request.papers), request.seed, backend.progress

    def read(db: Database) -> tuple[Citations, Mask, Filing]:
        citations = read_citations(db, papers)
        wanted = venue_training.mappable(citations)
        keys = [citations.venue_keys[venue] for venue in np.flatnonzero(wanted).tolist()]
        return citations, wanted, _filing(db, keys, request.scheme)

    with progress.step("Reading citations"):
        citations, wanted, filing = backend.ask(read)
    held_out, lists, truth, candidates = _held_out(citations, wanted, seed)
    with backend.home.writing(progress):  # GDS projections need the lock
        models = dict(_models(backend, citations, wanted, seed, grid))
        blind: dict[str, Any] = {}
        if len(held_out):
            progress.say(
                f"Training again without {len(held_out):,} papers, to predict their venues."
            )
            blind |= _models(backend, citations.without(held_out), wanted, seed, False)
            blind["most cited venue"] = sparse.eye_array(int(wanted.sum()), format="csr")

    placed = {name: abs(vectors).sum(axis=1) > 0 for name, vectors in models.items()}
    judged = np.all([own for own in placed.values() if own.any()], axis=0) & placed["references"]
    broad, narrow = (np.where(judged, own, -1) for own in _labels(filing))
    labelled = scores.can_classify(broad)
    groups = scores.pair_groups(broad, narrow, seed)
    links = baselines.undirected(baselines.venue_citations(citations, wanted))
    venue_of = narrowed(citations.venue_of, wanted)[citations.written]
    shared = shared_authors(venue_of, citations.writer)
    ranked = np.argsort(-links.sum(axis=1), kind="stable")
    ranked = ranked[judged[ranked] & np.isin(ranked, venue_of)]
    cases = scores.analogy_cases(ranked, broad, seed)

    rows: dict[str, dict[str, float]] = {}
    with progress.step("Scoring", len(models)) as advance:
        for name, vectors in models.items():
            row = rows[name] = {"venues": placed[name].sum()}
            if placed[name].any():
                row |= scores.analogies_passed(vectors, cases, ranked, shared)
            if placed[name].any() and labelled:
                row |= scores.neighbour_f1(vectors, broad, seed)
                row |= scores.pair_similarities(vectors, groups)
            advance(1)
        if labelled:
            rows["strongest neighbour"] = scores.strongest_link_f1(links, broad, seed)
        for name, vectors in blind.items():
            accuracy = scores.venue_accuracy(vectors, lists, truth, candidates)
            rows.setdefault(name, {}).update(accuracy)

    notes = [
        f"F1 and cosines rest on the {(broad >= 0).sum():,} venues that every method places and "
        f"that have one top field in the scheme {filing.scheme}."
        if labelled
        else "F1 and cosines by field are missing: too few venues have a field. "
        "Load a journal list.",
        f"Analogies run among the {len(ranked):,} venues with known authors, "
        "whom only the method references has seen."
        if cases
        else "The analogy test is missing: too few venues have known authors.",
        f"Venue accuracy is on {len(truth):,} held-out papers and {len(candidates):,} candidates."
        if len(truth)
        else "Venue accuracy is missing: too few papers have a venue and cite one.",
    ]
    if missing := [name for name in ("paper", "node2vec") if name not in models]:
        reason = "too few venues cite each other"
        if not gds.gds_version(backend.db()):
            reason = "the server has no Graph Data Science plugin"
        notes.append(f"Missing rows: {', '.join(missing + ['the grid'] * grid)}, as {reason}.")
    frame = pd.DataFrame([{"method": name, **row} for name, row in rows.items()], columns=_COLUMNS)
    frame = frame.astype({"venues": "Int64"}).dropna(axis="columns", how="all")
    return noted(backend, frame.round(3), notes)


def _models(
    backend: Backend, citations: Citations, wanted: Mask, seed: int, grid: bool
) -> Iterator[tuple[str, Any]]:
    """Each method that can run here, with a row for each `wanted` venue: zeros if it has none."""
    has_gds = gds.gds_version(backend.db())
    counts = baselines.venue_citations(citations, wanted)
    yield "references", venue_training.from_references(backend, citations, wanted, seed)
    if has_gds:
        yield from _published(backend, trails.walkable(citations), wanted, seed, grid)
    yield "cv", baselines.citation_vectors(counts)
    yield "jac", baselines.jaccard_vectors(counts)
    links = sparse.triu(baselines.undirected(counts), format="coo")
    if has_gds and links.nnz:
        yield "node2vec", _node2vec(backend, links, seed)


def _published(
    backend: Backend, walkable: Citations, wanted: Mask, seed: int, grid: bool
) -> Iterator[tuple[str, Vectors]]:
    try:
        own = venue_training.mappable(walkable) & wanted
        sequences, _ = venue_training.gds_trails(backend, walkable, own, seed)
    except NotEnoughDataError:
        return
    sequences = sequences.translated(np.flatnonzero(own[wanted]).astype(np.int32))
    train = partial(venue_training.from_trails, backend, sequences, int(wanted.sum()))
    yield "paper", train(SkipGram(), seed)
    for settings in _GRID if grid else ():
        if settings != SkipGram():
            yield f"paper W={settings.window} D={settings.dimensions}", train(settings, seed)


def _node2vec(backend: Backend, links: Matrix, seed: int) -> Vectors:
    db, dimensions = backend.db(), SkipGram().dimensions
    with (
        backend.progress.step("Training node2vec on the journal graph"),
        projected(backend, links.row, links.col, links.data, undirected=True) as graph,
    ):
        nodes, found = gds.node2vec(db, graph, seed, dimensions=dimensions)
    vectors = np.zeros((links.shape[0], dimensions), np.float32)
    vectors[nodes] = found
    return vectors


def _held_out(
    citations: Citations, wanted: Mask, seed: int
) -> tuple[Indexes, Matrix, Indexes, Indexes]:
    """Random papers, the venues that they cite, their own, and all venues that could be theirs."""
    venue_of = narrowed(citations.venue_of, wanted)
    lists = pair_matrix(citations.citing, venue_of[citations.cited], (len(venue_of), wanted.sum()))
    usable = np.flatnonzero((lists.sum(axis=1) > 0) & (venue_of >= 0))
    count = min(int(_HELD_OUT_SHARE * len(usable)), _MOST_HELD_OUT)
    papers = np.random.default_rng(seed).permutation(usable)[:count]
    own = venue_of.astype(np.int64)
    return papers, lists[papers], own[papers], np.unique(own[usable])


def _filing(db: Database, keys: list[str], scheme: str | None) -> Filing:
    """Without a scheme, in the one that files most of the venues."""
    schemes = venue_fields(db)
    if scheme and scheme not in schemes:
        known = ", ".join(sorted(schemes)) or "none"
        raise UsageError(f"The scheme {scheme!r} files no venue. Those that do: {known}.")
    if not schemes:
        return Filing(None, {}, [[] for _ in keys])
    scheme = scheme or max(sorted(schemes), key=lambda name: len(schemes[name].keys() & keys))
    filed = [schemes[scheme].get(key, []) for key in keys]
    return Filing(scheme, read_classes(db, "Field", scheme), filed)


def _labels(filing: Filing) -> tuple[Indexes, Indexes]:
    """Each venue's top field and subfield as numbers; -1 unless it has exactly one."""
    numbers: dict[str | None, int] = {key: number for number, key in enumerate(filing.classes)}
    below = [[key for key in keys if filing.classes[key].parents] for keys in filing.filed]
    broad, narrow = (
        np.array([numbers.get(key, -1) for key in level], np.int64)
        for level in (filing.sole_fields, [keys[0] if len(keys) == 1 else None for keys in below])
    )
    return broad, np.where(broad >= 0, narrow, -1)
