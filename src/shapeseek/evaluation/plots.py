"""An evaluation as pictures."""

import io
import warnings
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from shapeseek.errors import ShapeError
from shapeseek.evaluation.metrics import RECALLS
from shapeseek.evaluation.protocols import RANKING_NAMES, unit_rows
from shapeseek.evaluation.run import Evaluation
from shapeseek.evaluation.sheet import BLUE, GREY, RED, Card, draw_sheet
from shapeseek.evaluation.tsne import tsne
from shapeseek.readers import PICTURE_SUFFIXES, load, read_picture
from shapeseek.render import thumbnail
from shapeseek.text import printable
from shapeseek.workers import Workers, in_threads

_MOST_DOTS = 1500
_SAMPLE_QUERIES, _SAMPLE_MATCHES = 8, 10


def precision_recall_plot(result: Evaluation) -> Image.Image:
    """A curve for each ranking."""
    figure, (axes,) = _figure(result)
    for name, metrics in result.rankings.items():
        label = f"{RANKING_NAMES[name]} (mAP {100 * metrics.strict_map:.1f})"
        axes.plot(RECALLS, metrics.precisions, marker=".", label=label)
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend(loc="lower left")
    return _picture(figure)


def views_plot(result: Evaluation) -> Image.Image:
    """Strict mAP, and accuracy if there is any, by the number of views in a query."""
    figure, panels = _figure(result, panels=1 if result.accuracy is None else 2)
    for axes, name in zip(panels, ("strict mAP", "accuracy"), strict=False):
        for cameras, rows in result.by_views.items():
            counts = [row.views for row in rows]
            shares = [r.accuracy if name == "accuracy" else r.metrics.strict_map for r in rows]
            axes.plot(counts, 100 * np.array(shares), marker="o", label=f"cameras: {cameras}")
        axes.set(xlabel="views in the query", ylabel=f"{name} (%)", xticks=counts)
        axes.legend(loc="lower right")
    return _picture(figure)


def tsne_plot(result: Evaluation) -> Image.Image:
    """The vectors in two dimensions, coloured by true class. Large sets are sampled."""
    rows = np.random.default_rng(0).permutation(len(result.vectors))[:_MOST_DOTS]
    dots = tsne(unit_rows(result.vectors[rows]), perplexity=min(30, len(rows) / 4))
    labels = result.data.labels[rows]
    names = np.unique(labels)
    figure, (axes,) = _figure(result, size=(7.5 + len(names) // 21 * 1.5, 6))
    handles = []
    for number, name in enumerate(names):
        colour, marker = colormaps["tab10"](number % 10), "o^sDPvX*"[number // 10 % 8]
        x, y = dots[labels == name].T
        handles.append(axes.scatter(x, y, s=14, color=colour, marker=marker))
    axes.set(xticks=[], yticks=[])
    if len(names) <= 80:  # beyond this, the marks repeat
        columns = (len(names) + 19) // 20
        texts = list(map(_literal, names))
        axes.legend(handles, texts, loc="upper left", bbox_to_anchor=(1, 1), ncols=columns)
    return _picture(figure)


def samples_sheet(result: Evaluation) -> Image.Image:
    """The first matches of a few queries, drawn at random from different classes; errors in red."""
    labels = result.data.labels
    rng = np.random.default_rng(0)
    names, sizes = np.unique(labels, return_counts=True)
    searches = {}
    for name in sorted(rng.permutation(names[sizes > 1])[:_SAMPLE_QUERIES]):
        query = int(rng.choice(np.flatnonzero(labels == name)))
        order = np.lexsort((labels == name, -result.scores[query]))  # ties as the metrics take them
        searches[query] = order[order != query][:_SAMPLE_MATCHES].tolist()

    paths = [sample.paths[0] for sample in result.data.samples]
    shown = sorted({*searches, *(row for rows in searches.values() for row in rows)})
    with Workers() as workers:
        drawn = in_threads(lambda row: workers.run(small_picture, paths[row]), shown, workers.count)
        pictures = dict(zip(shown, drawn, strict=True))

    def card(row: int, colour: str) -> Card:
        picture = pictures[row]
        if isinstance(picture, ShapeError):
            raise picture
        return Card([Image.open(io.BytesIO(picture))], paths[row].name, labels[row], colour)

    return draw_sheet(
        [
            (
                card(query, BLUE),
                [card(r, GREY if labels[r] == labels[query] else RED) for r in rows],
            )
            for query, rows in searches.items()
        ],
        columns=_SAMPLE_MATCHES,
    )


def small_picture(path: str) -> bytes:
    """A worker's task: a model or a view image as a small WebP."""
    if Path(path).suffix.lower() not in PICTURE_SUFFIXES:
        whole = load(path).whole()
        return thumbnail(whole.subject, whole.up)
    picture, content = read_picture(path), io.BytesIO()
    picture.thumbnail((160, 160))
    picture.save(content, "WEBP")
    return content.getvalue()


def _figure(
    result: Evaluation, panels: int = 1, size: tuple[float, float] = (6, 4.5)
) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(size[0] * panels, size[1]), dpi=130, layout="constrained")
    figure.suptitle(_literal(f"{result.method} on {len(result.vectors):,} shapes"))
    row = list(figure.subplots(1, panels, squeeze=False)[0])
    for axes in row:
        axes.grid(alpha=0.3)
    return figure, row


def _literal(text: str) -> str:
    """Matplotlib would read what stands between dollar signs as a formula."""
    return printable(text).replace("$", r"\$")


def _picture(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a class named in another script
        canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
