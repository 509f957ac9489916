"""A stage's state after an epoch, in one safetensors file."""

import json
from collections import defaultdict
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import nn

from shapeseek.disk import write_whole
from shapeseek.errors import ShapeseekError

Epoch = dict[str, float]  # "loss", "seconds" and, with held-out shapes, "map" and "accuracy"


def save_checkpoint(
    path: Path, network: nn.Module, optimiser: torch.optim.Optimizer | None, history: list[Epoch]
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for index, moments in (optimiser.state_dict()["state"] if optimiser else {}).items():
        tensors |= {f"{index}/{name}": value for name, value in moments.items()}
    # Copies, because safetensors refuses a layer that is known under two names.
    copies = {name: value.cpu().contiguous().clone() for name, value in tensors.items()}
    write_whole(path, lambda file: save_file(copies, file, {"history": json.dumps(history)}))


def load_checkpoint(
    path: Path, network: nn.Module, optimiser: torch.optim.Optimizer | None = None
) -> list[Epoch]:
    """Restore the network and the optimiser, and return the epochs so far."""
    parts: dict[str, dict[str, torch.Tensor]] = defaultdict(dict)
    with safe_open(path, "pt") as file:
        for key in file.keys():  # noqa: SIM118 (not a dict)
            part, name = key.split("/", 1)
            # A copy, because Windows cannot replace a file that is still mapped.
            parts[part][name] = file.get_tensor(key).clone()
        history: list[Epoch] = json.loads(file.metadata()["history"])
    try:
        network.load_state_dict(parts.pop("network"))
    except RuntimeError:
        raise ShapeseekError(
            f"{path} holds the weights of a network with other layers, so the run cannot be "
            "resumed; train into another folder"
        ) from None
    if optimiser:
        moments = {int(index): values for index, values in parts.items()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
    return history
