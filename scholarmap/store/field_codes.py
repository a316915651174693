"""Papers' field codes. Equal lists are counted, so that Python sees few of them."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from scholarmap.model.selection import PaperFilter
from scholarmap.store.database import Database, Row
from scholarmap.store.numbering import numbered, years_of
from scholarmap.store.paging import links, node_ids
from scholarmap.store.schemes import Tags
from scholarmap.store.selection import chosen

_COUNTED = """
    CREATE TABLE counted AS WITH listed AS (
        SELECT paper, list_sort(list(code)) AS codes, bool_or(of_journal) AS journals
        FROM filed JOIN fields USING (field) GROUP BY paper, scheme
        QUALIFY row_number() OVER (PARTITION BY paper ORDER BY journals, scheme <> $1) = 1)
    SELECT codes, year, key, journals, count(*)
    FROM listed JOIN papers USING (paper)
    LEFT JOIN (
        SELECT paper, min(key) AS key FROM published JOIN venues USING (venue) GROUP BY paper
    ) USING (paper)
    GROUP BY ALL"""


def read_code_lists(db: Database, schemes: Sequence[str], filed: Tags) -> list[list[Any]]:
    """Five columns: field keys, year, venue key, whether the codes are the journal's, papers.

    A paper's own codes come before its journal's, and then those of the first of `schemes`.
    No year is 0, and no venue null.
    """
    from scholarmap.home import sql

    [held] = db.read(
        "MATCH (f:SmField) WHERE f.scheme IN $schemes "
        "RETURN collect(id(f)) AS field, collect(f.key) AS code, collect(f.scheme) AS scheme",
        schemes=list(schemes),
    )
    venues = numbered(db, "SmVenue", node_ids(db, "SmVenue"))
    published, venue = links(db, "PUBLISHED_IN")
    tables = {
        "fields": held,
        "venues": {"venue": venues.ids, "key": pa.array(venues.keys, pa.string())},
        "papers": {"paper": filed.chosen, "year": years_of(db, filed.chosen, 0)},
        "filed": {"paper": filed.paper, "field": filed.term, "of_journal": filed.value > 0},
        "published": {"paper": published, "venue": venue},
    }
    with sql.connect(None, len(filed.chosen)) as counting:
        for name, columns in tables.items():
            counting.register(name, pa.table(columns))
        sql.with_room(counting, lambda: counting.execute(_COUNTED, [schemes[0]]))
        counted = counting.sql("FROM counted ORDER BY year, key, codes, journals").to_arrow_table()
    return [column.to_pylist() for column in counted.columns]


def correspondence(db: Database, old: str, new: str) -> list[list[str]]:
    """The two keys of each MAPS_TO link from one scheme to another."""
    [found] = db.read(
        "MATCH (a:SmField {scheme: $old})-[:MAPS_TO]->(b:SmField {scheme: $new}) "
        "RETURN collect([a.key, b.key]) AS links",
        old=old,
        new=new,
    )
    return sorted(found["links"])


def papers_in_both(
    db: Database, one: Sequence[str], other: Sequence[str], papers: PaperFilter, top: int
) -> list[Row]:
    """The most cited papers that have a field of each list."""
    is_chosen, parameters = chosen(papers)
    return db.read(
        f"""MATCH (f:SmField)<-[:IN_FIELD]-(p:SmPaper) WHERE f.key IN $one AND {is_chosen}
              AND EXISTS {{ (p)-[:IN_FIELD]->(g:SmField) WHERE g.key IN $other }}
            WITH DISTINCT p ORDER BY coalesce(p.times_cited, 0) DESC, p.key LIMIT $top
            RETURN p.name AS name, p.year AS year, p.times_cited AS times_cited, p.key AS key""",
        one=list(one),
        other=list(other),
        top=top,
        **parameters,
    )


def reference_overlap(db: Database, scheme: str, papers: PaperFilter) -> list[Row]:
    """By venue: the mean share of a paper's coded references that have one of its codes.

    A work known only from references has its venue's codes. Rows: name, papers, overlap.
    """
    is_chosen, parameters = chosen(papers)
    filed = "-[:IN_FIELD]->(f:SmField {scheme: $scheme}) | id(f)"
    return db.read(
        f"""MATCH (p:SmPaper) WHERE {is_chosen}
            WITH p, [(p){filed}] AS own WHERE size(own) > 0
            CALL (p, own) {{
                MATCH (p)-[:CITES]->(w:SmWork)
                WITH own, CASE WHEN w:SmPaper THEN [(w){filed}]
                               ELSE [(w)-[:PUBLISHED_IN]->(:SmVenue){filed}] END AS cited
                WHERE size(cited) > 0
                RETURN avg(toFloat(toInteger(any(code IN cited WHERE code IN own)))) AS share
            }}
            WITH p, share WHERE share IS NOT NULL
            OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v:SmVenue)
            WITH v, count(*) AS papers, avg(share) AS overlap
            RETURN v.name AS name, papers, overlap ORDER BY papers DESC, v.key""",
        scheme=scheme,
        **parameters,
    )
