"""One run of `add`: plan, read, store, and last of all remove what is gone."""

import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from shapeseek.encoders import Model
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.library.indexing import absence, planning, saving
from shapeseek.library.indexing.facts import facts_of, save_facts
from shapeseek.library.indexing.meanings import meanings_here, save_meanings
from shapeseek.library.indexing.passes import ShapePass, on_this_machine
from shapeseek.library.indexing.pipeline import LocalPipeline, Pipeline
from shapeseek.library.indexing.planning import Options, Outcome, Pending, Plan
from shapeseek.library.indexing.ray_pipeline import RayPipeline, meanings_on_ray
from shapeseek.library.indexing.tasks import FACTS_VERSION
from shapeseek.library.indexing.walk import Root
from shapeseek.library.results import Failure, Progress, Report
from shapeseek.library.store import Store, encoders, files, folders, meanings, shapes
from shapeseek.workers import Limits, Workers


class Indexer:
    """The only writer of a run. It works on the thread that called `add`."""

    def __init__(
        self,
        store: Store,
        model: Model,
        encoder: int,
        limits: Limits,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self._store, self._model, self._encoder, self._limits = store, model, encoder, limits
        self._progress = progress or (lambda _: None)
        self._report = Report()
        self._arrivals: Counter[str | None] = Counter()  # new files, by digest
        self._early: list[Outcome] = []  # copies of something that is not stored yet
        self._done = self._total = self._failed = 0
        self._last: Path | None = None
        self._next_beat = 0.0
        self._coded = time.monotonic()

    def run(self, roots: list[Root], options: Options, words: Siglip | None) -> Report:
        started = time.monotonic()
        with Workers(limits=self._limits) as workers:
            plan = planning.make_plan(self._store, workers, roots, options, self._walked)
            self._count_unchanged(plan)
            self._total = len(plan.pending) + len(plan.broken_archives)
            self._save(plan.broken_archives)
            self._announce()
            if plan.pending:
                self._model.build()
                setup = self._model, self._store, self._encoder
                pipeline = (
                    RayPipeline(options.ray, self._limits, *setup)
                    if options.ray
                    else LocalPipeline(workers, *setup)
                )
                self._process(plan.pending, pipeline)
        self._remove_absent(plan)
        facts = ShapePass(
            self._store, "indexing", shapes.older_than(FACTS_VERSION), save_facts, self._progress
        )
        facts.run(partial(on_this_machine, self._limits, facts_of), options.fetch)
        saving.update_codes(self._store, self._announce)
        if words:
            self._add_meanings(words, options)
        report = self._report
        report.failures.sort(key=lambda failure: failure.path)
        report.failed = len(report.failures)
        report.skipped = dict(plan.listing.skipped.most_common())
        report.online_only = len(plan.listing.placeholders)
        with self._store.reading() as db:
            crowded = files.with_parts_left_out(db, [root.path for root in roots])
        report.with_too_many_parts = list(map(Path, crowded))
        report.seconds = time.monotonic() - started
        return report

    def _add_meanings(self, model: Siglip, options: Options) -> None:
        with self._store.writing() as db:
            encoder = encoders.adopt_for_words(db, model)
        encode = partial(meanings_on_ray, options.ray) if options.ray else meanings_here
        lack, save = meanings.lack(encoder), partial(save_meanings, encoder)
        words = ShapePass(self._store, "words", lack, save, self._progress)
        words.run(partial(encode, self._limits, model), options.fetch)
        saving.update_codes(self._store)

    def _walked(self, found: int) -> None:
        if time.monotonic() >= self._next_beat:
            self._next_beat = time.monotonic() + saving.BEAT
            self._progress(Progress("scanning", found, 0))

    def _announce(self) -> None:
        self._progress(Progress("indexing", self._done, self._total, self._failed, self._last))

    def _count_unchanged(self, plan: Plan) -> None:
        for row in plan.unchanged:
            if row.error:
                self._report.failures.append(Failure(Path(row.path), row.error, False))
            else:
                self._report.unchanged += 1

    def _process(self, pending: Sequence[Pending], pipeline: Pipeline) -> None:
        results = pipeline.results
        batch: list[Outcome] = []

        def collect() -> BaseException | None:
            arrived = [results.get() for _ in range(results.qsize())]
            batch.extend(item for item in arrived if isinstance(item, Outcome))
            return next((item for item in arrived if isinstance(item, BaseException)), None)

        try:
            pipeline.start(pending)
            while self._done < self._total:
                deadline = time.monotonic() + saving.BEAT
                awaited = self._total - self._done - len(self._early)
                while time.monotonic() < deadline and results.qsize() < awaited:
                    time.sleep(0.02)
                if error := collect():
                    raise error
                self._save(batch)
                batch.clear()
                if self._early and self._done + len(self._early) == self._total:
                    # What they wait for never came: it failed, or another process removed it.
                    pipeline.start([outcome.file for outcome in self._early])
                    self._early = []
                self._announce()
                if time.monotonic() > self._coded + saving.CODES_EVERY:
                    saving.update_codes(self._store, self._announce)
                    self._coded = time.monotonic()
        finally:
            # After Ctrl-C too, whatever is finished is stored.
            pipeline.stop()
            collect()
            self._save(batch)

    def _save(self, outcomes: Sequence[Outcome]) -> None:
        if not outcomes:
            return
        with self._store.writing() as db:
            if encoders.id_of(db, self._model) != self._encoder:
                raise encoders.changed()
            outcomes = [*outcomes, *self._early]
            self._early = []
            for outcome in outcomes:  # first, since files hold each other's shapes
                saving.save_shapes(db, outcome.reading, self._encoder)
            for outcome in sorted(outcomes, key=lambda one: not one.reading.content):
                if saving.save(db, outcome, self._encoder):
                    self._count(outcome)
                else:
                    self._early.append(outcome)

    def _count(self, outcome: Outcome) -> None:
        report, before, reading = self._report, outcome.file.before, outcome.reading
        self._done += 1
        self._last = Path(outcome.file.path)
        report.encoded += reading.encoded
        if reading.error:
            self._failed += 1
            report.failures.append(Failure(self._last, reading.error, reading.transient))
        elif before is None or (before.error and not before.digest):
            report.added += 1
            self._arrivals[reading.digest] += 1
        elif before.digest == reading.digest and not reading.encoded:
            report.unchanged += 1
        else:
            report.updated += 1

    def _remove_absent(self, plan: Plan) -> None:
        absences = absence.judge(self._store, plan)
        with self._store.writing() as db:
            files.delete(db, absences.gone)
            folders.forget_members(db, {row.file for row in absences.gone} - plan.listing.left_out)
            for path in absences.moved_roots:
                folders.forget(db, path)
            for root in plan.roots:
                if not files.holds(db, root.path) and not os.path.lexists(root.path):
                    folders.forget(db, root.path)
            shapes.drop_unused(db)
        left = Counter(row.digest for row in absences.gone)
        del left[None]  # failures were never counted as held
        report = self._report
        report.moved = (self._arrivals & left).total()
        report.added -= report.moved
        report.removed = left.total() - report.moved
        report.unreachable = absences.unreachable
