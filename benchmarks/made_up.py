"""Fills libraries with more shapes than there is time to encode.

Only this module goes behind `Library`, and only to write. What is measured goes through the API.
"""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from shapeseek import Library, Mesh, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.encoders import Preprocessing, l2_normalise
from shapeseek.library.indexing.saving import update_codes
from shapeseek.library.indexing.tasks import DescribedShape, describe, reader_version
from shapeseek.library.store import (
    Connection,
    encoders,
    files,
    meanings,
    names,
    shapes,
    stamps,
    vectors,
)
from shapeseek.readers import load

FOLDER = Path("/invented").absolute()  # of the files that are on no disk
_FIRST_ID = 8192  # of the blends, above those of the real shapes


@dataclass(frozen=True)
class Stretch:
    """A real mesh, stretched by up to a third along its axes."""

    number: int
    source: Path
    like: int  # the entry whose looks it borrows
    diagonal: float | None = None  # of its box; or else it is scaled by 0.5 to 2
    path: Path | None = None  # where it is saved, if anywhere


def add_stretches(library: Library, stretches: Sequence[Stretch], noise: float) -> None:
    """Each is measured for real, but not encoded. `noise` is a share of a vector's deviation."""
    measure = partial(_measure, library.model.preprocessing)
    with ProcessPoolExecutor(library.workers.count, get_context("spawn")) as pool:
        for start in range(0, len(stretches), 2000):
            some = stretches[start : start + 2000]
            with library._store.writing() as db:
                for one, made in zip(some, pool.map(measure, some, chunksize=50), strict=True):
                    _save_stretch(db, one, *made, noise)
    update_codes(library._store)


def add_assemblies(library: Library, count: int) -> None:
    """Each has the parts of the library's one file, with other measures."""
    rng, (entry,) = np.random.default_rng(0), library.entries()
    with library._store.writing() as db:
        encoder = encoders.current(db).id
        content, occurrences = files.holdings(db, entry.id)
        real = [shapes.load(db, one.key, encoder) for one in occurrences]
        for number in range(count):
            held = []
            for one, shape in zip(occurrences, real, strict=True):
                key = _key(f"{number} {one.key}")
                measures = _other_measures(shape.facts, rng)
                facts = replace(shape.facts, key=key, measures=measures, radius=np.exp(measures[0]))
                shapes.save(db, replace(shape, facts=facts, fingerprint=None), encoder)
                held.append(replace(one, key=key))
            state = _state(FOLDER / f"{number}.glb")
            files.save(db, state, replace(content, digest=held[0].key), held)
    update_codes(library._store)


def add_blends(library: Library, size: int) -> None:
    """Up to `size` shapes, in a library with words.

    Each vector and meaning is a real one, moved part of the way to another and given noise. Each
    row has the real shape's details and thumbnail, but no surfels. Every fourth is a part of the
    file before it. The files lie in ten folders of a hundred subfolders each.
    """
    with library._store.reading() as db:
        real = vectors.in_range(db, encoders.current(db).id, range(_FIRST_ID))
        meant = meanings.of_shapes(db, encoders.current(db, encoders.WORDS_ROLE).id, real.ids)
    for start in range(library.info().shapes, size, 20_000):
        with library._store.writing() as db:
            _write_blends(db, real, meant, range(start, min(start + 20_000, size)))
    update_codes(library._store)


def forget_verdicts(library: Library) -> None:
    """So that it compares its shapes afresh, as if they had just been indexed."""
    with library._store.writing() as db:
        db.execute("DELETE FROM verdicts")


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _other_measures(facts: shapes.ShapeFacts, rng: np.random.Generator) -> np.ndarray:
    """Or else each would be a likely copy of its source. The first is the log of the radius."""
    return rng.normal(facts.measures, [0.5] + [0.05] * (len(facts.measures) - 1))


def _state(path: Path, stamp: str = "") -> files.FileState:
    return files.FileState(str(path), "", stamp, None, reader_version(), 0, 0, 0, "/", None, False)


def _measure(preprocessing: Preprocessing, one: Stretch) -> tuple[str, tuple, DescribedShape]:
    """The file's digest and extents, and its shape."""
    mesh, rng = read_shape(one.source), np.random.default_rng(one.number)
    factors, scale = np.exp(rng.uniform(-0.3, 0.3, 3)), 2 ** rng.uniform(-1, 1)
    if one.diagonal:
        scale = one.diagonal / np.linalg.norm(mesh.extents * factors)
    mesh = Mesh(mesh.vertices * (factors * scale), mesh.faces)
    digest = key = _key(str(one.number))
    if one.path:
        write_stl(one.path, mesh)
        whole = (loaded := load(one.path)).whole()
        digest, key, mesh = loaded.digest, whole.key, whole.shape
    described = replace(describe(mesh, key, preprocessing), prepared=None)
    return digest, tuple(mesh.extents.tolist()), described


def _save_stretch(
    db: Connection, one: Stretch, digest: str, extents: tuple, shape: DescribedShape, noise: float
) -> None:
    encoder, rng = encoders.current(db).id, np.random.default_rng([one.number, 1])
    content, (whole, *_) = files.holdings(db, one.like)
    looks = shapes.load(db, whole.key, encoder).encoding
    looks = replace(looks, vector=rng.normal(looks.vector, noise * looks.vector.std()))
    encoded = shapes.EncodedShape(shape.facts, shape.thumbnail, looks, None, None, shape.proxy)
    shapes.save(db, encoded, encoder)
    path = one.path or FOLDER / f"{one.number}.stl"
    state = _state(path, stamps.current_stamp(str(path)) if one.path else "")
    whole = replace(whole, key=shape.facts.key, extents=extents)
    files.save(db, state, replace(content, digest=digest, extents=extents), [whole])


def _write_blends(
    db: Connection, real: vectors.ShapeArrays, meant: np.ndarray, numbers: range
) -> None:
    """Write rows in bulk, just as indexing would leave them."""
    rng, count = np.random.default_rng(numbers.start), len(numbers)
    base, other = rng.integers(len(real.ids), size=(2, count))
    share = rng.uniform(0, 0.4, (count, 1)).astype(np.float32)

    def blend(rows: np.ndarray) -> np.ndarray:
        way = rows[other] - rows[base]
        noise = rng.standard_normal(way.shape, np.float32) * np.abs(way).mean(1, keepdims=True)
        return rows[base] + share * way + 0.15 * noise

    is_part = np.array(numbers) % 4 == 3
    is_part[0] = False
    ids, stretch = _FIRST_ID + np.array(numbers), rng.uniform(0.5, 2, (count, 3))
    sides = real.dimensions[base] * stretch
    sides = np.sort(sides / sides.max(1, keepdims=True))[:, ::-1] * rng.uniform(0, 100, (count, 1))
    facts = shapes.facts(db, real.keys)
    sources = [facts[real.keys[row]] for row in base]
    measures = np.array([_other_measures(one, rng) for one in sources])
    columns = {
        "id": ids.tolist(),
        "file": (ids - is_part).tolist(),
        "number": is_part.tolist(),
        "source": real.ids[base].tolist(),
        "key": [_key(str(n)) for n in numbers],
        "size": sides[:, 0],
        "dimensions": map(bytes, np.ascontiguousarray(sides)),
        "spread": map(bytes, np.array([one.spread for one in sources]) * stretch),
        "measures": map(bytes, measures),
        "radius": np.exp(measures[:, 0]),
        "vector": map(bytes, blend(real.vectors).astype(vectors.VECTOR)),
        "signature": map(bytes, blend(real.signatures).astype(vectors.SINGLE)),
        "meaning": map(bytes, l2_normalise(blend(meant)).astype(vectors.VECTOR)),
        "name": [f"part-{n}.stl" for n in numbers],
        "path": [bytes(FOLDER / f"{n // 4 % 10}/{n // 40 % 100}/part-{n}.stl") for n in numbers],
    }
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for statement in [
        """INSERT INTO shapes (id, key, version, kind, faces, size, dimensions, axes, radius, area,
            spread, measures)
        SELECT :id, :key, version, kind, faces, :size, :dimensions, axes, :radius, area, :spread,
            :measures FROM shapes WHERE id = :source""",
        """INSERT INTO vectors (id, shape, encoder, vector, signature)
        SELECT 4 * :id, :id, id, :vector, :signature FROM encoders WHERE role = 'shape'""",
        """INSERT INTO vectors (id, shape, encoder, vector)
        SELECT 4 * :id + 1, :id, id, :meaning FROM encoders WHERE role = 'words'""",
        """INSERT INTO details SELECT 4 * :id, arrays FROM vectors JOIN details USING (id)
        WHERE shape = :source""",
        "INSERT INTO thumbnails SELECT :id, webp FROM thumbnails WHERE id = :source",
        """INSERT INTO files (id, path, member, folded_name, format, stamp, reader, file_size,
            modified, inode, mount, transient, digest, points, extents, is_supported,
            parts_left_out)
        SELECT :id, :path, member, :name, 'stl', stamp, reader, file_size, modified, :id, mount, 0,
            :key, points, :dimensions, 0, 0 FROM files WHERE NOT :number ORDER BY id LIMIT 1""",
        "INSERT INTO occurrences VALUES (:file, :number, :id, '[]', 1, :dimensions, NULL)",
    ]:
        db.executemany(statement, rows)
    for row in rows:
        if not row["number"]:
            names.save(db, row["id"], os.fsdecode(row["path"]), [()])
