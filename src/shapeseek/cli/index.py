"""`shapeseek index`: add folders to the library, or bring them up to date."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shapeseek.cli.options import DeviceOption, JsonOption, LibraryOption, ModelOption
from shapeseek.cli.output import (
    WORDS_DOWNLOAD,
    announce_setup,
    announce_words_setup,
    print_json,
    say,
    short_path,
    staged_progress_bar,
)
from shapeseek.disk import as_path
from shapeseek.errors import ShapeseekError
from shapeseek.readers import ADVICE
from shapeseek.text import counted

if TYPE_CHECKING:
    from shapeseek.library import Failure, Progress, Report

_FAILURES_SHOWN = 10
_EXTENSIONS_SHOWN = 12


def index(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FOLDER",
            help="Folders or files. With none, those indexed before are brought up to date.",
        ),
    ] = None,
    library: LibraryOption = None,
    model: ModelOption = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Skip matching files and folders. May be repeated."),
    ] = None,
    words: Annotated[
        bool,
        typer.Option("--words", help=f"Turn on the search by meaning, for good: {WORDS_DOWNLOAD}."),
    ] = False,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Try again the files that failed before.")
    ] = False,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download files that a cloud keeps online only.")
    ] = False,
    time_limit: Annotated[
        float | None,
        typer.Option(min=1, metavar="SECONDS", help="How long reading one file may take."),
    ] = None,
    memory_limit: Annotated[
        float | None,
        typer.Option(min=0.5, metavar="GB", help="How much memory reading one file may take."),
    ] = None,
    device: DeviceOption = "cpu",
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Read and encode on this Ray cluster.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Add folders to the library, or bring them up to date."""
    from dataclasses import asdict, replace

    from shapeseek.library import Library, Limits

    if not folders and (exclude or ray):
        raise typer.BadParameter("--exclude and --ray need a FOLDER.")
    limits = Limits()
    if time_limit:
        limits = replace(limits, seconds=time_limit, seconds_per_megabyte=0)
    if memory_limit:
        limits = replace(limits, memory=int(memory_limit * 2**30))

    with Library(library, model, device, create=bool(folders), limits=limits) as opened:
        announce_setup(opened.model)
        if words or opened.has_words:
            announce_words_setup()
        with staged_progress_bar() as update:

            def show(progress: "Progress") -> None:
                update(progress.stage, progress.done, progress.total)

            if folders:
                report = opened.add(
                    *folders,
                    exclude=exclude or (),
                    retry_failed=retry_failed,
                    progress=show,
                    ray=ray,
                    words=words,
                    fetch=fetch,
                )
            else:
                report = opened.refresh(
                    retry_failed=retry_failed, progress=show, words=words, fetch=fetch
                )
        if as_json:
            print_json(asdict(report) | {"library": opened.path, "files": len(opened)})
        else:
            print_report(report)
            say(f"{counted(len(opened), 'model')} can be found in {short_path(opened.path)}")
            if opened.has_words and (lacking := opened.without_meaning()):
                say(f"{counted(lacking, 'shape')} could not be read for words this time")

    named = {as_path(folder).resolve() for folder in folders or ()}
    for lost in report.unreachable:
        if lost.path in named:
            raise ShapeseekError(f"{lost.path} was not indexed: {lost.reason}")


def print_report(report: "Report") -> None:
    """Sum up one run of indexing."""
    outcomes = ("added", "updated", "moved", "unchanged", "removed", "failed")
    counts = [f"{count:,} {name}" for name in outcomes if (count := getattr(report, name))]
    say(f"{', '.join(counts) or 'Found no models'} in {_duration(report.seconds)}")
    if report.skipped:
        common = sorted(report.skipped.items(), key=lambda item: (-item[1], item[0]))
        kinds = [f"{count:,} {suffix or 'without extension'}" for suffix, count in common]
        more = ", ..." if len(kinds) > _EXTENSIONS_SHOWN else ""
        total = counted(sum(report.skipped.values()), "file")
        say(f"Skipped {total} in other formats: {', '.join(kinds[:_EXTENSIONS_SHOWN])}{more}")
        for advice in dict.fromkeys(ADVICE[suffix] for suffix, _ in common if suffix in ADVICE):
            say(f"  {advice}")
    if report.online_only:
        say(f"Left {counted(report.online_only, 'file')} online only; `index --fetch` downloads")
    print_failures(report.failures[:_FAILURES_SHOWN], report.failed)
    for path in report.with_too_many_parts:
        say(f"{short_path(path)} has more parts than a file may have: its smallest are left out")
    for lost in report.unreachable:
        kept = f"; kept its {counted(lost.kept, 'model')}" if lost.kept else ""
        say(f"Could not look into {short_path(lost.path)}: {lost.reason}{kept}")


def print_failures(failures: Sequence["Failure"], total: int) -> None:
    """List some of the `total` files that failed, each with its reason."""
    if failures:
        say("Failed:")
    for failure in failures:
        again = " (will be tried again)" if failure.transient else ""
        say(f"  {short_path(failure.path)}: {failure.reason}{again}")
    if total > len(failures):
        say(f"  {total - len(failures):,} not shown; `shapeseek info --failures` lists them all")


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
