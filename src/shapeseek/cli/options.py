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
SheetOption = Annotated[
    Path | None,
    typer.Option("--sheet", metavar="FILE.png", help="Draw the query beside its matches."),
]
ReportOption = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE.html", help="Also write one page, to send or print."),
]
CountOption = Annotated[int, typer.Option("-k", min=1, metavar="N", help="How many matches.")]
UnderOption = Annotated[
    Path | None, typer.Option("--under", metavar="FOLDER", help="Only files in this folder.")
]
FormatOption = Annotated[
    str | None, typer.Option("--format", metavar="EXT", help="Only files of this format.")
]
MinSizeOption = Annotated[
    float | None, typer.Option(min=0, metavar="LENGTH", help="Longest side at least this.")
]
MaxSizeOption = Annotated[
    float | None, typer.Option(min=0, metavar="LENGTH", help="Longest side at most this.")
]
SizeOption = Annotated[
    str | None,
    typer.Option("--size", metavar="40x20x5", help="Of about these dimensions, in any order."),
]
WithinOption = Annotated[
    str | None,
    typer.Option(metavar="LENGTH|5%", help="How far each of --size may be off; 5% by default."),
]
