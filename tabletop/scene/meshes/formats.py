"""Opens a mesh file of any format that tabletop reads, and finds the files that go with it."""

import codecs
import io
import os
import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..errors import SceneError
from ..paths import checked_stamp, read_bytes
from ..text_files import decode
from . import gltf, obj
from .soup import LARGEST_FILE, Soup, check_count, damage_explained, soup_of
from .stl import read_stl
from .three_mf import read_3mf

SUFFIXES = (".stl", ".obj", ".gltf", ".glb", ".3mf", ".ply")

# The files that only make a mesh look right in other programs.
_DRESSING = (".mtl", ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".ktx2")
# How other files begin, with what they are and the endings that such a file may rightly have.
_SIGNATURES = (
    (rb"glTF\x02\0", "a GLB file", (".glb", ".gltf")),
    (rb"ply\s+format", "a PLY file", (".ply",)),
    (rb"PK\x03\x04", "a zip archive or a 3MF file", (".3mf",)),
    (rb"\s*solid[^\n]*\s+facet\s", "an STL file", (".stl",)),
    (rb"\x89PNG|\xff\xd8\xff", "a picture", ()),
    (rb"(?i)\s*<(!doctype html|html)", "a web page, so the download probably failed", ()),
    (rb"version https://git-lfs", "a Git LFS pointer, not the mesh itself", ()),
)


def read_soup(file: Path) -> Soup:
    check_suffix(file)
    raw = read_bytes(file, LARGEST_FILE)
    try:
        with damage_explained():
            soup = _parse(raw, file)
            if not any(len(triangles) for triangles in soup.by_material.values()):
                raise SceneError(f"holds no triangles: it may be cut off, or not really {file.suffix}")
            if not all((abs(triangles) < 1e30).all() for triangles in soup.by_material.values()):
                raise SceneError("has corners that are not finite numbers")
    except SceneError as error:
        raise SceneError(f"{file.name} {error}") from error.__cause__
    return soup


def check_suffix(file: Path) -> None:
    if file.suffix.lower() not in SUFFIXES:
        raise SceneError(f"{file.name} is not a kind of mesh that tabletop reads. Choose from: {', '.join(SUFFIXES)}")


def _parse(raw: bytes, file: Path) -> Soup:
    suffix = file.suffix.lower()
    for signature, what, endings in _SIGNATURES:
        if suffix not in endings and re.match(signature, raw[:500]):
            raise SceneError(f"is not really {suffix}: it is {what}")
    if suffix in (".gltf", ".glb"):
        return gltf.read_gltf(raw, lambda name: _needed(file, name))
    return {".stl": read_stl, ".obj": obj.read_obj, ".3mf": read_3mf, ".ply": _read_ply}[suffix](raw)


def _read_ply(raw: bytes) -> Soup:
    import trimesh

    if b"format ascii" in raw[:100] or raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = decode(raw).lstrip().encode()
    header, end, body = raw.partition(b"end_header")
    if not raw.startswith(b"ply") or not end:
        raise SceneError("is cut off, or not really PLY: it has no whole header")
    counts = {name: int(count) for name, count in re.findall(rb"element\s+(\w+)\s+(\d+)", header)}
    check_count(max(counts.get(b"face", 0), sum(counts.values()) // 4))
    lines = body.count(b"\n") if b"format ascii" in header else None
    check_count((lines or 0) // 4)
    if (len(body) if lines is None else lines) < sum(counts.values()):
        raise SceneError("is cut off: it holds less than its header promises")
    soup = soup_of(trimesh.load_scene(io.BytesIO(raw), file_type="ply", process=False, skip_materials=True))
    if np.sum([len(triangles) for triangles in soup.by_material.values()]) < counts.get(b"face", 0):
        raise SceneError("is cut off: it holds fewer faces than its header promises")
    return soup


def _side_file(file: Path, name: str) -> Path | None:
    """None if it is not in the mesh's folder or below it: a stranger's mesh must not reach for other files."""
    side = Path(os.path.normpath(file.parent / name.replace("\\", "/")))
    return side if side.is_relative_to(file.parent) and "://" not in name else None


def _needed(file: Path, name: str) -> bytes:
    side = _side_file(file, name)
    if side is None:
        raise SceneError(f"needs {name!r}, which leads outside its folder")
    try:
        return read_bytes(side, LARGEST_FILE)
    except SceneError as error:
        raise SceneError(f"needs {name} beside it: {error}") from error


def data_files(file: Path) -> list[Path]:
    """The side files that hold some of the mesh's shape."""
    with suppress(SceneError), damage_explained():
        if file.suffix.lower() in (".gltf", ".glb"):
            return _present(file, gltf.outside_files(read_bytes(file, LARGEST_FILE), "buffers"))
    return []


def side_files(file: Path) -> list[Path]:
    """Every file that should travel with the mesh: its data, materials and textures."""
    dressing = []
    with suppress(SceneError), damage_explained():
        if file.suffix.lower() in (".gltf", ".glb"):
            dressing = _present(file, gltf.outside_files(read_bytes(file, LARGEST_FILE), "images"))
        elif file.suffix.lower() == ".obj":
            dressing = _present(file, obj.libraries(read_bytes(file, LARGEST_FILE)))
            dressing += _present(file, [name for each in dressing for name in obj.textures(each.read_bytes())])
    return list(dict.fromkeys([*data_files(file), *(side for side in dressing if side.suffix.lower() in _DRESSING)]))


def _present(file: Path, names: list[str]) -> list[Path]:
    found = []
    for side in filter(None, (_side_file(file, name) for name in names)):
        with suppress(SceneError):
            checked_stamp(side, LARGEST_FILE)
            found.append(side)
    return found
