"""Seeded tables to time: a plain one, and a dense one like a table of printed terrain."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import manifold3d
import numpy as np
import tomlkit
import trimesh

import tabletop
from tabletop.games import layout_of
from tabletop.geometry.arrays import Ints
from tabletop.geometry.extrusion import Opening, wall
from tabletop.rules.sight.ruling_warnings import placement_warnings

Table = dict[str, Any]

BOARD, MODELS_A_SIDE = 36, 14
_WINDOWS = [{"along": along, "width": 0.8, "sill": 0.9, "height": 0.9} for along in (1.2, 3.6)]
_CORNER = [(-2.5, -1.5), (2.5, -1.5), (2.5, 1.5)]
_CLUTTER: list[Table] = [{"box": [0.8, 0.8, 0.8]}, {"cylinder": [0.6, 1]}]


def plain_table(folder: Path, seed: int = 1, clutter: int = 0) -> Path:
    """25 ruins, containers, silos and barricades, and so many crates and barrels among them."""
    ruins = [{"wall": _CORNER, "height": height, "openings": _WINDOWS} for height in (2.5, 3, 4) * 3]
    barricades = [{"box": [2.5, 0.5, 0.9], "traits": ["low"]}] * 8
    shapes: list[Table] = [*ruins, *[{"box": [3, 1.5, 2.5]}] * 5, *[{"cylinder": [2, 4]}] * 3, *barricades]
    dice = random.Random(seed)
    strewn = islice(cycle(_CLUTTER), clutter)
    sites = _spots(random.Random(seed + 1), margin=1, apart=1.5)
    return _write(
        folder / ("cluttered.toml" if clutter else "plain.toml"),
        shapes,
        dice,
        [each | {"at": next(sites)} for each in strewn],
    )


def dense_table(folder: Path, seed: int = 1, detail: int = 1) -> Path:
    """15 meshes with rough surfaces, about 170,000 triangles in all, or `detail` times that."""
    finer = detail**-0.5
    solid = wall(_CORNER, 0.4, 3.5, [Opening(**window) for window in _WINDOWS])
    ruin = _evenly_divided(trimesh.Trimesh(solid.vertices, solid.faces), 0.13 * finer)
    rock = trimesh.creation.icosphere(5 + round(math.log(detail, 4))).apply_scale((1.9, 1.5, 1.6))
    rock.vertices[:, 2] = rock.vertices[:, 2].clip(min=-0.6)
    crate = _evenly_divided(trimesh.creation.box((3, 1.5, 2.5)), 0.11 * finer)
    shapes: list[Table] = []
    for name, mesh, copies in (("ruin", ruin, 5), ("rock", rock, 2), ("crate", crate, 8)):
        roughness = np.random.default_rng(seed).normal(0, 0.008 * finer, mesh.vertices.shape)
        trimesh.Trimesh(mesh.vertices + roughness, mesh.faces).export(folder / f"{name}.stl")
        shapes += [{"mesh": f"{name}.stl", "units": "in"}] * copies
    return _write(folder / "dense.toml", shapes, random.Random(seed))


def _evenly_divided(mesh: trimesh.Trimesh, edge: float) -> trimesh.Trimesh:
    given = manifold3d.Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32))
    divided = manifold3d.Manifold(given).refine_to_length(edge).to_mesh()
    return trimesh.Trimesh(divided.vert_properties, divided.tri_verts)


def _spots(dice: random.Random, margin: float, apart: float) -> Iterator[list[float]]:
    taken: list[list[float]] = []
    while True:
        spot = [round(dice.uniform(margin, BOARD - margin), 2) for _ in "xy"]
        if all(math.dist(spot, other) > apart for other in taken):
            taken.append(spot)
            yield spot


def _write(path: Path, shapes: list[Table], dice: random.Random, placed: Sequence[Table] = ()) -> Path:
    sites, spots = _spots(dice, margin=3, apart=4), _spots(dice, margin=1, apart=0)
    terrain = [{**shape, "at": next(sites), "turn": dice.randrange(360)} for shape in shapes] + [*placed]
    models = [
        {"id": f"{team}-{number}", "team": team, "at": next(spots), "height": dice.choice((1.3, 1.5, 1.8))}
        for team in ("red", "blue")
        for number in range(1, MODELS_A_SIDE + 1)
    ]
    path.write_text(tomlkit.dumps({"rules": "star-breach", "terrain": terrain, "model": models}), encoding="utf-8")
    scene = tabletop.load(path)
    for id in scene.model_index:
        while placement_warnings(layout_of(scene), scene.model(id)):
            scene = scene.moved(id, next(spots))
    tabletop.save(scene, path)
    return path


def tiled(path: Path, copies: int) -> Path:
    """A board so many times as large, with the terrain repeated across it and the models where they were."""
    table, across = tomlkit.parse(path.read_text("utf-8")).unwrap(), math.ceil(math.sqrt(copies))
    table["board"]["size"] = [across * BOARD] * 2
    table["terrain"] = [
        piece | {"id": f"{piece['id']}-{copy}", "at": _shifted(piece["at"], *divmod(copy, across))}
        for copy in range(copies)
        for piece in table["terrain"]
    ]
    larger = path.with_stem(f"{path.stem}-tiled")
    larger.write_text(tomlkit.dumps(table), encoding="utf-8")
    return larger


def multiplied(path: Path, across: int, deep: int) -> Path:
    """The whole table, models and all, laid so many times across and deep. The zones grow with it."""
    table = tomlkit.parse(path.read_text("utf-8")).unwrap()
    width, depth = table["board"]["size"] = across * BOARD, deep * BOARD
    for kind in ("terrain", "model"):
        table[kind] = [
            each | {"id": f"{each['id']}-{copy}", "at": _shifted(each["at"], *divmod(copy, across))}
            for copy in range(across * deep)
            for each in table[kind]
        ]
    strips = zip(dict.fromkeys(each["team"] for each in table["model"]), (0, 5 * depth / 6), strict=True)
    table["zone"] = [
        {"id": f"{team}-zone", "kind": "deployment", "team": team}
        | {"outline": [[0, near], [width, near], [width, near + depth / 6], [0, near + depth / 6]]}
        for team, near in strips
    ]
    larger = path.with_stem(f"{path.stem}-{across}-by-{deep}")
    larger.write_text(tomlkit.dumps(table), encoding="utf-8")
    return larger


def _shifted(at: list[float], row: int, column: int) -> list[float]:
    return [at[0] + column * BOARD, at[1] + row * BOARD]


def finely_divided(path: Path, folder: Path, times: int) -> Path:
    """The same table, with the largest triangles of each mesh split until there are so many times as many."""
    table = tomlkit.parse(path.read_text("utf-8")).unwrap()
    for piece in filter(lambda each: "mesh" in each, table["terrain"]):
        mesh = trimesh.load_mesh(path.parent / piece["mesh"])
        wanted, piece["mesh"] = times * len(mesh.faces), f"divided-{Path(piece['mesh']).stem}.stl"
        mesh = mesh.subdivide()
        while (splits := min((wanted - len(mesh.faces)) // 2, len(mesh.faces))) > 0:
            mesh = _split_at_middles(mesh, np.argsort(-mesh.area_faces)[:splits])
        mesh.export(folder / piece["mesh"])
    (folder / "divided.toml").write_text(tomlkit.dumps(table), encoding="utf-8")
    return folder / "divided.toml"


def _split_at_middles(mesh: trimesh.Trimesh, chosen: Ints) -> trimesh.Trimesh:
    """Each into three, which leaves its neighbours whole."""
    corners, middles = mesh.faces[chosen], len(mesh.vertices) + np.arange(len(chosen))
    fans = [np.c_[corners[:, side], corners[:, (side + 1) % 3], middles] for side in range(3)]
    faces = np.vstack([np.delete(mesh.faces, chosen, axis=0), *fans])
    return trimesh.Trimesh(np.vstack([mesh.vertices, mesh.triangles_center[chosen]]), faces, process=False)


def triangles_in(scene: tabletop.Scene) -> int:
    return sum(len(piece.placed.solid.faces) for piece in scene.terrain)
