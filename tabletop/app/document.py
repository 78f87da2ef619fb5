"""The open table, its past and its file. This is the one place where the table changes."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .. import bundled
from ..api import save
from ..play import Game, history
from ..scene.game import LogEntry
from ..scene.scene import Scene
from .spare_copy import SpareCopy


class Step(NamedTuple):
    title: str  # of the action that led here
    scene: Scene
    game: Game | None = None  # as it was played, so that its rolls can still be changed


class Document:
    def __init__(self, scene: Scene, is_saved: bool = True) -> None:
        source = scene.source.path if scene.source else None
        self.spare = SpareCopy(source)
        self.path = None if source is None or bundled.is_bundled(source) or self.spare.is_recovered else source
        self._steps, self._now = [Step("", scene)], 0
        self._saved: Scene | None = scene if is_saved and not self.spare.is_recovered else None
        self._preview: Scene | None = None
        self._underway: Game | None = None

    @property
    def scene(self) -> Scene:
        """As it is shown."""
        return self._preview or (self._underway.shown if self._underway else self.settled)

    @property
    def settled(self) -> Scene:
        """Without any drag or action that is under way."""
        return self._steps[self._now].scene

    @property
    def is_modified(self) -> bool:
        """Judging it under another rulebook changes nothing that is saved."""
        return self._saved is None or replace(self.settled, rules=self._saved.rules) != self._saved

    @property
    def title(self) -> str:
        return self.path.name if self.path else self.settled.name

    def preview(self, scene: Scene | None) -> None:
        self._preview = scene

    def commit(self, title: str, scene: Scene) -> None:
        self._preview = None
        if scene != self.settled:
            self._add(Step(title, history.with_handling_logged(self.settled, scene, title)))

    def _add(self, step: Step) -> None:
        self._steps[self._now + 1 :] = [step]
        self._go_to(self._now + 1)

    def _go_to(self, index: int) -> None:
        self._now, self._preview, self._underway = index, None, None
        self._keep_spare()

    def _keep_spare(self) -> None:
        self.spare.keep(self.settled if self.settled.game and self.is_modified else None)

    @property
    def game(self) -> Game | None:
        """Raises SceneError if the table has been edited so that its game no longer fits."""
        step = self._steps[self._now]
        if step.scene.game and step.game is None:
            self._steps[self._now] = step = step._replace(game=Game.resume(step.scene))
        return self._underway or step.game

    def play(self, game: Game) -> None:
        """An action becomes a step only when it has all its answers."""
        self._underway = game if game.underway else None
        if game.script and not game.underway and game.scene is not self.settled:
            self._add(Step(game.script.title, game.scene, game))

    @property
    def whole_log(self) -> tuple[LogEntry, ...]:
        """With the actions that have been undone and can be redone."""
        now, last = self.settled.log, self._steps[-1].scene.log
        return last if self.settled.game and last[: len(now)] == now else now

    def replay_to(self, actions: int) -> None:
        """By undoing or redoing, so nothing is lost by looking."""
        self._underway, wanted = None, min(max(actions, 0), len(self.whole_log))
        while len(self.settled.log) > wanted:
            self.undo()
        while len(self.settled.log) < wanted:
            self.redo()

    @property
    def to_undo(self) -> str | None:
        if self._underway and self._underway.script:
            return self._underway.script.title
        if self._now:
            return self._steps[self._now].title
        return self.settled.log[-1].action if self.settled.log else None

    @property
    def to_redo(self) -> str | None:
        return self._steps[self._now + 1].title if self._now + 1 < len(self._steps) else None

    def undo(self) -> None:
        """The past of a game that was opened from a file is in its log."""
        if self._underway:
            self._go_to(self._now)
            return
        if not self._now and (log := self.settled.log):
            self._steps[:1] = [Step("", history.undone(self.settled)), self._steps[0]._replace(title=log[-1].action)]
        self._go_to(max(self._now - 1, 0))

    def redo(self) -> None:
        self._go_to(min(self._now + 1, len(self._steps) - 1))

    def save(self, path: Path) -> None:
        save(self.settled, path)
        self.path, self._saved = path, self.settled
        self._keep_spare()
