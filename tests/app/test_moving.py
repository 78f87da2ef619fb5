"""Selecting, dragging and looking, in a real window."""

import pytest

import tabletop
from tabletop.render.view import NO_CUT
from tests.tables import A, B, box, model, scene_text, table

WALL = box("wall", (0.5, 6, 3), (12, 18))
ROOF = box("roof", (8, 8, 0.2), (18, 10, 2.8))


def test_a_drag_moves_a_model_changes_the_ruling_and_is_undone_and_saved(player, tmp_path):
    file = tmp_path / "game.toml"
    file.write_text("# Tuesday's game\n" + scene_text(WALL, A, B))
    player.sit_down_at(tabletop.load(file))
    player.click("a")
    player.click("b")
    assert player.ruling.blocked_by == ("wall",)
    assert player.reads("Hidden")

    seen_while_held = []
    player.drag("a", (14, 8, 0), midway=lambda: seen_while_held.append(player.ruling.visible))
    assert seen_while_held == [True]
    assert player.app.scene.model("a").at == pytest.approx((14, 8, 0), abs=0.15)
    assert player.reads("In the open")
    assert player.ruling.close_call is False

    player.press("ctrl+z")
    assert player.app.scene.model("a").at == (6, 18, 0)
    assert not player.ruling.visible

    player.press("ctrl+shift+z", "ctrl+s")
    assert tabletop.line_of_sight(tabletop.load(file), "a", "b").visible
    assert file.read_text().startswith("# Tuesday's game")
    assert not player.app.document.is_modified


def test_the_board_opens_whole_and_between_the_panels(player):
    player.sit_down_at(table(A, B, board={"size": [72, 48]}))
    corners = [player.pixel((x, y, 0)) for x in (0, 72) for y in (0, 48)]
    assert all(80 < x < 940 and 26 < y < 694 for x, y in corners)


def test_a_model_is_dragged_onto_a_roof_and_with_shift_under_it(player):
    player.sit_down_at(table(ROOF, A, B))
    player.drag("a", (18, 10, 3))
    assert player.app.selected.at == pytest.approx((18, 10, 3), abs=0.15)
    player.press("Next")
    assert player.app.selected.at[2] == 0
    player.press("ctrl+z", "ctrl+z")
    player.drag("a", (18, 10, 0), holding="shift")
    assert player.app.selected.at == pytest.approx((18, 10, 0), abs=0.15)
    assert player.window._interface._view.see_through == {"roof"}


def test_a_base_snaps_to_a_wall_and_to_another_base_unless_alt_is_held(player):
    player.sit_down_at(table(WALL, A, B))
    player.drag("a", (11.15, 16, 0))
    assert player.app.selected.at[0] == pytest.approx(11.25, abs=0.001)
    player.drag("a", (18, 16.9, 0))
    assert tabletop.line_of_sight(player.app.scene, "a", "b").distance == pytest.approx(0, abs=0.001)
    player.drag("a", (18, 17.5, 0), holding="alt")
    player.drag("a", (17.4, 17.4, 0), holding="alt")
    assert player.reads("The bases of a and b overlap.")


def test_escape_puts_a_dragged_model_back(player):
    player.sit_down_at(table(A, B))
    player.drag("a", (10, 10, 0), midway=lambda: player.press("Escape"))
    assert player.app.scene.model("a").at == (6, 18, 0)
    assert player.app.document.to_undo is None


def test_terrain_is_locked_and_dragging_it_orbits(player):
    scene = table(WALL, A, B)
    player.sit_down_at(scene)
    player.drag((12, 18, 3), (20, 18, 3))
    assert player.app.scene is scene
    assert player.app.viewpoint.orbit.yaw != 0


def test_the_wheel_zooms_to_the_pointer_and_the_middle_button_pans(player):
    player.sit_down_at(table(A, B))
    before, distance = player.pixel((8, 8, 0)), player.app.viewpoint.orbit.distance
    player.click(before, button=4)
    assert player.app.viewpoint.orbit.distance < distance
    assert player.pixel((8, 8, 0)) == pytest.approx(before, abs=1)
    focus = player.app.viewpoint.orbit.focus
    x, y = player.pixel(focus)
    player.drag((x, y), (x - 100, y), button=2)
    assert player.pixel(focus) == pytest.approx((x - 100, y), abs=2)


def test_top_view_eye_view_and_cutaway_are_one_key_each(player):
    player.sit_down_at(table(ROOF, A, B))
    player.press("t")
    assert player.pixel((18, 18, 3)) == pytest.approx(player.pixel((18, 18, 0)), abs=1)
    with_roof = player.colour_at((18, 10, 0))
    player.press("c")
    assert player.colour_at((18, 10, 0)) != with_roof
    player.press("c", "n", "space", "e")
    assert player.app.viewpoint.cut == NO_CUT
    assert player.pixel((18, 18, 0.75)) == pytest.approx((640, 360), abs=1)


@pytest.mark.parametrize("rules", ["star-breach", "breachstorm"])
def test_selecting_a_model_darkens_only_what_it_cannot_see(player, rules):
    player.sit_down_at(table(WALL, A, model("b", 30, 4), rules=rules))
    behind, beside = (22, 18.5, 0), (22.5, 6.5, 0)
    before = [sum(player.colour_at(spot)) for spot in (behind, beside)]
    player.click("a")
    assert sum(player.colour_at(behind)) < 0.7 * before[0]
    assert sum(player.colour_at(beside)) > before[1]


def test_a_window_at_rest_has_nothing_scheduled(player):
    player.sit_down_at(table(WALL, A, B))
    player.click("a")
    player.wait_for(lambda: player.idle_seconds() is None)
    assert not player.app.views.has_rough_picture


def test_a_chord_holds_however_its_events_fall_between_frames(player):
    player.sit_down_at(table(A, B))
    player.press("n", "Up")
    player.do("keydown", "ctrl")
    player.do("keydown", "z", "keyup", "ctrl", "keyup", "z")
    assert player.app.scene.model("a").at == (6, 18, 0)


def test_a_base_that_hugs_a_wall_stops_at_its_plinth_and_is_not_lifted_onto_it(player):
    player.sit_down_at(table(WALL, box("plinth", (0.6, 6, 0.2), (12, 18)), A, B))
    player.drag("a", (11.15, 16, 0))
    x, _, z = player.app.selected.at
    assert (x, z) == pytest.approx((11.2, 0), abs=0.001)
