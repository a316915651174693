"""NIH RePORTER: the CSV of a search, and ExPORTER's yearly files of projects and of abstracts.

A row is one application: a year of a project, or a supplement to it. Its record has the project's
id, the application's money, and the application's id in `ids`. A project's amount is the sum over
its distinct applications, which only merging can take, since they may lie in several files.
"""

import re
from collections.abc import Iterator
from functools import partial

from scholarmap.loaders import identifiers, person_names, postal, values
from scholarmap.loaders.formats.digits import digits
from scholarmap.loaders.formats.grants.agencies import NIH
from scholarmap.loaders.formats.grants.money import Amounts
from scholarmap.loaders.formats.rows import first, row_records, table_format
from scholarmap.loaders.tables import Row, Table
from scholarmap.model.records import Affiliation, Grant, Person, Record, Tag
from scholarmap.text.cleaning import fold

APPLICATION = "nih-application:"

_NUMBERS = ("core project num", "full project num", "project number")
_ABSTRACTS = ("abstract text", "project abstract")
_INSTITUTES = ("administering ic", "ic")
_PLACEHOLDERS = frozenset(
    {"not applicable", "no abstract available", "no abstract provided", "n a", "unavailable"}
)
_ABSTRACT_HEADING = re.compile(
    r"^\W*(?:(?:project )?(?:summary|abstract|description)"
    r"(?: \(provided by (?:the )?applicant\))?\s*[:/]\s*)+",
    re.IGNORECASE,
)
_CONTACT_MARK = re.compile(r"\s*\(contact\)", re.IGNORECASE)
# RePORTER also lists the grants of these agencies, under institute codes of their own.
_OTHER_FUNDERS = {
    "VA": "Department of Veterans Affairs",
    "HS": "Agency for Healthcare Research and Quality",
    "FD": "Food and Drug Administration",
    **dict.fromkeys(
        ("CE", "CK", "DD", "DP", "EH", "GH", "IP", "OH", "PS"),
        "Centers for Disease Control and Prevention",
    ),
}


def _stated(row: Row, *names: str) -> str | None:
    text = first(row, *names)
    return None if text and len(text) < 40 and fold(text) in _PLACEHOLDERS else text


def _abstract(row: Row) -> str | None:
    return _ABSTRACT_HEADING.sub("", _stated(row, *_ABSTRACTS) or "") or None


def _read_projects(table: Table) -> Iterator[Record]:
    return row_records(table, partial(_project, Amounts.of(table, "total cost")))


def _project(amounts: Amounts, place: str, row: Row) -> Iterator[Grant]:
    if not (printed := first(row, *_NUMBERS)):
        raise values.BadValueError("it has no project number")
    # Contracts have numbers of another shape.
    number = NIH.number(printed) or printed.upper().partition("-")[0]
    year = first(row, "fy", "fiscal year")
    part = _stated(row, "subproject id", "sub project")
    full_number = first(row, *_NUMBERS[1:]) or number
    application = digits(row.get("application id", "")) or "/".join(
        filter(None, (full_number, part, year))
    )
    institute = first(row, *_INSTITUTES)
    institutions = [
        Affiliation(name, postal.country(first(row, "org country", "organization country")))
        for name in identifiers.present(_stated(row, "org name", "organization name"))
    ]
    grant = NIH.numbered(place, number)._replace(
        ids=[APPLICATION + application],
        title=first(row, "project title"),
        abstract=_abstract(row),
        amount=amounts.read(row.get("total cost")).amount,
        currency=NIH.currency,
        year=values.year(_stated(row, "project start", "project start date") or year),
        end_year=values.year(_stated(row, "project end", "project end date")),
        investigators=_investigators(row, [0] if institutions else []),
        affiliations=institutions,
        tags=list(_tags(row, number, institute)),
    )
    if funder := _OTHER_FUNDERS.get(number[3:5]):
        grant = grant._replace(funder=funder, funder_ids=())
    if part:  # its money is in its parent's total, and papers quote the parent's number
        grant = grant._replace(
            id=f"{grant.id}/{(digits(part) or part).lstrip('0')}", amount=None, number=None
        )
    yield grant


def _tags(row: Row, number: str, institute: str | None) -> Iterator[Tag]:
    # The two exports abbreviate institutes differently, but the project's number holds the code.
    if code := number[3:5] if NIH.number(number) else institute:
        yield Tag("field", "nih-institute", code, first(row, "ic name") or institute)
    categories = values.split(first(row, "nih spending cats", "nih spending categorization"))
    stated = [name for name in categories if not name.lower().startswith("no nih category")]
    yield from values.named_tags("field", "nih-category", stated)


def _investigators(row: Row, contact_places: list[int]) -> list[Person]:
    if "pi names" in row:
        names, numbers = values.split(first(row, "pi names")), values.split(row.get("pi ids"))
        numbers = numbers if len(numbers) == len(names) else []
        contact = next((at for at, name in enumerate(names) if _CONTACT_MARK.search(name)), 0)
    else:
        lead = values.split(_stated(row, "contact pi project leader"))
        names = lead + values.split(_stated(row, "other pi or project leader s"))
        numbers = values.split(_stated(row, "contact pi person id"))[: len(lead)]
        contact = 0 if lead else -1
    people: list[Person] = []
    for at, printed in enumerate(names):
        if name := _CONTACT_MARK.sub("", printed).strip(", "):
            ids = [f"nih-person:{_CONTACT_MARK.sub('', number)}" for number in numbers[at : at + 1]]
            person = person_names.person(name, ids, contact_places if at == contact else [])
            people.insert(0 if at == contact else len(people), person)
    return people


def _application_abstract(place: str, row: Row) -> Iterator[Grant]:
    if not (application := digits(printed := row.get("application id", ""))):
        raise values.BadValueError(f"{printed!r} is not an application id")
    yield Grant(place, NIH.source, APPLICATION + application, abstract=_abstract(row))


def _is_projects(names: set[str]) -> bool:
    if "project number" in names:  # which anybody's table could have
        return "contact pi project leader" in names or {"application id", "activity"} <= names
    return "project title" in names and not names.isdisjoint(_NUMBERS)


PROJECTS = table_format("NIH projects", _is_projects, _read_projects)
ABSTRACTS = table_format(
    "NIH abstracts",
    lambda names: {"application id", "abstract text"} <= names,
    partial(row_records, build=_application_abstract),
)
