import numpy as np

from shapeseek.ranking import ties


def test_size_does_not_reorder_different_shapes_that_score_alike():
    spread = np.array([(30, 20, 10), (3, 2, 0.5), (3, 2, 1), (3.01, 2, 1)])
    scales, ratios = ties.proportions(spread, np.array([100, 1, 1, 1]))
    scores = np.array([0.9, 0.899, 0.898, 0.897])
    rows = ties.nearer_size_first(
        np.arange(4), scores, scales - scales[3], ratios - ratios[0], np.ones(4, bool)
    )
    assert rows.tolist() == [2, 1, 3, 0]


def test_the_very_mesh_rescaled_beats_a_lookalike_unless_that_is_near_in_size():
    scores, ratios = np.array([1, 0.999]), np.array([[0, 0, 1e-7], [0, 0, 3e-4]])
    for lookalike, first in ((1.0, 0), (0.5, 1), (0.01, 1)):
        rows = ties.nearer_size_first(
            np.arange(2), scores, np.array([2, lookalike]), ratios, np.ones(2, bool)
        )
        assert rows[0] == first
