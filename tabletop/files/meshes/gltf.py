"""glTF and GLB. trimesh does the geometry, from a copy that names no file and has no textures."""

import base64
import json
import struct
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any
from urllib.parse import unquote

from ...scene import SceneError
from ..json_files import parse_json
from .soup import Soup, check_count, check_placed, read_with_trimesh

MOST_UNFOLDED, DEEPEST_NODE = 2_500_000_000, 250

_TRIANGLES, _STRIP = 4, 5
_NUMBERS_IN = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
_COMPRESSED = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}


def count_gltf(raw: bytes) -> int:
    header = _unpacked(raw)[0]
    _check(header)
    meshes = [mesh["primitives"] for mesh in header.get("meshes", ())]
    placed = [node["mesh"] for node in _nodes_shown(header) if "mesh" in node]
    check_placed(max(sum(map(len, meshes)), sum(len(meshes[index]) for index in placed)))
    in_mesh = [sum(_triangles(primitive, header["accessors"]) for primitive in mesh) for mesh in meshes]
    triangles = sum(in_mesh[index] for index in placed)
    check_count(triangles)
    if _unfolded_size(header) > MOST_UNFOLDED:
        raise SceneError(f"unfolds to over the limit of {MOST_UNFOLDED // 10**6:,} MB")
    return triangles


def read_gltf(raw: bytes, read_side_file: Callable[[str], bytes]) -> Soup:
    header, own_buffer = _unpacked(raw)
    buffers, read_once = {}, cache(read_side_file)
    for number, buffer in enumerate(header.get("buffers", ())):
        buffers[f"{number}.bin"] = _content(buffer, own_buffer, read_once)
        buffer["uri"] = f"{number}.bin"
    materials = enumerate(header.get("materials", ()), 1)
    header["materials"] = [{"name": str(each.get("name") or f"material {number}")} for number, each in materials]
    plain = json.dumps({key: header[key] for key in header.keys() - {"images", "textures"}})
    return read_with_trimesh(plain.encode(), "gltf", resolver=buffers)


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
    check_count(max((accessor["count"] for accessor in header.get("accessors", ())), default=0) // 3)
    check_placed(len(header.get("nodes", ())))
    children = [child for node in header.get("nodes", ()) for child in node.get("children", ())]
    roots = {root for scene in header.get("scenes", ()) for root in scene.get("nodes", ())}
    if len(set(children)) < len(children) or roots & set(children):
        raise SceneError("is damaged: its nodes do not form a tree")


def _nodes_shown(header: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The nodes of the scene that it shows, parents first. trimesh's time grows with the square of their depth."""
    generation = set(header["scenes"][header.get("scene", 0)].get("nodes", ()) if header.get("scenes") else ())
    for _ in range(DEEPEST_NODE):
        nodes = [header["nodes"][index] for index in generation]
        yield from nodes
        generation = {child for node in nodes for child in node.get("children", ())}
    if generation:
        raise SceneError(f"nests its objects over {DEEPEST_NODE} deep, which is the limit")


def _triangles(primitive: dict[str, Any], accessors: list[dict[str, Any]]) -> int:
    corners = accessors[primitive.get("indices", primitive["attributes"].get("POSITION", 0))]["count"]
    return max({_TRIANGLES: corners // 3, _STRIP: corners - 2}.get(primitive.get("mode", _TRIANGLES), 0), 0)


def _unfolded_size(header: dict[str, Any]) -> int:
    """About how many bytes trimesh will take, since it copies the data for each mention of it."""
    numbers = [abs(each["count"]) * _NUMBERS_IN[each["type"]] for each in header.get("accessors", ())]
    primitives = [primitive for mesh in header.get("meshes", ()) for primitive in mesh["primitives"]]
    uses = [index for each in primitives for index in (each["attributes"].get("POSITION"), each.get("indices"))]
    views = sum(abs(view["byteLength"]) for view in header.get("bufferViews", ()))
    return views + 4 * sum(numbers) + 8 * sum(numbers[index] for index in uses if index is not None)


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
