import pytest
import torch
from torch.nn import functional

from shapeseek.networks.view_sets import ViewSets

CLASSES, CHANNELS = 3, 16


def shapes(count, views=6):
    """A class shows in one feature of its own. The last feature never varies."""
    labels = torch.arange(count) % CLASSES
    features = torch.randn(count, views, CHANNELS)
    features += 6 * functional.one_hot(labels, CHANNELS)[:, None]
    features[..., -1] = 1
    return features, labels


@pytest.fixture(
    params=[
        {},
        {"members": (4, CHANNELS)},
        {"weighted": True, "drop_max": 0.4},
        {"patches": (4, 2)},
    ]
)
def head(request):
    head = ViewSets(CHANNELS, CLASSES, width=32, **request.param)
    adam = torch.optim.Adam(head.parameters(), 5e-3)
    for _ in range(60):
        adam.zero_grad()
        head.loss(*shapes(24)).backward()
        adam.step()
    return head.eval().requires_grad_(False)


@pytest.mark.parametrize("views", [1, 3, 20])
def test_any_number_of_views_in_any_order_gives_the_class(head, views):
    features, labels = shapes(30, views)
    vectors = head(features)
    assert torch.equal(head.classify(vectors).argmax(dim=1), labels)
    torch.testing.assert_close(head(features.flip(1)), vectors)


def test_a_unit_vector_keeps_its_probabilities(head):
    vectors = head(shapes(9)[0] / 3)
    probabilities = head.classify(functional.normalize(vectors)).softmax(dim=1)
    torch.testing.assert_close(probabilities, vectors[:, :CLASSES])


def test_a_lookalike_comes_first_and_the_rest_of_the_class_next(head):
    features, labels = shapes(30)
    query = functional.normalize(head(features[:1, 1:]))
    order = (query @ functional.normalize(head(features)).T)[0].argsort(descending=True)
    assert order[0] == 0
    assert set(labels[order[:10]].tolist()) == {0}


def test_a_feature_that_never_varied_in_training_cannot_decide_the_class(head):
    features, labels = shapes(30)
    features[..., -1] = 0
    assert torch.equal(head.classify(head(features)).argmax(dim=1), labels)


def test_patches_learn_from_those_of_the_other_views_of_their_own_shape():
    head = ViewSets(CHANNELS, CLASSES, patches=(4, 2)).eval()
    features = torch.randn(2, 3, CHANNELS)
    together = head(features)
    torch.testing.assert_close(head(features[:1]), together[:1])
    assert together.shape == (2, CLASSES + CHANNELS - 4 * 2 + 2)

    # Copies of a view would change nothing if each were convolved alone.
    copies = head(features[:, :1].repeat(1, 4, 1))
    assert not torch.allclose(copies, head(features[:, :1]), atol=1e-4)


def test_a_member_reads_only_its_share_of_the_features():
    head = ViewSets(CHANNELS, CLASSES, members=(4, 6)).eval()
    features = torch.randn(5, 3, CHANNELS)

    def probabilities(zeroed):
        return head(features.index_fill(2, torch.tensor(zeroed), 0))[:, :CLASSES]

    assert torch.equal(probabilities([6]), probabilities([7, 15]))
    assert not torch.allclose(probabilities([5]), probabilities([6]))
