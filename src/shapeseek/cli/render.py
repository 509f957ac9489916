"""`shapeseek render`: the views that the model sees."""

from pathlib import Path
from typing import Annotated

import typer

from shapeseek.cli.files import check_output, make_folder, write_picture
from shapeseek.cli.options import ModelOption
from shapeseek.cli.output import say
from shapeseek.text import counted


def render(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A mesh, a point cloud or a picture.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the PNG files go.")],
    model: ModelOption = None,
) -> None:
    """Save the views of a file that the model sees."""
    from PIL import Image

    from shapeseek.encoders import load_model
    from shapeseek.evaluation.describe import prepare_sample
    from shapeseek.workers import Workers

    preprocessing = load_model(model).preprocessing
    with Workers(1) as workers:
        drawn = workers.run(prepare_sample, file, [], preprocessing, ["fixed"])
    seen = (drawn.prepared.photos, drawn.prepared.views, drawn.views.get("fixed"))
    views = next(views for views in seen if views is not None)
    make_folder(out)
    paths = [out / f"{file.stem}_{number + 1:02}.png" for number in range(len(views))]
    for path in paths:
        check_output(path, ".png", [file])
    for path, view in zip(paths, views, strict=True):
        write_picture(path, Image.fromarray(view))
    say(f"Wrote {counted(len(views), 'view')} of {len(views[0])} px to {out}")
