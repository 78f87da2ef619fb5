"""Small files as other programs write them."""

import base64
import io
import json
import zipfile

import numpy as np
import trimesh
from PIL import Image

import tabletop
from tabletop.files.editing.additions import add_model
from tabletop.files.importers.any_file import import_scene
from tabletop.files.importers.mesh_guess import MeshChoices
from tabletop.games import RULESETS

SCHEMA = RULESETS["star-breach"].schema


def imported(file, **choices):
    return import_scene(file, SCHEMA, MeshChoices(**choices))


def reloaded(scene, file):
    tabletop.save(scene, file)
    return tabletop.load(file)


def sees(scene, here, there):
    for id, at in (("a", here), ("b", there)):
        scene = add_model(scene, SCHEMA, id, at, id=id, base=0.5, height=1.5)
    return tabletop.line_of_sight(scene, "a", "b").visible


def block(low, high):
    return trimesh.creation.box(bounds=(low, high))


def window_frame():
    """In millimetres: 4" wide, 1/2" deep and 3" tall, with a window from 1" to 2" up."""
    bars = [((0, 0), (4, 1)), ((0, 2), (4, 3)), ((0, 0), (1.5, 3)), ((2.5, 0), (4, 3))]
    frame = trimesh.util.concatenate([block((x0, 0, z0), (x1, 0.5, z1)) for (x0, z0), (x1, z1) in bars])
    return frame.apply_scale(25.4)


def y_up(mesh):
    return mesh.copy().apply_transform(trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0)))


def write_gltf(folder, mesh):
    """With its data in side files."""
    folder.mkdir(exist_ok=True)
    for name, content in trimesh.exchange.gltf.export_gltf(trimesh.Scene(mesh)).items():
        (folder / name).write_bytes(content)
    return folder / "model.gltf"


def write_zip(file, members):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def vtt_picture(kind="PNG"):
    """Red along its top."""
    picture, packed = Image.new("RGB", (100, 80), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, 100, 20))
    picture.save(packed, kind)
    return base64.b64encode(packed.getvalue()).decode()


def vtt_map(**changes):
    """10 x 8 squares, cut from a larger map. A wall runs down x = 4, with a door in it from y = 5 to 6."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 20, "y": 10}, "map_size": {"x": 10, "y": 8}, "pixels_per_grid": 10},
        "line_of_sight": [line((24, 0), (24, 12)), line((24, 13), (24, 13), (24, 15)), line((24, 15), (24, 40))],
        "portals": [{"position": {"x": 0, "y": 0}, "bounds": line((24, 12), (24, 13)), "closed": True}],
        "image": vtt_picture(),
    } | changes


def write_vtt(folder, **changes):
    (folder / "inn.dd2vtt").write_text(json.dumps(vtt_map(**changes)), encoding="utf-8")
    return folder / "inn.dd2vtt"
