"""A NumPy array of points: N by 3, with more columns, transposed, or in a batch of one."""

import io
import math

import numpy as np
from numpy.lib import format as npy_format

from shapeseek.geometry import Scene
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.refusal import Refusal, cut_short

_MOST_COLUMNS = 12  # position, normal, colour and a few labels


def read(data: bytes) -> Scene:
    if not data.startswith(npy_format.MAGIC_PREFIX):
        raise Refusal("not a NumPy array file")
    stream = io.BytesIO(data)
    if npy_format.read_magic(stream) == (1, 0):
        shape, fortran, dtype = npy_format.read_array_header_1_0(stream)
    else:
        shape, fortran, dtype = npy_format.read_array_header_2_0(stream)
    if dtype.hasobject:
        raise Refusal("it holds pickled Python objects, which are never loaded")
    size = math.prod(shape)
    if (held := (len(data) - stream.tell()) // dtype.itemsize) < size:
        raise cut_short(held, size, "values")
    array = np.frombuffer(data, dtype, size, stream.tell())

    fields = {name.lower(): name for name in dtype.names or ()}
    if {"x", "y", "z"} <= fields.keys():
        limits.POINTS.check(size)
        return cloud_scene(np.stack([array[fields[axis]] for axis in "xyz"], axis=1))

    array = array.reshape(shape, order="F" if fortran else "C").squeeze()
    if array.ndim == 2 and 3 <= array.shape[0] < array.shape[1] > _MOST_COLUMNS:
        array = array.T
    if dtype.kind not in "fiu" or array.ndim != 2 or not 3 <= array.shape[1] <= _MOST_COLUMNS:
        raise Refusal(f"not a list of points: a {dtype.name} array of shape {shape}, not (N, 3)")
    return cloud_scene(array[:, :3])
