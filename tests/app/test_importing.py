"""Dropping meshes and maps on a real window."""

import pytest

from tabletop.app.editor.handles import handles_of
from tabletop.app.imports.mesh_dialog import MeshDialog
from tabletop.scene.shapes import size_of
from tests.app.test_files import drop
from tests.files.foreign_files import block, write_vtt
from tests.tables import A, B, table

PANE = """v 0 0 0\nv 100 0 0\nv 100 0 75\nv 0 0 75\nv 200 0 0\nv 200 0 75
usemtl Stone\nf 1 2 3 4\nusemtl Glass\nf 2 5 6 3\n"""


def preview(player, file):
    drop(player, file)
    player.wait_for(lambda: isinstance(player.app.dialog, MeshDialog))
    player.settle()


def accept(player, button):
    player.use(button)
    player.wait_for(lambda: player.app.dialog is None)


@pytest.fixture
def stl(player, tmp_path):
    player.sit_down_at(table(A, B))
    block((0, 0, 0), (25.4, 50.8, 76.2)).export(tmp_path / "tower.stl")
    return tmp_path / "tower.stl"


def test_the_guesses_about_a_mesh_can_be_corrected(player, stl):
    preview(player, stl)
    assert player.reads('1.00" x 2.00", and 3.00" tall')
    player.use("y", "cm")
    player.wait_for(lambda: player.reads('10.00" x 30.00", and 20.00" tall'))
    player.use("##height")
    player.type("4\n")
    player.wait_for(lambda: player.reads('2.00" x 6.00", and 4.00" tall'))
    accept(player, "Add to this table")
    assert [piece.top for piece in player.app.scene.terrain] == [pytest.approx(4)]
    assert player.app.scene.models == table(A, B).models  # b is in the middle, and was not lifted onto it
    player.press("ctrl+z")
    assert not player.app.scene.terrain


def test_a_mesh_is_resized_in_proportion_by_a_handle(player, stl):
    preview(player, stl)
    accept(player, "Add to this table")
    (before,) = player.app.scene.terrain
    _, widener, _, _ = (handle.at for handle in handles_of(before))
    player.drag(widener, (widener[0] + 0.5, *widener[1:]))
    (after,) = player.app.scene.terrain
    assert (after.shape.file, size_of(after.shape)) == (stl, pytest.approx((2, 4, 6)))


def test_glass_can_be_left_out_and_holes_are_reported(player, tmp_path):
    player.sit_down_at(table(A, B))
    (tmp_path / "shop.obj").write_text(PANE)
    preview(player, tmp_path / "shop.obj")
    player.wait_for(lambda: player.reads("'Glass' blocks sight") and player.reads("Holes or open rims"))
    player.use("Glass")
    accept(player, "Add to this table")
    assert player.app.scene.terrain.pieces[0].shape.leave_out == ("Glass",)


def test_a_mesh_becomes_the_look_of_the_selected_model(player, stl):
    player.press("n")
    player.use("Model", "Draw it as a mesh…")
    player.type("tower.stl\n")
    player.wait_for(lambda: player.reads("Rulings still use"))
    accept(player, "Use it")
    dressed = player.app.scene.model("a")
    assert (dressed.miniature.file, dressed.height, dressed.base) == (stl, 1.5, (1, 1))


def test_a_map_starts_a_table_with_its_walls_doors_and_picture(player, tmp_path):
    player.sit_down_at(table(A, B))
    preview(player, write_vtt(tmp_path))
    player.use("##height")
    player.type("2\n")
    accept(player, "Start a new table")
    scene = player.app.scene
    assert scene.picture
    assert {piece.top for piece in scene.terrain} == {2}
    assert scene.terrain.having("door").any()


@pytest.mark.parametrize("name", ["empty.stl", "cut.stl", "cut.dd2vtt", "cut.png", "cut.docx"])
def test_a_bad_file_is_named_and_the_table_stays(player, stl, name):
    scene, bad = player.app.scene, stl.with_name(name)
    bad.write_bytes(stl.read_bytes()[: 200 * name.startswith("cut")])
    drop(player, bad)
    player.wait_for(lambda: player.reads("The table is as it was"))
    assert player.reads(name)
    assert player.app.scene is scene
