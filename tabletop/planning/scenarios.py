"""Lays a scenario's zones and objectives on a table, and swaps its sides."""

import math
from dataclasses import replace

import numpy as np

from ..games import referee_of, ruleset_of
from ..geometry import Floats
from ..rules.setup.checks import check
from ..rules.setup.scenario import Scenario, with_objectives, with_zone
from ..rules.setup.zones import area_covered_by, zones_of
from ..rules.turns.scoring import scenario_rule
from ..scene import Model, Scene, SceneError, reading
from ..scene.editing.floors import on_nearest_floor
from ..scene.editing.things import fresh_id
from ..scene.names import pick
from ..scene.plan import PlannedPlace
from ..scene.vocabulary import COLOURS, RESERVE
from .deployment_spots import deployment_spots, free_spots, steady_spots


def scenarios_of(scene: Scene) -> tuple[Scenario, ...]:
    return ruleset_of(scene).setup.scenarios


def scenario_named(scene: Scene, name: str) -> Scenario:
    known = {scenario.name: scenario for scenario in scenarios_of(scene)}
    with reading(scene.title):
        return known[pick(name, known, "scenario")]


def with_scenario(scene: Scene, name: str) -> Scene:
    """The scene with the named scenario's deployment zones and objectives in place of its own. Models stay put."""
    scenario = scenario_named(scene, name)
    teams = list(dict.fromkeys([*scene.teams, *COLOURS]))[: scenario.players]
    scene = replace(
        scene,
        scenario=scenario.name,
        zones=tuple(zone for zone in scene.zones if zone.kind not in ("deployment", "objective")),
        markers=tuple(marker for marker in scene.markers if marker.kind != "objective"),
    )
    for team, shape in zip(teams, scenario.zones(scene.board), strict=True):
        scene = with_zone(scene, f"{team}-start", "deployment", shape, team)
    return with_objectives(scene, scenario.objectives(scene.board), teams)


def sides_swapped(scene: Scene) -> Scene:
    """The scene with each team given the next one's zones and markers, its models and plans turned to follow."""
    zones = {team: found for team in scene.teams if (found := zones_of(referee_of(scene), team))}
    if len(zones) < 2:
        raise SceneError(f"{scene.title}: there must be two teams with deployment zones to swap")
    teams = list(zones)
    takes = dict(zip(teams, teams[1:] + teams[:1], strict=True))
    heir = {old: new for new, old in takes.items()}
    middle = np.array([scene.board.width, scene.board.depth]) / 2
    centres = {team: area_covered_by(own).centroid.coords[0] for team, own in zones.items()}
    bearings = {team: np.angle((centre - middle) @ (1, 1j)) for team, centre in centres.items()}

    def followed(model: Model) -> Model:
        return _turned(scene, model, middle, bearings[takes[model.team]] - bearings[model.team])

    def followed_place(place: PlannedPlace) -> PlannedPlace:
        model = next((each for each in scene.everyone if each.id == place.model and each.team in zones), None)
        there = model and followed(replace(model, at=place.at, turn=place.turn))
        return replace(place, at=there.at, turn=there.turn) if there else place

    turned = [followed(model) for model in scene.models if model.team in zones]
    swapped = replace(
        scene.with_models(*turned),
        plans=tuple(replace(plan, places=tuple(map(followed_place, plan.places))) for plan in scene.plans),
        zones=tuple(replace(zone, team=heir.get(zone.team or "", zone.team)) for zone in scene.zones),
        markers=tuple(replace(marker, team=heir.get(marker.team or "", marker.team)) for marker in scene.markers),
    )
    return with_models_made_legal(swapped)


def _turned(scene: Scene, model: Model, middle: Floats, radians: float) -> Model:
    point = (model.at[:2] - middle) @ (1, 1j) * np.exp(1j * radians)
    x, y = (middle + np.array([point.real, point.imag])).round(6).tolist()
    turn = round(model.turn + math.degrees(radians), 6) % 360
    return on_nearest_floor(scene.terrain, replace(model, at=(x, y, model.at[2]), turn=turn))


def with_models_made_legal(scene: Scene) -> Scene:
    """The scene with each model that is at fault moved to the nearest legal place in its zone, if there is one."""
    at_fault = {id for fault in check(referee_of(scene)).faults for id in fault.ids}
    settled = [model for model in scene.models if model.id not in at_fault]
    for model in (model for model in scene.models if model.id in at_fault and zones_of(referee_of(scene), model.team)):
        spots = steady_spots(scene, model, deployment_spots(scene, model))
        spots = spots[free_spots(scene, model, spots, settled)]
        nearest = tuple(spots[np.linalg.norm(spots - model.at, axis=1).argmin()].tolist()) if len(spots) else model.at
        settled.append(replace(model, at=nearest))
    return scene.with_models(*settled)


def ready_table(scene: Scene, scenario: str | None) -> Scene:
    """The table with that scenario laid out and its models in their zones. A further player gets a copy of a force."""
    if scenario is None:
        return scene
    fielded = [team for team in scene.teams if any(each.team == team for each in scene.everyone)]
    scene = with_scenario(scene, scenario)
    for number, team in enumerate(scene.teams[: scenario_named(scene, scenario).players]):
        for model in (
            [] if team in fielded else [it for it in scene.everyone if it.team == fielded[number % len(fielded)]]
        ):
            copy = replace(model, id=fresh_id(scene, f"{team}-{model.id}"), team=team, off_table=RESERVE)
            scene = scene.with_everyone((*scene.everyone, replace(copy, name=f"{team.capitalize()} {model.label}")))
    return with_models_made_legal(scene)


def goal_of(scene: Scene, scenario: str | None) -> str:
    """How that scenario is won, in a sentence or two. None is the game with no scenario."""
    rule = scenario_rule(ruleset_of(scene).named, scene, scenario or "")
    return rule.text if rule else ruleset_of(scene).turns.usual_goal
