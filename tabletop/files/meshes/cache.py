"""Keeps slow results on disk, under a digest of all that they depend on. The cache is never needed."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ... import bundled, geometry
from ...geometry.box_tree import NODE
from ...geometry.repair import Repairs
from ...geometry.simplify import Drawable
from ...geometry.solid import FACE, Index, Solid
from ...scene import shapes
from ..paths import checked_stamp, read_bytes
from ..safe_writing import replacing
from .side_files import data_files
from .soup import LARGEST_FILE

MOST_BYTES = 2_000_000_000
# Smaller meshes are read about as quickly as their cache would be.
WORTH_KEEPING = 10_000

Arrays = Mapping[str, Any]


def content_key(file: Path) -> str:
    """A digest of the mesh and its data files, the same for any copy of them."""
    digests = [_digest(each, checked_stamp(each, LARGEST_FILE)) for each in (file, *data_files(file))]
    return " ".join([file.suffix.lower(), *digests])


@lru_cache(maxsize=256)
def _digest(file: Path, stamp: tuple[int, int]) -> str:
    return hashlib.sha256(read_bytes(file, LARGEST_FILE)).hexdigest()


@cache
def _code_digest() -> str:
    """A digest of our own code, since another release may read, repair or index a mesh differently."""
    here = Path(__file__).parent
    sources = [*Path(geometry.__file__).parent.glob("*.py"), *here.glob("*.py"), Path(shapes.__file__)]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sorted(sources))).hexdigest()


def folder() -> Path:
    return bundled.cache_folder() / "meshes"


def _file_for(key: object) -> Path:
    return folder() / f"{hashlib.sha256(repr((_code_digest(), key)).encode()).hexdigest()[:32]}.npz"


def recall(key: object) -> Arrays | None:
    file = _file_for(key)
    # The archive's checksums turn any damage into an error, of many kinds.
    with suppress(Exception), file.open("rb") as opened, np.load(opened) as archive:
        arrays = {name: archive[name] for name in archive.files}
        with suppress(OSError):
            file.touch()
        return arrays
    return None


def keep(key: object, arrays: Arrays) -> None:
    """Keeps the arrays if the disk allows, and forgets the oldest beyond MOST_BYTES."""
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        with replacing(_file_for(key)) as opened:
            np.savez(opened, **arrays)
        files = sorted(folder().iterdir(), key=lambda each: -each.stat().st_mtime_ns)
        for file, total in zip(files, np.cumsum([each.stat().st_size for each in files]), strict=True):
            if total > MOST_BYTES:
                file.unlink()


def keep_solid(key: object, solid: Solid) -> None:
    order, described, nodes = solid.index
    mesh = {"vertices": solid.vertices, "faces": solid.faces, "repairs": np.array(astuple(solid.repairs), float)}
    index = {"order": order, "described": described.view(np.uint8), "nodes": nodes.view(np.uint8)}
    light = {"light_vertices": solid.simplified.vertices, "light_faces": solid.simplified.faces}
    keep(key, mesh | index | light | {"outline": np.frombuffer(solid.outline.wkb, np.uint8)})


def recall_solid(key: object) -> Solid | None:
    kept = recall(key)
    if kept is None:
        return None
    welded, filled, foot_gap, left_open = kept["repairs"].tolist()
    solid = Solid(kept["vertices"], kept["faces"], Repairs(int(welded), int(filled), foot_gap, int(left_open)))
    solid.index = Index(kept["order"], kept["described"].view(FACE), kept["nodes"].view(NODE))
    solid.simplified = Drawable(kept["light_vertices"], kept["light_faces"])
    solid.outline = shapely.from_wkb(kept["outline"].tobytes())
    return solid
