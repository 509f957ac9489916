"""The training loop for one stage, on any number of processes through Accelerate."""

import math
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor, nn
from torch.nn import functional

from shapeseek.errors import ShapeseekError
from shapeseek.evaluation import accuracy, measure, similarity
from shapeseek.networks.cross_modal import CrossModal
from shapeseek.networks.embedder import Embedder
from shapeseek.training.cache import Counter
from shapeseek.training.checkpoint import Epoch, load_checkpoint, save_checkpoint
from shapeseek.training.examples import Examples, shuffled
from shapeseek.training.progress import Progress
from shapeseek.training.recipe import Schedule

Network = Embedder | CrossModal
LEAST_STEPS = 8  # in an epoch: a small data set is passed over again, or it would hardly train


@dataclass(frozen=True)
class Stage:
    """One network, trained by one schedule. Most recipes have one stage; cross-modal has three."""

    name: str
    network: Network
    schedule: Schedule
    training: Examples
    held_out: Examples


class _Loss(nn.Module):
    """Distributed training and mixed precision hook `forward`, so the loss must be that."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *batch: Tensor) -> Tensor:
        return self.network.loss(*batch)


def fit(
    stage: Stage, checkpoint: Path, seed: int, accelerator: Accelerator, progress: Progress
) -> list[Epoch]:
    """Train the stage's network in place, from its checkpoint if there is one."""
    network, epochs = stage.network.to(accelerator.device), stage.schedule.epochs
    adam = torch.optim.AdamW(
        _rate_groups(network, stage.schedule), weight_decay=stage.schedule.weight_decay, fused=True
    )
    history = load_checkpoint(checkpoint, network, adam) if checkpoint.exists() else []
    if history:
        progress.note(f"{stage.name}: resuming after epoch {len(history)} of {epochs}")
    else:
        _start_statistics(stage, seed, accelerator)
    loss, optimiser = accelerator.prepare(_Loss(network), adam)

    for epoch in range(len(history), epochs):
        label, started = f"{stage.name}: epoch {epoch + 1}/{epochs}", time.monotonic()
        with progress.task(label, "batches") as count:
            scores = {"loss": _train_epoch(stage, loss, optimiser, epoch, seed, accelerator, count)}
        if not math.isfinite(scores["loss"]):
            raise ShapeseekError(f"{label}: the loss is not a number; lower the learning_rate")
        if accelerator.is_main_process:
            scores |= _validate(stage)
        history.append(scores | {"seconds": round(time.monotonic() - started, 2)})
        if accelerator.is_main_process:
            # The optimiser's moments are of no use after the last epoch.
            save_checkpoint(checkpoint, network, adam if epoch + 1 < epochs else None, history)
        progress.note(f"{label}  {_summary(history[-1])}")
    accelerator.wait_for_everyone()
    accelerator.free_memory()  # or it would unscale this optimiser's gradients in the next stage
    network.eval()
    return history


@torch.no_grad()
def _start_statistics(stage: Stage, seed: int, accelerator: Accelerator) -> None:
    """Every BatchNorm starts from the statistics of one batch.

    Zeros and ones, or those of ImageNet's photos, would outlast a short run on a small data set.
    """
    kinds = nn.BatchNorm1d | nn.BatchNorm2d
    momenta = {norm: norm.momentum for norm in stage.network.modules() if isinstance(norm, kinds)}
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    rows = _batches(stage, accelerator, rng)[0]
    for norm in momenta:
        norm.momentum = 1
    stage.network.train().loss(*stage.training.labelled(rows, accelerator.device))
    for norm, momentum in momenta.items():
        norm.momentum = momentum


def _train_epoch(
    stage: Stage,
    loss: nn.Module,
    optimiser: torch.optim.Optimizer,
    epoch: int,
    seed: int,
    accelerator: Accelerator,
    count: Counter,
) -> float:
    """One pass over the shapes, and its mean loss."""
    # Chance depends on the seed and the epoch alone, so a resumed run ends as an unbroken one.
    rng = np.random.default_rng([seed, epoch])
    batches = _batches(stage, accelerator, rng)
    torch.manual_seed(int(rng.integers(2**31)) + accelerator.process_index)
    total = torch.zeros((), device=accelerator.device)
    loss.train()
    for step, rows in enumerate(batches):
        share = _rate_share(stage.schedule, (epoch + step / len(batches)) / stage.schedule.epochs)
        for group in optimiser.param_groups:
            group["lr"] = share * group["full_rate"]
        value = loss(*stage.training.labelled(rows, accelerator.device))
        accelerator.backward(value)
        if stage.schedule.clip:
            accelerator.clip_grad_value_(loss.parameters(), stage.schedule.clip)
        optimiser.step()
        optimiser.zero_grad()
        total += value.detach()
        count(step + 1, len(batches))
    return float(accelerator.reduce(total, "mean")) / len(batches)


def _rate_share(schedule: Schedule, done: float) -> float:
    """How much of the full learning rate applies, when so much of the stage is done."""
    rise = done / schedule.warmup if done < schedule.warmup else 1
    return rise * ((1 + math.cos(math.pi * done)) / 2 if schedule.decay == "cosine" else 1)


def _batches(stage: Stage, accelerator: Accelerator, rng: np.random.Generator) -> np.ndarray:
    """(steps, B): this process's part of each batch. What does not fill a batch is left over."""
    labels, processes = stage.training.labels, accelerator.num_processes
    size = max(2, min(stage.schedule.batch_size, len(labels)) // processes)  # BatchNorm needs two
    steps = max(LEAST_STEPS, len(labels) // (size * processes))
    passes = math.ceil(steps * processes * size / len(labels))
    order = [shuffled(labels, stage.schedule.balanced, rng) for _ in range(passes)]
    return np.resize(order, (steps, processes, size))[:, accelerator.process_index]


def _rate_groups(network: nn.Module, schedule: Schedule) -> list[dict[str, Any]]:
    groups: dict[float, list[nn.Parameter]] = {}
    for name, weight in network.named_parameters():
        own_rate = schedule.backbone_rate if "backbone" in name.split(".") else None
        groups.setdefault(own_rate or schedule.learning_rate, []).append(weight)
    return [{"params": weights, "full_rate": rate} for rate, weights in groups.items()]


@torch.no_grad()
def embed(network: Network, examples: Examples, batch_size: int = 16) -> Tensor:
    """Every example's unit vector (N, D); from a cross-modal network, its two (N, 2, D)."""
    device = next(network.eval().parameters()).device
    vectors = [network(*batch) for batch in examples.in_order(batch_size, device)]
    return functional.normalize(torch.cat(vectors), dim=-1)


@torch.no_grad()
def _validate(stage: Stage) -> Epoch:
    """Strict mAP and accuracy on the held-out shapes; across modalities, of clouds as queries."""
    labels = stage.held_out.labels
    if not len(labels):
        return {}
    vectors = embed(stage.network, stage.held_out, stage.schedule.batch_size)
    gallery, queries = vectors.unbind(1) if vectors.ndim == 3 else (vectors, vectors)
    scores = similarity(queries.cpu().numpy(), gallery.cpu().numpy())
    return {
        "map": float(measure(scores, labels).strict_map),
        "accuracy": accuracy(stage.network.classify(queries).cpu().numpy(), labels),
    }


def _summary(epoch: Epoch) -> str:
    text = f"loss {epoch['loss']:.3f}"
    if "map" in epoch:
        text += f"  held-out mAP {epoch['map']:.1%}, accuracy {epoch['accuracy']:.1%}"
    return f"{text}  {epoch['seconds']:.0f} s"
