"""Every benchmark still runs, at a tiny size, and counts what it says. No time is judged."""

import ast
import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "benchmarks"
SOURCES = {path.stem: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.py"))}
RANKING = ("ranking", "matching", "library.search", "library.duplicates")


def needs(*modules):
    lacking = [name for name in modules if not find_spec(name)]
    return pytest.mark.skipif(bool(lacking), reason=f"needs {' and '.join(lacking)}")


@pytest.fixture
def run(request):
    """Runs the script that the test is named after, as in test_SCRIPT_does_this."""

    def run(*arguments):
        script = FOLDER / f"{script_of(request.node.originalname)}.py"
        command = [sys.executable, script, *map(str, arguments)]
        return json.loads(subprocess.check_output(command, timeout=900))

    return run


def script_of(test):
    return max((name for name in SOURCES if test.startswith(f"test_{name}_")), key=len, default="")


def test_every_benchmark_has_a_case():
    runnable = {name for name, source in SOURCES.items() if '__name__ == "__main__"' in source}
    assert runnable == set(map(script_of, globals())) - {""}


@pytest.mark.parametrize("name", SOURCES)
def test_no_benchmark_goes_behind_the_library_but_to_fill_it(name):
    imported, private = [], set()
    for node in ast.walk(ast.parse(SOURCES[name])):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported += [package + alias.name for alias in node.names]
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            private |= {node.attr} if node.attr.startswith("_") else set()
    is_filler = name == "made_up"
    barred = RANKING if is_filler else (*RANKING, "library.store", "library.indexing")
    barred = tuple(f"shapeseek.{package}" for package in barred)
    assert [one for one in imported if one.startswith(barred)] == []
    assert private == ({"_store"} if is_filler else set())


def test_quality_scores_each_kind_of_query(run, data, library):
    figures = run(data, "--library", library, "--words")
    ours, baseline = figures["shapeseek"], figures["centred_cosine"]
    once = ["turned_mesh", "cloud", "one_picture", "three_pictures", "photo", "sketch"]
    counts = {"mesh": 6, "words": 3} | dict.fromkeys(once, 1)
    assert {kind: one["queries"] for kind, one in ours.items()} == counts
    assert set(ours) - set(baseline) == {"words"}
    for scores in (ours["mesh"], ours["turned_mesh"], ours["words"], baseline["mesh"]):
        assert (scores["mAP"], scores["top1"]) == (100, 100)
    assert ours["mesh"]["close_own_class"] > 50 > ours["mesh"]["close_other_class"]
    assert [figures[half]["words"]["queries"] for half in ("tuned_on", "held_out")] == [2, 1]


def test_million_grows_a_library_and_searches_it(run, data, library, tmp_path):
    figures = run(data, tmp_path, "--sizes", 150, "--queries", 1, "--steps", "time", "recall")[
        "150"
    ]
    assert figures["shapes"] == 150
    assert set(figures["search_ms"]) == {"meshes", "scans", "pictures", "words"}
    for recall in figures["recall_at_10"].values():  # so few are ranked whole
        assert recall["none"] == recall["a tenth by folder"] == 1


def test_scans_finds_the_models_among_stretched_ones(run, data, tmp_path):
    figures = run(data, tmp_path, "--sizes", 8, "--queries", 1)
    assert figures["files"] == 8
    found = {kind: one["top1"] for kind, one in figures["true size"].items()}
    assert set(found) == {"real, cropped", "one side", "on a table", "open piece", "broken piece"}
    assert found["real, cropped"] == found["one side"] == 1
    assert figures["left out"]["real, cropped"] == {"alarms": 0, "at_size": 0, "of": 1}


def test_check_gets_each_verdict(run, data, tmp_path):
    figures = run(data, tmp_path, "--files", 6, "--incoming", 3)
    assert figures["files"] == 6
    assert figures["expected, found"] == {"copy, copy": 1, "near, near": 1, "new, new": 1}


def test_assemblies_counts_the_parts_that_it_placed(run):
    figures = run("index", 8, "--parts", 2)
    assert (figures["occurrences"], figures["parts"], figures["encoded"]) == (8, 2, 3)


def test_assemblies_finds_each_part_among_made_up_ones(run):
    figures = run("used", 20, "--parts", 2)
    assert figures["shapes"] == 30  # the wholes too
    assert figures["same_mesh"]["found_of_2"] == figures["other_facets"]["found_of_2"] == 2


def test_assemblies_sees_fused_supports(run, data):
    figures = run("fused", data / "objects/models")
    assert (figures["tried"], figures["recognised"]) == (1, 1)
    assert figures["area_kept"] == pytest.approx([1, 1, 1], abs=0.2)


def test_duplicates_groups_a_step_file_with_its_export(run, data):
    figures = run("parts", data / "parts")
    assert figures == {"pairs": 1, "grouped": 1, "missed": [], "other_pairs": []}


def test_duplicates_calls_an_edit_near(run, data):
    figures = run("edits", data / "parts")
    assert figures["called_same"] == {"lengthened": 0, "stretched": 0}
    assert figures["called_near"] == {"lengthened": 1, "stretched": 1}


def test_duplicates_verifies_copies_but_not_a_stretch(run, data):
    verified = run("copies", data / "objects/models", "--shapes", 1)["verified"]
    assert {"converted", "turned", "rescaled", "subdivided"} <= set(verified)
    assert "stretched" not in verified


def test_duplicates_finds_boxes_only_near(run):
    figures = run("boxes", 3)
    assert [figures[name]["groups"] for name in ("copies", "then_near", "again")] == [0, 1, 1]


@needs("timm", "onnxruntime", "openvino")
def test_indexing_indexes_the_test_meshes(run, modelnet):
    figures = run(modelnet, "--repeats", 1)
    assert (figures["meshes"]["files"], figures["meshes"]["distinct"]) == (4, 4)
    assert set(figures["network_ms_of_one_core"]) == {"onnxruntime", "products", "convolutions"}


@needs("open3d", "timm")
def test_do_it_yourself_tells_the_classes_apart_either_way(run, data):
    figures = run(data / "library", "--per-class", 2)
    assert figures["shapes"] == 6
    assert figures["shapeseek"]["mAP"] == figures["by_hand"]["mAP"] == 100


def test_cuda_finds_that_the_cpu_agrees_with_itself(run, modelnet):
    figures = run(modelnet, "--device", "cpu")
    for network in ("twelve_views", "a_view_for_words"):
        assert figures[network]["least_cosine"] == pytest.approx(1, abs=1e-4)
    assert figures["indexing_a_mesh"]["same_first_match"] == 1


@needs("torch", "timm", "accelerate")
def test_papers_trains_and_scores_a_row(run, modelnet, tmp_path):
    table = run(modelnet, "--work", tmp_path, "--only", "quick", "--rows", 1, "--epochs", 2)[
        "quick"
    ]
    assert table["data"] == {"classes": 2, "train": 4, "test": 4}
    scores = {name: (row["strict"], row["accuracy"]) for name, row in table["rows"].items()}
    assert scores == {"upright": (100, 100)}


def test_big_files_reads_and_indexes_what_it_generates(run, tmp_path):
    figures = run(tmp_path, "--faces", 20_000, "--points", 20_000, "--formats", "stl", "ply")
    assert list(figures) == ["mesh-20000.stl", "mesh-20000.ply", "scan-20000.ply"]
    assert all(one["read_peak_mb"] > 20 for one in figures.values())
    stl = figures["mesh-20000.stl"]
    assert stl["file_mb"] == 1 and stl["index_peak_mb"] > stl["read_peak_mb"]


def test_rescan_leaves_every_file_indexed(run, tmp_path):
    assert run(tmp_path, 3)["files"] == len(list(tmp_path.rglob("*.stl"))) == 3


def test_startup_asks_with_each_kind_of_query(run, data, library):
    figures = run(data / "library", "--library", library, "--meshes", 1)
    assert (figures["files"], len(figures["query_faces"])) == (6, 1)
    assert {"help", "new_mesh", "scan", "photo"} <= set(figures["median_seconds"])
    assert set(figures["warm_seconds"]) == set(figures["median_seconds"]) - {"help"}


def test_web_grid_shows_every_card(run, library):
    if not shutil.which(os.environ.get("SHAPESEEK_BROWSER", "chromium")):
        pytest.skip("no Chromium on PATH: install it, or name it in SHAPESEEK_BROWSER")
    figures = run(library)
    assert figures["models"] == figures["most_cards_in_the_page"] == 6


def test_web_load_gets_an_answer_to_each_kind_of_request(run, data):
    folders = data / "library/tables", data / "pictures"
    figures = run(*folders, "--seconds", 1, "--clients", 1, "--uploaders", 1)
    assert figures["errors"] == []
    kinds = {"upload_model", "upload_pictures", "more_like_this", "grid_page", "thumbnail"}
    assert set(figures["median_and_95th_percentile_ms"]) == kinds
