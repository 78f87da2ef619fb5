"""Who deploys first, and where."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from ...geometry.vectors import Vec
from ...geometry.volume import outer_radius
from ...scene.model import Model
from ...scene.positions import floors_at
from ...scene.scene import Scene
from ...scene.vocabulary import RESERVE
from ..handbooks import set_up_of
from ..setting_up.checks import ground_of, zones_of
from ..sight.verdicts import layout_of
from ..wording import listed
from .moving import ask_spot, at_spot, spot_name, why_no_room
from .table import Table, tidy
from .turns import Choice, Turns, choice_for

DEPLOYMENT = "deployment"
_ELBOW_ROOM = 0.2


def roll_off(table: Table, teams: Sequence[str], sides: int) -> tuple[str, ...]:
    """Highest first. Those who tie roll again."""
    if len(teams) < 2:
        return tuple(teams)
    rolls = {team: table.die(f"roll-off, {team}", sides) for team in teams}
    ties = ([team for team in teams if rolls[team] == face] for face in range(sides, 0, -1))
    return tuple(team for tied in ties for team in roll_off(table, tied, sides))


def open_deployment(table: Table, order: Sequence[str]) -> None:
    table.update(teams=tuple(order), phase=DEPLOYMENT, turn=order[0])
    table.say(f"{order[0]} deploys first.")


def home_ground(scene: Scene, team: str) -> shapely.Geometry:
    """A team with no zone, such as a third one, has the whole board."""
    zones = zones_of(scene, team)
    return ground_of(zones) if zones else scene.board.outline


def why_not_deployed(scene: Scene, model: Model) -> str:
    is_inside = set_up_of(scene).are_in_zone(home_ground(scene, model.team), np.array([model.volume]))[0]
    return why_cube_full(scene, model) if is_inside else f"{model.id} is not within {model.team}'s deployment zone."


def why_cube_full(scene: Scene, model: Model) -> str:
    mates = np.reshape([each.at for each in scene.models if each.team == model.team and each.id != model.id], (-1, 3))
    has_room = set_up_of(scene).have_room(layout_of(scene), np.array([model.at]), mates)[0]
    return "" if has_room else f"That cube holds no more of {model.team}'s models."


def lined_up(scene: Scene, ids: Sequence[str]) -> Scene:
    """Those models from the tray, on free spots in their zones. Any that find none stay in the tray."""
    for model in [each for each in scene.tray if each.id in ids]:
        for spot in _spots_in_zone(scene, model):
            if not why_not_deployed(scene, replace(model, at=spot)) and not why_no_room(scene, model, spot):
                scene = at_spot(scene, model, spot)
                break
    return scene


def _spots_in_zone(scene: Scene, model: Model) -> Iterator[Vec]:
    """From its middle outwards, leaving out those that are plainly taken."""
    zone, radius = home_ground(scene, model.team), outer_radius(model.volume)
    left, near, right, far = zone.bounds
    grid = (
        np.mgrid[left + radius : right - radius + 1e-6 : 0.5, near + radius : far - radius + 1e-6 : 0.5]
        .reshape(2, -1)
        .T
    )
    grid = grid[shapely.contains_xy(zone, *grid.T)]
    for other in scene.models:
        grid = grid[np.hypot(*(grid - other.at[:2]).T) >= radius + outer_radius(other.volume) + _ELBOW_ROOM]
    for x, y in grid[np.argsort(np.hypot(*(grid - zone.centroid.coords[0]).T), kind="stable")]:
        yield tidy((x, y, floors_at(scene.terrain, model, x, y)[0]))


def deployment_choices(table: Table, turns: Turns) -> Iterator[Choice]:
    team = table.game.turn
    own = [model for model in table.scene.everyone if model.team == team and model.off_table in (None, RESERVE)]
    waiting = [model.id for model in own if model.off_table and not turns.may_wait(model)]
    for model in own:
        yield choice_for(model, "Deploy", deploy, "place")
    if waiting:
        yield Choice("line-up", "Line up the rest", partial(_line_up, ids=waiting))
    why_not = f"{listed(waiting)} must still be deployed." * bool(waiting)
    yield Choice("finish-deploying", "Finish deploying", partial(_finish, turns=turns), why_not=why_not)


def deploy(table: Table, id: str) -> None:
    spot = ask_spot(table, id, f"Deploy {id}")
    why_not = why_not_deployed(table.scene, replace(table[id], at=spot))
    table.require(not why_not, why_not)
    table.put(id, spot)
    table.say(f"{id} deploys at {spot_name(table.scene, spot)}.")


def _line_up(table: Table, ids: Sequence[str]) -> None:
    table.scene = lined_up(table.scene, ids)
    table.lines += [f"{id} deploys." if table.is_on(id) else f"There is no room for {id}." for id in ids]


def _finish(table: Table, turns: Turns) -> None:
    table.say(f"{table.game.turn} has deployed.")
    if table.game.turn == table.game.teams[-1]:
        turns.begin(table)
    else:
        table.update(turn=table.teams_after(table.game.turn)[0])
