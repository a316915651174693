"""Finding the works and venues of a pasted reference list, in whatever style it is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from scholarmap.api.spaces import loosely
from scholarmap.loaders import identifiers

if TYPE_CHECKING:
    from scholarmap.api.suggestion_corpus import PaperCorpus

_PRINTED = re.compile(r"([^,]+), \d{4}, ([^,]+)(?:, V(\w+))?(?:, [Pp](\w+))?")
_NUMBERED = re.compile(r"^\s*(?:\[\d{1,3}\]|\d{1,3}[.)])\s", re.MULTILINE)
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
_AFTER_VENUE = re.compile(r"[vpe]?\d+|v|vol|volume|p|pp|doi|https?")
_NUMBER_PREFIX = re.compile(r"^[vp](?=\d)")
_SHORTEST_TITLE, _LONGEST_VENUE, _LEADING = 25, 14, 4  # characters, words, words
_WORKS = pa.schema(
    {"key": pa.string(), "year": pa.int32(), "venue": pa.int32()}
    | dict.fromkeys(("title", "lead", "marks"), pa.string())
)


class Cited(NamedTuple):
    work: str | None  # a key, though a DOI's may be of no work
    venue: int | None


@dataclass(frozen=True, eq=False)
class Citable:
    # A reference means a work if it has its year, and its `title` or else its `lead` and `marks`.
    works: pa.Table
    venue_names: pa.Table  # name, venue

    @classmethod
    def of(cls, corpus: "PaperCorpus") -> "Citable":
        venues = [None if at < 0 else at for at in corpus.work_venues.tolist()]
        works = [
            {"key": key, "year": year, "venue": venue} | _signs(name, venue, volume, page)
            for (key, _, name, year, volume, page), venue in zip(corpus.works, venues, strict=True)
        ]
        # Of venues that share a name, the most cited is meant.
        names = {
            loosely(name): int(at)
            for at in corpus.cited_venues.sum(axis=0).argsort(kind="stable")
            for name in (corpus.venues[at][2], *corpus.venues[at][3])
        }
        columns = {"name": pa.array(names, pa.string()), "venue": pa.array(names.values(), "int32")}
        return cls(pa.Table.from_pylist(works, _WORKS), pa.table(columns))

    def find(self, references: Sequence[str]) -> list[Cited]:
        if not references:
            return []
        names = dict(zip(*self.venue_names.to_pydict().values(), strict=True))
        venues = [_venue(reference, names) for reference in references]
        words = [loosely(reference).split() for reference in references]
        leads = [{*own[:_LEADING], f"#{at}"} for own, at in zip(words, venues, strict=True)]
        titled, marked = defaultdict(list), defaultdict(list)
        with_title = self.works.filter(pc.field("title").is_valid())
        for key, year, title in _rows(with_title, "key", "year", "title"):
            titled[year].append((title, key))
        led = self.works.filter(pc.field("lead").isin(sorted(set().union(*leads))))
        for key, year, lead, marks, venue in _rows(led, "key", "year", "lead", "marks", "venue"):
            marked[year, lead].append((marks.split(), f"#{venue}", key))

        def work(reference: str, words: list[str], leads: set[str]) -> str | None:
            years, line = set(map(int, _YEAR.findall(reference))), " ".join(words)
            # A paper is often online a year before it is in print.
            about = {year + shift for year in years for shift in (-1, 0, 1)}
            fits = [(len(t), key) for year in about for t, key in titled[year] if t in line]
            bare = {*words, *(_NUMBER_PREFIX.sub("", word) for word in words)}
            fits = fits or [
                (len(marks) + (venue in leads), key)
                for year in years
                for lead in leads
                for marks, venue, key in marked[year, lead]
                if all(_has(bare, mark) for mark in marks)
            ]
            return max(fits)[1] if fits else None

        return [
            Cited(identifiers.doi(reference) or work(reference, own, lead), venue)
            for reference, venue, own, lead in zip(references, venues, words, leads, strict=True)
        ]


def split_references(pasted: str | Sequence[str]) -> list[str]:
    """One each. They may be numbered, parted by empty lines, one to a line, or a run of DOIs."""
    if not isinstance(pasted, str):
        pieces = list(pasted)
    elif len(_NUMBERED.findall(pasted)) > 1:
        pieces = _NUMBERED.split(pasted)
    else:
        pieces = re.split(r"\n\s*\n", pasted.strip())
        if len(pieces) * 5 < pasted.count("\n") or len(pieces) < 3:
            pieces = pasted.splitlines()
    found = []
    for piece in pieces:
        parts = re.split(r"[\s,;]+(?=(?:https?://\S*?|doi:)?10\.\d{4})", piece.strip())
        dois = dict.fromkeys(filter(None, map(identifiers.doi, parts)))
        found += list(dois) if len(dois) > 1 else [" ".join(piece.split())]
    return list(dict.fromkeys(filter(None, found)))


def _rows(table: pa.Table, *columns: str) -> Any:
    return zip(*(table[name].to_pylist() for name in columns), strict=True)


def _signs(name: str, venue: int | None, volume: str | None, page: str | None) -> dict[str, Any]:
    if printed := _PRINTED.match(name):
        author, source, volume, page = printed.groups()
        marks = f"{volume} {page}" if volume and page else f"{source} {volume or page or ''}"
        return {"lead": loosely(author).partition(" ")[0], "marks": loosely(marks) or "#"}
    title = loosely(name)
    signs = {"title": title if len(title) >= _SHORTEST_TITLE and " " in name else None}
    if venue is not None and volume and page:
        signs |= {"lead": f"#{venue}", "marks": loosely(f"{volume} {page}") or "#"}
    return signs


def _has(words: set[str], mark: str) -> bool:
    """A mark of letters may be an abbreviation."""
    return mark in words or (mark.isalpha() and any(word.startswith(mark) for word in words))


def _venue(reference: str, names: dict[str, int]) -> int | None:
    """The longest known name that follows punctuation and stands before a number or the end."""
    words: list[str] = []
    starts = []
    for phrase in re.split(r"[.,;:?!()\"\u201c\u201d*]", reference):
        starts.append(len(words))
        words += loosely(phrase).split()
    ends = [at for at, word in enumerate(words) if _AFTER_VENUE.fullmatch(word)]
    fits = [
        (len(name), name)
        for end in (*ends, len(words))
        for start in starts
        if 0 < start < end <= start + _LONGEST_VENUE
        and (name := " ".join(words[start:end])) in names
    ]
    return names[max(fits)[1]] if fits else None
