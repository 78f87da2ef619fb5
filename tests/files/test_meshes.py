"""Real meshes have flaws that the printed piece does not."""

import numpy as np
import pytest
import trimesh

import tabletop
from tests.tables import A, B, model, table


def slab(size=(1, 10, 3), splits=0):
    mesh = trimesh.creation.box(size).apply_translation((0, 0, size[2] / 2))
    for _ in range(splits):
        mesh = mesh.subdivide()
    return np.array(mesh.triangles)


def table_with(tmp_path, triangles, *models, name="piece.stl", **keys):
    faces = np.arange(3 * len(triangles)).reshape(-1, 3)
    trimesh.Trimesh(triangles.reshape(-1, 3), faces, process=False).export(tmp_path / name)
    piece = {"id": "piece", "mesh": name, "at": [12, 18], **(keys or {"units": "in"})}
    return table(piece, *(models or (A, B)), folder=tmp_path)


def ruling(scene):
    return tabletop.line_of_sight(scene, "a", "b")


@pytest.mark.parametrize("suffix", ["stl", "obj", "glb", "ply", "3mf"])
def test_every_format_is_centred_and_rested_on_the_table(tmp_path, suffix):
    scene = table_with(tmp_path, slab() * 25.4 + (100, -40, -37.5), name=f"piece.{suffix}", units="mm", up="z")
    assert scene.terrain.pieces[0].placed.solid.bounds == pytest.approx(
        np.array([[-0.5, -5, 0], [0.5, 5, 3]]), abs=1e-5
    )
    assert not ruling(scene).visible


def test_y_up_turns_the_mesh_and_height_scales_it(tmp_path):
    wedge = np.array([[(0, 0, 0), (1, 0, 0), (0, 2, 0)], [(0, 0, 0), (0, 0, 4), (1, 0, 0)]], float)
    vertices = table_with(tmp_path, wedge, height=1, up="y").terrain.pieces[0].placed.solid.vertices
    assert vertices[vertices[:, 2].argmax()] == pytest.approx((-0.25, 1, 1))


def test_pinholes_are_filled_and_reported(tmp_path):
    rock = np.array(trimesh.creation.icosphere(4, 3).triangles)
    rock[:, :, 2] = rock[:, :, 2].clip(min=-0.5)
    holed = rock[np.random.default_rng(1).random(len(rock)) > 0.005]
    found = ruling(table_with(tmp_path, holed))
    assert (found.visible, found.proved) == (False, True)
    assert "pinholes" in found.warnings[0]


def test_a_real_window_in_a_one_sided_wall_stays_open_and_is_mentioned(tmp_path):
    sheet = slab((1, 4, 4), splits=3)
    sheet = sheet[(sheet[:, :, 0] > 0).all(axis=1)]
    is_window = (abs(sheet[:, :, 1] - 0.25) <= 0.25).all(axis=1) & (abs(sheet[:, :, 2] - 0.75) <= 0.25).all(axis=1)
    assert not ruling(table_with(tmp_path, sheet, name="whole.stl")).visible
    found = ruling(table_with(tmp_path, sheet[~is_window]))
    assert found.visible
    assert "too big to fill" in found.warnings[0]


def test_loose_corners_are_welded(tmp_path):
    triangles = slab(splits=2)
    scene = table_with(tmp_path, triangles + np.random.default_rng(1).uniform(-1e-4, 1e-4, triangles.shape))
    assert scene.terrain.pieces[0].placed.solid.surface.faces["closed"].all()
    assert not ruling(scene).visible


@pytest.mark.parametrize("has_sole", [True, False])
@pytest.mark.parametrize(("gap", "visible"), [(0.03, False), (0.2, True)])
def test_a_foot_just_off_the_table_is_closed_but_a_real_gap_is_not(tmp_path, gap, visible, has_sole):
    wall = slab() + np.array((0, 0, gap))
    wall = wall if has_sole else wall[wall[:, :, 2].max(axis=1) > 1]
    feet = [slab((1, 0.2, 1)) + np.array((0, y, 0)) for y in (-4.9, 4.9)]
    found = ruling(table_with(tmp_path, np.concatenate([wall, *feet])))
    assert found.visible is visible
    assert visible or "under its foot" in found.warnings[0]


@pytest.mark.parametrize("flaw", ["badly wound", "inside out", "no underside"])
def test_a_flawed_block_is_still_stood_on_not_in(tmp_path, flaw):
    block = slab((6, 6, 3), splits=1)
    if flaw == "no underside":
        block = block[block[:, :, 2].max(axis=1) > 0]
    else:
        flipped = np.random.default_rng(2).random((len(block), 1, 1)) < (0.4 if flaw == "badly wound" else 1)
        block = np.where(flipped, block[:, ::-1], block)
    assert table_with(tmp_path, block, model("a", 12.3, 18.1)).models[0].at[2] == 3


def test_models_in_a_sealed_hollow_stand_in_it_and_see_each_other(tmp_path):
    hollow = (slab((9, 5, 2.5)) + np.array((0, 0, 0.25)))[:, ::-1]
    scene = table_with(tmp_path, np.concatenate([slab((10, 6, 3)), hollow]), model("a", 9, 18), model("b", 15, 18))
    assert scene.models[0].at[2] == 0.25
    assert ruling(scene).visible


def test_copies_share_one_solid(tmp_path):
    table_with(tmp_path, slab())
    one, two = table(*({"id": id, "mesh": "piece.stl", "units": "in"} for id in "xy"), folder=tmp_path).terrain
    assert one.placed.solid is two.placed.solid


@pytest.mark.parametrize("content", [b"", b"not a mesh", b"\0" * 80 + b"\xff\xff\0\0" + b"\1" * 70])
def test_a_file_that_is_no_mesh_is_refused_by_name(tmp_path, content):
    (tmp_path / "ruin.stl").write_bytes(content)
    with pytest.raises(tabletop.SceneError, match=r"'piece': mesh: ruin\.stl"):
        table({"id": "piece", "mesh": "ruin.stl", "units": "mm"}, folder=tmp_path)
