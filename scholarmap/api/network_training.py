"""The methods that learn vectors for papers and authors, from their networks."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from scholarmap.api.backend import Backend
from scholarmap.api.methods import FEWEST_ITEMS, Method, Network, Request, Trained
from scholarmap.api.projections import projected
from scholarmap.model.errors import NotEnoughDataError, UsageError
from scholarmap.model.space import Indexes, Vectors
from scholarmap.store import gds

_Embedded = tuple[Indexes, Vectors]  # nodes, and their vectors

MAX_AUTHORS = 50
_SETTINGS: dict[str, dict[str, Any]] = {
    "fastrp": {"dimensions": 128, "step_weights": [0.0, 0.0, 1.0, 1.0]},
    "node2vec": {"dimensions": 64, "walks": 10, "steps": 40, "window": 5, "epochs": 1},
    "walks": {"dimensions": 64, "walks": 10, "steps": 40, "window": 5},
}


class _Read(NamedTuple):
    network: Network
    embedded: tuple[Any, Any, Any]  # undirected: tails, heads, and weights or None
    needs: str
    counts: dict[str, int]


def _citations(backend: Backend, request: Request, *, outside: bool) -> _Read:
    from scholarmap.analytics import networks
    from scholarmap.store.networks import citations

    with backend.progress.step("Reading citations"):
        pairs, papers = citations(backend.db(), request.papers, outside=outside)
    links = networks.summed(pairs.tails, pairs.heads)
    tails, heads, _ = networks.undirected(links)
    needs = "a paper must cite or be cited by another of the papers trained on"
    if outside:
        needs += ", or share a reference with one"
    return _Read(Network(links, pairs.keys[:papers]), (tails, heads, None), needs, {})


def _coauthors(backend: Backend, request: Request) -> _Read:
    from scholarmap.analytics.networks import coauthorships
    from scholarmap.store.networks import authorships

    most = request.options["max_authors"]
    if not isinstance(most, int) or most < 2:
        raise UsageError(f"The cap on a paper's authors must be 2 or more, not {most!r}.")
    with backend.progress.step("Reading co-authors"):
        pairs, crowded = authorships(backend.db(), request.papers, most)
    backend.progress.say(
        f"A paper of n authors adds 1/(n-1) to each pair of them. Papers of more than {most} "
        f"authors are left out: {crowded:,} here. --max-authors changes that."
    )
    needs = f"an author needs a co-author on a paper of at most {most} authors"
    links = coauthorships(pairs.tails, pairs.heads)
    return _Read(Network(links, pairs.keys), links, needs, {"papers_over_max_authors": crowded})


def _in_gds(algorithm: str, backend: Backend, read: _Read, seed: int) -> _Embedded:
    db, settings = backend.db(), _SETTINGS[algorithm]
    with (
        backend.progress.step(f"Running {algorithm} on {len(read.embedded[0]):,} links"),
        projected(backend, *read.embedded, undirected=True) as graph,
    ):
        if algorithm == "node2vec":
            return gds.node2vec(db, graph, seed, **settings)
        return gds.fast_rp(db, graph, seed, below=len(read.network.keys), **settings)


def _from_walks(backend: Backend, read: _Read, seed: int) -> _Embedded:
    """node2vec's walks and objective, on our own trainer."""
    from scholarmap.analytics import networks, skipgram

    (tails, heads, weights), size, given = read.embedded, len(read.network.keys), _SETTINGS["walks"]
    links = networks.summed(tails, heads, weights)
    walks = networks.random_walks(links, size, given["walks"], given["steps"], seed)
    settings = skipgram.SkipGram(given["dimensions"], given["window"])
    with backend.progress.step(f"Walking {len(tails):,} links", settings.steps) as advance:
        return np.arange(size), skipgram.train(walks, size, settings, seed, advance)


def _train(
    algorithm: str, reader: Callable[[Backend, Request], _Read], backend: Backend, request: Request
) -> Trained:
    if algorithm != "walks":
        gds.require_gds(backend.db(), "Without --method walks, training papers or authors")
    read = reader(backend, request)
    links = len(read.embedded[0])
    too_few = f"A map needs {FEWEST_ITEMS} items, and {read.needs}. Load more papers."
    if not links:
        raise NotEnoughDataError(too_few)
    embed = _from_walks if algorithm == "walks" else partial(_in_gds, algorithm)
    nodes, vectors = embed(backend, read, request.seed)
    placed = vectors.any(axis=1)
    if placed.sum() < FEWEST_ITEMS:
        raise NotEnoughDataError(too_few)
    keys = [read.network.keys[node] for node in nodes[placed]]
    counts = {"links": links, **read.counts}
    settings = dict(_SETTINGS[algorithm])
    return Trained(keys, vectors[placed], read.needs, settings, counts, network=read.network)


PAPER_METHODS = {
    "fastrp": Method(partial(_train, "fastrp", partial(_citations, outside=True))),
    # Walks from every shared reference as well would take many times as long.
    "node2vec": Method(partial(_train, "node2vec", partial(_citations, outside=False))),
    "walks": Method(partial(_train, "walks", partial(_citations, outside=False))),
}
AUTHOR_METHODS = {
    algorithm: Method(partial(_train, algorithm, _coauthors), {"max_authors": MAX_AUTHORS})
    for algorithm in ("fastrp", "node2vec", "walks")
}
