"""Options that several commands share, as annotations: `library: LibraryOption = None`."""

from pathlib import Path
from typing import Annotated

import typer

LibraryOption = Annotated[
    Path | None,
    typer.Option(
        "--library",
        envvar="SHAPESEEK_LIBRARY",
        metavar="PATH",
        help="The library. By default, the one in your data folder.",
    ),
]
ModelOption = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A trained model's folder, not the default model."),
]
DeviceOption = Annotated[
    str, typer.Option("--device", metavar="cpu|cuda", help="Where the network runs.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
CsvOption = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Also write the result as CSV.")
]
