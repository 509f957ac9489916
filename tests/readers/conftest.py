import os
from pathlib import Path

import pytest

from shapeseek import ShapeError, read_shape


@pytest.fixture
def forms():
    return Path(__file__).parent / "forms"


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """Save the content under that name, and read it as a shape."""
    return lambda name, content: read_shape(save(name, content))


@pytest.fixture
def refusal(read):
    """Why that content is refused."""

    def refusal(name, content):
        with pytest.raises(ShapeError) as caught:
            read(name, content)
        assert os.path.normpath(name) in str(caught.value)
        assert not caught.value.transient
        return caught.value.reason

    return refusal
