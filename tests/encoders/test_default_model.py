import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import load_file

from shapeseek import ModelError
from shapeseek.demo.parts import chair, gear, mug
from shapeseek.encoders import l2_normalise, load_model
from shapeseek.encoders.dinov2.folder import CARD, PATCHES_KEPT
from shapeseek.encoders.dinov2.network import view_graph
from shapeseek.encoders.dinov2.weights import WEIGHTS
from shapeseek.encoders.quantise import InputStatistics, quantise
from shapeseek.encoders.runtime import compile_graph
from shapeseek.render import draw_views


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture(scope="module")
def weights():
    return load_file(WEIGHTS.path())


@pytest.fixture(scope="module")
def views():
    shapes = (chair(500, 3), gear(12, 8), mug(41, 41, 95))
    return np.concatenate([draw_views(shape, CARD.look)[::4] for shape in shapes])


def test_the_float_graph_equals_timm(weights, views):
    torch, timm = pytest.importorskip("torch"), pytest.importorskip("timm")
    network = timm.create_model(
        "vit_small_patch14_dinov2",
        pretrained=True,
        pretrained_cfg_overlay={"file": str(WEIGHTS.path())},
        img_size=140,
    ).eval()
    mean, std = (
        torch.tensor(network.pretrained_cfg[key])[:, None, None] for key in ("mean", "std")
    )
    with torch.no_grad():
        expected = network((torch.from_numpy(views)[:, None] / 255 - mean) / std).numpy()
    # Keeping all 100 patches shuffles them, which must change nothing.
    for keep in (None, 100):
        assert np.allclose(
            compile_graph(view_graph(weights, 140, keep))(views), expected, atol=5e-3
        )


def test_int8_stays_near_float(model, weights, views):
    exact = compile_graph(view_graph(weights, 140, PATCHES_KEPT))(views)
    cosines = (l2_normalise(exact) * l2_normalise(model.view_features(views))).sum(1)
    assert cosines.mean() > 0.98
    assert cosines.min() > 0.9


def test_features_depend_on_neither_other_views_nor_threads(model, views):
    expected = model.view_features(views)
    batches = [
        np.where(np.arange(9)[:, None, None] == n, views, views[::-1] // 2) for n in range(9)
    ]
    with ThreadPoolExecutor(3) as threads:
        found = list(threads.map(load_model(parallel=True).view_features, batches))
    assert np.allclose([batch[n] for n, batch in enumerate(found)], expected, atol=1e-4)


def test_error_feedback_beats_plain_rounding():
    rng = np.random.default_rng(0)
    inputs = (rng.normal(size=(900, 20)) @ rng.normal(size=(20, 150)) + 3).astype(np.float32)
    matrix, bias = rng.normal(size=(150, 30)).astype(np.float32), rng.normal(size=30)
    seen = InputStatistics(150)
    seen.add(inputs)
    layer = quantise(matrix, bias, seen)
    steps = (inputs - layer.low) / layer.step
    assert -0.01 < steps.min() < steps.max() < 255.01
    plain = np.rint(matrix * layer.step[:, None] / layer.scale)
    exact = inputs @ matrix + bias
    error = steps @ layer.weights * layer.scale + layer.bias - exact
    assert np.abs(error).mean() < 0.5 * (steps @ plain * layer.scale - exact).std(0).mean()


def test_offline_with_nothing_cached_says_what_to_fetch_and_where(tmp_path, monkeypatch):
    monkeypatch.delenv("SHAPESEEK_WEIGHTS", raising=False)
    monkeypatch.setenv("SHAPESEEK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(ModelError, match=WEIGHTS.hub_id) as caught:
        load_model().warm()
    assert str(tmp_path / "cache" / "model.safetensors") in str(caught.value)


def test_other_weights_are_refused(tmp_path, monkeypatch):
    (tmp_path / "model.safetensors").write_text("<html>")
    monkeypatch.setenv("SHAPESEEK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SHAPESEEK_WEIGHTS", str(tmp_path))
    with pytest.raises(ModelError, match="is not the weights file"):
        load_model().warm()


WATCHED = """
import os, sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "urllib.Request", "os.fork"):
        print(event, details, flush=True)
        os._exit(3)
sys.addaudithook(refuse)
from shapeseek.encoders import load_model
from shapeseek.geometry.solids import box
model = load_model()
model.encode(model.preprocessing.shape(box(1, 2, 3)))
print([name for name in ("openvino_telemetry", "huggingface_hub", "torch") if name in sys.modules])
"""


def test_encoding_uses_no_network_and_loads_no_telemetry(model, tmp_path):
    # OpenVINO keeps quiet under CI=true, which would make this test pass for nothing.
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    environment |= {"HOME": str(tmp_path), "SHAPESEEK_CACHE": str(model.folder.parent)}
    done = subprocess.run([sys.executable, "-c", WATCHED], env=environment, capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"[]"), done.stderr
    assert not (tmp_path / "intel").exists()


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (None, "has no card.json"),
        ("{", "cannot use"),
        ('{"format": 1}', "lacks 'look'"),
        ('{"format": 99}', "newer shapeseek"),
    ],
)
def test_a_bad_model_folder_is_named(tmp_path, card, cause):
    if card:
        (tmp_path / "card.json").write_text(card)
    with pytest.raises(ModelError, match=cause):
        load_model(tmp_path)


def test_cuda_without_a_gpu_says_so():
    try:
        load_model(device="cuda").warm()
    except ModelError as error:
        assert "[cuda] extra" in str(error) or "no usable CUDA GPU" in str(error)
    else:
        pytest.skip("this machine has a GPU")
