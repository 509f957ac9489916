import numpy as np
import pytest

from shapeseek.evaluation import (
    CROSS_MODAL_COLUMNS,
    measure,
    measure_by_views,
    measure_cross_modal,
    measure_rankings,
    rerank_by_class,
    rerank_by_posteriors,
    rerank_by_reciprocal_neighbours,
    similarity,
)

LABELS = np.repeat(np.arange(4), 8)


def noisy(*shape, noise, seed=0):
    """(32, ..., 4) vectors that point at their class, more or less."""
    centres = np.eye(4)[LABELS].reshape(32, *[1] * len(shape), 4)
    return centres + np.random.default_rng(seed).normal(0, noise, (32, *shape, 4))


def test_similarity_ranks_as_distance_between_unit_vectors_does():
    vectors = noisy(noise=1)
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    distances = np.linalg.norm(units[:, None] - units, axis=2)
    assert (np.argsort(-similarity(vectors)) == np.argsort(distances)).all()


def test_reranking_puts_the_predicted_class_first_and_keeps_the_order_within():
    scores = np.tile([1.0, 0.9, -1.0, 0.5, 0.7], (5, 1))
    probabilities = np.array([[0.6, 0.4], [0.1, 0.9], [0.99, 0.01], [0.3, 0.7], [0.6, 0.4]])

    assert np.argsort(-rerank_by_class(scores, probabilities)[0]).tolist() == [0, 4, 2, 1, 3]
    # The chances of sharing shape 0's class: 0.52, 0.42, 0.598, 0.46, and 0.52 again.
    assert np.argsort(-rerank_by_posteriors(scores, probabilities)[0]).tolist() == [2, 0, 4, 3, 1]


def test_reranking_follows_the_predictions_not_the_labels():
    scores = similarity(noisy(noise=0.4))
    right = measure_rankings(scores, LABELS, np.eye(4)[LABELS])
    wrong = measure_rankings(scores, LABELS, np.eye(4)[np.arange(32) % 4])

    for name in ("by_class", "by_posteriors"):
        assert wrong[name].strict_map < right["plain"].strict_map < right[name].strict_map == 1
    assert list(measure_rankings(scores, LABELS)) == ["plain", "reciprocal"]


def literal_reciprocal(scores, k1, k2, weight):
    """Equations 3 to 12 of Zhong et al., with sets."""
    distances = scores.max(axis=1, keepdims=True) - scores
    distances /= distances.max(axis=1, keepdims=True)
    order = np.argsort(distances)

    def mutual(p, k):
        return {g for g in order[p, : k + 1] if p in order[g, : k + 1]}

    codes = np.zeros_like(scores)
    for p, code in enumerate(codes):
        members = mutual(p, k1)
        for q in mutual(p, k1):
            if 3 * len(mutual(p, k1) & mutual(q, k1 // 2)) >= 2 * len(mutual(q, k1 // 2)):
                members |= mutual(q, k1 // 2)
        code[[*members]] = np.exp(-distances[p, [*members]])
        code /= code.sum()
    codes = codes[order[:, :k2]].mean(axis=1)
    overlap = np.minimum(codes[:, None], codes).sum(2) / np.maximum(codes[:, None], codes).sum(2)
    return -((1 - weight) * (1 - overlap) + weight * distances)


@pytest.mark.parametrize("settings", [(7, 3, 0.3), (4, 1, 0), (20, 6, 0.3), (50, 40, 0.5)])
def test_reciprocal_reranking_follows_its_paper(settings):
    scores = similarity(noisy(noise=0.6))
    expected = literal_reciprocal(scores, *settings)
    np.testing.assert_allclose(
        rerank_by_reciprocal_neighbours(scores, *settings), expected, 0, 1e-9
    )


@pytest.mark.parametrize("noise", [0, 0.5])
def test_reciprocal_reranking_does_not_depend_on_the_order_of_equal_shapes(noise):
    scores = similarity(noisy(noise=noise).round() + 0.25).round(9)
    order = np.random.default_rng(0).permutation(32)
    shuffled = rerank_by_reciprocal_neighbours(scores[order][:, order], 4, 3)
    expected = rerank_by_reciprocal_neighbours(scores, 4, 3)[order][:, order]
    np.testing.assert_allclose(shuffled, expected, atol=1e-12)


def test_queries_draw_distinct_views_ten_times_and_more_views_do_better():
    features = noisy(12, noise=0.9)
    draws = []

    def describe(chosen):
        draws.append(chosen)
        vectors = features[np.arange(32)[:, None], chosen].mean(axis=1)
        return vectors, vectors

    gallery = features.mean(axis=1)
    one, four, twelve = measure_by_views(describe, gallery, LABELS, counts=[1, 4, 12])

    assert [chosen.shape[1] for chosen in draws] == [1] * 10 + [4] * 10 + [12]
    assert all((np.diff(chosen) > 0).all() for chosen in draws)
    assert len(np.unique(draws[0])) > 6
    assert not np.array_equal(draws[0], draws[1])
    assert one.metrics.strict_map < four.metrics.strict_map < twelve.metrics.strict_map
    assert one.accuracy < four.accuracy < twelve.accuracy
    assert twelve.metrics.strict_map == measure(similarity(gallery), LABELS).strict_map
    (again,) = measure_by_views(describe, gallery, LABELS, counts=[4])
    assert again.metrics.strict_map == four.metrics.strict_map


def test_cross_modal_columns_pair_the_right_queries_and_databases():
    clouds, all_views = noisy(noise=0.3, seed=1), noisy(noise=0.5, seed=2)
    single = noisy(noise=0.8, seed=3)
    vectors = {"cloud": clouds, "all views": all_views, "1 view": single}

    results = measure_cross_modal(clouds, all_views, np.stack([single] * 3, axis=1), LABELS)

    assert list(results) == list(CROSS_MODAL_COLUMNS)
    assert len(results) == 7
    for (query, database), metrics in results.items():
        expected = measure(similarity(vectors[query], vectors[database]), LABELS)
        assert metrics.strict_map == pytest.approx(expected.strict_map)
