"""The classes that the items of a space are filed under."""

from typing import Any

import numpy as np

from scholarmap.model.graph import twin
from scholarmap.model.space import SpaceId
from scholarmap.store.database import Database
from scholarmap.store.numbering import numbered, places
from scholarmap.store.paging import links, node_ids
from scholarmap.store.vectors import members

Filed = dict[str, list[str]]  # the keys of each item's fields

# Authors and keywords have no fields of their own, so they take the commonest of their papers'.
THROUGH = ("authors", "concepts")


def filed_under(db: Database, space: SpaceId) -> dict[str, Filed]:
    """In each scheme that files an item, the one that files most first."""
    found = (_through_records if space.kind in THROUGH else _directly)(db, space)
    return dict(sorted(found.items(), key=lambda one: (-len(one[1]), one[0])))


def _directly(db: Database, space: SpaceId) -> dict[str, Filed]:
    found = db.read(
        f"""MATCH {members(space)}-[:IN_FIELD]->(f:SmField) WHERE n.embedding IS NOT NULL
            WITH f.scheme AS scheme, n, collect(DISTINCT f.key) AS fields
            RETURN scheme, collect([n.key, fields]) AS filed""",
        scheme=space.scheme,
    )
    return {row["scheme"]: {key: sorted(own) for key, own in row["filed"]} for row in found}


def _through_records(db: Database, space: SpaceId) -> dict[str, Filed]:
    from scholarmap.model.incidence import pair_matrix  # scipy is slow to import

    label, trained = twin(space.label), "p.embedding IS NOT NULL"
    trained += " AND p.scheme = $scheme" * space.has_schemes
    items = numbered(db, label, node_ids(db, label, trained, scheme=space.scheme))
    if space.kind == "authors":
        (item, record), records = links(db, "WROTE"), node_ids(db, "SmPaper")
    else:
        (record, item), records = links(db, "ABOUT"), node_ids(db, "SmPaper|SmGrant")

    shape = len(items.keys), len(records)
    own = pair_matrix(items.of(item), places(record, records), shape, np.int32)
    record, field = links(db, "IN_FIELD")
    place, found = places(record, records), {}
    for row in db.read("MATCH (f:SmField) RETURN f.scheme AS scheme, collect(id(f)) AS ids"):
        fields = numbered(db, "SmField", np.array(row["ids"]))
        filed = pair_matrix(place, fields.of(field), (len(records), len(fields.keys)), np.int32)
        times = (own @ filed).tocoo()
        order = np.lexsort((times.col, -times.data, times.row))
        best = order[np.diff(times.row[order], prepend=-1) > 0]
        if len(best):
            commonest = zip(times.row[best].tolist(), times.col[best].tolist(), strict=True)
            found[row["scheme"]] = {items.keys[i]: [fields.keys[f]] for i, f in commonest}
    return found


def classes(db: Database, label: str, scheme: str | None) -> list[list[Any]]:
    """The key, name, code and parents' keys of each field or concept of a scheme."""
    term = f"{twin(label)} {{scheme: $scheme}}"
    [found] = db.read(
        f"MATCH (f:{term}) "
        f"RETURN collect([f.key, f.name, f.code, [(f)-[:BROADER]->(b:{term}) | b.key]]) AS classes",
        scheme=scheme,
    )
    return sorted(found["classes"])


def hierarchy(db: Database, scheme: str | None) -> tuple[list[list[Any]], list[list[Any]]]:
    """As `classes`: a scheme's concepts, and the fields that stand above them, as over topics."""
    [found] = db.read(
        """MATCH (c:SmConcept {scheme: $scheme})
           WITH c, [(c)-[:BROADER]->(b:SmConcept {scheme: $scheme}) | b.key] AS broader,
                [(c)-[:IN_FIELD]->(f:SmField) | f] AS fields
           RETURN collect([c.key, c.name, c.code, broader + [f IN fields | f.key]]) AS concepts,
                  collect(DISTINCT [f IN fields | f.scheme]) AS schemes""",
        scheme=scheme,
    )
    schemes = sorted({name for names in found["schemes"] for name in names})
    return sorted(found["concepts"]), [row for s in schemes for row in classes(db, "Field", s)]
