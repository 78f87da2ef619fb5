"""3MF, as a slicer would print it: each object's model parts, less its negative parts."""

import io
import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from lxml import etree

from ...geometry import Floats, Ints
from ...scene import SceneError
from ..zip_files import opened_zip
from .cutting import without
from .soup import Part, Soup, Texture, at_corners

_MILLIMETRES = {"micron": 0.001, "millimeter": 1.0, "centimeter": 10.0, "meter": 1000.0, "inch": 25.4, "foot": 304.8}
_OUR_UNITS = {"centimeter": "cm", "meter": "m", "inch": "in", "foot": "ft"}
_PRUSA, _BAMBU = "metadata/slic3r_pe_model.config", "metadata/model_settings.config"
_PRINTED, _NEGATIVE = ("ModelPart", "normal_part"), ("NegativeVolume", "negative_part")
_UNREADABLE = {
    "beam": "a beam lattice",
    "booleanshape": "a boolean shape",
    "displacementmesh": "a displacement map",
    "levelset": "a level set",
    "mirrormesh": "a mirrored mesh",
}
_NO_PAINT = -1


class _Placing(NamedTuple):
    """A build item or a component. An object is known by its file and its id."""

    file: str
    id: str
    matrix: Floats
    is_printed: bool


class _Paint(NamedTuple):
    """A group of colours, or of places on a texture."""

    values: list[tuple[float, ...]]
    texture: str | None = None


@dataclass
class _Object:
    is_support: bool = False
    vertices: Floats = field(default_factory=lambda: np.zeros((0, 3)))
    triangles: Ints = field(default_factory=lambda: np.zeros((0, 7), np.int64))  # corners, a paint's id, places in it
    components: list[_Placing] = field(default_factory=list)


@dataclass
class _Model:
    unit: str = "millimeter"
    objects: dict[str, _Object] = field(default_factory=dict)
    build: list[_Placing] = field(default_factory=list)
    paints: dict[int, _Paint] = field(default_factory=dict)
    images: dict[str, str] = field(default_factory=dict)


def read_3mf(raw: bytes) -> Soup:
    package = _Package(raw)
    root = package.model(package.root)
    items = [item for item in root.build if item.is_printed] or root.build
    units = _OUR_UNITS.get(root.unit, "mm")
    to_units = np.diag([*[1.0 if root.unit in _OUR_UNITS else _MILLIMETRES[root.unit]] * 3, 1.0])
    return Soup.of(
        (part.placed(to_units @ item.matrix) for item in items for part in package.printed(*item[:2])), units
    )


class _Package:
    def __init__(self, raw: bytes) -> None:
        self._archive = opened_zip(io.BytesIO(raw))
        self._names = {name.replace("\\", "/").lower().lstrip("/"): name for name in self._archive.namelist()}
        links = [
            each for each in self._elements("_rels/.rels", "Relationship") if each.get("Type", "").endswith("3dmodel")
        ]
        models = sorted((name for name in self._names if name.endswith(".model")), key=lambda name: name.count("/"))
        self.root = next((name for link in links if (name := _member(link.get("Target"))) in self._names), models[0])
        self.model, self.printed = cache(self._model), cache(self._printed)
        self._texture = cache(lambda name: Texture(posixpath.basename(name), partial(self._read, name)))
        self._volumes = {each.get("id"): each.findall("volume") for each in self._elements(_PRUSA, "object")}
        self._roles = {
            (whole.get("id"), part.get("id")): part.get("subtype", _PRINTED[0])
            for whole in self._elements(_BAMBU, "object")
            for part in whole.findall("part")
        }

    def _read(self, name: str) -> bytes:
        if name not in self._names:
            raise SceneError(f"is damaged: it needs {name}, which is not in it")
        return self._archive.read(self._names[name])

    def _elements(self, name: str, tag: str) -> list[Any]:
        parser = etree.XMLParser(resolve_entities=False, recover=True)
        return list(etree.fromstring(self._read(name), parser).iter(f"{{*}}{tag}")) if name in self._names else []

    def _model(self, name: str) -> _Model:
        return _parsed(self._read(name), name)

    def _printed(self, file: str, id: str) -> list[Part]:
        """What the object prints as, in its own coordinates."""
        model, by_role = self.model(file), defaultdict[str, list[Part]](list)
        if id not in model.objects:
            raise SceneError(f"is damaged: it places an object {id!r:.20} that is not there")
        whole, is_root = model.objects[id], file == self.root
        if whole.is_support:
            return []
        for role, rows in _by_volume(whole.triangles, self._volumes.get(id, []) if is_root else []):
            by_role[role] += self._painted(at_corners(whole.vertices, rows[:, :3]), rows[:, 3:], model)
        for each in whole.components:
            role = self._roles.get((id, each.id), _PRINTED[0]) if is_root else _PRINTED[0]
            by_role[role] += [part.placed(each.matrix) for part in self.printed(each.file, each.id)]
        parts = [part for role in _PRINTED for part in by_role[role]]
        cutters = [part.triangles for role in _NEGATIVE for part in by_role[role]]
        return _cut(parts, cutters) if cutters and parts else parts

    def _painted(self, triangles: Floats, paints: Ints, model: _Model) -> Iterator[Part]:
        for id in np.unique(paints[:, 0]).tolist():
            its, paint = paints[:, 0] == id, model.paints.get(id)
            if paint is None or not paint.values:
                yield Part(triangles[its])
                continue
            values = np.array(paint.values).take(paints[its, 1:], axis=0, mode="clip")
            if paint.texture is None:
                yield Part(triangles[its], colours=values)
            else:
                yield Part(triangles[its], uv=values, texture=self._texture(model.images.get(paint.texture, "")))


def _cut(parts: list[Part], cutters: list[Floats]) -> list[Part]:
    """The parts without the cutters. Those that are not closed alone, as with several paints, are cut together."""
    left = [without(part.triangles, cutters) for part in parts]
    if all(each is not None for each in left):
        return [part if each is part.triangles else _like(part, each) for part, each in zip(parts, left, strict=True)]
    return [_like(parts[0], without(np.concatenate([part.triangles for part in parts]), cutters))]


def _like(part: Part, triangles: Floats | None) -> Part:
    if triangles is None:
        raise SceneError("has a negative part, which can be cut only from a watertight mesh. Export it as STL")
    return Part(triangles, colours=None if part.colours is None else part.colours.reshape(-1, 3).mean(axis=0))


def _by_volume(triangles: Ints, volumes: list[Any]) -> Iterator[tuple[str, Ints]]:
    """An object's triangles with their roles, as PrusaSlicer splits them."""
    for volume in volumes:
        keys = {each.get("key"): each.get("value") for each in volume.findall("metadata")}
        role = keys.get("volume_type", "ParameterModifier" if keys.get("modifier") == "1" else _PRINTED[0])
        yield role, triangles[int(volume.get("firstid")) : int(volume.get("lastid")) + 1]
    if not volumes:
        yield _PRINTED[0], triangles


def _member(path: str) -> str:
    return unquote(path).lower().lstrip("/")


def _parsed(content: bytes, file: str) -> _Model:
    model = _Model()
    corners: list[str] = []
    rows: list[str] = []
    placings: list[_Placing] = []
    values: list[tuple[float, ...]] = []
    for _, element in etree.iterparse(io.BytesIO(content), resolve_entities=False, remove_comments=True):
        tag, key = element.tag.rpartition("}")[2], element.get
        if tag == "vertex":
            corners.append(f"{key('x')} {key('y')} {key('z')}")
        elif tag == "triangle":
            first = key("p1", _NO_PAINT)
            paint = f"{key('pid', _NO_PAINT)} {first} {key('p2', first)} {key('p3', first)}"
            rows.append(f"{key('v1')} {key('v2')} {key('v3')} {paint}")
        elif tag in ("component", "item"):
            (placings if tag == "component" else model.build).append(_placing(element, file))
        elif tag == "object":
            model.objects[key("id")] = _object(element, corners, rows, placings)
            corners, rows, placings = [], [], []
        elif tag in ("base", "color"):
            values.append(
                tuple(level / 255 for level in bytes.fromhex(key("displaycolor", key("color", "#b3afa6"))[1:7]))
            )
        elif tag == "tex2coord":
            values.append((float(key("u")), 1 - float(key("v"))))
        elif tag in ("basematerials", "colorgroup", "texture2dgroup"):
            model.paints[int(key("id"))], values = _Paint(values, key("texid")), []
        elif tag == "texture2d":
            model.images[key("id")] = _member(key("path"))
        elif tag == "model":
            model.unit = key("unit", model.unit)
        elif tag in _UNREADABLE:
            raise SceneError(f"has {_UNREADABLE[tag]}, which tabletop cannot read. Export it as STL")
        if tag in ("vertex", "triangle") and element.getprevious() is not None:
            del element.getparent()[0]  # or a large mesh fills the memory
    return model


def _object(element: Any, corners: list[str], rows: list[str], components: list[_Placing]) -> _Object:
    vertices = np.fromstring(" ".join(corners), sep=" ").reshape(len(corners), 3)
    triangles = np.fromstring(" ".join(rows), np.int64, sep=" ").reshape(len(rows), 7)
    triangles[triangles[:, 3] == _NO_PAINT, 3] = int(element.get("pid", _NO_PAINT))
    triangles[triangles[:, 4] == _NO_PAINT, 4:] = int(element.get("pindex", 0))
    return _Object(element.get("type") in ("support", "solidsupport"), vertices, triangles, components)


def _placing(element: Any, file: str) -> _Placing:
    path = next((value for name, value in element.attrib.items() if name.endswith("}path")), None)
    matrix = np.eye(4)
    if transform := element.get("transform"):
        matrix[:3] = np.array(transform.split(), float).reshape(4, 3).T
    return _Placing(_member(path) if path else file, element.get("objectid"), matrix, element.get("printable") != "0")
