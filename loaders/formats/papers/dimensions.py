"""Dimensions' publications, as CSV or xlsx."""

import re

from scholarmap.loaders import identifiers, person_names, postal, values
from scholarmap.loaders.formats.papers import building, bylines, tabular
from scholarmap.loaders.formats.papers.building import Byline, Cells
from scholarmap.model.records import Affiliation, Funding, Paper, Reference
from scholarmap.text.cleaning import clean

_COLUMNS = {
    "id": ("publication id", "dimensions url"),
    "title": ("title",),
    "abstract": ("abstract",),
    "year": ("pubyear",),
    "date": ("publication date", "publication date online", "publication date print"),
    "type": ("publication type",),
    "doi": ("doi",),
    "pmid": ("pmid",),
    "times_cited": ("times cited",),
    "venue": ("source title", "source title anthology title", "anthology title"),
    "anthology": ("anthology title",),
    "issn": ("issn",),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("pagination",),
    "authors": ("authors",),
    "organisations_by_author": (
        "authors affiliations",
        "authors affiliations name of research organization",
    ),
    "addresses_by_author": ("authors raw affiliation",),
    "organisations": ("research organizations standardized",),
    "grid_ids": ("grid ids",),
    "countries": (
        "country of research organization",
        "country of standardized research organization",
    ),
    "mesh": ("mesh terms",),
    "for2008": ("for anzsrc categories", "fields of research anzsrc 2008"),
    "for2020": ("fields of research anzsrc 2020",),
    "funders": ("funder",),
    "awards": ("supporting grants",),
    "references": ("cited references",),
}
_PUBLICATION = re.compile(r"\bpub\.[0-9]{1,15}", re.IGNORECASE)
_NEXT_REFERENCE = re.compile(r"; ?(?=\[|pub\.)")


def _publication_id(text: str | None) -> str | None:
    match = _PUBLICATION.search(text or "")
    return f"dimensions:{match[0].lower()}" if match else None


def _paper(place: str, cells: Cells) -> Paper:
    cells = {
        **cells,
        "issue": None if values.designation(cells.get("issue")) == "0" else cells.get("issue"),
    }
    if cells.get("anthology") and values.work_type(cells.get("type")) == "book-chapter":
        cells["venue"] = cells["anthology"]  # the source is its series
    record = building.paper(
        place, "dimensions", _publication_id(cells.get("id")), cells, _byline(cells)
    )
    funding = list(record.funding)
    if awards := values.split(cells.get("awards")):
        # With several funders, nothing says which gave which.
        funding.append(Funding(funding.pop().funder if len(funding) == 1 else None, (), awards))
    cited = _NEXT_REFERENCE.split(cells.get("references") or "")
    return record._replace(funding=funding, references=list(filter(None, map(_reference, cited))))


def _reference(text: str) -> Reference | None:
    parts = text.split("|")
    dois = (identifiers.doi(part) for part in parts if part.startswith("10."))
    ids = identifiers.present(_publication_id(text), *dois)
    return Reference(ids) if ids else None


def _byline(cells: Cells) -> Byline:
    names = values.split(clean(cells.get("authors")))
    unified = _unified(cells)
    index = bylines.AffiliationIndex(unified.values())
    addresses = clean(cells.get("addresses_by_author")) or ""
    listed = clean(cells.get("organisations_by_author")) or addresses
    printed = {item for items in _lists(addresses, names) for item in items}

    def organisation(name: str) -> Affiliation | None:
        # Where Dimensions knows no organisation for an address, it repeats the address.
        is_address = name in printed and "," in name
        return unified.get(name) or (bylines.affiliation(name) if is_address else Affiliation(name))

    people = [
        person_names.person(name, (), index.positions(map(organisation, items)))
        for name, items in zip(names, _lists(listed, names), strict=True)
        if bylines.is_somebody(name)
    ]
    return Byline(people, index.all())


def _lists(text: str, names: list[str]) -> list[list[str]]:
    """Each author's items in `Alpha, Ann (One; Two (Old); Three); Beta, Bob ()`.

    Addresses have unpaired brackets, so the names are the landmarks.
    """
    text, spans, at = f"; {text}", [], 0
    for name in names:
        start = text.find(f"; {name} (", at)
        if start < 0:
            return [[] for _ in names]
        at = start + len(name) + 4
        spans.append((start, at))
    ends = [*(start for start, _ in spans[1:]), len(text)]
    return [
        values.split(text[begin:end].removesuffix(")"))
        for (_, begin), end in zip(spans, ends, strict=False)
    ]


def _unified(cells: Cells) -> dict[str, Affiliation]:
    names = values.split(clean(cells.get("organisations")))

    def beside(column: str) -> list[str]:
        items = [item.strip() for item in (cells.get(column) or "").split(";")]
        return items if len(items) == len(names) else [""] * len(names)

    return {
        name: Affiliation(name, postal.country(country), None, (f"grid:{grid}",) if grid else ())
        for name, country, grid in zip(names, beside("countries"), beside("grid_ids"), strict=True)
    }


def _is_header(names: set[str]) -> bool:
    own = {"pubyear", "dimensions url", *_COLUMNS["for2008"], *_COLUMNS["for2020"]}
    return "publication id" in names and bool(names & own)


TABLE = tabular.table_format("Dimensions", _is_header, _COLUMNS, _paper)
