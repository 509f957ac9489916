"""Lists a labelled folder: `CLASS/{train,test}/*` as ModelNet has it, or plain `CLASS/*`."""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from shapeseek.disk import as_path
from shapeseek.errors import ShapeseekError
from shapeseek.readers import PICTURE_SUFFIXES, SHAPE_SUFFIXES

SPLITS = ("train", "test")
Place = tuple[str, str]  # class name, split

# The end of a view image's name: chair_0001_012, chair_0001.obj.shaded_v012, chair_0001.11
_VIEW_NUMBER = re.compile(r"[._\- ](?:v|view)?[._\-]?\d+$", re.IGNORECASE)


@dataclass(frozen=True)
class Sample:
    """One labelled shape: a mesh or cloud file, or its ready-made views in order."""

    paths: tuple[Path, ...]
    label: int  # an index into Dataset.classes


@dataclass(frozen=True)
class Dataset:
    """A plain `CLASS/*` folder has all its samples in `train`, and `test` is empty."""

    classes: list[str]
    train: list[Sample]
    test: list[Sample]
    has_splits: bool
    pictures: bool  # whether the samples are view images, not meshes or clouds
    ignored: list[Path]  # files in the class folders that are no part of a sample


def list_dataset(folder: str | os.PathLike[str]) -> Dataset:
    """Find the classes and samples, in the same order everywhere. No file is opened.

    Pictures are the samples only when there is no model; beside models they are textures.
    """
    root = as_path(folder)
    if not root.is_dir():
        raise ShapeseekError(f"{root}: no such folder")
    folders = _sample_folders(root)
    files = {place: _files_below(path) for place, path in folders.items()}
    models, images = (
        {path for paths in files.values() for path in paths if path.suffix.lower() in suffixes}
        for suffixes in (SHAPE_SUFFIXES, PICTURE_SUFFIXES)
    )
    pictures = not models
    wanted = images if pictures else models
    usable = {place: [path for path in paths if path in wanted] for place, paths in files.items()}
    classes = sorted({name for (name, _), paths in usable.items() if paths})
    if len(classes) < 2:
        raise ShapeseekError(
            f"{root}: found {len(classes)} of the 2 or more classes needed; the layout is "
            "CLASS/train/* and CLASS/test/*, or CLASS/*, of models or of view images"
        )

    if pictures:
        groups = _group_views(usable, folders)
    else:
        groups = {place: [(path,) for path in paths] for place, paths in usable.items()}
    samples: dict[str, list[Sample]] = {split: [] for split in SPLITS}
    for (name, split), members in sorted(groups.items()):
        samples[split] += [Sample(paths, classes.index(name)) for paths in members]
    ignored = [path for paths in files.values() for path in paths if path not in wanted]
    has_splits = any(path != root / name for (name, _), path in folders.items())
    return Dataset(classes, samples["train"], samples["test"], has_splits, pictures, ignored)


def _sample_folders(root: Path) -> dict[Place, Path]:
    top = _subfolders(root)
    if splits := _split_folders(root):  # train/CLASS/*, as image classifiers have it
        return {(path.name, split): path for split in splits for path in _subfolders(splits[split])}
    places = {
        (path.name, split): inner for path in top for split, inner in _split_folders(path).items()
    }
    if not places:
        return {(path.name, "train"): path for path in top}
    for path in top:
        if not _split_folders(path) and _holds_samples(path):
            raise ShapeseekError(f"{path}: has no train or test folder, though other classes do")
    return places


def _holds_samples(folder: Path) -> bool:
    suffixes = {path.suffix.lower() for path in _files_below(folder)}
    return not suffixes.isdisjoint({*SHAPE_SUFFIXES, *PICTURE_SUFFIXES})


def _split_folders(folder: Path) -> dict[str, Path]:
    return {path.name.lower(): path for path in _subfolders(folder) if path.name.lower() in SPLITS}


def _subfolders(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_dir() and not _hidden(path.name))


def _hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _files_below(folder: Path) -> list[Path]:
    def fail(error: OSError) -> None:
        raise ShapeseekError(f"{error.filename}: {error.strerror}")

    found = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not _hidden(name)]
        found += [Path(parent, name) for name in names if not _hidden(name)]
    return sorted(found, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[str], str]:
    """Puts view 2 before view 10."""
    parts = [re.sub(r"\d+", lambda number: number[0].zfill(12), part) for part in path.parts]
    return parts, path.as_posix()


def _group_views(
    files: dict[Place, list[Path]], folders: dict[Place, Path]
) -> dict[Place, list[tuple[Path, ...]]]:
    """A shape's views share a folder of their own, or a name up to the view's number."""
    numbered = any(
        _numbers_count_views([path for path in paths if path.parent == folders[place]])
        for place, paths in files.items()
    )
    groups = {}
    for place, paths in files.items():
        shapes: dict[Path | str, list[Path]] = defaultdict(list)
        for path in paths:
            if path.parent != folders[place]:
                shapes[path.parent].append(path)
            else:
                shapes[_VIEW_NUMBER.sub("", path.stem) if numbered else path].append(path)
        groups[place] = [tuple(views) for views in shapes.values()]
    return groups


def _numbers_count_views(paths: list[Path]) -> bool:
    """View numbers start again with each shape. Those of IMG_0001.jpg, IMG_0002.jpg do not."""
    endings = (_VIEW_NUMBER.search(stem) for stem in {path.stem for path in paths})
    uses = Counter(ending[0] for ending in endings if ending)
    return sum(count > 1 for count in uses.values()) > 1
