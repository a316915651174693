"""The parts of a suggestion against independent references, and what they may not see."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array, random_array
from scipy.special import softmax

from scholarmap.analytics import suggestion_scores
from scholarmap.analytics.clues import Clues, compact, incidence, similarities
from scholarmap.analytics.label_ranking import Ranker, fit_blend
from scholarmap.analytics.margin_classifier import row_weights
from scholarmap.analytics.sparse_svd import unit_rows
from scholarmap.home import caches


def test_the_classifier_minimises_its_loss():
    rng = np.random.default_rng(0)
    rows = compact(unit_rows(csr_array(rng.random((40, 12)) ** 4)))
    member, costs = rng.random((40, 2)) < 0.3, rng.uniform(0.1, 1, 40).astype(np.float32)
    planes = rows.T @ row_weights(rows, member, costs, passes=60)

    def loss(plane, own):
        short = np.where(own, 1 - rows @ plane, rows @ plane).clip(0)
        return plane @ plane / 2 + costs @ short**2

    for plane, own in zip(planes.T, member.T, strict=True):
        assert plane == pytest.approx(minimize(loss, np.zeros(12), (own,)).x, abs=1e-3)


def test_the_blend_recovers_planted_weights():
    rng, planted = np.random.default_rng(0), np.array([0.3, -1.0, 2.0])
    features = rng.standard_normal((4000, 6, 3), np.float32)
    right = rng.multinomial(1, softmax(features @ planted, axis=1)).astype(np.float32)
    assert fit_blend(features, np.ones_like(right), right) == pytest.approx(planted, abs=0.1)


@pytest.fixture(scope="module")
def succession():
    """Two subjects. Journal 2 takes the first over from journal 0 in the last three years."""
    subject, years = np.arange(600) % 2, 2000 + np.arange(600) // 30
    noise = random_array((600, 50), density=0.2, rng=0).toarray()
    text = compact(unit_rows(csr_array(np.hstack([2 * np.eye(2)[subject], noise]))))
    none = incidence([[]] * 600, 3)
    journal = np.where((subject == 0) & (years > 2016), 2, subject)
    return Clues(text, none, incidence([[]] * 600, 600), none, none), years, journal


def test_a_journal_that_has_taken_over_comes_first(succession):
    clues, years, journal = succession
    ranker = Ranker.fit(clues, years, incidence(journal[:, None], 3), np.arange(570), "journals")
    assert ranker.rank(clues[np.arange(570, 600)], clues).labels[:, 0].tolist() == [2, 1] * 15


def test_held_out_labels_change_nothing_and_nor_does_storing(succession, tmp_path):
    clues, years, journal = succession
    one, other = (
        Ranker.fit(clues, years, incidence(labels[:, None], 3), np.arange(570), "journals")
        for labels in (journal, np.where(years < 2019, journal, 0))
    )
    assert caches.write(tmp_path / "ranker", other)
    stored, asked = caches.read(tmp_path / "ranker", Ranker), clues[np.arange(570, 600)]
    assert np.array_equal(one.rank(asked, clues).shares, stored.rank(asked, clues).shares)
    assert not caches.write(tmp_path / "ranker" / "below a file", other)


def test_bm25_follows_its_formula():
    counts = np.random.default_rng(0).poisson(0.5, (30, 20))
    near, scores = suggestion_scores.bm25_nearest(csr_array(counts[:1]), csr_array(counts))
    spread, lengths = (counts > 0).sum(axis=0), counts.sum(axis=1, keepdims=True)
    saturated = counts * 2.2 / (counts + 1.2 * (0.25 + 0.75 * lengths / lengths.mean()))
    expected = saturated * np.log(1 + (30 - spread + 0.5) / (spread + 0.5)) @ counts[0]
    assert scores[0] == pytest.approx(expected[near[0]], rel=1e-5)
    assert scores[0] == pytest.approx(np.sort(expected)[::-1], rel=1e-5)


def test_measures_by_hand():
    ranking, truth = np.array([[1, 2, 0], [2, -1, -1]]), incidence([[0, 2], [0]], 3)
    expected = {"top_1": 0, "top_5": 0.5, "top_10": 0.5, "precision": 0.25}
    assert suggestion_scores.measures(ranking, truth) == expected


@pytest.mark.parametrize("asked", [3, 700])
def test_similarities_are_the_products_of_rows_however_many_are_asked(asked):
    rows = compact(random_array((asked + 20_000, 40), density=0.1, format="csr", rng=0))
    blocks = list(similarities(rows[:asked], rows[asked:]))
    expected = rows[:asked].toarray() @ rows[asked:].toarray().T
    np.testing.assert_allclose(np.concatenate(blocks), expected, atol=1e-5)
