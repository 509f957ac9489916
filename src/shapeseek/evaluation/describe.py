"""Run a model over labelled samples. Files are read and drawn in guarded worker processes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from shapeseek.encoders import Encoding, Model, Prepared, Preprocessing
from shapeseek.encoders.preprocessing import network_points, turns_of
from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.evaluation.dataset import Sample
from shapeseek.readers import PICTURE_SUFFIXES, load, read_picture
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
    features: dict[str, np.ndarray]  # by CAMERAS: (V, T, ...), each turn of each view on its own
    cloud_vector: np.ndarray | None  # (D,) from the model's `points` graph


@dataclass(frozen=True, eq=False)
class PreparedSample:
    prepared: Prepared
    views: dict[str, np.ndarray]  # by CAMERAS, unless they are the prepared ones
    points: np.ndarray | None = None  # (P, 3) for the model's `points` graph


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

    def turn_features(cameras: str, views: np.ndarray) -> np.ndarray:
        # Views from other cameras than the model's own stand for a user's pictures.
        turns = turns_of(views, model.card.turned_pictures and cameras != "fixed")
        features = model.view_features(np.concatenate(turns))
        return features.reshape(*turns.shape[:2], *features.shape[1:])

    def describe(number: int) -> Description:
        first, *others = samples[number].paths
        others = [path.absolute() for path in others]
        drawn = workers.run(
            prepare_sample, first, others, model.preprocessing, list(cameras), with_clouds, number
        )
        features = {name: turn_features(name, views) for name, views in drawn.views.items()}
        own = None if drawn.prepared.views is None else model.view_features(drawn.prepared.views)
        if "fixed" in cameras and own is not None:
            features.setdefault("fixed", own[:, None])
        cloud_vector = None if drawn.points is None else model.point_vector(drawn.points)
        return Description(model.encode(drawn.prepared, own), features, cloud_vector)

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
    preprocessing: Preprocessing,
    cameras: Sequence[str] = (),
    with_cloud: bool = False,
    seed: int = 0,
) -> PreparedSample:
    """A worker's task: the model's input, any further views by camera, and sampled points."""
    card = preprocessing.card
    if Path(path).suffix.lower() in PICTURE_SUFFIXES:
        return _prepare_views([path, *other_views], preprocessing, "fixed" in cameras)
    shape = load(path).parse()
    prepared = preprocessing.shape(shape)
    views = {}
    for name in cameras:
        if name != "fixed":
            rng = np.random.default_rng([seed, CAMERAS.index(name)])
            placed = random_cameras(_RANDOM_VIEWS, rng, anywhere=name == "anywhere")
            # The ring stands upright in the file, whatever the model's own cameras do.
            views[name] = draw_views(shape, replace(card.look, cameras="ring"), placed)
        elif prepared.views is None:
            views[name] = draw_views(shape, card.look)
    return PreparedSample(prepared, views, network_points(shape, card) if with_cloud else None)


def _prepare_views(
    paths: Sequence[str], preprocessing: Preprocessing, one_by_one: bool
) -> PreparedSample:
    pictures = [read_picture(path) for path in paths]
    try:
        prepared = preprocessing.pictures(pictures)
    except ShapeseekError as error:
        which = "" if len(paths) == 1 else "among this shape's views, "
        raise ShapeError(paths[0], f"{which}{error}") from None
    assert prepared.views is not None
    if one_by_one and len(prepared.views) != len(pictures):  # it tries each every way up
        upright = [picture_view(picture, preprocessing.card.look) for picture in pictures]
        return PreparedSample(prepared, {"fixed": np.array(upright)})
    return PreparedSample(prepared, {})
