"""Slow, obvious writers for every format: (vertices, polygons) or points in, bytes out."""

import io
import json
import struct
import zipfile
import zlib

import laspy
import numpy as np
import py7zr


def prism(rng, sides=None):
    """A star-shaped prism with concave caps, turned at random: (vertices, polygons, area)."""
    sides = sides or int(rng.integers(4, 12))
    angles = (np.arange(sides) + rng.uniform(0, 0.8, sides)) * 2 * np.pi / sides
    outline = rng.uniform(3, 30, (sides, 1)) * np.c_[np.cos(angles), np.sin(angles)]
    height = rng.uniform(5, 20)
    following = np.roll(outline, -1, axis=0)
    area = np.sum(outline[:, 0] * following[:, 1] - outline[:, 1] * following[:, 0])
    area += height * np.linalg.norm(following - outline, axis=1).sum()
    vertices = np.r_[np.c_[outline, np.zeros(sides)], np.c_[outline, np.full(sides, height)]]
    turn = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    ring = list(range(sides))
    walls = [[i, (i + 1) % sides, (i + 1) % sides + sides, i + sides] for i in ring]
    return (
        vertices @ (turn * np.linalg.det(turn)),
        [ring[::-1], [i + sides for i in ring], *walls],
        area,
    )


def box(size=(1, 2, 3)):
    """(vertices, triangles), wound outwards."""
    vertices = np.array([[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)], float) * size
    quads = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    return vertices, [t for a, b, c, d in quads for t in ([a, b, c], [a, c, d])]


def words(values, separator=" "):
    return separator.join(map(repr, np.ravel(values).tolist()))


def lines(rows, lead=""):
    return "".join(f"{lead}{words(row)}\n" for row in rows)


def obj(vertices, polygons):
    return (lines(vertices, "v ") + lines([np.add(p, 1) for p in polygons], "f ")).encode()


def off(vertices, polygons):
    body = lines(vertices) + lines([[len(p), *p] for p in polygons])
    return f"OFF\n{len(vertices)} {len(polygons)} 0\n{body}".encode()


def stl_text(vertices, polygons):
    loops = [lines(vertices[p], "vertex ") for p in polygons]
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    return f"solid part\n{facets}endsolid part\n".encode()


def stl_binary(vertices, triangles):
    records = [struct.pack("<12fH", 0, 0, 0, *vertices[t].ravel(), 0) for t in triangles]
    return bytes(80) + struct.pack("<I", len(records)) + b"".join(records)


def ply(vertices, polygons, order=""):
    """Text, or binary in byte order "<" or ">", with other properties around those that matter."""
    layout = {"": "ascii", "<": "binary_little_endian", ">": "binary_big_endian"}[order]
    header = (
        f"ply\nformat {layout} 1.0\nelement camera 1\nproperty list uchar float view\n"
        f"element vertex {len(vertices)}\nproperty uchar red\n"
        "property double x\nproperty double y\nproperty double z\n"
        f"element face {len(polygons)}\nproperty list uchar float texcoord\n"
        "property list ushort int vertex_indices\nproperty uchar flags\nend_header\n"
    )
    rows = [("B2f", [2, 0.5, 0.5])] + [("B3d", [10, *v]) for v in vertices.tolist()]
    rows += [(f"BfH{len(p)}iB", [1, 0.5, len(p), *p, 7]) for p in polygons]
    if order:
        return header.encode() + b"".join(struct.pack(order + f, *row) for f, row in rows)
    return (header + "".join(" ".join(map(str, row)) + "\n" for _, row in rows)).encode()


def dae(vertices, polygons, nodes='<node><instance_geometry url="#g"/></node>', surface=None):
    surface = surface or (
        f'<polylist count="{len(polygons)}"><input semantic="NORMAL" source="#n" offset="0"/>'
        '<input semantic="VERTEX" source="#v" offset="1"/>'
        f"<vcount>{words([len(p) for p in polygons])}</vcount>"
        f"<p>{words([[0, corner] for p in polygons for corner in p])}</p></polylist>"
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<COLLADA>\n<library_geometries><geometry id="g">\n'
        f'<mesh><source id="s"><float_array id="a">{words(vertices)}</float_array></source>\n'
        f'<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>\n{surface}</mesh>\n'
        "</geometry></library_geometries>\n"
        f'<library_visual_scenes><visual_scene id="w">{nodes}</visual_scene>'
        "</library_visual_scenes>"
        '\n<scene><instance_visual_scene url="#w"/></scene></COLLADA>'
    ).encode()


def fbx_records(vertices, polygons, models=({},)):
    """(name, values, children) for a chain of models, of which the last has the mesh."""
    corners = np.array([c for p in polygons for c in [*p[:-1], ~p[-1]]], "<i4")
    lists = [("Vertices", [vertices.ravel()], []), ("PolygonVertexIndex", [corners], [])]
    objects = [("Geometry", [100, "Geometry::", "Mesh"], lists)]
    links = [("C", ["OO", 100, len(models)], [])]
    for number, model in enumerate(models, 1):
        rows = [("P", [k, "", "", "A", *np.ravel(v).tolist()], []) for k, v in model.items()]
        objects.append(("Model", [number, "Model::m", "Mesh"], [("Properties70", [], rows)]))
        links.append(("C", ["OO", number, number - 1], []))
    header = ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])])
    return [header, ("Objects", [], objects), ("Connections", [], links)]


def fbx_text(*arguments):
    def value(item):
        if isinstance(item, np.ndarray):
            return f"*{len(item)} {{\na: {words(item, ',')}\n}}"
        return json.dumps(item)

    def record(name, values, children):
        inner = " {\n" + "".join(record(*child) for child in children) + "}" if children else ""
        return f"{name}: {', '.join(map(value, values))}{inner}\n"

    records = "".join(record(*top) for top in fbx_records(*arguments))
    return f"; FBX 7.4.0 project file\n{records}".encode()


def fbx_binary(*arguments, version=7400):
    head = struct.Struct("<QQQB" if version >= 7500 else "<IIIB")

    def value(item):
        if isinstance(item, np.ndarray):
            packed = zlib.compress(item.tobytes())
            code = b"d" if item.dtype.kind == "f" else b"i"
            return code + struct.pack("<III", len(item), 1, len(packed)) + packed
        if isinstance(item, str):
            return b"S" + struct.pack("<I", len(item)) + item.encode()
        return (
            struct.pack("<cq", b"L", item)
            if isinstance(item, int)
            else struct.pack("<cd", b"D", item)
        )

    def records(items, at):
        out = b""
        for name, values, children in items:
            body = b"".join(map(value, values))
            end = at + len(out) + head.size + len(name) + len(body)
            inner = records(children, end) if children else b""
            out += head.pack(end + len(inner), len(values), len(body), len(name))
            out += name.encode() + body + inner
        return out + bytes(head.size)

    opening = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version)
    return opening + records(fbx_records(*arguments), len(opening))


def gltf_parts(vertices, triangles, *arrays):
    """A document and its buffer. Further float arrays (N, width) become accessors 2, 3, ..."""
    arrays = [np.array(vertices, "<f4"), np.array(triangles, "<u4").reshape(-1, 1), *arrays]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [],
        "bufferViews": [],
    }
    buffer = b""
    for index, array in enumerate(arrays):
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[array.shape[1]]
        component = {"float32": 5126, "uint32": 5125, "uint16": 5123}[array.dtype.name]
        document["accessors"].append(
            {"bufferView": index, "componentType": component, "count": len(array), "type": kind}
        )
        document["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(buffer), "byteLength": array.nbytes}
        )
        buffer += array.tobytes()
    return document | {"buffers": [{"byteLength": len(buffer)}]}, buffer


def pack_glb(document, buffer):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", len(buffer), b"BIN\0") + buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def glb(vertices, triangles):
    return pack_glb(*gltf_parts(vertices, triangles))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return stream.getvalue()


def threemf_mesh(vertices, triangles):
    points = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>\n' for x, y, z in vertices)
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>\n' for a, b, c in triangles)
    return f"<mesh><vertices>{points}</vertices><triangles>{faces}</triangles></mesh>"


def threemf_package(objects, build='<item objectid="1"/>', unit="millimeter", others=None):
    model = f'<model unit="{unit}"><resources>{objects}</resources><build>{build}</build></model>'
    return zipped({"3D/3dmodel.model": model, **(others or {})})


def threemf(vertices, triangles):
    return threemf_package(f'<object id="1">{threemf_mesh(vertices, triangles)}</object>')


def iges(vertices, quads, unit=2):
    """A flat B-spline surface for each quad. The unit is 1 for inches and 2 for millimetres."""

    def section(letter, rows):
        return "".join(f"{row:<72}{letter}{n:7}\n" for n, row in enumerate(rows, 1))

    name = {1: "4HINCH", 2: "2HMM"}[unit]
    about = ["1H,,1H;,4Ha,b;,5Ha.igs,1Hx,1Hx,32,38,6,308,15,1Hx,1.0,", f"{unit},{name},1,0.01,"]
    about.append("15H20240101.000000,0.0001,500.0,1Hx,1Hx,11,0;")
    entries, numbers = [], []
    for n, (a, b, c, d) in enumerate(quads):
        rows = ["128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.,"]
        rows += ["{:.6f},{:.6f},{:.6f},".format(*vertices[k]) for k in (a, b, d, c)]
        rows.append("0.,1.,0.,1.;")
        fields = [128, len(numbers) + 1, 0, 0, 0, 0, 0, 0, "00000000"]
        entries += ["".join(f"{x:>8}" for x in row) for row in (fields, [128, 0, 0, len(rows), 0])]
        numbers += [f"{row:<64}{2 * n + 1:8}" for row in rows]
    parts = {"S": [""], "G": about, "D": entries, "P": numbers}
    counts = "".join(f"{letter}{len(rows):7}" for letter, rows in parts.items())
    return "".join(section(*part) for part in [*parts.items(), ("T", [counts])]).encode()


def seven_zipped(files, **options):
    """`files` has pairs of name and content."""
    stream = io.BytesIO()
    with py7zr.SevenZipFile(stream, "w", **options) as archive:
        for name, content in files:
            archive.writestr(content, name)
    return stream.getvalue()


def xyz(points):
    return f"{len(points)}\n{lines(points)}".encode()


def npy(points):
    stream = io.BytesIO()
    np.save(stream, points)
    return stream.getvalue()


def lzf(data):
    """Literal runs, and copies of the byte before where it repeats."""
    out, at = b"", 0
    while at < len(data):
        ahead = data[at : at + 264]
        run = len(ahead) - len(ahead.lstrip(data[at - 1 : at])) if at else 0
        if run >= 3:
            out += bytes([(run - 2) << 5, 0] if run < 9 else [7 << 5, run - 9, 0])
        else:
            run = len(ahead[:20])
            out += bytes([run - 1]) + ahead[:run]
        at += run
    return out


def pcd(points, layout="ascii"):
    header = (
        "VERSION 0.7\nFIELDS pad x y z\nSIZE 8 8 8 8\nTYPE F F F F\nCOUNT 2 1 1 1\n"
        f"WIDTH {len(points)}\nHEIGHT 1\nPOINTS {len(points)}\nDATA {layout}\n"
    ).encode()
    rows = np.c_[np.zeros((len(points), 2)), points]
    if layout == "binary_compressed":
        packed = lzf(rows.T.tobytes())
        return header + struct.pack("<II", len(packed), rows.nbytes) + packed
    return header + (lines(rows).encode() if layout == "ascii" else rows.tobytes())


def las(points, compress=False):
    header = laspy.LasHeader(point_format=0, version="1.2")
    header.scales, header.offsets = np.full(3, 1e-6), points.min(axis=0)
    scan = laspy.LasData(header)
    scan.x, scan.y, scan.z = points.T
    stream = io.BytesIO()
    scan.write(stream, do_compress=compress, laz_backend=laspy.LazBackend.Lazrs)
    return stream.getvalue()


POLYGON_FORMATS = {
    "text.obj": obj,
    "text.off": off,
    "text.stl": stl_text,
    "text.ply": ply,
    "text.dae": dae,
    "text.fbx": fbx_text,
    "little.ply": lambda *mesh: ply(*mesh, "<"),
    "big.ply": lambda *mesh: ply(*mesh, ">"),
    "binary.fbx": fbx_binary,
    "wide.fbx": lambda *mesh: fbx_binary(*mesh, version=7500),
}
MESH_FORMATS = POLYGON_FORMATS | {"binary.stl": stl_binary, "binary.glb": glb, "zip.3mf": threemf}
CLOUD_FORMATS = {
    "text.xyz": xyz,
    "text.pcd": pcd,
    "text.cloud.obj": lambda points: obj(points, []),
    "text.cloud.off": lambda points: off(points, []),
    "text.cloud.ply": lambda points: ply(points, []),
    "cloud.ply": lambda points: ply(points, [], "<"),
    "binary.pcd": lambda points: pcd(points, "binary"),
    "packed.pcd": lambda points: pcd(points, "binary_compressed"),
    "array.npy": npy,
    "scan.las": las,
    "scan.laz": lambda points: las(points, compress=True),
}


def sample(name):
    """A small valid file of any of the formats above."""
    if name in MESH_FORMATS:
        return MESH_FORMATS[name](*box())
    return CLOUD_FORMATS[name](np.random.default_rng(0).normal(size=(12, 3)))
