"""PubMed records: its XML, and the tagged MEDLINE format that its web site saves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element

from scholarmap.loaders import identifiers, person_names, values
from scholarmap.loaders.formats.papers import building, bylines, printed_references
from scholarmap.loaders.formats.papers.building import Byline, Cells
from scholarmap.loaders.source import Format, Source, or_rejected
from scholarmap.loaders.tagged import Fields, Syntax, by_tag, tagged_records
from scholarmap.loaders.xml_elements import xml_elements
from scholarmap.model.records import Funding, Paper, Record, Reference
from scholarmap.text.cleaning import clean

# Nearly every record is also a "Journal Article", and some types only say who paid.
_TYPES_BY_PRIORITY = (
    *("Published Erratum", "Retraction of Publication", "Retraction Notice", "Preprint"),
    *("Editorial", "Letter", "Review", "Journal Article"),
)
_XML_START = re.compile(r"<Pubmed(?:ArticleSet|Article|BookArticle)[\s>/]")
_MEDLINE_START = re.compile(r"^PMID- ?\d", re.MULTILINE)


def _paper(place: str, cells: Cells, types: Sequence[str], byline: Byline) -> Paper:
    own_id = identifiers.pmid(cells.get("pmid"))
    if not own_id:
        raise values.BadValueError("the record has no PMID")
    kind = next((name for name in (*_TYPES_BY_PRIORITY, *types) if name in types), None)
    title = cells.get("title") or ""
    # Square brackets mark a title that was translated.
    if title.startswith("[") and title.rstrip(".").endswith("]") and title.count("[") == 1:
        title = title.rstrip(".")[1:-1]
    cells = {**cells, "title": title.removesuffix("."), "type": cells.get("type") or kind}
    record = building.paper(place, "pubmed", own_id, cells, byline)
    return record._replace(retracted="Retracted Publication" in types if types else None)


def _places(index: bylines.AffiliationIndex, addresses: Iterable[str | None]) -> list[int]:
    each = (address for text in addresses for address in values.split(clean(text)))
    return index.positions(map(bylines.affiliation, each))


def _text(element: Element | None, path: str = ".") -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else " ".join("".join(found.itertext()).split()) or None


def _texts(element: Element, path: str) -> list[str]:
    return list(filter(None, map(_text, element.iterfind(path))))


def _from_xml(place: str, record: Element) -> Paper:
    book = record.find("BookDocument")
    article = record.find("MedlineCitation/Article") if book is None else book
    if article is None:
        raise values.BadValueError("the record has no Article")
    sections = [
        f"{label}: {text}" if (label := part.get("Label", "UNLABELLED")) != "UNLABELLED" else text
        for part in article.iterfind("Abstract/AbstractText")
        if (text := _text(part))
    ]
    cells = {
        "pmid": _text(record, "*/PMID"),
        "doi": _text(record, "*/ArticleIdList/ArticleId[@IdType='doi']")
        or _text(article, "ELocationID[@EIdType='doi']"),
        "title": _text(article, "ArticleTitle") or _text(article, "Book/BookTitle"),
        "abstract": " ".join(sections),
        "year": _text(article, ".//PubDate/Year") or _text(article, ".//PubDate/MedlineDate"),
        "date": _text(article, "ArticleDate/Year"),
        "language": _text(article, "Language"),
        "venue": _text(article, "Journal/Title") or _text(article, "Book/BookTitle"),
        "abbreviation": _text(record, "*/MedlineJournalInfo/MedlineTA")
        or _text(article, "Journal/ISOAbbreviation"),
        "issn": _text(article, "Journal/ISSN"),
        "eissn": _text(record, "*/MedlineJournalInfo/ISSNLinking"),
        "volume": _text(article, "Journal/JournalIssue/Volume"),
        "issue": _text(article, "Journal/JournalIssue/Issue"),
        "pages": _text(article, "Pagination/StartPage") or _text(article, "Pagination/MedlinePgn"),
        "keywords": ";".join(_texts(record, "*/KeywordList/Keyword")),
        "mesh": ";".join(_texts(record, "*/MeshHeadingList/MeshHeading/DescriptorName")),
    }
    if book is not None:
        cells["type"] = "book-chapter" if _text(book, "ArticleTitle") else "book"
    types = _texts(article, ".//PublicationType")
    return _paper(place, cells, types, _xml_byline(article))._replace(
        references=list(filter(None, map(_xml_reference, record.iter("Reference")))),
        funding=[
            Funding(_text(grant, "Agency"), (), _texts(grant, "GrantID"))
            for grant in article.iterfind("GrantList/Grant")
        ],
    )


def _xml_byline(article: Element) -> Byline:
    index, people = bylines.AffiliationIndex(), []
    for author in article.iterfind("AuthorList/Author"):
        ids = identifiers.present(_orcid(_text(author, "Identifier[@Source='ORCID']")))
        places = _places(index, _texts(author, ".//Affiliation"))
        if family := _text(author, "LastName"):
            given = _text(author, "ForeName") or _text(author, "Initials")
            people.append(bylines.named(family, given, ids, places))
    return Byline(people, index.all())


def _orcid(text: str | None) -> str | None:
    """Publishers send PubMed some ORCIDs without their hyphens."""
    digits = (text or "").replace("-", "")[-16:]
    return identifiers.orcid("-".join(digits[at : at + 4] for at in range(0, 16, 4)))


def _xml_reference(element: Element) -> Reference | None:
    text = _text(element, "Citation")
    printed = printed_references.parse_reference(text) if text else Reference()
    ids = identifiers.present(
        identifiers.doi(_text(element, "ArticleIdList/ArticleId[@IdType='doi']")),
        identifiers.pmid(_text(element, "ArticleIdList/ArticleId[@IdType='pubmed']")),
    )
    return printed._replace(ids=tuple(ids) or printed.ids) if ids or text else None


def _read_xml(source: Source) -> Iterator[Record]:
    for place, element in xml_elements(source, ("PubmedArticle", "PubmedBookArticle")):
        yield or_rejected(place, _from_xml, element)


def _from_medline(place: str, fields: Fields) -> Paper:
    tags = by_tag(fields)

    def first(*names: str) -> str | None:
        return next((tags[name][0] for name in names if name in tags), None)

    article_ids = (*tags.get("AID", ()), *tags.get("LID", ()))
    cells = {
        "pmid": first("PMID"),
        "doi": next((text for text in article_ids if text.endswith("[doi]")), None),
        "title": first("TI", "BTI"),
        "abstract": first("AB"),
        "year": first("DP"),
        "language": first("LA"),
        "venue": first("JT", "BTI", "TA"),
        "abbreviation": first("TA"),
        "issn": ";".join(tags.get("IS", ())),
        "volume": first("VI"),
        "issue": first("IP"),
        "pages": first("PG"),
        "keywords": ";".join(tags.get("OT", ())),
        "mesh": ";".join(tags.get("MH", ())),
    }
    if "BTI" in tags:
        cells["type"] = "book-chapter" if "TI" in tags else "book"
    record = _paper(place, cells, tags.get("PT", ()), _medline_byline(fields, "FAU" in tags))
    return record._replace(funding=list(map(_medline_grant, tags.get("GR", ()))))


def _medline_byline(fields: Fields, has_full_names: bool) -> Byline:
    """An author's identifier and addresses follow the name."""
    index, people = bylines.AffiliationIndex(), []
    ids: list[str] = []
    places: list[int] = []
    for tag, text in fields:
        if tag == ("FAU" if has_full_names else "AU") and (name := clean(text)):
            ids, places = [], []
            people.append(person_names.person(name, ids, places))
        elif tag in ("CN", "FIR", "FED"):  # a group, an investigator or an editor
            ids, places = [], []
        elif tag == "AUID" and "ORCID" in text:
            ids += identifiers.present(_orcid(text.strip()))
        elif tag == "AD":
            places += _places(index, [text])
    return Byline(
        [one._replace(affiliations=sorted(set(one.affiliations))) for one in people], index.all()
    )


def _medline_grant(text: str) -> Funding:
    """From `number/acronym/agency/country`. The number may hold slashes, or be missing."""
    *number, agency = text.split("/")[:-1] or [text]
    if len(number) > 1 and len(number[-1]) <= 5 and number[-1].rstrip("_").isalpha():
        number.pop()
    return Funding(agency.strip() or None, (), identifiers.present("/".join(number).strip()))


def _is_whole(fields: Fields, others_had_source: bool) -> bool:
    """The citation line comes last, but a book has none."""
    return not others_had_source or any(tag == "BTI" for tag, _ in fields)


_MEDLINE = Syntax(re.compile(r"\n([A-Z]{2,4})[^\S\n]{0,2}-(?!\S)"), "PMID", "SO", _is_whole)

XML = Format(
    "PubMed (XML)",
    lambda s: s.head.lstrip().startswith("<") and bool(_XML_START.search(s.head[:4000])),
    _read_xml,
)
MEDLINE = Format(
    "PubMed (MEDLINE)",
    lambda source: bool(_MEDLINE_START.search(source.head[:4000])),
    lambda source: tagged_records(source, _MEDLINE, _from_medline),
)
