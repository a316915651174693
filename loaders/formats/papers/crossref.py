"""Crossref works as JSON: one work, API pages, the public data file and JSON Lines."""

import re
from collections.abc import Iterator

from scholarmap.loaders import identifiers, person_names
from scholarmap.loaders.formats.papers import building, bylines, printed_references
from scholarmap.loaders.json_values import (
    Json,
    json_entities,
    json_list,
    json_text,
    looks_like_json,
    records_of,
)
from scholarmap.loaders.source import Format, Source
from scholarmap.model.records import Affiliation, Funding, Paper, Person, Record, Reference

_MESSAGE = re.compile(r'"message-type"\s*:\s*"work(?:-list)?"')
_DOI = re.compile(r'"DOI"\s*:')
_WORK_KEY = re.compile(r'"(?:container-title|is-referenced-by-count|references?-count|issued)"')
_YEAR = re.compile(r"[12][0-9]{3}")
_HEADING = re.compile(r"^<jats:title>(?:abstract|summary)</jats:title>", re.IGNORECASE)
_DATES = ("published-print", "issued", "published", "published-online")


def _recognises(source: Source) -> bool:
    head = source.head
    return looks_like_json(source) and bool(
        _MESSAGE.search(head) or (_DOI.search(head) and _WORK_KEY.search(head))
    )


def _unwrap(page: Json) -> object:
    message = page.get("message", page)
    return message.get("items", message) if isinstance(message, dict) else None


def _texts(entity: Json, name: str) -> list[str]:
    """Crossref gives most texts as lists, and CSL-JSON gives the same ones bare."""
    value = entity.get(name)
    return list(filter(None, map(json_text, value if isinstance(value, list) else [value])))


def _first(entity: Json, *names: str) -> str | None:
    return next((text for name in names for text in _texts(entity, name)), None)


def _paper(place: str, work: Json) -> Paper:
    dates = (json_list(work.get(name) or {}, "date-parts") for name in _DATES)
    containers = _texts(work, "container-title")
    title, subtitle = _first(work, "title"), _first(work, "subtitle")
    updates = (update.get("type") for update in json_list(work, "updated-by"))
    cells = {
        "doi": _first(work, "DOI"),
        "title": f"{title}: {subtitle}" if title and subtitle and subtitle not in title else title,
        "abstract": _HEADING.sub("", work.get("abstract") or ""),
        "year": next((json_text(parts[0][0]) for parts in dates if parts and parts[0][0]), None),
        "type": _first(work, "type"),
        "language": _first(work, "language"),
        "retracted": "true" if "retraction" in updates else None,
        "times_cited": _first(work, "is-referenced-by-count"),
        "venue": containers[-1] if containers else None,  # a series comes before its book
        "abbreviation": ";".join(_texts(work, "short-container-title")),
        "conference": _first(work.get("event") or {}, "name"),
        "issn": ";".join(_texts(work, "ISSN")),
        "volume": _first(work, "volume"),
        "issue": _first(work, "issue"),
        "pages": _first(work, "page"),
        "article_number": _first(work, "article-number"),
        "asjc": ";".join(_texts(work, "subject")),
    }
    return building.paper(place, "crossref", None, cells, _byline(work))._replace(
        references=[cited for cited in map(_reference, json_list(work, "reference")) if any(cited)],
        funding=[
            Funding(_first(funder, "name"), _organisation_ids(funder), _texts(funder, "award"))
            for funder in json_list(work, "funder")
        ],
    )


def _organisation_ids(entity: Json) -> tuple[str, ...]:
    texts = [_first(entity, "DOI"), *(_first(item, "id") for item in json_list(entity, "id"))]
    return tuple(identifiers.present(*(identifiers.doi(t) or identifiers.ror(t) for t in texts)))


def _affiliation(entity: Json) -> Affiliation | None:
    found = bylines.affiliation(_first(entity, "name") or "")
    rors = tuple(key for key in _organisation_ids(entity) if key.startswith("ror:"))
    return found._replace(ids=rors) if found else None


def _byline(work: Json) -> building.Byline:
    index, people = bylines.AffiliationIndex(), list[Person]()
    for author in json_list(work, "author"):
        places = index.positions(map(_affiliation, json_list(author, "affiliation")))
        if family := _first(author, "family"):
            ids = identifiers.present(identifiers.orcid(_first(author, "ORCID")))
            people.append(bylines.named(family, _first(author, "given"), ids, places))
    return building.Byline(people, index.all())


def _reference(entry: Json) -> Reference:
    text = _first(entry, "unstructured")
    printed = printed_references.parse_reference(text) if text else Reference()
    year = _YEAR.match(_first(entry, "year") or "")
    author = _first(entry, "author")
    doi = identifiers.doi(_first(entry, "DOI"))
    return Reference(
        (doi,) if doi else printed.ids,
        ", ".join(filter(None, person_names.split_name(author))) if author else printed.author,
        int(year[0]) if year else printed.year,
        _first(entry, "journal-title", "volume-title", "series-title") or printed.source,
        _first(entry, "volume") or printed.volume,
        _first(entry, "first-page") or printed.page,
        _first(entry, "article-title") or printed.title,
        text,
    )


def _read(source: Source) -> Iterator[Record]:
    return records_of(json_entities(source, _unwrap), lambda place, work: [_paper(place, work)])


WORKS = Format("Crossref works", _recognises, _read)
