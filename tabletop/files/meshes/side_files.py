"""The files that go with a mesh: its data, materials and textures."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ...scene import SceneError, reading
from ..paths import checked_stamp, read_bytes
from . import gltf, obj, ply
from .soup import LARGEST_FILE, damage_explained

_LONGEST_HEADER = 100_000
# The files that only make a mesh look right.
_DRESSING = (".mtl", ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".ktx2")


def _side_file(file: Path, name: str) -> Path | None:
    """The file of that name, or None outside the mesh's folder: a stranger's mesh must not reach for other files."""
    side = Path(os.path.normpath(file.parent / name.replace("\\", "/")))
    return side if side.is_relative_to(file.parent) and "://" not in name else None


def read_side_file(file: Path, name: str) -> bytes:
    side = _side_file(file, name)
    if side is None:
        raise SceneError(f"needs {name!r}, which leads outside its folder")
    with reading(f"needs {name} beside it"):
        return read_bytes(side, LARGEST_FILE)


def data_files(file: Path) -> list[Path]:
    """The side files that hold some of the mesh's shape."""
    with suppress(SceneError), damage_explained():
        if file.suffix.lower() in (".gltf", ".glb"):
            return _present(file, _buffer_names(file, checked_stamp(file, LARGEST_FILE)))
    return []


@lru_cache(maxsize=256)
def _buffer_names(file: Path, stamp: tuple[int, int]) -> list[str]:
    return gltf.outside_files(read_bytes(file, LARGEST_FILE), "buffers")


def side_files(file: Path) -> list[Path]:
    """Every file that should travel with the mesh: its data, materials and textures."""
    dressing = []
    with suppress(SceneError), damage_explained():
        if file.suffix.lower() in (".gltf", ".glb"):
            dressing = _present(file, gltf.outside_files(read_bytes(file, LARGEST_FILE), "images"))
        elif file.suffix.lower() == ".obj":
            dressing = _present(file, obj.libraries(read_bytes(file, LARGEST_FILE)))
            dressing += _present(file, [name for each in dressing for name in obj.textures(each.read_bytes())])
        elif file.suffix.lower() == ".ply":
            dressing = _present(
                file, ply.textures(read_bytes(file, LARGEST_FILE)[:_LONGEST_HEADER].decode(errors="replace"))
            )
    return list(dict.fromkeys([*data_files(file), *(side for side in dressing if side.suffix.lower() in _DRESSING)]))


def _present(file: Path, names: list[str]) -> list[Path]:
    found = []
    for side in filter(None, (_side_file(file, name) for name in dict.fromkeys(names))):
        with suppress(SceneError):
            checked_stamp(side, LARGEST_FILE)
            found.append(side)
    return found
