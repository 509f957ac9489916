import numpy as np
import pytest
from sklearn.metrics import average_precision_score, ndcg_score

from shapeseek import ShapeseekError
from shapeseek.evaluation import RECALLS, accuracy, mean_metrics, measure


def on_a_line(*places):
    """Scores of shapes that stand on a line: the nearer, the more alike."""
    places = np.array(places, float)
    return -np.abs(places[:, None] - places)


def test_every_metric_on_a_case_worked_by_hand():
    # Without the query, the right shapes come at these ranks:
    # a0 (1, 3), a1 (1, 3), a7 (3, 4), b3 (4), b9 (2)
    metrics = measure(on_a_line(0, 1, 3, 7, 9), ["a", "a", "b", "a", "b"])

    assert metrics.strict_map == pytest.approx((5 / 6 + 5 / 6 + 5 / 12 + 1 / 4 + 1 / 2) / 5)
    assert metrics.nearest_neighbour == pytest.approx(2 / 5)
    assert metrics.first_tier == pytest.approx((1 / 2 + 1 / 2) / 5)
    assert metrics.second_tier == pytest.approx(4 / 5)
    # The window is 4 for both classes. a: (mean rank - 1.5) / 3.5; b: (rank - 1) / 4.
    assert metrics.anmrr == pytest.approx((0.5 / 3.5 + 0.5 / 3.5 + 2 / 3.5 + 3 / 4 + 1 / 4) / 5)
    gain = {rank: 1 / np.log2(rank + 1) for rank in (1, 2, 3, 4)}
    of_a = (2 * (gain[1] + gain[3]) + gain[3] + gain[4]) / (gain[1] + gain[2])
    assert metrics.ndcg == pytest.approx((of_a + gain[4] + gain[2]) / 5)
    # With the query: a0, a1 (1, 2, 4); a7 (1, 4, 5), where 2/4 is raised to 3/5; b (1, 5), (1, 3).
    with_query = [2.75 / 3, 2.75 / 3, (1 + 3 / 5 + 3 / 5) / 3, (1 + 2 / 5) / 2, (1 + 2 / 3) / 2]
    assert metrics.top1000_map == pytest.approx(np.mean(with_query))
    half, whole = metrics.precisions[[10, 20]]
    assert RECALLS[10] == 0.5
    assert half == pytest.approx((1 + 1 + 1 / 2 + 1 / 4 + 1 / 2) / 5)
    assert whole == pytest.approx((2 / 3 + 2 / 3 + 1 / 2 + 1 / 4 + 1 / 2) / 5)


def test_a_perfect_ranking_and_the_worst_one():
    labels = np.repeat([0, 1, 2, 3], 3)
    same = (labels[:, None] == labels).astype(float)

    best, worst = measure(same, labels), measure(-same, labels)

    assert best.percentages() == dict.fromkeys(best.percentages(), 100) | {"anmrr": 0}
    assert (best.precisions == 1).all()
    assert (worst.nearest_neighbour, worst.second_tier, worst.anmrr) == (0, 0, 1)


@pytest.mark.parametrize("seed", range(3))
def test_map_and_ndcg_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    labels = rng.integers(4, size=60)
    scores = rng.normal(size=(60, 60)) + (labels[:, None] == labels)
    others = ~np.eye(60, dtype=bool)
    truth = (labels[:, None] == labels)[others].reshape(60, 59)
    rest = scores[others].reshape(60, 59)

    metrics = measure(scores, labels)

    expected = np.mean(list(map(average_precision_score, truth, rest)))
    assert metrics.strict_map == pytest.approx(expected)
    assert metrics.ndcg == pytest.approx(ndcg_score(truth, rest))


def test_top1000_agrees_with_a_literal_loop_on_a_longer_list():
    rng = np.random.default_rng(0)
    labels = rng.integers(60, size=1200)
    scores = rng.normal(size=(1200, 1200))
    values = []
    for query, row in enumerate(scores):
        hits = np.flatnonzero(labels[np.argsort(-row)[:1000]] == labels[query])
        precisions = [(found + 1) / (place + 1) for found, place in enumerate(hits)]
        values.append(np.mean([max(precisions[n:]) for n in range(len(hits))]))

    assert measure(scores, labels).top1000_map == pytest.approx(np.mean(values))


def test_ties_count_against_the_query_in_any_file_order():
    labels = np.repeat([0, 1], 10)
    assert measure(np.zeros((20, 20)), labels).first_tier == 0

    rng = np.random.default_rng(0)
    scores = rng.integers(3, size=(20, 20))
    order = rng.permutation(20)
    shuffled = measure(scores[np.ix_(order, order)], labels[order])
    assert shuffled.percentages() == measure(scores, labels).percentages()


def test_a_shape_alone_in_its_class_is_in_the_gallery_but_is_no_query():
    assert measure(on_a_line(0, 1, 3), ["a", "lone", "a"]).strict_map == 1 / 2


def test_scores_that_cannot_be_measured_are_refused():
    with pytest.raises(ShapeseekError, match="not finite"):
        measure(np.full((2, 2), np.nan), [0, 0])
    with pytest.raises(ShapeseekError, match="no class has two"):
        measure(np.eye(2), [0, 1])
    with pytest.raises(ValueError, match="do not fit"):
        measure(np.eye(3), [0, 0])


def test_means_and_accuracy():
    labels = np.array([0, 0, 1, 1])
    same = (labels[:, None] == labels).astype(float)
    mean = mean_metrics([measure(same, labels), measure(-same, labels)])
    assert mean.strict_map == pytest.approx((1 + 1 / 3) / 2)
    assert accuracy(np.array([[0.9, 0.1], [0.4, 0.6], [0.2, 0.8], [0, 1]]), labels) == 3 / 4
