"""How far the flat faces of a mesh fall short of the curved surface that they stand for.

An exporter puts vertices on the true surface and cuts across it between them. The bends
between neighbouring faces tell by how much, to which side, and how surely.
"""

from typing import NamedTuple

import numpy as np

from shapeseek.geometry.bodies import linked
from shapeseek.geometry.shapes import Mesh
from shapeseek.geometry.topology import edge_pairs
from shapeseek.matching.bvh import Bvh

# Faces that meet at more than this form a real edge. Exporters stay within 30 degrees, and
# chamfers are 45.
_CREASE = float(np.cos(np.radians(40)))
_COPLANAR = float(np.cos(np.radians(0.05)))
DEEPER = 1.25  # a facet may be so many times as deep as the others of its wall
_WIDER = 1.5  # than its neighbours: so much makes a flat
_EVEN = 0.02  # the facets of a circle are this alike
_ARC_ERROR = 0.03  # of a bulge: the parabola that stands in for an arc is off by less


class Facets(NamedTuple):
    """Edge e of a face runs from its corner e to the next."""

    bulges: np.ndarray  # (F, 3): the true surface's height over each edge's middle, signed
    doubt: np.ndarray  # (F,): by how much those may be wrong. Small only among regular facets
    smooth_depth: np.ndarray  # (F,): the largest bulge of the face and of its smooth neighbours
    depth: np.ndarray  # (F,): the largest bulge of the face and of all that touch it
    walls: np.ndarray  # (F,) labels, equal for faces that no crease parts
    flats: np.ndarray  # (F,) labels, equal for faces that lie side by side in one plane
    is_design: np.ndarray  # (F,): it is in a flat that is too wide to be a facet of its curve
    is_chord: np.ndarray  # (F,): that curve is an evenly divided circle, which leaves no doubt

    @classmethod
    def none(cls, count: int) -> "Facets":
        zeros, own = np.zeros(count), np.arange(count)
        return cls(np.zeros((count, 3)), zeros, zeros, zeros, own, own, zeros > 0, zeros > 0)


def edge_shares(weights: np.ndarray) -> np.ndarray:
    """(P, 3): how much of each edge's bulge lies over points with these (P, 3) corner weights.

    All three are 0 at a vertex.
    """
    return 4 * weights * np.roll(weights, -1, 1)


def estimate_facets(bvh: Bvh, true_normals: np.ndarray | None = None) -> Facets:
    """For a welded mesh. The winding and the order of its faces do not matter.

    `true_normals` (F, 3, 3) are those of a CAD file's surface, just beside each edge.
    """
    faces = bvh.faces
    fans, walls, flats, bent = _smooth_groups(bvh, true_normals)
    corners = bvh.vertices[faces]
    ahead, behind = np.roll(corners, -1, 1) - corners, np.roll(corners, 1, 1) - corners
    angles = np.arctan2(np.linalg.norm(np.cross(ahead, behind), axis=2), np.vecdot(ahead, behind))

    # The true normal at a vertex lies among those of its faces: half-way if they are of one size,
    # and otherwise nearer the larger, so that a plane stays flat where a narrow fillet meets it.
    even = _corner_normals(bvh.normals, fans, angles)
    across = bvh.normals[:, None] - even
    across /= np.linalg.norm(across, axis=2, keepdims=True).clip(1e-9)
    sizes = np.maximum(np.abs(np.vecdot(ahead, across)), np.abs(np.vecdot(behind, across)))
    sized = _corner_normals(bvh.normals, fans, angles * sizes**2)

    # An edge of length L that leaves the tangent plane at an angle a bulges by L * a / 4. Each
    # end says so, by each normal, and among regular facets the four agree.
    says = np.array(
        [
            end
            for normals in (sized, even)
            for end in (-np.vecdot(normals, ahead), np.vecdot(np.roll(normals, -1, 1), ahead))
        ]
    )
    bulges = says[:2].mean(0) / 4
    largest = np.abs(bulges).max(1)
    doubt = np.ptp(says, axis=0).max(1) / 4 + _ARC_ERROR * largest
    depths = most_among(largest, fans), most_among(largest, faces)
    designed = _designed_flats(bvh, walls, flats, bent)
    return Facets(bulges, most_among(doubt, fans), *depths, walls, flats, *designed)


def _smooth_groups(bvh: Bvh, true_normals: np.ndarray | None) -> tuple[np.ndarray, ...]:
    """Labels of the corners (F, 3) that meet smoothly at a vertex, of walls and of flats (F,).

    With them come the pairs of edges (2, E) along which the flats of a wall meet.
    """
    faces, normals = bvh.faces, bvh.normals
    first, second = edge_pairs(faces)
    opposed = faces.ravel()[first] != faces.ravel()[second]
    cosines = np.vecdot(normals[first // 3], normals[second // 3])
    cosines = np.where(opposed, cosines, -cosines)
    smooth, flat = cosines > _CREASE, cosines > _COPLANAR
    if true_normals is not None:  # where most of the bend is in the design, that has an edge
        true = np.abs(np.vecdot(*true_normals.reshape(-1, 3)[[first, second]]))
        smooth &= flat | (1 - true < (1 - cosines) / 2)
    flats = linked(len(faces), first[flat] // 3, second[flat] // 3)
    bent = np.stack([first, second])[:, smooth & (flats[first // 3] != flats[second // 3])]
    first, second, opposed = first[smooth], second[smooth], opposed[smooth]
    after_first, after_second = (edge - edge % 3 + (edge + 1) % 3 for edge in (first, second))
    fans = linked(
        faces.size,
        np.r_[first, after_first],
        np.r_[np.where(opposed, after_second, second), np.where(opposed, second, after_second)],
    )
    return fans.reshape(-1, 3), linked(len(faces), first // 3, second // 3), flats, bent


def flat_centres(bvh: Bvh, flats: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The area (L,) and the centre (L, 3) of each of the flats that (F,) labels name."""
    mesh = Mesh(bvh.vertices, bvh.faces)
    areas, moments = np.bincount(flats, mesh.face_areas), mesh.triangles.mean(1).T * mesh.face_areas
    return areas, np.stack([np.bincount(flats, row) / areas.clip(1e-30) for row in moments], 1)


def _designed_flats(
    bvh: Bvh, walls: np.ndarray, flats: np.ndarray, bent: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """(F,) bool each: the flats that are too wide to be facets, and those that cut a circle."""
    corners, own, wall = bvh.vertices[bvh.faces], flats[bent // 3], walls[bent[0] // 3]
    centres = flat_centres(bvh, flats)[1]
    start, end = (corners[bent[0] // 3, (bent[0] + step) % 3] for step in (0, 1))
    lengths = np.linalg.norm(end - start, axis=1)
    along = (end - start) / lengths[:, None].clip(1e-300)
    widths = 2 * np.linalg.norm(np.cross(centres[own] - start, along), axis=2)  # (2, E)
    apexes = corners[bent // 3, (bent + 2) % 3]  # a lone triangle's centre is a third of the way
    widths = np.maximum(widths, np.linalg.norm(np.cross(apexes - start, along), axis=2))
    bends = np.linalg.norm(np.cross(*bvh.normals[bent // 3]), axis=1)

    def most_on_walls(values: np.ndarray) -> np.ndarray:
        most = np.zeros(walls.max() + 1)
        np.maximum.at(most, wall, values)
        return most

    def mean_on_flats(values: np.ndarray) -> np.ndarray:
        """(F,) from (2, E), by the lengths of their edges."""
        sums = np.bincount(own.ravel(), (values * lengths).ravel(), len(centres))
        total = np.bincount(own.ravel(), np.tile(lengths, 2), len(centres))
        return (sums / total.clip(1e-300))[flats]

    # Between facets of width w that bend by an angle a, an arc stands w * a / 8 above them.
    depths = widths * bends / 8
    is_plane = np.bincount(flats) > 1  # a tessellator's strays are single triangles
    is_wide = is_plane.copy()
    is_wide[own[widths < _WIDER * widths[::-1]]] = False
    usual = most_on_walls(depths.min(0) * ~is_wide[own].any(0))
    is_wide = is_wide[flats] & (mean_on_flats(depths) > DEEPER**2 * usual[walls])

    # A circle is divided evenly, so there a chord need be only a little wider than the rest.
    is_even = np.abs(widths[0] - widths[1]) < _EVEN * widths[0]
    is_plane[own[:, is_even]] = False  # a row of wide facets is another arc
    step, bend = most_on_walls(widths[0] * is_even), most_on_walls(bends * is_even)
    is_even &= (widths[0] * DEEPER > step[wall]) & (bends * DEEPER > bend[wall])
    even, total = (np.bincount(wall, lengths * bends * some, len(step)) for some in (is_even, 1))
    steps = mean_on_flats(widths) / step[walls].clip(1e-30)
    is_chord = (even > total / 2)[walls] & is_plane[flats] & (steps > DEEPER)
    # It bends from its neighbours by half of its arc, less half a step where it has cut them short.
    is_chord &= mean_on_flats(bends * np.ones_like(widths)) > 0.45 * bend[walls] * (steps - 1)
    return is_wide | is_chord, is_chord


def _corner_normals(normals: np.ndarray, fans: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(F, 3, 3): the weighted mean normal of each corner's fan, on the side of its own face's."""
    own = np.broadcast_to(normals[:, None], (*fans.shape, 3))
    leader = np.empty((fans.max() + 1, 3))
    leader[fans] = own
    signs = np.sign(np.vecdot(leader[fans], own))[..., None]
    terms = (own * signs * weights[..., None]).reshape(-1, 3)
    mean = np.stack([np.bincount(fans.ravel(), column) for column in terms.T], 1)[fans] * signs
    mean /= np.linalg.norm(mean, axis=2, keepdims=True).clip(1e-300)
    # The tip of a cone has no normal, nor has a fan without weight.
    return np.where(np.vecdot(mean, own)[..., None] > _CREASE, mean, own)


def most_among(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """(F,): the most of the (F,) values over the faces that share any of a face's (F, K) groups."""
    most = np.zeros(groups.max() + 1)
    np.maximum.at(most, groups.ravel(), values.repeat(groups.shape[1]))
    return most[groups].max(1)


def face_widths(bvh: Bvh) -> np.ndarray:
    """(F,): each face's height over its longest edge."""
    a, b, c = (bvh.vertices[bvh.faces[:, corner]] for corner in range(3))
    longest = np.max([np.vecdot(edge, edge) for edge in (b - a, c - b, a - c)], axis=0)
    return np.vecdot(np.cross(b - a, c - a), bvh.normals) / np.sqrt(longest + 1e-300)
