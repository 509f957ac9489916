import pytest

from shapeseek.encoders import load_model


@pytest.fixture(scope="session", autouse=True)
def default_model():
    """Built before any test, so that none depends on being the first to need it."""
    return load_model().folder
