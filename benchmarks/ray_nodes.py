"""ray_indexing.py on three nodes, of which the largest is lost midway. Linux only.

usage: ray_nodes.py FOLDER

Each node has a network namespace of its own. They share a bridge, and can reach nothing else.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from ray_indexing import compare

from shapeseek.encoders import load_model
from shapeseek.library import Progress

APART = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
RAY = [sys.executable, "-m", "ray.scripts.scripts"]
HEAD = "10.0.0.1:6379"


def ip(*commands: str) -> None:
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


def start(number: int, cpus: int) -> list[str]:
    own = [f"--node-ip-address=10.0.0.{number}", f"--num-cpus={cpus}"]
    return [*RAY, "start", *own, "--object-store-memory=300000000", "--disable-usage-stats"]


def add_node(number: int, cpus: int) -> subprocess.Popen:
    """Killing the process ends all that runs on the node."""
    script = f"""echo; read plugged
        ip link set lo up; ip address add 10.0.0.{number}/24 dev wire; ip link set wire up
        "$@" >&2; echo; read never"""
    command = [*APART, "sh", "-c", script, "node", *start(number, cpus), f"--address={HEAD}"]
    node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    node.stdout.readline()
    port = f"port{number}"
    ip(f"link add {port} type veth peer wire netns {node.pid}", f"link set {port} master hub up")
    node.stdin.write(b"\n")
    node.stdout.readline()
    return node


def on_head(folder: str, home: Path) -> dict[str, object]:
    # Without this file the head asks cloud providers' metadata servers where it is running.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    os.environ["SHAPESEEK_CACHE"] = str(load_model().folder.parent)
    os.environ |= {"HOME": str(home), "RAY_TMPDIR": str(home), "RAY_USAGE_STATS_ENABLED": "0"}
    ip("link set lo up", "link add hub type bridge", "address add 10.0.0.1/24 dev hub")
    ip("link set hub up")
    subprocess.run([*RAY, "get-auth-token", "--generate"], check=True, stdout=subprocess.DEVNULL)
    head = [*start(1, 1), "--head", "--include-dashboard=false"]
    subprocess.run(head, check=True, stdout=sys.stderr)
    nodes, lost_at = [add_node(2, 1), add_node(3, 2)], []

    def lose_a_node(progress: Progress) -> None:
        if not lost_at and progress.done > progress.total / 3 > 0:
            ip("link set port3 down")  # first, so that nothing can say goodbye
            nodes[1].kill()
            lost_at.append(progress.done)

    return compare(folder, HEAD, lose_a_node) | {"node_lost_after_files": lost_at[0]}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if os.getpid() != 1:
        _ = load_model().folder  # built while the hub is in reach
        sys.exit(subprocess.run([*APART, sys.executable, *sys.argv]).returncode)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        print(json.dumps(on_head(sys.argv[1], Path(scratch)), indent=1))
