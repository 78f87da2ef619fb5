"""The kit's names keep their sizes for ever. Add to this table; never change it."""

import numpy as np
import pytest

import tabletop
from tabletop.files.editing.additions import add_piece
from tabletop.files.kit import kit_piece, own_kit_folder, whole_kit
from tabletop.files.own_kit import add_to_kit, remove_from_kit
from tabletop.scene.shapes import size_of
from tests.files.foreign_files import imported, reloaded, sees, window_frame
from tests.tables import box, model, table

# Width, depth, height, and the volume in cubic inches, which changes if a window or a floor does.
SIZES = {
    "barrels": (1.52, 1.42, 1.1, 1.433),
    "barricade": (3, 0.7, 1, 1.114),
    "blockhouse": (6, 4, 3.6, 17.65),
    "bridge": (6, 2, 0.7, 2.19),
    "bunker": (5, 4, 2.25, 16.8),
    "container": (5, 2.5, 2.5, 30.142),
    "container-short": (3, 2.5, 2.5, 17.944),
    "copse": (4, 3.5, 3.5, 36.642),
    "crate": (1, 1, 1, 0.931),
    "crate-stack": (2.439, 2.139, 1.98, 4.665),
    "crater": (4.4, 4.4, 0.5, 3.139),
    "door": (1.5, 0.15, 2.2, 0.495),
    "generator": (3, 2, 2.2, 7.605),
    "hill": (8, 6, 1, 28.214),
    "hill-two-tier": (11, 8, 2, 71.837),
    "ladder": (0.8, 0.12, 3, 0.076),
    "panel-barrier": (3, 0.2, 1, 0.51),
    "panel-doorway": (3, 0.2, 3, 0.714),
    "panel-floor": (3, 3, 0.15, 1.35),
    "panel-floor-hatch": (3, 3, 0.15, 1.335),
    "panel-hatch": (3, 0.2, 3, 1.604),
    "panel-wall": (3, 0.2, 3, 1.41),
    "panel-window": (3, 0.2, 3, 1.183),
    "pillar": (1.2, 1.2, 3, 2.393),
    "pipeline": (6, 1, 1.05, 3.536),
    "platform": (4, 4, 3, 4.616),
    "rocks": (3.9, 2.6, 2.8, 8.626),
    "rubble": (4, 2.8, 0.664, 1.862),
    "ruin-corner": (4, 4, 3, 4.239),
    "ruin-hall": (8, 5, 5.2, 19.974),
    "ruin-three-storey": (8, 6, 8.6, 27.5),
    "ruin-two-storey": (6, 5, 5.6, 13.675),
    "ruin-wall": (6, 0.4, 3, 3.309),
    "sandbag-nest": (3.78, 1.986, 0.85, 2.103),
    "sandbags": (3, 0.6, 0.85, 1.294),
    "shield-barrier": (3.096, 0.675, 1.7, 0.878),
    "silo": (3.3, 3.3, 5, 33.624),
    "smoke": (4, 4, 6, 75.423),
    "stairs": (4, 1.6, 3, 11.28),
    "template-difficult": (6, 4, 0.2, 3.654),
    "template-low-long": (4, 1, 0.8, 3.2),
    "template-low-square": (2, 2, 0.8, 3.2),
    "template-obscuring": (6, 4, 3, 55.173),
    "template-obstructing-large": (6, 4, 3, 72),
    "template-obstructing-small": (4, 2.5, 2.5, 25),
    "walkway": (6, 2, 3.7, 2.457),
    "wall": (6, 0.25, 3, 4.5),
    "wall-doorway": (6, 0.25, 3, 3.675),
    "wall-windows": (6, 0.25, 3, 3.9),
    "watchtower": (3.2, 3.2, 4.75, 4.448),
    "wood": (7, 5, 4, 106.133),
}


def test_every_piece_keeps_its_size_and_is_watertight():
    kit = whole_kit()
    assert (sorted(each.name for each in kit.pieces), kit.problems) == (sorted(SIZES), ())
    for each in kit.pieces:
        solid = each.piece.placed.solid
        measured = (*size_of(each.piece.shape), np.linalg.det(solid.triangles).sum() / 6)
        assert measured == pytest.approx(SIZES[each.name], abs=0.001), each.name
        assert (solid.surface.faces["closed"].all(), solid.bounds[0, 2]) == (True, pytest.approx(0)), each.name


def test_a_scene_saves_a_piece_by_its_name(tmp_path):
    scene = table()
    for name in SIZES:
        scene = add_piece(scene, name, (9, 9), turn=30)
    again = reloaded(add_piece(scene, "Crate", (3, 3), scale=2, traits=[]), tmp_path / "table.toml")
    assert again.terrain.pieces[:-1] == scene.terrain.pieces
    assert (again.thing("crate-2").top, again.thing("crate-2").traits) == (2, ())
    assert again.source.text.count("piece = ") == len(SIZES) + 1


def test_a_ruin_has_a_floor_to_stand_on_and_windows_to_see_through():
    scene = table({"piece": "ruin-two-storey", "at": [18, 18]}, model("c", 17, 17), model("d", 19.5, 16.6, 3))
    assert scene.model("c").at[2] == 0
    assert tabletop.line_of_sight(scene, "c", "d").visible is False
    assert sees(scene, (16, 19), (14, 19))


def test_a_misspelt_name_gets_the_likely_one():
    with pytest.raises(tabletop.SceneError, match="Did you mean 'container'"):
        table({"piece": "contaner"})


def test_a_users_mesh_joins_the_kit_and_scenes_do_not_depend_on_the_entry(tmp_path):
    window_frame().export(tmp_path / "wall.stl")
    kept = add_to_kit(imported(tmp_path / "wall.stl").scene.terrain.pieces[0], "Zoë's wall")
    (tmp_path / "wall.stl").unlink()
    assert kept in whole_kit().pieces
    tabletop.save(add_piece(table(), kept.name, (9, 9)), tmp_path / "table.toml")
    remove_from_kit(kept.name)
    assert size_of(tabletop.load(tmp_path / "table.toml").terrain.pieces[0].shape) == pytest.approx((4, 0.5, 3))


def test_a_stand_in_is_replaced_for_all_maps_and_travels_in_a_bundle(tmp_path):
    real = table(box("real", (5, 1.5, 1), (0, 0))).terrain.pieces[0]
    add_to_kit(real, "Measured", replacing="template-low-long")
    tabletop.save(table({"piece": "template-low-long"}), tmp_path / "map.tabletop")
    remove_from_kit("template-low-long")
    (sent,) = tabletop.load(tmp_path / "map.tabletop").terrain
    assert (size_of(sent.shape), sent.traits) == ((5, 1.5, 1), ("low",))
    assert kit_piece("template-low-long").piece.shape.width == 4
    with pytest.raises(tabletop.SceneError, match="keeps its size for ever"):
        add_to_kit(real, "Mine", replacing="crate")


def test_a_users_file_that_is_broken_or_takes_one_of_our_names_is_reported():
    own_kit_folder().mkdir()
    (own_kit_folder() / "crate.toml").write_text("box = [9, 9, 9]")
    (own_kit_folder() / "shed.toml").write_text("box = [1, 1]")
    ignored, broken = whole_kit().problems
    assert ("crate.toml is ignored" in ignored, "shed.toml: box" in broken) == (True, True)
    assert kit_piece("crate").piece.top == 1


def test_a_users_file_may_be_named_in_capitals():
    own_kit_folder().mkdir()
    (own_kit_folder() / "SHED.TOML").write_text("box = [3, 2, 2.5]")
    assert size_of(kit_piece("shed").piece.shape) == (3, 2, 2.5)
