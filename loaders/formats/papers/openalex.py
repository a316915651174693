"""OpenAlex works as JSON: API pages, arrays and JSON Lines, in the old and the current schema."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from scholarmap.loaders import identifiers, person_names, postal, values
from scholarmap.loaders.formats.papers.bylines import AffiliationIndex, affiliation
from scholarmap.loaders.json_values import Json as Json
from scholarmap.loaders.json_values import (
    json_entities,
    json_list,
    json_text,
    looks_like_json,
    records_of,
    without_broken_escapes,
)
from scholarmap.loaders.source import Format, Source
from scholarmap.model.records import (
    Affiliation,
    Funding,
    Paper,
    Person,
    Record,
    Reference,
    Tag,
    Term,
    TermKind,
    Venue,
    VenueKind,
)
from scholarmap.text.cleaning import clean

PLACEHOLDER_AUTHORS = frozenset({"openalex:A9999999999", "openalex:A5317838346"})

_WORK_ID = re.compile(r'"id"\s*:\s*"(?:https?:\\?/\\?/openalex\.org\\?/)?W\d+"')
_EMPTY_PAGE = re.compile(r'"results"\s*:\s*\[\s*\]')
_VENUE_KINDS: dict[str | None, VenueKind] = {"conference": "conference", "repository": "repository"}
_LEAST_TOPIC_SCORE = 0.1


def _recognises(source: Source) -> bool:
    if not looks_like_json(source):
        return False
    head = source.head
    return bool(_WORK_ID.search(head) or ('"meta"' in head and _EMPTY_PAGE.search(head)))


def entities(source: Source) -> Iterator[tuple[str, Any]]:
    """The entities of an OpenAlex file, each with its place."""
    return json_entities(source, lambda page: page.get("results"))


def read_works(works: Iterable[tuple[str, Any]]) -> Iterator[Record]:
    described: set[tuple[str, str]] = set()

    def build(place: str, work: Json) -> list[Record]:
        record, terms = paper(place, work), list(_topic_hierarchy(place, work))
        new = {(t.scheme, t.code): t for t in terms if (t.scheme, t.code) not in described}
        described.update(new)
        return [record, *new.values()]

    return records_of(works, build)


def paper(place: str, work: Json) -> Paper:
    own_id = identifiers.openalex(json_text(work.get("id"))) if isinstance(work, dict) else None
    if not own_id or not own_id.startswith("openalex:W"):
        raise values.BadValueError("this is not an OpenAlex work: it has no id like W123")
    ids, biblio = _mapping(work.get("ids")), work.get("biblio") or {}
    authors, affiliations = _authors(json_list(work, "authorships"))
    return Paper(
        place=place,
        source="openalex",
        id=own_id,
        ids=identifiers.present(
            identifiers.doi(work.get("doi") or ids.get("doi")),
            identifiers.pmid(json_text(ids.get("pmid"))),
        ),
        title=json_text(work.get("title") or work.get("display_name")),
        abstract=_abstract(work.get("abstract_inverted_index")) or clean(work.get("abstract")),
        year=year(work),
        type=values.work_type(work.get("type")),
        language=values.language(work.get("language")),
        retracted=values.flag(json_text(work.get("is_retracted"))),
        times_cited=values.count(json_text(work.get("cited_by_count"))),
        venue=_venue(work),
        volume=values.designation(json_text(biblio.get("volume"))),
        issue=values.designation(json_text(biblio.get("issue"))),
        page=values.designation(json_text(biblio.get("first_page"))),
        authors=authors,
        affiliations=affiliations,
        references=[
            Reference((cited,))
            for cited in map(identifiers.openalex, json_list(work, "referenced_works"))
            if cited
        ],
        tags=list({tag[:3]: tag for tag in _tags(work) if tag.code}.values()),
        funding=list(_funding(work)),
        # OpenAlex itself leaves its thin "expansion pack" records out of results.
        cited_only=work.get("cited_only") is True or work.get("is_xpac") is True,
    )


def year(work: Json) -> int | None:
    return values.year(json_text(work.get("publication_year") or work.get("publication_date")))


def _mapping(value: Any) -> Json:
    """An object with free keys, which Parquet holds as a list of pairs or as JSON text."""
    if isinstance(value, str) and value:
        value = json.loads(without_broken_escapes(value))
    return dict(value or {})


def _abstract(index: object) -> str | None:
    words = {int(at): word for word, places in _mapping(index).items() for at in places or ()}
    return clean(" ".join(words[position] for position in sorted(words)))


def _venue(work: Json) -> Venue | None:
    location = work.get("primary_location") or {}
    source = location.get("source") or work.get("host_venue") or {}
    name = clean(source.get("display_name"))
    # An ebook platform is a publisher's whole catalogue, not a place where a paper appeared.
    if not (name or source.get("id")) or source.get("type") == "ebook platform":
        return None
    return Venue(
        name,
        _VENUE_KINDS.get(source.get("type"), "journal"),
        identifiers.issns(source.get("issn_l"), str(source.get("issn") or "")),
        ids=identifiers.present(identifiers.openalex(source.get("id"))),
    )


def institution(entity: Json) -> Affiliation | None:
    name = clean(entity.get("display_name"))
    ids = identifiers.present(
        identifiers.ror(entity.get("ror")), identifiers.openalex(entity.get("id"))
    )
    return (
        Affiliation(name, postal.country(entity.get("country_code")), None, tuple(ids))
        if name
        else None
    )


def _authors(authorships: list[Json]) -> tuple[list[Person], list[Affiliation]]:
    people: list[Person] = []
    affiliations = AffiliationIndex()
    for authorship in authorships:
        found = [institution(entity) for entity in json_list(authorship, "institutions")]
        if not any(found):
            found = list(map(affiliation, json_list(authorship, "raw_affiliation_strings")))
        places = affiliations.positions(found)
        author = authorship.get("author") or {}
        own_id = identifiers.openalex(author.get("id"))
        name = clean(authorship.get("raw_author_name"))
        ids: list[str] = []
        if own_id not in PLACEHOLDER_AUTHORS:
            name = clean(author.get("display_name")) or name
            ids = identifiers.present(identifiers.orcid(author.get("orcid")), own_id)
        if name:
            people.append(person_names.person(name, ids, places))
    return people, affiliations.all()


def tag(entity: Json, scheme: str) -> Tag:
    """A concept, topic or keyword, or a subfield, field or domain."""
    score = float(entity["score"]) if entity.get("score") not in (None, "") else math.nan
    name = clean(entity.get("display_name") or entity.get("keyword"))
    code = (json_text(entity.get("id")) or "").rpartition("/")[2] or (name or "").casefold()
    kind: TermKind = "field" if scheme == "openalex" else "concept"
    return Tag(kind, scheme, code, name, score if math.isfinite(score) else None)


def topics(work: Json) -> list[Json]:
    return json_list(work, "topics") or list(filter(None, [work.get("primary_topic")]))


def _tags(work: Json) -> Iterator[Tag]:
    for key in ("concepts", "keywords"):
        yield from (tag(entity, f"openalex-{key}") for entity in json_list(work, key))
    for rank, topic in enumerate(topics(work)):
        yield (scored := tag(topic, "openalex-topics"))
        # OpenAlex names three topics, however poorly the last two fit. A field has no score.
        fits = rank == 0 or scored.score is None or scored.score >= _LEAST_TOPIC_SCORE
        if fits and topic.get("subfield"):
            yield tag(topic["subfield"], "openalex")
    for heading in json_list(work, "mesh"):
        if name := clean(heading.get("descriptor_name")):
            # MEDLINE files have no descriptor numbers, so the name is what all sources share.
            yield Tag("concept", "mesh", name.casefold(), name)


def _topic_hierarchy(place: str, work: Json) -> Iterator[Term]:
    for topic in topics(work):
        levels = [topic[name] for name in ("subfield", "field", "domain") if topic.get(name)]
        chain = [tag(topic, "openalex-topics"), *(tag(level, "openalex") for level in levels)]
        for child, parent in pairwise(chain):
            if child.code and parent.code:
                yield Term(place, *child[:4], broader=[parent], implied=True)


def _funding(work: Json) -> Iterator[Funding]:
    for award in (*json_list(work, "grants"), *json_list(work, "awards")):
        funder = identifiers.openalex(award.get("funder") or award.get("funder_id"))
        number = json_text(award.get("award_id") or award.get("funder_award_id"))
        name = clean(award.get("funder_display_name"))
        if name or funder or number:
            yield Funding(name, identifiers.present(funder), identifiers.present(number))
    for funder_entity in json_list(work, "funders"):
        if described := institution(funder_entity):
            yield Funding(described.name, described.ids)


WORKS = Format("OpenAlex works", _recognises, lambda source: read_works(entities(source)))
