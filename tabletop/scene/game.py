"""A game in progress, and the log of how it got there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .marker import Marker
from .shapes import is_unread
from .terrain import Piece

# One thing that a player does or answers: a plain JSON object with a "kind".
Option = dict[str, Any]


@dataclass(frozen=True)
class GameState:
    """What a game knows besides its models, markers and terrain. The words in it belong to the scene's ruleset."""

    seed: int
    teams: tuple[str, ...]  # in order of play
    dice_thrown: int = 0
    real_dice: bool = False  # the players type in what they roll
    round: int = 0  # 0 until the first begins
    phase: str = ""
    turn: str = ""  # whose it is
    active: tuple[str, ...] = ()  # models in the middle of an activation, the one now acting last
    is_over: bool = False
    winners: tuple[str, ...] = ()
    counters: Mapping[str, int] = field(default_factory=dict, hash=False)
    team_counters: Mapping[str, Mapping[str, int]] = field(default_factory=dict, hash=False)
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)  # such as the order dice drawn


@dataclass(frozen=True)
class Change:
    """How to put one model, marker or piece back as it was before an action."""

    id: str
    index: int | None  # its place among those of its kind; None if the action made it
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    removed: Marker | Piece | None = None  # or replaced by another with its id

    @property
    def lost_file(self) -> Path | None:
        """The mesh that the removed piece needs, if that was not there when the game was opened."""
        shape: object = self.removed.shape if isinstance(self.removed, Piece) else None
        return shape.file if is_unread(shape) else None


@dataclass(frozen=True)
class LogEntry:
    """One action. `was` has the fields of the `GameState` that it changed, as they were."""

    round: int
    team: str
    action: str
    lines: tuple[str, ...] = ()
    forced: bool = False
    was: Mapping[str, Any] = field(default_factory=dict, hash=False)
    changes: tuple[Change, ...] = ()
    options: tuple[Option, ...] = field(default=(), hash=False)  # that were played. An edit by hand has none
    unfinished: bool = False  # it is still waiting for an answer
