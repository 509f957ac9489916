"""Stopping, resuming, guarding the output folder, and several processes."""

import json
import os
import shutil
import socket
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
import torch
from accelerate.state import AcceleratorState
from safetensors.torch import load_file
from torch.optim.optimizer import register_optimizer_step_pre_hook

from shapeseek.cli.main import main
from shapeseek.errors import ShapeseekError
from shapeseek.evaluation import list_dataset
from shapeseek.networks.deepccfv import DeepCCFV
from shapeseek.training import train
from shapeseek.training.cache import Cache
from shapeseek.training.examples import shuffled, split
from shapeseek.training.progress import Progress
from shapeseek.training.recipe import Data
from shapeseek.training.trunk import make_trunk


class Notes(Progress):
    """Keeps the notes, and calls `action` on the first that has `cue` in it."""

    def __init__(self, cue=None, action=None):
        self.lines, self.cue, self.action = [], cue, action

    def note(self, line):
        self.lines.append(line)
        if self.cue and self.cue in line:
            self.action()


def interrupt():
    raise KeyboardInterrupt


@pytest.fixture(scope="module")
def recipe(small):
    return small("deepccfv-cpu", epochs=3, head={"width": 64}, data={"validation": 0.4})


def test_a_resumed_run_ends_as_an_unbroken_one_and_no_other_run_may_use_its_folder(
    data, recipe, cache, tmp_path
):
    def run(out, recipe=recipe, data=data, progress=None):
        return train(data, recipe, tmp_path / out, cache=cache, progress=progress)

    def compete():
        with pytest.raises(ShapeseekError, match="another run is training"):
            run("stopped")
        interrupt()

    with pytest.raises(KeyboardInterrupt):
        run("stopped", progress=Notes("epoch 1/3", compete))
    with pytest.raises(ShapeseekError, match=r"differs in recipe\.head\.drop"):
        run("stopped", recipe.changed(head={"drop": "views"}))
    shutil.copytree(data, tmp_path / "fewer", ignore=shutil.ignore_patterns("ball_1.obj"))
    with pytest.raises(ShapeseekError, match="differs in data"):
        run("stopped", data=tmp_path / "fewer")

    record = tmp_path / "stopped/unfinished-run/run.json"
    older = json.loads(record.read_text())
    del older["recipe"]["training"]["warmup"]  # as version 0.2 left it
    record.write_text(json.dumps(older))

    notes = Notes()
    resumed, unbroken = run("stopped", progress=notes), run("unbroken")
    assert notes.lines[0] == "views: resuming after epoch 1 of 3"
    assert "epoch 2/3" in notes.lines[1] and "held-out mAP" in notes.lines[1]
    assert (resumed.shapes, resumed.held_out) == (12, 6)
    weights = [load_file(each.folder / "views.safetensors") for each in (resumed, unbroken)]
    torch.testing.assert_close(*weights, atol=0, rtol=0)

    files = {path.name: path.read_bytes() for path in resumed.folder.iterdir()}
    assert files.keys() == {
        *("card.json", "view.onnx", "pool.onnx", "classes.onnx"),
        *("views.safetensors", "history.json", "curves.png"),
    }
    with pytest.raises(ShapeseekError, match="finished model"):
        run("stopped")
    assert files == {path.name: path.read_bytes() for path in resumed.folder.iterdir()}


def test_a_run_is_not_resumed_after_its_head_was_edited(data, recipe, cache, tmp_path):
    def head(channels, classes):
        return DeepCCFV(channels, classes, width)

    width, stop = 16, Notes("epoch 1/3", interrupt)
    with pytest.raises(KeyboardInterrupt):
        train(data, recipe, tmp_path, head=head, cache=cache, progress=stop)
    width = 32
    with pytest.raises(ShapeseekError, match="a network with other layers"):
        train(data, recipe, tmp_path, head=head, cache=cache)


@pytest.mark.parametrize(("asked", "kind"), [("bf16", torch.bfloat16), ("no", torch.float32)])
def test_mixed_precision_is_that_of_the_launcher(
    asked, kind, data, recipe, cache, tmp_path, monkeypatch
):
    class Noting(DeepCCFV):
        def loss(self, inputs, labels):
            kinds.append(self.fc6(inputs).dtype)
            return super().loss(inputs, labels)

    kinds = []
    monkeypatch.setenv("ACCELERATE_MIXED_PRECISION", asked)
    monkeypatch.setattr(AcceleratorState, "_shared_state", {})  # it is set once in a process
    train(data, recipe.with_epochs(1), tmp_path, head=partial(Noting, width=16), cache=cache)
    assert kinds[-1] == kind


def test_a_short_run_leaves_batch_norm_with_the_datas_statistics(data, small, cache, tmp_path):
    recipe = small("deepccfv-cpu", epochs=1, head={"name": "view-sets"})
    network = train(data, recipe, tmp_path, cache=cache).network
    trunk = make_trunk(recipe, cache)
    with Cache(cache, trunk.look, trunk.frozen) as store:
        features = np.concatenate([np.load(path) for path in store.views(list_dataset(data).train)])
    features = features.astype(float).mean(axis=(1, 2))
    np.testing.assert_allclose(
        network.head.standardise.running_var, features.var(0), rtol=0.3, atol=1e-6
    )


def test_a_folder_with_other_files_is_left_alone(data, recipe, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for out in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(ShapeseekError, match="not an empty folder"):
            train(data, recipe, out)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_held_out_shapes_are_a_share_of_each_class_and_never_trained_on(data):
    samples = list_dataset(data).train
    training, held_out = split(samples, Data(validation=0.4))
    assert sorted(sample.label for sample in held_out) == [0, 0, 1, 1, 2, 2]
    assert set(training) == set(samples) - set(held_out)
    assert [len(part) for part in split(samples, Data(validation=0, per_class=4))] == [12, 0]


def test_a_balanced_pass_draws_each_class_equally_often_and_repeats_only_the_small_ones():
    labels = np.repeat([0, 1, 2], [2, 10, 18])
    rows = shuffled(labels, True, np.random.default_rng(0))
    assert np.bincount(labels[rows]).tolist() == [10, 10, 10]
    assert np.bincount(labels[np.unique(rows)]).tolist() == [2, 10, 10]
    assert sorted(shuffled(labels, False, np.random.default_rng(0))) == list(range(30))


def test_the_rate_rises_during_the_warmup_and_then_falls(data, recipe, cache, tmp_path):
    rates = []
    schedule = {"epochs": 1, "learning_rate": 0.01, "warmup": 0.25, "decay": "cosine"}
    with register_optimizer_step_pre_hook(
        lambda adam, *_: rates.append(adam.param_groups[0]["lr"])
    ):
        train(data, recipe.changed(training=schedule), tmp_path, cache=cache)
    cosine = 0.005 * (1 + np.cos(np.pi * np.arange(8) / 8))
    np.testing.assert_allclose(rates, cosine * [0, 0.5, 1, 1, 1, 1, 1, 1])


def test_the_command_trains_a_users_recipe_and_names_what_it_left_out(
    data, cache, tmp_path, capsys
):
    for path in data.glob("*/train/*_[12].obj"):
        (tmp_path / "plain" / path.parts[-3]).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, tmp_path / "plain" / path.parts[-3])
    (tmp_path / "plain/ball/broken.stl").write_text("solid")
    (tmp_path / "mine.toml").write_text(
        'extends = "quick"\nviews.size = 64\n[backbone]\nname = "test_resnet"\npretrained = false'
    )
    arguments = ["train", tmp_path / "plain", "--recipe", tmp_path / "mine.toml"]
    arguments += ["--out", tmp_path / "model", "--cache", cache, "--epochs", 1, "--upright"]
    assert main([str(argument) for argument in arguments]) == 0
    printed = capsys.readouterr()
    assert "broken.stl" in printed.err and "epoch 1/1" in printed.err
    assert "Trained mine on 6 shapes, with 0 held out and 1 unreadable" in printed.out
    assert json.loads((tmp_path / "model/card.json").read_text())["look"]["cameras"] == "ring"


@pytest.mark.skipif(sys.platform != "linux", reason="names the loopback interface as Linux does")
def test_two_processes_train_one_model(data, recipe, cache, tmp_path):
    script = """if True:
        import sys
        from shapeseek.training import Recipe, train
        recipe, data, out, cache = sys.argv[1:]
        trained = train(data, Recipe.model_validate_json(recipe), out, cache=cache)
        print(sum(weight.sum().item() for weight in trained.network.parameters()))
    """
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    # What `accelerate launch` and `torchrun` give each process.
    shared = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(port), "GLOO_SOCKET_IFNAME": "lo"}
    shared |= {"WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2", "CUDA_VISIBLE_DEVICES": ""}
    processes = [
        subprocess.Popen(
            [sys.executable, "-c", script, recipe.model_dump_json(), data, tmp_path, cache],
            env=os.environ | shared | {"RANK": rank, "LOCAL_RANK": rank, "OMP_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            text=True,
        )
        for rank in "01"
    ]
    try:
        totals = [process.communicate(timeout=300)[0].split()[-1] for process in processes]
    finally:
        for process in processes:
            process.kill()
    assert [process.returncode for process in processes] == [0, 0]
    assert totals[0] == totals[1]
    losses = [
        epoch["loss"] for epoch in json.loads((tmp_path / "history.json").read_text())["views"]
    ]
    assert len(losses) == 3 and losses[-1] < losses[0]
