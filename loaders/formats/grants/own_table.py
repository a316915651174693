"""Somebody's own table of grants."""

import re
from collections.abc import Iterator

from scholarmap.loaders import identifiers, person_names, postal, values
from scholarmap.loaders.formats import for_codes
from scholarmap.loaders.formats.grants import agencies, money, own_columns
from scholarmap.loaders.formats.rows import row_records
from scholarmap.loaders.formats.schemes.terms import implied_chain
from scholarmap.loaders.person_names import untitled
from scholarmap.loaders.source import Format, Source
from scholarmap.loaders.tables import Row, Table, find_table
from scholarmap.model.records import Affiliation, Grant, Person, Record
from scholarmap.text.cleaning import clean

_HEADER_CURRENCY = re.compile(r"[€£]|(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum", re.IGNORECASE)
_NO_NUMBER = frozenset({"-", "na", "n/a", "none", "tbc", "tbd", "pending"})


def _table(source: Source) -> Table | None:
    return find_table(source, lambda names: own_columns.lists_grants(names, source.columns))


def _read(source: Source) -> Iterator[Record]:
    table = _table(source)
    assert table
    columns = own_columns.meanings(table.columns, source.columns)
    amounts = money.Amounts.of(table, columns.get("amount", ""))
    column_currency = _header_currency(table, columns["amount"]) if "amount" in columns else None

    def build(place: str, row: Row) -> Iterator[Record]:
        cells = {ours: text for ours, name in columns.items() if (text := clean(row.get(name)))}
        grant = _grant(place, cells, amounts, column_currency)
        yield grant._replace(
            ids=[*grant.ids, *identifiers.present(identifiers.doi(row.get("doi")))]
        )
        for tag in grant.tags:
            if tag.scheme in ("for2008", "for2020"):
                yield from implied_chain(place, for_codes.lineage(tag))

    return row_records(table, build)


def _header_currency(table: Table, column: str) -> str | None:
    """The currency in a heading such as "Budget (EUR)"."""
    heading = table.sheet.head[table.header_index][table.columns.index(column)]
    signs = _HEADER_CURRENCY.findall(heading)
    known = [sign for sign in signs if len(sign) == 1 or sign.lower() in own_columns.CURRENCY_WORDS]
    return money.currency(known[0]) if known else None


def _grant(place: str, cells: Row, amounts: money.Amounts, column_currency: str | None) -> Grant:
    title, funder, number = cells.get("title"), cells.get("funder"), cells.get("number")
    if number and number.lower() in _NO_NUMBER:
        number = None
    if not title and not number:
        raise values.BadValueError("the row has neither a title nor a number")
    if cells.keys() <= {"title", "number", "amount", "currency"} and _TOTAL.fullmatch(
        title or number or ""
    ):
        raise values.BadValueError("the row is a total, not a grant")
    agency = agencies.named(funder)
    amount, sign = amounts.read(cells.get("amount"))
    stated = money.currency(cells.get("currency"))
    if sign and stated and sign != stated:
        raise values.BadValueError(f"the amount is in {sign} but the currency column says {stated}")
    year = values.year(cells.get("start"))
    names = values.split(cells.get("institution"))
    country = postal.country(cells.get("country")) if len(names) == 1 else None
    people = [
        *_people(cells.get("investigators"), [0] if len(names) == 1 else []),
        *_people(cells.get("co-investigators"), []),
    ]
    # A number may be no more than the row's, so the title is part of the identity either way.
    rest = [number] if number else [year, amount, *names[:1], *(p.family for p in people[:1])]
    if agency:
        funder = agency.name
    return Grant(
        place=place,
        source="table",
        id=identifiers.from_content(funder, title, *rest),
        ids=agencies.agency_ids(funder, number) if len(number or "") > 5 else [],
        title=title,
        abstract=cells.get("abstract"),
        funder=funder,
        funder_ids=agency.ids if agency else (),
        number=number,
        amount=amount,
        currency=sign or stated or column_currency,
        year=year,
        end_year=values.year(cells.get("end")),
        investigators=people,
        affiliations=[Affiliation(name, country) for name in names],
        tags=[
            *values.named_tags("field", "programme", values.split(cells.get("programme"))),
            *values.named_tags("field", "grant-field", values.split(cells.get("field"))),
            *for_codes.listed(cells.get("for", "")),
            *values.named_tags("concept", "keywords", re.split("[,;]", cells.get("keywords", ""))),
        ],
    )


def _people(text: str | None, places: list[int]) -> list[Person]:
    names = values.split(re.sub(r" and | & |\|", ";", text or ""))
    # "Alpha, Ann" is one person, but "Ann Alpha, Bob Beta" are two.
    if len(names) == 1 and all(" " in part for part in values.split(names[0], ",")):
        parts = values.split(names[0], ",")
        names = names if len(parts) == 2 and parts[1].endswith(".") else parts
    plain = filter(None, map(untitled, names))
    return [person_names.person(name, (), places) for name in plain]


FORMAT = Format("table of grants", lambda source: bool(_table(source)), _read)
