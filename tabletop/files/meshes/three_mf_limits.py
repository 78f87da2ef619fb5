"""Counts what a 3MF unfolds into, so that none is read that is too large."""

import io
import re
from collections import defaultdict
from functools import cache
from itertools import pairwise

from ...scene import SceneError
from ..zip_files import opened_zip
from .soup import LARGEST_FILE, check_placed

# Room for two million triangles, whose XML takes far more memory than other formats do.
MOST_TAGS, _MOST_KEYS_A_TAG = 3_200_000, 6

_TAG = re.compile(rb"<(?:\w+:)?(object|component|item)\s([^<>]*)>")
_ATTRIBUTE = re.compile(rb"""\b(id|objectid|path)\s*=\s*["']/?([^"']*)""")

# A file within the archive, and an id within that.
Object = tuple[bytes, bytes]
_BUILD: Object = b"", b""


def count_3mf(raw: bytes) -> int:
    """How many triangles it places. An object may be made of copies of others, so a few lines can place billions."""
    parts, own_triangles = _objects(_models(raw))

    @cache
    def placed(whole: Object) -> int:
        return sum(map(placed, parts[whole])) or 1

    @cache
    def triangles(whole: Object) -> int:
        return own_triangles.get(whole, 0) + sum(map(triangles, parts[whole]))

    check_placed(max(placed(_BUILD), len(own_triangles) // 2))
    return triangles(_BUILD)


def _models(raw: bytes) -> dict[bytes, bytes]:
    if not raw.startswith(b"PK"):
        raise SceneError("is not really 3MF: it is not a zip archive")
    with opened_zip(io.BytesIO(raw)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
            raise SceneError(f"unpacks to over the limit of {LARGEST_FILE // 10**6} MB")
        names = [name for name in archive.namelist() if name.lower().endswith(".model")]
        models = {name.lower().encode(): archive.read(name) for name in names}
    if not models:
        raise SceneError("is not really 3MF: it is a zip archive with no model in it")
    if sum(max(model.count(b"<"), model.count(b"=") // _MOST_KEYS_A_TAG) for model in models.values()) > MOST_TAGS:
        raise SceneError(f"has over {MOST_TAGS:,} corners and triangles, the limit for 3MF. Export it as STL")
    return models


def _objects(models: dict[bytes, bytes]) -> tuple[dict[Object, list[Object]], dict[Object, int]]:
    """The objects that each is made of, and how many triangles it has of its own."""
    parts: dict[Object, list[Object]] = defaultdict(list)
    triangles = {}
    for file, model in models.items():
        owner, starts = _BUILD, {}
        for tag in _TAG.finditer(model):
            keys = dict(_ATTRIBUTE.findall(tag[2]))
            if tag[1] == b"object":
                owner = file, keys[b"id"]
                starts[owner] = tag.end()
            else:
                part = keys.get(b"path", file).lower(), keys[b"objectid"]
                parts[owner if tag[1] == b"component" else _BUILD].append(part)
        for owner, span in zip(starts, pairwise([*starts.values(), len(model)]), strict=True):
            triangles[owner] = model.count(b"triangle", *span) - model.count(b"triangles", *span)
    return parts, triangles
