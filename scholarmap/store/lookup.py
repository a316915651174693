"""Finding nodes by what a user calls them."""

from collections.abc import Sequence
from typing import Any

from scholarmap.model.graph import WORKS, twin
from scholarmap.store.database import Database, Row
from scholarmap.store.paging import listed

_DESCRIBED = "n.key AS key, n.name AS name, n.embedding IS NOT NULL AS has_vector"
_OTHER_NAMES = "coalesce(n.issn, []) + coalesce(n.aliases, []) + n.ids + [n.code, n.doi]"


def _nodes(label: str) -> str:
    return f"(n:{twin(label)}) WHERE $scheme IS NULL OR n.scheme = $scheme"


def keyed(db: Database, label: str, scheme: str | None, name: str) -> list[Row]:
    """The node whose key or DOI is `name`, from the index. Papers are indexed as works."""
    indexed = twin(WORKS.label if label in WORKS.labels else label)
    return db.read(
        f"""MATCH (n:{indexed}) USING INDEX n:{indexed}(key)
            WHERE n.key IN [$name, 'doi:' + toLower($name)] AND n:{twin(label)}
              AND ($scheme IS NULL OR n.scheme = $scheme)
            RETURN {_DESCRIBED} LIMIT 1""",
        name=name.strip(),
        scheme=scheme,
    )


def named(db: Database, label: str, scheme: str | None, name: str) -> list[Row]:
    """The nodes that `name` fits best: as a key, else a name, else a code, identifier or alias."""
    if found := keyed(db, label, scheme, name):
        return found
    found = db.read(
        f"""MATCH {_nodes(label)}
            WITH n, CASE
                WHEN toLower(n.key) = $name THEN 1
                WHEN toLower(n.name) = $name THEN 2
                WHEN n:SmGrant AND toLower(n.number) = $name THEN 3
                WHEN any(other IN {_OTHER_NAMES} WHERE toLower(other) = $name) THEN 3 END AS fit
            WHERE fit IS NOT NULL RETURN {_DESCRIBED}, fit ORDER BY fit, key""",
        name=name.strip().lower(),
        scheme=scheme,
    )
    return [row for row in found if row["fit"] == found[0]["fit"]]


def all_named(db: Database, label: str, scheme: str | None) -> list[Row]:
    """Every node of the label and scheme, ordered by key."""
    query = f"MATCH {_nodes(label)} RETURN collect([n.key, n.name, n.embedding IS NOT NULL]) AS all"
    nodes = sorted(db.read(query, scheme=scheme)[0]["all"])
    return [{"key": key, "name": name, "has_vector": has} for key, name, has in nodes]


def schemes(db: Database) -> dict[str, str]:
    """The label of each scheme's terms."""
    found = db.read(
        "MATCH (n:SmField) RETURN DISTINCT n.scheme AS scheme, 'Field' AS label UNION ALL "
        "MATCH (n:SmConcept) RETURN DISTINCT n.scheme AS scheme, 'Concept' AS label"
    )
    return {row["scheme"]: row["label"] for row in found}


def count_nodes(db: Database, label: str) -> int:
    return int(db.read(f"MATCH (n:{twin(label)}) RETURN count(n) AS count")[0]["count"])


def count_citations(db: Database) -> int:
    query = f"MATCH {citation(db, '()')} RETURN count(*) AS count"
    return int(db.read(query)[0]["count"])


def citation(db: Database, cited: str) -> str:
    """A pattern for one of our citations of `cited`: a node of ours like "(w)", or "()" for any.

    Neo4j counts a pattern without labels at once, so it has them only if a user has CITES too.
    """
    ways = ("()-[:CITES]->()", "(:SmPaper)-[:CITES]->()", "()-[:CITES]->(:SmWork)")
    counts = db.read(" UNION ".join(f"MATCH {way} RETURN count(*) AS count" for way in ways))
    if len(counts) == 1:
        return f"()-[:CITES]->{cited}"
    return f"(:SmPaper)-[:CITES]->{cited.replace(')', ':SmWork)')}"


def link_counts(db: Database) -> list[int]:
    """Of the types that lead from papers. They show most changes that are made in Cypher."""
    types = ("CITES", "PUBLISHED_IN", "WROTE", "IN_FIELD", "ABOUT", "ACKNOWLEDGES")
    each = (f"MATCH ()-[:{type}]->() RETURN count(*) AS count" for type in types)
    return [row["count"] for row in db.read(" UNION ALL ".join(each))]


def all_spellings(db: Database, label: str) -> list[list[Any]]:
    """Each node's key, name, and list of all else that `named` knows it by."""
    others = f"[other IN {_OTHER_NAMES} WHERE other IS NOT NULL]"
    return listed(db, f"MATCH (n:{twin(label)})", f"n.key, n.name, {others}")


def names(db: Database, label: str, keys: Sequence[str]) -> list[str]:
    [found] = db.read(
        f"UNWIND $keys AS key MATCH (n:{twin(label)} {{key: key}}) "
        "RETURN collect([key, n.name]) AS names",
        keys=list(keys),
    )
    name_of = dict(found["names"])
    return [name_of.get(key) or key for key in keys]
