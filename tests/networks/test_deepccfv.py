"""DropMax, its rivals, and the cross-modal network's parts against literal versions."""

import pytest
import torch
from torch.nn import functional
from torch.testing import assert_close

from shapeseek.networks.cross_modal import CrossModal
from shapeseek.networks.deepccfv import DeepCCFV
from shapeseek.networks.dgcnn import DGCNN
from shapeseek.networks.drop_max import DropMax, drop_max, drop_views
from shapeseek.networks.triplet_center import triplet_center_loss


def test_drop_max_is_equations_1_and_2_with_one_coin_for_each_row():
    activations = (torch.rand(100, 12, 20) + 0.1).requires_grad_()
    dropped = drop_max(activations, 3, 0.4)
    dropped.sum().backward()
    tossed = 0
    for row, result in zip(activations.flatten(0, 1), dropped.flatten(0, 1), strict=True):
        third_largest = sorted(row.tolist())[-3]
        if not torch.equal(result, row):
            assert result.tolist() == [0 if y >= third_largest else y for y in row.tolist()]
            tossed += 1
    assert tossed / 1200 == pytest.approx(0.4, abs=0.04)
    assert torch.equal(activations.grad, (dropped != 0).float())


def test_drop_max_does_nothing_outside_training_or_at_probability_zero():
    activations = torch.rand(5, 8)
    assert torch.equal(DropMax(3, 1.0).eval()(activations), activations)
    assert torch.equal(DropMax(3, 0.0)(activations), activations)
    assert (DropMax(3, 1.0)(activations) == 0).sum() == 15


def test_drop_views_keeps_a_different_half_of_each_shape_and_never_none():
    views = torch.arange(12.0).expand(20, 12)[..., None]
    kept = [frozenset(shape[:, 0].tolist()) for shape in drop_views(views, 0.5)]
    assert {len(shape) for shape in kept} == {6}
    assert len(set(kept)) > 15
    assert drop_views(views[:, :1], 0.5).shape == (20, 1, 1)


@pytest.mark.parametrize(("width", "before", "after"), [(4096, 500, 50), (1024, 125, 12)])
def test_the_numbers_dropped_are_the_papers_scaled_with_the_width(width, before, after):
    with torch.device("meta"):
        network = DeepCCFV(8, 2, width=width)
    assert (network.drop_before.count, network.drop_after.count) == (before, after)


@pytest.mark.parametrize("drop", ["max", "random", "views", "nothing"])
def test_any_views_in_any_order_give_fc7_and_only_training_drops(drop):
    network, features = DeepCCFV(6, 2, width=128, drop=drop).eval(), torch.randn(8, 5, 6)
    for count in (1, 2, 5):
        pooled = network.fc6(features[:, :count]).relu().max(dim=1).values
        assert_close(network(features[:, torch.randperm(count)]), network.fc7(pooled).relu())
    served = network(features)
    assert torch.equal(network.train()(features), served) == (drop == "nothing")


def test_triplet_center_loss_is_the_literal_hinge():
    vectors, centres, labels = torch.randn(12, 4), torch.randn(3, 4), torch.arange(12) % 3
    vectors[0] = centres[0]
    losses = []
    for vector, label in zip(vectors, labels, strict=True):
        distances = [0.5 * torch.dist(vector, centre).item() ** 2 for centre in centres]
        own = distances.pop(label)
        losses.append(max(0, own + 0.5 - min(distances)))
    assert min(losses) == 0 < max(losses)
    assert triplet_center_loss(vectors, labels, centres, 0.5).item() == pytest.approx(
        sum(losses) / 12
    )


def small_dgcnn():
    return DGCNN(3, widths=(8, 8), neighbours=4, pooled_width=16)


def test_dgcnn_ignores_order_place_and_size_but_not_shape():
    network, points = small_dgcnn().eval(), torch.randn(2, 30, 3)
    vectors = network(points)
    assert_close(network(points[:, torch.randperm(30)] * 40 + 7), vectors)
    assert not torch.allclose(network(points * torch.tensor([1, 1, 0.1])), vectors, atol=1e-3)


def test_training_draws_both_modalities_of_a_class_together():
    network = CrossModal(DeepCCFV(3, 3, width=16), small_dgcnn(), width=8, center_weight=1)
    labels = torch.arange(24) % 3
    views = torch.eye(3)[labels][:, None] + 0.1 * torch.randn(24, 4, 3)
    points = torch.randn(24, 16, 3) * (torch.eye(3)[labels] + 0.1)[:, None]
    optimiser = torch.optim.Adam(network.parameters(), 0.01)
    for _ in range(60):
        optimiser.zero_grad()
        network.loss(views, points, labels).backward()
        optimiser.step()
    by_views, by_points = functional.normalize(network.eval()(views, points), dim=2).unbind(1)
    assert torch.equal(labels[(by_views @ by_points.T).argmax(dim=1)], labels)
    assert torch.equal(network.classify(by_points).argmax(dim=1), labels)
