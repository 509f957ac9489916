"""Cut long faces, so that colours given at the vertices can show what happens between them."""

import numpy as np

from shapeseek.geometry.shapes import Mesh


def with_short_edges(
    mesh: Mesh, longest: float = 0.01, most_faces: int = 120_000
) -> tuple[Mesh, np.ndarray]:
    """The same surface, halved across its longest edges until they are short or faces are many.

    Neighbours need not share the new vertices, so the result is for drawing and sampling only.
    With it comes (F,): the face that each was cut from.
    """
    vertices, faces = mesh.vertices, mesh.faces.astype(np.int64)
    parents = np.arange(len(faces))
    while len(faces) < most_faces:
        lengths = np.linalg.norm(vertices[np.roll(faces, -1, 1)] - vertices[faces], axis=2)
        worst = lengths.max(1)
        if worst.max() <= longest:
            break
        cut = np.flatnonzero(worst > max(longest, 0.7 * worst.max()))[: most_faces - len(faces)]
        a, b, c = (faces[cut, (lengths[cut].argmax(1) + turn) % 3] for turn in range(3))
        edges = np.minimum(a, b) * len(vertices) + np.maximum(a, b)
        _, first, numbers = np.unique(edges, return_index=True, return_inverse=True)
        middles = len(vertices) + numbers
        vertices = np.concatenate([vertices, (vertices[a[first]] + vertices[b[first]]) / 2])
        faces[cut] = np.c_[a, middles, c]
        faces = np.concatenate([faces, np.c_[middles, b, c]])
        parents = np.r_[parents, parents[cut]]
    return Mesh(vertices, faces, mesh.units), parents
