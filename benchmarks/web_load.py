"""Sixteen clients search through `shapeseek serve` while `shapeseek index` fills the same library.

usage: web_load.py MODELS PICTURES [--seconds N] [--clients N] [--uploaders N]

MODELS needs more files than can be indexed in that time. Each client repeats, with no pause: upload
a model, upload two pictures, search by an indexed model, and fetch a page of the grid with one
thumbnail. Another 64 only upload, and wait as they are told when the queue is full. Prints
the errors, the times, and the memory of the server and its readers as JSON.
"""

import argparse
import json
import os
import random
import secrets
import shutil
import subprocess
import sysconfig
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import numpy as np
import psutil

from shapeseek import Library
from shapeseek.readers import PICTURE_SUFFIXES, SHAPE_SUFFIXES

INDEXED_FIRST = 20


@contextmanager
def running(*arguments, **options):
    program = shutil.which("shapeseek", path=sysconfig.get_path("scripts"))
    with subprocess.Popen([program, *map(str, arguments)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def megabytes(pid):
    """The resident memory of a process, and that of its children."""
    parent, children = psutil.Process(pid), 0
    for process in parent.children(recursive=True):
        with suppress(psutil.Error):
            children += process.memory_info().rss
    return round(parent.memory_info().rss / 1e6), round(children / 1e6)


def client(seed, browses, url, token, models, pictures, ids, until):
    """Returns (kind, seconds, error or None) for each request."""
    rng, log = random.Random(seed), []

    def upload(paths):
        return api.post("search", files=[("files", (p.name, p.read_bytes())) for p in paths])

    requests = {
        "upload_model": lambda: upload(rng.sample(models, 1)),
        "upload_pictures": lambda: upload(rng.sample(pictures, 2)),
        "more_like_this": lambda: api.get(f"models/{rng.choice(ids)}/similar"),
        "grid_page": lambda: api.get("models", params={"limit": 120}),
        "thumbnail": lambda: api.get(f"models/{rng.choice(ids)}/thumbnail"),
    }
    kinds = list(requests)[: None if browses else 2]
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=f"{url}api/", headers=headers, timeout=120, trust_env=False) as api:
        while time.monotonic() < until:
            for kind in rng.sample(kinds, len(kinds)):
                start, error = time.monotonic(), None
                try:
                    response = requests[kind]()
                    if response.status_code == 503:
                        log.append(("refusal", time.monotonic() - start, None))
                        time.sleep(int(response.headers["Retry-After"]))
                        continue
                    if response.is_error or b'"matches":[]' in response.content:
                        error = f"{response.status_code} {response.text[:200]}"
                except httpx.HTTPError as fault:
                    error = repr(fault)
                log.append((kind, time.monotonic() - start, error))
    return log


def measure(library, folder, picture_folder, seconds, browsers, uploaders):
    models = [p for p in sorted(folder.rglob("*")) if p.suffix.lower() in SHAPE_SUFFIXES]
    pictures = [
        p for p in sorted(picture_folder.rglob("*")) if p.suffix.lower() in PICTURE_SUFFIXES
    ]
    library.add(*models[:INDEXED_FIRST])
    ids = [entry.id for entry in library.entries()]
    token = secrets.token_urlsafe()
    serve = ("serve", "--library", library.path, "--port", 0, "--no-browser")
    environment = {**os.environ, "SHAPESEEK_TOKEN": token}
    with running(*serve, env=environment, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        url = server.stdout.readline().partition("#")[0]
        index = ("index", folder, "--library", library.path)
        with running(*index, stdout=subprocess.DEVNULL) as indexer:
            start, memory = time.monotonic(), []
            with ThreadPoolExecutor(browsers + uploaders) as pool:
                given = (url, token, models, pictures, ids, start + seconds)
                clients = [
                    pool.submit(client, n, n < browsers, *given)
                    for n in range(browsers + uploaders)
                ]
                while not all(one.done() for one in clients):
                    memory.append(megabytes(server.pid))
                    time.sleep(0.25)
            took, index_ran_throughout = time.monotonic() - start, indexer.poll() is None

    log = [line for one in clients for line in one.result()]
    times = defaultdict(list)
    for kind, duration, _ in log:
        times[kind].append(duration)
    return {
        "clients": browsers + uploaders,
        "seconds": round(took, 1),
        "requests": len(log),
        "refusals": len(times.get("refusal", [])),
        "errors": [error for _, _, error in log if error],
        "index_ran_throughout": index_ran_throughout,
        "indexed_meanwhile": len(library) - len(ids),
        "server_and_readers_mb_by_eighth": [
            np.median(part, 0).round().tolist()
            for part in np.array_split(memory, min(8, len(memory)))
        ],
        "median_and_95th_percentile_ms": {
            kind: [round(1000 * q) for q in np.percentile(times[kind], [50, 95])]
            for kind in sorted(times)
        },
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", type=Path)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--uploaders", type=int, default=64)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library")) as library:
        load = given.seconds, given.clients, given.uploaders
        print(json.dumps(measure(library, given.models, given.pictures, *load), indent=2))


if __name__ == "__main__":
    main()
