"""Finds thesaurus concepts in the titles, abstracts and keywords of papers and grants."""

import pyarrow as pa

from scholarmap.home.sql import Connection

_BATCH_TEXTS = 20_000


def tag_texts(db: Connection) -> None:
    labels = db.sql("SELECT concept, label FROM search_label ORDER BY ALL").fetchall()
    if not labels:
        return

    from scholarmap.text.labels import LabelMatcher

    matcher = LabelMatcher(labels)
    db.execute("TRUNCATE label_found")  # of a try that ran out of memory
    texts = db.execute("SELECT owner, text FROM owner_text")
    with db.cursor() as writer:
        while batch := texts.fetchmany(_BATCH_TEXTS):
            found = [(owner, *hit) for owner, text in batch for hit in matcher.find(text).items()]
            if found:
                columns = list(map(list, zip(*found, strict=True)))
                table = pa.table(columns, names=["owner", "concept", "mentions"])
                writer.from_arrow(table).insert_into("label_found")
