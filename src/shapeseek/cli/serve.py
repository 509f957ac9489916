"""`shapeseek serve`: the web page and the HTTP API."""

from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Annotated

import typer

from shapeseek.cli.options import DeviceOption, LibraryOption
from shapeseek.cli.output import announce_setup, note, say
from shapeseek.disk import as_path
from shapeseek.errors import ShapeseekError
from shapeseek.text import counted


def serve(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FOLDER", help="Index these, and follow their changes."),
    ] = None,
    library: LibraryOption = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default 8731, or any free port."),
    ] = None,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in."),
    ] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    max_upload: Annotated[
        int, typer.Option(min=1, metavar="MB", help="The largest query that may be uploaded.")
    ] = 500,
    device: DeviceOption = "cpu",
) -> None:
    """Browse and search the library in a web page.

    The printed link carries a token, which the API takes as `Authorization: Bearer TOKEN`.
    Set SHAPESEEK_TOKEN to choose it yourself.
    """
    from shapeseek.library import Library
    from shapeseek.web.server import Server, browser_opened, choose_token, listen, share_one_heap

    folders = [as_path(folder) for folder in folders or []]
    for folder in folders:
        if not folder.is_dir():
            raise ShapeseekError(f"{folder}: no such folder")
    share_one_heap()
    token = choose_token()
    with listen(host, port) as listener, Library(library, device=device) as opened:
        server = Server(opened, listener, token, host, max_upload * 1_000_000, folders)
        say(f"Serving {counted(len(opened), 'model')} from {opened.path}")
        say(server.link)
        if not server.is_local:
            note("Other machines can connect. Plain HTTP does not hide the token on the way.")
        if folders:
            announce_setup(opened.model)
        note("Press Ctrl-C to stop.")
        with browser_opened(server.link) if browser else nullcontext(), suppress(KeyboardInterrupt):
            server.run()
