"""Small files that ask for huge amounts of memory are refused before it is taken."""

import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest

from . import writers
from .writers import box, sample, zipped

READ_UNDER_CAP = """
import json, resource, sys
from shapeseek import ShapeError
from shapeseek.readers import read_picture, read_shape
import laspy, psutil, PIL.Image

read_shape(sys.argv[1])  # loads the compiler, whose own address space is large
cap = psutil.Process().memory_info().vms + 200_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[2:]:
    try:
        (read_picture if path.endswith(".png") else read_shape)(path)
        print(json.dumps("read"))
    except ShapeError as error:
        print(json.dumps(error.reason))
"""


def nested_gltf(levels, copies, triangles=None):
    document, buffer = writers.gltf_parts(box()[0], triangles or box()[1])
    document["nodes"] = [{"children": [i + 1] * copies} for i in range(levels)] + [{"mesh": 0}]
    return writers.pack_glb(document, buffer)


def gltf_of_zeros():
    document, buffer = writers.gltf_parts(*box())
    document["accessors"][0] = {"componentType": 5126, "type": "VEC3", "count": 3_000_000_000}
    return writers.pack_glb(document, buffer)


def nested_3mf():
    objects = "".join(
        f'<object id="{i}"><components>'
        + f'<component objectid="{i + 1}"/>' * 10
        + "</components></object>"
        for i in range(1, 12)
    )
    return writers.threemf_package(
        f'{objects}<object id="12">{writers.threemf_mesh(*box())}</object>'
    )


def nested_collada():
    nodes = "".join(
        f'<node id="n{i}">' + f'<instance_node url="#n{i + 1}"/>' * 10 + "</node>"
        for i in range(12)
    )
    return writers.dae(*box(), nodes + '<node id="n12"><instance_geometry url="#g"/></node>')


def nested_archive(levels):
    return zipped(
        {"in.zip": nested_archive(levels - 1)} if levels else {"a.stl": sample("text.stl")}
    )


def archive_declaring(size):
    content = zipped({"a.stl": bytes(2_000_000)})
    at = content.index(b"PK\1\2") + 24
    return content[:at] + struct.pack("<I", size) + content[at + 4 :]


def png(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99)))


def laz_declaring(count):
    content = sample("scan.laz")
    return content[:107] + struct.pack("<I", count) + content[111:]


def laz_with_chunks(count):
    content = sample("scan.laz")
    at = struct.unpack_from("<q", content, *struct.unpack_from("<I", content, 96))[0] + 4
    return content[:at] + struct.pack("<I", count) + content[at + 4 :]


BILLION = b"1000000000"
GREEDY = {
    "faces.off": (sample("text.off").replace(b"8 12", b"8 " + BILLION), "25,000,000 faces"),
    "faces.ply": (sample("big.ply").replace(b"face 12", b"face " + BILLION), "25,000,000 faces"),
    "short.ply": (sample("big.ply").replace(b"face 12", b"face 24000000"), "cut short"),
    "points.ply": (sample("cloud.ply").replace(b"vertex 12", b"vertex " + BILLION), "000 points"),
    "points.pcd": (sample("packed.pcd").replace(b"POINTS 12", b"POINTS " + BILLION), "000 points"),
    "points.npy": (
        sample("array.npy").replace(b"(12, 3), }" + b" " * 8, b"(%b, 3), }" % BILLION),
        "cut short",
    ),
    "points.laz": (laz_declaring(4_000_000_000), "000 points"),
    "short.laz": (laz_declaring(90_000_000), "cut short"),
    "chunks.laz": (laz_with_chunks(4_000_000_000), "more compressed chunks"),
    "corners.obj": (writers.obj(box()[0], [np.arange(200_000) % 8]), "corners in one polygon"),
    "zeros.glb": (gltf_of_zeros(), "000 points"),
    "copies.glb": (nested_gltf(40, 2), "placed parts"),
    "copies.3mf": (nested_3mf(), "placed parts"),
    "copies.dae": (nested_collada(), "placed parts"),
    "faces.glb": (nested_gltf(5, 10, box()[1] * 30), "25,000,000 faces"),
    "deep.glb": (nested_gltf(5000, 1), "levels of nested parts"),
    "deep.dae": (writers.dae(*box(), "<node>" * 5000 + "</node>" * 5000), "levels of nested parts"),
    "deep.fbx": (b"; FBX 7\n" + b"Objects: {\n" * 5000, "levels of nested parts"),
    "deep.gltf": (b'{"asset":' + b"[" * 100_000, "nested too deeply"),
    "deep.zip": (nested_archive(4), "levels of nested archives"),
    "large.zip": (archive_declaring(3_000_000_000), "bytes when unpacked"),
    "dense.zip": (archive_declaring(900_000_000), "per packed byte"),
    "lying.zip": (archive_declaring(1000), "CRC"),
    "large.png": (png(13_000), "160,000,000 pixels"),
    "huge.png": (png(100_000), "160,000,000 pixels"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces an address-space cap")
def test_greedy_files_are_refused_under_a_memory_cap(save):
    paths = [save(name, content) for name, (content, _) in GREEDY.items()]
    command = [sys.executable, "-c", READ_UNDER_CAP, save("a.obj", sample("text.obj")), *paths]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    reasons = dict(zip(GREEDY, map(json.loads, result.stdout.splitlines()), strict=True))
    assert {name: why for name, why in reasons.items() if GREEDY[name][1] not in why} == {}
    assert result.stderr == ""


def test_many_copies_within_the_limits_are_read(read):
    assert len(read("copies.glb", nested_gltf(4, 10)).faces) == 120_000
    assert read("deep.glb", nested_gltf(190, 1)).area == 22
    assert read("deep.zip", nested_archive(2)).area == 22
