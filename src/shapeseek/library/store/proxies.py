"""Each shape's surfels, and the histograms by which a scan picks the shapes worth a fit."""

from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from shapeseek.geometry.surfels import Surfels
from shapeseek.library.store.rows import AMONG, among, pack_arrays, unpack_arrays
from shapeseek.matching.partial.point_pairs import SIZE
from shapeseek.matching.partial.proxy import Proxy


@dataclass(frozen=True, eq=False)
class Catalogue:
    """N shapes that some file holds."""

    ids: np.ndarray  # (N,)
    diameters: np.ndarray  # (N,)
    is_scan: np.ndarray  # (N,)
    histograms: np.ndarray  # (N, SIZE)


def save(db: Connection, shape: int, proxy: Proxy) -> None:
    db.execute(
        "REPLACE INTO proxies (id, diameter, is_scan, opening, histograms) VALUES (?, ?, ?, ?, ?)",
        (shape, proxy.whole.diameter, proxy.is_scan, proxy.opening, proxy.histograms.tobytes()),
    )
    for number, surfels in enumerate(proxy.regions):
        arrays = pack_arrays({name: np.asarray(getattr(surfels, name)) for name in _FIELDS})
        query = "INSERT INTO surfels (shape, number, arrays) VALUES (?, ?, ?)"
        db.execute(query, (shape, number, arrays))


def of(db: Connection, key: str) -> Proxy | None:
    found = db.execute(
        """SELECT is_scan, opening, histograms, arrays FROM shapes JOIN proxies USING (id)
        JOIN surfels ON shape = id WHERE key = ? ORDER BY number""",
        (key,),
    ).fetchall()
    if not found:
        return None
    (whole, *objects), row = [_surfels(row["arrays"]) for row in found], found[0]
    histograms = np.frombuffer(row["histograms"], np.uint8)
    return Proxy(whole, objects, histograms, bool(row["is_scan"]), row["opening"])


def wholes(db: Connection, ids: Iterable[int], but: str) -> dict[int, tuple[str, Surfels]]:
    """With their keys, for those that are still there, less the one with the key `but`."""
    query = f"""SELECT id, key, arrays FROM shapes JOIN surfels ON shape = id
        WHERE id {AMONG} AND number = 0 AND key != ?"""
    found = db.execute(query, (among(ids), but))
    return {row["id"]: (row["key"], _surfels(row["arrays"])) for row in found}


def catalogue(db: Connection, ids: Iterable[int] | None) -> Catalogue:
    """Of these shapes or of all."""
    found = db.execute(
        f"""SELECT id, diameter, is_scan, histograms FROM proxies
        WHERE id NOT IN (SELECT id FROM shapes WHERE unused_since NOTNULL)
        {"" if ids is None else f"AND id {AMONG}"}""",
        () if ids is None else (among(ids),),
    ).fetchall()
    shapes, diameters, is_scan, histograms = zip(*found, strict=True) if found else [()] * 4
    return Catalogue(
        np.array(shapes, int),
        np.array(diameters),
        np.array(is_scan, bool),
        np.frombuffer(b"".join(histograms), np.uint8).reshape(-1, SIZE),
    )


_FIELDS = ("codes", "sides", "matrix", "area", "noise")


def _surfels(blob: bytes) -> Surfels:
    codes, sides, matrix, area, noise = map(unpack_arrays(blob).__getitem__, _FIELDS)
    return Surfels(codes, sides, matrix, float(area), float(noise))
