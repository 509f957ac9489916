"""Cuts a recipe's backbone in two: a frozen graph whose output is cached, and the part to train."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import nn

from shapeseek import __version__
from shapeseek.disk import write_whole
from shapeseek.encoders import load_model
from shapeseek.encoders.calibration import calibration_views
from shapeseek.encoders.hub import hub_weights
from shapeseek.encoders.runtime import compile_graph
from shapeseek.errors import ModelError
from shapeseek.networks.backbone import make_backbone, split_last_stage, timm_config
from shapeseek.render import Look
from shapeseek.training.cache import digest
from shapeseek.training.full_encoder import PAIR_SIZE, full_graph, pair_graph
from shapeseek.training.graphs import trace
from shapeseek.training.quantise import quantise
from shapeseek.training.recipe import (
    DEFAULT_BACKBONE,
    FULL_BACKBONE,
    PAIR_BACKBONE,
    Backbone,
    Recipe,
)


@dataclass(frozen=True)
class Trunk:
    """Views go through `frozen`, if there is one, and then through `trained`."""

    look: Look
    frozen: bytes | None
    trained: nn.Module
    example: torch.Tensor  # (2, ...): two views as `trained` gets them
    channels: int  # that come out of it


def make_trunk(recipe: Recipe, cache: Path) -> Trunk:
    """The frozen graph is kept in `cache`, so that a resumed run has the very same one."""
    trained: nn.Module = nn.Identity()
    frozen: bytes | None
    look = replace(load_model().card.look, cameras=recipe.views.cameras)
    if recipe.backbone.name == DEFAULT_BACKBONE:
        frozen = (load_model().folder / "view.onnx").read_bytes()
    elif recipe.backbone.name == FULL_BACKBONE:
        frozen = _kept(full_graph, recipe.backbone, look, cache)
    elif recipe.backbone.name == PAIR_BACKBONE:
        look = replace(look, size=PAIR_SIZE)
        frozen = _kept(pair_graph, recipe.backbone, look, cache)
    else:
        look = Look(cameras=recipe.views.cameras, size=recipe.views.size or 224)
        early, trained = _cut(recipe.backbone, look.size)
        frozen = None
        if early is not None:
            frozen = _kept(partial(_freeze, early), recipe.backbone, look, cache)

    views = np.full((2, look.size, look.size), 255, np.uint8)
    example = torch.from_numpy(compile_graph(frozen)(views) if frozen else views)
    with torch.no_grad():
        return Trunk(look, frozen, trained, example, trained.eval()(example).shape[-1])


def _cut(backbone: Backbone, size: int) -> tuple[nn.Module | None, nn.Module]:
    torch.manual_seed(0)  # for weights that are not pretrained
    try:
        hub_id = timm_config(backbone.name).hf_hub_id
        if backbone.pretrained and not hub_id:
            raise ValueError("it has no pretrained weights on the model hub")
        weights = hub_weights(hub_id) if backbone.pretrained and hub_id else None
        whole = make_backbone(backbone.name, size, weights)
        if backbone.tune == "last-stage":
            return split_last_stage(whole)
    except (AssertionError, OSError, RuntimeError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(f"cannot use the backbone {backbone.name}: {reason}") from error
    return (None, whole) if backbone.tune == "all" else (whole, nn.Identity())


def _freeze(network: nn.Module, look: Look) -> bytes:
    views = calibration_views(look)
    graph = trace(network, network.forward, torch.from_numpy(views[:2]), any_length=True)
    return quantise(graph, views)


def _kept(make: Callable[[Look], bytes], backbone: Backbone, look: Look, cache: Path) -> bytes:
    path = cache / f"{digest(backbone.model_dump(), asdict(look), __version__)}.onnx"
    if not path.exists():
        graph = make(look)
        cache.mkdir(parents=True, exist_ok=True)
        write_whole(path, lambda unfinished: unfinished.write_bytes(graph))
    return path.read_bytes()
