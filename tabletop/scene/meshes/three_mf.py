"""3MF. trimesh does the geometry, once it is known not to unfold into too much."""

import io
import re
import zipfile
from collections import defaultdict
from functools import cache

from ..errors import SceneError
from .soup import LARGEST_FILE, Soup, check_placed, soup_of

# Room for two million triangles, whose XML takes far more memory than other formats do.
MOST_TAGS = 3_200_000

_UNITS = {"millimeter": "mm", "centimeter": "cm", "meter": "m", "inch": "in", "foot": "ft"}
_TAG = re.compile(rb"<(?:\w+:)?(object|component|item)\s([^<>]*)>")
_ATTRIBUTE = re.compile(rb"""\b(id|objectid|path)\s*=\s*["']/?([^"']*)""")

# A file within the archive, and an id within that.
Object = tuple[bytes, bytes]
_BUILD: Object = b"", b""


def read_3mf(raw: bytes) -> Soup:
    import trimesh

    check_placed(_placed_objects(_models(raw)))
    scene = trimesh.load_scene(io.BytesIO(raw), file_type="3mf", process=False)
    return soup_of(scene, _UNITS.get(str(scene.units).rstrip("s")))


def _models(raw: bytes) -> dict[bytes, bytes]:
    if not raw.startswith(b"PK"):
        raise SceneError("is not really 3MF: it is not a zip archive")
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
            raise SceneError(f"unpacks to over the limit of {LARGEST_FILE // 10**6} MB")
        names = [name for name in archive.namelist() if name.lower().endswith(".model")]
        models = {name.lower().encode(): archive.read(name) for name in names}
    if not models:
        raise SceneError("is not really 3MF: it is a zip archive with no model in it")
    if sum(model.count(b"<") for model in models.values()) > MOST_TAGS:
        raise SceneError(f"has over {MOST_TAGS:,} corners and triangles, the limit for 3MF. Export it as STL")
    return models


def _placed_objects(models: dict[bytes, bytes]) -> int:
    """An object may be made of copies of others, so a few lines can place billions."""
    parts: dict[Object, list[Object]] = defaultdict(list)
    for file, model in models.items():
        owner = _BUILD
        for tag in _TAG.finditer(model):
            keys = dict(_ATTRIBUTE.findall(tag[2]))
            if tag[1] == b"object":
                owner = file, keys[b"id"]
            else:
                parts[owner if tag[1] == b"component" else _BUILD].append(
                    (keys.get(b"path", file).lower(), keys[b"objectid"])
                )

    @cache
    def placed(whole: Object) -> int:
        return sum(map(placed, parts[whole])) or 1

    return placed(_BUILD)
