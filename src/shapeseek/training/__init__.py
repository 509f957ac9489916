"""Train a network on labelled shapes and write it as a model folder. Needs the [train] extra."""

from typing import TYPE_CHECKING

from shapeseek.lazy import lazy_exports

if TYPE_CHECKING:
    from shapeseek.training.recipe import Recipe, load_recipe
    from shapeseek.training.run import Trained, train

__all__ = ["Recipe", "Trained", "load_recipe", "train"]

# Imported on first use: reader processes load this package's `drawing`, and must not load torch.
_HOMES = {"Recipe": "recipe", "Trained": "run", "load_recipe": "recipe", "train": "run"}
__getattr__ = lazy_exports(__name__, _HOMES)
