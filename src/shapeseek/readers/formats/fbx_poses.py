"""Where an FBX node stands: its many transforms as one."""

from typing import NamedTuple

import numpy as np

from shapeseek.readers.formats.fbx_records import Properties, is_on

# The axes in the order that they are applied, for each value of RotationOrder.
_ORDERS = ("xyz", "xzy", "yzx", "yxz", "zxy", "zyx", "xyz")
_SCALE_ALONG_OWN_AXES, _PLAIN_PRODUCT, _WITHOUT_PARENT_SCALE = range(3)  # InheritType


class Pose(NamedTuple):
    """A node in the world. Its scale stays apart, as children inherit it in several ways."""

    origin: np.ndarray  # (3,)
    axes: np.ndarray  # (3, 3)
    scale: np.ndarray  # (3,)
    inherited_scale: np.ndarray  # (3,): the part of `scale` that came from above


ORIGIN = Pose(np.zeros(3), np.eye(3), np.ones(3), np.ones(3))
# What applies only while RotationActive is on, which it is if a file never mentions it.
_ROTATION_SPACE = (b"RotationOrder", b"PreRotation", b"PostRotation")


def _vector(properties: Properties, name: bytes, default: float = 0.0) -> np.ndarray:
    return np.array([float(value) for value in properties.get(name, [default] * 3)[:3]])


def _rotation(degrees: np.ndarray, order: str = "xyz") -> np.ndarray:
    """(3, 3) from Euler angles (3,)."""
    result = np.eye(3)
    for axis in map("xyz".index, order):
        cross, angle = np.cross(np.eye(3), np.eye(3)[axis]), np.radians(degrees[axis])
        result = (np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross) @ result
    return result


def child_pose(parent: Pose, own: Properties) -> Pose:
    if not is_on(own, b"RotationActive") or is_on(own, b"RotationSpaceForLimitOnly", False):
        own = {name: values for name, values in own.items() if name not in _ROTATION_SPACE}
    order = _ORDERS[int(own.get(b"RotationOrder", [0])[0])]
    turn = (
        _rotation(_vector(own, b"PreRotation"))
        @ _rotation(_vector(own, b"Lcl Rotation"), order)
        @ _rotation(_vector(own, b"PostRotation")).T
    )
    scale = _vector(own, b"Lcl Scaling", 1.0)
    # Scaling and turning each happen about a pivot of their own, and each has an offset.
    scale_pivot, turn_pivot = _vector(own, b"ScalingPivot"), _vector(own, b"RotationPivot")
    shift = _vector(own, b"ScalingOffset") + scale_pivot - scale * scale_pivot
    shift = _vector(own, b"RotationOffset") + turn_pivot + turn @ (shift - turn_pivot)
    origin = parent.origin + parent.axes @ (
        parent.scale * (shift + _vector(own, b"Lcl Translation"))
    )

    inheritance = own.get(b"InheritType", [_PLAIN_PRODUCT])[0]
    if inheritance == _PLAIN_PRODUCT:
        return Pose(origin, parent.axes * parent.scale @ turn, scale, np.ones(3))
    inherited = parent.scale if inheritance == _SCALE_ALONG_OWN_AXES else parent.inherited_scale
    return Pose(origin, parent.axes @ turn, scale * inherited, inherited)


def mesh_matrix(pose: Pose, own: Properties) -> np.ndarray:
    """(4, 4). The "geometric" transform moves a node's mesh but not its children."""
    linear = pose.axes * pose.scale
    matrix = np.eye(4)
    matrix[:3, 3] = pose.origin + linear @ _vector(own, b"GeometricTranslation")
    matrix[:3, :3] = linear @ _rotation(_vector(own, b"GeometricRotation"))
    matrix[:3, :3] *= _vector(own, b"GeometricScaling", 1.0)
    return matrix
