"""A large first load into our own, empty server, through Neo4j's offline importer."""

from collections.abc import Mapping
from itertools import compress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from scholarmap.home import sql
from scholarmap.model.graph import LINKS, NODES, TEXTS, Nodes
from scholarmap.store.database import Database
from scholarmap.store.labels import label_names
from scholarmap.store.server import LocalServer
from scholarmap.store.state import new_atlas

# Below this many nodes and relationships, starting the importer takes longer than it saves.
BULK_ROWS = 150_000


def is_large(tables: Path) -> bool:
    names = (*(nodes.table for nodes in NODES), *(links.table for links in LINKS))
    return sum(sql.row_count(tables / f"{name}.parquet") for name in names) >= BULK_ROWS


def holds_nothing(db: Database) -> bool:
    indexes = db.read("SHOW INDEXES YIELD type WHERE type <> 'LOOKUP'")
    return not indexes and not db.read("MATCH (n) RETURN 1 AS found LIMIT 1")


def import_tables(server: LocalServer, tables: Path, home: str, draft: Path) -> None:
    """The graph arrives marked as being written, since it has no indexes or runs yet."""
    atlas = new_atlas(home) | {"writing": True, "tables": tables.name}
    node_files = [draft / "atlas.parquet"]
    pq.write_table(pa.Table.from_pylist([{":ID": 0, ":LABEL": "SmAtlas", **atlas}]), node_files[0])
    link_files: list[tuple[str, Path]] = []

    with sql.connect(draft) as db:
        # The importer does not check ids. Row numbers cannot repeat, and the joins leave no gap.
        first_id = 1
        for nodes in NODES:
            path = tables / f"{nodes.table}.parquet"
            numbered = f"*, file_row_number + {first_id} AS id"
            rows = sql.parquet(db, path, row_numbers=True).select(numbered)
            rows.create_view(nodes.table)
            first_id += sql.row_count(path)
            # Cited works have few of a paper's columns, and the importer is slow even at nulls.
            for part in ("labelled", "NOT labelled") if nodes.extra_label else ("true",):
                if columns := _filled(rows.filter(part), nodes.properties):
                    node_files.append(draft / f"{nodes.table}{len(node_files)}.parquet")
                    labelled = f'id AS ":ID", {_labels(nodes)} AS ":LABEL"{_columns(columns)}'
                    rows.filter(part).select(labelled).write_parquet(str(node_files[-1]))
        for links in LINKS:
            path = tables / f"{links.table}.parquet"
            if sql.row_count(path):
                link_files.append((links.type, draft / path.name))
                sql.parquet(db, path).create_view("links")
                db.sql(f"""
                    SELECT a.id AS ":START_ID", b.id AS ":END_ID"
                           {_columns(links.properties, "links.")}
                    FROM links JOIN {links.tail.table} a ON a.key = tail
                               JOIN {links.head.table} b ON b.key = head
                """).write_parquet(str(link_files[-1][1]))
    server.import_database(node_files, link_files)


def _filled(rows: sql.Relation, properties: Mapping[str, str]) -> dict[str, str]:
    """Those that any row has."""
    [counts] = rows.aggregate(", ".join(f'count("{name}")' for name in properties)).fetchall()
    return dict(compress(properties.items(), counts))


def _columns(properties: Mapping[str, str], table: str = "") -> str:
    """The importer needs the type of a list in its name."""
    return "".join(
        f', {table}"{name}" AS "{name}{":string[]" if kind == TEXTS else ""}"'
        for name, kind in properties.items()
    )


def _labels(nodes: Nodes) -> str:
    plain, full = (";".join(label_names(labels, ())) for labels in ([nodes.label], nodes.labels))
    return (
        f"CASE WHEN labelled THEN '{full}' ELSE '{plain}' END"
        if nodes.extra_label
        else f"'{plain}'"
    )
