"""Static int8 for one linear layer, from the inputs that it was seen to get."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular

# Seven bits: processors without VNNI add pairs of products in 16 bits, which eight would overflow.
_WEIGHT_STEPS = 63
_SMOOTHING = 0.8
_DAMPING = 0.02
_BLOCK = 64


class InputStatistics:
    """Running range, mean and covariance of a layer's input channels."""

    def __init__(self, width: int) -> None:
        self.count = 0
        self.low = np.full(width, np.inf, np.float32)
        self.high = -self.low
        self.sums = np.zeros(width, np.float32)
        self.products = np.zeros((width, width), np.float32)

    def add(self, rows: np.ndarray) -> None:
        """Take in (N, I) inputs."""
        self.count += len(rows)
        self.low, self.high = np.minimum(self.low, rows.min(0)), np.maximum(self.high, rows.max(0))
        self.sums += rows.sum(0)
        self.products += rows.T @ rows


@dataclass(frozen=True, eq=False)
class Int8Layer:
    """y = uint8((x - low) / step) @ weights * scale + bias"""

    low: np.ndarray  # (I,)
    step: np.ndarray  # (I,)
    weights: np.ndarray  # (I, O) int8
    scale: np.ndarray  # (O,)
    bias: np.ndarray  # (O,)


def quantise(matrix: np.ndarray, bias: np.ndarray, seen: InputStatistics) -> Int8Layer:
    """The int8 layer nearest to x @ matrix (I, O) + bias (O,) on inputs like those seen."""
    # SmoothQuant (Xiao et al., 2023): a few channels are far wider than the rest, so each gets
    # its own step, and the weights take up the difference.
    spans = (seen.high - seen.low).clip(1e-4)
    reach = np.abs(matrix / np.abs(matrix).max(0).clip(1e-12)).max(1).clip(1e-4)
    step = spans**_SMOOTHING / reach ** (1 - _SMOOTHING)
    step *= (spans / step).max() / 255
    low = seen.low - (255 * step - spans) / 2  # steps to spare go to both ends

    scaled = matrix * step[:, None]
    scale = np.abs(scaled).max(0).clip(1e-12) / _WEIGHT_STEPS
    mean = seen.sums / seen.count
    covariance = (seen.products / seen.count - np.outer(mean, mean)) / np.outer(step, step)
    weights = _round_with_feedback(scaled / scale, covariance)
    # The new bias makes the layer exact for the mean input.
    bias = bias + mean @ matrix - ((mean - low) / step) @ weights * scale
    return Int8Layer(low, step, weights, scale, bias)


def _round_with_feedback(matrix: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Round (I, O) row by row; later rows make up for the error (GPTQ, Frantar et al., 2023)."""
    width = len(matrix)
    damped = covariance + _DAMPING * covariance.trace() / width * np.eye(width, dtype=np.float32)
    # The upper Cholesky factor of the inverse, without forming the inverse.
    upper = cholesky(damped[::-1, ::-1], lower=True)[::-1, ::-1]
    passed = np.ascontiguousarray(solve_triangular(upper, np.eye(width, dtype=np.float32)))
    whole = np.empty(matrix.shape, np.int8)
    errors = np.zeros(matrix.shape, np.float32)
    for start in range(0, width, _BLOCK):
        rows = slice(start, start + _BLOCK)
        block = matrix[rows] - passed[:start, rows].T @ errors[:start]
        for n, row in enumerate(block, start):
            wanted = row - passed[start:n, n] @ errors[start:n]
            whole[n] = np.rint(wanted).clip(-_WEIGHT_STEPS, _WEIGHT_STEPS)
            errors[n] = (wanted - whole[n]) / passed[n, n]
    return whole
