"""Readable names for the clusters of a space that is being adopted."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scholarmap.analytics.maps import cluster_names
from scholarmap.api import indexes
from scholarmap.api.backend import Backend
from scholarmap.api.concept_disciplines import Hierarchy
from scholarmap.model.display import shortened
from scholarmap.model.space import Indexes, SpaceId, Vectors
from scholarmap.store import lookup, profiles
from scholarmap.store.database import Database

_MOST_READ = 10_000
_LEADERS = 2
# Where a journal list hardly covers a cluster, its best-known journals name it better.
_LEAST_SHARE = {"venues": 0.1}
_LONGEST_LEADER = 50  # characters: the name of a paper or a grant is its whole title
_DISCIPLINE_SHARE = 0.3  # of a cluster's concepts, for a discipline to be in its name


def name_clusters(
    backend: Backend, space: SpaceId, keys: Sequence[str], clusters: Indexes
) -> list[str]:
    """The name of each item's cluster."""
    db, used = backend.db(), indexes.uses(backend, space, keys)
    order = np.argsort(-(used.papers + used.citations), kind="stable")
    leaders = {}
    for group in np.unique(clusters).tolist():
        first = [keys[item] for item in order[clusters[order] == group][:_LEADERS]]
        names = lookup.names(db, space.nodes.label, first)
        leaders[group] = [shortened(name, _LONGEST_LEADER) for name in names]

    evenly = np.arange(0, len(keys), -(-len(keys) // _MOST_READ))
    read = np.union1d(evenly, np.unique(clusters, return_index=True)[1])
    sample, groups = [keys[item] for item in read], clusters[read].tolist()
    described = zip(groups, _words(db, space, sample), strict=True)
    named = cluster_names(described, leaders, _LEAST_SHARE.get(space.kind, 0))
    return [named[group] for group in clusters.tolist()]


def _words(db: Database, space: SpaceId, keys: Sequence[str]) -> list[list[str]]:
    """From the first source, and its one scheme, that describes a fair share of the items."""
    for way in profiles.DESCRIBED_BY.get(space.kind, []):
        found = profiles.descriptions(db, space, keys, way)
        covered = Counter(scheme for terms in found for scheme in {term[0] for term in terms})
        widest = min(covered, key=lambda scheme: (-covered[scheme], scheme), default=None)
        if covered[widest] >= len(keys) / 4:
            return [[name for scheme, name in terms if scheme == widest] for terms in found]
    return [[] for _ in keys]


def name_concept_clusters(
    hierarchy: Hierarchy,
    keys: Sequence[str],
    vectors: Vectors,
    uses: NDArray[np.number],
    clusters: Indexes,
) -> list[str]:
    """As `name_clusters`: the main disciplines, then the most used of the more typical concepts."""
    name_of = {found.key: found.name for found in hierarchy.classes}
    named: dict[int, str] = {}
    for cluster in np.unique(clusters).tolist():
        members = np.flatnonzero(clusters == cluster)
        votes = Counter(filter(None, (hierarchy.discipline(keys[at]) for at in members.tolist())))
        main = [name for name, n in votes.most_common(2) if n >= _DISCIPLINE_SHARE * len(members)]
        closeness = vectors[members] @ vectors[members].mean(axis=0)
        ranked = members[np.lexsort((-uses[members], closeness < np.median(closeness)))]
        leaders = [name for item in ranked if (name := name_of[keys[item]]) not in main]
        name = ": ".join(filter(None, (" and ".join(main), " / ".join(leaders[:_LEADERS]))))
        named[cluster] = f"{name} ({cluster})" if name in named.values() else name
    return [named[cluster] for cluster in clusters.tolist()]
