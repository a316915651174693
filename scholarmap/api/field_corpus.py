"""The code lists that every analysis of fields starts from: one scheme, at one level."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pandas as pd

from scholarmap.analytics.code_lists import NO_YEAR, CodeLists, Origin, tally
from scholarmap.api.filing import Class
from scholarmap.api.methods import FEWEST_ITEMS
from scholarmap.model.errors import NotEnoughDataError, UsageError
from scholarmap.model.selection import PaperFilter
from scholarmap.model.sequences import Sequences
from scholarmap.store import field_codes, filing
from scholarmap.store.database import Database
from scholarmap.store.schemes import read_tags, scheme_coverage

FOR_2020, FOR_2008 = EDITIONS = ("for2020", "for2008")
_PRIORITY = (*EDITIONS, "openalex", "wos", "asjc", "journal-list", "ucsd")
_DIVISION_DIGITS, _GROUP_DIGITS = 2, 4
_JOURNAL_AGREEMENT = 0.9
_INDIGENOUS_STUDIES = f"{FOR_2020}:45"


@dataclass(frozen=True, eq=False)
class FieldCorpus:
    scheme: str
    codes: CodeLists
    fields: list[Class]  # ordered by key
    classes: dict[str, Class]  # the whole scheme
    counted_as: dict[str, str]  # the key of a paper's code -> that of its field here
    papers: PaperFilter
    notes: list[str]


def read_corpus(db: Database, scheme: str | None, papers: PaperFilter) -> FieldCorpus:
    filed = read_tags(db, "fields", papers)
    covered = scheme_coverage(db, filed)
    present = {name: found.papers for name, found in covered.items()}
    usable = {name: found.papers for name, found in covered.items() if found.several}
    links = field_codes.correspondence(db, FOR_2008, FOR_2020) if FOR_2008 in present else []
    if links and FOR_2008 in usable and (FOR_2020 in present or scheme == FOR_2020):
        usable[FOR_2020] = present[FOR_2020] = present.get(FOR_2020, 0) + present[FOR_2008]
    scheme = _chosen(scheme, present, usable)
    editions = EDITIONS if scheme == FOR_2020 and links else (scheme,)
    lists, years, venues, of_journal, counts = field_codes.read_code_lists(db, editions, filed)

    classes = {row[0]: Class(*row) for row in filing.classes(db, "Field", scheme)}
    number, keys = pd.factorize(np.array([key for codes in lists for key in codes], object))
    starts = np.concatenate([[0], np.cumsum([*map(len, lists)])])
    raw, weights = Sequences(number.astype(np.int32), starts), np.array(counts)
    counted_as, notes = {key: key for key in keys}, [f"The fields are those of {scheme}."]
    if scheme in EDITIONS:
        uses = np.bincount(number, np.repeat(weights, np.diff(starts)))
        counted_as = _at_one_level(
            dict(zip(keys, uses, strict=True)), links if editions[1:] else []
        )
        if dropped := int(uses[[key not in counted_as for key in keys]].sum()):
            notes.append(f"{dropped:,} codes on papers name no single FoR group, and are left out.")
    fields = sorted(set(counted_as.values()) & classes.keys())
    table = pd.Index(fields).get_indexer(pd.Index([counted_as.get(key) for key in keys]))

    translated = np.array([key not in classes for key in keys])[number[starts[:-1]]]
    origin = np.select([of_journal, translated], [Origin.JOURNAL, Origin.TRANSLATED], Origin.PAPER)
    venue = pd.factorize(np.array(venues, object), sort=True)[0]
    listed = raw.translated(table.astype(np.int32))
    codes = _checked_origins(tally(listed, len(fields), np.array(years), venue, origin, weights))
    if np.count_nonzero(codes.shared(codes.totals)) < FEWEST_ITEMS:
        raise NotEnoughDataError(
            f"Fewer than {FEWEST_ITEMS} fields of {scheme} share a paper with another. "
            "Load more papers, or choose another --scheme."
        )
    if translated.any():
        notes.append(
            f"{weights[translated].sum():,} papers have only FoR 2008 codes. Each code counts as "
            "the 2020 class that the official correspondence gives most of its fields to."
        )
    elif scheme in EDITIONS and set(EDITIONS) <= present.keys() and not editions[1:]:
        notes.append(
            "Codes of the other FoR edition are left out. The two are compared only through the "
            f"official correspondence: {'' if links else 'load it, and '}use --scheme for2020."
        )
    found = [classes[key] for key in fields]
    if scheme in EDITIONS and (unnamed := sum(field.name == field.code for field in found)):
        notes.append(f"{unnamed:,} fields have only a code. Load the ANZSRC workbook to name them.")
    if undated := int(codes.papers[codes.year == NO_YEAR].sum()):
        notes.append(f"{undated:,} papers have no year, and so are in no period.")
    return FieldCorpus(scheme, codes, found, classes, counted_as, papers, notes)


def _chosen(scheme: str | None, present: dict[str, int], usable: dict[str, int]) -> str:
    """FoR if present, else the scheme that covers most papers. It must give some several codes."""
    others = f"Those with several on a paper: {', '.join(sorted(usable)) or 'none'}."
    if scheme and scheme not in present:
        raise UsageError(f"No chosen paper has a field of the scheme {scheme!r}. {others}")
    if scheme and scheme not in usable:
        raise NotEnoughDataError(
            f"Fields are placed by the papers that they share, and {scheme} gives each paper "
            f"only one. {others}"
        )
    if not usable:
        raise NotEnoughDataError(
            "No chosen paper has two fields of one scheme. Load papers with FoR codes or "
            "categories, or a journal list such as ERA's."
        )
    rank = {name: place for place, name in enumerate(_PRIORITY)}
    return scheme or min(
        usable, key=lambda s: (s not in EDITIONS, -usable[s], rank.get(s, len(rank)), s)
    )


def _at_one_level(uses: dict[str, float], links: list[list[str]]) -> dict[str, str]:
    """Each FoR code's group, or its division if most codes are no finer. `links` lead to 2020."""
    coarse = sum(n for key, n in uses.items() if len(key.partition(":")[2]) == _DIVISION_DIGITS)
    digits = _DIVISION_DIGITS if coarse > sum(uses.values()) / 2 else _GROUP_DIGITS
    length = len(f"{FOR_2020}:") + digits

    def counted_as(key: str) -> str | None:
        if not (links and key.startswith(FOR_2008)):
            return key[:length]
        return _main_heir([link for link in links if link[0].startswith(key)], length)

    return {key: to for key in uses if len(key) >= length and (to := counted_as(key))}


def _main_heir(links: list[list[str]], length: int) -> str | None:
    """One class for one: several would look like codes that the paper shares.

    Each old field has one vote, which its heirs share.
    """
    heirs: dict[str, list[str]] = defaultdict(list)
    for old, new in links:
        heirs[old].append(new[:length])
    votes: dict[str, Fraction] = defaultdict(Fraction)
    for own in heirs.values():
        # Division 45 takes a sliver of many general fields, once for each of its peoples.
        main = [heir for heir in own if not heir.startswith(_INDIGENOUS_STUDIES)] or own
        for heir in main:
            votes[heir] += Fraction(1, len(main))
    return min(votes, key=lambda heir: (-votes[heir], heir), default=None)


def _checked_origins(codes: CodeLists) -> CodeLists:
    """Codes belong to journals if papers of one journal and year agree, whatever their source."""
    rows = pd.DataFrame({name: getattr(codes, name) for name in ("venue", "year", "papers")})
    issues = rows[rows["venue"] >= 0].groupby(["venue", "year"])["papers"].agg(["max", "sum"])
    alike, compared = (issues - 1).sum()
    if compared < len(issues) / 10 or not compared:
        return codes
    if alike >= _JOURNAL_AGREEMENT * compared:
        return replace(codes, origin=np.where(codes.venue >= 0, Origin.JOURNAL, codes.origin))
    if codes.journal_share == 1:
        return replace(codes, origin=np.full_like(codes.origin, Origin.PAPER))
    return codes
