"""Exact t-SNE (van der Maaten and Hinton, 2008). scikit-learn would add 60 MB for this alone."""

import numpy as np
from scipy.spatial.distance import cdist

_STEPS, _EARLY_STEPS = 400, 100


def tsne(vectors: np.ndarray, perplexity: float) -> np.ndarray:
    """(N, D) vectors as (N, 2) dots, seeded. Time and memory grow with the square of N."""
    count = len(vectors)
    wanted = _neighbourliness(cdist(vectors, vectors, "sqeuclidean"), perplexity)
    dots = np.random.default_rng(0).normal(0, 1e-4, (count, 2)).astype(np.float32)
    velocity, gains = np.zeros_like(dots), np.ones_like(dots)
    for step in range(_STEPS):
        pull, momentum = (12, 0.5) if step < _EARLY_STEPS else (1, 0.8)
        squares = (dots**2).sum(1)
        kernel = 1 / (1 + squares + squares[:, None] - 2 * dots @ dots.T)
        np.fill_diagonal(kernel, 0)
        forces = (pull * wanted - kernel / kernel.sum()) * kernel
        gradient = 4 * (forces.sum(1)[:, None] * dots - forces @ dots)
        gains = np.where(gradient * velocity < 0, gains + 0.2, gains * 0.8).clip(0.01)
        velocity = momentum * velocity - count / 48 * gains * gradient
        dots += velocity
    return dots


def _neighbourliness(squares: np.ndarray, perplexity: float) -> np.ndarray:
    """(N, N) that sums to one: Gaussians whose widths are bisected to give this perplexity."""
    np.fill_diagonal(squares, np.inf)
    squares -= squares.min(1, keepdims=True)
    sharpness = np.zeros((len(squares), 1))  # as a logarithm
    for step in 8 / 2 ** np.arange(14):
        shares = np.exp(-np.exp(sharpness) * squares)
        shares /= shares.sum(1, keepdims=True)
        entropy = -(shares * np.log(shares.clip(1e-30))).sum(1, keepdims=True)
        sharpness += np.where(entropy > np.log(perplexity), step, -step)
    return ((shares + shares.T) / (2 * len(shares))).astype(np.float32)
