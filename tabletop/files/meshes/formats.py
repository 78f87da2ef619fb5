"""Opens a mesh file of any format that tabletop reads."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

from ...scene import SceneError, reading
from ..paths import checked_stamp, read_bytes
from . import gltf, obj, ply, stl, three_mf
from .side_files import read_side_file
from .soup import LARGEST_FILE, Soup, check_count, damage_explained, read_with_trimesh

# For each ending, what counts the triangles in a file's bytes, and what reads them from its bytes and its path.
_FORMATS: dict[str, tuple[Callable[[bytes], int], Callable[[bytes, Path], Soup]]] = {
    ".stl": (stl.count_stl, lambda raw, _: stl.read_stl(raw)),
    ".obj": (obj.count_obj, lambda raw, _: obj.read_obj(raw)),
    ".gltf": (gltf.count_gltf, lambda raw, file: gltf.read_gltf(raw, partial(read_side_file, file))),
    ".glb": (gltf.count_gltf, lambda raw, file: gltf.read_gltf(raw, partial(read_side_file, file))),
    ".3mf": (three_mf.count_3mf, lambda raw, _: read_with_trimesh(raw, "3mf")),
    ".ply": (ply.count_ply, lambda raw, _: ply.read_ply(raw)),
}
SUFFIXES = tuple(_FORMATS)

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


def count_triangles(file: Path) -> int:
    """How many triangles the file places, found far sooner than by reading them. Refuses a file beyond a limit."""
    if file.suffix.lower() not in SUFFIXES:
        raise SceneError(f"{file.name} is not a kind of mesh that tabletop reads. Choose from: {', '.join(SUFFIXES)}")
    return _counted(file, checked_stamp(file, LARGEST_FILE))


@lru_cache(maxsize=4096)
def _counted(file: Path, stamp: tuple[int, int]) -> int:
    with _opened(file) as raw:
        triangles = _FORMATS[file.suffix.lower()][0](raw)
        check_count(triangles)
    return triangles


def read_soup(file: Path) -> Soup:
    count_triangles(file)
    with _opened(file) as raw:
        soup = _FORMATS[file.suffix.lower()][1](raw, file)
        if not any(len(triangles) for triangles in soup.by_material.values()):
            raise SceneError(f"holds no triangles: it may be cut off, or not really {file.suffix}")
        if not all((abs(triangles) < 1e30).all() for triangles in soup.by_material.values()):
            raise SceneError("has corners that are not finite numbers")
    return soup


@contextmanager
def _opened(file: Path) -> Iterator[bytes]:
    """The file's bytes. An error inside, such as "is cut off", gets the file's name in front."""
    raw, suffix = read_bytes(file, LARGEST_FILE), file.suffix.lower()
    with reading(file.name, " "), damage_explained():
        for signature, what, endings in _SIGNATURES:
            if suffix not in endings and re.match(signature, raw[:500]):
                raise SceneError(f"is not really {suffix}: it is {what}")
        yield raw
