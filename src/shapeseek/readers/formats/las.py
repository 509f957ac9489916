"""LAS and LAZ laser scans, through laspy."""

import io

import laspy
import lazrs
import numpy as np

from shapeseek.geometry import Scene
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.native import silenced
from shapeseek.readers.refusal import Refusal, cut_short, panics_as

_CHUNK_BYTES = 1 << 22
_SHORTEST_HEADER, _RECORD_HEADER = 227, 54


def read(data: bytes) -> Scene:
    if not data.startswith(b"LASF"):
        raise Refusal("not a LAS laser scan: it does not start with 'LASF'")
    start, records = (int.from_bytes(data[at : at + 4], "little") for at in (96, 100))
    if len(data) < max(start, _SHORTEST_HEADER):
        raise Refusal("cut short: it ends inside its header")
    if records * _RECORD_HEADER > start:  # laspy would go on reading empty ones
        raise Refusal("damaged: its header counts more records than it has room for")

    backend = laspy.LazBackend.Lazrs  # one thread: the other cores have files of their own
    with silenced(), laspy.open(io.BytesIO(data), read_evlrs=False, laz_backend=backend) as scan:
        header = scan.header
        count, size = header.point_count, header.point_format.size
        if not header.are_points_compressed and (held := (len(data) - start) // size) < count:
            raise cut_short(held, count, "points")
        limits.POINTS.check(count)
        # The oldest LAZ files are one stream, with no table.
        if header.are_points_compressed and _is_chunked(header):
            _check_chunk_table(data, start)
        coordinates = bytearray()  # grows with what unpacks, whatever the header promises
        with panics_as("cut short or damaged: its points do not unpack", lazrs.LazrsError):
            for chunk in scan.chunk_iterator(_CHUNK_BYTES // size):
                # Withheld points count as deleted.
                stored = np.stack([chunk.X, chunk.Y, chunk.Z], axis=1)[
                    np.asarray(chunk.withheld) == 0
                ]
                coordinates += (stored * header.scales + header.offsets).tobytes()
    return cloud_scene(np.frombuffer(coordinates).reshape(-1, 3), up="z")


def _is_chunked(header: laspy.LasHeader) -> bool:
    return any(record.record_data[:2] != b"\1\0" for record in header.vlrs.get("LasZipVlr"))


def _check_chunk_table(data: bytes, start: int) -> None:
    """lazrs makes room for as many chunks as the table counts, and ends the process if it can't."""
    table = int.from_bytes(data[start : start + 8], "little", signed=True)
    if table <= start:  # a writer that could not seek back put the position at the very end
        table = int.from_bytes(data[-8:], "little", signed=True)
    if table + 8 > len(data):
        raise Refusal("cut short: its table of compressed chunks is missing")
    if table > 0 and int.from_bytes(data[table + 4 : table + 8], "little") > len(data):
        raise Refusal("damaged: it counts more compressed chunks than it has room for")
