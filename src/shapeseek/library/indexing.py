"""One run of `add`: plan, read, store, and last of all remove what is gone."""

import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import Queue

from shapeseek.encoders import Model
from shapeseek.library import absence, contents, planning, records, sketch, versions
from shapeseek.library.cluster import RayPipeline
from shapeseek.library.pipeline import LocalPipeline, Pipeline, Results
from shapeseek.library.planning import Plan
from shapeseek.library.records import Job, Outcome
from shapeseek.library.results import Failure, Progress, Report
from shapeseek.library.scan import Root
from shapeseek.library.store import Store
from shapeseek.workers import Limits, Workers

# Seconds between commits. Other processes read in the gaps, and a crash costs no more than this.
_BEAT = 0.2
_SKETCH_EVERY = 60  # seconds


class Indexer:
    """The only writer of a run. It works on the thread that called `add`."""

    def __init__(
        self,
        store: Store,
        model: Model,
        limits: Limits,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self._store, self._model, self._limits = store, model, limits
        self._progress = progress or (lambda _: None)
        self._version = versions.Version.of(model)
        self._report = Report()
        self._arrivals: Counter[int | None] = Counter()  # new files, by shape
        self._early: list[Outcome] = []  # copies of a content that is not stored yet
        self._done = self._total = self._failed = 0
        self._last: Path | None = None
        self._next_beat = 0.0
        self._sketched = time.monotonic()

    def run(self, roots: list[Root], retry_failed: bool, ray: str | None) -> Report:
        started = time.monotonic()
        with Workers(limits=self._limits) as workers:
            plan = planning.make_plan(self._store, workers, roots, retry_failed, self._scanned)
            self._count_unchanged(plan)
            self._total = len(plan.jobs) + len(plan.broken_archives)
            self._save(plan.broken_archives)
            self._announce()
            if plan.jobs:
                _ = self._model.folder  # a first use builds the model, and Ctrl-C only works here
            if ray is None:
                self._process(plan.jobs, LocalPipeline(workers, self._model, self._is_known))
            elif plan.jobs:
                self._process(plan.jobs, RayPipeline(ray, self._store, self._model, self._limits))
        self._remove_absent(plan)
        self._update_sketch()
        report = self._report
        report.failures.sort(key=lambda failure: failure.path)
        report.failed = len(report.failures)
        report.skipped = dict(plan.scan.skipped.most_common())
        report.seconds = time.monotonic() - started
        return report

    def _scanned(self, found: int) -> None:
        if time.monotonic() >= self._next_beat:
            self._next_beat = time.monotonic() + _BEAT
            self._progress(Progress("scanning", found, 0))

    def _announce(self) -> None:
        self._progress(Progress("indexing", self._done, self._total, self._failed, self._last))

    def _update_sketch(self) -> None:
        sketch.keep_up(self._store, self._model.card, self._announce)
        self._sketched = time.monotonic()

    def _count_unchanged(self, plan: Plan) -> None:
        for record in plan.unchanged:
            if record.error:
                self._report.failures.append(Failure(Path(record.path), record.error, False))
            else:
                self._report.unchanged += 1

    def _is_known(self, digest: str) -> bool:
        with self._store.reading() as db:
            return contents.find(db, digest, self._version) is not None

    def _process(self, jobs: Sequence[Job], pipeline: Pipeline) -> None:
        results: Results = Queue()
        batch: list[Outcome] = []

        def collect() -> BaseException | None:
            arrived = [results.get() for _ in range(results.qsize())]
            batch.extend(item for item in arrived if isinstance(item, Outcome))
            return next((item for item in arrived if isinstance(item, BaseException)), None)

        try:
            pipeline.start(jobs, results)
            while self._done < self._total:
                deadline = time.monotonic() + _BEAT
                awaited = self._total - self._done - len(self._early)
                while time.monotonic() < deadline and results.qsize() < awaited:
                    time.sleep(0.02)
                if error := collect():
                    raise error
                self._save(batch)
                batch.clear()
                if self._early and self._done + len(self._early) == self._total:
                    # Their content never came: it failed, or another process removed it.
                    pipeline.start([outcome.job for outcome in self._early], results)
                    self._early = []
                self._announce()
                if time.monotonic() > self._sketched + _SKETCH_EVERY:
                    self._update_sketch()
        finally:
            # After Ctrl-C too, whatever is finished is stored.
            pipeline.stop()
            collect()
            self._save(batch)

    def _save(self, outcomes: Sequence[Outcome]) -> None:
        if not outcomes:
            return
        with self._store.writing() as db:
            versions.require(db, self._version)
            outcomes = sorted([*outcomes, *self._early], key=lambda o: not o.reading.content)
            self._early = []
            for outcome in outcomes:
                shape = records.shape_of(db, outcome, self._version)
                if shape is None and not outcome.reading.error:
                    self._early.append(outcome)
                else:
                    records.save(db, outcome, shape)
                    self._count(outcome, shape)

    def _count(self, outcome: Outcome, shape: int | None) -> None:
        report, before = self._report, outcome.job.before
        self._done += 1
        self._last = Path(outcome.job.path)
        report.encoded += outcome.reading.content is not None
        if error := outcome.reading.error:
            self._failed += 1
            report.failures.append(Failure(self._last, error.reason, error.transient))
        elif before is None or (before.error and before.shape is None):
            report.added += 1
            self._arrivals[shape] += 1
        elif before.shape == shape:
            report.unchanged += 1
        else:
            report.updated += 1

    def _remove_absent(self, plan: Plan) -> None:
        absences = absence.judge(self._store, plan)
        with self._store.writing() as db:
            for record in absences.gone:
                # A row that another run has written since is newer than what we know.
                db.execute(
                    "DELETE FROM files WHERE id = ? AND stamp = ?", (record.id, record.stamp)
                )
            for root in absences.moved_roots:
                records.forget(db, root)
            for file in {record.file for record in absences.gone} - plan.scan.left_out:
                db.execute("DELETE FROM archives WHERE path = ?", (os.fsencode(file),))
            for path in [root.path for root in plan.roots]:
                if not planning.holds(db, path) and not os.path.lexists(path):
                    records.forget(db, path)
            records.drop_unused_shapes(db)
        left = Counter(record.shape for record in absences.gone)
        del left[None]  # failures were never counted as held
        report = self._report
        report.moved = (self._arrivals & left).total()
        report.added -= report.moved
        report.removed = left.total() - report.moved
        report.unreachable = absences.unreachable
