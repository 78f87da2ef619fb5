"""Walking, running, assaulting, and the push that ends a combat."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from types import MappingProxyType
from typing import final

import shapely

from ...geometry.paths.course import CHASM, Passage
from ...geometry.tolerances import AT_LIMIT, ROUNDING
from ...rules.movement.modes import Charge, Mode, MovementRules
from ...rules.movement.route import Remark
from ...rules.movement.tape_mover import TapeMode, push_mode
from ...rules.movement.tape_terms import BARRED, MoveTrace, ignoring_terrain, on_foot
from ...rules.named import Bearing, OnTable
from ...rules.sight import Reason
from ...scene import Model, Piece, Terrain
from . import constants
from .named_rules import NAMED

MOVEMENT = "Soldier profiles: Movement"
SPECIAL_ASSAULT = "special-assault"
KEEP_AWAY, JUMP, SCALE = 1.0, 2.0, 3.0
# Difficult ground no wider than this does not stop a run.
NARROW = 2.0


@final
class StarBreachMovement(MovementRules):
    charge = Charge("assault", needs_sight=True, highest=constants.HIGH_GROUND_INCHES)
    usual_stats = MappingProxyType({"move": 5.0})

    def modes(self, where: OnTable, model: Model) -> tuple[Mode, ...]:
        on, scene = NAMED.on(where, model), where.scene
        move, is_agile = on.stat("move"), on.has("assaults-freely")
        walk = TapeMode(
            name="walk",
            may_then_shoot=True,
            section=MOVEMENT,
            allowance=move,
            passage=_way_of(on, is_running=False),
            remarks=(lambda _: ()) if on.has("falls-safely") else _falls,
            keep_away=KEEP_AWAY,
            contact="never",
            harmful_fall=math.inf if on.has("falls-safely") else constants.HARMFUL_FALL,
        )
        run = replace(
            walk,
            name="run",
            may_then_shoot=False,
            allowance=move and 2 * move,
            passage=_way_of(on, is_running=True),
            jump=JUMP,
        )
        highest = constants.HIGH_GROUND_INCHES - constants.NEAR_MISS * bool(scene.setting(constants.SHORT_STOREYS))
        assault = replace(run, name="assault", section=constants.ASSAULT, contact="must", highest_contact=highest)
        if is_agile:
            assault = replace(assault, passage=_way_of(on, is_running=True, is_agile=True), highest_contact=math.inf)
        ways = walk, run, assault, _at_a_walk(assault, walk)
        fly = replace(walk, name="fly", passage=ignoring_terrain, flies=True)
        push = push_mode(constants.CLOSE_COMBAT, constants.BREAK_INCHES, walk.remarks)
        if not on.has("flight"):
            return *ways, push, replace(fly, needs=on.keywords_granting("flight"))
        return *(replace(mode, passage=ignoring_terrain, flies=True) for mode in ways), push, fly


def _at_a_walk(assault: TapeMode, walk: TapeMode) -> TapeMode:
    """The assault that is a special action, which difficult ground does not bar."""
    return replace(assault, name=SPECIAL_ASSAULT, allowance=walk.allowance, passage=walk.passage, jump=0.0)


def _way_of(on: Bearing, is_running: bool, is_agile: bool = False) -> Callable[[Piece], Passage | None]:
    shuns_difficult = is_running and not is_agile and not on.has("surefooted")
    scales = math.inf if on.has("climbs-anything") else SCALE * is_running
    return partial(_passage, on.scene.terrain, is_running, shuns_difficult, scales)


def _passage(terrain: Terrain, is_running: bool, shuns_difficult: bool, scales: float, piece: Piece) -> Passage | None:
    if shuns_difficult and piece.has("difficult") and _width(terrain.whole_footprint(piece)) > NARROW + AT_LIMIT:
        return BARRED
    if piece.has("impassable"):
        return BARRED
    if piece.is_body:
        return on_foot(piece, math.inf if piece.has("low") else scales, rate=1.0)
    if piece.has("rift"):
        return Passage(CHASM, limit=JUMP) if is_running else BARRED
    return on_foot(piece, math.inf, 1.0) if piece.has("ladder") and not piece.is_open else None


@lru_cache(maxsize=1024)
def _width(footprint: shapely.Geometry) -> float:
    """The width in inches of the widest circle that fits in the footprint."""
    return 2 * shapely.maximum_inscribed_circle(footprint, ROUNDING).length


def _falls(trace: MoveTrace) -> Iterator[Remark]:
    for height in trace.trail.falls:
        if wounds := wounds_from_fall(height):
            sentence = f'{trace.model.id} falls {height:.1f}", which costs {wounds} wounds.'
            yield Remark("fall", Reason(sentence, constants.HIGH_GROUND), wounds)


def wounds_from_fall(inches: float) -> int:
    return math.floor(inches + AT_LIMIT) if inches >= constants.HARMFUL_FALL - AT_LIMIT else 0
