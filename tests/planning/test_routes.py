import math

import pytest

from tabletop import SceneError, find_route
from tabletop.games import layout_of, referee_of
from tabletop.rules.movement.first_sightings import first_sightings_along
from tabletop.rules.movement.routes import modes_of, reach_of
from tests.tables import box, model, table

A, B = model("a", 10, 18, stats={"move": 5}), model("b", 30, 33)
TAPE_GAMES = ("star-breach", "xenotactics-0.9", "xenotactics-2", "breachstorm")


def cost(scene, *to, **options):
    found = find_route(scene, "a", to, **options).cost
    return found if found is None else pytest.approx(found, abs=0.02)


def across(id, width, height, *traits, x=15, **keys):
    """From one edge of the board to the other."""
    return box(id, (width, 36, height), (x, 18), *traits, **keys)


def roof(height, *traits):
    return box("roof", (6, 6, height), (18, 18), *traits)


def on_roof(height):
    return [box("tower", (4, 36, height), (10, 18)), model("a", 10, 18, height), B]


def test_a_base_swings_round_corners():
    scene = table(box("building", (2, 6, 9), (15, 18)), A, B)
    tangent, turn = math.sqrt(25 - 0.25), math.atan2(3, 4) + math.asin(0.5 / 5)
    assert cost(scene, 20, 18) == 2 * tangent + turn + 2


@pytest.mark.parametrize("rules", TAPE_GAMES)
@pytest.mark.parametrize(("gap", "expected"), [(1.0, 10), (0.97, None)])
def test_a_base_fits_a_gap_of_its_own_width(rules, gap, expected):
    walls = [box(f"wall{side}", (1, 20, 9), (15, 18 + side * (10 + gap / 2))) for side in (1, -1)]
    assert cost(table(*walls, A, B, rules=rules), 20, 18) == expected


@pytest.mark.parametrize("shape", ["oval", "rectangle"])
@pytest.mark.parametrize(("turn", "expected"), [(0, 10), (90, None)])
def test_a_long_base_keeps_its_facing(shape, turn, expected):
    walls = [box(f"wall{side}", (1, 20, 9), (15, 18 + side * 10.6), turn=180) for side in (1, -1)]
    assert cost(table(*walls, {**A, "base": [2, 1], "base_shape": shape, "turn": turn}, B), 20, 18) == expected


def test_a_doorway_admits_only_those_who_fit_under_it():
    opening = {"along": 18, "width": 1.5, "sill": 0, "height": 2}
    wall = {"id": "wall", "wall": [[15, 0], [15, 36]], "height": 5, "openings": [opening]}
    assert cost(table(wall, A, B), 20, 18) == 10
    assert cost(table(wall, {**A, "height": 2.2}, B), 20, 18) is None


@pytest.mark.parametrize(("is_open", "expected"), [(True, 10), (False, None)])
def test_a_door_must_be_open(is_open, expected):
    assert cost(table(across("door", 0.2, 3, "door", open=is_open), A, B, rules="xenotactics-2"), 20, 18) == expected


@pytest.mark.parametrize(("rules", "expected"), [("star-breach", 10.8), ("xenotactics-2", 11.6), ("breachstorm", 10)])
def test_crossing_a_low_wall(rules, expected):
    assert cost(table(across("wall", 0.5, 0.8, "low"), A, B, rules=rules), 20, 18) == expected


def test_only_a_run_scales_a_wall_and_only_three_inches():
    assert cost(table(roof(3), A, B), 18, 18, 3) is None
    assert cost(table(roof(3), A, B), 18, 18, 3, mode="run") == 11
    assert cost(table(roof(3.2), A, B), 18, 18, 3.2, mode="run") is None


def test_a_tapering_rock_is_no_staircase():
    rock = {"id": "rock", "at": [18, 18], "parts": [{"box": [6, 6, 5], "taper": 0.7}]}
    assert cost(table(rock, A, B), 18, 18, 5, mode="run") is None


@pytest.mark.parametrize("rules", ["star-breach", "xenotactics-2"])
def test_a_ladder_costs_its_height(rules):
    ladder = box("ladder", (0.1, 1, 6), (14.95, 18), "ladder")
    route = find_route(table(roof(6), ladder, A, B, rules=rules), "a", (18, 18, 6))
    assert (route.cost, route.steps) == (pytest.approx(14), ("walk", "climb", "walk"))


def test_a_ladder_off_to_one_side_is_worth_the_detour():
    ladder = box("ladder", (1, 0.1, 6), (18, 14.95), "ladder")
    route = find_route(table(roof(6), ladder, A, B), "a", (18, 18, 6))
    assert 17.5 < route.cost < 18.2


def test_stairs_cost_their_length_and_height():
    stairs = {"id": "stairs", "piece": "stairs", "at": [13, 18]}
    assert cost(table(roof(3), stairs, A, B), 18, 18, 3) == 11


def test_a_hatch_lets_a_climber_through_a_floor_both_ways():
    floor, ladder = box("floor", (36, 36, 0.2), (18, 18, 4.8)), box("ladder", (0.1, 1, 5), (15, 18), "ladder")
    hatch = box("hatch", (2, 2, 0.2), (15, 18, 4.8), "hatch")
    assert cost(table(floor, ladder, A, B), 20, 18, 5) is None
    assert cost(table(floor, ladder, hatch, A, B), 20, 18, 5) == 15
    assert cost(table(floor, ladder, hatch, model("a", 10, 18, 5), B), 20, 18, 0) == 10


def test_climbed_inches_count_double_except_for_a_climber():
    assert cost(table(roof(3, "climbable"), A, B, rules="xenotactics-2"), 18, 18, 3) == 14
    assert cost(table(roof(3), A, B, rules="xenotactics-2"), 18, 18, 3) is None
    climber = {**A, "keywords": ["climber"]}
    assert cost(table(roof(3, "climbable"), climber, B, rules="xenotactics-2"), 18, 18, 3) == 11


def test_a_climber_takes_the_edge_of_an_upper_floor():
    ruin = {"id": "ruin", "piece": "ruin-hall", "at": [10, 12]}
    assert cost(table(ruin, A, B, rules="xenotactics-2"), 10, 10.8, 3) == 7.2 + 6


def test_a_hill_is_walked_up():
    scene = table({"id": "hill", "piece": "hill", "at": [18, 18]}, A, B)
    top = scene.moved("a", (18, 18)).model("a").at[2]
    assert top > 0.5
    assert cost(scene, 18, 18) == 8 + top


@pytest.mark.parametrize(
    ("rules", "height", "damage"),
    [("star-breach", 3.9, 0), ("star-breach", 4, 4), ("xenotactics-2", 2.9, 0), ("xenotactics-2", 6.5, 2)],
)
def test_dropping_is_free_but_may_hurt(rules, height, damage):
    route = find_route(table(*on_roof(height), rules=rules), "a", (16, 18))
    assert (route.cost, route.damage, "drop" in route.steps) == (pytest.approx(6), damage, True)


def test_a_careful_model_takes_the_ladder_down():
    assert cost(table(*on_roof(5)), 16, 18, careful=True) is None
    scene = table(box("ladder", (0.1, 1, 5), (12.05, 18), "ladder"), *on_roof(5))
    route = find_route(scene, "a", (16, 18), careful=True)
    assert (route.cost, route.damage) == (pytest.approx(11), 0)


@pytest.mark.parametrize(
    ("rules", "mode", "gap", "expected"),
    [
        ("star-breach", "run", 2, 8),
        ("star-breach", "run", 2.1, None),
        ("star-breach", "walk", 1.5, None),
        ("xenotactics-2", None, 2.5, 10.5),
    ],
)
def test_jumping_between_roofs(rules, mode, gap, expected):
    scene = table(across("far", 6, 5, x=15 + gap), *on_roof(5), rules=rules)
    assert cost(scene, 18, 18, 5, mode=mode) == expected


def test_a_rift_is_jumped_and_is_no_place_to_stop():
    scene = table(across("rift", 1.5, 0.1, "rift"), A, B, rules="xenotactics-2")
    assert (cost(scene, 20, 18), cost(scene, 15, 18)) == (11.5, None)


@pytest.mark.parametrize(("width", "expected"), [(2, 10), (2.2, None)])
def test_wide_difficult_ground_stops_a_run(width, expected):
    scene = table(across("mud", width, 0.1, "difficult"), A, B)
    assert (cost(scene, 20, 18), cost(scene, 20, 18, mode="run")) == (10, expected)


def test_difficult_ground_is_skirted_only_when_that_is_cheaper():
    small, large = (table(box("mud", (1, d, 0.1), (15, 18), "difficult"), A, B, rules="breachstorm") for d in (1, 9))
    assert 10 < find_route(small, "a", (20, 18)).cost < 10.3
    assert cost(large, 20, 18) == 11
    assert cost(large, 20, 18, via=[(15, 18)]) == 11
    assert find_route(large, "a", (20, 18)).effects == ("difficult",)


def test_hazards_and_difficult_ground_are_reported():
    scene = table(across("lava", 1, 0.1, "hazardous", "difficult"), A, B, rules="xenotactics-2")
    route = find_route(scene, "a", (20, 18))
    assert (route.effects, route.damage) == (("difficult", "hazardous"), 1)


@pytest.mark.parametrize(("team", "expected"), [("red", 10), ("blue", None)])
def test_a_breach_is_for_one_team(team, expected):
    scene = table(across("wall", 2, 3, breached_for=[team]), A, B, rules="breachstorm")
    assert (cost(scene, 20, 18), cost(scene, 15, 18)) == (expected, None)


def test_a_portal_leads_to_its_pair():
    near = {"id": "near", "cylinder": [3, 3], "at": [10, 24], "traits": ["portal"], "paired_with": "far"}
    far = {"id": "far", "cylinder": [3, 3], "at": [30, 10], "traits": ["portal"]}
    route = find_route(table(near, far, A, B, rules="xenotactics-2"), "a", (30, 12))
    assert (route.cost, route.steps[-1]) == (pytest.approx(4, abs=0.02), "warp")


def test_a_jetpack_ignores_terrain():
    scene = table(across("wall", 1, 9), {**A, "keywords": ["jetpack"]}, B)
    assert (cost(scene, 20, 18), find_route(scene, "a", (20, 18)).steps) == (10, ("fly",))


def test_a_push_is_straight_and_a_place_needs_only_room():
    scene = table(box("crate", (1, 1, 1), (15, 18), "low"), A, B, rules="breachstorm")
    pushed = find_route(scene, "a", (20, 18), "push")
    assert pushed.cost is None
    assert "crate" in pushed.reasons[0]
    assert (cost(scene, 20, 18, mode="place"), cost(scene, 15, 18, mode="place")) == (10, None)


def test_only_an_assault_comes_within_an_inch():
    scene = table(A, model("b", 15, 18))
    assert (cost(scene, 13, 18), cost(scene, 13.5, 18), cost(scene, 14, 18)) == (3, None, None)
    assert (cost(scene, 14, 18, mode="assault"), cost(scene, 13, 18, mode="assault")) == (4, None)
    assert find_route(scene, "a", "b", "assault").cost == pytest.approx(4, abs=0.01)


def test_nobody_assaults_the_high_ground():
    assert find_route(table(roof(3), A, model("b", 18, 18, 3)), "a", "b", "assault").cost is None


def test_a_model_that_starts_too_near_or_overlapping_may_leave():
    assert cost(table(A, model("b", 11.2, 18)), 5, 18) == 5
    scene = table(across("wall", 0.2, 9, x=10.5), A, B)
    assert (cost(scene, 5, 18), cost(scene, 15, 18)) == (5, None)


@pytest.mark.parametrize("rules", TAPE_GAMES)
def test_a_move_may_end_a_touch_inside_a_wall(rules):
    assert find_route(table(across("wall", 1, 9), A, B, rules=rules), "a", (14.008, 18)).cost == pytest.approx(
        4, abs=0.03
    )


def test_waypoints_are_passed_in_order():
    route = find_route(table(A, B), "a", (14, 18), via=[(10, 21)])
    assert (route.cost, route.in_reach, route.path[1]) == (8, False, (10, 21, 0))


@pytest.mark.parametrize(
    ("to", "word"), [((0.2, 5), "board"), ((30, 33.5), "b"), ((5, 5, 2), "floor"), ((15, 18, 0), "roof")]
)
def test_a_spot_that_cannot_be_reached_gets_a_reason(to, word):
    route = find_route(table(roof(3), A, B), "a", to)
    assert (route.cost, route.path) == (None, ())
    assert word in route.reasons[0]


@pytest.mark.parametrize("bad", [{"at": (1, math.nan)}, {"at": (1, 2), "mode": "crawl"}, {"at": "a"}, {"at": (1,)}])
def test_bad_input_is_refused(bad):
    with pytest.raises(SceneError):
        find_route(table(A, B), "a", **bad)


@pytest.mark.parametrize("rules", TAPE_GAMES)
def test_every_mode_can_stay_put_or_says_why_not(rules):
    scene = table(A, B, rules=rules)
    for mode in modes_of(referee_of(scene), scene.model("a")):
        must_fight = rules == "star-breach" and mode.name.endswith("assault")
        assert find_route(scene, "a", (10, 18), mode.name).cost == (None if must_fight else 0)


def test_reach_is_a_disc_on_open_ground():
    scene = table(A, B)
    spots, costs, _ = reach_of(referee_of(scene), scene.model("a"))
    assert len(spots) == pytest.approx(math.pi * 25 / 0.25, rel=0.02)
    assert costs.tolist() == pytest.approx([math.dist(spot, (10, 18, 0)) for spot in spots])


def test_an_enemy_sees_an_edge_first_and_then_all_of_a_model():
    scene = table(box("wall", (20, 0.2, 9), (5, 20)), A, model("b", 15, 33))
    (sighting,) = first_sightings_along(layout_of(scene), find_route(scene, "a", (20, 18)))
    assert sighting.first_seen.at[0] == pytest.approx(14.42, abs=0.05)
    assert sighting.first_seen_whole.at[0] == pytest.approx(15.42, abs=0.05)
    assert first_sightings_along(layout_of(scene), find_route(scene, "a", (12, 18)))[0].first_seen is None
