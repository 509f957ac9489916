"""Four measures of each face that no rigid motion changes.

Sorted, they move no more than the vertices do, so rounding leaves them close while any edit shows.
"""

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.geometry.integrals import arrays
from shapeseek.geometry.shapes import CadMesh, Mesh


def sorted_measures(mesh: Mesh) -> tuple[np.ndarray, float]:
    """(4, F) in units of the scale, each row sorted, and the scale.

    A CAD file's true surface counts too, as F more faces.
    """
    mesh = mesh.with_midpoints() if isinstance(mesh, CadMesh) else mesh
    uses = np.bincount(mesh.faces.ravel(), minlength=len(mesh.vertices)) / mesh.faces.size
    points = mesh.vertices - uses @ mesh.vertices
    covariance = (points.T * uses) @ points
    scale = float(np.sqrt(covariance.trace())) or 1.0
    measures = _measures(*arrays(points / scale, mesh.faces), covariance / scale**2)
    measures.sort(axis=1)
    return measures, scale


@kernel(nogil=True)
def _measures(points: np.ndarray, faces: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """(4, F): size, distance from the centre, the same weighted by the spread, and twist."""
    radii, leans = np.zeros(len(points)), np.zeros(len(points))
    for n in range(len(points)):
        for i in range(3):
            radii[n] += points[n, i] ** 2
            for j in range(3):
                leans[n] += points[n, i] * covariance[i, j] * points[n, j]
    radii = np.sqrt(radii)
    leans /= np.maximum(radii, 1.0)
    measures = np.empty((4, len(faces)))
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ab = bc = ca = volume = 0.0
        for i in range(3):
            j, k = (i + 1) % 3, (i + 2) % 3
            ab += (points[a, i] - points[b, i]) ** 2
            bc += (points[b, i] - points[c, i]) ** 2
            ca += (points[c, i] - points[a, i]) ** 2
            volume += points[a, i] * (points[b, j] * points[c, k] - points[b, k] * points[c, j])
        perimeter = np.sqrt(ab) + np.sqrt(bc) + np.sqrt(ca)
        # Swapping two corners changes the sign of both factors. A mirror changes only the first.
        order = (radii[a] - radii[b]) * (radii[b] - radii[c]) * (radii[c] - radii[a])
        radius = (radii[a] + radii[b] + radii[c]) / 3
        measures[0, face] = perimeter / 3
        measures[1, face] = radius
        measures[2, face] = (leans[a] + leans[b] + leans[c]) / 3
        measures[3, face] = 50 * volume * order / (max(radius, 1.0) * perimeter**4 + 1e-200)
    return measures
