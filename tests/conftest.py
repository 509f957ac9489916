import signal

from shapeseek.encoders import load_model
from shapeseek.encoders.siglip.model import BuiltInSiglip

# A background job starts with Ctrl-C ignored, which the processes under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart():
    """Models are built before any test, and before the processes that share the tests start."""
    _ = load_model().folder, BuiltInSiglip().folder
