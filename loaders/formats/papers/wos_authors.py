"""Who wrote a Web of Science record, where they work, and which profile is whose."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from scholarmap.loaders import identifiers, person_names, postal, values
from scholarmap.loaders.formats.papers.building import Byline
from scholarmap.model.records import Affiliation, Person
from scholarmap.text.cleaning import clean, fold

_ADDRESS = re.compile(r"(?:\[([^\[\]]*)\]\s*)?([^;\[\s][^;\n]*)")
REPRINT_MARK = re.compile(r" \((?:corresponding|reprint) author\),? ?", re.IGNORECASE)
_RESEARCHER_ID = re.compile(r"[A-Z]{1,3}-\d{4}-\d{4}")
_MOST_NAMESAKES = 200  # more than any real author list has; bounds the comparisons

Likeness = tuple[bool, bool, bool]  # same family name, same given names, same first given name
_IDENTICAL = (True, True, True)


def byline(tags: Mapping[str, str]) -> Byline:
    names = values.split(tags.get("af") or tags.get("au"), "\n")
    names = [name for name in names if name.lower() != "[anonymous]"]
    finder = _AuthorFinder(names)

    addresses: dict[str, int] = {}
    places: list[list[int]] = [[] for _ in names]
    unclaimed = []
    for who, address in _addresses(tags):
        index = addresses.setdefault(address, len(addresses))
        if not who:
            unclaimed.append(index)
        for name in map(str.strip, who.split(";")):
            if (
                name
                and (found := finder.find(name))
                and index not in (own := places[found[0]])[-1:]
            ):
                own.append(index)
    # Older records do not say who is where, which is only clear for one author or one address.
    if unclaimed and (len(names) == 1 or len(addresses) == 1):
        places = [list(addresses.values()) for _ in names]

    ids = _profiles(tags, finder, len(names)) if "oi" in tags or "ri" in tags else {}
    unified = dict.fromkeys(values.split(clean(tags.get("c3"))))
    return Byline(
        [
            Person(*person_names.split_name(name), ids.get(position, ()), places[position])
            for position, name in enumerate(names)
        ],
        [*map(postal.printed_affiliation, addresses), *map(_unified, unified)],
    )


@lru_cache(maxsize=65536)
def _unified(name: str) -> Affiliation:
    return Affiliation(name)


def _addresses(tags: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each address with the authors who are said to be there."""
    found: list[tuple[str, str]] = _ADDRESS.findall(tags.get("c1", "").replace("&amp;", "&"))
    # Where addresses name their authors, they include the corresponding author's.
    if not any(who for who, _ in found):
        who, *rest = REPRINT_MARK.split(tags.get("rp", ""))
        for part in rest:
            address, _, following = part.partition("; ")
            found.append((who, address))
            who = following
    return [(who, text) for who, address in found if (text := (clean(address) or "").strip(" ."))]


def _profiles(
    tags: Mapping[str, str], finder: "_AuthorFinder", authors: int
) -> dict[int, list[str]]:
    ids: dict[int, list[str]] = {}
    for tag in ("oi", "ri"):
        claims: dict[int, dict[str, tuple[Likeness, str]]] = {}
        entries = values.split(tags.get(tag))
        for entry in entries:
            name, _, number = entry.rpartition("/")
            identifier = identifiers.orcid(number) if tag == "oi" else _researcher_id(number)
            if name.strip(", "):
                found = finder.find(name)
            else:  # a profile that hides its name
                found = (0, _IDENTICAL) if authors == len(entries) == 1 else None
            if identifier and found:
                claims.setdefault(found[0], {})[identifier] = (found[1], name)
        for position, claimed in claims.items():
            best = max(likeness for likeness, _ in claimed.values())
            kept = {key: name for key, (likeness, name) in claimed.items() if likeness == best}
            # One person often has several ResearcherIDs, but two ORCIDs are two people.
            if len(kept) == 1 or (
                tag == "ri" and len({_name(n).given[:1] for n in kept.values()}) == 1
            ):
                ids.setdefault(position, []).extend(kept)
    return ids


def _researcher_id(text: str) -> str | None:
    match = _RESEARCHER_ID.fullmatch(text.strip().upper())
    return f"rid:{match[0]}" if match else None


class _Name(NamedTuple):
    family: str
    given: tuple[str, ...]
    family_words: frozenset[str]


@lru_cache(maxsize=65536)
def _name(printed: str) -> _Name:
    family, given = person_names.split_name(printed[:200])
    words = fold(family).split()
    joined = "".join(words)
    long_words = (word for word in words if len(word) > 3)
    return _Name(joined, tuple(fold(given or "").split()), frozenset({joined, *long_words}))


class _AuthorFinder:
    """Finds an author by a name from another tag, where profiles spell it their own way."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._known: dict[str, tuple[int, Likeness] | None] = {}
        for position, name in enumerate(names):
            self._known[name] = None if name in self._known else (position, _IDENTICAL)
        self._by_family_word: dict[str, list[int]] = {}

    def find(self, name: str) -> tuple[int, Likeness] | None:
        """The position of the one author who fits best."""
        if name not in self._known:
            scores = dict(self._alike(_name(name)))
            best = max(scores.values(), default=None)
            fitting = [item for item in scores.items() if item[1] == best]
            self._known[name] = fitting[0] if len(fitting) == 1 else None
        return self._known[name]

    def _alike(self, wanted: _Name) -> Iterator[tuple[int, Likeness]]:
        if not self._by_family_word:
            for position, name in enumerate(self._names):
                for word in _name(name).family_words:
                    self._by_family_word.setdefault(word, []).append(position)
        for word in wanted.family_words:
            namesakes = self._by_family_word.get(word, ())
            for position in namesakes if len(namesakes) <= _MOST_NAMESAKES else ():
                author = _name(self._names[position])
                if _may_be_one_person(wanted.given, author.given):
                    same_given = "".join(wanted.given) == "".join(author.given)
                    same_first = wanted.given[0] == author.given[0]
                    yield position, (author.family == wanted.family, same_given, same_first)


def _may_be_one_person(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    if not (ours and theirs):
        return False
    if _may_be_one_name(ours[0], theirs[0]):
        return True
    if len(ours) == len(theirs) == 1:
        return False
    # People often go by their second given name.
    pairs = [(ours[0], later) for later in theirs[1:]] + [(theirs[0], later) for later in ours[1:]]
    return any(len(a) > 1 < len(b) and _may_be_one_name(a, b) for a, b in pairs)


def _may_be_one_name(a: str, b: str) -> bool:
    # Three letters tell Jian from Jie and still join Steve to Stephen.
    return a.startswith(b[:3]) or b.startswith(a[:3])
