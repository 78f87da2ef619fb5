"""A spot is safe only if it is so from wherever the enemy may go."""

import math
import random

import pytest

import tabletop
from tabletop import find_route, line_of_sight, threat_map
from tests.planning.seeded import GAMES, cluttered
from tests.planning.test_threat import spot
from tests.random_moves import try_random_moves
from tests.tables import box, model, table

A, BOARD = model("a", 1, 23), {"size": [24, 24]}


def slotted_wall(x, width):
    """A wall across the board, 6" thick and too tall to climb, with one slot straight through it."""
    sides = {"west": (0, x - width / 2), "east": (x + width / 2, 24)}
    return [box(id, (right - left, 6, 9), ((left + right) / 2, 14)) for id, (left, right) in sides.items()]


@pytest.mark.parametrize("enemies", ["moved", "zone"])
@pytest.mark.parametrize("seed", range(3))
def test_a_slot_is_looked_through_from_the_one_strip_that_lines_up_with_it(enemies, seed):
    dice = random.Random(seed)
    x = dice.choice((9, 11, 13))
    enemy = model("b", x + dice.choice((-1, 1)) * dice.uniform(3, 4.5), dice.uniform(1, 2), stats={"move": 5})
    scene = table(*slotted_wall(x, 0.04), A, enemy, board=BOARD, zone=[_zone((0, 0), (24, 3))])
    assert not line_of_sight(scene.moved("a", (x, 21)), "b", "a").visible
    found = threat_map(scene, "a", step=2, enemies=enemies)
    assert [spot(found, x + aside, 21)["state"] for aside in (-2, 0, 2)] == ["hidden", "seen", "hidden"]


def _zone(low, high):
    outline = [[*low], [high[0], low[1]], [*high], [low[0], high[1]]]
    return {"id": "blue-zone", "kind": "deployment", "team": "blue", "outline": outline}


@pytest.mark.parametrize(("move", "state"), [(4.1, "hidden"), (4.7, "seen")])
def test_a_move_must_be_long_enough_to_reach_the_slot(move, state):
    scene = table(*slotted_wall(11, 0.04), A, model("b", 16, 9, stats={"move": move}), board=BOARD)
    assert spot(threat_map(scene, "a", step=2, enemies="moved"), 11, 21)["state"] == state


@pytest.mark.parametrize(("traits", "state"), [((), "hidden"), (("ladder",), "seen")])
def test_a_roof_counts_after_a_move_only_if_there_is_a_way_up(traits, state):
    things = box("wall", (24, 0.3, 3), (12, 12)), box("tower", (2, 2, 4), (12, 6), *traits)
    scene = table(*things, A, model("b", 12, 4, stats={"move": 6}), board=BOARD, zone=[_zone((0, 0), (24, 8))])
    assert (find_route(scene, "b", (12, 6, 4)).in_reach, line_of_sight(scene, "b", "a").visible) == (
        bool(traits),
        False,
    )
    assert spot(threat_map(scene, "a", step=2, enemies="moved"), 11, 21)["state"] == state
    assert spot(threat_map(scene, "a", step=2, enemies="zone"), 11, 21)["state"] == "seen"


def test_range_is_measured_from_the_end_of_the_move():
    enemy = model("b", 12, 12, stats={"move": 3}, weapons=[{"name": "Pistol", "range": 4}])
    for each in threat_map(table(A, enemy, board=BOARD), "a", step=1, enemies="moved", in_range=True).spots:
        beyond = math.dist(each["at"], (12, 12, 0)) - (3 + 4 + 1)
        assert 0 < beyond < 0.15 or bool(each["seen_by"]) == (beyond <= 0), each


@pytest.mark.parametrize("rules", GAMES)
def test_random_moves_see_no_spot_that_was_called_safe(rules):
    scene = cluttered(3, rules)
    outcome = try_random_moves(scene, scene.model("a"), count=45, seed=1, step=2)
    assert (outcome.moves, outcome.faults) == (45, [])
    assert outcome.unproved_share < 0.02


def test_random_moves_do_catch_out_a_map_of_enemies_who_stand_still(monkeypatch):
    monkeypatch.setattr(tabletop, "threat_map", lambda scene, id, step, **_: threat_map(scene, id, step))
    scene = cluttered(3, "star-breach")
    assert try_random_moves(scene, scene.model("a"), count=6, seed=1, step=2).faults
