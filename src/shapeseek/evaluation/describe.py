"""Run a model over labelled samples. Files are read and drawn in guarded worker processes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from shapeseek.encoders import Encoding, Model, ModelCard, Prepared, prepare, prepare_pictures
from shapeseek.encoders.preparing import network_points
from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.evaluation.dataset import Sample
from shapeseek.readers import PICTURE_SUFFIXES, read_picture, read_shape
from shapeseek.render import draw_views, picture_view, random_cameras
from shapeseek.workers import Workers, in_threads

# Where query views are taken from: the model's own cameras, any azimuth on MVCNN's ring, or any
# direction and roll.
CAMERAS = ("fixed", "random", "anywhere")
_RANDOM_VIEWS = 12


@dataclass(frozen=True, eq=False)
class Description:
    """One sample as a model sees it."""

    encoding: Encoding  # as a library would hold it
    features: dict[str, np.ndarray]  # by CAMERAS: (V, ...), each view on its own
    cloud_vector: np.ndarray | None  # (D,) from the model's `points` graph


def describe_samples(
    samples: Sequence[Sample],
    model: Model,
    cameras: Sequence[str],
    with_clouds: bool,
    progress: Callable[[int, int], None],
) -> list[Description]:
    """Encode each sample, and each of its views from `cameras` once.

    Raises the first ShapeError: leaving a test file out would change the figures unseen.
    """

    def describe(number: int) -> Description:
        first, *others = samples[number].paths
        others = [path.absolute() for path in others]
        prepared, views, points = workers.run(
            prepare_sample, first, others, model.card.to_json(), list(cameras), with_clouds, number
        )
        features = {name: model.view_features(drawn) for name, drawn in views.items()}
        own = model.view_features(prepared["views"]) if "views" in prepared else None
        if "fixed" in cameras and own is not None:
            features.setdefault("fixed", own)
        encoding = model.encode(prepared, own)
        cloud_vector = None if points is None else model.point_vector(points)
        return Description(encoding, features, cloud_vector)

    descriptions = []
    with Workers() as workers:
        for result in in_threads(describe, range(len(samples)), workers.count + 1):
            if isinstance(result, ShapeError):
                raise result
            descriptions.append(result)
            progress(len(descriptions), len(samples))
    return descriptions


def prepare_sample(
    path: str,
    other_views: Sequence[str],
    card_json: str,
    cameras: Sequence[str] = (),
    with_cloud: bool = False,
    seed: int = 0,
) -> tuple[Prepared, dict[str, np.ndarray], np.ndarray | None]:
    """A worker's task: the model's input, any further views by camera, and sampled points."""
    card = ModelCard.from_json(card_json)
    if Path(path).suffix.lower() in PICTURE_SUFFIXES:
        return *_prepare_views([path, *other_views], card, "fixed" in cameras), None
    shape = read_shape(path)
    prepared = prepare(shape, card)
    views = {}
    for name in cameras:
        if name != "fixed":
            rng = np.random.default_rng([seed, CAMERAS.index(name)])
            placed = random_cameras(_RANDOM_VIEWS, rng, anywhere=name == "anywhere")
            # The ring stands upright in the file, whatever the model's own cameras do.
            views[name] = draw_views(shape, replace(card.look, cameras="ring"), placed)
        elif "views" not in prepared:
            views[name] = draw_views(shape, card.look)
    return prepared, views, network_points(shape, card) if with_cloud else None


def _prepare_views(
    paths: Sequence[str], card: ModelCard, one_by_one: bool
) -> tuple[Prepared, dict[str, np.ndarray]]:
    pictures = [read_picture(path) for path in paths]
    try:
        # Unlike a user's loose pictures, a data set's views are in order.
        prepared = prepare_pictures(pictures, replace(card, ordered_views=False))
    except ShapeseekError as error:
        which = "" if len(paths) == 1 else "among this shape's views, "
        raise ShapeError(paths[0], f"{which}{error}") from None
    if one_by_one and len(prepared["views"]) != len(pictures):  # it tries each every way up
        return prepared, {"fixed": np.array([picture_view(one, card.look) for one in pictures])}
    return prepared, {}
