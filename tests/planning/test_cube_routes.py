import pytest

from tabletop import find_route
from tabletop.games import referee_of
from tabletop.rules.movement.routes import reach_of
from tests.tables import box, model, table

A, B = model("a", 4.5, 4.5, stats={"speed": [1, 2]}), model("b", 22.5, 22.5)


def halo(*things):
    return table(*things, rules="halo-flashpoint")


def cost(scene, to, **options):
    return find_route(scene, "a", to, **options).cost


def wall(height, *traits):
    """Between columns B and C, from edge to edge."""
    return box("wall", (0.1, 24, height), (6, 12), *traits)


def test_diagonals_count_one():
    assert cost(halo(A, B), "E5") == 3


@pytest.mark.parametrize(("height", "expected"), [(1.4, 1), (1.65, 1), (1.75, None), (3, None)])
def test_a_face_is_open_when_about_half_of_it_is(height, expected):
    assert cost(halo(wall(height), A, B), "C2") == expected


def test_a_hatch_opens_a_face():
    assert cost(halo(wall(3), box("hatch", (0.2, 1.2, 2), (6, 4.5), "hatch"), A, B), "C2") == 1


@pytest.mark.parametrize(("keyword", "expected"), [("jump-pack", 1), ("flight", 2)])
def test_getting_over_a_full_wall(keyword, expected):
    assert cost(halo(wall(3), {**A, "keywords": [keyword]}, B), "C2") == expected


@pytest.mark.parametrize(("height", "expected"), [(2.95, 1), (6, 2), (9, 3)])
def test_each_level_climbed_is_a_step(height, expected):
    assert cost(halo(box("tower", (3, 3, height), (7.5, 4.5)), A, B), (7.5, 4.5, height)) == expected


def test_going_up_needs_scenery_or_a_jump_pack():
    floating = box("floor", (3, 3, 0.1), (7.5, 4.5, 2.9))
    assert cost(halo(floating, A, B), "C2:2") is None
    assert cost(halo(floating, {**A, "keywords": ["jump-pack"]}, B), "C2:2") == 1


def test_two_levels_down_is_a_fall_or_a_climb():
    scene = halo(box("tower", (3, 3, 6), (4.5, 4.5)), model("a", 4.5, 4.5, 6), B)
    fall, climb = find_route(scene, "a", "C2"), find_route(scene, "a", "C2", careful=True)
    assert (fall.cost, fall.effects, climb.cost, climb.effects) == (1, ("fall",), 2, ())
    assert cost(scene, "D2") == 2


def test_an_enemy_cube_ends_the_move():
    corridor = [box(f"side{y}", (24, 0.1, 9), (12, y)) for y in (3, 6)]
    scene = halo(*corridor, A, model("b", 7.5, 4.5))
    assert (find_route(scene, "a", "b").effects, cost(scene, "C2"), cost(scene, "D2")) == (("contact",), 1, None)


def test_leaving_an_enemy_draws_an_assault_and_forbids_a_sprint():
    scene = halo(A, model("b", 3.6, 3.6))
    assert (find_route(scene, "a", "C2").effects, cost(scene, "C2", mode="sprint")) == (("break-away",), None)


def test_a_full_cube_may_be_crossed_but_not_stopped_in():
    scene = halo(A, B, *(model(f"friend{y}", 7.5, y, team="red") for y in (3.7, 5.3)))
    assert (cost(scene, "C2"), cost(scene, "D2", via=["C2"])) == (None, 2)


def test_reach_is_the_neighbouring_cubes():
    scene = halo(A, B)
    spots, costs, _ = reach_of(referee_of(scene), scene.model("a"))
    assert (spots[:, :2].max(), set(costs)) == (8.75, {0, 1})


@pytest.mark.parametrize("y", [12.2, 12.35, 12.75, 13.25, 13.5, 14.1, 14.68])
@pytest.mark.parametrize("turn", [0, 17, 45])
def test_a_gapless_wall_stops_a_step_wherever_it_stands(y, turn):
    scene = halo(box("wall", (40, 0.1, 6), (12, y), turn=turn), model("a", 19.5, 4.5), model("b", 1.5, 22.5))
    assert (cost(scene, (4.5, 19.5)), cost(scene, "E3")) == (None, 2)


def mid_row(*pieces, height=6):
    """Across the middle of row 3."""
    return halo(box("wall", (24, 0.1, height), (12, 7.5)), *pieces, A, B)


def test_a_divided_cube_is_entered_on_the_near_side_only():
    scene = mid_row()
    assert (cost(scene, (4.5, 6.6)), cost(scene, (4.5, 8.4)), cost(scene, (16.5, 6.6), via=["C3:1"])) == (1, None, 4)
    assert find_route(scene, "a", "B3:1").path[-1][1] < 7.5
    assert reach_of(referee_of(scene), scene.model("a")).spots[:, 1].max() < 7.5


def test_a_wall_in_a_cube_is_passed_over_a_low_top_or_by_a_hatch():
    assert cost(mid_row(height=1.4), "B4") == 2
    assert cost(mid_row(box("hatch", (1.2, 0.2, 2), (10.5, 7.5), "hatch")), "B4") == 4


def test_an_enemy_behind_a_wall_in_the_cube_does_not_end_the_move():
    route = find_route(mid_row(model("c", 4.5, 8.4, team="blue")), "a", (7.5, 6.6), via=[(4.5, 6.6)])
    assert (route.cost, route.effects) == (2, ())
