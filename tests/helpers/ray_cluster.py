"""A script: start a Ray cluster on loopback, index on it while an actor is killed, and stop it.

Arguments: a scratch folder, the library, the model, the folder to index, and a file to
index with words into a library beside it.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
from checks import counts

from shapeseek import Library
from shapeseek.encoders.cache import cache_folder

ADDRESS = "127.0.0.1:6379"

scratch, library, model, folder, plate = map(Path, sys.argv[1:])
# Without this file the head node asks cloud providers' metadata servers where it is running, even
# with usage reporting off.
(scratch / "ray_bootstrap_config.yaml").write_text("{}")
os.environ |= {
    "SHAPESEEK_CACHE": str(cache_folder()),  # which would move with the home
    "HOME": str(scratch),
    "RAY_TMPDIR": str(scratch),
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # keeps every part of Ray to 127.0.0.1
}
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
ray = [sys.executable, "-m", "ray.scripts.scripts"]
subprocess.run([*ray, "get-auth-token", "--generate"], check=True, stdout=subprocess.DEVNULL)
start = [*ray, "start", "--head", "--num-cpus=2"]
start += ["--node-ip-address=127.0.0.1", "--include-dashboard=false", "--disable-usage-stats"]
subprocess.run([*start, "--object-store-memory=200000000"], check=True, stdout=sys.stderr)
killed = []


def kill_an_actor(progress):
    if progress.total and progress.done and not killed:
        # This script is the first process of its namespace, so Ray's are its descendants.
        for process in psutil.Process().children(recursive=True):
            if process.name().startswith("ray::MapWorker"):
                process.kill()
                killed.append(progress.done)


with Library(library, model) as opened:
    report = opened.add(folder, ray=ADDRESS, progress=kill_an_actor)
with Library(library.with_name("words"), model) as opened:
    opened.add(plate, ray=ADDRESS, words=True)
print(json.dumps({"killed_at": killed, "counts": counts(report)}))
