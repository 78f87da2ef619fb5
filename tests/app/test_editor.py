"""Building a table in a real window."""

import pytest

from tabletop.app.editor.handles import handles_of
from tabletop.files.kit import kit_piece
from tabletop.scene.shapes import size_of
from tests.tables import A, B, box, model, table

CRATE = box("crate", (2, 2, 2), (12, 10))


def edit(player, scene, *controls):
    player.sit_down_at(scene)
    player.press("ctrl+e")
    player.use(*controls)


def settled(player):
    return player.app.document.settled


def last_piece(player):
    return settled(player).terrain.pieces[-1]


def fill_in(player, field, text):
    player.use(f"##{field}")
    player.type(f"{text}\n")


def test_a_wall_hides_a_model_until_a_window_is_cut_in_it(player):
    edit(player, table(model("a", 15, 12), model("b", 15, 24)))
    player.click("a")
    player.click("b")
    player.use("Wall")
    player.drag((10, 18, 0), (20, 18, 0))
    assert player.ruling.blocked_by == ("wall",)
    player.use("Opening")
    player.click((15, 17.875, 1.3))
    assert player.ruling.visible
    assert [each.along for each in last_piece(player).shape.openings] == [pytest.approx(5, abs=0.1)]
    assert player.reads("Can a see b? In ")
    player.press("ctrl+z")
    assert not player.ruling.visible


def test_a_door_opens_and_shuts(player):
    edit(player, table(model("a", 15, 12), model("b", 15, 24), box("wall", (10, 0.25, 3), (15, 18))), "Opening")
    player.use("A doorway")
    player.click((15, 17.875, 1))
    player.press("n", "space")
    assert not player.ruling.visible
    player.press("o")
    assert player.ruling.visible
    player.press("o")
    assert not player.ruling.visible


def test_terrain_is_locked_outside_the_editor(player):
    scene = table(A, B, CRATE)
    player.sit_down_at(scene)
    player.drag((12, 10, 2), (13, 10, 2))
    player.press("Delete", "Home")
    assert player.app.scene is scene
    player.press("ctrl+e")
    player.drag((12, 10, 2), (16, 12, 2))
    assert last_piece(player).at == (16, 12, 0)


def test_handles_and_figures_turn_and_resize_a_piece(player):
    edit(player, table(CRATE))
    player.click((12, 10, 2))
    turner, widener, _, raiser = (handle.at for handle in handles_of(last_piece(player)))
    player.drag(widener, (widener[0] + 1, 10, 0))
    player.drag(raiser, (12, 10, raiser[2] + 2))
    assert size_of(last_piece(player).shape) == pytest.approx((4, 2, 4))
    player.press("ctrl+z", "ctrl+z")
    player.drag(turner, (24 - turner[0], turner[1], 0))
    assert last_piece(player).turn == 90
    player.use("##width")
    player.type("3\t\t254mm\n")
    assert size_of(last_piece(player).shape) == pytest.approx((3, 2, 10))
    fill_in(player, "height", "tall")
    assert player.reads("'tall' is not a length")
    player.use("Traits", "low")
    assert last_piece(player).traits == ("low",)


def test_a_figure_is_kept_when_the_next_click_is_on_the_table(player):
    edit(player, table(CRATE))
    player.click((12, 10, 2))
    player.use("##height")
    player.type("5")
    player.click((20, 20, 0))
    assert last_piece(player).top == 5


def test_pieces_are_duplicated_stacked_mirrored_and_deleted(player):
    edit(player, table(CRATE))
    player.click((12, 10, 2))
    player.use("Duplicate", "Stack", "Mirror")
    assert [piece.at for piece in settled(player).terrain] == [(12, 10, 0), (13, 9, 2), (23, 27, 2)]
    player.press("Delete")
    player.drag((13, 9, 4), (20, 9, 4))
    assert [piece.at for piece in settled(player).terrain] == [(12, 10, 0), (20, 9, 0)]


def test_a_new_table_takes_pieces_from_the_kit_and_gives_them_back(player):
    player.sit_down_at(table())
    player.use("New table")
    fill_in(player, "width", "30")
    player.wait_for(lambda: player.reads("Industrial"))
    fill_in(player, "find", "short")
    player.use("##kit container-short")
    player.press("bracketleft")
    player.click((10, 10, 0))
    player.click((10, 10.2, 2.5))
    assert settled(player).board.width == 30
    assert [(each.kit, each.at[2], each.turn) for each in settled(player).terrain] == [
        ("container-short", z, 15) for z in (0, 2.5)
    ]
    player.use("Select", "Add to my kit")
    player.type("Shed\n")
    player.wait_for(lambda: player.reads("Shed is in your kit"))
    assert kit_piece("shed").is_own


def test_blocks_zones_and_markers_are_drawn(player):
    edit(player, table(), "Block")
    for corner in ((10, 10), (14, 10), (20, 20)):
        player.click((*corner, 0))
    player.press("BackSpace")
    player.click((10, 14, 0))
    player.press("Return")
    player.use("Zone")
    player.drag((2, 2, 0), (8, 6, 0))
    player.use("Marker")
    player.click((18, 18, 0))
    assert last_piece(player).footprint.area == pytest.approx(8)
    assert settled(player).zones[0].outline == ((2, 2), (8, 2), (8, 6), (2, 6))
    assert settled(player).markers[0].at == (18, 18, 0)


def test_a_model_is_given_stats_and_a_weapon(player):
    edit(player, table(A, rules="halo-flashpoint"))
    player.click("a")
    fill_in(player, "base", "60mm x 35mm")
    player.use("Stats")
    fill_in(player, "speed", "1/2")
    player.use("Stats", "Weapons", "Add a weapon")
    fill_in(player, "range", "5")
    spartan = settled(player).model("a")
    assert (spartan.base_shape, spartan.stats, spartan.weapons[0].figures) == ("oval", {"speed": (1, 2)}, {"range": 5})
    player.use("Weapons")


def test_cubes_take_models_and_their_faces_take_panels(player):
    edit(player, table(rules="halo-flashpoint"), "Model")
    player.click((7, 7, 0))
    player.use("Cube face")
    player.click((8.7, 7.5, 0))
    player.use("floor")
    player.click((13, 13, 0))
    assert settled(player).models[0].at == (7.5, 7.5, 0)
    assert [(each.kit, each.at) for each in settled(player).terrain] == [
        ("panel-wall", (9, 7.5, 0)),
        ("panel-floor", (13.5, 13.5, 2.85)),
    ]


def test_text_that_makes_no_sense_is_kept_to_be_put_right(player):
    edit(player, table(CRATE))
    player.click((12, 10, 2))
    player.use("As text", "##text")
    player.press("ctrl+End")
    player.type("\ntrun = 30")
    player.use("Apply")
    player.wait_for(lambda: player.reads("Did you mean 'turn'?"))
    player.use("##text")
    player.press("ctrl+End", "shift+Home")
    player.type("turn = 30")
    player.press("ctrl+Return")
    player.wait_for(lambda: last_piece(player).turn == 30)
