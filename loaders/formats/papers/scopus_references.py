"""Scopus's references, in its old form and its new one.

Old: `Alpha, A., Beta, B., Title (1996) Journal, 14 (2), pp. 33-40. , notes; next`
New: `Alpha A.; Beta B., Title, Journal, 14, 2, pp. 33-40, (1996); next`
"""

import re
from itertools import takewhile

from scholarmap.loaders import identifiers, person_names, values
from scholarmap.loaders.formats.papers.building import first_page
from scholarmap.loaders.formats.papers.bylines import is_initials
from scholarmap.model.records import Reference
from scholarmap.text.cleaning import clean

_OLD_YEAR = re.compile(r"\(([12][0-9]{3})\),? (?=\S)")
_NEW_YEAR = re.compile(r"(?:^|, )\(([12][0-9]{3})\)(?=;|$)")
_PAGES = re.compile(r"pp?\. ?(\S.*)")
_NUMBER = re.compile(
    r"(?:[Vv]ol\. ?)?([A-Zs]?[0-9][\w/\u2013-]{0,11}|[IVXLC]+)(?: [A-Z]{1,3})?(?: ?\([^()]*\))?\.?"
)
_ISSUE_ALONE = re.compile(r"\([^()]*\)\.?|(?i:suppl|pt|part)\b.{0,8}")
_PMID = re.compile(r"PMID:? ?([0-9]{1,9})")
_LONGEST_NAME = 60


def parse_references(text: str | None) -> list[Reference]:
    text = clean(text) or ""
    is_new = len(_NEW_YEAR.findall(text)) > len(_OLD_YEAR.findall(text))
    join, parse = (_join_new, _parse_new) if is_new else (_join_old, _parse_old)
    return [parse(item) for item in join(values.split(text, "; ")) if item]


def has_year(text: str) -> bool:
    """Whether the text has a year where Scopus puts one."""
    return bool(_NEW_YEAR.search(text) or _OLD_YEAR.search(text))


def _join_new(pieces: list[str]) -> list[str]:
    """Semicolons also separate authors and stand in titles."""
    items: list[list[str]] = []
    for piece in pieces:
        last = items[-1][-1] if items else None
        if last is None or _NEW_YEAR.search(last) or "http" in last:
            items.append([piece])
        elif _is_name(last) or " " not in last or not _authors(piece.split(", "))[0]:
            items[-1].append(piece)
        else:
            items.append([piece])
    return ["; ".join(item).rstrip(";") for item in items]


def _join_old(pieces: list[str]) -> list[str]:
    """Semicolons also stand in titles and notes."""
    items: list[list[str]] = []
    dated = True
    for piece in pieces:
        has_author, has_date = _authors(piece.split(", "))[0], bool(_OLD_YEAR.search(piece))
        is_link = "http" in piece or "www." in piece
        ends_a_title = not dated and piece[0].islower()
        if not items or has_author or ((has_date or is_link) and not ends_a_title):
            items.append([piece])
            dated = has_date or is_link
        else:
            items[-1].append(piece)
            dated |= has_date
    return ["; ".join(item).rstrip(";") for item in items]


def _is_name(text: str) -> bool:
    """Whether the text is one "Family A.B." or "Family, A.B."."""
    family, _, initials = text.rpartition(" ")
    if len(text) > _LONGEST_NAME or not family or family.count(" ") > 3:
        return False
    if person_names.is_suffix(initials):
        return _is_name(family.rstrip(","))
    return "," not in family[:-1] and is_initials(initials) and not any(map(str.isdigit, family))


def _authors(parts: list[str]) -> tuple[str | None, list[str]]:
    """The first author, and the parts that follow all the authors."""
    names, at = [], 0
    while at < len(parts):
        part, following = parts[at], parts[at + 1] if at + 1 < len(parts) else ""
        if following and is_initials(following) and len(part) <= _LONGEST_NAME and ":" not in part:
            names.append(f"{part}, {following}")
            at += 1
        elif _is_name(part):
            names.append(part)
        elif not (names and (person_names.is_suffix(part) or part.lower() == "et al.")):
            break
        at += 1
    return names[0] if names else None, parts[at:]


def _ids(text: str) -> tuple[str, ...]:
    pmid = _PMID.search(text)
    return tuple(identifiers.present(identifiers.doi(text), pmid and identifiers.pmid(pmid[1])))


def _locator(parts: list[str]) -> tuple[str | None, str | None]:
    """Takes the volume, issue and pages off the end of `parts`. Gives volume and first page."""
    volume = page = None
    if parts and (pages := _PAGES.fullmatch(parts[-1])):
        page = first_page(pages[1].rstrip("."))
        parts.pop()
    for _ in range(2):
        if len(parts) > 1 and (number := _NUMBER.fullmatch(parts[-1])):
            volume = number[1]
            parts.pop()
        elif len(parts) > 1 and _ISSUE_ALONE.fullmatch(parts[-1]):
            parts.pop()
    return volume, page


def _title(parts: list[str]) -> str | None:
    return ", ".join(parts).strip(' ,."\u201c\u201d') or None


def _parse_new(text: str) -> Reference:
    year = _NEW_YEAR.search(text)
    pieces = (text[: year.start()] if year else text).split("; ")
    names = 0
    while names < len(pieces) - 1 and (_is_name(pieces[names]) or " " not in pieces[names]):
        names += 1
    author, parts = _authors("; ".join(pieces[names:]).split(", "))
    if names and not author:
        parts = parts[1:]  # the last author, in a spelling that was not recognised
    author = pieces[0] if names else author
    volume, page = _locator(parts)
    source = parts.pop() if parts and year else None
    when = int(year[1]) if year else None
    return Reference(
        _ids(text), author or None, when, source or None, volume, page, _title(parts), text
    )


def _parse_old(text: str) -> Reference:
    body = text.partition(". , ")[0]
    years = list(_OLD_YEAR.finditer(body)) or list(_OLD_YEAR.finditer(text))[:1]
    if not years:
        author, parts = _authors(body.partition(", , ")[0].split(", "))
        volume, page = _locator(parts)
        return Reference(_ids(text), author, None, None, volume, page, _title(parts), text)
    # A title can hold a year in brackets, and so can the notes after an empty field.
    notes = body.find(", , ", years[0].end())
    year = [found for found in years if notes < 0 or found.start() < notes][-1]
    author, title = _authors(text[: year.start()].strip(" ,").split(", "))
    if not author:  # the oldest records give family names alone
        families = list(takewhile(lambda word: word.isalpha() and word[0].isupper(), title))
        if text[: year.start()].endswith(", ") or len(families) < len(title):
            author, title = next(iter(families), None), title[len(families) :]
    parts = text[year.end() :].partition(". , ")[0].partition(", , ")[0].split(", ")
    volume, page = _locator(parts)
    source = ", ".join(parts).strip(" ,") or None
    return Reference(_ids(text), author, int(year[1]), source, volume, page, _title(title), text)
