"""Finding a manuscript's authors among the atlas's people. In doubt, a person is taken as one."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scholarmap.api.spaces import closest_names
from scholarmap.loaders import identifiers
from scholarmap.loaders.person_names import is_particle, split_name, untitled
from scholarmap.model.display import counted
from scholarmap.model.errors import UnknownNameError
from scholarmap.text.cleaning import fold

_LISTED = 4
_FOOTNOTES = re.compile(r"(?<!\d)\d\d?(?!\d)|[*†‡§¹²³⁰-⁹]")
_AND = re.compile(r",?\s+(?:and|&)\s+")
_PEOPLE = pa.schema(
    {"key": pa.string(), "name": pa.string()}
    | dict.fromkeys(("spellings", "families", "ids"), pa.list_(pa.string()))
)


class Byline(NamedTuple):
    people: list[int]  # rows of the people's table
    namesakes: list[int]  # of those given by an identifier: perhaps the same person, unmerged
    notes: list[str]


def people_table(authors: list[list[Any]]) -> pa.Table:
    def row(key: str, _: int, name: str, aliases: list[str], ids: list[str]) -> dict[str, Any]:
        spellings = list(dict.fromkeys([name, *aliases]))
        families = sorted({word for spelling in spellings for word in _parts(spelling)[0]})
        known = [one.lower() for one in (key, *ids)]
        return dict(zip(_PEOPLE.names, (key, name, spellings, families, known), strict=True))

    return pa.Table.from_pylist([row(*author) for author in authors], _PEOPLE)


def find_authors(people: pa.Table, names: Sequence[str]) -> Byline:
    found = Byline([], [], [])
    for name in (one for given in names for one in _each(people, given)):
        identifier = (identifiers.orcid(name) or name.strip()).lower()
        if rows := _having(people, "ids", identifier):
            namesakes = set(_called(people, people["name"][rows[0]].as_py())) - set(rows)
            found.namesakes.extend(sorted(namesakes))
            if namesakes:
                found.notes.append(
                    f"{name} has {counted(len(namesakes), 'namesake')}, whose ties do not count. "
                    "If they may be the same person, give the name too."
                )
        elif ":" in identifier:
            raise UnknownNameError(f"No author has the identifier {name!r}. Give their name.")
        elif not (rows := _called(people, name)):
            found.notes.append(_unknown(people, name))
        elif len(rows) > 1:
            listed = "; ".join(
                f"{one['name']} ({one['key']})" for one in people.take(rows[:_LISTED]).to_pylist()
            )
            found.notes.append(
                f"{name!r} fits {len(rows)} people, and all count as that author: {listed}"
                f"{'; ...' * (len(rows) > _LISTED)}. A key or ORCID names just one."
            )
        found.people.extend(rows)
    return found


def _each(people: pa.Table, given: str) -> Iterator[str]:
    """An identifier as it is, or the names in a byline as a manuscript prints it."""
    if ":" in given or identifiers.orcid(given):
        yield given
        return
    for run in _AND.split(given):
        parts = [part for part in map(untitled, _FOOTNOTES.sub("", run).split(",")) if part]
        whole = ", ".join(parts)
        # "Ann Lee, Amy Oak" is two people, and "Van Elm, Jan Piet" is one if the atlas has him.
        is_one = (
            len(parts) <= 2
            and _called(people, whole)
            and not all(_called(people, part) for part in parts)
        )
        if parts and all(" " in part for part in parts) and not is_one:
            yield from parts
        elif len(parts) > 2 and len(parts) % 2 == 0:
            yield from map(", ".join, zip(parts[::2], parts[1::2], strict=True))
        else:
            yield whole or run


def _unknown(people: pa.Table, name: str) -> str:
    family, given = split_name(name)
    alike = people["name"].filter(pc.starts_with(people["name"], family[:1], ignore_case=True))
    closest = "; ".join(closest_names(f"{family}, {given or ''}", alike.to_pylist()))
    return (
        f"No author is called {name!r}, so their ties are unknown. --affiliation names their "
        f"institution.{f' The closest names are: {closest}.' if closest else ''}"
    )


def _parts(name: str) -> tuple[list[str], list[str]]:
    """The words of the family name, without particles, and the given names."""
    family, given = split_name(name)
    words = fold(family).split()
    return [word for word in words if not is_particle(word)] or words or [""], fold(
        given or ""
    ).split()


def _may_be(ours: list[str], theirs: list[str]) -> bool:
    """Chris may be C. or Christopher, and Douglas may be T. Douglas."""
    if not ours or not theirs:
        return not ours
    if ours[0].startswith(theirs[0]) or theirs[0].startswith(ours[0]):
        return True
    return any(
        len(known[0]) > 1 and len(full[0]) == 1 and known[0] in full
        for known, full in ((ours, theirs), (theirs, ours))
    )


def _called(people: pa.Table, name: str) -> list[int]:
    # Without a comma, "Li Wei" may be in either order.
    readings = {name} if "," in name else {name, name.strip().replace(" ", ", ", 1)}
    found = {
        row
        for family, given in map(_parts, readings)
        for word in family
        for row in _having(people, "families", word)
        if any(_may_be(given, one) for one in _fullest(people["spellings"][row].as_py(), family))
    }
    return sorted(found)


def _fullest(spellings: list[str], family: list[str]) -> list[list[str]]:
    """The given names. Ann Lee is also printed as A. Lee, and that does not make her Amy Lee."""
    # One half of a double family name is often left out.
    printed = [
        given
        for own, given in map(_parts, spellings)
        if own[-1] == family[-1] or [own[0]] == family or own == [family[0]]
    ]
    if not any(given and len(given[0]) > 1 for given in printed):
        return printed
    return [given for given in printed if any(len(word) > 1 for word in given)]


def _having(people: pa.Table, column: str, value: str) -> list[int]:
    lists = people[column].combine_chunks()
    rows = pc.list_parent_indices(lists).filter(pc.equal(pc.list_flatten(lists), value))
    return [int(row) for row in np.unique(rows)]
