"""Cells and tags as typed values, spelt the same for every format."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache

from scholarmap.model.records import Tag, TermKind
from scholarmap.text.cleaning import clean, fold


class BadValueError(ValueError):
    """A value that cannot be read. Its record is rejected with this message."""


_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|2[01]\d\d)(?!\d)")
_COMPACT_DATE = re.compile(r"(1[4-9]\d\d|2[01]\d\d)[01]\d[0-3]\d(?:T.*)?")
# A spreadsheet's date that lost its format. Earlier days look like mistyped years, such as 20201.
_DAY_NUMBER = re.compile(r"([0-9]{5})(?:[.,][0-9]+)?")
_DAY_ZERO = date(1899, 12, 30)
_LIKELY_DAYS = range(21916, 73051)  # 1960 to 2099
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,. ']\d{3}){1,3}|\d{1,12})(?:[.,]0{1,2})?", re.ASCII)
_EXPONENT = re.compile(r"\d(?:[.,](\d{1,11}))?E\+?(\d{1,2})", re.ASCII | re.IGNORECASE)
_NO_VALUE = frozenset({"", "na", "n a", "nan", "null", "none", "n d", "no date", "unknown"})
_NOT_YET_DATED = frozenset({"in press", "forthcoming", "submitted", "accepted"})
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

_TYPES = {
    "article": (
        "journal article",
        "journalarticle",
        "jour",
        "research article",
        "data paper",
        "ejour",
    ),
    "book-chapter": ("chapter", "chap", "book section", "booksection", "incollection", "inbook"),
    "book": ("monograph", "edited book", "edbook", "ebook"),
    "conference-paper": (
        *("proceedings paper", "proceedings article", "proceeding", "inproceedings", "conf"),
        *("conferencepaper", "cpaper", "conference proceedings article", "conference"),
    ),
    "dissertation": ("thesis", "thes", "phdthesis", "mastersthesis"),
    "editorial": ("editorial material",),
    "erratum": ("correction", "published erratum"),
    "preprint": ("posted content",),
    "report": ("rprt", "techreport"),
    "other": ("gen", "misc"),
}
_TYPE_OF = {spelling: name for name, spellings in _TYPES.items() for spelling in spellings}


def whole_number(text: str) -> str | None:
    """The digits of a whole number however a spreadsheet shows it: 1,200, 1200.0 or 1.2E+03."""
    text = unicodedata.normalize("NFKC", text[:40]).strip()
    if match := _WHOLE_NUMBER.fullmatch(text):
        return "".join(filter(str.isdigit, match[1]))
    # A long number in this form has been rounded, so its last digits are lost.
    if (match := _EXPONENT.fullmatch(text)) and int(match[2]) <= max(len(match[1] or ""), 4):
        number = Decimal(text.replace(",", "."))
        return str(int(number)) if number == int(number) else None
    return None


@lru_cache(maxsize=4096)
def year(text: str | None) -> int | None:
    """The year of a date in any spelling that has all four digits of it."""
    if match := _YEAR.search(text or ""):
        return int(match[1])
    if text is None or fold(text) in _NO_VALUE | _NOT_YET_DATED:
        return None
    digits = whole_number(text) or text.strip()
    if match := _YEAR.fullmatch(digits) or _COMPACT_DATE.fullmatch(digits):
        return int(match[1])
    if (match := _DAY_NUMBER.fullmatch(digits)) and int(match[1]) in _LIKELY_DAYS:
        return (_DAY_ZERO + timedelta(int(match[1]))).year
    raise BadValueError(f"{text[:60]!r} has no four-digit year")


@lru_cache(maxsize=4096)
def count(text: str | None) -> int | None:
    if text is None or fold(text) in _NO_VALUE:
        return None
    if digits := whole_number(text):
        return int(digits)
    raise BadValueError(f"{text[:60]!r} is not a count")


@lru_cache(maxsize=16384)
def designation(text: str | None) -> str | None:
    """A volume, issue or page: "12" for a spreadsheet's 12.0, and "S12" as it stands."""
    text = clean(text)
    if not text or (text.isascii() and text.isdigit()):
        return text
    return whole_number(text) or text


def flag(text: str | None) -> bool | None:
    if text is None or fold(text) in _NO_VALUE:
        return None
    if fold(text) in _FLAGS:
        return _FLAGS[fold(text)]
    raise BadValueError(f"{text[:60]!r} is neither true nor false")


def split(text: str | None, separator: str = ";") -> list[str]:
    return list(filter(None, map(str.strip, text.split(separator)))) if text else []


@lru_cache(maxsize=1024)
def work_type(text: str | None) -> str | None:
    words = fold(text or "")
    return _TYPE_OF.get(words) or words.replace(" ", "-") or None


@lru_cache(maxsize=1024)
def language(text: str | None) -> str | None:
    """ISO 639-1 for a name or code; a language without such a code keeps its own name."""
    if not text:
        return None
    name = fold(re.split(r"[-_;,]", text)[0])
    if name in ("", "und", "unspecified"):
        return None
    if len(name) == 2:
        return name
    if name in ("english", "eng"):  # spares most loads the table of 7,000 languages
        return "en"
    import pycountry

    try:
        return str(getattr(pycountry.languages.lookup(name), "alpha_2", name))
    except LookupError:
        return name


def named_tags(kind: TermKind, scheme: str, names: Sequence[str]) -> list[Tag]:
    """Tags of a vocabulary that has names but no codes, such as authors' keywords."""
    tags: dict[str, Tag] = {}
    for name in names:
        if tag := _named_tag(kind, scheme, name):
            tags.setdefault(tag.code, tag)
    return list(tags.values())


def listed_tags(kind: TermKind, scheme: str, text: str | None) -> list[Tag]:
    """`named_tags` of a list, which is cleaned first since "&amp;" holds a semicolon."""
    return named_tags(kind, scheme, split(clean(text))) if text else []


@lru_cache(maxsize=65536)
def _named_tag(kind: TermKind, scheme: str, text: str) -> Tag | None:
    name = clean(text)
    return Tag(kind, scheme, name.casefold(), name) if name else None
