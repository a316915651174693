"""Awards of the US National Science Foundation: its XML and JSON downloads, and its search's CSV.

All three are brought to the names of the JSON download, and read from there.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from xml.etree.ElementTree import Element, ParseError, fromstring

from scholarmap.loaders import person_names, postal, values
from scholarmap.loaders.formats.grants import nsf_divisions
from scholarmap.loaders.formats.grants.agencies import NSF
from scholarmap.loaders.formats.grants.money import WITH_DECIMAL_POINT, Amounts
from scholarmap.loaders.formats.rows import camel_case_format, implied_once, row_records
from scholarmap.loaders.formats.schemes.terms import implied_chain
from scholarmap.loaders.json_values import Json, json_text, json_values, looks_like_json, records_of
from scholarmap.loaders.source import Format, Source
from scholarmap.loaders.tables import Row, Table
from scholarmap.loaders.xml_elements import xml_elements
from scholarmap.model.records import Affiliation, Person, Record, Tag

_STOCK_SENTENCE = re.compile(r"This award reflects NSF.{1,3}s statutory mission[^.]*criteria\.?")
_XML_NAMES = {
    "AwardID": "awd_id",
    "AwardTitle": "awd_titl_txt",
    "AbstractNarration": "awd_abstract_narration",
    "AwardAmount": "awd_amount",
    "AwardEffectiveDate": "awd_eff_date",
    "AwardExpirationDate": "awd_exp_date",
}
_XML_LISTS = {
    "pi": (
        "Investigator",
        {
            "FirstName": "pi_first_name",
            "PI_MID_INIT": "pi_mid_init",
            "LastName": "pi_last_name",
            "NSF_ID": "nsf_id",
            "RoleCode": "pi_role",
        },
    ),
    "inst": ("Institution", {"Name": "inst_name", "CountryName": "inst_country_name"}),
    "pgm_ele": ("ProgramElement", {"Code": "pgm_ele_code", "Text": "pgm_ele_name"}),
}
_XML_ORGANISATION = {
    "Code": "org_code",
    "Directorate/Abbreviation": "dir_abbr",
    "Directorate/LongName": "org_dir_long_name",
    "Division/Abbreviation": "div_abbr",
    "Division/LongName": "org_div_long_name",
}
_CSV_NAMES = {
    "awardnumber": "awd_id",
    "title": "awd_titl_txt",
    "abstract": "awd_abstract_narration",
    "awardedamounttodate": "awd_amount",
    "startdate": "awd_eff_date",
    "enddate": "awd_exp_date",
    "nsfdirectorate": "dir_abbr",
    "nsforganization": "div_abbr",
}
_CSV_OWN_COLUMNS = (
    "nsforganization",
    "nsfdirectorate",
    "programelementcodes",
)
_NAME_SUFFIX = re.compile(r",\s*(?:Jr|Sr|II|III|IV)\b\.?")
_LEAD = "Principal Investigator"


def _text(entity: Json, name: str) -> str | None:
    return json_text(entity.get(name))


def _entities(award: Json, name: str) -> list[Json]:
    value = award.get(name) or []
    return value if isinstance(value, list) else [value]


def _records(place: str, award: Json, amounts: Amounts = WITH_DECIMAL_POINT) -> list[Record]:
    text = partial(_text, award)
    divisions = nsf_divisions.lineage(
        text("org_code"),
        (text("dir_abbr"), text("org_dir_long_name")),
        (text("div_abbr"), text("org_div_long_name")),
    )
    institutions = [
        Affiliation(name, postal.country(_text(entity, "inst_country_name")))
        for entity in _entities(award, "inst")
        if (name := _text(entity, "inst_name"))
    ]
    abstract = _STOCK_SENTENCE.sub("", text("awd_abstract_narration") or "").strip()
    grant = NSF.grant(place, text("awd_id"))._replace(
        title=text("awd_titl_txt"),
        abstract=abstract or None,
        amount=amounts.read(text("awd_amount")).amount,
        currency=NSF.currency,
        year=values.year(text("awd_eff_date")),
        end_year=values.year(text("awd_exp_date")),
        investigators=_investigators(_entities(award, "pi"), bool(institutions)),
        affiliations=institutions,
        tags=[*_programmes(_entities(award, "pgm_ele")), *divisions[:1]],
    )
    return [grant, *implied_chain(place, divisions)]


def _investigators(entities: list[Json], has_institution: bool) -> list[Person]:
    people: dict[tuple[str, str | None], Person] = {}
    for entity in sorted(entities, key=lambda entity: entity.get("pi_role") != _LEAD):
        family, number = _text(entity, "pi_last_name"), _text(entity, "nsf_id")
        given = f"{_text(entity, 'pi_first_name') or ''} {_text(entity, 'pi_mid_init') or ''}"
        if name := f"{family}, {given}" if family else _text(entity, "pi_full_name"):
            ids = [f"nsf-person:{number.zfill(9)}"] if number else []
            # Co-investigators may work elsewhere than at the institution that holds the award.
            places = [0] if has_institution and entity.get("pi_role") == _LEAD else []
            person = person_names.person(name, ids, places)
            people.setdefault((person.family, person.given), person)
    return list(people.values())


def _programmes(entities: list[Json]) -> Iterator[Tag]:
    for entity in entities:
        if code := (_text(entity, "pgm_ele_code") or "").upper():
            # Newer downloads add two zeros to the four characters of a code.
            code = code.removesuffix("00") if len(code) > 4 else code
            yield Tag("field", "nsf-programme", code.zfill(4), _text(entity, "pgm_ele_name"))


def _renamed(element: Element, names: dict[str, str]) -> Json:
    return {name: element.findtext(path) for path, name in names.items()}


def _from_xml(element: Element) -> Json:
    award = _renamed(element, _XML_NAMES)
    for organisation in element.findall("Organization")[:1]:
        award |= _renamed(organisation, _XML_ORGANISATION)
    for name, (tag, names) in _XML_LISTS.items():
        award[name] = [_renamed(child, names) for child in element.findall(tag)]
    return award


def _from_row(row: Row) -> Json:
    award: Json = {name: row.get(column) for column, name in _CSV_NAMES.items()}
    others = values.split(_NAME_SUFFIX.sub("", row.get("copinames", "")), ",")
    award["pi"] = [
        {"pi_full_name": row.get("principalinvestigator"), "pi_role": _LEAD},
        *({"pi_full_name": name} for name in others),
    ]
    award["inst"] = {"inst_name": row.get("organization")}
    codes = values.split(row.get("programelementcodes"), ",")
    # A name can hold a comma too. Then the names cannot be told apart, and the codes stand alone.
    names = [row.get("programs")] if len(codes) == 1 else values.split(row.get("programs"), ", ")
    award["pgm_ele"] = [
        {"pgm_ele_code": code, "pgm_ele_name": names[at] if len(names) == len(codes) else None}
        for at, code in enumerate(codes)
    ]
    return award


def _is_xml(source: Source) -> bool:
    head = source.head
    return "<Award>" in head[:1000] and head.lstrip().startswith("<")


def _award_elements(source: Source) -> Iterable[tuple[str, Element]]:
    # A download is thousands of small files, which parse several times faster in one piece.
    # Whatever could declare an entity, is longer than its head or is broken takes the usual way.
    content = source.head_bytes
    is_plain = b"\0" not in content and b"<!DOCTYPE" not in content
    if is_plain and len(content) == source.path.stat().st_size:
        with suppress(ParseError, LookupError, ValueError):
            awards = fromstring(content).iter("Award")
            return [(f"record {number}", award) for number, award in enumerate(awards, 1)]
    return xml_elements(source, {"Award"})


def _read_xml(source: Source) -> Iterator[Record]:
    awards = ((place, _from_xml(element)) for place, element in _award_elements(source))
    return implied_once(records_of(awards, _records))


def _read_json(source: Source) -> Iterator[Record]:
    awards = ((f"line {line}", award) for line, award in json_values(source))
    return implied_once(records_of(awards, _records))


def _read_search(table: Table) -> Iterator[Record]:
    amounts = Amounts.of(table, "awardedamounttodate")
    return row_records(table, lambda place, row: _records(place, _from_row(row), amounts))


XML = Format("NSF awards (XML)", _is_xml, _read_xml)
JSON = Format(
    "NSF awards (JSON)",
    lambda source: looks_like_json(source) and '"awd_id"' in source.head,
    _read_json,
)
SEARCH = camel_case_format(
    "NSF award search",
    lambda names: "awardnumber" in names and not names.isdisjoint(_CSV_OWN_COLUMNS),
    _read_search,
)
