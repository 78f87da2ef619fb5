"""Walking, running, assaulting, and the push that ends a combat."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from types import MappingProxyType
from typing import final

import shapely

from ...geometry.paths.course import CHASM, Passage
from ...geometry.tolerances import AT_LIMIT, ROUNDING
from ...rules.keywords import keywords_of
from ...rules.movement.modes import Charge, Mode, MovementRules
from ...rules.movement.route import Remark
from ...rules.movement.tape_mover import TapeMode, push_mode
from ...rules.movement.tape_terms import BARRED, MoveTrace, ignoring_terrain, on_foot
from ...rules.sight import Reason
from ...scene import Model, Piece, Scene, Terrain
from . import constants
from .health import move_of

MOVEMENT = "Soldier profiles: Movement"
KEEP_AWAY, JUMP, SCALE = 1.0, 2.0, 3.0
# Difficult ground no wider than this does not stop a run.
NARROW = 2.0


@final
class StarBreachMovement(MovementRules):
    charge = Charge("assault", needs_sight=True, highest=constants.HIGH_GROUND_INCHES)
    usual_stats = MappingProxyType({"move": 5.0})

    def modes(self, scene: Scene, model: Model) -> tuple[Mode, ...]:
        move = move_of(scene, model)
        walk = TapeMode(
            name="walk",
            section=MOVEMENT,
            allowance=move,
            passage=partial(_passage, terrain=scene.terrain, is_running=False),
            remarks=_falls,
            keep_away=KEEP_AWAY,
            contact="never",
            harmful_fall=constants.HARMFUL_FALL,
        )
        running = partial(_passage, terrain=scene.terrain, is_running=True)
        run = replace(walk, name="run", allowance=move and 2 * move, passage=running, jump=JUMP)
        highest = constants.HIGH_GROUND_INCHES - constants.NEAR_MISS * bool(scene.setting(constants.SHORT_STOREYS))
        assault = replace(run, name="assault", section=constants.ASSAULT, contact="must", highest_contact=highest)
        fly = replace(walk, name="fly", passage=ignoring_terrain, flies=True)
        push = push_mode(constants.CLOSE_COMBAT, constants.BREAK_INCHES, _falls)
        if not keywords_of(model).has_any(*constants.FLIGHT):
            return walk, run, assault, push, replace(fly, needs=constants.FLIGHT)
        return *(replace(mode, passage=ignoring_terrain, flies=True) for mode in (walk, run, assault)), push, fly


def _passage(piece: Piece, terrain: Terrain, is_running: bool) -> Passage | None:
    if is_running and piece.has("difficult") and _width(terrain.whole_footprint(piece)) > NARROW + AT_LIMIT:
        return BARRED
    if piece.has("impassable"):
        return BARRED
    if piece.is_body:
        return on_foot(piece, math.inf if piece.has("low") else SCALE * is_running, rate=1.0)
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
