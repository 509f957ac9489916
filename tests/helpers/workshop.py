"""Machined and sculpted parts, and the things that happen to their files."""

import io
from contextlib import redirect_stderr, redirect_stdout

import fast_simplification
import numpy as np
from manifold3d import Manifold, Mesh64
from scipy.spatial.transform import Rotation

from shapeseek.cli.main import main
from shapeseek.demo.files import write_stl
from shapeseek.geometry import Mesh
from shapeseek.matching.congruence import prove_copy, verdict_of
from shapeseek.matching.surface import Surface


def mesh_of(solid):
    if isinstance(solid, Mesh):
        return solid
    mesh = solid.to_mesh64()
    return Mesh(np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, np.int64))


def block(x, y, z, at=(0, 0, 0)):
    return Manifold.cube((x, y, z), center=True).translate(at)


def rod(diameter, length, at=(0, 0, 0), sides=32, phase=0.0):
    upright = Manifold.cylinder(length, diameter / 2, diameter / 2, sides, center=True)
    return upright.rotate((0, 0, phase * 360 / sides)).translate(at)


def plate(length=300, bore=5.0, thickness=4, sides=32, phase=0.0):
    """Four corner holes and one bore off the middle."""
    solid = block(length, 0.6 * length, thickness)
    for x, y in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
        solid -= rod(8, 99, (0.45 * length * x, 0.25 * length * y, 0), sides)
    return solid - rod(bore, 99, (0.2 * length, 0.1 * length, 0), sides, phase)


def flange(bore=5.0, sides=32, angle=20.0, diameter=400, thickness=12):
    """A disc whose turn shows only in one small hole."""
    at = 0.3 * diameter * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle)), 0])
    disc = rod(diameter, thickness, sides=sides) - rod(60, 99, sides=sides)
    return disc - rod(bore, 99, at, sides)


def screw(diameter, length, sides=32):
    head = rod(1.6 * diameter, diameter, (0, 0, diameter / 2), sides)
    socket = rod(0.9 * diameter, diameter, (0, 0, diameter), 6)
    return head + rod(diameter, length, (0, 0, -length / 2), sides) - socket


def bracket():
    """A left-hand one: it has no plane of symmetry."""
    legs = block(60, 40, 4) + block(4, 40, 30, (28, 0, 13)) + block(30, 4, 12, (13, 18, 4))
    return legs - rod(6, 99, (-15, -8, 0))


def pebble(seed=0, sides=64):
    """A lumpy free-form shape."""
    ball = mesh_of(Manifold.sphere(1, sides))
    waves = np.random.default_rng(seed).normal(size=(3, 12)) * 4
    lumps = 1 + np.sin(ball.vertices @ waves + np.arange(12)).sum(1, keepdims=True) / 30
    return Mesh(ball.vertices * lumps * (30, 22, 15), ball.faces)


def solid_of(mesh):
    return Manifold(Mesh64(mesh.vertices, mesh.faces.astype(np.uint64)))


def placed(solid, seed=0, scale=1.0, mirrored=False):
    """Turned and shifted at random, with its faces shuffled, and stored as float32."""
    mesh, rng = mesh_of(solid), np.random.default_rng(seed)
    vertices = mesh.vertices * (-1 if mirrored else 1, 1, 1)
    vertices = Rotation.random(rng=rng).apply(vertices) + rng.normal(size=3) * mesh.extents.max()
    faces = rng.permutation(mesh.faces)[:, :: -1 if mirrored else 1]
    return Mesh((vertices * scale).astype(np.float32).astype(float), faces)


def stretched(solid, factors):
    mesh = mesh_of(solid)
    return Mesh(mesh.vertices * factors, mesh.faces)


def subdivided(solid):
    a, b, c = mesh_of(solid).triangles.transpose(1, 0, 2)
    ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
    corners = np.stack([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca], 1).reshape(-1, 3)
    return Mesh(corners, np.arange(len(corners)).reshape(-1, 3))


def decimated(solid, share=0.25):
    mesh = mesh_of(solid)
    return Mesh(*fast_simplification.simplify(mesh.vertices, mesh.faces, share))


def copy_verdict(first, second, tolerance):
    found = prove_copy(first, second, tolerance)
    return found and verdict_of(first, second, found)


def proof(first, second, tolerance=None):
    first, second = (mesh_of(s) if isinstance(s, Manifold) else s for s in (first, second))
    return copy_verdict(Surface(first), Surface(second), tolerance)


def is_same(first, second, tolerance=None):
    fit = proof(first, second, tolerance)
    return fit is not None and fit.scale == 1 and not fit.mirrored


def save(path, solid):
    path.parent.mkdir(parents=True, exist_ok=True)
    write_stl(path, mesh_of(solid))
    return path


def run(*arguments):
    """The command's status, output and remarks."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main(list(map(str, arguments)))
    return status, out.getvalue(), err.getvalue()
