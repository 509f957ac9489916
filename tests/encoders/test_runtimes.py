"""Each processor's way to run a graph, and what can be told of the CUDA path without a card."""

import os
import platform
import subprocess
import sys

import numpy as np
import onnx
import pytest

from shapeseek.demo.parts import chair
from shapeseek.encoders import l2_normalise, load_model
from shapeseek.encoders.runtime import compile_graph
from shapeseek.encoders.runtime.half_precision import in_half_precision
from shapeseek.encoders.runtime.on_onnxruntime import gpu_error
from shapeseek.errors import ModelError
from shapeseek.render import draw_views

ON_ARM = platform.machine().lower() in ("arm64", "aarch64")


@pytest.mark.skipif(ON_ARM, reason="compares with OpenVINO")
def test_every_processors_way_gives_the_same_features_for_a_view_alone_or_among_others(
    monkeypatch, tmp_path
):
    model = load_model()
    views, graph = draw_views(chair(500, 3), model.card.look)[:4], model.folder / "view.onnx"
    np.save(tmp_path / "views.npy", views)
    # A process of its own, held back to AVX2, since the kernels are chosen once.
    script = """if True:
        import sys, numpy as np
        from pathlib import Path
        from shapeseek.encoders.runtime import compile_graph
        run, views = compile_graph(Path(sys.argv[1])), np.load("views.npy")
        np.save("avx2.npy", [run(views), np.concatenate([run(view[None]) for view in views])])
    """
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    subprocess.run([sys.executable, "-c", script, graph], cwd=tmp_path, env=environment, check=True)
    ways = list(np.load(tmp_path / "avx2.npy"))
    for machine in ("AMD64", "arm64"):
        monkeypatch.setattr(platform, "machine", lambda: machine)  # noqa: B023
        run = compile_graph(graph)
        ways += [run(views), np.concatenate([run(view[None]) for view in views])]
        with pytest.raises(ModelError, match="cannot load"):
            compile_graph(b"DequantizeLinear, but no graph")
    features = l2_normalise(np.array(ways))
    assert (features * features[0]).sum(2).min() > 0.995


def test_the_half_precision_graph_has_no_int8_and_gives_the_same_features():
    model = load_model()
    graph = in_half_precision((model.folder / "view.onnx").read_bytes())
    onnx.checker.check_model(graph, full_check=True)
    parsed = onnx.load_from_string(graph).graph
    assert not [node for node in parsed.node if "uantize" in node.op_type]
    assert sum(weight.data_type == onnx.TensorProto.FLOAT16 for weight in parsed.initializer) == 72

    views = draw_views(chair(500, 3), model.card.look)[:4]
    half, whole = l2_normalise(np.array([compile_graph(graph)(views), model.view_features(views)]))
    assert (half * whole).sum(1).min() > 0.995


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ("CUDA error cudaErrorNoKernelImageForDevice", "does not support this graphics card"),
        ("CUBLAS failure 8: CUBLAS_STATUS_ARCH_MISMATCH", "does not support this graphics card"),
        ("CUDA failure 35: CUDA driver version is insufficient", "update the NVIDIA driver"),
        ("CUDA failure 100: no CUDA-capable device\n is detected", "no CUDA-capable device is"),
    ],
)
def test_a_gpus_fault_is_named(report, cause):
    assert cause in str(gpu_error(report))
