"""Let shapes vouch for their neighbours: diffusion on a shortlist (after Iscen et al., 2017).

Links fade to nothing at the last neighbour, so near-copies get nearly the same answer.
"""

import numpy as np

from shapeseek.encoders import l2_normalise

_CARRY = 0.95  # the share that flows on at each step
_SEEDS = 10
_SLACK = 0.01  # keeps links among shapes that all tie


def diffuse(among: np.ndarray, to_query: np.ndarray, neighbours: int) -> np.ndarray:
    """(L,) in 0..1: how far each shape lies in the same cluster as the query's best matches.

    `among` (L, L) and `to_query` (L,) are similarities.
    """
    count = len(among)
    last = max(count - 1 - neighbours, 0)
    links = (among - np.partition(among, last, 1)[:, last, None] + _SLACK).clip(0)
    # A shape's link to itself would dwarf the others, so none counts for more than the next best.
    links = (links / np.partition(links, count - 2, 1)[:, count - 2, None].clip(_SLACK)).clip(0, 1)
    links *= among.clip(0) ** 3
    links += links.T
    scale = links.sum(1).clip(1e-9) ** -0.5
    links *= scale * scale[:, None]
    stay = np.eye(count, dtype=links.dtype)
    reach = l2_normalise(np.linalg.inv(stay - _CARRY * links) - stay)
    seeds = (to_query - np.sort(to_query)[max(count - 1 - _SEEDS, 0)] + _SLACK).clip(0) ** 2
    return (reach @ l2_normalise(seeds @ reach)).clip(0, 1)
