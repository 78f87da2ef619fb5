"""Moving by the rules, in a real window."""

import numpy as np
import pytest

import tabletop
from tabletop.app.current_view import view_of
from tabletop.explain.palette import BAD
from tabletop.render.marks import FloorColours, Icon, Label, Lines
from tests.tables import B, box, model, table

A = model("a", 10, 10, stats={"move": 5})
WALL = box("wall", (6, 0.4, 9), (10, 12))


def drawn(player, kind):
    return view_of(player.app).marks_of(kind)


def place(player):
    return player.app.scene.model("a").at


def wait_for_route(player):
    player.wait_for(lambda: player.app.tool.route and player.app.tool.preview.first_sightings is not None)
    player.settle()
    return player.app.tool.route


def take_up_routes(player, *things, **keys):
    player.sit_down_at(table(*things, **keys))
    player.press("d")
    player.click("a")
    player.wait_for(lambda: drawn(player, FloorColours))


def test_a_click_on_the_ground_behind_the_models_own_label_is_a_destination(player):
    take_up_routes(player, A, B)
    x, y = player.pixel((10, 10, 1.75))
    player.click((x + 15, y - 12))
    assert 2 < wait_for_route(player).cost < 5


def test_the_reach_of_the_chosen_mode_is_shaded(player):
    def furthest():
        return max(
            (np.linalg.norm(each.spots - place(player), axis=1).max() for each in drawn(player, FloorColours)),
            default=0,
        )

    take_up_routes(player, A, B)
    assert 4.5 < furthest() <= 5
    assert not [name for name, _ in player.screen.controls if "Fly" in name]
    player.use('Run 10"')
    player.wait_for(lambda: 9.5 < furthest() <= 10)


def test_a_legal_drag_shows_its_cost_and_is_one_move_to_undo(player):
    def midway():
        assert wait_for_route(player).cost == pytest.approx(4, abs=0.15)
        assert player.reads('of 5"')
        assert place(player) == (10, 10, 0)

    take_up_routes(player, A, B)
    player.drag("a", (14, 10, 0), midway=midway)
    assert place(player) == pytest.approx((14, 10, 0), abs=0.15)
    assert player.reads("The move just made")
    player.press("ctrl+z")
    assert place(player) == (10, 10, 0)


def test_a_move_that_is_too_long_is_red_and_can_be_forced(player):
    take_up_routes(player, WALL, A, B)
    player.drag("a", (15, 14, 0))
    assert wait_for_route(player).in_reach is False
    assert place(player) == (10, 10, 0)
    assert player.reads('more than its 5"')
    assert BAD in [each.colour for each in drawn(player, Lines)]
    player.use("Move there anyway")
    assert place(player) == pytest.approx((15, 14, 0), abs=0.15)


def test_an_impossible_move_gives_its_reason(player):
    take_up_routes(player, box("lava", (4, 4, 0.1), (14, 10), "impassable"), A, B)
    player.click((14, 10, 0))
    assert wait_for_route(player).cost is None
    assert player.reads("No legal move")
    assert player.reads("lava")


def test_waypoints_are_added_by_ctrl_click_and_by_space(player):
    take_up_routes(player, A, B)
    player.point_at((10, 7, 0))
    player.do("keydown", "ctrl", "click", 1, "keyup", "ctrl")
    player.click((14, 7, 0))
    assert wait_for_route(player).cost == pytest.approx(7, abs=0.2)
    player.press("Escape")

    def turn_a_corner():
        player.press("space")
        player.point_at((14, 14, 0))

    player.drag("a", (14, 10, 0), midway=turn_a_corner)
    assert wait_for_route(player).cost == pytest.approx(8, abs=0.3)
    player.press("Return")
    assert place(player) == pytest.approx((14, 14, 0), abs=0.2)


def test_escape_gives_up_a_drag(player):
    take_up_routes(player, A, B)
    player.drag("a", (13, 10, 0), midway=lambda: player.press("Escape"))
    assert place(player) == (10, 10, 0)
    assert player.app.tool.move.end is None


def test_the_route_is_marked_where_an_enemy_first_sees_it(player):
    take_up_routes(player, WALL, A, model("b", 10, 20))
    player.click((17, 10, 0))
    wait_for_route(player)
    labels = {each.text: each.at[0] for each in drawn(player, Label)}
    assert 12 < labels["seen by b"] < labels["in full view of b"] < 15
    assert player.reads("First sees")


def test_a_drag_onto_an_enemy_closes_with_it(player):
    take_up_routes(player, A, model("b", 17, 10))
    player.use("Assault")
    player.drag("a", "b")
    player.wait_for(lambda: place(player) != (10, 10, 0))
    assert place(player) == pytest.approx((16, 10, 0), abs=0.05)


def test_cubes_are_counted_in_a_game_that_has_them(player):
    player.sit_down_at(tabletop.load("twin-forts"))
    player.press("d", "n")
    player.wait_for(lambda: drawn(player, FloorColours))
    player.click((10.5, 7.5, 0))
    assert wait_for_route(player).unit == "cubes"
    assert player.reads("cube")


def test_of_many_sightings_only_those_near_the_mouse_are_named(player):
    def named():
        return [each.text for each in drawn(player, Label) if each.icon == Icon.EYE]

    take_up_routes(player, WALL, A, model("b", 8, 20), model("c", 2, 22), model("d", 12, 20))
    player.click((22, 10, 0))
    wait_for_route(player)
    assert named() == []
    player.point_at(player.app.tool.preview.first_sightings[0].first_seen.at)
    assert "seen by b" in named()
