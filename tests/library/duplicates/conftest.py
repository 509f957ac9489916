import shutil
import zipfile

import pytest

from shapeseek import Library


@pytest.fixture(scope="session")
def indexed(tmp_path_factory):
    """An indexed folder of copies, variants and near misses: the folder, then its library."""
    from workshop import bracket, pebble, placed, plate, save, subdivided

    folder = tmp_path_factory.mktemp("copies").resolve() / "cad"
    shapes = {
        "old/bracket.stl": bracket(),
        "old/plate.stl": plate(sides=48),
        "old/pebble.stl": pebble(sides=32),
        "new/bracket turned.stl": placed(bracket()),
        "new/bracket inches.stl": placed(bracket(), scale=1 / 25.4),
        "new/bracket right.stl": placed(bracket(), mirrored=True),
        "new/plate coarse.stl": placed(plate(sides=16)),
        "new/plate wide bore.stl": plate(bore=5.2, sides=40),
        "new/pebble fine.stl": subdivided(pebble(sides=32)),
    }
    for name, shape in shapes.items():
        save(folder / name, shape)
    shutil.copy(folder / "old/bracket.stl", folder / "new/=bracket.stl")
    with zipfile.ZipFile(folder / "new/kit.zip", "w") as archive:
        archive.write(folder / "old/bracket.stl", "bracket.stl")
    with Library(folder.parent / "library") as library:
        assert library.add(folder).added == 11
        yield folder, library
