"""Times the telling of what has just been played. The game itself has already moved on."""

import time
from collections.abc import Iterator

from ...explain.story import ShownRoll, marks_at, rolls_in, scene_at, seconds_for
from ...play.game import Game
from ...render.marks import Mark
from ...rules.turns.events import Attacked, Event
from ...scene import Scene

_BANNER_SECONDS = 1.4


class Storyteller:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._events: list[Event] = []  # of the latest action
        self._told, self._since, self._share = 0, 0.0, 0.0
        self._scene: Scene | None = None  # before the event that is being told
        self._banner, self._banner_ends = ("", ""), 0.0
        self.rolls: list[ShownRoll] = []
        self.is_fresh = False  # it was given something in this frame

    @property
    def is_telling(self) -> bool:
        return self._told < len(self._events)

    @property
    def banner(self) -> tuple[str, str] | None:
        """Its words and its team, for a moment after the story of the last action."""
        return self._banner if time.monotonic() < self._banner_ends and not self.is_telling else None

    def tell(self, before: Game, after: Game) -> None:
        """Starts on what happened between the two. It is nothing if the later one is a step back."""
        events = after.action.table.events if after.action else []
        known = len(before.action.table.events) if before.action and before.question else 0
        self._events, self._told, self._scene = events, min(known, len(events)), before.shown
        self._since, self._share, self.is_fresh = time.monotonic(), 0.0, True
        was, now = before.state, after.state
        if now.round and not was.round:
            self.rolls = []
        if now.round and now.turn and (now.round, now.turn) != (was.round, was.turn):
            self._banner = f"Round {now.round}: " * (now.round != was.round) + f"{now.turn}'s turn", now.turn
            self._banner_ends = self._since + sum(map(seconds_for, events[known:])) + _BANNER_SECONDS
        self._show_rolls()

    def skip(self) -> None:
        self._told, self._banner_ends = len(self._events), min(self._banner_ends, time.monotonic() + _BANNER_SECONDS)
        self._show_rolls()

    def advance(self) -> None:
        """Goes on to whatever is due by now."""
        while self.is_telling and self._scene:
            event = self._events[self._told]
            if (passed := time.monotonic() - self._since) < (seconds := seconds_for(event)):
                self._share = passed / seconds
                return
            self._scene, self._told, self._since = (
                scene_at(self._scene, event, 1.0),
                self._told + 1,
                self._since + seconds,
            )
            self._show_rolls()

    def scene(self) -> Scene | None:
        """The table to draw in place of the true one, while there is more to tell."""
        return scene_at(self._scene, self._events[self._told], self._share) if self.is_telling and self._scene else None

    def marks(self) -> Iterator[Mark]:
        if scene := self.scene():
            event = self._events[self._told]
            shot = next((each for each in reversed(self._events[: self._told]) if isinstance(each, Attacked)), None)
            yield from marks_at(scene, shot, 1.0) if shot and not isinstance(event, Attacked) else ()
            yield from marks_at(scene, event, self._share)

    def _show_rolls(self) -> None:
        if self._scene and (rolls := [*rolls_in(self._scene, self._events[: self._told + 1])]):
            self.rolls = rolls
        elif self.is_telling:
            self.rolls = []
