"""`shapeseek info`: what the library holds, and what failed."""

from typing import Annotated

import typer

from shapeseek.cli.index import print_failures
from shapeseek.cli.options import JsonOption, LibraryOption
from shapeseek.cli.output import note_stale, print_json, print_table, say
from shapeseek.text import bytes_text, counted

_FAILURES_SHOWN = 25


def info(
    library: LibraryOption = None,
    failures: Annotated[
        bool, typer.Option("--failures", help="List every failed file, however many.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show what the library holds, and what failed and why."""
    from dataclasses import asdict

    from shapeseek.library import Library

    with Library(library, create=False) as opened:
        facts = opened.info()
        failed = opened.failures(limit=None if failures or as_json else _FAILURES_SHOWN)
    if as_json:
        folders = {str(folder): count for folder, count in facts.folders.items()}
        print_json(asdict(facts) | {"folders": folders, "failures": list(map(asdict, failed))})
        return

    trained = f" from {facts.model_folder}" if facts.model_folder else ""
    formats = sorted(facts.formats.items(), key=lambda item: (-item[1], item[0]))
    say(f"Library  {facts.path} ({bytes_text(facts.disk_bytes)})")
    say(f"Model    {facts.model or 'none yet'}{trained}")
    say(f"Holds    {counted(facts.files, 'file')}, {facts.shapes:,} with distinct contents")
    if formats:
        say(f"Formats  {', '.join(f'{count:,} {name}' for name, count in formats)}")
    if facts.folders:
        say()
        rows = [(f"{count:,}", folder) for folder, count in facts.folders.items()]
        print_table(("files", "folder"), rows, align=">")
    if facts.failed:
        say()
        print_failures(failed, facts.failed)
    note_stale(facts.stale)
