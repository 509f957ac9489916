"""The tables of docs/papers.md: PCNN's and DeepCCFV's experiments, and the built-in recipes.

    python benchmarks/papers.py ModelNet10 --modelnet40 ModelNet40 --work papers-work

Prints JSON. Repeat the command to resume it. By default the runs are small enough for a CPU;
`--full` runs the papers' own recipes on all the data, which needs a GPU.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from papers_runs import CAMERAS, Runs, Scores

from shapeseek.evaluation import list_dataset
from shapeseek.training import Recipe, load_recipe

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


def pcnn_recipes(full: bool) -> dict[str, Recipe]:
    recipe = load_recipe("pcnn")
    if not full:
        recipe = load_recipe("pcnn-cpu").changed(data={"validation": 0}, training={"epochs": 4})
    return {
        row: recipe.changed(head=head | {"adapter": not full}) for row, head in PCNN_ROWS.items()
    }


def deepccfv_recipes(full: bool) -> dict[str, Recipe]:
    recipe = load_recipe("deepccfv" if full else "deepccfv-cpu").changed(data={"validation": 0})
    return {row: recipe.changed(head={"drop": drop}) for row, drop in DEEPCCFV_ROWS.items()}


def pcnn_tables(runs: Runs, full: bool) -> Scores:
    """Tables 3 and 4."""
    return {row: runs.over_seeds(recipe) for row, recipe in pcnn_recipes(full).items()}


def deepccfv_figures(runs: Runs, full: bool) -> Scores:
    """Figures 4 and 5, and Table 2."""
    return {
        row: runs.over_seeds(recipe, ["fixed", "random"])
        for row, recipe in deepccfv_recipes(full).items()
    }


def last_stage(runs: Runs, full: bool) -> Scores:
    """MVCNN and PCNN with ResNet-34's last stage fine-tuned, and with it frozen."""
    recipe = load_recipe("pcnn-cpu").changed(
        data={"validation": 0, "per_class": None if full else 100},
        training={"epochs": 30 if full else 6, "backbone_rate": 2e-4},
    )
    return {
        f"{name}, {tune} tuned": runs.scores(
            recipe.changed(
                head={"name": name, "adapter": tune == "nothing"}, backbone={"tune": tune}
            )
        )
        for tune in ("nothing", "last-stage")
        for name in ("mvcnn", "pcnn")
    }


def cross_modal(runs: Runs, full: bool) -> Scores:
    """DeepCCFV's Table 1."""
    recipe = load_recipe("cross-modal" if full else "cross-modal-cpu")
    baseline = recipe.changed(head={"drop": "nothing"})
    rows = {"DeepCCFV + DGCNN": runs.scores(recipe)}
    runs.share_points_stage(recipe, baseline)
    return rows | {"MVCNN + DGCNN": runs.scores(baseline)}


def quick(runs: Runs, full: bool) -> Scores:
    """The default recipe, as it comes."""
    return {"quick": runs.over_seeds(load_recipe("quick"), list(CAMERAS))}


def thorough(runs: Runs, full: bool) -> Scores:
    """Our best recipe, on the whole training split as in the papers."""
    recipe = load_recipe("thorough").changed(data={"validation": 0})
    return {"thorough": runs.over_seeds(recipe, list(CAMERAS))}


def modelnet40(runs: Runs, full: bool) -> Scores:
    """Each paper's network and its baseline, with the settings of the tables above."""
    pcnn, deepccfv = pcnn_recipes(full), deepccfv_recipes(full)
    return {
        **{row: runs.scores(pcnn[row]) for row in ("MVCNN (ML)", "PCNN (discrimination loss)")},
        **{row: runs.scores(deepccfv[row], ["fixed"]) for row in ("MVCNN", "DeepCCFV")},
    }


TABLES: dict[str, Callable[[Runs, bool], Scores]] = {
    table.__name__: table
    for table in (
        quick,
        thorough,
        pcnn_tables,
        last_stage,
        deepccfv_figures,
        cross_modal,
        modelnet40,
    )
}


def counts(folder: Path) -> Scores:
    dataset = list_dataset(folder)
    return {"classes": len(dataset.classes), "train": len(dataset.train), "test": len(dataset.test)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="ModelNet10, or any CLASS/{train,test}/* folder")
    parser.add_argument("--modelnet40", type=Path, help="ModelNet40, as meshes or as clouds")
    parser.add_argument("--work", type=Path, required=True, help="for the cache and the models")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--seeds", type=int, default=3, help="for the short runs")
    parser.add_argument("--full", action="store_true")
    arguments = parser.parse_args()

    results = {}
    for name in arguments.only:
        data = arguments.modelnet40 if name == "modelnet40" else arguments.data
        if data:
            rows = TABLES[name](Runs(data, arguments.work, arguments.seeds), arguments.full)
            results[name] = {"data": counts(data), "rows": rows}
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
