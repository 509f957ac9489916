"""Things that lie apart, told by their boxes."""

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.geometry.bodies import boxes_around

_REACH = 0.02  # of its own diagonal: nearer than this, a thing touches another


def islands(boxes: np.ndarray) -> np.ndarray:
    """(B,) labels from 0 up for boxes (B, 2, 3). The boxes of two islands do not meet."""
    labels = np.arange(len(boxes))
    reach = _REACH * np.linalg.norm(boxes[:, 1] - boxes[:, 0], axis=1)[:, None]
    boxes = np.stack([boxes[:, 0] - reach, boxes[:, 1] + reach], 1)
    while len(boxes) > 1:
        axis = int(np.ptp(boxes[:, 0], axis=0).argmax())
        order = np.argsort(boxes[:, 0, axis], kind="stable")
        merged = np.empty(len(boxes), np.int64)
        merged[order] = _sweep(np.ascontiguousarray(boxes[order]), axis)
        if merged.max() + 1 == len(boxes):
            break
        labels, boxes = merged[labels], boxes_around(boxes, merged)
    return labels


@kernel(nogil=True)
def _sweep(boxes: np.ndarray, axis: int) -> np.ndarray:
    """(B,) for boxes in their order along an axis: each joins the first that it meets."""
    labels, count = np.full(len(boxes), -1), 0
    for first in range(len(boxes)):
        if labels[first] < 0:
            labels[first], count = count, count + 1
        for second in range(first + 1, len(boxes)):
            if boxes[second, 0, axis] > boxes[first, 1, axis]:
                break
            meet = labels[second] < 0
            for i in range(3):
                meet &= boxes[second, 0, i] <= boxes[first, 1, i]
                meet &= boxes[first, 0, i] <= boxes[second, 1, i]
            if meet:
                labels[second] = labels[first]
    return labels
