"""A model folder, loaded: prepared shapes and pictures go in, encodings come out."""

import hashlib
import threading
from functools import cached_property
from pathlib import Path

import numpy as np

from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.encoding import Encoding, Prepared, l2_normalise
from shapeseek.encoders.preprocessing import Preprocessing
from shapeseek.encoders.runtime import Graph, check_device, compile_graph
from shapeseek.errors import ModelError

# Raise this whenever the same shape would be drawn or described differently.
DRAWING_VERSION = 0
_GRAPHS = ("view", "pool", "classes", "points", "cloud")
_VIEWS_PER_CALL = 12


class Model:
    """Graphs are compiled on first use. Every method may be called from several threads."""

    _preprocessing_class = Preprocessing

    def __init__(self, folder: Path, card: ModelCard, device: str, parallel: bool) -> None:
        check_device(device)
        self.card = card
        self.preprocessing = self._preprocessing_class(card)
        self._folder = folder
        self._compiled_folder: Path | None = None  # a user's folder is not ours to write in
        self._device, self._parallel = device, parallel
        self._compiled: dict[str, Graph] = {}
        self._lock = threading.RLock()

    @property
    def is_ready(self) -> bool:
        """False if the first use has to download and build the model."""
        return True

    @property
    def folder(self) -> Path:
        """Where the graphs are."""
        return self._folder

    def build(self) -> None:
        """Download and build it now if need be, since Ctrl-C only stops the main thread."""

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
        return self._graph("pool")(features) if self.has("pool") else l2_normalise(features).mean(0)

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
        """Run the networks on what `preprocessing` gave.

        `features` are those of the prepared views, if the caller has them already.
        """
        if prepared.points is not None:
            vector = self.point_vector(prepared.points)
            return Encoding(prepared.kind, vector, self.classify(vector))
        assert prepared.views is not None
        features = self.view_features(prepared.views) if features is None else features
        return self._encode_views(prepared, features)

    def _encode_views(self, prepared: Prepared, features: np.ndarray) -> Encoding:
        vector = self.pool(features)
        return Encoding(prepared.kind, vector, self.classify(vector))

    def _graph(self, name: str) -> Graph:
        with self._lock:
            if name not in self._compiled:
                if not self.has(name):
                    raise ModelError(f"the model in {self.folder} has no {name}.onnx")
                self._compiled[name] = compile_graph(
                    self.folder / f"{name}.onnx",
                    self._device,
                    self._parallel,
                    self._compiled_folder,
                )
            return self._compiled[name]
