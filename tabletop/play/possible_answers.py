"""The answers worth trying for a question, legal or not, and the words that describe them."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
import scipy
import shapely

from ..games import ruleset_of
from ..geometry import Floats, Vec
from ..rules.attacks.attack_rules import weapons_and_powers
from ..rules.attacks.attack_sheet import template_of
from ..rules.attacks.odds import odds_if_known
from ..rules.movement.likely_spots import against_terrain, nearest_to
from ..rules.movement.modes import STEP, Mover
from ..rules.movement.routes import mover_for
from ..rules.places import rounded_point
from ..rules.setup.zones import deployment_area
from ..rules.spots import are_vacant, resting_spots, size_of, spread_out, volumes_at
from ..rules.templates.aiming import aim_to_catch
from ..rules.turns import Question, Table
from ..rules.turns.deployment import DEPLOYMENT
from ..rules.turns.moves import route_for, spot_name
from ..scene import Model, Option
from .action import Action

# How many places are tried across an area, across a move's reach, and beside each marker.
_SPREAD, _ACROSS_A_REACH, _BESIDE = 16, 32, 4
# How many are tried against terrain, and towards how many of the places that score.
_SHELTERED, _GOALS = 10, 4
_KEPT_OFF = 1.0  # inches by which a move that is not into contact may have to miss an enemy
# How many of the spots nearest to a point are spread over, for a place that must be near it.
_NEAREST = 150
# For a figure that no profile gives. Any other may be played.
_NUMBERS = range(1, 11)
# Inches from a model to the places tried around it, and between those tried for terrain.
_AROUND, _TERRAIN_STEP = 3.0, 3.0


def possible_answers(action: Action) -> Iterator[Option]:
    """An option for each, without repeats. They come one by one, the cheapest to try first."""
    question, found = action.question, list[Option]()
    assert question is not None
    for option in map(question.option, _answers(action.table, question)):
        if option not in found:
            found.append(option)
            yield option


def _answers(table: Table, question: Question) -> Iterator[Any]:
    if question.choices:
        yield from (each.value for each in question.choices)
    elif question.attack:
        yield from ({each.key: number for each in question.attack.missing} for number in _NUMBERS)
    elif question.kind == "path":
        yield from _destinations(table, question, table[question.model or ""])
    elif question.kind == "place":
        yield from map(rounded_point, _places(table, question))
    elif question.kind == "yes-no":
        yield from (False, True)
    elif question.kind == "number" and question.default is None:
        yield from _NUMBERS
    elif question.kind != "text":
        yield None


def _destinations(table: Table, question: Question, model: Model) -> Iterator[Vec]:
    """Where it stands, against each enemy in reach, towards what scores, against terrain, and across its reach.

    If it must reach an enemy, only against that one.
    """
    mover, allowance = mover_for(table.referee, model, question.mode), question.allowance or 0
    if question.target:
        yield next(_contacts(table, model, mover, [table[question.target]], allowance), model.at)
        return
    yield model.at
    reach = mover.reach(allowance)
    if not len(reach.spots):
        return
    tree, enemies = scipy.spatial.KDTree(reach.spots), table.scene.enemies_of(model)
    # A search for a way that does not exist is slow, so it is made only if the reach comes near.
    near = [each for each in enemies if tree.query(each.at)[0] <= max(each.base) + max(model.base) + _KEPT_OFF]
    yield from _contacts(table, model, mover, near, allowance)
    for shape in _goals(table, model):
        yield from map(rounded_point, nearest_to(shape, model, reach.spots))
    gaps, nearest = tree.query(sheltered := against_terrain(table.layout, model))
    more = 0.0 if table.ruleset.schema.cube else gaps
    sheltered = sheltered[(gaps <= STEP) & (reach.costs[nearest] + more <= allowance)]
    yield from map(rounded_point, spread_out(sheltered, _SHELTERED))
    yield from map(rounded_point, spread_out(reach.spots, _ACROSS_A_REACH, np.array(model.at)))


def _contacts(table: Table, model: Model, mover: Mover, enemies: list[Model], allowance: float) -> Iterator[Vec]:
    # Cubes are not inches, but a search of them is quick.
    near = (each for each in enemies if table.ruleset.schema.cube or table.are_within(model, each, allowance))
    routes = (mover.route_to_enemy(enemy, allowance) for enemy in near)
    return (rounded_point(route.to) for route in routes if route.cost is not None)


def _goals(table: Table, model: Model) -> list[shapely.Geometry]:
    """The nearest enemy, and the nearest places that score."""
    here, enemies = shapely.Point(model.at[:2]), [shapely.Point(each.at[:2]) for each in table.scene.enemies_of(model)]
    places = [each.shape for each in ruleset_of(table.scene).turns.scoring_places(table, model)]
    return [*sorted(enemies, key=here.distance)[:1], *sorted(places, key=here.distance)[:_GOALS]]


def aim_at(table: Table, question: Question, enemy: Model) -> Vec:
    """The answer to a question about a template that stands for that enemy: an allowed place that catches it."""
    shooter, template = table[question.model or ""], question.template
    weapons = weapons_and_powers(ruleset_of(table.scene).attacks, table.referee, shooter)
    weapon = next((each for each in weapons if each.name == question.weapon), None)
    if not (template and weapon) or table.ruleset.schema.cube:
        return enemy.at
    reach = table.ruleset.named.on(table.referee, shooter, weapon=weapon).weapon.figures.get("range", np.inf)
    return aim_to_catch(shooter, enemy, partial(template_of, table.referee, template, shooter, weapon), reach)


def _places(table: Table, question: Question) -> Iterator[Iterable[float]]:
    scene = table.scene
    if question.model is None:
        yield from filter(None, [question.near])
        grid = np.mgrid[0 : scene.board.width : _TERRAIN_STEP, 0 : scene.board.depth : _TERRAIN_STEP, 0:1]
        yield from spread_out(grid.reshape(3, -1).T, grid.size)
        return
    model = table[question.model]
    if question.stands:
        spots = resting_spots(table.layout, size_of(model), STEP)
        spots = spots[are_vacant(table.layout, model, spots)]
        if question.near:
            nearest = spots[np.linalg.norm(spots - question.near, axis=1).argsort(kind="stable")[:_NEAREST]]
            yield from (*nearest[:_BESIDE], *spread_out(nearest, _SPREAD))
        yield from spread_out(inside := _in_zone(table, model, spots), _SPREAD)
        if table.game.phase == DEPLOYMENT and len(inside):
            yield from (nearest_to(shape, model, inside)[-1] for shape in _goals(table, model))
            yield from spread_out(_in_zone(table, model, against_terrain(table.layout, model)), _SHELTERED)
        for marker in scene.markers:
            yield from spots[np.linalg.norm(spots - marker.at, axis=1).argsort(kind="stable")[:_BESIDE]]
        yield from spread_out(spots, _SPREAD)
    else:
        yield from (aim_at(table, question, enemy) for enemy in scene.enemies_of(model))
        angles, inches = np.linspace(0, 2 * np.pi, 8, endpoint=False), question.allowance or _AROUND
        yield from model.at + inches * np.c_[np.cos(angles), np.sin(angles), 0 * angles]


def _in_zone(table: Table, model: Model, spots: Floats) -> Floats:
    zone = deployment_area(table.referee, model.team)
    return spots[table.ruleset.setup.are_in_zone(zone, volumes_at(size_of(model), spots))]


def described(action: Action, option: Option) -> Option:
    """The answer with its "text", and with the "cost" of a move or the wounds "expected" of an attack."""
    question, table = action.question, action.table
    assert question is not None
    answer = question.answer_in(option)
    choice = next((each for each in question.choices if each.value == answer), None)
    figures = "".join(f", with {n} for {key.partition(': ')[2]}" for key, n in option.get("adjust", {}).items())
    if option["kind"] == "move":
        route = route_for(table.referee, option["model"], question.mode, answer)
        text = f"Move {route.model} to {spot_name(table, route.to)}"
        return option | {"at": list(rounded_point(route.to)), "text": text, "cost": route.cost and round(route.cost, 6)}
    if option["kind"] == "attack":
        attack = choice.attack if choice and choice.attack else answer
        text = f"{attack.attacker} attacks {attack.target} with the {attack.weapon}"
        odds = odds_if_known(attack, table.scene.rules)
        return option | {"text": text + figures, "expected": odds and odds.to_dict()["expected"]}
    if option["kind"] == "roll":
        return option | {"text": f"Roll: {question.text}{figures}"}
    if option["kind"] == "place":
        words = spot_name(table, answer)
    elif isinstance(answer, bool) or answer is None:
        words = {True: "yes", False: "no", None: "let the program roll"}[answer]
    else:
        words = (choice and choice.label) or str(answer)
    return option | {"text": f"{question.text}{'' if question.text.endswith('?') else ':'} {words}"}
