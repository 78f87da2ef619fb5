import random
import statistics
from dataclasses import replace

import numpy as np
import pytest

import tabletop
from tabletop import SceneError, bundled, check_setup
from tabletop.games import layout_of
from tabletop.geometry.sight.search import HIDDEN
from tabletop.planning.deployment import Priorities, suggest_deployment
from tabletop.planning.deployment_spots import deployment_spots, free_spots
from tabletop.planning.fairness import fairness_of
from tabletop.planning.plan_summaries import compare_plans
from tabletop.rules.sight.layout import ModelBatch
from tabletop.scene.editing.plans import with_plan
from tests.tables import box, model, table

WALL = box("wall", (4, 0.3, 9), (6, 4))
A, B = model("a", 25, 1.5), model("b", 18, 34.5)


def sightings(scene, team):
    pairs = [(enemy, own) for own in scene.models if own.team == team for enemy in scene.enemies_of(own)]
    return int(
        (
            layout_of(scene).prove(*(ModelBatch.of(scene, side) for side in zip(*pairs, strict=True)))[0].verdicts
            != HIDDEN
        ).sum()
    )


def at_random(scene, team, spots, dice):
    placed = [each for each in scene.models if each.team != team]
    for each in (each for each in scene.models if each.team == team):
        free = spots[each.id][free_spots(scene, each, spots[each.id], placed)]
        placed.append(replace(each, at=tuple(free[dice.randrange(len(free))].tolist())))
    return scene.with_models(*placed)


@pytest.mark.parametrize("name", bundled.maps())
def test_the_suggestion_is_legal_and_seen_less_than_chance(name):
    scene, dice = tabletop.load(name), random.Random(1)
    team = scene.teams[0]
    suggested = suggest_deployment(scene, team).scene
    spots = {each.id: deployment_spots(scene, each) for each in scene.models if each.team == team}
    assert check_setup(suggested).faults == ()
    median = statistics.median(sightings(at_random(scene, team, spots, dice), team) for _ in range(100))
    assert sightings(suggested, team) < median


@pytest.mark.parametrize("name", bundled.maps())
def test_every_bundled_map_is_fair(name):
    assert fairness_of(tabletop.load(name)).remarks == []


def test_each_place_has_its_reason_and_pinned_models_stay():
    scene = table(WALL, A, B, model("boss", 30, 1.5, team="red", locked=True))
    suggestion = suggest_deployment(scene, "Red")
    assert suggestion.scene.model("boss") == scene.model("boss")
    assert not tabletop.line_of_sight(suggestion.scene, "b", "a").visible
    assert suggestion.reasons["a"].startswith("Hidden from every enemy")


def test_priorities_trade_shelter_for_the_objective():
    scene = table(WALL, A, B, marker=[{"id": "relic", "at": [30, 10]}])
    suggestion = suggest_deployment(scene, "red", Priorities(hidden=0, fire=0, objectives=1))
    assert np.allclose(suggestion.scene.model("a").at, (30, 2.25, 0), atol=0.3)
    assert "relic" in suggestion.reasons["a"]


def test_deploying_first_hides_from_the_whole_zone():
    suggestion = suggest_deployment(table(box("wall", (8, 0.3, 9), (6, 3.3)), A), "red")
    assert suggestion.reasons["a"].startswith("Hidden from the whole of the enemy's zone")


def test_a_force_that_does_not_fit_gets_a_reason():
    zone = {"id": "pen", "kind": "deployment", "team": "red", "outline": [[0, 0], [2.5, 0], [2.5, 1.3], [0, 1.3]]}
    force = [model(f"m{n}", 3 + 2 * n, 9, team="red") for n in range(3)]
    with pytest.raises(SceneError, match="does not fit pen: there was room for 2 of 3 models"):
        suggest_deployment(table(*force, B, zone=[zone]), "red")


def test_named_plans_are_compared():
    scene = table(WALL, A, B)
    kept = with_plan(suggest_deployment(scene, "red").scene, "careful").with_models(scene.model("a"))
    assert [(each.plan, each.hidden) for each in compare_plans(kept, "red")] == [("as it stands", 0), ("careful", 1)]


def test_in_a_large_game_a_reason_names_even_the_furthest_enemy_that_sees():
    behind_a_wall = [model(f"near-{n}", 1 + 1.5 * n, 9) for n in range(17)]
    things = box("wall", (30, 0.5, 9), (15, 7)), *behind_a_wall, model("far", 71, 2), model("a", 2, 2)
    zone = {"id": "home", "kind": "deployment", "team": "red", "outline": [[0, 0], [6, 0], [6, 4], [0, 4]]}
    scene = table(*things, board={"size": [72, 24]}, zone=[zone])
    assert suggest_deployment(scene, "red").reasons["a"].startswith("Seen only by far;")
    sheltered = table(*things, box("screen", (0.3, 1.6, 9), (6.5, 0.8)), board={"size": [72, 24]}, zone=[zone])
    assert suggest_deployment(sheltered, "red").reasons["a"].startswith("Hidden from every enemy;")
