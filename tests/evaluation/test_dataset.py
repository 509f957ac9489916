import pytest

from shapeseek import ShapeseekError
from shapeseek.evaluation import list_dataset


def listed(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return list_dataset(root)


def names(samples):
    return [(sample.label, [path.name for path in sample.paths]) for sample in samples]


def test_modelnet_as_it_is_downloaded(tmp_path):
    data = listed(
        tmp_path,
        *("bed/train/b10.off", "bed/train/b2.OFF", "bed/test/b3.off", "bed/test/._b3.off"),
        *("desk/train/d1.off", "desk/test/d2.npy", "desk/test/d2.jpg", "desk/test/d3.blend"),
        *("README.txt", ".DS_Store", "__MACOSX/bed/train/b1.off", "notes/todo.txt.bak"),
    )
    assert data.classes == ["bed", "desk"]
    assert names(data.train) == [(0, ["b2.OFF"]), (0, ["b10.off"]), (1, ["d1.off"])]
    assert names(data.test) == [(0, ["b3.off"]), (1, ["d2.npy"])]
    assert not data.pictures
    assert [path.name for path in data.ignored] == ["d2.jpg", "d3.blend"]


def test_a_plain_folder_per_class_has_no_test_split(tmp_path):
    data = listed(tmp_path, "bolts/m6.stl", "bolts/long/m8.step", "nuts/m6.stl")
    assert names(data.train) == [(0, ["m8.step"]), (0, ["m6.stl"]), (1, ["m6.stl"])]
    assert data.test == []


def test_splits_above_the_classes_are_not_taken_for_classes(tmp_path):
    data = listed(tmp_path, "train/a/1.stl", "train/b/2.stl", "test/b/3.stl")
    assert data.classes == ["a", "b"]
    assert names(data.test) == [(1, ["3.stl"])]


@pytest.mark.parametrize(
    "pattern",
    [
        "{kind}_{shape:04}_{view:03}.jpg",
        "{kind}_{shape:04}.obj.shaded_v{view:03}.png",
        "{kind}_{shape:04}.{view}.png",
        "{kind}{shape}-view{view}.png",
        "{kind}_{shape:04}/{view}.png",
    ],
)
def test_view_images_are_grouped_by_shape_and_kept_in_order(tmp_path, pattern):
    def views(kind, shape):
        return [f"{kind}/test/" + pattern.format(kind=kind, shape=shape, view=v) for v in range(12)]

    shapes = [views(kind, shape) for kind in ("bed", "desk") for shape in (1, 2)]
    data = listed(tmp_path, *(view for shape in shapes for view in shape))

    assert data.pictures
    assert [list(sample.paths) for sample in data.test] == [
        [tmp_path / view for view in shape] for shape in shapes
    ]


def test_numbered_single_pictures_are_separate_shapes(tmp_path):
    photos = ("IMG_0001.jpg", "IMG_0002.jpg", "DSC_0417.jpg", "DSC_0418.jpg", "front.png")
    data = listed(tmp_path, *(f"{kind}/{name}" for kind in "ab" for name in photos))
    assert [len(sample.paths) for sample in data.train] == [1] * 10


def test_other_layouts_are_refused_with_the_cause(tmp_path):
    with pytest.raises(ShapeseekError, match="no such folder"):
        list_dataset(tmp_path / "missing")
    with pytest.raises(ShapeseekError, match="found 0 of the 2 or more classes"):
        listed(tmp_path / "flat", "a.stl", "b.stl")
    with pytest.raises(ShapeseekError, match="sofa: has no train or test folder"):
        listed(tmp_path / "mixed", "bed/test/a.stl", "desk/test/b.stl", "sofa/c.stl")
