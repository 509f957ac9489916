"""LAS and LAZ laser scans, through laspy."""

import io

import laspy
import lazrs
import numpy as np

from shapeseek.geometry import PointCloud
from shapeseek.readers import limits
from shapeseek.readers.building import make_cloud
from shapeseek.readers.refusal import Refusal, cut_short

_CHUNK_BYTES = 1 << 22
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
        coordinates = bytearray()  # grows with what unpacks, whatever the header promises
        try:
            for chunk in scan.chunk_iterator(_CHUNK_BYTES // size):
                stored = np.stack([chunk.X, chunk.Y, chunk.Z], axis=1)
                coordinates += (stored * header.scales + header.offsets).data
        except lazrs.LazrsError as error:
            raise Refusal(f"cut short or damaged: its points do not unpack ({error})") from None
    return make_cloud(np.frombuffer(coordinates).reshape(-1, 3))
