"""The table of formats, and the choice of a reader for a file."""

import os
import re

from shapeseek.readers.refusal import Refusal

# Raise this when a file that was read before would now give another scene, or other parts:
# libraries then read their files again.
READER_VERSION = 4

# Suffix -> the module of `formats` whose `read` takes the file's bytes.
_READERS = {
    ".3mf": "threemf",
    ".brep": "brep",
    ".brp": "brep",
    ".dae": "collada",
    ".e57": "e57",
    ".fbx": "fbx",
    ".glb": "gltf",
    ".gltf": "gltf",
    ".iges": "iges",
    ".igs": "iges",
    ".kmz": "zipped_collada",
    ".las": "las",
    ".laz": "las",
    ".npy": "npy",
    ".obj": "obj",
    ".off": "off",
    ".pcd": "pcd",
    ".ply": "ply",
    ".pts": "xyz",
    ".ptx": "ptx",
    ".step": "step",
    ".step.gz": "compressed_step",
    ".stl": "stl",
    ".stp": "step",
    ".stp.gz": "compressed_step",
    ".stpz": "compressed_step",
    ".xyz": "xyz",
    ".zae": "zipped_collada",
}
_CAD_READERS = frozenset({"step", "compressed_step", "iges", "brep"})
# Their native libraries can end the process on a garbled file.
CRASH_PRONE_READERS = _CAD_READERS | {"e57"}

CAD_SUFFIXES = frozenset(suffix for suffix, reader in _READERS.items() if reader in _CAD_READERS)
SHAPE_SUFFIXES = frozenset(_READERS)
Y_UP_SUFFIXES = frozenset({".dae", ".fbx", ".obj", ".zae"})  # more often than not
TABLE_SUFFIXES = frozenset({".asc", ".csv", ".txt"})  # text that may or may not list points
ARCHIVE_SUFFIXES = frozenset({".7z", ".zip"})
PICTURE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff"}
    | {".webp"}
)

GZIP = b"\x1f\x8b\x08"

# Openings that settle the format, whatever the file is called.
_SIGNATURES = {
    rb"glTF[\x01\x02]\0\0\0": "gltf",
    rb"ply\s+(format|comment)\s": "ply",
    rb"ISO-10303-21\s*;": "step",
    rb"Kaydara FBX Binary": "fbx",
    rb"\x93NUMPY": "npy",
    rb"LASF.{20}\x01": "las",
    rb"solid\b[^\r\n]*\s+facet\s+normal\s": "stl",
    rb"(DBRep_DrawableShape)?\s*(Open )?CASCADE Topology V": "brep",
    rb"ASTM-E57": "e57",
    rb"PK\x03\x04": "threemf",
}
# A ZIP file under any other model's name is taken for a 3MF.
_PACKED_READERS = ("zipped_collada", "compressed_step")

# Formats that are not read, and what their programs can write instead.
_NATIVE = {
    "SolidWorks": ("STEP", ".sldprt .sldasm"),
    "Inventor": ("STEP", ".ipt .iam"),
    "Fusion": ("STEP or 3MF", ".f3d .f3z"),
    "FreeCAD": ("STEP", ".fcstd"),
    "Blender": ("glTF or STL", ".blend"),
    "CATIA": ("STEP", ".catpart .catproduct"),
    "Creo or NX": ("STEP", ".prt"),
    "Parasolid": ("STEP", ".x_t .x_b"),
    "Rhino": ("STEP", ".3dm"),
    "SketchUp": ("COLLADA or STL", ".skp"),
    "OpenSCAD": ("3MF or STL", ".scad"),
    "3ds Max": ("FBX or OBJ", ".max"),
    "ZBrush": ("OBJ or STL", ".ztl .zpr"),
    "USD": ("glTF or OBJ", ".usdz .usd .usda .usdc"),
    "AMF": ("3MF or STL", ".amf"),
    "VRML": ("glTF or STL", ".wrl .vrml .wrz"),
    "JT": ("STEP", ".jt"),
}
# By suffix, what to do with files that hold models but are not read.
ADVICE = {".rar": "RAR archives are not read: unpack them, or pack them as ZIP or 7z"} | {
    suffix: f"{program} files are not read: export them as {formats}"
    for program, (formats, suffixes) in _NATIVE.items()
    for suffix in suffixes.split()
}

# What is found under a model's name after a download or a copy went wrong.
_IMPOSTORS = {
    rb"(?i)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype\s+html|html|head|body|script)\b": (
        "a web page, not the file itself: download it again"
    ),
    rb"version https://git-lfs": "a Git LFS pointer, not the file itself: run 'git lfs pull'",
    rb"(\.\./|/)*(\.git/)?annex/objects/": (
        "a git-annex pointer, not the file itself: run 'git annex get'"
    ),
    rb"\x00\x05\x16\x07": "a macOS resource fork, not the file itself",
    rb"(?i)(40[134]|50[0-4]):? (not found|forbidden|unauthorized|internal|bad gateway|service)": (
        "a server's error message, not the file itself: download it again"
    ),
    GZIP: "compressed with gzip: unpack it first",
    rb"Rar!\x1a\x07": ADVICE[".rar"],
    rb"7z\xbc\xaf\x27\x1c": "a 7z archive: rename it to .7z to read what it holds",
    rb"%PDF-": "a PDF document",
}


def suffix_of(name: str) -> str:
    """In lower case. That of a compressed model has two parts, as in ".step.gz"."""
    stem, suffix = os.path.splitext(name.lower())  # noqa: PTH122
    longer = os.path.splitext(stem)[1] + suffix if suffix == ".gz" else suffix  # noqa: PTH122
    return longer if longer in _READERS else suffix


def _opening(data: bytes) -> bytes:
    return data[:1024].removeprefix(b"\xef\xbb\xbf")


def refuse_impostor(data: bytes) -> None:
    """Name the usual things that stand in for a model, picture or archive."""
    if not data or data.isspace():
        raise Refusal("the file is empty")
    for pattern, reason in _IMPOSTORS.items():
        if re.match(pattern, _opening(data), re.DOTALL):
            raise Refusal(reason)


def is_exact_binary_stl(data: bytes) -> bool:
    """Its 80-byte header is free text, so only its length tells a binary STL."""
    return len(data) > 84 and len(data) == 84 + 50 * int.from_bytes(data[80:84], "little")


def check_suffix(name: str) -> None:
    suffix = suffix_of(name)
    if suffix not in SHAPE_SUFFIXES | TABLE_SUFFIXES:
        known = ", ".join(sorted(suffix[1:] for suffix in SHAPE_SUFFIXES | TABLE_SUFFIXES))
        raise Refusal(ADVICE.get(suffix) or f"not a 3D format that shapeseek reads ({known})")


def reader_for(name: str, data: bytes) -> str:
    """The module that reads this file: by its content if that is certain, else by its suffix."""
    by_suffix = _READERS.get(suffix_of(name), "table")
    if by_suffix == "stl" and is_exact_binary_stl(data):
        return by_suffix
    if data.startswith((b"PK", GZIP)) and by_suffix in (*_PACKED_READERS, "step"):
        return "compressed_step" if by_suffix == "step" else by_suffix
    refuse_impostor(data)
    for pattern, reader in _SIGNATURES.items():
        if re.match(pattern, _opening(data), re.DOTALL):
            return reader
    if re.match(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", data):
        raise Refusal("a picture, not a 3D model")
    return by_suffix
