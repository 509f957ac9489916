"""Writes the other files of this folder. It must run on shapeseek 0.2.0, which made format 1.

The models are indexed under /srv/cad, so that the libraries hold no path of anyone's machine.
"""

import json
import shutil
import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
import trimesh
from onnx import TensorProto, helper, numpy_helper, save_model

from shapeseek import Library
from shapeseek.demo.files import write_stl
from shapeseek.demo.parts import bolt, gear
from shapeseek.encoders import ModelCard
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import box, moved, revolve
from shapeseek.render import Look

HERE, CAD, MODEL = Path(__file__).parent, Path("/srv/cad"), Path("/srv/model")


def write_models():
    pawn = revolve([(0, 0), (10, 0), (10, 4), (4, 6), (4, 30), (7, 40), (0, 40)], 12)
    write_stl(CAD / "pawn.stl", pawn)
    write_stl(CAD / "sub/pawn copy.stl", pawn)
    write_stl(CAD / "sub/Träger.stl", moved(pawn, turn=(10, 20, 30)))
    write_stl(CAD / "old/skipped.stl", box(1, 1, 9))
    write_stl(CAD / "zz deleted.stl", box(1, 5, 9))
    trimesh.creation.box((0.03, 0.02, 0.01)).export(CAD / "brick.glb")
    np.save(CAD / "scan.npy", sample_points(bolt(8, 40), 600).astype(np.float32))
    write_stl(CAD / "gear.stl", gear(8, 8))
    with zipfile.ZipFile(CAD / "kit.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(CAD / "gear.stl", "inner/gear.stl")
    (CAD / "gear.stl").unlink()
    (CAD / "broken.obj").write_text("v 0 0 0\nf 1 2 3\n")


def write_model():
    """A random projection of the pixels, with two classes."""
    MODEL.mkdir()
    ModelCard("tiny", Look(size=8), classes=("left", "right")).write(MODEL)
    rng, node = np.random.default_rng(0), helper.make_node
    start = [node("Cast", ["x"], ["p"], to=TensorProto.FLOAT), node("Flatten", ["p"], ["rows"])]
    for name, nodes, given, size in [
        ("view", [*start, node("MatMul", ["rows", "w"], ["y"])], ("UINT8", ["V", 8, 8]), (64, 6)),
        ("classes", [node("MatMul", ["x", "w"], ["y"])], ("FLOAT", [6]), (6, 2)),
    ]:
        weights = rng.normal(size=size).astype(np.float32)
        graph = helper.make_graph(
            nodes,
            name,
            [helper.make_tensor_value_info("x", getattr(TensorProto, given[0]), given[1])],
            [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
            [numpy_helper.from_array(weights - weights.mean(0), "w")],
        )
        opsets = [helper.make_opsetid("", 17)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        save_model(model, MODEL / f"{name}.onnx")


def answers(library):
    entries = library.entries()
    return {
        "entries": [asdict(entry) for entry in entries],
        "failures": [asdict(failure) for failure in library.failures()],
        "scores": [[(m.id, m.score) for m in library.search_by_id(e.id)] for e in entries],
    }


write_models()
write_model()
libraries = {"default": Library(HERE / "default.db"), "tiny": Library(HERE / "tiny.db", MODEL)}
for library in libraries.values():
    library.add(CAD, exclude="old")
    library.duplicates()
(CAD / "zz deleted.stl").unlink()
for name, library in libraries.items():
    library.refresh()
    (HERE / f"{name}.json").write_text(json.dumps(answers(library), default=str) + "\n")
    library.close()
shutil.move(CAD, HERE)
shutil.move(MODEL, HERE)
