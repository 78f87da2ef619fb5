"""The three ways to reposition a unit."""

from collections.abc import Iterator
from functools import partial
from types import MappingProxyType
from typing import final

from ...geometry.paths.course import Passage
from ...rules.movement.modes import Charge, Mode, MovementRules
from ...rules.movement.route import Remark
from ...rules.movement.tape_mover import TapeMode
from ...rules.movement.tape_terms import BARRED, MoveTrace, ignoring_terrain
from ...rules.named import Bearing, OnTable
from ...rules.sight import Reason
from ...rules.wording import listed
from ...scene import Model, Piece
from . import constants
from .named_rules import NAMED

PUSH, MOVE, PLACE = "1.6A Push", "1.6B Move", "1.6C Place"
DIFFICULT, COMMON_ACTIONS = "2.6E Difficult Terrain", "4.3D Common and Special Actions"
DIFFICULT_INCHES = 1.0


@final
class BreachstormMovement(MovementRules):
    # A move, then the short move of an assault, into its engagement zone.
    charge = Charge("move", extra=constants.SHORT_MOVE + constants.ENGAGEMENT_INCHES)
    usual_stats = MappingProxyType({"move": 4.0})

    def modes(self, where: OnTable, model: Model) -> tuple[Mode, ...]:
        on = NAMED.on(where, model)
        move = on.stat("move")
        passage = partial(_passage, team=model.team)
        moving = partial(TapeMode, passage=passage, remarks=_remarks, surcharge=DIFFICULT_INCHES)
        straight = partial(TapeMode, is_straight=True, blocked_by="everyone")
        return (
            moving(name="move", may_then_shoot=True, section=MOVE, allowance=move and slowed(on, move)),
            moving(name="assault", section=COMMON_ACTIONS, allowance=slowed(on, constants.SHORT_MOVE)),
            straight(name="push", section=PUSH, allowance=constants.PUSH_INCHES, passage=_stopping_a_push),
            straight(name="place", section=PLACE, passage=ignoring_terrain, blocked_by="nobody", flies=True),
        )


def _stopping_a_push(piece: Piece) -> Passage | None:
    return BARRED if piece.is_body or piece.has("impassable", "rift") else None


def _passage(piece: Piece, team: str) -> Passage | None:
    return None if piece.has("low") or team in piece.breached_for else _stopping_a_push(piece)


def _remarks(trace: MoveTrace) -> Iterator[Remark]:
    if difficult := trace.through("difficult"):
        sentence = f'{trace.model.id} overlaps {listed(difficult)}, which adds {DIFFICULT_INCHES:g}" in all.'
        yield Remark("difficult", Reason(sentence, DIFFICULT))


def slowed(on: Bearing, inches: float) -> float:
    """The inches left of a move of that length, after any suppression."""
    return max(inches - on.value("move-penalty"), 0)
