"""What must change in a graph that holds one set of merged tables for it to hold another."""

from pathlib import Path

from scholarmap.home.sql import Connection, parquet
from scholarmap.model.graph import LINKS, NODES, Links, Nodes

_PART = "(hash(tail) % 65536)::USMALLINT"


def compare(db: Connection, old: Path | None, new: Path) -> None:
    """Make these relations, where T is a table of `model.graph`.

    For nodes: T_created and T_updated (rows of the new table), and T_gone (key, heir, renamed).
    A node whose key is gone is renamed, or merged into its heir, or has none and is removed.
    For relationships: T_deleted (by the old keys), and T_created and T_updated (by the new).
    """
    for table in (*(nodes.table for nodes in NODES), *(links.table for links in LINKS)):
        rows = parquet(db, new / f"{table}.parquet")
        rows.create_view(f"new_{table}")
        held = parquet(db, old / f"{table}.parquet") if old else rows.limit(0)
        held.create_view(f"old_{table}")
    for nodes in NODES:
        _compare_nodes(db, nodes)
    for links in LINKS:
        _compare_links(db, links)


def _fingerprint(columns: list[str]) -> str:
    # Lists are hashed as text, where an empty list and a missing one differ.
    parts = (f'hash({i}, "{column}"::VARCHAR)' for i, column in enumerate(columns))
    return f"hash(0, {', '.join(parts)})" if columns else "0"


def _compare_nodes(db: Connection, nodes: Nodes) -> None:
    t = nodes.table
    content = _fingerprint([*nodes.properties, *(["labelled"] if nodes.extra_label else [])])
    db.execute(f"""
        CREATE TABLE {t}_changes AS
        SELECT key, old.key IS NULL AS added, new.key IS NULL AS dropped
        FROM (SELECT key, {content} AS content FROM old_{t}) old
        FULL JOIN (SELECT key, {content} AS content FROM new_{t}) new USING (key)
        WHERE old.content IS DISTINCT FROM new.content;

        -- More records give a node a better key, and the old one stays among its anchors.
        -- After an undo, its key is one of the anchors that it had before.
        CREATE TABLE {t}_gone AS
        WITH lost AS (
            SELECT key, unnest(list_prepend(key, anchors)) AS anchor
            FROM old_{t} WHERE key IN (SELECT key FROM {t}_changes WHERE dropped)
        ), kept AS (
            SELECT key AS heir, unnest(anchors) AS anchor FROM new_{t} WHERE EXISTS (FROM lost)
        ), inherited AS (
            SELECT key,
                   first(heir ORDER BY heir IS NULL, anchor <> key, anchor <> heir, heir) AS heir
            FROM lost LEFT JOIN kept USING (anchor) GROUP BY key
        )
        SELECT key, heir, heir IS NOT NULL AND heir IN (SELECT key FROM {t}_changes WHERE added)
                          AND key = min(key) OVER (PARTITION BY heir) AS renamed
        FROM inherited;

        CREATE VIEW {t}_created AS
        SELECT * FROM new_{t} SEMI JOIN (FROM {t}_changes WHERE added) USING (key)
        ANTI JOIN (SELECT heir AS key FROM {t}_gone) USING (key);

        CREATE VIEW {t}_updated AS
        SELECT * FROM new_{t} SEMI JOIN (
            SELECT key FROM {t}_changes WHERE NOT added
            UNION ALL SELECT heir FROM {t}_gone WHERE renamed
        ) USING (key);""")


def _compare_links(db: Connection, links: Links) -> None:
    t, content = links.table, _fingerprint(list(links.properties))
    db.execute(f"""
        -- Most rows stay. Sums tell which parts hold any that do not, and only those are joined.
        CREATE TABLE {t}_parts AS
        SELECT part FROM (
            SELECT {_PART} AS part, -hash(tail, head, {content})::HUGEINT AS sum FROM old_{t}
            UNION ALL SELECT {_PART}, hash(tail, head, {content}) FROM new_{t})
        GROUP BY part HAVING sum(sum) <> 0;

        CREATE TABLE {t}_changes AS
        WITH carried AS (
            SELECT tail AS old_tail, head AS old_head, {content} AS old_content,
                   coalesce(a.heir, tail) AS tail, coalesce(b.heir, head) AS head
            FROM old_{t}
            LEFT JOIN (FROM {links.tail.table}_gone WHERE renamed) a ON a.key = tail
            LEFT JOIN (FROM {links.head.table}_gone WHERE renamed) b ON b.key = head
            WHERE {_PART} IN (FROM {t}_parts)
        ), wanted AS (
            SELECT *, {content} AS content FROM new_{t} WHERE {_PART} IN (FROM {t}_parts)
        )
        SELECT * FROM carried FULL JOIN wanted USING (tail, head)
        WHERE old_content IS DISTINCT FROM content;

        CREATE VIEW {t}_deleted AS
        SELECT old_tail AS tail, old_head AS head FROM {t}_changes WHERE content IS NULL;
        CREATE VIEW {t}_created AS FROM {t}_changes WHERE old_content IS NULL;
        CREATE VIEW {t}_updated AS FROM {t}_changes WHERE old_content <> content;""")


def heirs(db: Connection, tables: Path, nodes: Nodes, keys: list[str]) -> dict[str, str]:
    """The present key of each of `keys` that is still a key or an anchor."""
    parquet(db, tables / f"{nodes.table}.parquet").create_view("present")
    found = db.execute(
        """SELECT anchor, first(key ORDER BY key <> anchor, key)
           FROM (SELECT key, unnest(list_prepend(key, anchors)) AS anchor FROM present)
           WHERE anchor IN (SELECT unnest($1::VARCHAR[])) GROUP BY anchor""",
        [keys],
    )
    return dict(found.fetchall())
