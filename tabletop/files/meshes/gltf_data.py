"""The numbers in a glTF: its accessors, its nodes' places, and what morphs and skeletons do to a mesh."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy

from ...geometry import Floats
from ...scene import SceneError

NUMBERS_IN = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5124: "<i4", 5125: "<u4", 5126: "<f4"}
_UNMOVED = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


class Data:
    def __init__(self, header: dict[str, Any], buffers: list[bytes]) -> None:
        self.header, self._buffers = header, buffers
        self._parents = {
            child: at for at, node in enumerate(header.get("nodes", ())) for child in node.get("children", ())
        }
        self._places: dict[int, Floats] = {}

    def view(self, index: int) -> memoryview:
        view = self.header["bufferViews"][index]
        return memoryview(self._buffers[view["buffer"]])[view.get("byteOffset", 0) :][: view["byteLength"]]

    def values(self, index: int) -> Floats:
        """An accessor's values, a row for each element."""
        accessor = self.header["accessors"][index]
        kind, shape = np.dtype(_TYPES[accessor["componentType"]]), (accessor["count"], NUMBERS_IN[accessor["type"]])
        values = self._stored(accessor, kind, shape).astype(float) if "bufferView" in accessor else np.zeros(shape)
        if sparse := accessor.get("sparse"):
            rows = self._stored(
                sparse["indices"], np.dtype(_TYPES[sparse["indices"]["componentType"]]), (sparse["count"], 1)
            )
            values[rows[:, 0]] = self._stored(sparse["values"], kind, (sparse["count"], shape[1]))
        if accessor.get("normalized") and kind.kind != "f":
            return np.maximum(values / np.iinfo(kind).max, -1.0)
        return values

    def _stored(self, entry: dict[str, Any], kind: np.dtype[Any], shape: tuple[int, int]) -> Any:
        view, start, row = self.view(entry["bufferView"]), entry.get("byteOffset", 0), kind.itemsize * shape[1]
        stride = self.header["bufferViews"][entry["bufferView"]].get("byteStride") or row
        if min(start, stride - row) < 0 or start + stride * (shape[0] - 1) + row > len(view):
            raise SceneError("is damaged or cut off: it holds less data than it promises")
        return np.ndarray(shape, kind, view, start, (stride, kind.itemsize))

    def place_of(self, index: int) -> Floats:
        """The 4 x 4 matrix that places a node in the scene."""
        if index not in self._places:
            node = self.header["nodes"][index]
            if "matrix" in node:
                own = np.array(node["matrix"], float).reshape(4, 4).T
            else:
                own = _matrices(*(np.array([node.get(key, usual)], float) for key, usual in _UNMOVED.items()))[0]
            self._places[index] = self.place_of(self._parents[index]) @ own if index in self._parents else own
        return self._places[index]

    def instances(self, attributes: dict[str, int]) -> Floats:
        """A 4 x 4 matrix for each copy of a node's mesh."""
        given = {name.lower(): self.values(index) for name, index in attributes.items()}
        count = max(map(len, given.values()), default=1)
        return _matrices(*(given.get(key, np.tile(usual, (count, 1))) for key, usual in _UNMOVED.items()))

    def morphed(self, primitive: dict[str, Any], weights: Sequence[float]) -> Floats:
        points = self.values(primitive["attributes"]["POSITION"])
        for target, weight in zip(primitive.get("targets", ()), weights, strict=False):
            if weight and "POSITION" in target:
                points += weight * self.values(target["POSITION"])
        return points

    def posed(self, points: Floats, primitive: dict[str, Any], skin: dict[str, Any]) -> Floats:
        """The points where the skeleton's joints carry them."""
        joints = np.array([self.place_of(joint) for joint in skin["joints"]])
        if "inverseBindMatrices" in skin:
            joints = joints @ self.values(skin["inverseBindMatrices"])[: len(joints)].reshape(-1, 4, 4).transpose(
                0, 2, 1
            )
        attributes, posed = primitive["attributes"], np.zeros_like(points)
        for name in (name for name in attributes if name.startswith("JOINTS_")):
            weights = self.values(attributes[name.replace("JOINTS", "WEIGHTS")])
            for joint, weight in zip(self.values(attributes[name]).astype(np.int64).T, weights.T, strict=True):
                posed += weight[:, None] * (
                    np.einsum("nij,nj->ni", joints[joint, :3, :3], points) + joints[joint, :3, 3]
                )
        return posed


def _matrices(translations: Floats, rotations: Floats, scales: Floats) -> Floats:
    matrices = np.tile(np.eye(4), (len(translations), 1, 1))
    matrices[:, :3, :3] = scipy.spatial.transform.Rotation.from_quat(rotations).as_matrix() * scales[:, None]
    matrices[:, :3, 3] = translations
    return matrices
