"""Killable processes for work on users' files, which can hang, crash or eat memory."""

from shapeseek.workers.pool import Limits, Workers
from shapeseek.workers.threads import in_threads

__all__ = ["Limits", "Workers", "in_threads"]
