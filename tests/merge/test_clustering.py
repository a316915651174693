import igraph
import numpy as np
import pytest

from scholarmap.loaders.merge import clustering
from scholarmap.loaders.merge.clustering import Marks, Ties, cluster


def clustered(size, groups, marks=()):
    ties = [(item, group, rank) for group, (rank, items) in enumerate(groups) for item in items]
    columns = [
        np.array(rows, np.int64).reshape(-1, width).T for rows, width in ((ties, 3), (marks, 4))
    ]
    return cluster(size, Ties(*columns[0]), Marks(*columns[1])).tolist()


def test_a_weak_tie_cannot_bridge_two_marked_clusters():
    marks = [(0, 7, 100, 1), (2, 7, 200, 1)]
    assert clustered(3, [(1, [1, 2]), (2, [0, 1])], marks) == [0, 1, 1]


def test_a_mark_does_not_hold_back_a_stronger_tie():
    assert clustered(2, [(1, [0, 1])], [(0, 7, 100, 2), (1, 7, 200, 2)]) == [0, 0]


def test_items_that_cannot_join_the_first_of_a_group_still_join_each_other():
    marks = [(0, 7, 100, 1), (1, 7, 200, 1), (2, 7, 200, 1)]
    assert clustered(3, [(1, [0, 1, 2])], marks) == [0, 1, 1]


@pytest.mark.parametrize("seed", range(20))
def test_random_ties_against_igraph(seed, monkeypatch):
    if seed % 2:  # in parts, as millions are
        monkeypatch.setattr(clustering, "_MARKS_AT_ONCE", 3)
        monkeypatch.setattr(clustering, "_ITEMS_AT_ONCE", 5)
    rng = np.random.default_rng(seed)
    pairs = rng.integers(0, 60, (45, 2)).tolist()
    groups = [(1, pair) for pair in pairs]
    components = igraph.Graph(60, pairs).connected_components()
    assert clustered(60, groups) == [min(components[c]) for c in components.membership]

    values = {item: int(rng.integers(3)) for item in range(0, 60, 3)}
    found = clustered(60, groups, [(item, 1, value, 1) for item, value in values.items()])
    held = {c: {values[i] for i in values if found[i] == c} for c in found}
    assert all(len(marks) <= 1 for marks in held.values())
    # A tie is only ever left unmade because of a mark.
    assert all(found[a] == found[b] or len(held[found[a]] | held[found[b]]) == 2 for a, b in pairs)
