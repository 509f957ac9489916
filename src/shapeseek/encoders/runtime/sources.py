"""A graph is given as its file or as its bytes."""

from pathlib import Path

from shapeseek.errors import ModelError


def graph_bytes(graph: Path | bytes) -> bytes:
    return graph.read_bytes() if isinstance(graph, Path) else graph


def unloadable(graph: Path | bytes, error: Exception) -> ModelError:
    name = graph if isinstance(graph, Path) else "a graph"
    return ModelError(f"cannot load {name}: {str(error).strip().splitlines()[-1]}")
