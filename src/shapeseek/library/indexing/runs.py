"""Start runs of the indexer: settle the models and the folders, and keep them for updates."""

from collections.abc import Callable, Iterable
from pathlib import Path

from shapeseek.encoders import Model, load_model
from shapeseek.encoders.siglip.model import BuiltInSiglip, Siglip
from shapeseek.errors import ModelError
from shapeseek.library.indexing import planning
from shapeseek.library.indexing.changes import roots_for
from shapeseek.library.indexing.indexer import Indexer
from shapeseek.library.indexing.walk import Root
from shapeseek.library.results import Progress, Report
from shapeseek.library.store import Store, encoders, folders
from shapeseek.workers import Limits


class Runs:
    def __init__(self, store: Store, device: str, limits: Limits, named_model: Path | None) -> None:
        self._store, self._device, self._limits = store, device, limits
        self._named_model = named_model
        self._kept: tuple[Model, Siglip] | None = None

    def add(
        self,
        asked: list[Root],
        options: planning.Options,
        progress: Callable[[Progress], object] | None,
        words: bool,
    ) -> Report:
        self._store.check_for_damage()
        planning.check_roots(self._store, asked)
        self._kept = None
        model, for_words = self._load()
        if words:
            for_words.build()  # a library remembers only a model that could be built
        with self._store.writing() as db:
            encoder = encoders.adopt(db, model, self.model_folder())
            if words:
                encoders.adopt_for_words(db, for_words)
            for root in asked:
                folders.remember_root(db, root.path, root.exclude)
        return self._run(asked, model, encoder, for_words, progress, options)

    def update(
        self, changed: Iterable[str], progress: Callable[[Progress], object] | None
    ) -> Report:
        with self._store.reading() as db:
            roots, kept = roots_for(db, changed), self._kept
            encoder = encoders.id_of(db, kept[0]) if kept else None
        if not roots:
            return Report()
        if not kept or encoder is None:
            self._store.check_for_damage()
            kept = self._kept = self._load()
            with self._store.writing() as db:
                encoder = encoders.adopt(db, kept[0], self.model_folder())
        return self._run(roots, kept[0], encoder, kept[1], progress, planning.Options())

    def model_folder(self) -> Path | None:
        """The one that was named, or else the one that the library remembers."""
        with self._store.reading() as db:
            recorded = encoders.in_use(db)
        if self._named_model or not recorded:
            return self._named_model
        if recorded.folder and not recorded.folder.is_dir():
            raise ModelError(
                f"this library's model is no longer in {recorded.folder}: index again, and name "
                "the model's new place"
            )
        return recorded.folder

    def _load(self) -> tuple[Model, Siglip]:
        model = load_model(self.model_folder(), device=self._device, parallel=True)
        return model, BuiltInSiglip(self._device, parallel=True)

    def _run(
        self,
        asked: list[Root],
        model: Model,
        encoder: int,
        for_words: Siglip,
        progress: Callable[[Progress], object] | None,
        options: planning.Options,
    ) -> Report:
        with self._store.reading() as db:
            has_words = encoders.current(db, encoders.WORDS_ROLE) is not None
        roots = planning.choose_roots(self._store, asked)
        indexer = Indexer(self._store, model, encoder, self._limits, progress)
        return indexer.run(roots, options, for_words if has_words else None)
