"""The table of formats, and the choice of a reader for a file."""

import re

from shapeseek.readers.refusal import Refusal

# Raise this when a file that was read before would now give another scene: libraries then
# read their files again.
READER_VERSION = 2

# Suffix -> the module of `formats` whose `read` takes the file's bytes.
_READERS = {
    ".3mf": "threemf",
    ".dae": "collada",
    ".fbx": "fbx",
    ".glb": "gltf",
    ".gltf": "gltf",
    ".las": "las",
    ".laz": "las",
    ".npy": "npy",
    ".obj": "obj",
    ".off": "off",
    ".pcd": "pcd",
    ".ply": "ply",
    ".pts": "xyz",
    ".step": "step",
    ".stl": "stl",
    ".stp": "step",
    ".xyz": "xyz",
}

SHAPE_SUFFIXES = frozenset(_READERS)
ARCHIVE_SUFFIXES = frozenset({".zip"})
PICTURE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".png", ".tif", ".tiff"}
    | {".webp"}
)

# Openings that settle the format, whatever the file is called.
_SIGNATURES = {
    rb"glTF[\x01\x02]\0\0\0": "gltf",
    rb"ply\s+(format|comment)\s": "ply",
    rb"ISO-10303-21\s*;": "step",
    rb"Kaydara FBX Binary": "fbx",
    rb"\x93NUMPY": "npy",
    rb"LASF.{20}\x01": "las",
    rb"solid\b[^\r\n]*\s+facet\s+normal\s": "stl",
    rb"PK\x03\x04": "threemf",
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
    rb"\x1f\x8b\x08": "compressed with gzip: unpack it first",
    rb"Rar!\x1a\x07|7z\xbc\xaf\x27\x1c": "a RAR or 7z archive: unpack it first",
    rb"%PDF-": "a PDF document",
}


def suffix_of(name: str) -> str:
    return "." + name.rpartition(".")[2].lower() if "." in name else ""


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
    if suffix_of(name) not in _READERS:
        known = ", ".join(sorted(suffix[1:] for suffix in _READERS))
        raise Refusal(f"not a 3D format that shapeseek reads ({known})")


def reader_for(name: str, data: bytes) -> str:
    """The module that reads this file: by its content if that is certain, else by its suffix."""
    if suffix_of(name) == ".stl" and is_exact_binary_stl(data):
        return "stl"
    refuse_impostor(data)
    for pattern, reader in _SIGNATURES.items():
        if re.match(pattern, _opening(data), re.DOTALL):
            return reader
    if re.match(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", data):
        raise Refusal("a picture, not a 3D model")
    return _READERS[suffix_of(name)]
