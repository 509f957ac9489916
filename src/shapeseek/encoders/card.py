"""card.json: what a model folder holds, and how its input is drawn."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from shapeseek.errors import ModelError
from shapeseek.render import Look

CARD_FILE = "card.json"
FORMAT_VERSION = 2


@dataclass(frozen=True)
class ModelCard:
    """The graphs lie beside the card as view.onnx, pool.onnx, classes.onnx and points.onnx."""

    name: str
    look: Look = field(default_factory=Look)
    classes: tuple[str, ...] = ()  # in the order of the `classes` graph's output
    ordered_views: bool = False  # needs its twelve views in order, so takes no loose pictures
    points: int = 0  # how many the `points` graph takes; with 0, clouds are drawn as views
    label_free: bool = False  # the default model, whose ranking adapts to each library
    identity: str = ""  # stands for the graphs in the fingerprint, where they are built locally
    about: dict[str, Any] = field(default_factory=dict)  # recipe, data, scores: for people
    turned_pictures: bool = False  # it knows no way up, so it does better with four turns of each

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT_VERSION, **asdict(self)}, indent=2)

    @classmethod
    def from_json(cls, text: str | bytes) -> "ModelCard":
        fields = dict(json.loads(text))
        if fields.pop("format") > FORMAT_VERSION:
            raise ValueError("it comes from a newer shapeseek; upgrade to use it")
        fields.update(look=Look(**fields["look"]), classes=tuple(fields.get("classes", ())))
        return cls(**fields)

    def write(self, folder: Path) -> None:
        (folder / CARD_FILE).write_text(self.to_json() + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "ModelCard":
        path = folder / CARD_FILE
        try:
            return cls.from_json(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            raise ModelError(f"{folder} is not a model folder: it has no {CARD_FILE}") from None
        except KeyError as error:
            raise ModelError(f"cannot use {path}: it lacks {error}") from None
        except (OSError, ValueError, TypeError) as error:
            raise ModelError(f"cannot use {path}: {error}") from None
