"""Vectors on disk: ours for other tools, and another method's to be scored."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from shapeseek.errors import ShapeseekError


def embeddings_bytes(
    names: Sequence[str],
    labels: Sequence[str],
    vectors: np.ndarray,
    probabilities: np.ndarray | None,
    classes: Sequence[str],
) -> bytes:
    """An .npz file that `read_embeddings` takes, and NumPy loads without pickle."""
    arrays = {"paths": np.array(names), "labels": np.array(labels), "vectors": vectors}
    if probabilities is not None:
        arrays |= {"probabilities": probabilities, "classes": np.array(classes)}
    content = io.BytesIO()
    np.savez(content, allow_pickle=False, **arrays)
    return content.getvalue()


def read_embeddings(
    path: Path, names: Sequence[str]
) -> tuple[np.ndarray, np.ndarray | None, list[str]]:
    """Vectors (N, D) in the order of `names`, any probabilities (N, C), and any names of the C.

    An .npy file is the vectors, in that order already. An .npz file holds `vectors` and, if it
    likes, `paths` to say which row is which, `probabilities` and `classes`.
    """
    try:
        with path.open("rb") as file:
            loaded = np.load(file, allow_pickle=False)
            arrays = {"vectors": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise ShapeseekError(f"{path}: not a whole .npy or .npz file of plain arrays") from None
    if "vectors" not in arrays:
        raise ShapeseekError(f"{path}: has no array named 'vectors'")

    listed = arrays["paths"].astype(str).ravel().tolist() if "paths" in arrays else names
    rows = {name.replace("\\", "/"): row for row, name in enumerate(listed)}
    if len(rows) < len(listed):
        raise ShapeseekError(f"{path}: 'paths' names a file twice")
    if missing := [name for name in names if name not in rows]:
        raise ShapeseekError(f"{path}: 'paths' lacks {len(missing)} files, such as {missing[0]}")

    def table(key: str) -> np.ndarray:
        array = arrays[key]
        if array.ndim != 2 or len(array) != len(listed) or not array.size:
            raise ShapeseekError(
                f"{path}: the {key} have shape {array.shape}, not a row for each of "
                f"{len(listed)} shapes"
            )
        if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
            raise ShapeseekError(f"{path}: the {key} are not all finite numbers")
        return array[[rows[name] for name in names]]

    vectors = table("vectors")
    if "probabilities" not in arrays:
        return vectors, None, []
    probabilities = table("probabilities")
    if probabilities.min() < 0 or not np.allclose(probabilities.sum(axis=1), 1, atol=0.01):
        raise ShapeseekError(f"{path}: each row of probabilities must add up to 1; use a softmax")
    classes = arrays["classes"].astype(str).ravel().tolist() if "classes" in arrays else []
    if classes and len(classes) != probabilities.shape[1]:
        raise ShapeseekError(f"{path}: 'classes' must name each column of the probabilities")
    return vectors, probabilities, classes
