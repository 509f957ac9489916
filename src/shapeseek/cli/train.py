"""`shapeseek train`."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from shapeseek.cli.output import note, progress_bar, say
from shapeseek.errors import ShapeseekError
from shapeseek.text import counted


def train(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="A folder of CLASS/train/* or of CLASS/*.")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The model folder to make.")],
    recipe: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="quick, thorough, a paper's (mvcnn, pcnn, deepccfv, cross-modal), a smaller one "
            "such as pcnn-small, or your own TOML file.",
        ),
    ] = "quick",
    epochs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Epochs in each stage.")
    ] = None,
    upright: Annotated[
        bool | None,
        typer.Option(
            "--upright/--any-pose",
            help="Whether all shapes and queries stand with Z up, as ModelNet's do. quick and "
            "thorough take any pose, and the papers' recipes are upright.",
            show_default=False,
        ),
    ] = None,
    validation: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="The share of each class to hold out; 0 for none."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Replaces the recipe's.")] = None,
    cache: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep views and features here, for other runs to use."),
    ] = None,
) -> None:
    """Train a model on your own classes.

    DATA holds meshes, point clouds or ready-made view images. Repeat the command to resume a run
    that was stopped.
    """
    if not all(map(find_spec, ("torch", "timm", "accelerate"))):
        raise ShapeseekError("training needs shapeseek's [train] extra: pip install '.[train]'")

    from shapeseek import training
    from shapeseek.training.progress import Progress

    class Terminal(Progress):
        task = staticmethod(progress_bar)
        note = staticmethod(note)

    changes: dict[str, Any] = {}
    if upright is not None:
        changes["views"] = {"cameras": "ring" if upright else "principal"}
    if validation is not None:
        changes["data"] = {"validation": validation}
    if seed is not None:
        changes["seed"] = seed
    chosen = training.load_recipe(recipe).changed(**changes)
    chosen = chosen.with_epochs(epochs) if epochs else chosen

    trained = training.train(data, chosen, out, cache=cache, progress=Terminal())
    if os.environ.get("RANK", "0") != "0":  # one of several processes, and not the first
        return
    say(
        f"Trained {chosen.name} on {counted(trained.shapes, 'shape')}, with {trained.held_out:,} "
        f"held out and {len(trained.unreadable):,} unreadable. The model is in {trained.folder}"
    )
