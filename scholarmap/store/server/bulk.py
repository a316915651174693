"""Building a database from Parquet files beside the live one, and moving it in."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from scholarmap.model.errors import DatabaseError
from scholarmap.model.machine import machine_mb
from scholarmap.store.server import class_archive, failures, java, process, settings
from scholarmap.store.server.layout import DATABASE, Layout, write_private
from scholarmap.store.server.memory import Memory

ARGUMENTS_FILE = "import.args"
# On less input, Java's optimising compiler costs more time than it saves.
_WORTH_OPTIMISING_BYTES = 200e6


def build(
    layout: Layout,
    runtime: java.Java,
    nodes: Sequence[Path],
    relationships: Sequence[tuple[str, Path]],
) -> None:
    """Import into the side folder. A failed import destroys whatever database it aimed at."""
    side = Layout(layout.importing)
    side.create()
    memory = Memory.share_of(machine_mb())
    settings.write_conf(side, memory)
    inputs = [f"--nodes={_stage(file, side, f'n{n}')}" for n, file in enumerate(nodes)]
    inputs += [
        f"--relationships={kind}={_stage(file, side, f'r{n}')}"
        for n, (kind, file) in enumerate(relationships)
    ]
    size = sum(file.stat().st_size for file in side.root.glob("*.parquet"))
    arguments = [
        f"-XX:TieredStopAtLevel={1 if size < _WORTH_OPTIMISING_BYTES else 4}",
        f"-Xmx{memory.heap_mb}m",
        "-XX:+UseParallelGC",
        "-Xmn192m",  # its objects die young, and fresh pages cost more than collecting them
        *class_archive.flags(runtime, "../run/import.classes"),
        "org.neo4j.cli.AdminTool",
        *("database", "import", "full", DATABASE),
        "--verbose",
        "--input-type=parquet",
        "--id-type=actual",
        f"--max-off-heap-memory={machine_mb() // 2}m",
        *inputs,
    ]
    command = runtime.command(arguments, side.run / ARGUMENTS_FILE)
    if process.run(command, side.root, layout.import_log, java.environment(side)) != 0:
        what = "The bulk import failed, and the database is as it was"
        raise failures.failure(what, layout.import_log)


def discard(layout: Layout) -> None:
    """Clear away an import that did not finish. The caller holds the import lock."""
    if layout.importing.exists():
        for importer in process.java_processes(layout.importing, ARGUMENTS_FILE):
            process.end(importer, gently=False)
        shutil.rmtree(layout.importing)


def commit(layout: Layout) -> None:
    """Make the built database the current one. The server must be stopped."""
    finish(layout)
    layout.importing.rename(layout.imported)  # from here on, the new database is the one
    finish(layout)


def commit_with(layout: Layout, content: bytes, file: Path) -> None:
    """Commit the built database and replace `file`, both by the same rename."""
    finish(layout)
    write_private(layout.importing / layout.pending.name, content)
    layout.restored.touch()
    layout.importing.rename(layout.restoring)
    layout.pending.replace(file)
    finish(layout)


def is_committed(layout: Layout) -> bool:
    """Whether a whole database has yet to be moved in."""
    return layout.imported.exists() or (layout.restoring.exists() and not layout.pending.exists())


def finish(layout: Layout) -> None:
    """Move in whatever is left of a committed import. Repeating this after a kill is safe."""
    shutil.rmtree(layout.abandoned, ignore_errors=True)
    if layout.pending.exists():
        # Renamed first: half deleted, the folder could look committed.
        shutil.rmtree(layout.restoring.rename(layout.abandoned))
    elif layout.restoring.exists():
        layout.restoring.rename(layout.imported)
    if not layout.imported.exists():
        return
    layout.unfinished().unlink(missing_ok=True)
    for new, current in zip(Layout(layout.imported).store(), layout.store(), strict=True):
        if new.exists():
            if current.exists():
                shutil.rmtree(current)
            current.parent.mkdir(parents=True, exist_ok=True)
            new.rename(current)
    shutil.rmtree(layout.imported)


def _stage(file: Path, side: Layout, name: str) -> str:
    """Give a file a plain name: the importer reads commas, = and patterns in a path as syntax."""
    if not file.is_file():
        raise DatabaseError(f"There is no file {file} to import.")
    staged = side.root / f"{name}-{''.join(filter(str.isalnum, file.stem))[:40]}.parquet"
    try:
        staged.hardlink_to(file.resolve())
    except OSError:
        shutil.copyfile(file, staged)
    return staged.name
