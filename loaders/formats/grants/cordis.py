"""CORDIS, the European Commission's projects, with its side tables of subjects and participants."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from scholarmap.loaders import identifiers, postal, values
from scholarmap.loaders.formats.grants.agencies import EUROPEAN_COMMISSION
from scholarmap.loaders.formats.grants.money import Amounts
from scholarmap.loaders.formats.rows import camel_case_format, first, row_records
from scholarmap.loaders.formats.schemes.skos import EUROSCIVOC
from scholarmap.loaders.formats.schemes.terms import implied_chain
from scholarmap.loaders.tables import Row, Table
from scholarmap.model.records import Affiliation, GrantTag, Record, Tag
from scholarmap.text.cleaning import clean

_PROJECT_COLUMNS = frozenset(
    {
        "ecmaxcontribution",
        "frameworkprogramme",
        "legalbasis",
        "rcn",
        "subcall",
        "mastercall",
        "grantdoi",
    }
)
# What the Commission gave, else what the project cost.
_AMOUNTS = ("ecmaxcontribution", "totalcost")
_PROGRAMME_PART = re.compile(r"^[^.-]+|(?:-EU)?[.-][^.-]+")
_PROGRAMME_OF_CALL = {"ERC": "IDEAS-ERC", "SCIENCE": "SIS"}
_MAX_LEVELS = 12


def _is_projects(names: set[str]) -> bool:
    return {"id", "title"} <= names and not names.isdisjoint(_PROJECT_COLUMNS)


def _read_projects(table: Table) -> Iterator[Record]:
    return row_records(table, partial(_project, Amounts.of(table, *_AMOUNTS)))


def _project(amounts: Amounts, place: str, row: Row) -> Iterator[Record]:
    programmes = [_lineage(code) for code in _programme_codes(row)]
    yield EUROPEAN_COMMISSION.grant(place, row.get("id"))._replace(
        ids=identifiers.present(identifiers.doi(row.get("grantdoi"))),
        title=first(row, "title", "acronym"),
        abstract=first(row, "objective"),
        # CORDIS writes 0 for a cost that was not reported.
        amount=amounts.read(first(row, *_AMOUNTS)).amount or None,
        currency=EUROPEAN_COMMISSION.currency,
        year=values.year(row.get("startdate")),
        end_year=values.year(row.get("enddate")),
        affiliations=_organisations(row),
        tags=[
            *(lineage[0] for lineage in programmes if lineage),
            *values.named_tags("concept", "keywords", re.split("[,;]", row.get("keywords", ""))),
        ],
    )
    for lineage in programmes:
        yield from implied_chain(place, lineage)


def _programme_codes(row: Row) -> list[str]:
    if stated := first(row, "legalbasis", "programme"):
        return values.split(stated.upper().replace(",", ";"))
    framework = (first(row, "frameworkprogramme") or "").upper()
    # The calls of FP7 start with their programme: FP7-ICT-2011-7, ERC-2012-StG.
    call = re.match(r"(?:FP7-)?([A-Z]+)-", (first(row, "subcall", "call") or "").upper())
    if framework == "FP7" and call:
        return [f"FP7-{_PROGRAMME_OF_CALL.get(call[1], call[1])}"]
    return identifiers.present(framework)


def _lineage(code: str) -> list[Tag]:
    """HORIZON.2.1, then HORIZON.2 and HORIZON."""
    codes = accumulate(_PROGRAMME_PART.findall(code)[:_MAX_LEVELS])
    return [Tag("field", "cordis-programme", code, code) for code in codes][::-1]


def _country(code: str | None) -> str | None:
    return "GR" if code == "EL" else postal.country(code)


def _organisations(row: Row) -> list[Affiliation]:
    """Older files name them in the project's own row, and list each country only once."""
    others = [Affiliation(name) for name in values.split(first(row, "participants"))]
    if name := first(row, "coordinator"):
        return [Affiliation(name, _country(row.get("coordinatorcountry"))), *others]
    return others


def _participant(place: str, row: Row) -> Iterator[Record]:
    if not (name := first(row, "name", "shortname")):
        raise values.BadValueError("the participant has no name")
    number = row.get("organisationid")
    organisation = Affiliation(
        name, _country(row.get("country")), ids=[f"pic:{number}"] if number else []
    )
    yield EUROPEAN_COMMISSION.grant(place, row.get("projectid"))._replace(
        affiliations=[organisation]
    )


def _subject(place: str, row: Row) -> Iterator[Record]:
    codes = values.split(row.get("euroscivoccode"), "/")
    if not 0 < len(codes) <= _MAX_LEVELS or not all(map(str.isdigit, codes)):
        raise values.BadValueError(f"{row.get('euroscivoccode', '')!r} is not a code like /23/47")
    names = list(map(clean, values.split(row.get("euroscivocpath"), "/")))
    if len(names) != len(codes):  # a name holds a slash, or there is no path
        names = [*[None] * (len(codes) - 1), first(row, "euroscivoctitle")]
    path = [Tag("concept", EUROSCIVOC, *pair) for pair in zip(codes, names, strict=True)]
    yield GrantTag(place, EUROPEAN_COMMISSION.grant(place, row.get("projectid")).id, path[-1])
    yield from implied_chain(place, path[::-1])


PROJECTS = camel_case_format(
    "CORDIS projects",
    _is_projects,
    _read_projects,
)
SUBJECTS = camel_case_format(
    "CORDIS subjects",
    lambda names: {"projectid", "euroscivoccode"} <= names,
    partial(row_records, build=_subject),
)
PARTICIPANTS = camel_case_format(
    "CORDIS participants",
    lambda names: {"projectid", "organisationid", "name"} <= names,
    partial(row_records, build=_participant),
)
