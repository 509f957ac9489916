"""The head of the recipes `quick` and `thorough`, which is ours and in neither paper."""

from typing import Annotated, cast

import torch
from pydantic import Field, NonNegativeFloat, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from shapeseek.networks.deepccfv import SHARE_BEFORE
from shapeseek.networks.discrimination_loss import weighted_view_loss
from shapeseek.networks.drop_max import DropMax
from shapeseek.networks.embedder import Classifier, Head
from shapeseek.networks.patch_conv import PatchConv
from shapeseek.networks.weighted_views import view_weights

# In standard deviations. A feature that hardly varied in training must not drown the others.
FARTHEST = 6
SMOOTHING = 0.02  # of the labels


class ViewSets(Head):
    """Classifies any set of views, and is trained on whole sets, on threes and on single views.

    The vector has two parts: the class probabilities, whose dot product is the chance that two
    shapes have one class, and the backbone's own mean feature, of length `detail`, which orders
    a class.

    `members` makes it an ensemble: a classifier for each number, which reads that many of the
    features, from the first on. By default there is one, and it reads them all.

    `weighted` adds PCNN's view weights, in the mean and in the loss of single views. `drop_max` is
    the probability of DeepCCFV's DropMax before the pooling.

    `patches` = (P, D) says that a view's last features are P patches of D channels. Their mean
    after PCNN's PatchConv takes their place, as D features.
    """

    def __init__(
        self,
        channels: int,
        classes: int,
        width: PositiveInt = 512,
        dropout: Annotated[float, Field(ge=0, lt=1)] = 0.2,
        detail: NonNegativeFloat = 0.2,
        members: tuple[PositiveInt, ...] = (),
        weighted: bool = False,
        drop_max: Annotated[float, Field(ge=0, le=1)] = 0,
        patches: tuple[PositiveInt, PositiveInt] | None = None,
    ) -> None:
        super().__init__()
        self.patches = patches
        if patches:
            count, depth = patches
            if count * depth > channels:
                raise ValueError(f"head.patches: the backbone has only {channels} features")
            self.patch_conv = PatchConv(depth, coordinates=False)  # the views have no order
            channels += depth - count * depth
        if max(members, default=0) > channels:
            raise ValueError(f"head.members: the backbone has only {channels} features")
        self.detail = detail
        self.standardise = nn.BatchNorm1d(channels, affine=False)
        options = classes, width, dropout, weighted, drop_max
        made = [_Member(reads, *options) for reads in members or [channels]]
        self.members = nn.ModuleList(made)
        self.classifier = made[0].classifier

    def forward(self, features: Tensor) -> Tensor:
        """(B, V, C) -> (B, classes + C)."""
        views = self._standardised(features)
        logits = torch.stack([member(views) for member in self.members]).mean(dim=0)
        looks = functional.normalize(views.mean(dim=1))
        return torch.cat([logits.softmax(dim=1), self.detail * looks], dim=1)

    def loss(self, inputs: Tensor, labels: Tensor) -> Tensor:
        views = self._standardised(inputs)
        # Each member is judged alone, so that their errors differ and partly cancel.
        losses = [cast(_Member, member).loss(views, labels) for member in self.members]
        return torch.stack(losses).mean()

    def classify(self, vectors: Tensor) -> Tensor:
        return vectors[:, : self.classifier.out_features].clamp(min=1e-12).log()

    def _standardised(self, features: Tensor) -> Tensor:
        if self.patches:
            features = self._convolved(features, *self.patches)
        standard: Tensor = self.standardise(features.flatten(0, 1))
        return standard.reshape_as(features).clamp(-FARTHEST, FARTHEST)

    def _convolved(self, features: Tensor, count: int, depth: int) -> Tensor:
        """(B, V, C + count x depth) -> (B, V, C + depth)."""
        others, patches = features.split([self.standardise.num_features - depth, count * depth], 2)
        # In half the steps each view is alone, as it is in a query of one picture.
        alone = self.training and torch.rand(()) < 0.5
        sets = patches.reshape(-1, 1 if alone else features.shape[1], 1, count, depth)
        means = self.patch_conv(sets).mean(dim=(2, 3))
        return torch.cat([others, means.reshape_as(patches[..., :depth])], dim=2)


class _Member(nn.Module):
    """A layer on each view, their mean and maximum, and two layers more."""

    def __init__(
        self, reads: int, classes: int, width: int, dropout: float, weighted: bool, drop_max: float
    ) -> None:
        super().__init__()
        self.reads, self.weighted = reads, weighted
        self.each_view = nn.Sequential(nn.Dropout(dropout), nn.Linear(reads, width), nn.GELU())
        if drop_max:
            self.each_view.append(DropMax(round(width * SHARE_BEFORE), drop_max))
        self.together = nn.Sequential(nn.Linear(2 * width, 256), nn.GELU())
        self.classifier = Classifier(256, classes)

    def forward(self, features: Tensor) -> Tensor:
        """(B, V, C) -> logits (B, classes)."""
        return self._logits(self.each_view(features[..., : self.reads]))

    def loss(self, features: Tensor, labels: Tensor) -> Tensor:
        views = self.each_view(features[..., : self.reads])
        count = views.shape[1]
        whole = self._error(views[:, :12], labels)  # the cameras that a library uses come first
        three = self._error(views[:, torch.randperm(count)[:3]], labels)
        alone = self._logits(views.flatten(0, 1)[:, None]).unflatten(0, views.shape[:2])
        single = weighted_view_loss(alone, labels, self._weights(views), SMOOTHING)
        return (whole + three + 2 * single) / 4

    def _error(self, views: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(self._logits(views), labels, label_smoothing=SMOOTHING)

    def _logits(self, views: Tensor) -> Tensor:
        """(B, V, width) -> (B, classes)."""
        mean = (self._weights(views)[..., None] * views).sum(dim=1)
        return self.classifier(self.together(torch.cat([mean, views.amax(dim=1)], dim=1)))

    def _weights(self, views: Tensor) -> Tensor:
        """(B, V, width) -> (B, V), which sum to 1."""
        if self.weighted:
            return view_weights(views)
        return torch.zeros_like(views[..., 0]).softmax(dim=1)
