"""Killable processes for work on users' files, which can hang, crash or eat memory."""

from shapeseek.library.workers.pool import Limits, Workers
from shapeseek.library.workers.threads import in_threads

__all__ = ["Limits", "Workers", "in_threads"]
