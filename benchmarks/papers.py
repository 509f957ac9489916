"""The tables and plots of docs/papers.md: the papers' experiments, and the built-in recipes.

    python benchmarks/papers.py ModelNet10 --work papers-work --only pcnn deepccfv --jobs 4

Prints JSON. It may be stopped at any time: repeat the command to resume it. Views are drawn once
for all the rows. The tables pcnn and deepccfv want a GPU.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from papers_plots import plot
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


def row(name: str, cameras: tuple[str, ...] = (), **changes: object) -> Row:
    return Row(load_recipe(name).changed(**changes), cameras)


TABLES = {
    # As published: PCNN's Table 2, and DeepCCFV's Figures 4 and 5 and Table 2.
    "pcnn": {"MVCNN": row("mvcnn", RING), "PCNN": row("pcnn")},
    "deepccfv": {
        "MVCNN": row("deepccfv", RING, head={"drop": "nothing"}),
        "DeepCCFV": row("deepccfv", RING),
    },
    # The same at a size for a CPU.
    "pcnn_small": {"MVCNN": row("mvcnn-small"), "PCNN": row("pcnn-small")},
    "deepccfv_small": {
        "MVCNN": row("deepccfv-small", RING, head={"drop": "nothing"}),
        "DeepCCFV": row("deepccfv-small", RING),
    },
    # The papers' ablations, on a frozen backbone.
    "pcnn_tables": {
        name: row("pcnn-cpu", head=head | {"adapter": True}, training={"epochs": 4}, **ALL_SHAPES)
        for name, head in PCNN_ROWS.items()
    },
    "deepccfv_figures": {
        name: row("deepccfv-cpu", RING, head={"drop": drop}, **ALL_SHAPES)
        for name, drop in DEEPCCFV_ROWS.items()
    },
    # DeepCCFV's Table 1.
    "cross_modal": {
        "MVCNN + DGCNN": row("cross-modal-cpu", head={"drop": "nothing"}),
        "DeepCCFV + DGCNN": row("cross-modal-cpu"),
    },
    "quick": {
        "upright": row("quick", ("fixed", "anywhere"), **UPRIGHT),
        "any pose": row("quick", ("fixed", "anywhere")),
    },
    "thorough": {
        "upright": row("thorough", ("fixed", "anywhere"), **ALL_SHAPES, **UPRIGHT),
        "any pose": row("thorough", ("fixed", "anywhere"), **ALL_SHAPES),
    },
}


def shortened(table: dict[str, Row], rows: int | None, epochs: int | None) -> dict[str, Row]:
    return {
        name: Row(one.recipe.with_epochs(epochs), one.cameras) if epochs else one
        for name, one in list(table.items())[:rows]
    }


def measure(
    runs: Runs, tables: dict[str, dict[str, Row]], jobs: int, seeds: int
) -> dict[str, Scores]:
    """Each table's rows. Views are drawn here, one row ahead of the processes that train."""
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        started = {}
        for table, rows in tables.items():
            for name, each in rows.items():
                runs.draw(each)
                started[table, name] = [
                    pool.submit(runs.scores, each.seeded(n)) for n in range(seeds)
                ]
        return {
            table: {
                name: over_seeds([job.result() for job in started[table, name]]) for name in rows
            }
            for table, rows in tables.items()
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="ModelNet10, or any CLASS/{train,test}/* folder")
    parser.add_argument("--work", type=Path, required=True, help="for the cache and the models")
    parser.add_argument("--only", nargs="+", choices=TABLES, required=True)
    parser.add_argument("--rows", type=int, help="only the first so many of each table")
    parser.add_argument("--epochs", type=int, help="in place of the recipes', for a trial")
    parser.add_argument("--jobs", type=int, default=1, help="rows that train at once")
    parser.add_argument("--seeds", type=int, default=1, help="runs of each row, which are averaged")
    parser.add_argument(
        "--plots", type=Path, help="a PNG of the first two tables: PCNN's, DeepCCFV's"
    )
    arguments = parser.parse_args()

    runs, dataset = Runs(arguments.data, arguments.work), list_dataset(arguments.data)
    sizes = {
        "classes": len(dataset.classes),
        "train": len(dataset.train),
        "test": len(dataset.test),
    }
    chosen = {
        name: shortened(TABLES[name], arguments.rows, arguments.epochs) for name in arguments.only
    }
    tables = measure(runs, chosen, arguments.jobs, arguments.seeds)
    results = {name: {"data": sizes, "rows": rows} for name, rows in tables.items()}
    print(json.dumps(results, indent=1))
    if arguments.plots:
        plot(runs, chosen[arguments.only[0]], chosen[arguments.only[1]], arguments.plots)


if __name__ == "__main__":
    main()
