"""Search through the sketch, against ranking the whole library."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from shapeseek import Library, read_shape
from shapeseek.geometry.sampling import sample_points
from shapeseek.library import contents, entries, records
from shapeseek.library.queries import Query
from shapeseek.library.scan import Found, Root
from shapeseek.library.sketch import blocks, keep_up
from shapeseek.library.sketch.space import DIMENSIONS
from shapeseek.library.versions import Version


def invent(library, real, numbers):
    """Add blends of real shapes' vectors, as files in ten folders that do not exist."""
    version = Version.of(library.model)
    vectors = np.array([content.encoding.vector for content in real])
    with library._store.writing() as db:
        for n in numbers:
            rng = np.random.default_rng(n)
            vector = rng.dirichlet([0.4] * len(real)) @ vectors
            vector += rng.normal(0, 0.02 * vectors.std(), len(vector))
            base = real[n % len(real)]
            content = replace(
                base,
                digest=hashlib.sha256(b"%d" % n).hexdigest(),
                encoding=replace(base.encoding, vector=vector),
                size=n % 100,
                spread=np.sort(rng.uniform(1, 9, 3))[::-1],
                measures=base.measures * rng.uniform(1, 9, len(base.measures)),
            )
            path = str(library.path.with_name(f"folder-{n % 10}") / f"{n}.stl")
            job = records.Job(Found(path, "", 0, 0, 0, 0, "/", Root(path)), "", None)
            shape = contents.insert(db, content, version)
            records.save(db, records.Outcome(job, records.Reading()), shape)


def sql(library, query):
    with closing(sqlite3.connect(library.path)) as db, db:
        return db.execute(query).fetchall()


@pytest.fixture
def large(library, stock, monkeypatch):
    """A library of 2,200 shapes that counts as large, and its six real ones."""
    monkeypatch.setattr(blocks, "EXACT_UP_TO", 1000)
    real = [library.read_query(file).content for file in sorted(stock.iterdir())]
    invent(library, real, range(2200))
    keep_up(library._store, library.model.card)
    return library, real


def query_for(library, name):
    (entry,) = library.entries(name=name)
    with library._store.reading() as db:
        return Query.of(contents.load(db, entries.by_id(db, entry.id)[1]), entry.path, entry.id)


def recall(library, searches):
    """The share of the exact matches that the sketch leads to."""
    with Library(shutil.copy(library.path, library.path.with_name("exact"))) as exact:
        sql(exact, "DELETE FROM anchors")
        shares = []
        for query, filters in searches:
            ours, right = (side.search(query, **filters) for side in (library, exact))
            assert len(ours) == len(right)
            shares.append(len({m.id for m in ours} & {m.id for m in right}) / len(right))
        assert library._searcher._is_large and not exact._searcher._is_large
    return np.mean(shares)


def test_the_sketch_finds_what_exact_search_does(large, stock, tmp_path):
    library, _ = large
    queries = [query_for(library, f"{n}.stl") for n in range(2000, 2010)]
    for filters in [
        {},
        {"under": tmp_path / "folder-3"},
        {"min_size": 7, "max_size": 7},
        {"under": tmp_path / "folder-3" / "33.stl", "format": "stl"},
    ]:
        assert recall(library, [(query, filters) for query in queries]) >= 0.99
    np.savetxt(tmp_path / "scan.xyz", sample_points(read_shape(stock / "mug.stl"), 3000))
    assert recall(library, [(library.read_query(tmp_path / "scan.xyz"), {})]) == 1
    assert library.search(queries[0], max_size=-1) == []
    assert len(library.search(queries[0], k=10**6)) == 2200


def test_the_compiled_scan_equals_the_plain_one(large):
    library, _ = large
    library.search(query_for(library, "2000.stl"))
    probes = np.random.default_rng(0).normal(size=(2, DIMENSIONS))
    plain, *_, compiled = (library._searcher._picker._scores(probes) for _ in range(5))
    np.testing.assert_allclose(compiled, plain, rtol=1e-4, atol=1e-4 * np.abs(plain).max())


def test_the_sketch_follows_changes_without_starting_again(large, cad, tmp_path):
    library, real = large
    first = query_for(library, "2000.stl")
    library.search(first)
    before = sql(library, "SELECT id, anchor FROM sketches")

    invent(library, real, range(5000, 5100))  # as if a run had been killed before its end
    assert sql(library, "SELECT id, anchor FROM sketches") == before[:-1]
    new = query_for(library, "5050.stl")
    assert recall(library, [(new, {}), (new, {"under": tmp_path / "folder-0" / "5010.stl"})]) == 1
    library.add(cad)
    after = sql(library, "SELECT id, anchor FROM sketches")
    assert after[:-1] == before[:-1] and len(after) == len(before)
    assert "gear.stl" in [match.path.name for match in library.search(cad / "gear.stl", k=1)]

    library.remove(tmp_path / "folder-1")
    assert recall(library, [(first, {}), (new, {})]) == 1
    invent(library, real, range(6000, 9000))
    keep_up(library._store, library.model.card)
    assert sql(library, "SELECT DISTINCT anchor FROM sketches") == [(2,)]
    assert recall(library, [(first, {}), (new, {})]) == 1
    library.remove(tmp_path)
    assert sql(library, "SELECT id FROM sketches") == [] == library.search(cad / "gear.stl")
