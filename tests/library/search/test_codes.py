"""Search through the codes of a large library, against ranking the whole of it."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from shapeseek import Library, read_shape
from shapeseek.geometry.sampling import sample_points
from shapeseek.library.indexing.saving import update_codes
from shapeseek.library.search.queries import entry_query
from shapeseek.library.store import codes, encoders, files, shapes


def invent(library, real, numbers):
    """Add blends of real queries' vectors, as files in ten folders that do not exist."""
    vectors = np.array([query.encoding.vector for query in real])
    with library._store.writing() as db:
        encoder = encoders.current(db).id
        for n in numbers:
            rng, base = np.random.default_rng(n), real[n % len(real)]
            key = hashlib.sha256(b"%d" % n).hexdigest()
            vector = rng.dirichlet([0.4] * len(real)) @ vectors
            vector += rng.normal(0, 0.02 * vectors.std(), len(vector))
            facts = replace(
                base.file.facts,
                key=key,
                size=n % 100,
                spread=np.sort(rng.uniform(1, 9, 3))[::-1],
                measures=base.file.facts.measures * rng.uniform(1, 9, 10),
            )
            shape = shapes.EncodedShape(
                facts, b"", replace(base.encoding, vector=vector), None, None
            )
            shapes.save(db, shape, encoder, key[::-1])
            path = str(library.path.with_name(f"folder-{n % 10}") / f"{n}.stl")
            state = files.FileState(path, "", "", None, "", 0, 0, 0, "/", None, False)
            content = replace(base.file.content, digest=key)
            files.save(db, state, content, [files.Occurrence(key, (), 1, content.extents)])


def sql(library, query):
    with closing(sqlite3.connect(library.path)) as db, db:
        return db.execute(query).fetchall()


@pytest.fixture
def large(library, stock, monkeypatch):
    """A library of 2,200 shapes that counts as large, and its six real ones."""
    monkeypatch.setattr(codes, "EXACT_UP_TO", 1000)
    real = [library.read_query(file) for file in sorted(stock.iterdir())]
    invent(library, real, range(2200))
    update_codes(library._store)
    return library, real


def query_for(library, name):
    (entry,) = library.entries(name=name)
    with library._store.reading() as db:
        return entry_query(db, entry.id, entry.path, library.model)


def recall(library, searches):
    """The share of the exact matches that the codes lead to."""
    with Library(shutil.copy(library.path, library.path.with_name("exact"))) as exact:
        sql(exact, "DELETE FROM codebooks")
        shares = []
        for query, filters in searches:
            ours, right = (side.search(query, **filters) for side in (library, exact))
            assert len(ours) == len(right)
            shares.append(len({m.id for m in ours} & {m.id for m in right}) / len(right))
        assert library._searcher.retriever._picker and not exact._searcher.retriever._picker
    return np.mean(shares)


def test_the_codes_find_what_exact_search_does(large, stock, tmp_path):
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
    held = library._searcher.retriever._picker._codes
    probes = np.random.default_rng(0).normal(size=(2, len(held.codebook.basis)))
    stored = np.concatenate(held._blocks)
    plain = probes @ held.codebook.basis @ (stored["code"] * stored["step"][:, None]).T
    compiled, plain = (s / np.abs(s).max(1, keepdims=True) for s in (held.scores(probes), plain))
    np.testing.assert_allclose(compiled, plain, atol=1e-3)


def test_the_codes_follow_changes_without_starting_again(large, cad, tmp_path):
    library, real = large
    first = query_for(library, "2000.stl")
    library.search(first)
    before = sql(library, "SELECT id, codebook FROM code_blocks")

    invent(library, real, range(5000, 5100))  # as if a run had been killed before its end
    assert sql(library, "SELECT id, codebook FROM code_blocks") == before[:-1]
    new = query_for(library, "5050.stl")
    assert recall(library, [(new, {}), (new, {"under": tmp_path / "folder-0" / "5010.stl"})]) == 1
    library.add(cad)
    after = sql(library, "SELECT id, codebook FROM code_blocks")
    assert after[:-1] == before[:-1] and len(after) == len(before)
    assert "gear.stl" in [match.path.name for match in library.search(cad / "gear.stl", k=1)]

    library.remove(tmp_path / "folder-1")
    assert recall(library, [(first, {}), (new, {})]) == 1
    invent(library, real, range(6000, 9000))
    update_codes(library._store)
    assert sql(library, "SELECT DISTINCT codebook FROM code_blocks") == [(2,)]
    assert recall(library, [(first, {}), (new, {})]) == 1
    library.remove(tmp_path)
    assert sql(library, "SELECT id FROM code_blocks") == [] == library.search(cad / "gear.stl")
