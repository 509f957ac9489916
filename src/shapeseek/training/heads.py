"""The heads that a recipe can name."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import ConfigDict, ValidationError, create_model

from shapeseek.errors import ShapeseekError
from shapeseek.networks.deepccfv import DeepCCFV
from shapeseek.networks.embedder import Head
from shapeseek.networks.mvcnn import MVCNN
from shapeseek.networks.pcnn import PCNN
from shapeseek.networks.view_sets import ViewSets
from shapeseek.training.recipe import Recipe, recipe_error

HEADS: dict[str, type[Head]] = {
    "mvcnn": MVCNN,
    "pcnn": PCNN,
    "deepccfv": DeepCCFV,
    "view-sets": ViewSets,
}
HeadMaker = Callable[[int, int], Head]  # takes the backbone's channels and the number of classes


def head_maker(recipe: Recipe) -> HeadMaker:
    """The recipe's head with its options, which are checked against the class's annotations."""
    if recipe.head.name not in HEADS:
        raise ShapeseekError(f"recipe {recipe.name}: head.name must be one of {', '.join(HEADS)}")
    head = HEADS[recipe.head.name]
    _channels, _classes, *arguments = inspect.signature(head).parameters.values()
    fields: dict[str, Any] = {each.name: (each.annotation, each.default) for each in arguments}
    options = create_model("Options", __config__=ConfigDict(extra="forbid"), **fields)
    try:
        return partial(head, **options.model_validate(recipe.head.model_extra).model_dump())
    except ValidationError as error:
        raise recipe_error(recipe.name, error, "head") from None
