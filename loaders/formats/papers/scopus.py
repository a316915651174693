"""Scopus records, and its CSV export in the old form and the new."""

import re
from collections.abc import Sequence

from scholarmap.loaders import identifiers, person_names, values
from scholarmap.loaders.formats.papers import building, bylines, tabular
from scholarmap.loaders.formats.papers.building import Byline, Cells
from scholarmap.loaders.formats.papers.scopus_references import parse_references
from scholarmap.model.records import Funding, Paper, Person
from scholarmap.text.cleaning import clean

_COLUMNS = {
    "eid": ("eid",),
    "link": ("link",),
    "title": ("title", "document title"),
    "abstract": ("abstract",),
    "year": ("year",),
    "type": ("document type",),
    "language": ("language of original document",),
    "doi": ("doi",),
    "pmid": ("pubmed id",),
    "times_cited": ("cited by",),
    "venue": ("source title",),
    "abbreviation": ("abbreviated source title",),
    "conference": ("conference name",),
    "issn": ("issn",),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("page start",),
    "article_number": ("art no",),
    "authors": ("author full names", "authors"),
    "author_ids": ("author s id", "author ids"),
    "affiliations": ("affiliations",),
    "who_is_where": ("authors with affiliations",),
    "keywords": ("author keywords",),
    "index_keywords": ("index keywords", "indexed keywords"),
    "funding": ("funding details",),
    "references": ("references",),
}
_NAME_WITH_ID = re.compile(r"(.*) \(([0-9]{5,15})\)")
_AUTHOR_ID = re.compile(r"[0-9]{5,15}")
_AWARDS_IN_BRACKETS = re.compile(r", \((.*)\)$")
# Addresses times the text that they are looked for in. It bounds the time that one row can take.
_MOST_COMPARISONS = 2_000_000_000


def paper(place: str, cells: Cells) -> Paper:
    own_id = identifiers.scopus(cells.get("eid")) or identifiers.scopus(cells.get("link"))
    return building.paper(place, "scopus", own_id, cells, _byline(cells))._replace(
        references=parse_references(cells.get("references")),
        funding=list(map(_funding, values.split(clean(cells.get("funding"))))),
    )


def _byline(cells: Cells) -> Byline:
    names = bylines.names(cells.get("authors"))
    numbers = values.split(cells.get("author_ids"))
    entries = values.split(clean(cells.get("who_is_where")))
    addresses = list(dict.fromkeys(values.split(clean(cells.get("affiliations")))))
    index = bylines.AffiliationIndex(bylines.affiliations(addresses))
    comparisons = sum(len(entry) + 50 for entry in entries) * len(addresses)
    lines_up = len(entries) == len(names) and comparisons <= _MOST_COMPARISONS
    # One address can be the end of another, so the longest is looked for first.
    addresses.sort(key=len, reverse=True)

    people: list[Person] = []
    for position, name in enumerate(names):
        number = numbers[position] if len(numbers) == len(names) else ""
        if with_id := _NAME_WITH_ID.fullmatch(name):
            name, number = with_id.groups()
        own = addresses if len(names) == 1 else []
        if lines_up:
            own = _addresses_in(entries[position], addresses)
        if bylines.is_somebody(name):
            ids = [f"scopus:{number}"] if _AUTHOR_ID.fullmatch(number) else []
            places = sorted(index.positions(map(bylines.affiliation, own)))
            people.append(person_names.person(name, ids, places))
    return Byline(people, index.all())


def _addresses_in(entry: str, addresses: Sequence[str]) -> list[str]:
    found = []
    for address in addresses:
        if address in entry:
            found.append(address)
            entry = entry.replace(address, "")
    return found


def _funding(entry: str) -> Funding:
    """From `Funder, ACRONYM: 1, 2`, `Funder, ACRONYM, (1, 2)` or `Funder, ACRONYM, 1`."""
    entry = entry[:2000]
    if brackets := _AWARDS_IN_BRACKETS.search(entry):
        name, numbers = entry[: brackets.start()], brackets[1]
    else:
        name, _, numbers = entry.partition(": ")
    parts, awards = values.split(name, ","), values.split(numbers, ",")
    while parts and not numbers and _is_award(parts[-1]):
        awards.insert(0, parts.pop())
    if len(parts) > 1 and " " not in parts[-1] and sum(map(str.isupper, parts[-1])) > 1:
        parts.pop()
    return Funding(", ".join(parts) or None, (), awards)


def _is_award(text: str) -> bool:
    return sum(map(str.isdigit, text)) > max(2, sum(map(str.islower, text)))


def _realign(columns: Sequence[str], cells: Sequence[str]) -> Sequence[str]:
    """Old exports give a row as many "Funding Text" cells as it needs, whatever the header has."""
    texts = [index for index, name in enumerate(columns) if name.startswith("funding text")]
    if not texts or "eid" not in columns:
        return cells
    eid, end = columns.index("eid"), texts[-1] + 1
    found = next((at for at in range(end, len(cells)) if cells[at].startswith("2-s2.0-")), eid)
    if found >= eid:
        return [*cells[:end], *cells[end + found - eid :]]
    missing = eid - found
    fits = missing <= len(texts) and eid >= end
    return [*cells[: end - missing], *[""] * missing, *cells[end - missing :]] if fits else cells


def _is_header(names: set[str]) -> bool:
    own = {"author s id", "authors with affiliations", "art no"}
    has_eid = "eid" in names and bool(names & {"source title", "cited by", "link", "references"})
    return bool(names.intersection(_COLUMNS["title"])) and (has_eid or bool(names & own))


CSV = tabular.table_format("Scopus (CSV)", _is_header, _COLUMNS, paper, _realign)
