"""One run, from a folder of labelled shapes to a model folder."""

import json
import os
import shutil
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs, InitProcessGroupKwargs

from shapeseek.disk import as_path, write_whole
from shapeseek.encoders import ModelCard
from shapeseek.encoders.card import CARD_FILE
from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.evaluation import Dataset, list_dataset
from shapeseek.networks.cross_modal import CrossModal
from shapeseek.networks.dgcnn import DGCNN
from shapeseek.networks.multi_view import MultiView
from shapeseek.training.cache import Cache, digest
from shapeseek.training.checkpoint import Epoch
from shapeseek.training.curves import plot_curves
from shapeseek.training.export import export
from shapeseek.training.folder import WORK, check_free, claimed
from shapeseek.training.heads import HeadMaker, head_maker
from shapeseek.training.inputs import Inputs, check_suits, gather
from shapeseek.training.loop import Network, Stage, fit
from shapeseek.training.progress import Progress
from shapeseek.training.recipe import Recipe, Schedule, load_recipe
from shapeseek.training.trunk import Trunk, make_trunk


@dataclass(frozen=True)
class Trained:
    """A finished run. `folder` is what `Library(model=)` and `--model` take."""

    folder: Path
    network: Network  # in PyTorch; it reads the output of the frozen part of the backbone
    history: dict[str, list[Epoch]]  # by stage
    shapes: int  # trained on
    held_out: int
    unreadable: list[ShapeError]  # left out


def train(
    data: str | os.PathLike[str],
    recipe: Recipe | str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    head: HeadMaker | None = None,
    cache: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Trained:
    """Train on `data` and write a model folder at `out`. The same call resumes a stopped run.

    `head(channels, classes)` makes a head of your own, in place of the recipe's. `cache` is a
    folder in which to keep views and features for other runs.
    """
    recipe = recipe if isinstance(recipe, Recipe) else load_recipe(recipe)
    dataset = list_dataset(data)
    run = {"recipe": recipe.model_dump(), "data": _data_name(dataset)}
    if head:
        run["head"] = getattr(head, "__qualname__", type(head).__name__)
    head = head or head_maker(recipe)
    folder = as_path(out)
    cache_folder = as_path(cache) if cache else folder / WORK / "cache"
    check_free(folder, run)

    accelerator = make_accelerator()
    main = accelerator.is_main_process
    progress = progress if progress and main else Progress()
    with claimed(folder, run) if main else nullcontext():
        with accelerator.main_process_first():  # the others find the cache full
            trunk = make_trunk(recipe, cache_folder)
            networks = make_networks(recipe, trunk, head, len(dataset.classes))
            views = networks["views"]
            assert isinstance(views, MultiView)
            check_suits(dataset, recipe, views.head)
            with Cache(cache_folder, trunk.look, trunk.frozen) as store:
                training, held_out = gather(dataset, recipe, views.head, store, progress)

        history: dict[str, list[Epoch]] = {}
        for stage in _stages(recipe, networks, training, held_out):
            checkpoint = folder / WORK / f"{stage.name}.safetensors"
            history[stage.name] = fit(stage, checkpoint, recipe.seed, accelerator, progress)
        unreadable = training.unreadable + held_out.unreadable
        sizes = len(training.labels), len(held_out.labels)
        trained = Trained(folder, stage.network, history, *sizes, unreadable)
        if main:
            _write_model(trained, views, trunk, recipe, dataset, run)
    if main:
        shutil.rmtree(folder / WORK)
    accelerator.wait_for_everyone()
    return trained


def make_networks(
    recipe: Recipe, trunk: Trunk, head: HeadMaker, classes: int
) -> dict[str, Network]:
    """Each stage's network, untrained, in order. The joint one contains the two before it."""
    torch.manual_seed(recipe.seed)
    try:
        views = MultiView(trunk.trained, head(trunk.channels, classes))
    except ValueError as error:
        raise ShapeseekError(f"recipe {recipe.name}: {error}") from error
    if not recipe.points:
        return {"views": views}
    torch.manual_seed(recipe.seed)  # so that the point branch starts the same beside any head
    points = DGCNN(classes, **recipe.points.model_dump(exclude={"count", "training"}))
    joint = CrossModal(views, points, **recipe.joint.model_dump(exclude={"training"}))
    return {"views": views, "points": points, "joint": joint}


def _stages(
    recipe: Recipe, networks: dict[str, Network], training: Inputs, held_out: Inputs
) -> list[Stage]:
    plans: list[tuple[str, Schedule, list[str]]] = [("views", recipe.training, ["views"])]
    if recipe.points:
        plans.append(("points", recipe.points.training, ["points"]))
        plans.append(("joint", recipe.joint.training, ["views", "points"]))
    return [
        Stage(name, networks[name], schedule, training.examples(*reads), held_out.examples(*reads))
        for name, schedule, reads in plans
    ]


def make_accelerator() -> Accelerator:
    """On a GPU where there is one. What `accelerate launch` was told comes first."""
    cuda = torch.cuda.is_available()
    cpu = not (cuda or torch.backends.mps.is_available())
    precision = None
    if "ACCELERATE_MIXED_PRECISION" not in os.environ:
        if cuda:
            native = torch.cuda.is_bf16_supported(including_emulation=False)
            precision = "bf16" if native else "fp16"
        elif cpu and torch.cpu._is_avx512_bf16_supported():
            precision = "bf16"  # 2.4 times as fast there; other processors would emulate it
    torch.backends.cudnn.benchmark = True  # every batch has the same size
    return Accelerator(
        cpu=cpu,
        mixed_precision=precision,
        kwargs_handlers=[
            # The joint stage does not use its branches' own classifiers.
            DistributedDataParallelKwargs(find_unused_parameters=True),
            # The other processes wait while the first one fills the cache.
            InitProcessGroupKwargs(timeout=timedelta(days=1)),
        ],
    )


def _data_name(dataset: Dataset) -> str:
    """Changes with the classes and their files, but not when the folder is moved."""
    files = [
        (sample.label, path.name, path.stat().st_size if path.exists() else 0)
        for sample in dataset.train
        for path in sample.paths
    ]
    return digest(dataset.classes, files)


def _write_model(
    trained: Trained,
    views: MultiView,
    trunk: Trunk,
    recipe: Recipe,
    dataset: Dataset,
    run: dict[str, Any],
) -> None:
    # Ready-made views mostly stand upright, whatever the recipe's cameras.
    any_pose = recipe.views.cameras == "principal" and not dataset.pictures
    card = ModelCard(
        name=recipe.name,
        look=trunk.look,
        classes=tuple(dataset.classes),
        ordered_views=views.head.ordered_views,
        turned_pictures=any_pose and not views.head.ordered_views,
        points=recipe.points.count if recipe.points else 0,
        about=run | {"shapes": trained.shapes, "held_out": trained.held_out},
    )
    folder, network = trained.folder, trained.network
    export(views, network if isinstance(network, CrossModal) else None, trunk, card, folder)
    for stage in trained.history:
        shutil.copy(folder / WORK / f"{stage}.safetensors", folder)
    (folder / "history.json").write_text(json.dumps(trained.history, indent=1) + "\n")
    plot_curves(trained.history, folder / "curves.png")
    # The card comes last: it is what makes the folder a finished model.
    write_whole(folder / CARD_FILE, lambda file: file.write_text(card.to_json() + "\n"))
