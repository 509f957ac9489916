"""What goes into a model, and what comes out."""

import json
from dataclasses import dataclass, field
from math import prod
from typing import Literal

import numpy as np

# Plain arrays, so that a reader process can send them: "views" (V, S, S) uint8 or "points"
# (P, 3) float32, "kind" (an index into KINDS), and whatever geometry the ranking wants.
Prepared = dict[str, np.ndarray]

Kind = Literal["mesh", "cloud", "pictures"]
KINDS: tuple[Kind, ...] = ("mesh", "cloud", "pictures")


@dataclass(frozen=True, eq=False)
class Encoding:
    """A shape or a set of pictures as a model sees it. Nothing here depends on a library."""

    kind: Kind
    vector: np.ndarray  # (D,) float32
    classes: np.ndarray | None = None  # (C,) probabilities
    signature: np.ndarray | None = None  # (G,) float32, from geometry alone
    details: dict[str, np.ndarray] = field(default_factory=dict)  # read for a shortlist only


def pack_details(details: dict[str, np.ndarray]) -> bytes:
    """A line of JSON that names the arrays, then their bytes. Far quicker to read than .npz."""
    header = [(name, array.dtype.str, array.shape) for name, array in details.items()]
    return json.dumps(header).encode() + b"\n" + b"".join(a.tobytes() for a in details.values())


def unpack_details(blob: bytes) -> dict[str, np.ndarray]:
    start = blob.index(b"\n") + 1
    details = {}
    for name, dtype, shape in json.loads(blob[:start]):
        details[name] = np.frombuffer(blob, dtype, prod(shape), start).reshape(shape)
        start += details[name].nbytes
    return details
