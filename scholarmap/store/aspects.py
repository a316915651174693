"""Aspects in the graph: writing them back, and reading them."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from scholarmap.model.graph import ASPECT, WORKS
from scholarmap.model.progress import Progress
from scholarmap.model.selection import PaperFilter
from scholarmap.model.space import Indexes
from scholarmap.store.database import WRITERS, Database, Row
from scholarmap.store.labels import labels_clause
from scholarmap.store.networks import chosen_ids
from scholarmap.store.numbering import distinct, places
from scholarmap.store.paging import Rows, described, links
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


class Members(NamedTuple):
    papers: Rows  # key, internal id, name and year, ordered by key
    evidence: Indexes  # of each paper
    weights: NDArray[np.float64]  # by paper and aspect


def read_members(db: Database, aspects: int) -> Members:
    """The papers that have a word or a reference to go by, less the retracted."""
    [nodes] = db.read(f"{_BY_NUMBER} RETURN [a IN aspects | id(a)] AS ids")
    numbers = (f"coalesce(toFloatOrNull(r.{name}), 0.0)" for name in ("weight", "evidence"))
    paper, aspect, weight, evidence = links(db, "MEMBER_OF", *numbers)
    column = places(aspect, np.array(nodes["ids"], np.int64))
    wanted = (column >= 0) & (evidence > 0)
    ids = np.intersect1d(distinct(paper[wanted]), chosen_ids(db, PaperFilter()), assume_unique=True)
    papers = described(db, "SmPaper", ids, "id(p), p.name, p.year")
    row = places(paper, np.array([one[1] for one in papers], np.int64))
    wanted &= row >= 0
    found = Members(papers, np.zeros(len(papers), np.int64), np.zeros((len(papers), aspects)))
    found.evidence[row[wanted]] = evidence[wanted]
    found.weights[row[wanted], column[wanted]] = weight[wanted]
    return found


def read_mixture(db: Database, key: str) -> list[Row]:
    """A paper's `number` and `weight` for each of its aspects, and its `evidence`."""
    return db.read(
        """MATCH (p:SmWork {key: $key})-[r:MEMBER_OF]->(a:SmAspect) WHERE NOT p.retracted
           RETURN a.number AS number, r.weight AS weight, r.evidence AS evidence""",
        key=key,
    )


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
