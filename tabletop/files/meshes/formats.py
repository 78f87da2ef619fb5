"""Opens a mesh file of any format that tabletop reads."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

from ...scene import SceneError, reading
from ..paths import checked_stamp, read_bytes
from . import gltf, obj, ply, stl, three_mf_limits
from .side_files import read_side_file
from .soup import LARGEST_FILE, SideFileReader, Soup, check_count, damage_explained


def _read_3mf(raw: bytes, _: SideFileReader) -> Soup:
    from .three_mf import read_3mf  # its XML library is slow to import, and most rulings need none

    return read_3mf(raw)


# For each ending, what counts the triangles in a file's bytes, and what reads them.
_FORMATS: dict[str, tuple[Callable[[bytes], int], Callable[[bytes, SideFileReader], Soup]]] = {
    ".stl": (stl.count_stl, lambda raw, _: stl.read_stl(raw)),
    ".obj": (obj.count_obj, obj.read_obj),
    ".gltf": (gltf.count_gltf, gltf.read_gltf),
    ".glb": (gltf.count_gltf, gltf.read_gltf),
    ".3mf": (three_mf_limits.count_3mf, _read_3mf),
    ".ply": (ply.count_ply, ply.read_ply),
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
        soup = _FORMATS[file.suffix.lower()][1](raw, partial(read_side_file, file))
        if not soup.parts:
            raise SceneError(f"holds no triangles: it may be cut off, or not really {file.suffix}")
        if not all((abs(part.triangles) < 1e30).all() for part in soup.parts):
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
