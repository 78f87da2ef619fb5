"""The deployment phase: who goes first, its offers and actions, and lining models up in their zones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from ...geometry import AT_LIMIT, Vec
from ...geometry.volume import outer_radius
from ...scene import Model, Scene, Zone
from ...scene.positions import floors_at
from ...scene.vocabulary import RESERVE
from ..places import rounded_point
from ..referee import Referee
from ..setup.zones import area_covered_by, deployment_area, nearest_edge, why_not_deployed
from ..wording import listed
from .moves import ask_spot, at_spot, spot_name, why_no_room
from .offers import Actions, Offer
from .questions import Choice
from .table import Table
from .turn_rules import TurnRules

DEPLOYMENT, _NO_ROOM = "deployment", "no room to deploy"
_ELBOW_ROOM = 0.2


def roll_off(table: Table, teams: Sequence[str], sides: int) -> tuple[str, ...]:
    """The teams in order of a die roll each, highest first. Those who tie roll again."""
    if len(teams) < 2:
        return tuple(teams)
    rolls = {team: table.die(f"roll-off, {team}", sides) for team in teams}
    ties = ([team for team in teams if rolls[team] == face] for face in range(sides, 0, -1))
    return tuple(team for tied in ties for team in roll_off(table, tied, sides))


def open_deployment(table: Table, order: Sequence[str]) -> None:
    table.update(teams=tuple(order), phase=DEPLOYMENT, turn=order[0])
    table.say(f"{order[0]} deploys first.")


def choose_zones(table: Table, choosers: Sequence[str]) -> None:
    """Lets those teams in turn pick their deployment zones, unless models already stand in them."""
    scene = table.scene
    zones = {team: own for team in table.game.teams if (own := [it for it in _drawn(scene) if it.team == team])}
    if scene.models or len(zones) < len(table.game.teams):
        return
    sides, takes = {team: _side_of(scene, own) for team, own in zones.items()}, dict[str, str]()
    for team in dict.fromkeys((*choosers, *table.game.teams)):
        free = sorted((owner for owner in zones if owner not in takes), key=lambda owner: owner != team)
        choices = [Choice(owner, sides[owner]) for owner in (free if team in choosers else free[:1])]
        takes[table.pick(team, "Where do you deploy?", choices)] = team
    if any(owner != team for owner, team in takes.items()):
        table.scene = replace(
            scene,
            zones=tuple(replace(zone, team=takes.get(zone.team or "", zone.team)) for zone in scene.zones),
            markers=tuple(replace(each, team=takes.get(each.team or "", each.team)) for each in scene.markers),
        )
        table.lines += [f"{team} takes {sides[owner].lower()}." for owner, team in takes.items()]


def _drawn(scene: Scene) -> list[Zone]:
    return [zone for zone in scene.zones if zone.kind == DEPLOYMENT]


def _side_of(scene: Scene, zones: list[Zone]) -> str:
    return f"The {nearest_edge(scene.board, area_covered_by(zones).centroid)[0]} side"


def lined_up(referee: Referee, ids: Sequence[str]) -> Scene:
    """The scene with those models from the tray on free spots in their zones. Any that find none stay in the tray."""
    for model in [each for each in referee.scene.tray if each.id in ids]:
        for spot in _spots_in_zone(referee, model):
            if not why_not_deployed(referee, replace(model, at=spot)) and not why_no_room(referee.layout, model, spot):
                referee = referee.on(at_spot(referee.scene, model, spot))
                break
    return referee.scene


def _spots_in_zone(referee: Referee, model: Model) -> Iterator[Vec]:
    """Spots in the model's deployment area from its middle outwards, leaving out those that are plainly taken."""
    zone, radius = deployment_area(referee, model.team), outer_radius(model.volume)
    left, near, right, far = zone.bounds
    grid = np.mgrid[left + radius : right - radius + AT_LIMIT : 0.5, near + radius : far - radius + AT_LIMIT : 0.5]
    grid = grid.reshape(2, -1).T
    grid = grid[shapely.contains_xy(zone, *grid.T)]
    for other in referee.scene.models:
        grid = grid[np.hypot(*(grid - other.at[:2]).T) >= radius + outer_radius(other.volume) + _ELBOW_ROOM]
    for x, y in grid[np.argsort(np.hypot(*(grid - zone.centroid.coords[0]).T), kind="stable")]:
        yield rounded_point((x, y, floors_at(referee.scene.terrain, model, x, y)[0]))


def deployment_offers(table: Table, turns: TurnRules) -> Iterator[Offer]:
    waiting = _waiting(table, turns)
    if waiting:
        yield Offer("line-up", "Line up the rest")
    why_not = f"{listed(waiting)} must still be deployed." * bool(waiting)
    yield Offer("finish-deploying", "Finish deploying", why_not=why_not)
    yield from (Offer("deploy", "Deploy", model.id, "place") for model in _deployable(table))


def deployment_actions(turns: TurnRules) -> Actions:
    line_up, finish = partial(_line_up, turns=turns), partial(_finish, turns=turns)
    return {"deploy": _deploy, "line-up": line_up, "finish-deploying": finish}


def _deployable(table: Table) -> list[Model]:
    return [each for each in table.scene.everyone if each.team == table.game.turn and each.off_table in (None, RESERVE)]


def _waiting(table: Table, turns: TurnRules) -> list[str]:
    """The ids of the models that the team must still deploy. One for which no room was found is excused."""
    waiting = (model.id for model in _deployable(table) if model.off_table and not turns.may_wait(table, model))
    return [id for id in waiting if id not in table.recall(_NO_ROOM)]


def _deploy(table: Table, id: str) -> None:
    spot = ask_spot(table, id, f"Deploy {id}")
    why_not = why_not_deployed(table.referee, replace(table[id], at=spot))
    table.require(not why_not, why_not)
    table.put(id, spot)
    table.say(f"{id} deploys at {spot_name(table, spot)}.")


def _line_up(table: Table, turns: TurnRules) -> None:
    ids = _waiting(table, turns)
    table.scene = lined_up(table.referee, ids)
    table.lines += [f"{id} deploys." if table.is_on(id) else f"There is no room for {id}." for id in ids]
    table.remember(_NO_ROOM, [*table.recall(_NO_ROOM), *(id for id in ids if not table.is_on(id))])


def _finish(table: Table, turns: TurnRules) -> None:
    table.say(f"{table.game.turn} has deployed.")
    if table.game.turn == table.game.teams[-1]:
        turns.begin(table)
    else:
        table.update(turn=table.teams_after(table.game.turn)[0])
