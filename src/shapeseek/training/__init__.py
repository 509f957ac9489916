"""Train a network on labelled shapes and write it as a model folder. Needs the [train] extra."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from shapeseek.training.recipe import Recipe, load_recipe
    from shapeseek.training.run import Trained, train

__all__ = ["Recipe", "Trained", "load_recipe", "train"]


def __getattr__(name: str) -> Any:
    # Imported on use: reader processes load this package's `drawing`, and must not load torch.
    if name in ("Recipe", "load_recipe"):
        from shapeseek.training import recipe

        return getattr(recipe, name)
    if name in ("Trained", "train"):
        from shapeseek.training import run

        return getattr(run, name)
    raise AttributeError(name)
