"""Solids and the cube grid as trimesh objects, which drawing uses and rulings do without."""

import subprocess
import sys

import numpy as np
import pytest
import trimesh

from tabletop import bundled
from tabletop.games import referee_of
from tabletop.render.terrain_meshes import piece_meshes
from tabletop.rules.cube_grid import grid_of
from tests.tables import A, B, box, scene_text, table

WINDOW = {"along": 3, "width": 2, "sill": 1, "height": 1}
WALL = {"id": "wall", "wall": [[0, 0], [6, 0]], "height": 3, "thickness": 0.5, "openings": [WINDOW], "at": [12, 4]}
RULE_ON_EACH = """
import pathlib, sys, tabletop
from tabletop.files.meshes import cache
cache.folder = lambda: pathlib.Path(sys.argv[1])
for name in sys.argv[2:]:
    scene = tabletop.load(name)
    for target in scene.enemies_of(scene.models[0]):
        tabletop.line_of_sight(scene, scene.models[0].id, target.id).to_dict()
print("trimesh" in sys.modules)
"""


def test_a_solid_is_closed_in_its_own_coordinates_and_on_the_table():
    placed = table(WALL | {"turn": 90}).terrain.pieces[0].placed
    own, on_table = placed.solid.to_trimesh(), placed.to_trimesh()
    assert (own.is_volume, on_table.is_volume) == (True, True)
    assert [own.volume, on_table.volume] == pytest.approx([(6 * 3 - 2 * 1) * 0.5] * 2)
    assert own.bounds == pytest.approx(np.array([[0, -0.25, 0], [6, 0.25, 3]]))
    assert on_table.bounds == pytest.approx(np.array([[11.75, 4, 0], [12.25, 10, 3]]))


def test_changing_a_trimesh_leaves_the_solid_alone():
    solid = table(WALL).terrain.pieces[0].placed.solid
    before, mesh = solid.triangles, solid.to_trimesh()
    mesh.vertices[:], mesh.faces[:] = 0, 0
    assert np.array_equal(solid.triangles, before)


def test_the_grid_has_a_box_for_each_cube():
    grid = grid_of(referee_of(table(box("container", (3, 3, 3), (7.5, 10.5)), rules="halo-flashpoint")))
    assert grid.mesh.volume == pytest.approx(65 * 3**3)
    assert grid.mesh.bounds.tolist() == [[0, 0, 0], [24, 24, 6]]


def test_sharp_and_open_edges_are_drawn_and_diagonals_are_not(tmp_path):
    crate = trimesh.creation.box()
    crate.update_faces(crate.face_normals[:, 2] < 0.5)
    crate.export(tmp_path / "open.stl")
    lidless = {"id": "open", "mesh": "open.stl", "units": "in", "at": [5, 5]}
    for piece in table(box("closed", (1, 1, 1), (9, 9)), lidless, folder=tmp_path).terrain:
        creases = piece_meshes(piece)[0].creases
        assert np.linalg.norm(creases[:, 1] - creases[:, 0], axis=1) == pytest.approx([1] * 12)


def test_rulings_do_not_import_trimesh(tmp_path):
    trimesh.creation.icosphere(5, 2).export(tmp_path / "dome.ply")
    file = tmp_path / "table.toml"
    file.write_text(scene_text(A, B, WALL, {"id": "dome", "mesh": "dome.ply", "units": "in", "at": [12, 18]}))

    def imports_trimesh(*scenes):
        command = [sys.executable, "-c", RULE_ON_EACH, tmp_path / "cache", *scenes]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    assert imports_trimesh(file, *bundled.MAPS.glob("*.toml")) == "False"
