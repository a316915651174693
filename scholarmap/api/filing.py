"""A space's items in the fields of one scheme."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from scholarmap.api.backend import Backend
from scholarmap.api.concept_disciplines import Class as Class
from scholarmap.api.concept_disciplines import Hierarchy, read_hierarchy
from scholarmap.api.spaces import OpenSpace, closest_names, loosely, open_space
from scholarmap.model.errors import NotEnoughDataError, UnknownNameError, UsageError
from scholarmap.model.space import SpaceId
from scholarmap.store import filing as stored
from scholarmap.store.database import Database

FIELD_PREFIX = "field:"  # marks a name as a whole field's, where it could be an item's
TIED = "Multi-interdisciplinary"  # shown as the field of a concept that no one discipline leads


@dataclass(frozen=True, eq=False)
class Filing:
    scheme: str | None  # None if nothing files the items
    classes: dict[str, Class]  # ordered by key
    filed: list[list[str]]  # for each item, the keys of the classes that it is filed in directly
    through_papers: bool = False  # the graph has no links that say so
    # For concepts of a hierarchy, the keys of the roots with most paths to each.
    disciplines: list[list[str]] | None = None

    @cached_property
    def _lineages(self) -> dict[str, set[str]]:
        """Each class in use, with all above it. A thesaurus may have cycles."""
        lineages: dict[str, set[str]] = {key: set() for keys in self.filed for key in keys}
        for key, lineage in lineages.items():
            waiting = {key}
            while waiting:
                lineage |= waiting
                waiting = {up for at in waiting for up in self.classes[at].parents} - lineage
        return lineages

    @cached_property
    def members(self) -> dict[str, list[int]]:
        """The items in or under each class that has any. A discipline holds those that it leads."""
        members: dict[str, list[int]] = {}
        for item, keys in enumerate(self.filed):
            above = set[str]().union(*(self._lineages[key] for key in keys))
            if self.disciplines is not None:
                own = self.disciplines[item]
                above = {key for key in above - self._roots if self.classes[key].parents}
                above.update(own if len(own) == 1 else [])
            for key in above:
                members.setdefault(key, []).append(item)
        return dict(sorted(members.items()))

    @cached_property
    def _roots(self) -> set[str]:
        return {key for keys in self.disciplines or [] for key in keys}

    @property
    def tops(self) -> list[Class]:
        """The broadest classes that have members."""
        found = map(self.classes.__getitem__, self.members)
        return [one for one in found if not one.parents or one.key in self._roots]

    @cached_property
    def broadest(self) -> list[list[str]]:
        """For each item, the top class that most of its classes are under; several if they tie."""
        if self.disciplines is not None:
            return self.disciplines

        def leading(keys: list[str]) -> list[str]:
            above = (up for key in keys for up in self._lineages[key])
            votes = Counter(up for up in above if not self.classes[up].parents)
            return sorted(top for top, count in votes.items() if count == max(votes.values()))

        return [leading(keys) for keys in self.filed]

    @property
    def sole_fields(self) -> list[str | None]:
        """Each item's top class, if it has just one and that one names a subject."""
        general = {
            key
            for key, found in self.classes.items()
            if found.name.lower().startswith("multidisciplinary")
        }
        return [
            keys[0] if len(keys) == 1 and keys[0] not in general else None for keys in self.broadest
        ]

    @property
    def field_names(self) -> list[str | None]:
        """One broad field for each item, to show beside it."""
        names = [self.classes[keys[0]].name if keys else None for keys in self.broadest]
        for item, keys in enumerate(self.disciplines or []):
            if len(keys) > 1:
                names[item] = TIED
        return names

    def require(self, kind: str) -> None:
        if not self.members:
            raise NotEnoughDataError(
                f"None of the {kind} that have vectors is filed under a field. "
                "Load a journal list or a scheme that covers them."
            )

    def named(self, name: str) -> list[Class]:
        """The classes with members that `name` fits. A top class goes before its namesakes."""
        fits = called(map(self.classes.__getitem__, self.members), name.removeprefix(FIELD_PREFIX))
        return [found for found in fits if not found.parents] or fits

    def find(self, name: str) -> Class:
        if fits := self.named(name):
            return only_one(fits, name)
        raise UnknownNameError(self.lacks(name))

    def lacks(self, name: str) -> str:
        """What to say of a name that fits no class."""
        known = [self.classes[key].name for key in self.members]
        close = closest_names(name.removeprefix(FIELD_PREFIX), known)
        return (
            f"No field of the scheme {self.scheme} that holds an item is called {name!r}. "
            "--scheme chooses another scheme. The closest fields are:"
        ) + "".join(f"\n  {name}" for name in close)


def called(classes: Iterable[Class], name: str) -> list[Class]:
    """Those that have `name` as their key, code or name."""
    exact, loose = name.strip().lower(), loosely(name)
    return [
        found
        for found in classes
        if (exact and exact in (found.key.lower(), found.code.lower()))
        or (loose and loose == loosely(found.name))
    ]


def only_one(fits: Sequence[Class], name: str) -> Class:
    if len(fits) > 1:
        listed = "".join(f"\n  {found.key}  {found.name}" for found in fits)
        raise UnknownNameError(f"{name!r} fits {len(fits)} fields. Give one's key:{listed}")
    return fits[0]


def open_filed(backend: Backend, kind: str, scheme: str | None) -> tuple[OpenSpace, Filing]:
    """For fields and concepts `scheme` chooses the space; for other kinds, the fields."""
    has_schemes = SpaceId(kind).has_schemes

    def read(db: Database) -> tuple[OpenSpace, Filing]:
        opened = open_space(backend, kind, scheme if has_schemes else None)
        space = opened.space
        if kind == "fields":
            own = read_classes(db, "Field", space.id.scheme)
            return opened, Filing(space.id.scheme, own, _under_parents(own, space.keys))
        if kind == "concepts":
            filing = by_discipline(open_hierarchy(backend, space.id.scheme), space.keys)
            if filing.tops:
                return opened, filing
        schemes = stored.filed_under(db, space.id)
        wanted = None if has_schemes else scheme
        if wanted and wanted not in schemes:
            raise UsageError(
                f"The scheme {wanted!r} files none of the {kind} that have vectors. "
                f"Those that do: {', '.join(schemes) or 'none'}."
            )
        if not schemes:
            return opened, Filing(None, {}, [[] for _ in space.keys])
        chosen = wanted or next(iter(schemes))
        filed = [schemes[chosen].get(key, []) for key in space.keys]
        return opened, Filing(
            chosen, read_classes(db, "Field", chosen), filed, kind in stored.THROUGH
        )

    backend.require_graph()
    return backend.ask(read, remember_as=("filing", kind, scheme))


def open_hierarchy(backend: Backend, scheme: str | None) -> Hierarchy:
    return backend.ask(lambda db: read_hierarchy(db, scheme), remember_as=("hierarchy", scheme))


def by_discipline(hierarchy: Hierarchy, keys: Sequence[str]) -> Filing:
    classes = {found.key: found for found in sorted(hierarchy.classes)}
    leaders = [[hierarchy.classes[at].key for at in hierarchy.ancestry[k].leaders] for k in keys]
    return Filing(hierarchy.scheme, classes, _under_parents(classes, keys), disciplines=leaders)


def _under_parents(classes: dict[str, Class], keys: Sequence[str]) -> list[list[str]]:
    return [sorted(classes[key].parents) or [key] for key in keys]


def read_classes(db: Database, label: str, scheme: str | None) -> dict[str, Class]:
    return {row[0]: Class(*row) for row in stored.classes(db, label, scheme)}
