"""The methods that learn a vector for each venue."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scholarmap.analytics import trails
from scholarmap.analytics.skipgram import SkipGram
from scholarmap.analytics.word2vec import train_with_gensim
from scholarmap.api.backend import Backend
from scholarmap.api.methods import FEWEST_ITEMS, Method, Network, Request, Trained
from scholarmap.api.projections import projected
from scholarmap.model.citations import Citations
from scholarmap.model.errors import NotEnoughDataError
from scholarmap.model.sequences import Sequences
from scholarmap.model.space import Vectors
from scholarmap.store import gds
from scholarmap.store.citations import read_citations
from scholarmap.store.numbering import distinct

_VENUE_NEEDS = (
    f"a venue needs {trails.MIN_CITATIONS} citations to or from papers in this atlas, "
    "and they must link it to another such venue"
)
_UNLINKED = "Too few well-cited venues are linked by citations. Load more papers."
# Enough trails to follow each citation several times, within what gensim trains in minutes.
_TRAILS_PER_CITATION, _FEWEST_TRAILS, _MOST_TRAILS = 3, 100_000, 2_000_000


def chosen_citations(backend: Backend, request: Request) -> Citations:
    with backend.progress.step("Reading citations"):
        return read_citations(backend.db(), request.papers)


def mappable(citations: Citations) -> NDArray[np.bool_]:
    wanted = trails.well_cited(citations)
    if wanted.sum() < FEWEST_ITEMS:
        raise NotEnoughDataError(
            f"A map needs {FEWEST_ITEMS} venues with {trails.MIN_CITATIONS} citations each, and "
            f"this atlas has {wanted.sum()}. Load more papers, with cited references whose "
            "venues are known."
        )
    return wanted


def from_references(
    backend: Backend, citations: Citations, wanted: NDArray[np.bool_], seed: int
) -> Vectors:
    """A row for each `wanted` venue."""
    from scholarmap.analytics.venue_contexts import SETTINGS, embed

    with backend.progress.step("Learning from reference lists", SETTINGS.steps) as advance:
        return embed(citations, wanted, seed, advance)


def gds_trails(
    backend: Backend, walkable: Citations, wanted: NDArray[np.bool_], seed: int
) -> tuple[Sequences, int]:
    """Trails of the `wanted` venues, numbered among those, and the walks from each paper."""
    from scholarmap.analytics.venue_contexts import narrowed

    if not len(walkable.citing):
        raise NotEnoughDataError(_UNLINKED)
    total = np.clip(_TRAILS_PER_CITATION * len(walkable.citing), _FEWEST_TRAILS, _MOST_TRAILS)
    per_paper = -(-int(total) // len(np.unique(walkable.citing)))
    db = backend.db()
    with (
        backend.progress.step("Walking citation trails", per_paper) as advance,
        projected(backend, walkable.citing, walkable.cited) as graph,
    ):
        walks = gds.random_walks(db, graph, per_paper, trails.MAX_STEPS, seed, advance)
    sequences = trails.venue_trails(walks, narrowed(walkable.venue_of, wanted))
    if not len(sequences):
        raise NotEnoughDataError(_UNLINKED)
    return sequences, per_paper


def from_trails(
    backend: Backend, sequences: Sequences, size: int, settings: SkipGram, seed: int
) -> Vectors:
    name = f"Training gensim, window {settings.window}, {settings.dimensions} dimensions"
    with backend.progress.step(name, len(sequences) * settings.epochs) as advance:
        return train_with_gensim(sequences, size, settings, seed, advance)


def _references(backend: Backend, request: Request) -> Trained:
    from scholarmap.analytics.networks import between_venues
    from scholarmap.analytics.venue_contexts import SETTINGS

    citations = chosen_citations(backend, request)
    wanted = mappable(citations)
    vectors = from_references(backend, citations, wanted, request.seed)
    return Trained(
        *_placed(citations.venue_keys, wanted, vectors),
        _VENUE_NEEDS,
        _recorded(SETTINGS, "steps", "shrinkage"),
        {"citations": len(citations.citing), "papers": len(distinct(citations.citing))},
        network=Network(between_venues(citations), citations.venue_keys),
    )


def _paper(backend: Backend, request: Request) -> Trained:
    """Peng et al. 2021: GDS walks the citations, and gensim reads the trails of venues."""
    citations, settings = trails.walkable(chosen_citations(backend, request)), SkipGram()
    wanted = mappable(citations)
    sequences, per_paper = gds_trails(backend, citations, wanted, request.seed)
    vectors = from_trails(backend, sequences, int(wanted.sum()), settings, request.seed)
    return Trained(
        *_placed(citations.venue_keys, wanted, vectors),
        f"{_VENUE_NEEDS}; with the method paper, only those between works with venues count",
        {**_recorded(settings, "window", "epochs"), "walks_per_paper": per_paper},
        {"citations": len(citations.citing), "trails": len(sequences)},
        {"mean_trail_length": round(len(sequences.items) / len(sequences), 3)},
    )


def _placed(
    keys: Sequence[str], wanted: NDArray[np.bool_], vectors: Vectors
) -> tuple[list[str], Vectors]:
    placed = vectors.any(axis=1)
    if placed.sum() < FEWEST_ITEMS:
        raise NotEnoughDataError(_UNLINKED)
    return [keys[venue] for venue in np.flatnonzero(wanted)[placed].tolist()], vectors[placed]


def _recorded(settings: SkipGram, *own: str) -> dict[str, Any]:
    values = asdict(settings)
    return {name: values[name] for name in ("dimensions", "negatives", "subsampling", *own)}


METHODS = {"references": Method(_references), "paper": Method(_paper)}
