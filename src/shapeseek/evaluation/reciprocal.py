"""k-reciprocal re-ranking (Zhong et al., "Re-ranking Person Re-identification with k-reciprocal
Encoding", 2017). It needs no classes."""

import numpy as np
from scipy.sparse import csr_array, diags_array


def rerank_by_reciprocal_neighbours(
    scores: np.ndarray, neighbours: int = 20, expansion: int = 6, own_weight: float = 0.3
) -> np.ndarray:
    """(N, N) scores that also count how many mutual neighbours two shapes share.

    The settings are the paper's k1, k2 and lambda.
    """
    distances = scores.max(axis=1, keepdims=True) - np.asarray(scores, np.float64)
    distances /= distances.max(axis=1, keepdims=True).clip(1e-300)
    mutual, closest = _mutual(distances, neighbours), _mutual(distances, neighbours // 2)
    # A mutual neighbour brings its own closest ones, if two thirds of them are in already.
    shared = (mutual @ closest.T) * mutual @ diags_array(1 / closest.sum(axis=1))
    rows, columns = (mutual + (shared > 2 / 3 - 1e-9) @ closest).nonzero()
    codes = _shares(csr_array((np.exp(-distances[rows, columns]), (rows, columns))))
    codes = _shares(_nearest(distances, expansion - 1)) @ codes

    by_column = codes.tocsc()
    for row in range(len(distances)):
        own = slice(*codes.indptr[row : row + 2])
        others = by_column[:, codes.indices[own]].tocoo()
        least = np.minimum(others.data, codes.data[own][others.col])
        common = np.bincount(others.row, least, len(distances))
        jaccard = 1 - common / (2 - common)  # each code adds up to 1
        distances[row] = own_weight * distances[row] + (1 - own_weight) * jaccard
    return np.negative(distances, out=distances)


def _nearest(distances: np.ndarray, count: int) -> csr_array:
    """(N, N) of 0 and 1: each shape itself, and up to `count` others.

    Shapes that tie for the last place are all left out, so the order of the files has no say.
    """
    lists = []
    for own, row in enumerate(distances):
        bound = np.partition(row, count + 1)[count + 1] if count + 1 < len(row) else np.inf
        lists.append(np.union1d(np.flatnonzero(row < bound), [own]))
    starts = np.cumsum([0, *map(len, lists)])
    return csr_array((np.ones(starts[-1]), np.concatenate(lists), starts), distances.shape)


def _mutual(distances: np.ndarray, count: int) -> csr_array:
    nearest = _nearest(distances, count)
    return nearest * nearest.T


def _shares(table: csr_array) -> csr_array:
    """With each row scaled to add up to 1."""
    return csr_array(diags_array(1 / table.sum(axis=1)) @ table)
