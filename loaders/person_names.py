"""People's printed names, as family and given name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from scholarmap.loaders.values import split
from scholarmap.model.records import Person
from scholarmap.text.cleaning import clean

_PARTICLE = re.compile(r"al|d[aeiu]|d[ao]s|de[lnr]|della|el|l[ae]|te[nr]|v[ao]n", re.IGNORECASE)
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_TITLES = re.compile(
    r"^(?:(?i:a/prof|assoc|associate|assistant|asst|emeritus|emerita|prof|professor|dr|mrs|miss"
    r"|sir|dame)\b\.? *|(?:Mr|Ms|Mx)\b\.? *)+(?=\w)"
)
_DEGREES = re.compile(r",? +(?:Ph\.? ?D|DPhil|MSc|FRS|FBA)\b.*|\s*\([^()]*\)")


def untitled(name: str) -> str:
    """Without the titles and degrees that lists and bylines print around it."""
    return _TITLES.sub("", _DEGREES.sub("", name)).strip()


def person(name: str, ids: Sequence[str] = (), affiliations: Sequence[int] = ()) -> Person:
    """A person from "Family, Given", "Family AB" or "Given Family"."""
    return Person(*split_name(name), ids, affiliations)


@lru_cache(maxsize=65536)
def split_name(name: str) -> tuple[str, str | None]:
    """Family and given name."""
    parts = [part for part in split(clean(name), ",") if not is_suffix(part)]
    if len(parts) > 1:
        return parts[0], _spaced(" ".join(parts[1:]), shouting=parts[0].isupper())
    words = parts[0].split() if parts else [name]
    if len(words) > 2 and is_suffix(words[-1]):
        words.pop()
    if len(words) == 1:
        return words[0], None
    if _is_initials(words[-1]) and not _is_initials(words[0], shouting=True):
        cut = len(words) - 1
        while cut > 1 and _is_initials(words[cut - 1], shouting=True):
            cut -= 1
        return " ".join(words[:cut]), _spaced(" ".join(words[cut:]), shouting=False)
    cut = len(words) - 1
    while cut > 1 and is_particle(words[cut - 1]):
        cut -= 1
    return " ".join(words[cut:]), _spaced(" ".join(words[:cut]), shouting=name.isupper())


def is_particle(word: str) -> bool:
    """Whether a word is the "van" or "de" of a family name."""
    return bool(_PARTICLE.fullmatch(word))


def is_suffix(word: str) -> bool:
    return word.rstrip(".").lower() in _SUFFIXES and (word == "III" or not word.isupper())


def _is_initials(word: str, shouting: bool = False) -> bool:
    letters = word.replace(".", "").replace("-", "")
    if not (letters.isalpha() and letters.isupper()):
        return False
    # In a name that is all capitals, IAN is a name and JRM is initials.
    if len(letters) > (2 if shouting else 3) and "." not in word:
        return len(letters) <= 4 and not set(letters) & set("AEIOUY")
    return True


def _spaced(given: str, shouting: bool) -> str:
    return " ".join(
        " ".join(f"{letter}." for letter in word if letter.isalpha())
        if _is_initials(word, shouting)
        else word
        for word in given.split()
    )
