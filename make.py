"""usage: python make.py demo | test | lint

Each makes the virtual environment that it needs, on Windows, macOS and Linux alike.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
DEVELOPING = ".venv", ".[dev,train,ray]"
TARGETS = {
    "demo": ((".venv-demo", "."), ["shapeseek demo"]),
    # Three processes keep two cores busy while one waits for a browser.
    "test": (DEVELOPING, ["pytest --numprocesses 3 --dist loadfile"]),
    "lint": (DEVELOPING, ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]),
}


def run(*command: str | Path) -> None:
    passive = {"OMP_WAIT_POLICY": "PASSIVE"}  # idle threads would spin, and starve the other tests
    if status := subprocess.run(command, cwd=ROOT, env=os.environ | passive).returncode:
        sys.exit(status)


def programs(environment: str, package: str) -> Path:
    """The environment's folder of programs. It is installed again when pyproject.toml changes."""
    folder, wanted = ROOT / environment, (ROOT / "pyproject.toml").read_bytes()
    scripts, installed = folder / ("Scripts" if os.name == "nt" else "bin"), folder / "installed"
    if not installed.exists() or installed.read_bytes() != wanted:
        venv.create(folder, symlinks=os.name != "nt", with_pip=True)
        run(scripts / "python", "-m", "pip", "install", "--quiet", "--editable", package)
        installed.write_bytes(wanted)
    return scripts


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    needs, commands = TARGETS[sys.argv[1]]
    for program, *arguments in map(str.split, commands):
        run(programs(*needs) / program, *arguments)
