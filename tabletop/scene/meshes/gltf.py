"""glTF and GLB. trimesh does the geometry, from a copy that names no file and has no textures."""

import base64
import io
import json
import struct
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from ..errors import SceneError
from ..text_files import parse_json
from .soup import MOST_TRIANGLES, Soup, check_placed, soup_of

_COMPRESSED = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}


def read_gltf(raw: bytes, read_side_file: Callable[[str], bytes]) -> Soup:
    import trimesh

    header, own_buffer = _unpacked(raw)
    _check(header)
    buffers = {}
    for number, buffer in enumerate(header.get("buffers", ())):
        buffers[f"{number}.bin"] = _content(buffer, own_buffer, read_side_file)
        buffer["uri"] = f"{number}.bin"
    materials = enumerate(header.get("materials", ()), 1)
    header["materials"] = [{"name": str(each.get("name") or f"material {number}")} for number, each in materials]
    plain = io.BytesIO(json.dumps({key: header[key] for key in header.keys() - {"images", "textures"}}).encode())
    return soup_of(trimesh.load_scene(plain, file_type="gltf", resolver=buffers, process=False))


def outside_files(raw: bytes, kind: str) -> list[str]:
    """The "buffers" or "images" that are in files of their own."""
    addresses = [each.get("uri", "data:") for each in _unpacked(raw)[0].get(kind, ())]
    return [unquote(address) for address in addresses if not address.startswith("data:")]


def _unpacked(raw: bytes) -> tuple[dict[str, Any], bytes]:
    """The JSON, and a GLB's binary chunk."""
    text, binary = raw, b""
    if raw.startswith(b"glTF"):
        length, text_length = struct.unpack_from("<II", raw, 8)
        if len(raw) < length:
            raise SceneError(f"is cut off: it promises {length:,} bytes and holds {len(raw):,}")
        text, binary = raw[20 : 20 + text_length], raw[28 + text_length : length]
    elif b"{" not in raw[:100]:
        raise SceneError("is not really glTF: it begins with neither 'glTF' nor JSON")
    return parse_json(text.rstrip(b"\0") if binary else text), binary


def _check(header: dict[str, Any]) -> None:
    if not str(header["asset"]["version"]).startswith("2"):
        raise SceneError("is not glTF 2, the only version that tabletop reads")
    if needed := _COMPRESSED & set(header.get("extensionsRequired", ())):
        raise SceneError(f"is compressed with {min(needed)}. Export it again without compression")
    if any(accessor["count"] > 3 * MOST_TRIANGLES for accessor in header.get("accessors", ())):
        raise SceneError(f"has more triangles than the limit of {MOST_TRIANGLES:,}")
    check_placed(len(header.get("nodes", ())))
    children = [child for node in header.get("nodes", ()) for child in node.get("children", ())]
    roots = {root for scene in header.get("scenes", ()) for root in scene.get("nodes", ())}
    if len(set(children)) < len(children) or roots & set(children):
        raise SceneError("is damaged: its nodes do not form a tree")


def _content(buffer: dict[str, Any], own_buffer: bytes, read_side_file: Callable[[str], bytes]) -> bytes:
    address = buffer.get("uri")
    if address is None:
        name, content = "its data", own_buffer
    elif address.startswith("data:"):
        name, content = "its data", base64.b64decode(address.partition(",")[2])
    else:
        name, content = unquote(address), read_side_file(unquote(address))
    if len(content) < buffer["byteLength"]:
        raise SceneError(f"is cut off: {name} should be {buffer['byteLength']:,} bytes and is {len(content):,}")
    return content
