"""Writes a table's solid terrain as one mesh file, to scale, for other programs."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapely
import trimesh

from ..files.meshes.soup import OUR_EXPORT
from ..files.safe_writing import write_whole
from ..geometry.extrusion import prism
from ..geometry.footprint import rim
from ..render.colours import Colour, colour_of, team_colours
from ..render.terrain_meshes import style_of
from ..scene import Scene, SceneError
from ..scene.units import PER_INCH

SUFFIXES = ".glb", ".stl"
_MAT = colour_of("#6b6f66")
_Y_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]], float)
_GAMMA, _STL_HEADER = 2.2, 80


def write_mesh(scene: Scene, path: Path, with_models: bool = False) -> None:
    """Writes a GLB in metres with y up, or an STL in millimetres with z up. The origin is the near left corner."""
    if path.suffix.lower() not in SUFFIXES:
        raise SceneError(f"{path}: a table is exported as GLB or STL. Give a name that ends in .glb or .stl")
    bodies = list(_bodies(scene, with_models))
    if path.suffix.lower() == ".stl":
        whole = trimesh.util.concatenate([mesh for _, mesh, _ in bodies]).apply_scale(PER_INCH["mm"])
        write_whole(path, OUR_EXPORT.encode().ljust(_STL_HEADER) + whole.export(file_type="stl")[_STL_HEADER:])
        return
    nodes = trimesh.Scene()
    for name, mesh, colour in bodies:
        linear = [*(level**_GAMMA for level in colour[:3]), 1.0]
        paint = trimesh.visual.material.PBRMaterial(name, baseColorFactor=linear, metallicFactor=0.0, doubleSided=True)
        mesh.visual = trimesh.visual.TextureVisuals(material=paint)
        nodes.add_geometry(mesh.apply_transform(_Y_UP).apply_scale(PER_INCH["m"]), name, name)
    signed = lambda tree: tree["asset"].update(generator=OUR_EXPORT)  # noqa: E731
    write_whole(path, trimesh.exchange.gltf.export_glb(nodes, include_normals=False, tree_postprocessor=signed))


def _bodies(scene: Scene, with_models: bool) -> Iterator[tuple[str, trimesh.Trimesh, Colour]]:
    """The mat, which has no thickness, each solid piece, and if asked the volume that the rules use for each model."""
    width, depth = scene.board.width, scene.board.depth
    corners = [(0, 0, 0), (width, 0, 0), (width, depth, 0), (0, depth, 0)]
    yield "mat", trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)]), _MAT
    for piece in scene.terrain:
        if piece.is_body:
            yield piece.id, piece.placed.to_trimesh(), style_of(piece).paint
    for model in scene.models if with_models else ():
        volume = prism(shapely.Polygon(rim(model.volume, 32)), model.height).to_trimesh()
        yield model.id, volume.apply_translation((0, 0, model.at[2])), team_colours(scene)[model.team]
