"""Gaps that a file's history leaves, as opposed to its designer: rounding and decimation.

No length tells these from an edit, since a decimator moves a surface further than the step from
a 5.0 to a 5.2 mm bore. Their pattern does. An edit is regular and stays in its place, whereas
rounding and decimation are scattered and come in all sizes.
"""

import numpy as np

from shapeseek.matching.deviation import Deviation
from shapeseek.matching.facets import clusters, edge_pairs
from shapeseek.matching.proximity import closest_points, point_tree
from shapeseek.matching.surface import LIMIT

# Shares of the diameter. TIGHT covers six printed digits and LOOSE a 14-bit grid, as Draco's.
TIGHT = 2e-5
_LOOSE = 6e-5
_COARSEST_ROUNDING = 1e-3
_WELDING = 5e-4
_STEPS_PER_OCTAVE = 4
# A patch of this many faces that the other mesh lacks is a feature, not a collapsed edge.
_FEATURE = 8
# A patch of this many is a piece of the model, which light decimation moves by less than this.
_PIECE, _PIECE_GAP = 30, 2e-3


def rounding(coarse: Deviation) -> float:
    """The gap that rounded coordinates explain, seen from the mesh with fewer vertices."""
    own = coarse.own
    stored = own.rounding + coarse.other.rounding
    shifts = np.linalg.norm(coarse.to_twins, axis=1)
    unmoved = (shifts < TIGHT / 10 + stored)[own.faces].mean(1)
    if np.average(unmoved, weights=own.areas) > 0.2:
        return TIGHT + stored
    # Rounding moves every vertex a little, and the two ends of an edge independently.
    usual, most = np.quantile(shifts, [0.5, 0.9])
    ends = (own.faces[:, 0], own.faces[:, 1]) if own.is_mesh else (np.s_[1:], np.s_[:-1])
    apart = np.linalg.norm(coarse.to_twins[ends[0]] - coarse.to_twins[ends[1]], axis=1)
    in_pairs = len(shifts) > max(50, 0.9 * len(coarse.other.vertices))
    if in_pairs and most < min(2.5 * usual, _COARSEST_ROUNDING / 2):
        apart = apart[apart > 0]
        if len(apart) and np.quantile(apart, 0.1) > usual / 3:
            return max(_LOOSE, 3 * float(most)) + stored
    return _LOOSE + stored


def decimation(coarse: Deviation, fine: Deviation, base: float) -> float:
    """The gap that merged vertices explain: 0 unless one mesh looks made from the other so.

    Gaps under `base` are ignored.
    """
    kept = (np.linalg.norm(coarse.to_twins, axis=1) < base).mean()
    if len(coarse.points) >= len(fine.points) or kept < 0.3:
        return 0.0
    spikes = _sizes(np.r_[_spikes(coarse, base), _spikes(fine, base)])
    flaws = max((_sizes(_flaws(deviation, base)) for deviation in (coarse, fine)), key=len)
    feature = max(_largest_feature(coarse, base), _largest_feature(fine, base))
    # Between the vertices a gap can be wider than at them, but not out of all proportion.
    farthest = max(coarse.distances.max(), fine.distances.max())
    allowed = float(np.clip(20 * farthest, _WELDING, LIMIT))
    if feature < 3 * _pull_to_means(coarse, fine, base):
        return allowed
    # A remodelled piece has gaps of all sizes too, but they are all in one place.
    if kept < 0.5 or any(_largest_feature(m, base, _PIECE) > _PIECE_GAP for m in (coarse, fine)):
        return 0.0
    # A decimator removes the least first, so a feature that it took stands little above the rest.
    if min(len(spikes), len(flaws)) >= 5 and feature < 6 * spikes[-3]:
        return allowed
    if feature > base:
        return 0.0
    return allowed if len(flaws) >= 3 or (len(spikes) >= 2 and kept > 0.7) else _WELDING


def _pull_to_means(coarse: Deviation, fine: Deviation, base: float) -> float:
    """How far vertices moved, if most new ones are the very mean of some lost ones; else 0."""
    own, other = point_tree(coarse.points), point_tree(fine.own.vertices)
    new = coarse.points[closest_points(other, coarse.points, base).faces < 0]
    lost = fine.own.vertices[closest_points(own, fine.own.vertices, base).faces < 0]
    if not 0 < len(new) < len(lost):
        return 0.0
    tree = point_tree(new)
    pulls, found, _ = closest_points(tree, lost)
    owners = tree.faces[found, 0]
    counts, sums = np.bincount(owners, minlength=len(new)), np.zeros(new.shape)
    np.add.at(sums, owners, lost)
    is_mean = (counts > 1) & (np.linalg.norm(sums / counts.clip(1)[:, None] - new, axis=1) < base)
    # Whatever else was lost must be within their reach, or it is an edit on top of the merging.
    pull = float(pulls[is_mean[owners]].max(initial=0))
    return pull if is_mean.mean() > 0.5 and pulls.max() < 3 * pull else 0.0


def _sizes(gaps: np.ndarray) -> np.ndarray:
    """The clearly different sizes among some gaps, ascending. A repeated feature counts once."""
    return 2 ** (np.unique(np.round(np.log2(gaps) * _STEPS_PER_OCTAVE)) / _STEPS_PER_OCTAVE)


def _spikes(deviation: Deviation, base: float) -> np.ndarray:
    """The gaps at vertices that stand above all their neighbours, as none on a moved wall does."""
    faces, gaps = deviation.own.faces, deviation.distances
    around = np.zeros(len(gaps))
    for turn in (1, 2):
        np.maximum.at(around, faces.ravel(), gaps[np.roll(faces, turn, 1)].ravel())
    return gaps[gaps > around * 1.02 + base]


def _flaws(deviation: Deviation, base: float) -> np.ndarray:
    """The size of each separate place where facets do not explain the gap."""
    excess = np.maximum(deviation.at_faces, deviation.at_vertices[deviation.own.faces].max(1))
    sizes = np.zeros(len(excess))
    np.maximum.at(sizes, _patches(deviation, excess > base), excess)
    return sizes[sizes > base]


def _largest_feature(deviation: Deviation, base: float, least: int = _FEATURE) -> float:
    """The largest gap at a patch of at `least` so many faces that the other mesh lacks."""
    faces = deviation.own.faces
    off, gaps = deviation.at_vertices[faces], deviation.distances[faces]
    missing = (deviation.at_faces > base) | (off > base).all(1)
    patches = _patches(deviation, missing)
    sizes = np.bincount(patches)[patches]
    # One face is feature enough if it moved as a whole.
    shifted = (off > base).all(1) & (np.ptp(off, axis=1) < 0.02 * off.max(1))
    features = missing & (np.maximum(sizes, _FEATURE * shifted) >= least)
    middles = closest_points(
        deviation.other.tree, deviation.points[faces[features]].mean(1)
    ).distances
    return float(np.r_[gaps[features].ravel(), middles].max(initial=0))


def _patches(deviation: Deviation, chosen: np.ndarray) -> np.ndarray:
    """(F,) labels, equal for chosen faces that are joined through chosen faces."""
    numbers = np.flatnonzero(chosen)
    first, second = (numbers[edges // 3] for edges in edge_pairs(deviation.own.faces[numbers]))
    return clusters(len(chosen), first, second)
