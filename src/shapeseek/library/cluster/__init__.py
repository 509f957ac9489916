"""Read and encode on a Ray cluster. This process still scans the folders and is the only writer."""

from shapeseek.library.cluster.pipeline import RayPipeline, check_cluster

__all__ = ["RayPipeline", "check_cluster"]
