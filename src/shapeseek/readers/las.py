"""LAS and LAZ laser scans, through laspy."""

import io

import laspy
import lazrs
import numpy as np

from shapeseek.geometry import PointCloud
from shapeseek.readers import limits
from shapeseek.readers.building import make_cloud
from shapeseek.readers.refusal import Refusal, cut_short

_CHUNK_BYTES = 1 << 25
_SHORTEST_HEADER, _RECORD_HEADER = 227, 54


def read(data: bytes) -> PointCloud:
    if not data.startswith(b"LASF"):
        raise Refusal("not a LAS laser scan: it does not start with 'LASF'")
    start, records = (int.from_bytes(data[at : at + 4], "little") for at in (96, 100))
    if len(data) < max(start, _SHORTEST_HEADER):
        raise Refusal("cut short: it ends inside its header")
    if records * _RECORD_HEADER > start:  # laspy would go on reading empty ones
        raise Refusal("damaged: its header counts more records than it has room for")

    backend = laspy.LazBackend.Lazrs  # one thread: the other cores have files of their own
    with laspy.open(io.BytesIO(data), read_evlrs=False, laz_backend=backend) as scan:
        header = scan.header
        count, size = header.point_count, header.point_format.size
        if not header.are_points_compressed and (held := (len(data) - start) // size) < count:
            raise cut_short(held, count, "points")
        limits.POINTS.check(count)
        points, done = np.empty((count, 3)), 0
        try:
            for chunk in scan.chunk_iterator(_CHUNK_BYTES // size):
                for axis, stored in enumerate((chunk.X, chunk.Y, chunk.Z)):
                    points[done : done + len(chunk), axis] = stored
                done += len(chunk)
        except lazrs.LazrsError as error:
            raise Refusal(f"cut short or damaged: its points do not unpack ({error})") from None
    if done < count:
        raise cut_short(done, count, "points")
    points *= header.scales
    points += header.offsets
    return make_cloud(points)
