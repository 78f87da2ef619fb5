import json
import math
import random
from dataclasses import replace

import numpy as np
import pytest

from tabletop import SceneError, line_of_sight, threat_map
from tabletop.planning.threat_builder import coverage_maps, threat_maps
from tabletop.planning.threat_map import MapQuestion
from tests.planning.seeded import GAMES, cluttered
from tests.tables import box, model, table

WALL = box("wall", (12, 0.3, 9), (18, 18))
A, B = model("a", 3, 3), model("b", 18, 22, stats={"move": 9})


def spot(found, x, y, z=0):
    return next(each for each in found.spots if each["at"] == [x, y, z])


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", [1, 2])
def test_the_map_equals_single_rulings(rules, seed):
    scene = cluttered(seed, rules)
    spots = threat_map(scene, "a", step=1.5, cover=True).spots
    for each in random.Random(seed).sample(spots, 50):
        there = scene.moved("a", each["at"])
        seeing = [ruling for enemy in "bcd" if (ruling := line_of_sight(there, enemy, "a")).visible]
        state = "hidden" if not seeing else "covered" if all(ruling.in_cover for ruling in seeing) else "open"
        assert (each["seen_by"], each["state"]) == ([ruling.viewer for ruling in seeing], state), each


def test_there_is_a_spot_on_every_floor_with_room():
    found = threat_map(table(box("bridge", (4, 4, 0.2), (10, 10, 3)), WALL, A, B), "a", step=2)
    assert [each["at"][2] for each in found.spots if each["at"][:2] == [9, 9]] == [0, 3.2]
    assert len(found.spots) == 18 * 18 + 4
    assert json.loads(json.dumps(found.to_dict()))["size"]["height"] == 1.5


def test_no_spot_overlaps_a_wall_a_base_or_the_edge():
    at = threat_map(table(WALL, A, B), "a").at
    assert at[:, :2].min() == 0.75
    assert np.hypot(*(at[:, :2] - (18, 22)).T).min() >= 1
    assert np.abs(at[(np.abs(at[:, 0] - 18) < 6) & (at[:, 2] == 0), 1] - 18).min() >= 0.65


def test_range_limits_who_counts():
    scene = table(A, {**B, "weapons": [{"name": "Pistol", "range": 8}]})
    for each in threat_map(scene, "a", step=1, in_range=True).spots:
        assert bool(each["seen_by"]) == (math.dist(each["at"], (18, 22, 0)) <= 9)


def test_range_is_in_cubes_where_the_game_is():
    scene = table(
        model("a", 20, 20), model("b", 1.5, 1.5, weapons=[{"name": "Pistol", "range": 2}]), rules="halo-flashpoint"
    )
    found = threat_map(scene, "a", step=1, in_range=True)
    assert found.at[found.seen[:, 0], :2].max() == 8.5


def test_an_enemy_that_moves_sees_round_the_wall():
    scene = table(WALL, A, B)
    standing, moved = (threat_map(scene, "a", step=2, enemies=enemies) for enemies in ("standing", "moved"))
    assert (spot(standing, 17, 15)["seen_by"], spot(moved, 17, 15)["seen_by"]) == ([], ["b"])
    assert (moved.seen >= standing.seen).all()
    assert max(math.dist(place, (18, 22, 0)) for place in moved.to_dict()["viewers"]["b"]) <= 9


@pytest.mark.parametrize("enemies", [[B], []])
def test_an_enemy_yet_to_deploy_may_be_anywhere_in_its_zone(enemies):
    found = threat_map(table(box("wall", (30, 0.3, 9), (18, 18)), A, *enemies), "a", step=2, enemies="zone")
    assert found.positions[0][:, 1].min() >= 33.5
    assert (spot(found, 17, 17)["state"], spot(found, 3, 15)["state"]) == ("hidden", "seen")


def test_assault_reach_follows_routes():
    found = threat_map(table(WALL, A, {**B, "stats": {"move": 4}}), "a", step=1, assault=True)
    assert [bool(spot(found, 18.5, y)["assaulted_by"]) for y in (30.5, 31.5, 16.5)] == [True, False, False]


def test_an_assault_needs_sight_from_someone():
    things = box("post", (3, 0.3, 9), (18, 20)), A, B
    alone, helped = (threat_map(table(*things, *more), "a", 1, assault=True) for more in ([], [model("c", 5, 10)]))
    assert (spot(alone, 18.5, 18.5)["assaulted_by"], spot(helped, 18.5, 18.5)["assaulted_by"]) == ([], ["b"])


def test_the_reverse_map_shows_blind_spots():
    *_, found = coverage_maps(table(WALL, A, B), "blue", MapQuestion(step=2))
    assert (spot(found, 17, 15)["seen_by"], spot(found, 17, 25)["seen_by"]) == ([], ["b"])


def test_maps_come_coarse_first_and_agree_with_the_last():
    scene = cluttered(1, "star-breach")
    first, *_, last = threat_maps(scene, scene.model("a"), MapQuestion())
    assert (first.cell, last.cell, last.progress) == (2, 0.5, 1)
    finished = last.spots
    assert all(each in finished for each in first.spots)


def test_an_unproved_enemy_is_never_safe():
    found = threat_map(table(WALL, A, B), "a", step=2)
    assert "hidden" not in {each["state"] for each in replace(found, unproved=~found.seen).spots}


def test_a_model_with_no_enemies_is_hidden_everywhere():
    assert {each["state"] for each in threat_map(table(A), "a", step=3, cover=True, assault=True).spots} == {"hidden"}


@pytest.mark.parametrize("step", [0, -1, math.nan, "wide"])
def test_a_step_must_be_a_size(step):
    with pytest.raises(SceneError, match="step"):
        threat_map(table(A, B), "a", step)


@pytest.mark.parametrize("step", [0.001, 0.03])
def test_too_fine_a_step_names_the_finest(step):
    with pytest.raises(SceneError, match=r'finest that would is 0\.04"'):
        threat_map(table(A, B), "a", step)


@pytest.mark.parametrize("enemies", ["moved", "zone"])
def test_no_early_map_calls_safe_what_the_last_does_not(enemies):
    scene = table(box("wall", (30, 0.3, 9), (18, 18)), WALL | {"id": "inner", "at": [18, 20]}, A, B)
    *early, last = threat_maps(scene, scene.model("a"), MapQuestion(1.0, enemies, cover=True))
    states = {tuple(each["at"]): each["state"] for each in last.spots}
    safe = [each for found in early for each in found.spots if each["state"] in ("hidden", "covered")]
    assert safe
    assert all(states[tuple(each["at"])] == each["state"] for each in safe)
