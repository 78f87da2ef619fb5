"""Firing positions give the figures of `find_route` and `attack_odds`."""

import json
import random
from dataclasses import replace

import pytest

import tabletop
from tabletop import bundled
from tabletop.cli import main
from tabletop.scene import Terrain
from tests.planning.one_at_a_time import asked_alone, crowd
from tests.play.warbands import FACTIONS
from tests.tables import A, B, box, model, table

SOLDIER = {
    "stats": {"move": 5, "initiative": 4, "health": 8, "armor": 3},
    "weapons": [{"name": "Rifle", "range": 24, "attacks": 1, "damage": 3}],
}
WALL = box("wall", (0.5, 4, 3), (9, 18))


def assert_agreement(scene, id, step, dice, spots):
    found = tabletop.firing_positions(scene, id, step=step)
    for spot in dice.sample(found.spots, min(len(found.spots), spots)):
        cost, dealt, taken = asked_alone(scene, id, tuple(spot["at"]), found.move)
        assert spot["cost"] == pytest.approx(cost, abs=1e-5)
        for key, expected in (("targets", dealt), ("return_fire", taken)):
            assert {shot["id"]: shot["expected"] for shot in spot[key]} == pytest.approx(expected), spot["at"]


@pytest.mark.parametrize("name", bundled.maps())
def test_random_spots_agree_with_asking_one_at_a_time(name):
    scene, dice = tabletop.load(name), random.Random(name)
    for shooter in dice.sample(scene.models, 2):
        assert_agreement(scene, shooter.id, 1.5, dice, 6)


@pytest.mark.parametrize(("rules", "faction"), FACTIONS)
def test_spots_in_a_crowd_agree_whatever_the_named_rules(rules, faction):
    dice = random.Random(faction)
    scene = crowd(rules, faction, dice)
    assert_agreement(scene, dice.choice(scene.models).id, 1.0, dice, 12)


def test_moving_costs_accuracy_and_running_forbids_the_shot():
    scene = table(A | SOLDIER, B | SOLDIER)
    walking, running = (tabletop.firing_positions(scene, "a", move, 1) for move in (None, "run"))
    assert {shot["mode"] for spot in walking.spots for shot in spot["targets"]} == {"advance"}
    assert walking.staying.dealt() > walking.near((6.5, 19.5, 0)).dealt() > 0
    assert len(running.spots) > len(walking.spots)
    assert not any(spot["targets"] for spot in running.spots)
    assert any("may not shoot" in note for note in running.notes)


def test_the_best_spots_have_a_shot_and_are_apart():
    first, *others = tabletop.firing_positions(table(WALL, A | SOLDIER, B | SOLDIER), "a", step=1).best(3)
    assert first.shot().id == "b"
    assert all(
        first.dealt() - first.taken >= each.dealt() - each.taken - 1e-6 and each.at != first.at for each in others
    )


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ((A, B | SOLDIER), "a has no ranged weapon"),
        ((A | SOLDIER | {"stats": {"move": 5}}, B | SOLDIER), "needs a's initiative"),
        ((A | SOLDIER,), "no enemy"),
        ((A | SOLDIER, model("b", 34, 34) | SOLDIER | {"at": [35.4, 35.4]}), "no shot from anywhere"),
        (
            (
                A | SOLDIER,
                B,
                {"id": "pen", "wall": [[5.3, 17.3], [6.7, 17.3], [6.7, 18.7], [5.3, 18.7], [5.3, 17.3]], "height": 9},
            ),
            "no room",
        ),
    ],
)
def test_what_is_missing_is_named(things, words):
    found = tabletop.firing_positions(table(*things), "a", step=1)
    assert words in " ".join(found.notes)
    assert bool(found.spots) == (words != "no room")


def test_a_model_with_no_weapon_still_learns_who_sees_it():
    spots = tabletop.firing_positions(table(WALL, A, B), "a", step=1).spots
    assert {tuple(spot["seen_by"]) for spot in spots} == {(), ("b",)}


def test_under_another_rulebook_there_are_no_odds():
    found = tabletop.firing_positions(replace(table(A | SOLDIER, B | SOLDIER), rules="breachstorm"), "a", step=2)
    assert any("give no odds" in note for note in found.notes)


def test_the_command(capsys, tmp_path):
    for flags in (["--json"], ["--png", str(tmp_path / "map.png")]):
        with pytest.raises(SystemExit) as stop:
            main(["firing", "refinery", "marksman", "--step", "2", *flags])
        assert not stop.value.code
        printed = capsys.readouterr().out
        assert json.loads(printed)["spots"] if flags == ["--json"] else " wounds on " in printed
    assert (tmp_path / "map.png").exists()


@pytest.mark.parametrize("name", bundled.maps())
def test_on_a_bare_table_the_danger_is_the_odds_of_the_one_enemy(name):
    scene = tabletop.load(name)
    target = replace(scene.models[0], at=(4.5, 4.5, 0.0))
    enemy = replace(next(each for each in scene.enemies_of(target) if each.weapons), at=(16.5, 4.5, 0.0))
    bare = replace(scene, terrain=Terrain(), models=(target, enemy), markers=())
    spots = [each for each in tabletop.threat_map(bare, target.id, 3, wounds=True).spots if each["at"][1] == 4.5]
    for spot in (spots[0], spots[2]):
        taken = asked_alone(bare, target.id, tuple(spot["at"]), None)[2].get(enemy.id, 0)
        assert spot["wounds"] == pytest.approx(taken, abs=1e-3)


def test_more_enemies_and_their_moves_make_a_spot_deadlier_and_a_wall_makes_it_safe():
    def at(*things, place=(5, 19), **options):
        spots = tabletop.threat_map(table(A | SOLDIER, *things), "a", 2, wounds=True, **options).spots
        return next((each["wounds"], each["death"]) for each in spots if tuple(each["at"][:2]) == place)

    gang = [model(f"b{n}", 18, 10 + 3 * n) | SOLDIER for n in range(5)]
    assert at(WALL, B | SOLDIER) == (0, 0)
    assert 0 < at(B | SOLDIER)[0] < at(*gang)[0] <= 8
    assert at(B | SOLDIER)[1] < at(*gang)[1] < 1
    far = model("b", 33, 19) | SOLDIER
    assert at(far)[0] == 0 < at(far, enemies="moved")[0]


def test_ground_that_is_seen_but_out_of_range_is_not_called_hidden():
    scene = table(box("wall", (0.5, 6, 3), (29, 30)), A, model("b", 34, 34) | SOLDIER)
    states = {tuple(each["at"][:2]): each["state"] for each in tabletop.threat_map(scene, "a", 2, in_range=True).spots}
    assert (states[33, 3], states[33, 21], states[3, 9]) == ("out-of-range", "seen", "hidden")
