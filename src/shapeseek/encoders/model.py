"""A model folder, loaded: prepared shapes and pictures go in, encodings come out."""

import hashlib
import threading
from functools import cached_property
from pathlib import Path

import numpy as np

from shapeseek.encoders import default
from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.encoding import KINDS, Encoding, Prepared
from shapeseek.encoders.runtime import Graph, check_device, compile_graph
from shapeseek.errors import ModelError

# Raise this whenever the same shape would be drawn or described differently.
DRAWING_VERSION = 0
_GRAPHS = ("view", "pool", "classes", "points", "cloud")
_PASSED_ON = {"outline", "pictures"}  # from what was prepared to the ranking
_VIEWS_PER_CALL = 12


def unit(vectors: np.ndarray) -> np.ndarray:
    """(..., D) scaled to length one; zero stays zero."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)


class Model:
    """Graphs are compiled on first use. Every method may be called from several threads."""

    def __init__(self, folder: Path | None, device: str = "cpu", parallel: bool = False) -> None:
        check_device(device)
        self.card = default.CARD if folder is None else ModelCard.read(folder)
        self._folder = folder
        self._device, self._parallel = device, parallel
        self._compiled: dict[str, Graph] = {}
        self._lock = threading.RLock()

    @property
    def folder(self) -> Path:
        """Where the graphs are. The default model is built at the first asking."""
        if self._folder is not None:
            return self._folder
        with self._lock:
            if not default.is_built():
                default.build()
        return default.default_folder()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two models only if their vectors can be compared."""
        card = self.card
        digest = hashlib.sha256(f"{DRAWING_VERSION} {card.look} {card.classes}".encode())
        digest.update(f"{card.points} {card.label_free} {card.identity}".encode())
        if not card.identity:
            for name in filter(self.has, _GRAPHS):
                digest.update((self.folder / f"{name}.onnx").read_bytes())
        return digest.hexdigest()[:16]

    def has(self, graph: str) -> bool:
        return graph in self._graph_names

    @cached_property
    def _graph_names(self) -> set[str]:
        return {path.stem for path in self.folder.glob("*.onnx")}

    def warm(self) -> None:
        """Compile now the graphs that any query needs."""
        for name in filter(self.has, _GRAPHS):
            self._graph(name)

    def view_features(self, views: np.ndarray) -> np.ndarray:
        """Views (V, S, S) uint8 to features (V, ...), each view on its own."""
        run = self._graph("view")
        starts = range(0, len(views), _VIEWS_PER_CALL)
        return np.concatenate([run(views[start : start + _VIEWS_PER_CALL]) for start in starts])

    def pool(self, features: np.ndarray) -> np.ndarray:
        """One shape's features (V, ...) to its vector (D,)."""
        return self._graph("pool")(features) if self.has("pool") else unit(features).mean(0)

    def point_vector(self, points: np.ndarray) -> np.ndarray:
        """Points (P, 3) float32 to a vector (D,)."""
        return self._graph("points")(points)

    def classify(self, vector: np.ndarray) -> np.ndarray | None:
        """A vector (D,) to class probabilities (C,), if the model has classes."""
        if not self.has("classes"):
            return None
        logits = self._graph("classes")(vector)
        odds = np.exp(logits - logits.max())
        return odds / odds.sum()

    def encode(self, prepared: Prepared, features: np.ndarray | None = None) -> Encoding:
        """Run the networks on what `prepare` or `prepare_pictures` gave.

        `features` are those of the prepared views, if the caller has them already.
        """
        kind = KINDS[int(prepared["kind"])]
        if "points" in prepared:
            vector = self.point_vector(prepared["points"])
            return Encoding(kind, vector, self.classify(vector))
        if features is None:
            features = self.view_features(prepared["views"])
        vector = self.pool(features)
        if not self.card.label_free:
            return Encoding(kind, vector, self.classify(vector))
        details = {name: array for name, array in prepared.items() if name in _PASSED_ON}
        if kind == "cloud":
            features = self._graph("cloud")(unit(features))
            vector = self.pool(features)
        if "photos" in prepared:
            seen_whole = self.pool(self._graph("photo")(prepared["photos"]))
            vector += float(prepared["photo_share"]) * (seen_whole - vector)
            details["photos"] = np.array(True)
        whole = np.rint(features / np.abs(features).max(1, keepdims=True) * 127).astype(np.int8)
        return Encoding(kind, vector, None, prepared.get("signature"), details | {"views": whole})

    def _graph(self, name: str) -> Graph:
        with self._lock:
            if name not in self._compiled:
                if not self.has(name):
                    raise ModelError(f"the model in {self.folder} has no {name}.onnx")
                path = self.folder / f"{name}.onnx"
                # Only the default model is ours to write beside.
                cache = None if self._folder else self.folder / "compiled"
                self._compiled[name] = compile_graph(path, self._device, self._parallel, cache)
            return self._compiled[name]


def load_model(
    folder: str | Path | None = None, *, device: str = "cpu", parallel: bool = False
) -> Model:
    """The model in a folder, or the default one. `parallel` suits one caller on each core."""
    return Model(None if folder is None else Path(folder).expanduser().absolute(), device, parallel)
