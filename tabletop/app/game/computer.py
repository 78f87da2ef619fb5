"""The computer's turns in the window, and the hints that it gives a player."""

import logging
import time
from collections.abc import Iterator
from typing import NamedTuple

from ...opponent.advice import Advice, advice_for
from ...opponent.levels import LEVELS, Level
from ...play.game import Game
from ...play.naming import namer_for
from ...play.players import computers_in
from ..background import LiveResult
from ..state import AppState

# Seconds between one of its actions and the next.
_PAUSE = 0.7
_log = logging.getLogger(__name__)


class Thought(NamedTuple):
    game: Game
    advice: Advice | None = None
    after: Game | None = None
    failure: str = ""


class Computer:
    """Thinks off the main thread. It plays only while the Play tool follows it."""

    def __init__(self, app: AppState) -> None:
        self._app = app
        self._thoughts: LiveResult[Thought] = LiveResult(app.wake)
        self.start_afresh()

    def start_afresh(self) -> None:
        self._chosen: dict[str, str] = {}  # in this sitting, in place of what the game was started with
        self._hint_for: Game | None = None
        self._not_before = 0.0
        self.is_paused, self.failure, self.last = False, "", ""

    def levels(self, game: Game) -> dict[str, str]:
        """For each team that it plays."""
        return {team: level for team, level in (computers_in(game.state) | self._chosen).items() if level in LEVELS}

    def hand(self, team: str, level: str) -> None:
        """Gives the team to the computer at that level, or with "" to a player."""
        self._chosen[team], self.failure = level, ""

    def decides(self, game: Game) -> bool:
        """Whether the next choice is the computer's. One for nobody in particular is a player's, if any plays."""
        levels = self.levels(game)
        is_its = game.prompt.team in levels if game.prompt.team else len(levels) == len(game.state.teams)
        is_looking_back = self._app.document.settled is not self._app.document.kept
        return is_its and not (game.result or self.is_paused or is_looking_back)

    def toggle_pause(self) -> None:
        self.is_paused, self.failure = not self.is_paused, ""

    def next_game(self, game: Game, is_watched: bool) -> Game | None:
        """The game after its choice, once that is made. It waits while the last one `is_watched`."""
        thought = self._thought(game, LEVELS[self.levels(game)[game.team or ""]])
        if is_watched:
            self._not_before = time.monotonic() + _PAUSE / 2
        if thought is None or is_watched:
            return None
        if thought.advice is None or thought.after is None:
            self.is_paused, self.failure = True, thought.failure
            self._thoughts.forget()
            return None
        if not game.question and time.monotonic() < self._not_before:
            self._app.wake()
            return None
        option, why, _ = thought.advice
        if why and "eyes only" not in option["text"] and (not game.question or game.state.turn != game.team):
            answer = option["text"].removeprefix(namer_for(game.shown)(game.question.text)) if game.question else ""
            chosen = f"The computer's answer: {answer.lstrip(': ')}" if answer else option["text"]
            self.last = f"{chosen.rstrip('.')}. {why}"
        self._not_before = time.monotonic() + _PAUSE * self._app.settings.animations
        return thought.after

    def ask_for_hint(self, game: Game) -> None:
        self._hint_for = None if game.result or self.decides(game) else game

    def is_hinting(self, game: Game) -> bool:
        return game is self._hint_for

    def hint(self, game: Game) -> Thought | None:
        """What it would do in the player's place, if that has been asked and worked out."""
        return self._thought(game, LEVELS["hard"]) if self.is_hinting(game) else None

    def _thought(self, game: Game, level: Level) -> Thought | None:
        self._thoughts.follow((id(game), game, level), lambda: _think(game, level))
        return self._thoughts.result if self._thoughts.is_current else None


def _think(game: Game, level: Level) -> Iterator[Thought]:
    try:
        advice = advice_for(game, level)
        yield Thought(game, advice, game.play(advice.option))
    except Exception as fault:  # whatever it was, the game is as it was, and a player can go on with it
        _log.warning("the computer could not choose", exc_info=True)
        yield Thought(game, failure=f"{type(fault).__name__}: {fault}")
