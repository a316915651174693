"""BibTeX and BibLaTeX. Records that Web of Science and Scopus exported keep their ids."""

import re
from collections.abc import Iterator

from scholarmap.loaders import identifiers, person_names, values
from scholarmap.loaders.formats.papers import building, bylines, scopus, wos, wos_authors
from scholarmap.loaders.formats.papers.bibtex_entries import ENTRY_START, BibEntry, entries, plain
from scholarmap.loaders.formats.papers.tabular import cells_of
from scholarmap.loaders.source import Format, Source, or_rejected
from scholarmap.model.records import Paper, Person, Record, Rejected

_CELLS = {
    "title": ("title",),
    "abstract": ("abstract",),
    "year": ("year",),
    "date": ("date",),
    "language": ("language", "langid"),
    "doi": ("doi",),
    "pmid": ("pmid", "pubmed_id"),
    "venue": ("journal", "journaltitle", "booktitle"),
    "abbreviation": ("shortjournal", "abbrev_source_title"),
    "conference": ("eventtitle",),
    "issn": ("issn",),
    "eissn": ("eissn",),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages",),
    "article_number": ("articleno", "art_number", "eid"),
    "affiliations": ("affiliations", "affiliation"),
    "keywords": ("keywords",),
}
_SCOPUS_CELLS = _CELLS | {
    "link": ("url",),
    "type": ("type", "document_type"),
    "keywords": ("author_keywords",),
    "index_keywords": ("keywords",),
    "funding": ("funding_details",),
    "references": ("references",),
}
_WOS_TAGS = {
    "ti": ("title",),
    "so": ("journal", "booktitle"),
    "se": ("series",),
    "py": ("year",),
    "ea": ("earlyaccessdate",),
    "vl": ("volume",),
    "is": ("number",),
    "bp": ("pages",),
    "ar": ("article-number",),
    "ab": ("abstract",),
    "dt": ("type",),
    "la": ("language",),
    "di": ("doi",),
    "sn": ("issn",),
    "ei": ("eissn",),
    "ji": ("journal-iso",),
    "de": ("keywords",),
    "id": ("keywords-plus",),
    "wc": ("web-of-science-categories",),
    "c3": ("affiliations",),
    "fu": ("funding-acknowledgement",),
    "tc": ("times-cited",),
    "ut": ("unique-id",),
}
_WOS_KINDS = {"inproceedings": "C", "incollection": "B", "book": "B"}
_CITED_BY = re.compile(r"cited by:? (\d+)", re.IGNORECASE)
# After the conference's name come its city, country and dates, as in "JUN 10-12, 2009".
_CONFERENCE_PLACE = re.compile(r"(?:, [^,]{1,40}){2}, [A-Z]{3} \d\d[^,]{0,12}, \d{4}$")


def _paper(place: str, entry: BibEntry) -> Paper:
    fields = {name: plain(tex).strip() for name, tex in entry.fields.items()}
    from bibtexparser.middlewares.names import split_multiple_persons_names  # slow to import

    authors = split_multiple_persons_names(" ".join(entry.fields.get("author", "").split()))
    names = [plain(name) for name in authors]
    fields.setdefault("unique-id", entry.key)
    if fields["unique-id"].upper().startswith(("WOS:", "ISI:")):
        return wos.paper(place, _wos_tags(entry.kind, fields, names))
    if fields.get("source") == "Scopus" or identifiers.scopus(fields.get("url")):
        cited = _CITED_BY.search(fields.get("note", ""))
        cells = {"type": entry.kind, "times_cited": cited[1] if cited else None}
        cells |= cells_of(fields, _SCOPUS_CELLS)
        return scopus.paper(place, cells | {"authors": "".join(f"{name};" for name in names)})

    cells = {"type": entry.kind, "doi": building.doi_link(fields.get("url"))}
    cells |= cells_of(fields, _CELLS)
    keywords = fields.get("keywords", "")
    cells["keywords"] = keywords if ";" in keywords else keywords.replace(",", ";")
    people = [
        Person(name) if _is_group(tex) else person_names.person(name)
        for tex, name in zip(authors, names, strict=True)
        if bylines.is_somebody(name)
    ]
    places = bylines.affiliations(values.split(cells.get("affiliations")))
    return building.paper(place, "bibtex", None, cells, building.Byline(people, places))


def _is_group(tex: str) -> bool:
    return tex.startswith("{") and tex.endswith("}") and tex.count("{") == 1


def _wos_tags(kind: str, fields: dict[str, str], names: list[str]) -> wos.Tags:
    tags = {tag: " ".join(text.split()) for tag, text in cells_of(fields, _WOS_TAGS).items()}
    tags |= {"pt": _WOS_KINDS.get(kind, "J"), "af": "\n".join(names)}
    if kind == "inproceedings":
        tags["ct"] = _CONFERENCE_PLACE.sub("", " ".join(fields.get("note", "").split()))

    def lines(name: str) -> list[str]:
        return [
            " ".join(line.split()).removesuffix(".")
            for line in values.split(fields.get(name), "\n")
        ]

    tags["cr"] = "\n".join(lines("cited-references"))
    tags["oi"], tags["ri"] = (
        ";".join(lines("orcid-numbers")),
        ";".join(lines("researcherid-numbers")),
    )
    addresses = lines("affiliation")
    tags["rp"] = "; ".join(filter(wos_authors.REPRINT_MARK.search, addresses))
    known = set(names)
    tags["c1"] = "\n".join(
        _bracketed(line, known) for line in addresses if not wos_authors.REPRINT_MARK.search(line)
    )
    return tags


def _bracketed(line: str, authors: set[str]) -> str:
    """`[Alpha, Ann; Beta, Bob] Address`, from the same with a comma in place of the brackets."""
    others, separator, last = line.rpartition("; ")
    parts = last.split(", ")
    for size in (3, 2, 1):
        if (name := ", ".join(parts[:size])) in authors or (size == 2 and separator):
            return f"[{others}{separator}{name}] {', '.join(parts[size:])}"
    return line


def _read(source: Source) -> Iterator[Record]:
    for entry in entries(source):
        yield entry if isinstance(entry, Rejected) else or_rejected(entry.place, _paper, entry)


def _recognises(source: Source) -> bool:
    first = ENTRY_START.search(source.head) if "@" in source.head else None
    # An entry quoted in a README or a web page is not a bibliography.
    return first is not None and not re.search(r"^(?:```|<|\{)", source.head[: first.start()], re.M)


BIBTEX = Format("BibTeX", _recognises, _read)
