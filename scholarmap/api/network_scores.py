"""PageRank and Leiden communities for the items of a space, computed by GDS."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np
import pyarrow as pa

from scholarmap.analytics import networks
from scholarmap.analytics.maps import numbered_by_size
from scholarmap.api.backend import Backend
from scholarmap.api.methods import Network, Trained
from scholarmap.api.network_training import MAX_AUTHORS
from scholarmap.api.projections import projected
from scholarmap.model.selection import PaperFilter
from scholarmap.model.space import NETWORK_KINDS
from scholarmap.store import gds
from scholarmap.store import networks as stored
from scholarmap.store.citations import read_citations

_UNCITED = 0.15  # GDS's score for a node that none links to: 1 less the damping factor
_RESOLUTION = 1.0


def network_scores(backend: Backend, kind: str, trained: Trained, seed: int) -> dict[str, pa.Array]:
    """`pagerank` and `community` for each item; nothing without GDS or a network of that kind."""
    db = backend.db()
    if kind not in NETWORK_KINDS:
        return {}
    if not gds.gds_version(db):
        backend.progress.say("Skipped PageRank and communities: they need the GDS plugin.")
        return {}
    with backend.progress.step("Finding PageRank and communities"):
        links = _links(backend, kind, trained)
        if not len(links.tails):
            return {}
        with projected(backend, *networks.undirected(links), undirected=True) as graph:
            linked, found = gds.leiden(db, graph, seed, _RESOLUTION)
            if kind == "authors":
                _, scores = gds.page_rank(db, graph)
        if kind != "authors":
            with projected(backend, *links) as graph:
                _, scores = gds.page_rank(db, graph)
    ranks, communities = np.full(len(trained.keys), _UNCITED), np.zeros(len(trained.keys), np.int64)
    ranks[linked] = scores
    # Ties in size go by the first member, since GDS's own numbers mean nothing.
    _, first, group = np.unique(found, return_index=True, return_inverse=True)
    communities[linked] = numbered_by_size(first[group])
    return {
        "pagerank": pa.array(ranks / ranks.mean()),
        "community": pa.array(communities, mask=communities == 0),
    }


def _links(backend: Backend, kind: str, trained: Trained) -> networks.Links:
    """Between the items, by their positions."""
    links, keys = trained.network or _read(backend, kind, trained.parameters)
    node_of = {key: node for node, key in enumerate(keys)}
    unlinked = max(len(keys), int(links.heads.max(initial=0)) + 1)
    return networks.among(links, np.array([node_of.get(key, unlinked) for key in trained.keys]))


def _read(backend: Backend, kind: str, given: Mapping[str, Any]) -> Network:
    """From the papers that the items were trained on."""
    db = backend.db()
    papers = PaperFilter(**{f.name: given[f.name] for f in fields(PaperFilter) if f.name in given})
    if kind == "venues":
        citations = read_citations(db, papers)
        return Network(networks.between_venues(citations), citations.venue_keys)
    if kind == "papers":
        pairs, _ = stored.citations(db, papers, outside=False)
        return Network(networks.summed(pairs.tails, pairs.heads), pairs.keys)
    pairs, _ = stored.authorships(db, papers, MAX_AUTHORS)
    return Network(networks.coauthorships(pairs.tails, pairs.heads), pairs.keys)
