"""Recipes: short TOML files that say what to train and how. docs/training.md lists the keys."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from shapeseek.disk import as_path
from shapeseek.errors import ShapeseekError

BUILT_IN = Path(__file__).parent / "recipes"
DEFAULT_BACKBONE = "default"  # the search engine's own encoder
FULL_BACKBONE = "default-full"  # the same, reading all of each view
PAIR_BACKBONE = "dinov2-pair"  # that with its patches' features, beside DINOv2-base


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Views(_Table):
    """How shapes are drawn, and which cameras see a training shape."""

    cameras: Literal["ring", "principal"] = "ring"
    size: int | None = Field(default=None, ge=32, le=1024)  # 224, or a built-in backbone's own
    fixed: int = Field(default=12, ge=0, le=12)  # of the twelve that search uses
    around: NonNegativeInt = 0  # at any azimuth on the ring
    anywhere: NonNegativeInt = 0  # at any place and roll
    per_step: PositiveInt | None = None  # each step takes so many of a shape's, at random

    @model_validator(mode="after")
    def _has_a_camera(self) -> Self:
        if not self.fixed + self.around + self.anywhere:
            raise ValueError("fixed, around and anywhere are all 0")
        return self


class Backbone(_Table):
    """The image network, and how much of it is trained. The rest runs once and is cached."""

    name: str = DEFAULT_BACKBONE
    pretrained: bool = True
    tune: Literal["nothing", "last-stage", "all"] = "nothing"


class HeadOptions(BaseModel):
    """The head's name. Any other key is an argument of its class."""

    model_config = ConfigDict(extra="allow", frozen=True)
    name: str = "mvcnn"


class Data(_Table):
    validation: float = Field(default=0.1, ge=0, le=0.5)  # the share of each class that is held out
    per_class: PositiveInt | None = None  # use at most this many shapes of a class


class Schedule(_Table):
    """How one stage is optimised, with Adam."""

    epochs: PositiveInt = 30
    batch_size: int = Field(default=16, ge=2)  # over all processes
    learning_rate: PositiveFloat = 1e-3
    backbone_rate: PositiveFloat | None = None  # where it differs from the head's
    weight_decay: NonNegativeFloat = 0
    clip: PositiveFloat | None = None  # each gradient is kept within this of 0
    decay: Literal["none", "cosine"] = "none"
    warmup: float = Field(default=0, ge=0, le=1)  # the share of the steps in which the rate rises
    balanced: bool = False  # each class is drawn equally often, whatever its size


class Points(_Table):
    """The DGCNN branch of a cross-modal network."""

    count: int = Field(default=1024, ge=16)
    widths: tuple[PositiveInt, ...] = Field(default=(64, 64, 128, 256), min_length=1)
    neighbours: int = Field(default=20, ge=2)
    pooled_width: int = Field(default=1024, ge=2)
    training: Schedule = Schedule()


class Joint(_Table):
    """The embedding networks of a cross-modal network."""

    width: PositiveInt = 256
    margin: PositiveFloat = 1.0
    center_weight: PositiveFloat = 0.1
    training: Schedule = Schedule()


class Recipe(_Table):
    """Everything that decides a run but the data. With `points`, the network is cross-modal."""

    name: str
    seed: int = Field(default=0, ge=0, lt=2**32)
    views: Views = Views()
    backbone: Backbone = Backbone()
    head: HeadOptions = HeadOptions()
    data: Data = Data()
    training: Schedule = Schedule()
    points: Points | None = None
    joint: Joint = Joint()

    @model_validator(mode="after")
    def _built_in_backbone_is_as_it_comes(self) -> Self:
        if self.backbone.name in (DEFAULT_BACKBONE, FULL_BACKBONE, PAIR_BACKBONE) and (
            self.backbone != Backbone(name=self.backbone.name) or self.views.size
        ):
            raise ValueError("this backbone is frozen and has its own size; name a timm one")
        return self

    def changed(self, **changes: Any) -> "Recipe":
        """A copy with some keys replaced: `recipe.changed(seed=1, training={"epochs": 5})`."""
        return _checked(_merged(self.model_dump(), changes), self.name)

    def with_epochs(self, epochs: int) -> "Recipe":
        """A copy in which every stage runs for this many epochs."""
        schedule = {"training": {"epochs": epochs}}
        later_stages = {"points": schedule, "joint": schedule} if self.points else {}
        return self.changed(**schedule, **later_stages)


def recipe_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def load_recipe(source: str | os.PathLike[str]) -> Recipe:
    """A built-in recipe by its name, or any recipe by the path of its TOML file."""
    path = _built_in(source) if source in recipe_names() else as_path(source)
    if not path.is_file():
        raise _unknown(source)
    return _checked({"name": path.stem, **_read(path)}, os.fspath(source))


def _built_in(name: object) -> Path:
    if name not in recipe_names():
        raise _unknown(name)
    return BUILT_IN / f"{name}.toml"


def _unknown(source: object) -> ShapeseekError:
    return ShapeseekError(f"no recipe {source}; the built-in ones are {', '.join(recipe_names())}")


def _read(path: Path) -> dict[str, Any]:
    try:
        keys = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ShapeseekError(f"recipe {path}: not UTF-8 TOML: {error}") from None
    if not keys:
        raise ShapeseekError(f'recipe {path}: it is empty; start it with extends = "quick"')
    return _merged(_read(_built_in(keys.pop("extends"))), keys) if "extends" in keys else keys


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(old := base.get(key), dict) and isinstance(value, dict):
            # One head's options mean nothing to another.
            another_head = key == "head" and value.get("name", old["name"]) != old["name"]
            value = value if another_head else _merged(old, value)
        merged[key] = value
    return merged


def _checked(keys: dict[str, Any], source: str) -> Recipe:
    try:
        return Recipe.model_validate(keys)
    except ValidationError as error:
        raise recipe_error(source, error) from None


def recipe_error(source: str, error: ValidationError, *table: str) -> ShapeseekError:
    """The first of pydantic's complaints, as one line that names the key."""
    first = error.errors()[0]
    key = ".".join(map(str, (*table, *first["loc"])))
    unknown = first["type"] in ("extra_forbidden", "unexpected_keyword_argument")
    reason = "no such key" if unknown else first["msg"].removeprefix("Value error, ")
    return ShapeseekError(f"recipe {source}: {key + ': ' if key else ''}{reason}")
