"""The public face of the package."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import platformdirs

from shapeseek.encoders import Model, l2_normalise, load_model
from shapeseek.encoders.siglip.model import BuiltInSiglip, Siglip
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.geometry import Mesh
from shapeseek.library.duplicates.comparison import draw_changes
from shapeseek.library.duplicates.files import are_as_listed
from shapeseek.library.duplicates.grouping import find_duplicates
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.indexing import saving
from shapeseek.library.indexing.changes import roots_for
from shapeseek.library.indexing.planning import Options
from shapeseek.library.indexing.ray_pipeline import check_cluster
from shapeseek.library.indexing.runs import Runs
from shapeseek.library.indexing.walk import Root
from shapeseek.library.results import (
    DuplicateGroup,
    Duplicates,
    Entry,
    Failure,
    Findings,
    Info,
    Match,
    Matches,
    Parts,
    Picture,
    Progress,
    Report,
    Uses,
)
from shapeseek.library.search.checking import Checker
from shapeseek.library.search.finding import find
from shapeseek.library.search.queries import Query, entry_query, read_query
from shapeseek.library.search.searcher import Searcher, same_size_as
from shapeseek.library.search.tasks import read_parts
from shapeseek.library.search.uses import parts_of, where_used
from shapeseek.library.store import (
    Store,
    encoders,
    entries,
    files,
    folders,
    holdings,
    meanings,
    names,
    namesakes,
    paths,
    proxies,
    schema,
    shapes,
    vectors,
)
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.paths import StrPath
from shapeseek.readers.in_memory import Scratch, Thing, listed
from shapeseek.render.overlays import overlay
from shapeseek.text import MOST_IN_A_ROW
from shapeseek.workers import Limits, Workers, in_threads


def default_path() -> Path:
    """The library that SHAPESEEK_LIBRARY names, or the one in the user's data folder."""
    if named := os.environ.get("SHAPESEEK_LIBRARY"):
        return paths.absolute(named)
    return platformdirs.user_data_path("shapeseek", appauthor=False) / "library.shapeseek"


def _check_count(k: int) -> None:
    if k < 1:
        raise LibraryError(f"k must be at least 1, not {k}")


class Library:
    """A searchable index of 3D models, kept in one file. Threads and processes can share it.

    `model` is the folder of a trained model; a library remembers its model, and refuses any other.
    `limits` bounds the time and memory that reading one file may take. `workers` is a pool that
    was started early, with limits of its own; the library closes it.
    """

    def __init__(
        self,
        path: StrPath | None = None,
        model: StrPath | None = None,
        device: str = "cpu",
        *,
        create: bool = True,
        limits: Limits | None = None,
        workers: Workers | None = None,
    ) -> None:
        self.path = paths.absolute(default_path() if path is None else path)
        self._device = device
        self._named_model = None if model is None else paths.absolute(model).resolve()
        self._model = None if model is None else load_model(self._named_model, device=device)
        self._for_words = BuiltInSiglip(device)  # which costs nothing until it is used
        self._model_lock, self._reopening, self._openings = threading.Lock(), threading.Lock(), 0
        store = Store(self.path, create)
        self.workers = workers or Workers(limits=limits)
        self._use(store)
        if self._model:
            try:
                with self._store.reading() as db:
                    encoders.refuse_other_model(db, self._model, self._named_model)
            except LibraryError:
                self.close()
                raise

    @property
    def model(self) -> Model:
        """The model that encodes queries."""
        with self._model_lock:
            with self._store.reading() as db:
                encoder = encoders.current(db)
            # Another process may have indexed with a model that we have not seen yet.
            if not self._model or (encoder and encoder.fingerprint != self._model.fingerprint):
                self._model = load_model(self._runs.model_folder(), device=self._device)
            return self._model

    @property
    def has_words(self) -> bool:
        """Has the search by meaning been turned on?"""
        with self._store.reading() as db:
            return encoders.current(db, encoders.WORDS_ROLE) is not None

    def add(
        self,
        *sources: StrPath,
        exclude: str | Sequence[str] = (),
        retry_failed: bool = False,
        progress: Callable[[Progress], object] | None = None,
        ray: str | None = None,
        words: bool = False,
        fetch: bool = False,
    ) -> Report:
        """Index folders or single files, or bring them up to date. Only what changed is read.

        `exclude` has glob patterns for names or paths below the folders. `progress` is called a
        few times a second on this thread; if it raises, the run stops and finished work is kept.
        `ray` is the address of a Ray cluster that does the reading and encoding. `words` turns
        on the search by meaning for good, which downloads a model of 813 MB the first time.
        `fetch` downloads the files that OneDrive, iCloud and the like keep online only.
        """
        if ray is not None:
            check_cluster(ray, self._device)
        patterns = [exclude] if isinstance(exclude, str) else list(exclude)
        roots = [Root(paths.canonical(source), patterns) for source in sources]
        return self._runs.add(roots, Options(retry_failed, fetch, ray), progress, words)

    def refresh(
        self,
        *,
        retry_failed: bool = False,
        progress: Callable[[Progress], object] | None = None,
        words: bool = False,
        fetch: bool = False,
    ) -> Report:
        """Add again all that was added before, with the patterns that it last had."""
        with self._store.reading() as db:
            roots = [Root(path, exclude) for path, exclude in folders.roots(db).items()]
        return self._runs.add(roots, Options(retry_failed, fetch), progress, words)

    def update(
        self, *changed: StrPath, progress: Callable[[Progress], object] | None = None
    ) -> Report:
        """Bring some files or folders up to date that lie in what was added, or have gone from it.

        It costs only those: the model stays loaded, and the library's file is checked just once.
        """
        return self._runs.update([str(paths.absolute(path)) for path in changed], progress)

    def follows(self, *changed: StrPath) -> bool:
        """Would `update` look at any of these?"""
        with self._store.reading() as db:
            return bool(roots_for(db, [str(paths.absolute(path)) for path in changed]))

    def remove(self, folder: StrPath) -> int:
        """Forget a folder or file, and return how many entries went. No file is touched."""
        self._store.check_for_damage()
        with self._store.writing() as db:
            number = entries.count(db, Filters(under=folder))
            for path in paths.spellings(folder):
                folders.forget(db, path)
            shapes.drop_unused(db, older_than=0)
            names.purge(db)
        saving.update_codes(self._store)
        return number

    def search(
        self,
        query: Thing | Sequence[Thing] | Query,
        k: int = 10,
        *,
        under: StrPath | None = None,
        format: str | None = None,
        min_size: float | None = None,
        max_size: float | None = None,
        dimensions: Sequence[float] | str | None = None,
        within: float | str | None = None,
        same_size: bool = False,
        prove: bool = True,
    ) -> Matches:
        """The `k` files most like a mesh, a point cloud or some pictures, best first.

        The query is a path, a Mesh, a PointCloud, a trimesh, an (N, 3) array or a PIL image.
        A scan of one side, or a piece, is laid on its matches: see `Match.fit`.
        A file scores as the better of its whole and its best part. The size filters go by the size
        of that: `dimensions` are three lengths, each `within` a length or "5%", and `same_size`
        keeps what is within 5% of the query's. Without `prove`, no match's file is read.
        """
        _check_count(k)
        sizes = {"min_size": min_size, "max_size": max_size}
        filters = Filters.of(dimensions, within, under=under, format=format, **sizes)
        if not isinstance(query, Query):
            query = self.read_query(query)
        if same_size:
            filters = replace(filters, same_size=same_size_as(query))
        return self._shown(*self._searcher.search(query, self.model, k, filters, prove))

    def search_many(
        self,
        queries: Iterable[Thing | Sequence[Thing] | Query],
        k: int = 10,
        *,
        on_error: Callable[[ShapeError], object] | None = None,
        **options: Any,
    ) -> list[Matches]:
        """`search` for each query, in order, on every core.

        A query that cannot be read raises, unless `on_error` takes the error; it then has no match.
        """
        if isinstance(queries, str) or not isinstance(queries, Iterable):
            raise LibraryError(
                f"search_many takes a list of queries, not a {type(queries).__name__}"
            )
        self.model.build()
        results = []
        search = partial(self.search, k=k, **options)
        for result in in_threads(search, queries, self.workers.count + 1):
            if isinstance(result, ShapeError):
                if not on_error:
                    raise result
                on_error(result)
                result = Matches([], [])
            results.append(result)
        return results

    def check(
        self,
        *sources: Thing | Sequence[Thing],
        pictures: bool = True,
        progress: Callable[[Progress], object] | None = None,
    ) -> Findings:
        """Is each incoming file a copy of one of the library's, near one, or new? Nothing is added.

        A source is a folder, a file, a shape in memory, or a list of those. `pictures` draws how
        each near one differs, for a report.
        """
        if stale := self.stale():  # each would pass for absent
            raise LibraryError(f"after an upgrade, {stale:,} files wait for `shapeseek index`")
        self.model.build()
        things = [one for some in sources for one in listed(some)]
        checker = Checker(self._store, self.workers, partial(self.search, k=20), pictures)
        return checker.check(things, progress)

    def embed(self, thing: Thing | Sequence[Thing]) -> np.ndarray:
        """(D,): the unit vector of anything that `search` takes, as `vectors` has a file's."""
        return l2_normalise(self.read_query(thing).encoding.vector)

    def vectors(self, **filters: Any) -> tuple[list[Entry], np.ndarray]:
        """The `entries`, and a unit vector (N, D) for each. Their dot products are cosines."""
        model = self.model
        with self._store.reading() as db:
            found, encoder = self.entries(**filters), encoders.id_of(db, model)
            if found and encoder is None:
                raise encoders.changed()
            return found, l2_normalise(vectors.of_files(db, encoder, [e.id for e in found]))

    def find(
        self,
        words: str,
        k: int = 10,
        *,
        under: StrPath | None = None,
        format: str | None = None,
        min_size: float | None = None,
        max_size: float | None = None,
        dimensions: Sequence[float] | str | None = None,
        within: float | str | None = None,
    ) -> Matches:
        """The `k` files that best match some words: by name first, and then, with `words` turned
        on, by what they look like."""
        _check_count(k)
        for_words = self._words_model()
        models = (self.model, for_words) if for_words else None
        sizes = {"min_size": min_size, "max_size": max_size}
        filters = Filters.of(dimensions, within, under=under, format=format, **sizes)
        return self._shown(find(self._store, self._searcher.retriever, words, models, k, filters))

    def search_by_id(self, id: int, k: int = 10, **filters: Any) -> Matches:
        """`search` with an entry as the query. Its file need not be within reach."""
        model = self.model
        with self._store.reading() as db:
            entry = entries.by_id(db, id)
            query = entry_query(db, entry.id, entry.path, model)
        return self.search(query, k, **filters)

    def read_query(self, files: Thing | Sequence[Thing]) -> Query:
        """Read and encode a query once, to look at it or to search with it several times."""
        return read_query(files, self._store, self.workers, self.model, self._words_model())

    def where_used(self, part: Thing, *, near: bool = False) -> Uses:
        """The other files that hold a verified copy of a part, or are one. Holders come first.

        Mirrored copies are listed apart, and with `near` so are near ones, which takes longer.
        """
        with Scratch() as scratch:
            return where_used(paths.absolute(scratch.file(part)), self._store, self.workers, near)

    def parts(self, file: Thing) -> Parts:
        """The different parts of any file, each with the library's files that are that part."""
        with Scratch() as scratch:
            return parts_of(paths.absolute(scratch.file(file)), self._store, self.workers)

    def read_parts(self, file: Thing) -> list[Mesh]:
        """A mesh for each of `parts`, in the same order."""
        with Scratch() as scratch:
            return self.workers.run(read_parts, paths.absolute(scratch.file(file)))

    def duplicates(
        self,
        variants: bool = False,
        *,
        near: bool = False,
        tolerance: float | None = None,
        under: StrPath | None = None,
        against: StrPath | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> Duplicates:
        """Groups of files with one shape, size and hand.

        `variants` adds scaled, mirrored and supported copies, and `near` what else aligns closely.
        """
        self._store.check_for_damage()
        return find_duplicates(
            self._store,
            self.workers,
            variants=variants,
            near=near,
            tolerance=tolerance,
            under=under,
            against=against,
            progress=progress,
        )

    def are_current(self, groups: Iterable[DuplicateGroup]) -> bool:
        """Do these groups still hold? Not if a member has changed or gone since."""
        return are_as_listed(self._store, [member for group in groups for member in group.members])

    def entries(self, *, offset: int = 0, limit: int | None = None, **filters: Any) -> list[Entry]:
        """Entries in path order. It takes `name`, and the filters of `find`."""
        with self._store.reading() as db:
            found = entries.select(db, Filters.of(**filters), offset, limit)
        return [Entry(**entry.public()) for entry in found]

    def count(self, **filters: Any) -> int:
        """How many `entries` these filters give."""
        with self._store.reading() as db:
            return entries.count(db, Filters.of(**filters))

    def formats(self, **filters: Any) -> dict[str, int]:
        """How many of those `entries` have each format, the commonest first."""
        with self._store.reading() as db:
            return entries.formats(db, Filters.of(**filters))

    def namesakes(self, ids: Iterable[int] | None = None, **filters: Any) -> list[list[int]]:
        """The ids of the `entries` that are one part in several formats, by name and measures."""
        with self._store.reading() as db:
            return namesakes.groups(db, Filters.of(**filters), ids)

    def entry(self, id: int) -> Entry:
        with self._store.reading() as db:
            return Entry(**entries.by_id(db, id).public())

    def thumbnail(self, id: int, part: int = 0) -> bytes:
        """A small picture of an entry, as WebP. The part with that number is highlighted."""
        with self._store.reading() as db:
            return holdings.picture(db, entries.by_id(db, id), part)

    def laid_on(self, query: Query, match: Match) -> bytes:
        """A small picture of a scan on a match that has a `fit`, as WebP. No file is read."""
        if not (match.fit and query.file and query.file.proxy):
            raise LibraryError(f"the query was not fitted to {match.path}")
        with self._store.reading() as db:
            _, held = files.holdings(db, entries.by_id(db, match.id).id)
            model = proxies.of(db, held[match.part.number if match.part else 0].key)
        assert model
        scan = query.file.proxy.regions[match.fit.object]
        return overlay(scan, model.whole, np.array(match.fit.transform))

    def draw_changes(self, first: Entry, second: Entry) -> Picture:
        """The second beside the first, with their differences in colour. Both files are read."""
        with self._store.reading() as db:
            sources = [Source.of(entries.by_id(db, entry.id)) for entry in (first, second)]
        return self.workers.run(draw_changes, second.path, *sources)

    def subfolders(self, under: StrPath) -> dict[Path, int]:
        """The folders and archives directly under a folder, with the number of entries in each."""
        with self._store.reading() as db:
            return entries.subfolders(db, under)

    def failures(self, offset: int = 0, limit: int | None = None) -> list[Failure]:
        """The files that could not be read, and why."""
        with self._store.reading() as db:
            return entries.failures(db, offset, limit)

    def stale(self) -> int:
        """How many files cannot be found until `add` has encoded them with a changed model."""
        with self._store.reading() as db:
            return files.stale_count(db)

    def without_meaning(self) -> int:
        """How many shapes `find` knows by name alone, until `add` has done its pass for words."""
        with self._store.reading() as db:
            return meanings.lacking_count(
                db, encoders.id_of(db, self._for_words, encoders.WORDS_ROLE)
            )

    def info(self) -> Info:
        with self._store.reading() as db:
            encoder = encoders.current(db)
            return Info(
                path=self.path,
                format_version=schema.FORMAT_VERSION,
                model=encoder.name if encoder else None,
                model_folder=encoder.folder if encoder else None,
                files=len(self),
                shapes=shapes.count(db),
                failed=entries.failure_count(db),
                stale=self.stale(),
                folders={Path(root): self.count(under=root) for root in folders.roots(db)},
                formats=self.formats(),
                disk_bytes=self.path.stat().st_size,
            )

    def version(self) -> str:
        """Differs after any change to what the library lists, by any process.

        If its file was replaced, as by a backup, the library answers from the new one from now on.
        """
        with self._reopening:
            if self._store.is_replaced():
                # Calls under way finish on the old one, which closes when the last lets go.
                self._use(Store(self.path, create=False))
                self._openings += 1
        with self._store.reading() as db:
            return f"{self._openings}.{self._store.revision()}.{entries.failure_count(db)}"

    def close(self) -> None:
        self.workers.close()
        self._store.close()

    def __len__(self) -> int:
        """How many files can be found."""
        return self.count()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"

    def _use(self, store: Store) -> None:
        self._store, self._searcher = store, Searcher(store, self.workers)
        self._runs = Runs(store, self._device, self.workers.limits, self._named_model)

    def _shown(self, matches: Sequence[Match], unchecked: Iterable[Failure] = ()) -> Matches:
        """With their pictures, since a notebook may show them once the library is closed."""
        pictures = []
        with suppress(LibraryError):  # another process has removed one
            for match in matches[:MOST_IN_A_ROW]:
                pictures.append(self.thumbnail(match.id))
        return Matches(matches, pictures, unchecked)

    def _words_model(self) -> Siglip | None:
        """None unless the library's meanings are this model's."""
        with self._store.reading() as db:
            is_ours = encoders.id_of(db, self._for_words, encoders.WORDS_ROLE)
        return self._for_words if is_ours else None
