"""Which items are one thing, given reasons to join them and reasons to keep them apart."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Integers = NDArray[np.signedinteger]

_ITEMS_AT_ONCE, _MARKS_AT_ONCE = 200_000, 4_000_000
_SPREAD = np.int64(0x5851F42D4C957F2D)


class Ties(NamedTuple):
    """The items of a group are one thing, unless marks forbid it.

    Rows are ordered by group, and groups from the strongest rank (0) to the weakest.
    """

    item: Integers
    group: Integers
    rank: Integers


class Marks(NamedTuple):
    """Two clusters stay apart if both have values in a namespace and they share none.

    A namespace holds back only ties of `rank` or weaker.
    """

    item: Integers
    namespace: Integers
    value: Integers
    rank: Integers


def cluster(size: int, ties: Ties, marks: Marks) -> Integers:
    """For each of `size` items, the lowest item of its cluster."""
    component = _components(size, ties)
    # Nearly all components contradict no mark. Only the others are joined tie by tie.
    contested = _contested(component, marks)
    # A part at a time, since the joiner holds about a kilobyte for each item.
    parts = int(contested.sum()) // _ITEMS_AT_ONCE + 1
    part_of = np.where(contested, component % parts, -1)
    for part in range(parts):
        tied, marked = part_of[ties.item] == part, part_of[marks.item] == part
        joiner = _Joiner(Marks(*(column[marked] for column in marks)))
        joiner.join(Ties(*(column[tied] for column in ties)))
        items = np.flatnonzero(part_of == part)
        component[items] = [size + joiner.root(item) for item in items.tolist()]

    lowest = np.full(2 * size, size, np.int64)
    np.minimum.at(lowest, component, np.arange(size))
    return np.asarray(lowest[component], np.int64)


def _components(size: int, ties: Ties) -> Integers:
    follows = ties.group[1:] == ties.group[:-1]
    edges = ties.item[:-1][follows], ties.item[1:][follows]
    graph = coo_array((np.ones(len(edges[0]), bool), edges), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


def _contested(component: Integers, marks: Marks) -> NDArray[np.bool_]:
    owners = component.astype(np.int32)[marks.item]
    parts = len(owners) // _MARKS_AT_ONCE + 1
    part_of = np.where(np.bincount(component) > 1, np.arange(component.max() + 1) % parts, -1)
    part_of, is_contested = part_of.astype(np.int16)[owners], np.zeros(len(component), bool)
    for part in range(parts):
        rows = np.flatnonzero(part_of == part)
        # One sort key for both is many times faster. A collision only has more joined tie by tie.
        group = marks.namespace[rows] + owners[rows] * _SPREAD
        order = np.argsort(group)
        rows, group = rows[order], group[order]
        value = marks.value[rows]
        clashes = np.flatnonzero((group[1:] == group[:-1]) & (value[1:] != value[:-1]))
        is_contested[owners[rows[clashes]]] = is_contested[owners[rows[clashes + 1]]] = True
    return is_contested[component]


class _Joiner:
    """Union-find in which each root carries its cluster's marks."""

    def __init__(self, marks: Marks) -> None:
        self._parent: dict[int, int] = {}
        self._marks: dict[int, dict[int, set[int]]] = defaultdict(dict)
        self._rank: dict[int, int] = {}
        for item, namespace, value, rank in zip(*(c.tolist() for c in marks), strict=True):
            self._marks[item].setdefault(namespace, set()).add(value)
            self._rank[namespace] = rank

    def root(self, item: int) -> int:
        root = item
        while root in self._parent:
            root = self._parent[root]
        if root != item:
            self._parent[item] = root
        return root

    def join(self, ties: Ties) -> None:
        current, roots = None, []
        for item, group, rank in zip(*(column.tolist() for column in ties), strict=True):
            root = self.root(item)
            if group != current:
                current, roots, seen = group, [root], {root}
            elif root not in seen:
                seen.add(root)
                for index, other in enumerate(roots):
                    if (joined := self._union(root, other, rank)) is not None:
                        roots[index] = joined
                        break
                else:
                    roots.append(root)

    def _union(self, a: int, b: int, rank: int) -> int | None:
        if len(self._marks[a]) > len(self._marks[b]):
            a, b = b, a
        small, large = self._marks[a], self._marks[b]
        for namespace, values in small.items():
            others = large.get(namespace)
            if others and rank >= self._rank[namespace] and values.isdisjoint(others):
                return None
        for namespace, values in self._marks.pop(a).items():
            large.setdefault(namespace, set()).update(values)
        self._parent[a] = b
        return b
