import signal

import pytest

from shapeseek.encoders import load_model

# A background job starts with Ctrl-C ignored, which the processes under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def default_model():
    """Built before any test, so that none depends on being the first to need it."""
    return load_model().folder
