"""What cross_validation.py compares: features, how much of the backbone is tuned, and heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import timm
import torch
from torch import Tensor, nn

from shapeseek import read_shape
from shapeseek.encoders.hub import hub_weights
from shapeseek.encoders.siglip.model import HUB_MODEL
from shapeseek.evaluation import Sample
from shapeseek.networks.backbone import Pixels, make_backbone, timm_config
from shapeseek.networks.multi_view import MultiView
from shapeseek.networks.patch_conv import PatchConv
from shapeseek.networks.view_sets import ViewSets
from shapeseek.training import Recipe, load_recipe
from shapeseek.training.heads import HeadMaker, head_maker

DINOV2 = "vit_small_patch14_dinov2.lvd142m"
FROZEN = {"dinov2": 140, "siglip": 224, "proportions": 140}  # the size of the views that each reads


@dataclass(frozen=True)
class Candidate:
    recipe: Recipe
    frozen: tuple[str, ...] = ()  # features that take the backbone's place, side by side
    tuned_blocks: int | None = None  # the last so many of the backbone's, if not all of it
    head: HeadMaker | None = None  # in place of the recipe's

    def network(self, channels: int, classes: int) -> MultiView:
        backbone = nn.Identity()
        if not self.frozen:
            weights = hub_weights(timm_config(DINOV2).hf_hub_id)
            backbone, channels = make_backbone(DINOV2, self.recipe.views.size, weights), 384
        if self.tuned_blocks is not None:
            blocks = backbone.requires_grad_(False)[1].extractor.model.blocks
            blocks[len(blocks) - self.tuned_blocks :].requires_grad_()
        return MultiView(backbone, (self.head or head_maker(self.recipe))(channels, classes))


class WithPatchConv(ViewSets):
    """A view's mean patch, beside its mean after PatchConv."""

    reads_patches = True

    def __init__(self, channels: int, classes: int) -> None:
        super().__init__(2 * channels, classes, weighted=True, drop_max=0.4)
        self.patch_conv = PatchConv(channels, coordinates=False)  # the views have no order

    def _standardised(self, patches: Tensor) -> Tensor:
        # In half the steps a view is alone, as it is in a query of one picture.
        sets = patches.flatten(0, 1)[:, None] if self.training and torch.rand(()) < 0.5 else patches
        both = torch.cat([patches, self.patch_conv(sets).reshape_as(patches)], dim=-1)
        return super()._standardised(both.mean(dim=(2, 3)))


@torch.no_grad()
def frozen_features(name: str, samples: Sequence[Sample], views: Sequence[Path]) -> np.ndarray:
    """(N, V, C) float16, from the files of the samples' views."""
    if name == "proportions":
        extents = np.log([np.ptp(read_shape(one.paths[0]).vertices, axis=0) for one in samples])
        extents -= extents.mean(axis=1, keepdims=True)
        return np.repeat(extents[:, None], len(np.load(views[0])), axis=1).astype(np.float16)
    if name == "siglip":
        from transformers import SiglipVisionModel

        network = SiglipVisionModel.from_pretrained(HUB_MODEL)
        pixels = Pixels((0.5,) * 3, (0.5,) * 3)
    else:
        config = timm_config(DINOV2)
        source = {"file": str(hub_weights(config.hf_hub_id)), "custom_load": False}
        network = timm.create_model(DINOV2, True, None, source, img_size=FROZEN[name])
        pixels = Pixels(config.mean, config.std)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network, features = nn.Sequential(pixels, network).eval().to(device), []
    for start in range(0, len(views), 16):
        batch = torch.from_numpy(np.stack([np.load(path) for path in views[start : start + 16]]))
        with torch.autocast(device, enabled=device == "cuda"):
            output = network(batch.to(device).flatten(0, 1))
        features.append(getattr(output, "pooler_output", output).unflatten(0, batch.shape[:2]))
    return torch.cat(features).half().cpu().numpy()


def tuned(**changes: object) -> Recipe:
    """`quick`'s head on all of DINOv2, which each step shows six of a shape's 36 views."""
    views = {"size": 140, "fixed": 12, "around": 8, "anywhere": 16, "per_step": 6}
    training = {"epochs": 10, "batch_size": 32, "learning_rate": 1e-3, "backbone_rate": 2e-5}
    backbone = {"name": DINOV2, "tune": "all"}
    base = load_recipe("quick").changed(views=views, backbone=backbone, training=training)
    return base.changed(**changes)


def on_frozen(*features: str, **head: object) -> Candidate:
    recipe = load_recipe("quick").changed(head=head, training={"epochs": 12})
    return Candidate(recipe, features)


IDEAS = {"weighted": True, "drop_max": 0.4}
PCNN = {"head": {"name": "pcnn"}, "training": {"epochs": 5, "batch_size": 16}}
CANDIDATES = {
    "tuned": Candidate(tuned()),
    "tuned_ideas": Candidate(tuned(head=IDEAS)),
    "tuned_slowly": Candidate(tuned(head=IDEAS, training={"backbone_rate": 7e-6})),
    "tuned_last_blocks": Candidate(tuned(head=IDEAS, training={"backbone_rate": 5e-5}), (), 4),
    "tuned_patch_conv": Candidate(tuned(), head=WithPatchConv),
    "tuned_pcnn": Candidate(tuned(**PCNN)),
    "dinov2_pcnn": Candidate(tuned(**PCNN), tuned_blocks=0),
    "dinov2": on_frozen("dinov2"),
    "dinov2_ideas": on_frozen("dinov2", **IDEAS),
    "dinov2_proportions": on_frozen("dinov2", "proportions"),
    "siglip": on_frozen("siglip"),
    "dinov2_siglip": on_frozen("dinov2", "siglip"),
}
