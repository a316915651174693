"""A space as a map: each item's place, cluster, weight and field, and the groups that it forms."""

import pandas as pd

from scholarmap.api.backend import Backend
from scholarmap.api.filing import open_filed
from scholarmap.api.indexes import uses
from scholarmap.model.errors import NotEnoughDataError, UsageError
from scholarmap.model.space import NETWORK_KINDS
from scholarmap.store import gds
from scholarmap.store.database import Database
from scholarmap.store.vectors import read_properties

_STORED = ["name", "x", "y", "cluster", "cluster_name", "pagerank", "community"]
_SHOWN_MEMBERS = 3


def space_map(backend: Backend, kind: str, scheme: str | None) -> pd.DataFrame:
    def read(db: Database) -> pd.DataFrame:
        opened, filing = open_filed(backend, kind, scheme)
        space = opened.space
        items = pd.DataFrame(read_properties(db, space.id, _STORED), columns=["key", *_STORED])
        items["cluster_name"] = items["cluster_name"].fillna(items["cluster"].astype("str"))
        scores = items[["pagerank", "community"]].astype({"pagerank": float, "community": "Int64"})
        items = items.drop(columns=scores.columns)
        used = uses(backend, space.id, space.keys)
        items["papers"], items["local_citations"] = used.papers, used.citations
        items["field"] = pd.Series(filing.field_names, dtype="str")
        if kind in NETWORK_KINDS:
            items = items.join(scores)
        if kind == "concepts":
            classes = dict(read_properties(db, space.id, ["discipline_class"]))
            items["discipline_class"] = items["key"].map(classes).astype("str")
        items.attrs["field_scheme"] = filing.scheme
        return items

    open_filed(backend, kind, scheme)  # a wrong request fails before a server is started for it
    return backend.ask(read, remember_as=("map", kind, scheme)).copy()


def most_cited_first(items: pd.DataFrame) -> pd.DataFrame:
    return items.sort_values(["local_citations", "key"], ascending=[False, True])


def clusters(backend: Backend, kind: str, scheme: str | None) -> pd.DataFrame:
    items = most_cited_first(space_map(backend, kind, scheme))
    groups = _groups(items, "cluster")
    groups.insert(1, "name", items.groupby("cluster")["cluster_name"].first().to_numpy())
    return groups


def by_page_rank(backend: Backend, kind: str, scheme: str | None) -> pd.DataFrame:
    if kind not in NETWORK_KINDS:
        raise UsageError(f"PageRank and communities are for {', '.join(NETWORK_KINDS)}.")
    items = space_map(backend, kind, scheme)
    if items["pagerank"].isna().all():
        gds.require_gds(backend.db(), "Finding PageRank and communities")
        raise NotEnoughDataError(
            f"The {kind} have no PageRank or communities: no links joined them when they got "
            f"their vectors, or GDS was missing. `scholarmap train {kind}` finds them."
        )
    return items.sort_values(["pagerank", "key"], ascending=[False, True], ignore_index=True)


def communities(backend: Backend, kind: str, scheme: str | None) -> pd.DataFrame:
    return _groups(by_page_rank(backend, kind, scheme), "community")


def _groups(items: pd.DataFrame, column: str) -> pd.DataFrame:
    """Each group's size, commonest field and first members."""
    fields = items.groupby([column, "field"]).size().sort_values(ascending=False, kind="stable")
    commonest = fields.reset_index().drop_duplicates(column).set_index(column)["field"]
    leading = items.groupby(column).head(_SHOWN_MEMBERS).groupby(column)["name"].agg("; ".join)
    sizes = items.groupby(column).size()
    table = pd.DataFrame({"items": sizes, "field": commonest, "leading": leading})
    return table.sort_index().rename_axis(column).reset_index()
