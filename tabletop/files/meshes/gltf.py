"""glTF and GLB: which meshes the file shows, where, and in what colours."""

import base64
import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any
from urllib.parse import unquote

import numpy as np

from ...geometry import Floats, Ints
from ...scene import SceneError
from ..json_files import parse_json
from .gltf_data import NUMBERS_IN, Data
from .soup import OUR_EXPORT, UNNAMED, Part, SideFileReader, Soup, Texture, at_corners, check_count, check_placed

Json = dict[str, Any]

MOST_UNFOLDED, DEEPEST_NODE = 2_500_000_000, 250

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_INSTANCING = "EXT_mesh_gpu_instancing"
_COMPRESSED = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}
# The extensions that we read, and the families that cannot change a shape.
_UNDERSTOOD = _INSTANCING, "KHR_mesh_quantization", "KHR_node_visibility"
_HARMLESS = "_materials_", "_texture_", "_lights_", "_xmp", "_animation_", "_techniques_"
_GAMMA = 2.2  # glTF's colours are linear, and a screen's are not


def count_gltf(raw: bytes) -> int:
    header = _unpacked(raw)[0]
    _check(header)
    meshes = [mesh["primitives"] for mesh in header.get("meshes", ())]
    nodes = [header["nodes"][index] for index in _nodes_shown(header)]
    placed = [(node["mesh"], _copies(node, header)) for node in nodes if "mesh" in node]
    check_placed(max(sum(map(len, meshes)), sum(len(meshes[index]) for index, _ in placed)))
    in_mesh = [sum(_triangles(primitive, header["accessors"]) for primitive in mesh) for mesh in meshes]
    triangles = sum(in_mesh[index] * copies for index, copies in placed)
    check_count(triangles)
    if _unfolded_size(header, nodes) > MOST_UNFOLDED:
        raise SceneError(f"unfolds to over the limit of {MOST_UNFOLDED // 10**6:,} MB")
    return triangles


def read_gltf(raw: bytes, read_side_file: SideFileReader) -> Soup:
    header, own_buffer = _unpacked(raw)
    read_once = cache(read_side_file)
    data = Data(header, [_content(buffer, own_buffer, read_once) for buffer in header.get("buffers", ())])
    textures = [_texture(image, number, data, read_side_file) for number, image in enumerate(header.get("images", ()))]
    is_ours = header["asset"].get("generator") == OUR_EXPORT
    return Soup.of(_parts(data, textures), "m" if is_ours else None, is_ours)


def _parts(data: Data, textures: list[Texture]) -> Iterator[Part]:
    header = data.header
    for index in _nodes_shown(header):
        node = header["nodes"][index]
        mesh = header["meshes"][node["mesh"]] if "mesh" in node else {"primitives": ()}
        instances = node.get("extensions", {}).get(_INSTANCING)
        for primitive in mesh["primitives"]:
            if not _triangles(primitive, header["accessors"]):
                continue
            points = data.morphed(primitive, node.get("weights", mesh.get("weights", ())))
            is_posed = "skin" in node and "JOINTS_0" in primitive["attributes"]
            points = data.posed(points, primitive, header["skins"][node["skin"]]) if is_posed else points
            faces = _faces(primitive, data, len(points))
            part = Part(at_corners(points, faces), _material_name(primitive, header))
            with suppress(SceneError, LookupError, TypeError, ValueError):  # damaged colours do the shape no harm
                part = _painted(part, primitive, faces, data, textures)
            # A skeleton places its mesh by itself.
            place = np.eye(4) if is_posed else data.place_of(index)
            yield _copied(part, place @ data.instances(instances["attributes"])) if instances else part.placed(place)


def _copied(part: Part, places: Floats) -> Part:
    """One part with a copy of this one at each of the places."""
    triangles = np.einsum("cij,tkj->ctki", places[:, :3, :3], part.triangles) + places[:, None, None, :3, 3]
    is_mirrored = (np.linalg.det(places[:, :3, :3]) < 0)[:, None, None, None]

    def for_all(values: Floats) -> Floats:
        return np.where(is_mirrored, values[..., ::-1, :], values).reshape(-1, 3, values.shape[-1])

    colours, uv = (each if each is None or each.ndim < 3 else for_all(each) for each in (part.colours, part.uv))
    return part._replace(triangles=for_all(triangles), colours=colours, uv=uv)


def _faces(primitive: Json, data: Data, points: int) -> Ints:
    order = data.values(primitive["indices"])[:, 0].astype(np.int64) if "indices" in primitive else np.arange(points)
    mode, first = primitive.get("mode", _TRIANGLES), np.arange(len(order) - 2)
    if mode == _STRIP:
        return order[np.c_[first, first + 1 + first % 2, first + 2 - first % 2]]
    return (
        order[np.c_[first + 1, first + 2, 0 * first]] if mode == _FAN else order[: len(order) // 3 * 3].reshape(-1, 3)
    )


def _material_name(primitive: Json, header: Json) -> str:
    if (number := primitive.get("material")) is None:
        return UNNAMED
    return str(header["materials"][number].get("name") or f"material {number + 1}")


def _painted(part: Part, primitive: Json, faces: Ints, data: Data, textures: list[Texture]) -> Part:
    attributes, number = primitive["attributes"], primitive.get("material")
    material = {} if number is None else data.header["materials"][number]
    older = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
    paint = material.get("pbrMetallicRoughness", {})
    tint = paint.get("baseColorFactor", older.get("diffuseFactor"))
    if tint or "COLOR_0" in attributes:
        own = at_corners(data.values(attributes["COLOR_0"])[:, :3], faces) if "COLOR_0" in attributes else 1.0
        part = part._replace(colours=np.clip(own * np.array((tint or [1] * 3)[:3], float), 0, 1) ** (1 / _GAMMA))
    if used := paint.get("baseColorTexture", older.get("diffuseTexture")):
        shift = used.get("extensions", {}).get("KHR_texture_transform", {})
        image = _image_of(used["index"], data.header)
        uv = attributes.get(f"TEXCOORD_{shift.get('texCoord', used.get('texCoord', 0))}")
        if image in range(len(textures)) and uv is not None:
            return part._replace(uv=at_corners(_shifted(data.values(uv), shift), faces), texture=textures[image])
    return part


def _image_of(texture: int, header: Json) -> int:
    """The number of the texture's image, which an extension may give, or -1."""
    entry = dict(enumerate(header.get("textures", ()))).get(texture, {})
    return next((each["source"] for each in (entry, *entry.get("extensions", {}).values()) if "source" in each), -1)


def _shifted(uv: Floats, transform: Json) -> Floats:
    cos, sin = np.cos(transform.get("rotation", 0)), np.sin(transform.get("rotation", 0))
    return (uv * transform.get("scale", 1)) @ np.array([[cos, -sin], [sin, cos]]) + transform.get("offset", 0)


def _texture(image: Json, number: int, data: Data, read_side_file: SideFileReader) -> Texture:
    address = image.get("uri", "data:")
    if not address.startswith("data:"):
        return Texture(unquote(address), partial(read_side_file, unquote(address)))
    read = partial(_decoded, address) if "uri" in image else lambda: bytes(data.view(image["bufferView"]))
    return Texture(f"image {number + 1}", read)


def _decoded(address: str) -> bytes:
    return base64.b64decode(address.partition(",")[2])


def _copies(node: Json, header: Json) -> int:
    attributes = node.get("extensions", {}).get(_INSTANCING, {}).get("attributes", {})
    return max((header["accessors"][index]["count"] for index in attributes.values()), default=1)


def outside_files(raw: bytes, kind: str) -> list[str]:
    """The "buffers" or "images" that are in files of their own."""
    addresses = [each.get("uri", "data:") for each in _unpacked(raw)[0].get(kind, ())]
    return [unquote(address) for address in addresses if not address.startswith("data:")]


def _unpacked(raw: bytes) -> tuple[Json, bytes]:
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


def _check(header: Json) -> None:
    if not str(header["asset"]["version"]).startswith("2"):
        raise SceneError("is not glTF 2, the only version that tabletop reads")
    if needed := _COMPRESSED & set(header.get("extensionsRequired", ())):
        raise SceneError(f"is compressed with {min(needed)}. Export it again without compression")
    for name in header.get("extensionsRequired", ()):
        if name not in _UNDERSTOOD and not any(family in name for family in _HARMLESS):
            raise SceneError(f"needs {name}, which may change its shape and which tabletop cannot read")
    check_count(max((accessor["count"] for accessor in header.get("accessors", ())), default=0) // 3)
    check_placed(len(header.get("nodes", ())))
    children = [child for node in header.get("nodes", ()) for child in node.get("children", ())]
    roots = {root for scene in header.get("scenes", ()) for root in scene.get("nodes", ())}
    if len(set(children)) < len(children) or roots & set(children):
        raise SceneError("is damaged: its nodes do not form a tree")


def _nodes_shown(header: Json) -> Iterator[int]:
    """The nodes of the scene that it shows, parents first. With no scene, that is all of them."""
    nodes = header.get("nodes", ())
    roots = set(range(len(nodes))) - {child for node in nodes for child in node.get("children", ())}
    generation = set(header["scenes"][header.get("scene", 0)].get("nodes", ())) if header.get("scenes") else roots
    for _ in range(DEEPEST_NODE):
        shown = [index for index in sorted(generation) if _is_visible(nodes[index])]
        yield from shown
        generation = {child for index in shown for child in nodes[index].get("children", ())}
    if generation:
        raise SceneError(f"nests its objects over {DEEPEST_NODE} deep, which is the limit")


def _is_visible(node: Json) -> bool:
    return node.get("extensions", {}).get("KHR_node_visibility", {}).get("visible", True)


def _triangles(primitive: Json, accessors: list[Json]) -> int:
    if "POSITION" not in primitive["attributes"]:
        return 0
    corners = accessors[primitive.get("indices", primitive["attributes"]["POSITION"])]["count"]
    by_mode = {_TRIANGLES: corners // 3, _STRIP: corners - 2, _FAN: corners - 2}
    return max(by_mode.get(primitive.get("mode", _TRIANGLES), 0), 0)


def _unfolded_size(header: Json, shown: list[Json]) -> int:
    """About how many bytes must be worked through, since the data is read again for each mention of it."""
    numbers = [abs(each["count"]) * NUMBERS_IN[each["type"]] for each in header.get("accessors", ())]
    primitives = [each for node in shown if "mesh" in node for each in header["meshes"][node["mesh"]]["primitives"]]
    tables = [table for each in primitives for table in (each["attributes"], *each.get("targets", ()))]
    views = sum(abs(view["byteLength"]) for view in header.get("bufferViews", ()))
    return views + 8 * sum(numbers[table["POSITION"]] for table in tables if "POSITION" in table)


def _content(buffer: Json, own_buffer: bytes, read_side_file: SideFileReader) -> bytes:
    address = buffer.get("uri")
    if address is None:
        name, content = "its data", own_buffer
    elif address.startswith("data:"):
        name, content = "its data", _decoded(address)
    else:
        name, content = unquote(address), read_side_file(unquote(address))
    if len(content) < buffer["byteLength"]:
        raise SceneError(f"is cut off: {name} should be {buffer['byteLength']:,} bytes and is {len(content):,}")
    return content
