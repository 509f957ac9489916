"""The image network under a head: any timm model, whole or cut before its last stage."""

from collections import OrderedDict
from pathlib import Path
from typing import Any

import timm
import torch
from timm.models import FeatureListNet, PretrainedCfg, VisionTransformer
from torch import Tensor, nn


class Pixels(nn.Module):
    """Grey views (N, S, S) from 0 to 255 -> the normalised colour images (N, 3, S, S)."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, mean: tuple[float, ...], deviation: tuple[float, ...]) -> None:
        super().__init__()
        self.register_buffer("mean", 255 * torch.tensor(mean)[:, None, None])
        self.register_buffer("deviation", 255 * torch.tensor(deviation)[:, None, None])

    def forward(self, views: Tensor) -> Tensor:
        images = (views[:, None].float() - self.mean) / self.deviation
        return images.contiguous(memory_format=torch.channels_last)  # convolutions are quicker so


class Patches(nn.Module):
    """A timm feature extractor's last map, as patches (N, H, W, C)."""

    def __init__(self, extractor: nn.Module) -> None:
        super().__init__()
        self.extractor = extractor
        self.channels_last = getattr(extractor, "output_fmt", "NCHW") == "NHWC"

    def forward(self, images: Tensor) -> Tensor:
        features = self.extractor(images)[-1]
        return features if self.channels_last else features.permute(0, 2, 3, 1)


class ChannelsLast(nn.Module):
    """(N, C, H, W) -> (N, H, W, C)."""

    def forward(self, maps: Tensor) -> Tensor:
        return maps.permute(0, 2, 3, 1)


def timm_config(name: str) -> PretrainedCfg:
    """What timm knows of a model: its input, and where its weights are."""
    config = timm.get_pretrained_cfg(name) if timm.is_model(name) else None
    if config is None:
        raise ValueError("timm has no model of that name")
    return config


def make_backbone(name: str, size: int, weights: Path | None = None) -> nn.Sequential:
    """A timm model as a network from grey views (N, S, S) to patches (N, H, W, C).

    `weights` is its safetensors file. Without one it starts at random.
    """
    config = timm_config(name)
    options: dict[str, Any] = {"img_size": size} if config.fixed_input_size else {}
    if weights:
        source = {"file": str(weights), "custom_load": False}
        options |= {"pretrained": True, "pretrained_cfg_overlay": source}
    extractor = timm.create_model(name, features_only=True, out_indices=(-1,), **options)
    return nn.Sequential(Pixels(config.mean, config.std), Patches(extractor))


def split_last_stage(backbone: nn.Sequential) -> tuple[nn.Sequential | None, nn.Sequential]:
    """Everything before the backbone's last stage, and that stage.

    A vision transformer's last stage is the last third of its blocks. The others are frozen where
    they are, since their tokens are several times the size of a view, and so not worth caching.
    """
    pixels, patches = backbone
    extractor = patches.extractor
    if isinstance(transformer := getattr(extractor, "model", None), VisionTransformer):
        transformer.requires_grad_(False)
        transformer.blocks[2 * len(transformer.blocks) // 3 :].requires_grad_()
        return None, backbone
    if not isinstance(extractor, FeatureListNet) or patches.channels_last:
        raise ValueError("it cannot be cut before its last stage, as a ResNet, VGG or ViT can")
    layers = list(extractor.items())
    # timm flattens nested layers, and writes `features.21` as `features_21`.
    before_last = extractor.feature_info[-2]["module"].replace(".", "_")
    cut = [name for name, _ in layers].index(before_last) + 1
    early, late = (nn.Sequential(OrderedDict(part)) for part in (layers[:cut], layers[cut:]))
    return nn.Sequential(pixels, early), nn.Sequential(late, ChannelsLast())
