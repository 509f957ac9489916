"""The largest distance from one surface to another, over whole faces and not just samples.

The distance to one triangle is a convex function, so over a polygon it peaks at a corner. Each
face is cut into polygons until every one is close enough, corner by corner, to one triangle.
"""

from typing import NamedTuple

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.matching.bvh import STACK, Bvh, nearest
from shapeseek.matching.icp import RESOLUTION
from shapeseek.matching.triangles import cross, dot, minus, row, to_face

# The largest gap is found to within this factor.
PRECISION = 1.02
_CORNERS = 16
_DEPTH = 512
_PIECES_PER_FACE = 200


class Gaps(NamedTuple):
    """What was found between one surface and another."""

    largest: float  # the largest distance
    excess: float  # by how much a distance passed its allowance, which ends the search; or 0


@kernel()
def _keep_side(
    source: np.ndarray, count: int, values: np.ndarray, sign: float, out: np.ndarray
) -> int:
    """Write the part of a polygon where sign * values >= 0 to `out`. Returns its corner count."""
    kept = 0
    for n in range(count):
        m = (n + 1) % count
        here, there = sign * values[n], sign * values[m]
        if here >= 0:
            for x in range(3):
                out[kept, x] = source[n, x]
            kept += 1
        if here * there < 0:
            for x in range(3):
                out[kept, x] = source[n, x] + (source[m, x] - source[n, x]) * here / (here - there)
            kept += 1
    return kept


@kernel()
def _straddle(values: np.ndarray, count: int, margin: float) -> float:
    """The largest value if the values reach past the margin on both sides of zero, else 0."""
    low, high = 0.0, 0.0
    for n in range(count):
        low, high = min(low, values[n]), max(high, values[n])
    return high if low < -margin and high > margin else 0.0


@kernel()
def _past_edge(
    bvh: Bvh, face: int, edge: int, piece: np.ndarray, count: int, values: np.ndarray
) -> None:
    """How far each corner of a piece lies outside the upright plane through a face's edge."""
    start = row(bvh.vertices, bvh.faces[face, edge])
    along = minus(row(bvh.vertices, bvh.faces[face, (edge + 1) % 3]), start)
    outward, length = cross(along, row(bvh.normals, face)), np.sqrt(dot(along, along)) + 1e-300
    for n in range(count):
        values[n] = dot(minus(row(piece, n), start), outward) / length


@kernel()
def _choose_cut(
    bvh: Bvh,
    face: int,
    rival: int,
    piece: np.ndarray,
    count: int,
    margin: float,
    values: np.ndarray,
) -> None:
    """Fill `values` at the piece's corners so that it is best cut where they pass zero."""
    best, farthest = -1, 0.0
    for edge in range(3):
        _past_edge(bvh, face, edge, piece, count, values)
        past = _straddle(values, count, margin)
        if past > farthest:
            best, farthest = edge, past
    if best >= 0:
        _past_edge(bvh, face, best, piece, count, values)
        return
    # Between two faces the distance peaks on the ridge where both are equally far.
    for n in range(count):
        own = to_face(bvh.vertices, bvh.faces, face, row(piece, n))[0]
        other = to_face(bvh.vertices, bvh.faces, rival, row(piece, n))[0]
        values[n] = np.sqrt(own) - np.sqrt(other)
    if _straddle(values, count, margin) == 0:
        _halve(piece, count, values)


@kernel()
def _halve(piece: np.ndarray, count: int, values: np.ndarray) -> None:
    """Values that pass zero half-way along the piece's longest side of its box."""
    widest = -1.0
    for x in range(3):
        low, high = np.inf, -np.inf
        for n in range(count):
            low, high = min(low, piece[n, x]), max(high, piece[n, x])
        if high - low > widest:
            widest = high - low
            for n in range(count):
                values[n] = piece[n, x] - (low + high) / 2


@kernel()
def _search(
    triangles: np.ndarray,
    own_slack: np.ndarray,
    bvh: Bvh,
    slack: np.ndarray,
    limit: float,
    largest: float,
    stack: np.ndarray,
    pieces: np.ndarray,
    counts: np.ndarray,
    values: np.ndarray,
    place: np.ndarray,
) -> tuple[float, float]:
    vertices, faces = bvh.vertices, bvh.faces
    budget = _PIECES_PER_FACE * (len(triangles) + len(faces) + 1000)
    piece = pieces[_DEPTH]
    for number in range(len(triangles)):
        for n in range(3):
            for x in range(3):
                pieces[0, n, x] = triangles[number, n, x]
        counts[0], top = 3, 1
        while top:
            top -= 1
            budget -= 1
            count = counts[top]
            for x in range(3):
                values[x] = 0.0
                for n in range(count):
                    piece[n, x] = pieces[top, n, x]
                    values[x] += piece[n, x] / count
            p = (values[0], values[1], values[2])

            # Look from the middle, and then from the corner that its nearest face serves worst.
            face, rival, bound, settled = -1, -1, 0.0, False
            for look in range(2):
                gap, rival = nearest(bvh, stack, p, p, 0.0, np.inf, -1)
                allowance = min(own_slack[number] + slack[rival], limit)
                if look == 1 and (budget < 0 or top + 2 > _DEPTH):
                    gap, settled = bound, True  # out of room: assume the worst
                if gap >= min(largest, allowance):
                    place[0], place[1], place[2] = p
                largest = max(largest, gap)
                if gap > allowance:
                    return gap, gap - allowance
                if look == 0:
                    face = rival
                    for n in range(count):
                        distance = np.sqrt(to_face(vertices, faces, face, row(piece, n))[0])
                        if distance >= bound:
                            bound, p = distance, row(piece, n)
                enough = min(largest * PRECISION, own_slack[number] + slack[face], limit)
                settled = settled or bound <= enough + 2 * RESOLUTION
                if settled:
                    break
            if settled:
                continue

            _choose_cut(bvh, face, rival, piece, count, RESOLUTION / 4, values)
            if 2 * count > _CORNERS:  # a diagonal keeps both parts within their room
                for n in range(count):
                    values[n] = 0.0 if n in (0, count // 2) else 1.0 if n < count // 2 else -1.0
            for sign in (1.0, -1.0):
                counts[top] = _keep_side(piece, count, values, sign, pieces[top])
                top += 1
    return largest, 0.0


def largest_gap(
    triangles: np.ndarray,
    bvh: Bvh,
    own_slack: np.ndarray,
    slack: np.ndarray,
    limit: float = np.inf,
    least: float = 0.0,
) -> tuple[Gaps, np.ndarray]:
    """The gaps from (T, 3, 3) triangles to a tree's flat faces, and the (3,) place of the worst.

    A gap is allowed up to the triangle's `own_slack` (T,) plus the nearest face's `slack` (F,),
    and never past `limit`. No time is spent on telling which of the gaps under `least` is largest.
    """
    place = np.zeros(3)
    room = (
        np.empty(STACK, np.int64),
        np.empty((_DEPTH + 1, _CORNERS, 3)),
        np.empty(_DEPTH + 1, np.int64),
        np.empty(_CORNERS),
    )
    triangles = np.ascontiguousarray(triangles)
    found = _search(
        triangles, own_slack, bvh.flat(), slack, float(limit), float(least), *room, place
    )
    return Gaps(*found), place
