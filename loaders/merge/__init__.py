"""Merging: a pure function from all records and decisions to the tables of the graph."""

from collections.abc import Sequence
from itertools import starmap
from pathlib import Path

from scholarmap.home import sql
from scholarmap.loaders.merge.tagging import tag_texts
from scholarmap.loaders.merge.workspace import Workspace
from scholarmap.model.decisions import Decision
from scholarmap.model.graph import FLAG, LINKS, NODES, TEXT, TEXTS
from scholarmap.model.progress import Progress

# Part of the tables' name. Raise it when the same records would give other tables.
MERGE_VERSION = 4

_SCRIPTS = (
    *("keys", "papers", "venues", "sources", "works", "cited_venues"),
    *("grants", "funders", "organisations", "institutions"),
    *("authors", "staff", "careers", "departments", "terms", "accounts"),
)


def merge(
    record_folders: Sequence[Path], decisions: Sequence[Decision], into: Path, progress: Progress
) -> None:
    """Write one Parquet file for each table of `model.graph`, and those of `accounts.sql`."""
    outputs = _outputs()
    papers = [path for folder in record_folders for path in folder.glob("papers.parquet")]
    with (
        sql.connect(into, sum(map(sql.row_count, papers))) as db,
        progress.step("Merging", len(_SCRIPTS) + len(outputs) / 4) as advance,
    ):
        workspace = Workspace(db, record_folders, decisions)
        for script in _SCRIPTS:
            workspace.run(script)
            advance(1)
        sql.with_room(db, lambda: tag_texts(db))
        for table, columns in outputs.items():
            workspace.save(f"SELECT {columns} FROM {table}", into / f"{table}.parquet")
            advance(1 / 4)


def _outputs() -> dict[str, str]:
    """The columns to save of each table."""
    typed = {links.table: {"tail": TEXT, "head": TEXT, **links.properties} for links in LINKS}
    for nodes in NODES:
        flag = {"labelled": FLAG} if nodes.extra_label else {}
        typed[nodes.table] = {**nodes.properties, "anchors": TEXTS, **flag}
    outputs = {
        table: ", ".join(starmap(_cast, columns.items())) for table, columns in typed.items()
    }
    return outputs | dict.fromkeys(("origins", "coverage", "open_doubts", "staff"), "*")


def _cast(column: str, kind: str) -> str:
    value = f'"{column}"::{kind}'
    if kind == TEXT:  # Neo4j's importer drops an empty text, and Bolt would keep it
        value = f"nullif({value}, '')"
    return f'{value} AS "{column}"'
