"""The first stage of million.py beside FAISS and usearch, which get the very same components.

Recall is the share of the exact shortlist, by float32 points, that is among the candidates.
"""

import time
import timeit
from collections.abc import Callable
from functools import partial

import faiss
import numpy as np
import usearch.index

from shapeseek import Library
from shapeseek.library.search.queries import Query
from shapeseek.library.store import codes, encoders, vectors
from shapeseek.library.store.schema import BLOCK
from shapeseek.ranking import strategy_for
from shapeseek.ranking.codes import CODE, DIMENSIONS, Codes, top_k

Search = Callable[[np.ndarray, int], np.ndarray]  # a probe's components, and k -> the best rows


def by_faiss(kind: str, points: np.ndarray, **settings: int) -> tuple[Search, int]:
    index = faiss.index_factory(DIMENSIONS, kind, faiss.METRIC_INNER_PRODUCT)
    index.train(points[:: len(points) // 50_000 or 1])
    index.add(points)
    for name, value in settings.items():
        setattr(index, name, value)
    return lambda probe, k: index.search(probe[None], k)[1][0], faiss.serialize_index(index).nbytes


def by_usearch(points: np.ndarray) -> tuple[Search, int]:
    index = usearch.index.Index(ndim=DIMENSIONS, metric="cos", dtype="i8", expansion_add=64)
    index.add(np.arange(len(points)), points)
    return lambda probe, k: index.search(probe, k).keys, index.serialized_length


RIVALS = {
    "FAISS SQ8": partial(by_faiss, "SQ8"),
    "FAISS PQ96x4fs": partial(by_faiss, "PQ96x4fs"),
    "FAISS IVF1024,SQ8": partial(by_faiss, "IVF1024,SQ8", nprobe=32),
    "usearch HNSW i8": by_usearch,
}


def compare(library: Library, queries: dict[str, list[Query]]) -> dict[str, dict[str, object]]:
    with library._store.reading() as db:
        stored = codes.newest(db, encoders.current(db).id, ready=True)
        book, starts = stored.codebook, range(0, BLOCK * len(codes.block_ids(db, stored)), BLOCK)
        held = (vectors.in_range(db, stored.encoder, range(n, n + BLOCK)) for n in starts)
        galleries = (one.gallery(book.projection) for one in held if one)
        pairs = [(g.points.astype(np.float32), book.encode(g, 0, 0)) for g in galleries]
    points = np.concatenate([one for one, _ in pairs])
    ours, basis = Codes(book, [one for _, one in pairs]), book.basis.astype(np.float32)
    del pairs

    def measure(search: Search, through: np.ndarray) -> dict[str, object]:
        figures = {}
        for kind, some in queries.items():
            strategy, times, shares = strategy_for(some[0].encoding), [], []
            for query in some:
                probe = strategy.probes(book.projection, query.encoding)[0].astype(np.float32)
                ask = partial(search, probe @ through, strategy.CANDIDATES)
                shares.append(np.isin(top_k(points @ probe, strategy.SHORTLIST), ask()).mean())
                times.append(1000 * min(timeit.repeat(ask, number=1, repeat=3)))
            figures[kind] = {"ms": round(np.median(times), 1), "recall": round(np.mean(shares), 3)}
        return figures

    as_is = np.eye(len(basis), dtype=np.float32)
    results = {"codes": measure(lambda probe, k: top_k(ours.scores(probe[None])[0], k), as_is)}
    results["codes"]["megabytes"] = round(len(points) * CODE.itemsize / 1e6)
    components = points @ basis
    for name, build in RIVALS.items():
        started = time.perf_counter()
        search, size = build(components)
        built = {"build_seconds": round(time.perf_counter() - started), "megabytes": size // 10**6}
        results[name] = measure(search, basis) | built
    return results
