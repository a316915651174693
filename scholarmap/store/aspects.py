"""Aspects in the graph: writing them back, and reading them."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pyarrow as pa

from scholarmap.model.graph import ASPECT, WORKS
from scholarmap.model.progress import Progress
from scholarmap.store.database import WRITERS, Database, Row
from scholarmap.store.labels import labels_clause
from scholarmap.store.statements import ASPECT_PROPERTIES, each, match, release_aspect, values

_BATCH_ROWS = 20_000
_BY_NUMBER = "MATCH (a:SmAspect) WITH a ORDER BY a.number WITH collect(a) AS aspects"


def write_aspects(
    db: Database,
    aspects: pa.Table,
    members: pa.Table,
    cited: pa.Table,
    withheld: Collection[str],
    progress: Progress,
) -> None:
    """Replace the aspects. Running it again after an interruption gives the same graph.

    Both tables of links have a work's `key`, the number of an `aspect`, and a `weight`.
    """
    each_link = (
        f"{_BY_NUMBER} {each('key')} {match('n', WORKS, 'key')} "
        "WITH i, n, aspects[$aspect[i] - 1] AS a"
    )
    member = f"WHERE n:SmPaper CREATE (n)-[:MEMBER_OF {values(['weight', 'evidence'])}]->(a)"
    parts = [(member, members), (f"CREATE (a)-[:CITES_OFTEN {values(['weight'])}]->(n)", cited)]

    def write(create: str, batch: pa.RecordBatch) -> int:
        db.write(f"{each_link} {create}", **batch.to_pydict())
        return len(batch)

    with progress.step("Writing the aspects", len(members) + len(cited)) as advance:
        clear_aspects(db, [[row["key"], row["words"]] for row in aspects.to_pylist()])
        db.write(
            f"""{each("key")} MERGE (n:SmAspect {values(["key"])})
                SET n{labels_clause([ASPECT], withheld)}, n += {values(ASPECT_PROPERTIES)},
                    n.ids = [n.key]""",
            **aspects.to_pydict(),
        )
        batches = [(create, b) for create, table in parts for b in table.to_batches(_BATCH_ROWS)]
        with ThreadPoolExecutor(WRITERS) as pool:
            for written in pool.map(lambda batch: write(*batch), batches):
                advance(written)


def drop_if_deserted(db: Database) -> None:
    """Aspects go with the last of their papers."""
    if not db.read("MATCH (:SmAspect)<-[:MEMBER_OF]-(:SmPaper) RETURN true LIMIT 1"):
        clear_aspects(db, [])


def clear_aspects(db: Database, kept: list[list[Any]]) -> None:
    """A number with other words is another aspect, so what users added must not pass to it."""
    with db.session(write=True) as session:
        session.run(
            "MATCH (:SmAspect)-[r:MEMBER_OF|CITES_OFTEN]-(:SmWork) "
            f"CALL (r) {{ DELETE r }} IN TRANSACTIONS OF {_BATCH_ROWS} ROWS"
        ).consume()
    db.write(
        f"MATCH (n:SmAspect) WHERE NOT [n.key, n.words] IN $kept {release_aspect()}", kept=kept
    )


def read_aspects(db: Database) -> list[Row]:
    columns = ", ".join(f"a.{name} AS {name}" for name in ASPECT_PROPERTIES)
    return db.read(f"MATCH (a:SmAspect) RETURN {columns} ORDER BY number")


def read_references(db: Database) -> list[Row]:
    return db.read(
        """MATCH (a:SmAspect)-[r:CITES_OFTEN]->(w:SmWork)
           RETURN a.number AS aspect, w.name AS name, w.year AS year, r.weight AS probability,
                  COUNT { (w)<-[:CITES]-(:SmPaper) } AS local_citations, w.key AS key
           ORDER BY aspect, probability DESC, key"""
    )


def read_members(db: Database, key: str | None = None) -> list[list[Any]]:
    """Of one paper or all: key, internal id, name, year, evidence, aspects' numbers, weights."""
    batches = db.read(
        f"""MATCH {"(p:SmWork {key: $key})" if key else "(p:SmPaper)"} WHERE NOT p.retracted
            CALL (p) {{
                MATCH (p)-[r:MEMBER_OF]->(a:SmAspect)
                RETURN max(r.evidence) AS evidence, collect(a.number) AS numbers,
                       collect(r.weight) AS weights
            }}
            WITH p, evidence, numbers, weights WHERE size(numbers) > 0
            RETURN id(p) % 64 AS batch,
                   collect([p.key, id(p), p.name, p.year, evidence, numbers, weights]) AS papers""",
        key=key,
    )
    return sorted(paper for batch in batches for paper in batch["papers"])


def papers_by_field(db: Database, scheme: str) -> list[list[Any]]:
    """The key, name and papers' keys of each field that has any.

    A paper in a field and in another above it counts for the narrower alone.
    """
    found = db.read(
        """MATCH (f:SmField {scheme: $scheme})
           WITH f, COLLECT { MATCH (f)<-[:BROADER*1..4]-(below:SmField) RETURN below } AS narrower
           MATCH (f)<-[:IN_FIELD]-(p:SmPaper)
           WHERE narrower = [] OR none(g IN [(p)-[:IN_FIELD]->(g) | g] WHERE g IN narrower)
           WITH f, collect(p.key) AS papers RETURN [f.key, f.name, papers] AS field""",
        scheme=scheme,
    )
    return sorted(row["field"] for row in found)
