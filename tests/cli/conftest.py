import io
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

import pytest

from shapeseek.cli.main import main


@pytest.fixture(scope="session")
def shapeseek():
    """Runs the command in this process."""

    def run(*arguments):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            status = main(list(map(str, arguments)))
        return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())

    return run


@pytest.fixture(autouse=True)
def never_the_real_library(tmp_path, monkeypatch):
    monkeypatch.setenv("SHAPESEEK_LIBRARY", str(tmp_path / "default.shapeseek"))
    monkeypatch.delenv("SHAPESEEK_DEBUG", raising=False)
