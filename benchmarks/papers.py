"""The tables and plots of docs/papers.md: the papers' experiments, and the built-in recipes.

    python benchmarks/papers.py ModelNet10 --work papers-work --jobs 4 --plots docs/papers.png

Prints JSON. It may be stopped at any time: repeat the command to resume it. Views are drawn once
for all the rows. The tables pcnn, deepccfv and thorough want a GPU; `--only` leaves them out.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from papers_runs import Row, Runs, Scores, over_seeds

from shapeseek.evaluation import list_dataset
from shapeseek.training import load_recipe

# The ResNet-34 rows of PCNN's Tables 3 and 4, which have two rows in common.
PCNN_ROWS = {
    "MVCNN (ML)": {"name": "mvcnn"},
    "MVCNN (ML+AVL)": {"name": "mvcnn", "view_loss": "average"},
    "MVCNN (PatchConv)": {"name": "pcnn", "pooling": "max", "view_loss": "none"},
    "MVCNN (AWV)": {"name": "pcnn", "convolution": "none", "view_loss": "none"},
    "PCNN (EdgeConv+AWV)": {"name": "pcnn", "convolution": "edge", "view_loss": "none"},
    "PCNN (ML)": {"name": "pcnn", "view_loss": "none"},
    "PCNN (ML+AVL)": {"name": "pcnn", "view_loss": "average"},
    "PCNN (discrimination loss)": {"name": "pcnn"},
}
DEEPCCFV_ROWS = {"MVCNN": "nothing", "Dropout": "random", "DropView": "views", "DeepCCFV": "max"}
RING = ("fixed", "random")
UPRIGHT = {"views": {"cameras": "ring"}}
ALL_SHAPES = {"data": {"validation": 0}}


def row(name: str, cameras: tuple[str, ...] = (), seeds: int = 1, **changes: object) -> Row:
    return Row(load_recipe(name).changed(**changes), cameras, seeds)


TABLES = {
    # As published: PCNN's Table 2, and DeepCCFV's Figures 4 and 5 and Table 2.
    "pcnn": {"MVCNN": row("mvcnn", RING), "PCNN": row("pcnn")},
    "deepccfv": {
        "MVCNN": row("deepccfv", RING, head={"drop": "nothing"}),
        "DeepCCFV": row("deepccfv", RING),
    },
    "pcnn_small": {name: row("pcnn-small", head=head) for name, head in PCNN_ROWS.items()},
    "deepccfv_small": {
        name: row("deepccfv-small", RING, head={"drop": drop})
        for name, drop in DEEPCCFV_ROWS.items()
    },
    "frozen": {
        "pcnn-cpu": row("pcnn-cpu", **ALL_SHAPES),
        "deepccfv-cpu": row("deepccfv-cpu", ("fixed",), **ALL_SHAPES),
    },
    # DeepCCFV's Table 1.
    "cross_modal": {
        "MVCNN + DGCNN": row("cross-modal-cpu", head={"drop": "nothing"}),
        "DeepCCFV + DGCNN": row("cross-modal-cpu"),
    },
    "quick": {
        "upright": row("quick", ("fixed", "anywhere"), seeds=3, **UPRIGHT),
        "any pose": row("quick", ("fixed", "anywhere"), seeds=3),
    },
    "thorough": {
        "upright": row("thorough", ("fixed", "anywhere"), **ALL_SHAPES, **UPRIGHT),
        "any pose": row("thorough", ("fixed", "anywhere"), **ALL_SHAPES),
    },
}


def measure(runs: Runs, tables: list[str], jobs: int) -> dict[str, Scores]:
    """Each table's rows. Views are drawn here, one row ahead of the processes that train."""
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        started = {}
        for table in tables:
            for name, each in TABLES[table].items():
                runs.draw(each)
                started[table, name] = [pool.submit(runs.scores, one) for one in each.by_seed()]
        return {
            table: {
                name: over_seeds([job.result() for job in started[table, name]])
                for name in TABLES[table]
            }
            for table in tables
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="ModelNet10, or any CLASS/{train,test}/* folder")
    parser.add_argument("--work", type=Path, required=True, help="for the cache and the models")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--jobs", type=int, default=1, help="rows that train at once")
    parser.add_argument("--plots", type=Path, help="a PNG of the tables pcnn and deepccfv")
    arguments = parser.parse_args()

    runs, dataset = Runs(arguments.data, arguments.work), list_dataset(arguments.data)
    sizes = {
        "classes": len(dataset.classes),
        "train": len(dataset.train),
        "test": len(dataset.test),
    }
    tables = measure(runs, arguments.only, arguments.jobs)
    print(json.dumps({"data": sizes, **tables}, indent=1))
    if arguments.plots:
        from papers_plots import plot

        plot(runs, TABLES["pcnn"], TABLES["deepccfv"], arguments.plots)


if __name__ == "__main__":
    main()
