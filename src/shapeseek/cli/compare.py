"""`shapeseek compare`: two shapes, aligned and measured."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shapeseek.cli.duplicates import ToleranceOption, gap_text
from shapeseek.cli.files import check_output, write_picture
from shapeseek.cli.options import JsonOption
from shapeseek.cli.output import print_json, print_table, say, short_path
from shapeseek.text import counted, length_text, size_text

if TYPE_CHECKING:
    from shapeseek.matching.results import Difference, Side

_PLACES_SHOWN = 10


def compare(
    first: Annotated[Path, typer.Argument(metavar="A", help="A mesh or a scan.")],
    second: Annotated[Path, typer.Argument(metavar="B", help="Another, to lay on the first.")],
    tolerance: ToleranceOption = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw both, with the gaps in colour.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Align two models and show how they differ."""
    from shapeseek import library

    check_output(picture, ".png", [first, second])
    result = library.compare(first, second, tolerance)
    if picture:
        names = (
            (first.name, second.name) if first.name != second.name else (str(first), str(second))
        )
        write_picture(picture, result.picture(names))
    if as_json:
        figures = result.as_dict()
        figures["first"]["path"], figures["second"]["path"] = first, second
        print_json(figures)
        return
    _print_verdict(result)
    say()
    rows = [("A", result.first, first), ("B", result.second, second)]
    print_table(
        ("", "dimensions", "area", "volume", "file"),
        [(label, *_measures(side), short_path(path)) for label, side, path in rows],
        align="<<>>",
    )


def _print_verdict(result: "Difference") -> None:
    from shapeseek.matching.results import relation_text

    verdict = result.describe()
    say(f"{verdict[0].upper()}{verdict[1:]}.")
    if not result.relation and (result.mirrored or result.scale != 1):
        say(f"B was measured as if it were A {relation_text(result.scale, result.mirrored)}.")
    if result.relation or result.seen is not None:
        say(f"Measured {gap_text(result.deviation, result.tolerance, result.first.units)}.")
    elif not result.is_near:
        say(f"B against A: {result.difference}.")
    if result.places:
        say()
        step = result.tolerance or 1e-9
        rows = [
            (
                ", ".join(f"{round(x / step) * step + 0:.4g}" for x in place.position),
                place.description,
            )
            for place in result.places[:_PLACES_SHOWN]
        ]
        print_table(("place in A", "B differs" if result.seen is None else "the scan is"), rows)
        if rest := result.places[_PLACES_SHOWN:]:
            say(f"and {counted(len(rest), 'smaller place')}; --json lists them")


def _measures(side: "Side") -> tuple[str, str, str]:
    def amount(value: float | None, power: int) -> str:
        unit = f" {side.units}{power}" if side.units else ""
        return "-" if value is None else length_text(value) + unit

    return size_text(side.dimensions, side.units), amount(side.area, 2), amount(side.volume, 3)
