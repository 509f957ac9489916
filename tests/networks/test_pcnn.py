"""Each of PCNN's equations against a literal, slow version of it."""

import copy
import itertools
import math

import pytest
import torch
from torch.nn import functional
from torch.testing import assert_close

from shapeseek.networks.discrimination_loss import average_view_loss, weighted_view_loss
from shapeseek.networks.edge_conv import nearest_neighbours
from shapeseek.networks.mvcnn import MVCNN
from shapeseek.networks.patch_conv import PatchConv
from shapeseek.networks.pcnn import PCNN
from shapeseek.networks.weighted_views import AdaptiveWeightedViews


def literal_patch_conv(layer, patches):
    """Equation 1 with every edge written out, through PyTorch's own convolution and BatchNorm."""
    places = list(itertools.product(*map(range, patches.shape[1:4])))
    shapes = []
    for shape in patches:
        nodes = [
            torch.cat([shape[view, row, column], torch.tensor([row, column, view])])
            if layer.coordinates
            else shape[view, row, column]
            for view, row, column in places
        ]
        edges = []
        for i, place in enumerate(places):
            distances = torch.stack([torch.dist(shape[place], shape[other]) for other in places])
            near = distances.argsort()[: layer.neighbours]
            edges.append(torch.stack([torch.cat([nodes[i], nodes[j] - nodes[i]]) for j in near]))
        shapes.append(torch.stack(edges))
    edges = torch.stack(shapes).permute(0, 3, 1, 2)  # (B, 2C, patches, K)
    convolved = functional.conv2d(edges, layer.edges.linear.weight[:, :, None, None])
    normalised = layer.edges.norm(convolved.flatten(2)).reshape_as(convolved)
    best = functional.leaky_relu(normalised, 0.2).max(dim=3).values
    return best.transpose(1, 2).reshape(*patches.shape[:4], -1)


def literal_weighted_views(layer, views):
    """Equations 2 to 4 for one shape (V, C)."""
    count = len(views)
    mixed = [
        layer.mix.bias
        + sum(layer.mix.weight[:, :, t] @ views[(j + t - 1) % count] for t in range(3))
        for j in range(count)
    ]
    pooled = torch.stack(mixed).max(dim=0).values
    cosines = [f @ pooled / ((f @ f).sqrt() * (pooled @ pooled).sqrt()) for f in mixed]
    weights = [s.exp() / sum(other.exp() for other in cosines) for s in cosines]
    return torch.stack([a * f for a, f in zip(weights, mixed, strict=True)]), torch.stack(weights)


def softmax_loss(logits, label):
    return -(logits[label].exp() / logits.exp().sum()).log()


@pytest.mark.parametrize("coordinates", [True, False])
@pytest.mark.parametrize("training", [True, False])
def test_patch_conv_is_equation_1_in_values_gradients_and_statistics(coordinates, training):
    fast = PatchConv(6, neighbours=4, coordinates=coordinates).train(training)
    with torch.no_grad():  # a negative scale turns the maximum into a minimum
        fast.edges.norm.weight.normal_()
        fast.edges.norm.bias.normal_()
        fast.edges.norm.running_mean.normal_()
    slow = copy.deepcopy(fast)
    patches = (torch.randn(2, 3, 2, 4, 6) + 2).requires_grad_()
    ours, theirs = fast(patches), literal_patch_conv(slow, patches)
    assert_close(ours, theirs, atol=1e-4, rtol=1e-4)

    direction = torch.randn_like(ours)
    assert_close(
        torch.autograd.grad(ours, [patches, *fast.parameters()], direction),
        torch.autograd.grad(theirs, [patches, *slow.parameters()], direction),
        atol=1e-3,
        rtol=1e-3,
    )
    assert_close(fast.edges.norm.running_mean, slow.edges.norm.running_mean)
    assert_close(fast.edges.norm.running_var, slow.edges.norm.running_var)
    with torch.no_grad():
        assert_close(fast(patches), theirs, atol=1e-4, rtol=1e-4)


def test_patch_conv_has_the_papers_sizes():
    layer = PatchConv(512)
    assert layer.edges.linear.weight.shape == (515, 1030)
    assert layer(torch.rand(1, 12, 7, 7, 512)).shape == (1, 12, 7, 7, 515)


def test_neighbours_are_right_far_from_the_origin_and_under_mixed_precision():
    nodes = torch.randn(2, 40, 3) + 1000
    with torch.autocast("cpu", dtype=torch.bfloat16):
        found = nearest_neighbours(nodes, 5)
    expected = torch.cdist(nodes.double(), nodes.double()).argsort(dim=2)[..., :5]
    assert torch.equal(found.sort().values, expected.sort().values)


def test_weighted_view_layer_is_equations_2_to_4():
    layer, views = AdaptiveWeightedViews(5), torch.randn(2, 6, 5)
    for shape, weighted, weights in zip(views, *layer(views), strict=True):
        assert_close((weighted, weights), literal_weighted_views(layer, shape))


def test_average_view_loss_is_equation_7():
    logits, labels = torch.randn(2, 4, 3), torch.tensor([2, 0])
    losses = [softmax_loss(logits[b, j], labels[b]) for b in range(2) for j in range(4)]
    assert_close(average_view_loss(logits, labels), sum(losses) / 8)


def test_weighted_view_loss_is_equation_8_clamped_and_detached():
    logits, labels = torch.randn(1, 4, 3, requires_grad=True), torch.tensor([1])
    weights = torch.tensor([[0.1, 0.1, 0.2, 0.6]], requires_grad=True)
    loss = weighted_view_loss(logits, labels, weights)
    emphasis = [0.4, 0.4, 0.3, 0]
    assert_close(loss, sum(e * softmax_loss(logits[0, j], 1) for j, e in enumerate(emphasis)))
    loss.backward()
    assert weights.grad is None


def test_whole_network_is_equations_5_and_6():
    network = PCNN(4, 3, neighbours=3).eval()
    patches, label = torch.randn(1, 5, 2, 2, 4), 2
    views = literal_patch_conv(network.patch_conv, patches)[0].mean(dim=(1, 2))
    weighted, weights = literal_weighted_views(network.weigh, views)
    fused = sum(weighted)
    view_loss = sum(
        (2 / 5 - weight) * softmax_loss(network.view_classifier(view), label)
        for view, weight in zip(weighted, weights, strict=True)
    )
    expected = 0.5 * softmax_loss(network.classifier(fused), label) + 0.5 * view_loss
    assert_close(network(patches)[0], fused)
    assert_close(network.loss(patches, torch.tensor([label])), expected)


@pytest.mark.parametrize("convolution", ["patch", "edge", "none"])
@pytest.mark.parametrize(
    ("pooling", "view_loss"),
    [("max", "none"), ("weighted", "none"), ("weighted", "average"), ("weighted", "weighted")],
)
def test_every_ablation_trains_all_its_weights_in_mixed_precision(convolution, pooling, view_loss):
    network = PCNN(4, 3, convolution, 3, pooling, view_loss, adapter=True)
    features = torch.randn((2, 4, 2, 2, 4) if network.reads_patches else (2, 4, 4))
    with torch.autocast("cpu", dtype=torch.bfloat16):
        loss = network.loss(features, torch.tensor([0, 1]))
    loss.backward()
    assert math.isfinite(loss.item())
    assert all(weight.grad.abs().sum() > 0 for weight in network.parameters())


def test_mvcnn_is_the_maximum_with_an_optional_view_loss():
    features, labels = torch.randn(2, 4, 5), torch.tensor([0, 1])
    network = MVCNN(5, 3, view_loss="average")
    pooled = features.max(dim=1).values
    model_loss = functional.cross_entropy(network.classifier(pooled), labels)
    view_loss = average_view_loss(network.view_classifier(features), labels)
    assert_close(network(features), pooled)
    assert_close(network.loss(features, labels), (model_loss + view_loss) / 2)


def test_a_unit_vector_is_classified_as_the_vector_was_in_training():
    network, features = MVCNN(16, 3), 10 + torch.randn(64, 4, 16)
    for _ in range(80):
        logits = network.classifier(network(features))
    from_unit = network.classify(functional.normalize(network(features)))
    assert torch.equal(from_unit.argmax(dim=1), logits.argmax(dim=1))
    assert_close(from_unit, logits, rtol=0.1, atol=0)
