"""The terms of a move that is measured with a tape. A game fills them in; `TapeMover` does the rest."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...geometry.paths.course import BARRIER, Passage
from ...geometry.paths.trail import Trail
from ...scene import Model, Piece
from ..spots import SLOPES
from .modes import Mode
from .route import Remark

BARRED = Passage(BARRIER)
# A hatch no thicker than this lies in a floor. A taller one is a door.
_FLOOR_HATCH = 0.5
# A sill or step no higher than this is crossed as if it were marked `low`.
WAIST_HIGH = 1.0


class MoveTrace(NamedTuple):
    """A move as it was made, for a game to turn into `Remark`s."""

    model: Model
    trail: Trail
    crossed: list[Piece]  # those that the base is in or on at some point

    def through(self, trait: str) -> list[str]:
        return [piece.id for piece in self.crossed if piece.has(trait)]


@dataclass(frozen=True, kw_only=True)
class TapeTerms(Mode):
    passage: Callable[[Piece], Passage | None]  # None for a piece that is in nobody's way
    remarks: Callable[[MoveTrace], Iterable[Remark]] = lambda trace: ()
    is_straight: bool = False
    flies: bool = False
    blocked_by: Literal["nobody", "enemies", "everyone"] = "enemies"
    keep_away: float = 0.0  # from enemies, except those that it ends in contact with
    contact: Literal["never", "may", "must"] = "may"
    highest_contact: float = math.inf  # an enemy this far above the start cannot be contacted
    jump: float = 0.0
    jump_rate: float = 1.0
    harmful_fall: float = math.inf
    surcharge: float = 0.0  # once a move, for overlapping any difficult terrain
    uses_portals: bool = False


def on_foot(piece: Piece, limit: float, rate: float) -> Passage:
    """How a body is crossed on foot: up to `limit` inches high, or else waist-high, at `rate` an inch.

    Slopes cost only their height.
    """
    is_hatch = piece.has("hatch") and piece.shape.height <= _FLOOR_HATCH
    if piece.has(*SLOPES):
        return Passage(limit=math.inf, is_ladder=piece.has("ladder"), is_slope=True, is_hatch=is_hatch)
    return Passage(limit=max(limit, WAIST_HIGH), rate=rate, is_hatch=is_hatch)


def ignoring_terrain(piece: Piece) -> None:
    return None


def stopped_by_terrain(piece: Piece) -> Passage | None:
    """How a push meets the piece: it goes up slopes, and climbs nothing."""
    return Passage(is_slope=piece.has(*SLOPES)) if piece.is_body else BARRED if piece.has("impassable") else None
