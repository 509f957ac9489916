"""`shapeseek evaluate`: retrieval metrics and plots for a labelled folder."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shapeseek.cli.files import check_output, make_folder, write_bytes, write_picture
from shapeseek.cli.options import DeviceOption, JsonOption, ModelOption
from shapeseek.cli.output import (
    announce_setup,
    note,
    print_json,
    print_table,
    say,
    staged_progress_bar,
)
from shapeseek.disk import as_path
from shapeseek.errors import ShapeseekError
from shapeseek.text import counted

if TYPE_CHECKING:
    from shapeseek.evaluation import Evaluation

_HEADINGS = {
    "strict_map": "mAP strict",
    "top1000_map": "mAP top1000",
    "nearest_neighbour": "NN",
    "first_tier": "1st tier",
    "second_tier": "2nd tier",
    "ndcg": "NDCG",
    "anmrr": "ANMRR",
}
_OUTPUTS = ("metrics.json", "precision-recall.png", "tsne.png", "samples.png", "views.png")


def evaluate(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="A folder of CLASS/{train,test}/* or CLASS/*.")
    ],
    model: ModelOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write plots, sample searches and the figures here."),
    ] = None,
    views: Annotated[
        list[str] | None,
        typer.Option(
            metavar="fixed|random|anywhere",
            help="Also ask with 1 to 12 views from such cameras. May be repeated.",
        ),
    ] = None,
    split: Annotated[
        str | None,
        typer.Option(metavar="test|train", help="By default test, if the folder has splits."),
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE.npz", help="Save the vectors.")
    ] = None,
    embeddings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Score another method's vectors (.npz or .npy)."),
    ] = None,
    device: DeviceOption = "cpu",
    as_json: JsonOption = False,
) -> None:
    """Measure retrieval on a labelled folder."""
    from shapeseek import evaluation
    from shapeseek.encoders import load_model

    if embeddings and (model or views):
        raise typer.BadParameter("--embeddings takes the place of --model and --views.")
    if not as_path(data).is_dir():
        raise ShapeseekError(f"{data}: no such folder")
    if out:
        if out.resolve().is_relative_to(as_path(data).resolve()):
            raise ShapeseekError(f"--out must lie outside {data}, where it would pass for data")
        make_folder(out)
        for name in _OUTPUTS:
            check_output(out / name, Path(name).suffix)
    check_output(export, ".npz", [embeddings] if embeddings else [])

    if embeddings:
        result = evaluation.evaluate_embeddings(data, embeddings, split=split)
    else:
        announce_setup(load_model(model))
        with staged_progress_bar(unit="") as update:
            result = evaluation.evaluate(
                data, model, cameras=views or (), split=split, device=device, progress=update
            )

    if export:
        write_bytes(export, result.embeddings())
    (print_json if as_json else _print_figures)(result.as_dict())
    if ignored := result.data.ignored:
        note(f"Ignored {counted(len(ignored), 'file')} of other kinds, such as {ignored[0]}")
    if model and result.data.split != "test":
        note("This is not a test split: shapes that the model was trained on flatter it.")
    if out:
        _write_report(result, out)
        note(f"Wrote the plots and figures to {out}")
    elif not as_json:
        note("Add --out DIR for precision-recall and t-SNE plots and sample searches.")


def _print_figures(figures: dict[str, Any]) -> None:
    from shapeseek.evaluation.protocols import DRAWS, RANKING_NAMES

    split = "" if figures["split"] == "all" else f"{figures['split']} "
    shapes = counted(figures["shapes"], f"{split}shape")
    say(f"{figures['method']} on {shapes} of {figures['classes']} classes, in percent")
    if alone := figures["shapes"] - figures["queries"]:
        say(f"Alone in a class, and so no query: {counted(alone, 'shape')}")
    say()
    rankings = figures["rankings"]
    _print_rows("ranking", [RANKING_NAMES[name] for name in rankings], rankings.values(), _HEADINGS)
    if figures["accuracy"] is not None:
        say()
        say(f"Classification accuracy: {figures['accuracy']:.2f}")
    maps = {key: _HEADINGS[key] for key in ("strict_map", "top1000_map")}
    for cameras, rows in figures["by_views"].items():
        say()
        say(f"Queries of fewer views, by vectors alone; cameras: {cameras}; mean of {DRAWS} draws")
        _print_rows("views", [row["views"] for row in rows], rows, maps | {"accuracy": "accuracy"})
    if columns := figures["cross_modal"]:
        say()
        print_table(
            ["query", *(column["query"] for column in columns)],
            [
                ["database", *(column["database"] for column in columns)],
                *([name, *(f"{c[key]:.2f}" for c in columns)] for key, name in maps.items()),
            ],
            align="<" + ">" * len(columns),
        )


def _print_rows(
    corner: str, names: list[Any], rows: Iterable[dict[str, Any]], headings: dict[str, str]
) -> None:
    cells = (["" if row[key] is None else f"{row[key]:.2f}" for key in headings] for row in rows)
    print_table(
        [corner, *headings.values()],
        [[name, *row] for name, row in zip(names, cells, strict=True)],
        align="<" + ">" * len(headings),
    )


def _write_report(result: "Evaluation", folder: Path) -> None:
    from shapeseek.evaluation import plots

    metrics, curves, tsne, samples, views = (folder / name for name in _OUTPUTS)
    write_bytes(metrics, json.dumps(result.as_dict(), indent=2).encode())
    write_picture(curves, plots.precision_recall_plot(result))
    write_picture(tsne, plots.tsne_plot(result))
    if result.by_views:
        write_picture(views, plots.views_plot(result))
    write_picture(samples, plots.samples_sheet(result))
