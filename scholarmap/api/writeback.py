"""Making trained vectors the atlas's own."""

import uuid
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

import pyarrow as pa

from scholarmap.analytics import maps
from scholarmap.analytics.neighbours import connected_links
from scholarmap.api.backend import Backend
from scholarmap.api.cluster_naming import name_clusters
from scholarmap.api.methods import Trained
from scholarmap.home import spaces, sql
from scholarmap.home.manifest import StoredSpace
from scholarmap.model.runs import Run
from scholarmap.model.space import SpaceId, Vectors
from scholarmap.store.difference import heirs

NEAR_LINKS = 10


def adopt(backend: Backend, kind: str, method: str, trained: Trained, seed: int) -> Run:
    """Lay the vectors out, commit them in the home, and publish them. Needs `backend.writing`."""
    from scholarmap.api.network_scores import network_scores

    space = SpaceId(kind, trained.scheme)
    vectors, keys = trained.vectors, pa.array(trained.keys)
    with backend.progress.step("Laying out the map"):
        points, clusters = maps.positions(vectors, seed), maps.clusters(vectors, seed)
        near = trained.tables.get(spaces.NEAR)
        near = _near_links(keys, vectors, seed) if near is None else near
    naming = trained.name_clusters or partial(name_clusters, backend, space, trained.keys)
    with backend.progress.step("Naming the clusters"):
        cluster_names = naming(clusters)
    items = {
        "key": keys,
        "embedding": pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1]),
        "x": points[:, 0],
        "y": points[:, 1],
        "cluster": clusters,
        "cluster_name": cluster_names,
        **network_scores(backend, kind, trained, seed),
    }
    run = Run(
        space.run_key,
        "space",
        " ".join(filter(None, (space.kind, space.scheme))),
        inputs=[load.run.key for load in backend.home.manifest().loads],
        parameters={"method": method, **trained.parameters, "needs": trained.needs},
        counts={"items": len(keys), "clusters": int(clusters.max()), **trained.counts},
        quality=trained.quality,
        seed=seed,
    )
    commit(backend, run, {**trained.tables, spaces.ITEMS: pa.table(items), spaces.NEAR: near})
    return run


def _near_links(keys: pa.Array, vectors: Vectors, seed: int) -> pa.Table:
    tails, heads, cosines = connected_links(vectors, NEAR_LINKS, seed)
    return pa.table({"tail": keys.take(tails), "head": keys.take(heads), "distance": 1 - cosines})


def amend(
    backend: Backend,
    stored: StoredSpace,
    properties: pa.Table,
    tables: Mapping[str, pa.Table],
    counts: Mapping[str, int],
) -> None:
    """Add to a trained space. `properties` has the graph's keys. Needs `backend.writing`."""
    home, folder = backend.home, backend.home.spaces / stored.folder
    held = {path.stem: spaces.read(folder, path.stem) for path in folder.glob("*.parquet")}
    items: pa.Table = held[spaces.ITEMS]
    keys = items["key"].to_pylist()
    if stored.run.stale:  # loads since the training may have changed keys
        with sql.connect(home.scratch) as merged:
            nodes = SpaceId.of_run(stored.run.key).nodes
            present = heirs(merged, home.tables / str(home.manifest().tables), nodes, keys)
        keys = [present.get(key, key) for key in keys]
    row_of = {key: row for row, key in enumerate(properties["key"].to_pylist())}
    added = properties.drop_columns("key").take(pa.array(map(row_of.get, keys), pa.int64()))
    items = pa.table({name: table[name] for table in (items, added) for name in table.column_names})
    # A new time has the space published again. The least one keeps which was trained last.
    at = datetime.fromisoformat(stored.run.at) + timedelta(milliseconds=1)
    run = replace(
        stored.run, counts={**stored.run.counts, **counts}, at=at.isoformat(timespec="milliseconds")
    )
    commit(backend, run, {**held, spaces.ITEMS: items, **tables})


def commit(backend: Backend, run: Run, tables: Mapping[str, pa.Table]) -> None:
    """Replace what the home holds under the run's key, and publish it. Needs `backend.writing`."""
    home, stored = backend.home, StoredSpace(uuid.uuid4().hex, run)
    with home.draft() as draft:
        spaces.write(draft / "space", tables)
        home.keep(draft / "space", home.spaces / stored.folder)
    manifest = home.manifest()
    home.commit(replace(manifest, spaces={**manifest.spaces, run.key: stored}))
    backend.publish()
