"""Authors and their organisations, from lists and addresses as people and databases print them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from scholarmap.loaders import person_names, postal, values
from scholarmap.model.records import Affiliation, Person
from scholarmap.text.cleaning import clean, fold

_NOBODY = frozenset({"", "anonymous", "anon", "et al", "others", "no author name available"})
_AND = re.compile(r",? (?:and|&) ")
_SHORT_FAMILY_NAME = re.compile(r"\w[a-z] ")  # "Li X."
_CONTACT = re.compile(r"(?:Electronic address|E-?mail): ?|(?<!\S)[^\s@]{1,64}@\S+", re.IGNORECASE)
_SUBUNIT = re.compile(
    r"(?:the )?(?:dep(?:t|ar)|dipart|div(?:ision)?\b|facult|fakult|school of|graduate school"
    r"|section|unit\b|program|chair\b|group\b|college of|lab(?:oratory)? (?:of|for)|key lab)"
    r"|.* (?:department|dept|division|group|unit|program|programme|faculty|section)$"
)
# The first kind of word that an address has marks its organisation.
_ORGANISATIONS = tuple(
    map(
        re.compile,
        (
            r"\buniv|uniwers|yliopisto|politecnico|polytechni|hochschule|institute of technology",
            r"hospital|hopital|ospedale|klinik|academy|national lab|museum|council|ministry|survey"
            r"|college|agency|\b(?:inc|ltd|llc|gmbh|corp|corporation|company|cnrs|csic|inserm|nasa)\b",
            r"\b(?:in|i)stitu|\binst\b|school|cent(?:er|re)|laborator|observator|clinic"
            r"|foundation",
        ),
    )
)
_HAS_CAMPUSES = frozenset(
    {"university of california", "california state university", "state university of new york"}
)


def names(text: str | None) -> list[str]:
    """The names in a list, whichever of the usual ways separates them."""
    if not text:
        return []
    for separator in "|\n":
        text = text.replace(separator, ";")
    text = clean(text) or ""
    if ";" in text:
        return values.split(text)
    return [name for part in _AND.split(text) for name in _between_commas(part)]


def _between_commas(text: str) -> list[str]:
    parts = [part for part in values.split(text, ",") if not person_names.is_suffix(part)]
    if any(map(is_initials, parts)):  # Alpha, A., Beta, B.
        found: list[list[str]] = []
        for part in parts:
            if not (found and is_initials(part)):
                found.append([])
            found[-1].append(part)
        return [", ".join(name) for name in found]
    if len(parts) % 2 == 0 and all(map(_is_family_name, parts[::2])):  # Alpha, Ann, Beta, Bob
        return [", ".join(pair) for pair in zip(parts[::2], parts[1::2], strict=True)]
    return parts


def is_initials(text: str) -> bool:
    """Whether the text is nothing but initials: "A.B.", "A.-B.", "AB" or "Yu.A."."""
    if "." not in text:
        return len(text) <= 3 and text.isupper() and text.replace("-", "").isalpha()
    if len(text) > 20 or not text[0].isupper() or _SHORT_FAMILY_NAME.match(text):
        return False
    pieces = re.split(r"[-\u2010. ]+", text.strip(". "))
    return all(piece.isalpha() and len(piece) <= 2 + piece.isupper() for piece in pieces)


def _is_family_name(text: str) -> bool:
    return all(map(person_names.is_particle, text.split()[:-1]))


def is_somebody(name: str) -> bool:
    return fold(name) not in _NOBODY


def people(printed: Iterable[str]) -> list[Person]:
    return [person_names.person(name) for name in printed if is_somebody(name)]


def named(family: str, given: str | None, ids: Sequence[str], places: Sequence[int]) -> Person:
    """A person whose source has already told the family name from the given names."""
    if not given:
        return Person(family, None, ids, places)
    return person_names.person(f"{family}, {given}", ids, places)


def affiliations(addresses: Iterable[str]) -> list[Affiliation]:
    return list(dict.fromkeys(filter(None, map(affiliation, addresses))))


@lru_cache(maxsize=16384)
def affiliation(printed: str) -> Affiliation | None:
    """An address that may start with a department or a street, and may end with its country."""
    address = _CONTACT.sub("", clean(printed) or "").strip(" .,;")
    parts = values.split(address, ",")
    # Some journals put authors' initials among the addresses: "(A.B., C.D.)".
    if not parts or (address[0] == "(" and is_initials(parts[0].strip("()"))):
        return None
    country = postal.address_country(parts[-1])
    return Affiliation(_organisation(parts), country, address)


def _organisation(parts: Sequence[str]) -> str:
    folded = [fold(part[:300]) for part in parts]
    whole = [index for index, part in enumerate(folded) if not _SUBUNIT.match(part)]
    # "Department of Physics University of X" has lost a comma, and still names the university.
    searches = [(words, whole) for words in _ORGANISATIONS]
    searches.insert(1, (_ORGANISATIONS[0], list(range(len(parts)))))
    found = (index for words, among in searches for index in among if words.search(folded[index]))
    # With no such word, the last two parts are more likely a city and a country.
    index = next(found, whole[0] if whole and whole[0] < len(parts) - 2 else 0)
    if folded[index] in _HAS_CAMPUSES and index + 2 < len(parts):
        return f"{parts[index]}, {parts[index + 1]}"
    return parts[index]


class AffiliationIndex:
    """Gives each distinct affiliation of a record its position."""

    def __init__(self, known: Iterable[Affiliation] = ()) -> None:
        self._positions: dict[Affiliation, int] = {}
        self.positions(known)

    def positions(self, found: Iterable[Affiliation | None]) -> list[int]:
        known = self._positions
        return list(dict.fromkeys(known.setdefault(one, len(known)) for one in found if one))

    def all(self) -> list[Affiliation]:
        return list(self._positions)
