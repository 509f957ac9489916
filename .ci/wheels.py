"""Checks that pip needs no compiler to install the package on any system that the README names.

pip takes the newest release of each dependency, even one that comes only as source. So the releases
are chosen as it would choose them, and then each must have a wheel.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
SYSTEMS = {
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:-1],  # Numba's last release there
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
}


def fault(system: str, python: str) -> str:
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header"]
    resolve += ["--python-platform", system, "--python-version", python]
    text = ""
    for source in ([str(Path(__file__).parents[1] / "pyproject.toml")], ["-", "--no-build"]):
        done = subprocess.run(
            [*resolve, *source],
            input=text,
            capture_output=True,
            text=True,
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
        )
        if done.returncode:
            return f"{system}, Python {python}:\n{done.stderr}"
        text = done.stdout
    return ""


if __name__ == "__main__":
    pairs = [(system, python) for system, pythons in SYSTEMS.items() for python in pythons]
    with ThreadPoolExecutor(len(pairs)) as threads:
        faults = "".join(threads.map(lambda pair: fault(*pair), pairs))
    print(faults or f"{len(pairs)} pairs of system and Python install from wheels alone")
    sys.exit(bool(faults))
