"""Moving, flying, being pushed and being placed. The first edition's moves cannot bend."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import final

from ...geometry import AT_LIMIT
from ...geometry.paths.course import CHASM, Passage
from ...geometry.paths.stride_state import JUMPED
from ...rules.movement.modes import Charge, Mode, MovementRules
from ...rules.movement.route import Remark
from ...rules.movement.tape_mover import TapeMode, push_mode
from ...rules.movement.tape_terms import BARRED, MoveTrace, ignoring_terrain, on_foot
from ...rules.named import Bearing, OnTable
from ...rules.sight import Reason
from ...rules.wording import listed
from ...scene import Model, Piece
from . import constants
from .named_rules import rules_on

MOVE, FLYING, PUSH, TELEPORT = "Actions: Move", "Abilities: Flying", "Weapon traits: Push", "Abilities: Teleport"
DIFFICULT, HAZARDOUS = "Terrain: Difficult", "Special terrain: Hazardous"
KEEP_AWAY, DOUBLE, FLIGHT_MOVES = 1.0, 2.0, 3


class _XenotacticsMovement(MovementRules):
    usual_stats = MappingProxyType({"move": 5.0})
    is_straight: bool
    push_inches: float
    price_of_difficult: str
    does_difficult_hurt_the_pushed: bool

    def modes(self, where: OnTable, model: Model) -> tuple[Mode, ...]:
        on = rules_on(where, model)
        inches = on.stat("move")
        move = TapeMode(
            name="move",
            may_then_shoot=True,
            section=MOVE,
            allowance=inches,
            allowance_into_contact=max(on.value("leap"), inches or 0) if on.value("leap") else None,
            passage=partial(_passage, climb_rate=1.0 if on.has("climbs-freely") else DOUBLE),
            remarks=partial(self._remarks, on),
            is_straight=self.is_straight,
            blocked_by="everyone",
            keep_away=KEEP_AWAY,
            jump=math.inf,
            jump_rate=DOUBLE,
            harmful_fall=math.inf if on.has("falls-safely") else constants.FALL_PER_DAMAGE,
            uses_portals=True,
        )
        fly = replace(
            move,
            name="fly",
            section=FLYING,
            allowance=inches and FLIGHT_MOVES * inches,
            allowance_into_contact=None,
            needs=() if on.has("flies") else on.keywords_granting("flies"),
            passage=ignoring_terrain,
            flies=True,
            is_straight=True,
            blocked_by="nobody",
        )
        push = push_mode(PUSH, self.push_inches, partial(self._push_remarks, on))
        place = replace(
            fly, name="place", may_then_shoot=False, section=TELEPORT, allowance=None, needs=(), keep_away=0.0
        )
        return move, fly, push, place

    def _push_remarks(self, on: Bearing, trace: MoveTrace) -> Iterator[Remark]:
        if self.does_difficult_hurt_the_pushed and (difficult := trace.through("difficult")):
            sentence = f"{trace.model.id} is pushed through {listed(difficult)}, and takes 1 damage."
            yield Remark("difficult", Reason(sentence, PUSH), 1)
        yield from _injuries(on, trace)

    def _remarks(self, on: Bearing, trace: MoveTrace) -> Iterator[Remark]:
        id = trace.model.id
        if (difficult := trace.through("difficult")) and not on.has("sure-footed"):
            sentence = f"{id} moves through {listed(difficult)}, which {self.price_of_difficult}."
            yield Remark("difficult", Reason(sentence, DIFFICULT))
        if JUMPED in trace.trail.hows:
            yield Remark("jump", Reason(f"{id} jumps: those inches count double, and it needs a move roll.", MOVE))
        yield from _injuries(on, trace)


@final
class FirstEditionMovement(_XenotacticsMovement):
    charge = Charge("move", moves=3.0)
    is_straight = True
    push_inches = constants.COMBAT_PUSH
    price_of_difficult = "costs an extra action point"
    does_difficult_hurt_the_pushed = False


@final
class SecondEditionMovement(_XenotacticsMovement):
    # Of an activation's three action points, one is kept to fight with.
    charge = Charge("move", moves=2.0)
    is_straight = False
    push_inches = constants.LEAST_PUSH
    price_of_difficult = "ends its activation"
    does_difficult_hurt_the_pushed = True


def _passage(piece: Piece, climb_rate: float) -> Passage | None:
    may_climb = piece.has("low", "climbable")
    if piece.is_body or (piece.has("ladder") and not piece.is_open):
        return on_foot(piece, math.inf if may_climb else 0.0, climb_rate)
    if piece.has("rift"):
        return Passage(CHASM, math.inf, DOUBLE)
    if piece.has("impassable"):
        return on_foot(piece, math.inf, climb_rate) if may_climb else BARRED
    return None


def _injuries(on: Bearing, trace: MoveTrace) -> Iterator[Remark]:
    id = trace.model.id
    if (hazards := trace.through("hazardous")) and not on.has("ignores-hazards"):
        yield Remark("hazardous", Reason(f"{id} moves through {listed(hazards)}, and takes 1 damage.", HAZARDOUS), 1)
    for height in trace.trail.falls:
        if damage := damage_from_fall(on, height):
            yield Remark("fall", Reason(f'{id} falls {height:.1f}", and takes {damage} damage.', MOVE), damage)


def damage_from_fall(on: Bearing, inches: float) -> int:
    return 0 if on.has("falls-safely") else math.floor(inches / constants.FALL_PER_DAMAGE + AT_LIMIT)
