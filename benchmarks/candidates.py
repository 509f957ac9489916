"""What cross_validation.py compares: features, how much of the backbone is tuned, and heads."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import timm
import torch
from safetensors.numpy import load_file
from torch import Tensor, nn
from torch.nn import functional

from shapeseek import read_shape
from shapeseek.encoders.calibration import calibration_views
from shapeseek.encoders.dinov2.network import DEPTH
from shapeseek.encoders.hub import hub_weights
from shapeseek.encoders.runtime import compile_graph
from shapeseek.encoders.siglip import network as siglip_network
from shapeseek.encoders.siglip import weights as siglip_weights
from shapeseek.evaluation import Sample
from shapeseek.machine import core_count
from shapeseek.networks.backbone import Pixels, timm_config
from shapeseek.render import Look
from shapeseek.training import Recipe, load_recipe
from shapeseek.training.full_encoder import CELLS, EARLIER_BLOCK, PAIR_SIZE, pair_graph
from shapeseek.training.run import make_accelerator
from shapeseek.workers import in_threads

DINOV2 = "vit_small_patch14_dinov2.lvd142m"
LOOK = Look(size=PAIR_SIZE)


@dataclass(frozen=True)
class Candidate:
    recipe: Recipe
    frozen: tuple[str, ...] = ()  # features that take the backbone's place, side by side


@torch.no_grad()
def dinov2(samples: Sequence[Sample], views: Tensor) -> dict[str, Tensor]:
    """Like all MAKERS, from N samples and their views (N, V, S, S) to features (N, V, ...)."""
    config, accelerator = timm_config(DINOV2), make_accelerator()
    source = {"file": str(hub_weights(config.hf_hub_id)), "custom_load": False}
    network = timm.create_model(DINOV2, True, None, source, img_size=LOOK.size)
    pixels = Pixels(config.mean, config.std)
    nn.ModuleList([network, pixels]).eval().to(accelerator.device)
    features = defaultdict(list)
    for shape in views:
        with accelerator.autocast():
            images = pixels(shape.to(accelerator.device))
            outputs = network.forward_intermediates(images, [EARLIER_BLOCK, DEPTH - 1], True, True)[
                1
            ]
        (early_maps, early_tokens), (maps, tokens) = ((m.float(), t[:, 0]) for m, t in outputs)
        made = {
            "token": tokens,
            "mean": maps.mean(dim=(2, 3)),
            "patches": functional.avg_pool2d(maps, 2).permute(0, 2, 3, 1),
            "block9": torch.cat([early_tokens, early_maps.mean(dim=(2, 3))], dim=1),
        }
        for name, values in made.items():
            features[name].append(values.half().cpu())
    return {name: torch.stack(each) for name, each in features.items()}


def siglip(samples: Sequence[Sample], views: Tensor) -> dict[str, Tensor]:
    """In int8, on 8 x 8 patches too."""
    weights = load_file(siglip_weights.WEIGHTS.checked())
    name = "vision_model.embeddings.position_embedding.weight"
    places = torch.from_numpy(weights[name]).T.reshape(1, -1, 14, 14)
    places = functional.interpolate(places, 8, mode="bicubic", antialias=True)
    weights[name] = places.flatten(2)[0].T.numpy()

    def patches(some: Tensor) -> np.ndarray:
        larger = functional.interpolate(some[:, None].float(), 128, mode="bilinear").round()
        greys = functional.unfold(larger, 16, stride=16).transpose(1, 2)
        numbers = torch.arange(64).expand(len(some), -1)[..., None]
        return torch.cat([greys.repeat_interleave(3, dim=2), numbers], dim=2).byte().numpy()

    examples = [patches(some) for some in torch.from_numpy(calibration_views(LOOK)).split(8)]
    run = compile_graph(siglip_network.ImageTower.graph(weights, examples), parallel=True)
    return {"siglip": torch.from_numpy(np.array([run(patches(shape)) for shape in views]))}


def pair(samples: Sequence[Sample], views: Tensor) -> dict[str, Tensor]:
    """The int8 backbone of `thorough`, and its first features: DINOv2-base's class token."""
    run = compile_graph(pair_graph(LOOK), parallel=True)
    features = torch.from_numpy(np.array(list(in_threads(run, views.numpy(), core_count()))))
    return {"pair": features, "base": features[..., :768]}


def geometry(samples: Sequence[Sample], views: Tensor) -> dict[str, Tensor]:
    """The box's proportions, and a coarse copy of each view."""
    extents = np.log([np.ptp(read_shape(one.paths[0]).vertices, axis=0) for one in samples])
    proportions = torch.from_numpy(extents - extents.mean(axis=1, keepdims=True))
    coarse = [functional.adaptive_avg_pool2d(shape / 255, CELLS).flatten(1) for shape in views]
    return {
        "proportions": proportions[:, None].expand(-1, views.shape[1], -1),
        "coarse": torch.stack(coarse),
    }


MAKERS = {
    **dict.fromkeys(("token", "mean", "patches", "block9"), dinov2),
    **dict.fromkeys(("pair", "base"), pair),
    "siglip": siglip,
    "proportions": geometry,
    "coarse": geometry,
}


def on_frozen(*features: str, **changes: object) -> Candidate:
    return Candidate(load_recipe("quick").changed(**changes), features)


LAST_BLOCKS = load_recipe("quick").changed(
    views={"cameras": "ring", "size": LOOK.size, "per_step": 3},
    backbone={"name": DINOV2, "tune": "last-stage"},
    training={
        "epochs": 4,
        "batch_size": 16,
        "learning_rate": 1e-3,
        "backbone_rate": 1e-4,
        "warmup": 0.1,
    },
)
THOROUGH = load_recipe("thorough").changed(training={"epochs": 12})  # on half as many shapes
ON_PATCHES = {"epochs": 6, "batch_size": 16, "learning_rate": 1e-3}
PATCHES, THREE = {"patches": (16, 384)}, ("token", "mean", "coarse")
CANDIDATES = {
    "token": on_frozen("token"),
    "weighted": on_frozen("token", head={"weighted": True}),
    "drop_max": on_frozen("token", head={"drop_max": 0.4}),
    "mean": on_frozen("mean"),
    "patch_conv": on_frozen("mean", "patches", head=PATCHES, training=ON_PATCHES),
    "pcnn": on_frozen("patches", head={"name": "pcnn", "adapter": True}, training=ON_PATCHES),
    "last_blocks": Candidate(LAST_BLOCKS),
    "siglip": on_frozen("siglip"),
    "token_siglip": on_frozen("token", "siglip"),
    "proportions": on_frozen("token", "proportions"),
    "coarse": on_frozen("token", "coarse"),
    "three": on_frozen(*THREE),
    "three_block9": on_frozen(*THREE, "block9"),
    "small_ensemble": Candidate(
        THOROUGH.changed(head={"members": (580, 2116, 2116, 2116)}),
        ("token", "coarse", "mean", "block9", "patches"),
    ),
    "base": on_frozen("base"),
    "thorough": Candidate(THOROUGH, ("pair",)),
}
