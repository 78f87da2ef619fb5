"""Pushes: straight moves that stop at whatever they meet."""

import math
from typing import NamedTuple

import numpy as np

from ...geometry import AT_LIMIT, BUMP, TOUCHING, Flags, Floats
from ...geometry.contact import overlaps
from ...geometry.footprint import flat_gap
from ...geometry.vectors import Vec, step
from ...geometry.volume import inset, outer_radius
from ...scene import Model, reading
from ...scene.positions import standing_point
from ..referee import Referee
from .events import Moved
from .moves import floor_below, spots_between, volumes_above
from .questions import Question
from .table import Table

EDGE = "the board's edge"
# A push is checked this often along its way, in inches.
_STEP = 0.05


class PushResult(NamedTuple):
    start: Vec
    stopped_by: str | None  # a model's id, a piece's, or EDGE
    fall: float  # in inches


def push(table: Table, id: str, away_from: Vec, inches: float) -> PushResult:
    """Pushes the model that many inches straight away, or until it meets something, and drops it to the floor."""
    scene, model = table.scene, table[id]
    angle = math.atan2(model.at[1] - away_from[1], model.at[0] - away_from[0])
    spots = spots_between(model.at, step(model.at, (math.cos(angle), math.sin(angle), 0.0), inches), _STEP)
    margin = outer_radius(model.volume) - AT_LIMIT
    is_inside = (spots[:, :2] >= margin) & (spots[:, :2] <= np.array([scene.board.width, scene.board.depth]) - margin)
    inside = int(np.cumprod([True, *is_inside.all(axis=1)[1:]]).sum())
    others = tuple(each for each in scene.models if each.id != id)
    last, stopper = _first_contact(table.referee, model, spots[:inside], scene.terrain.bodies, others)
    stopper = stopper or (EDGE if inside < len(spots) else None)
    x, y, z = spots[last]
    floor = z if table.ruleset.schema.is_flat else floor_below(scene, model, (x, y, z))
    table.put(id, (x, y, floor))
    table.events.append(Moved(id, (model.at, table[id].at)))
    table.say(f'{id} is pushed {math.dist(model.at[:2], (x, y)):.1f}"' + (f", into {stopper}." if stopper else "."))
    return PushResult(model.at, stopper, max(z - floor, 0.0))


def push_freely(table: Table, id: str, team: str, inches: float, is_exact: bool = False) -> PushResult:
    """Pushes the model towards a point that the team picks, and unless it `is_exact` no further than that point."""
    model = table[id]
    place = table.ask(Question("place", team, f'Push {id} {inches:g}" towards where?', model=id, allowance=inches))
    with reading(id):
        x, y, _ = standing_point(table.scene.board, table.scene.terrain, model, place)
    distance = inches if is_exact else min(inches, math.dist(model.at[:2], (x, y)))
    return push(table, id, (2 * model.at[0] - x, 2 * model.at[1] - y, 0.0), distance)


def _first_contact(
    referee: Referee, model: Model, spots: Floats, pieces: Flags, others: tuple[Model, ...]
) -> tuple[int, str | None]:
    """The last spot that is free, and what is in the way at the next. What it starts in does not stop it."""
    is_flat, volumes = referee.ruleset.schema.is_flat, volumes_above(model, spots, BUMP + 2 * TOUCHING)
    met = overlaps(referee.layout.obstacles if is_flat else referee.scene.terrain.obstacles, pieces, volumes)
    met &= ~met[0]
    level = [each for each in others if each.at[2] < model.volume.top and model.at[2] < each.volume.top]
    for index, (x, y, _) in enumerate(spots[1:], 1):
        if met[index].any():
            return index - 1, referee.scene.terrain.where(met[index])[0].id
        base = inset(model.volume._replace(x=x, y=y), TOUCHING / 2)
        for other in level:
            if flat_gap(base, other.volume) == 0 < flat_gap(inset(model.volume, TOUCHING), other.volume):
                return index - 1, other.id
    return len(spots) - 1, None
