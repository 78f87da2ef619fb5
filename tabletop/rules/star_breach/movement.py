"""Walking, running, assaulting, and the push that ends a combat."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import final

import shapely

from ...geometry.paths.course import CHASM, Passage
from ...geometry.tolerances import AT_LIMIT
from ...scene.model import Model
from ...scene.scene import Scene
from ...scene.terrain import Piece
from ..moving.movement import Charge, Mode, Movement
from ..moving.route import Remark
from ..moving.tape import BARRED, Trip, ignoring_terrain, on_foot, stopped_by_terrain
from ..moving.tape_mover import TapeMode
from ..sight.ruling import Reason
from . import book
from .health import move_of

MOVEMENT = "Soldier profiles: Movement"
KEEP_AWAY, JUMP, SCALE = 1.0, 2.0, 3.0
# Difficult ground no wider than this does not stop a run.
NARROW = 2.0


@final
class StarBreachMovement(Movement):
    charge = Charge("assault", needs_sight=True, highest=book.HIGH_GROUND_INCHES)
    usual_stats = MappingProxyType({"move": 5.0})

    def modes(self, scene: Scene, model: Model) -> tuple[Mode, ...]:
        move = move_of(scene, model)
        walk = TapeMode(
            name="walk",
            section=MOVEMENT,
            allowance=move,
            passage=partial(_passage, is_running=False),
            remarks=_falls,
            keep_away=KEEP_AWAY,
            contact="never",
            harmful_fall=book.HARMFUL_FALL,
        )
        run = replace(
            walk, name="run", allowance=move and 2 * move, passage=partial(_passage, is_running=True), jump=JUMP
        )
        highest = book.HIGH_GROUND_INCHES - book.NEAR_MISS * bool(scene.setting(book.SHORT_STOREYS))
        assault = replace(run, name="assault", section=book.ASSAULT, contact="must", highest_contact=highest)
        fly = replace(walk, name="fly", passage=ignoring_terrain, flies=True)
        push = TapeMode(
            name="push",
            section=book.CLOSE_COMBAT,
            allowance=book.BREAK_INCHES,
            passage=stopped_by_terrain,
            remarks=_falls,
            is_straight=True,
            blocked_by="everyone",
        )
        if not any(word in model.keywords for word in book.FLIGHT):
            return walk, run, assault, push, replace(fly, needs=book.FLIGHT)
        return *(replace(mode, passage=ignoring_terrain, flies=True) for mode in (walk, run, assault)), push, fly


def _passage(piece: Piece, is_running: bool) -> Passage | None:
    if is_running and piece.has("difficult") and _width(piece) > NARROW + AT_LIMIT:
        return BARRED
    if piece.has("impassable"):
        return BARRED
    if piece.is_body:
        return on_foot(piece, math.inf if piece.has("low") else SCALE * is_running, rate=1.0)
    if piece.has("rift"):
        return Passage(CHASM, limit=JUMP) if is_running else BARRED
    return on_foot(piece, math.inf, 1.0) if piece.has("ladder") and not piece.is_open else None


def _width(piece: Piece) -> float:
    """That of the widest circle that fits in it."""
    return 2 * shapely.maximum_inscribed_circle(piece.footprint, 0.001).length


def _falls(trip: Trip) -> Iterator[Remark]:
    for height in trip.trail.falls:
        if wounds := book.wounds_from_fall(height):
            sentence = f'{trip.model.id} falls {height:.1f}", which costs {wounds} wounds.'
            yield Remark("fall", Reason(sentence, book.HIGH_GROUND), wounds)
