"""An institution's list of its staff, with a row for each appointment."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scholarmap.loaders import identifiers, person_names, values
from scholarmap.loaders.formats.institutional import staff_columns
from scholarmap.loaders.formats.institutional.staff_columns import UNITS
from scholarmap.loaders.formats.rows import row_records
from scholarmap.loaders.person_names import untitled
from scholarmap.loaders.source import Format, Source
from scholarmap.loaders.tables import Row, Table, find_table
from scholarmap.model.records import Member, Organisation, Person, Post, Record, Rejected
from scholarmap.text.cleaning import clean, fold

_EMPTY = frozenset({"", "n a", "nan", "null", "none", "unknown", "tbc", "tbd", "value", "ref"})
_ONGOING = re.compile(
    r"(?i)\b(present|current|now|today|ongoing|open|permanent|continuing|active|9999|2999)\b"
)
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?\b.*|sum|vacant|vacancy")
_SPAN = re.compile(r"(\d{4})?\s*(-|\u2013|\u2014|to)?\s*(\d{4})?")


def _table(source: Source) -> Table | None:
    return find_table(source, lambda names: staff_columns.lists_staff(names, source.columns))


def _read(source: Source) -> Iterator[Record]:
    table = _table(source)
    assert table
    columns = staff_columns.meanings(table.columns, source.columns)

    def cells_of(row: Row) -> Row:
        texts = ((ours, clean(row.get(name)) or "") for ours, name in columns.items())
        return {ours: text for ours, text in texts if _is_filled(ours, text)}

    chart = _Chart([cells_of(row[1]) for row in table.rows() if not isinstance(row, Rejected)])

    def build(place: str, row: Row) -> Iterator[Record]:
        cells = chart.completed(cells_of(row))
        person, years = _person(cells), _years(cells)
        chains = list(_chains(place, cells))
        posts = [Post(chain[-1].id, *years) for chain in chains if chain]
        # Without an identifier, namesakes in two departments may be two people.
        known_by = person.ids[:1] or [post.organisation for post in posts]
        content = identifiers.from_content(person.family, person.given, *known_by)
        yield Member(place, content.replace("record:", "name:staff#"), person, posts)
        for chain in chains:
            yield from chain

    return row_records(table, build)


def _is_filled(column: str, text: str) -> bool:
    is_name = column in ("name", "family", "given", "middle")  # Na and Nan are names
    if fold(text) in ("na", "nan"):
        return is_name and text.istitle()
    return fold(text) not in _EMPTY


class _Chart:
    """Which unit is in which. Lists often name a department's faculty on one of its rows only."""

    def __init__(self, rows: list[Row]) -> None:
        self._above: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
        for cells in rows:
            for level, key in self._questions(cells):
                if level in cells:
                    self._above[key].setdefault(fold(cells[level]), cells[level])

    def completed(self, cells: Row) -> Row:
        for level, key in self._questions(cells):
            if level not in cells and len(known := self._above[key]) == 1:
                [cells[level]] = known.values()
        return cells

    @staticmethod
    def _questions(cells: Row) -> Iterator[tuple[str, tuple[str, str, str]]]:
        """Each level above the row's smallest unit, with what decides it."""
        for level in ("institution", "ror"):
            yield level, (level, fold(cells.get("institution", "")) if level == "ror" else "", "")
        if filled := [level for level in UNITS if level in cells]:
            for level in UNITS[: UNITS.index(filled[-1])]:
                yield level, (level, fold(cells.get("institution", "")), fold(cells[filled[-1]]))


def _person(cells: Row) -> Person:
    def plain(column: str) -> str:
        return untitled(cells.get(column, ""))

    family, given = plain("family"), f"{plain('given')} {plain('middle')}".strip()
    if family and (given or not plain("name")):
        name = f"{family}, {given}" if given else family
    else:  # beside given names, "Name" is the family's
        is_family = given and fold(given).split()[:1] not in (
            [w] for w in fold(plain("name")).split()
        )
        name = f"{plain('name')}, {given}" if is_family and plain("name") else plain("name")
    if not any(map(str.isalpha, name)) or _TOTAL.fullmatch(name):
        raise values.BadValueError("the row names no person")
    if name == family:
        return Person(family, None, _ids(cells))
    last, comma, first = name.partition(",")
    return person_names.person(last + comma + untitled(first.strip()), _ids(cells))


def _ids(cells: Row) -> list[str]:
    written = cells.get("orcid", "")
    orcid = identifiers.typed_orcid(written)
    if not orcid and re.search("[1-9]", written):
        raise values.BadValueError(f"{written[:60]!r} is not an ORCID like 0000-0002-1825-0097")
    scopus = values.whole_number(cells.get("scopus_id", ""))
    researcher = cells.get("researcher_id", "").upper()
    return identifiers.present(
        identifiers.staff(cells.get("staff_id")),
        orcid,
        identifiers.email(cells.get("email")),
        scopus and f"scopus:{scopus}",
        f"rid:{researcher}" if re.fullmatch(r"[A-Z]{1,3}-\d{4}-\d{4}", researcher) else None,
    )


def _years(cells: Row) -> tuple[int | None, int | None]:
    end = cells.get("end", "")
    first, last = (
        values.year(cells.get("start")),
        None if _ONGOING.search(end) else values.year(end),
    )
    if "years" in cells and not (first or last):
        if not (span := _SPAN.fullmatch(_ONGOING.sub("", cells["years"]).strip())):
            raise values.BadValueError(f"{cells['years'][:60]!r} is not a span like 2015-2020")
        first, last = values.year(span[1]), values.year(span[3] if span[2] else span[1])
    if first and last and last < first:
        raise values.BadValueError(f"the appointment ends in {last}, before its start in {first}")
    return first, last


def _chains(place: str, cells: Row) -> Iterator[list[Organisation]]:
    """For each unit that the row names, the institution and the units down to it."""
    top, ror = [], identifiers.ror(cells.get("ror"))
    institution = cells.get("institution", "")
    if name := institution or ror:
        id = ror or f"name:{fold(name)}"
        top = [Organisation(place, id, name, identifiers.present(ror), implied=True)]
    levels = [values.split(cells[level]) for level in UNITS if level in cells]
    # "A; B" in two columns pairs off. Otherwise a joint appointment shares what is above it.
    sizes = {len(names) for names in levels} - {1}
    if len(sizes) > 1 or (sizes and len(levels[-1]) == 1):
        raise values.BadValueError("its units do not pair off: give each appointment a row")
    for at in range(max(sizes, default=1)):
        chain, path = list(top), [fold(name or "")]
        for unit in (names[at % len(names)] for names in levels):
            path.append(fold(unit))
            if path[-1] != path[-2]:
                id = "unit:" + "/".join(filter(None, path)).replace(" ", "-")
                above = [chain[-1].id] if chain else []
                chain.append(
                    Organisation(
                        place, id, unit, [id], parents=above, unit_of=institution, implied=True
                    )
                )
        yield chain


FORMAT = Format("staff list", lambda source: bool(_table(source)), _read)
