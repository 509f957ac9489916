"""The entry point: registers the commands, and turns every failure into one line and a status."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from shapeseek import __version__
from shapeseek.cli.check import check
from shapeseek.cli.compare import compare
from shapeseek.cli.demo import demo
from shapeseek.cli.duplicates import duplicates
from shapeseek.cli.evaluate import evaluate
from shapeseek.cli.find import find
from shapeseek.cli.index import index
from shapeseek.cli.info import info
from shapeseek.cli.options import LibraryOption
from shapeseek.cli.parts import parts
from shapeseek.cli.remove import remove
from shapeseek.cli.render import render
from shapeseek.cli.search import search
from shapeseek.cli.serve import serve
from shapeseek.cli.train import train
from shapeseek.cli.used import used
from shapeseek.cli.wildcards import with_paths_expanded
from shapeseek.errors import ShapeseekError
from shapeseek.text import printable

FAILED, MISUSED, INTERRUPTED = 1, 2, 130
# In the order of --help.
COMMANDS = (
    *(demo, index, search, find, check, used, parts, duplicates, compare, serve),
    *(info, remove, render, train, evaluate),
)

# Plain help: Rich's takes longer to import than everything else here together.
app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in COMMANDS:
    app.command()(with_paths_expanded(command))


@app.callback(invoke_without_command=True)
def shapeseek(
    context: typer.Context,
    library: LibraryOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Search a folder of 3D models by shape, scan, pictures or words, on your own machine."""
    if version:
        print(f"shapeseek {__version__}")
        raise typer.Exit
    if library:  # given before the command's name; the command's own option reads it from here
        os.environ["SHAPESEEK_LIBRARY"] = str(library)
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    gc.set_threshold(50_000)  # the usual 700 has the collector run all through the imports
    atexit.register(gc.freeze)  # and its last pass would hold up the exit by a tenth of a second
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that its encoding lacks
    try:
        options = {"prog_name": "shapeseek", "standalone_mode": False, "windows_expand_args": False}
        status = app(arguments, **options) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except typer.TyperException as error:
        return _fail(f"{error.format_message().removesuffix('.')} (see --help)", MISUSED)
    except Exception as error:
        if _is_closed_pipe(error):  # the reader has seen enough, as with `| head`
            _drop_output()
            return FAILED
        if os.environ.get("SHAPESEEK_DEBUG"):
            raise
        return _fail(_explain(error), FAILED)
    if status != INTERRUPTED:
        return status
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C while we exit ends us at once
    return _fail("interrupted", status)


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def _explain(error: Exception) -> str:
    if isinstance(error, ShapeseekError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"unexpected {type(error).__name__}: {error} (SHAPESEEK_DEBUG=1 shows where)"


def _fail(message: str, status: int) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    print(f"shapeseek: {printable(message)}", file=sys.stderr)
    return status


def _drop_output() -> None:
    """Keep Python from failing on the unwritten output once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
