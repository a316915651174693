"""Reading authors' papers and their concepts."""

import numpy as np

from scholarmap.model.careers import MOST_AUTHORS, SURE_SCORE, UNDATED, Careers
from scholarmap.store.database import Database
from scholarmap.store.networks import bylines
from scholarmap.store.numbering import distinct, numbered, sorted_pairs, years_of
from scholarmap.store.paging import node_ids
from scholarmap.store.schemes import Tags


def read_careers(db: Database, scheme: str, about: Tags) -> Careers:
    """The papers that have a concept of the scheme, without consortia's and placeholder authors."""
    terms = numbered(
        db, "SmConcept", node_ids(db, "SmConcept", "p.scheme = $scheme", scheme=scheme)
    )
    wanted = terms.of(about.term) >= 0
    paper, concept, score = about.paper[wanted], terms.of(about.term[wanted]), about.value[wanted]
    own = numbered(db, "SmPaper", distinct(paper))
    tagged = own.of(paper)
    tags = np.argsort(tagged.astype(np.int64) << 32 | concept)
    written, writer, _, _ = bylines(db, own.ids, MOST_AUTHORS)
    return Careers(
        terms.keys,
        years_of(db, own.ids, UNDATED),
        *(tagged[tags], concept[tags], score[tags]),
        *sorted_pairs(own.of(written), writer),
    )


def sure_uses(db: Database, keys: list[str]) -> dict[str, int]:
    """How many papers are surely about each of these concepts."""
    [found] = db.read(
        """UNWIND $keys AS key MATCH (c:SmConcept {key: key})
           RETURN collect([key, COUNT {
               (c)<-[r:ABOUT]-(p:SmPaper) WHERE r.score >= $sure AND NOT p.retracted }]) AS uses""",
        keys=keys,
        sure=SURE_SCORE,
    )
    return dict(found["uses"])


def background(db: Database, author: str, scheme: str | None) -> dict[str, int]:
    """The key of each concept that an author has surely written about, and in how many papers."""
    found = db.read(
        """MATCH (:SmAuthor {key: $author})-[:WROTE]->(p:SmPaper)-[r:ABOUT]->(c:SmConcept)
           WHERE c.scheme = $scheme AND r.score >= $sure AND NOT p.retracted
           RETURN c.key AS key, count(*) AS papers ORDER BY key""",
        author=author,
        scheme=scheme,
        sure=SURE_SCORE,
    )
    return {row["key"]: row["papers"] for row in found}
