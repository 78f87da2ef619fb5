"""The open table, its past and its file. This is the one place where the table changes."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .. import bundled
from ..api import save
from ..play import Game, log
from ..scene.errors import SceneError
from ..scene.game import LogEntry
from ..scene.scene import Scene
from .autosaver import Autosaver


class Step(NamedTuple):
    title: str  # of the action that led here
    scene: Scene
    game: Game | None = None  # as it was played, so that its rolls can still be changed


class Document:
    def __init__(self, scene: Scene, is_saved: bool = True) -> None:
        source = scene.source.path if scene.source else None
        self.autosaver = Autosaver(source)
        self.path = None if source is None or bundled.is_bundled(source) or self.autosaver.is_recovered else source
        self._steps, self._now = [Step("", scene)], 0
        self._kept = 0  # the step that is saved. A replay looks at earlier ones
        self._saved: Scene | None = scene if is_saved and not self.autosaver.is_recovered else None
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
    def kept(self) -> Scene:
        """What saving writes. During a replay, that is still the whole game."""
        return self._steps[self._kept].scene

    @property
    def is_modified(self) -> bool:
        """Judging it under another rulebook changes nothing that is saved."""
        return self._saved is None or replace(self.kept, rules=self._saved.rules) != self._saved

    @property
    def title(self) -> str:
        return self.path.name if self.path else self.settled.name

    def preview(self, scene: Scene | None) -> None:
        self._preview = scene

    def commit(self, title: str, scene: Scene) -> None:
        self._preview = None
        if scene == self.settled:
            return
        self._refuse_in_mid_action()
        self._add(Step(title, log.with_handling_logged(self.settled, scene, title)))

    def _refuse_in_mid_action(self) -> None:
        if self._underway:
            raise SceneError(f"The game is in the middle of an action ({self.to_undo}). Finish or cancel it first.")

    def _add(self, step: Step) -> None:
        self._steps[self._now + 1 :] = [step]
        self._go_to(self._now + 1, is_replay=False)

    def _go_to(self, index: int, is_replay: bool) -> None:
        self._now, self._preview, self._underway = index, None, None
        self._kept = max(self._kept, index) if is_replay else index
        self._autosave()

    def _step_back(self, is_replay: bool) -> None:
        """The past of a game that was opened from a file is in its log."""
        if not self._now and (entries := self.settled.log):
            self._steps[:1] = [Step("", log.undone(self.settled)), self._steps[0]._replace(title=entries[-1].action)]
            self._kept += 1
        self._go_to(max(self._now - 1, 0), is_replay)

    @property
    def _is_replaying(self) -> bool:
        return self._now < self._kept

    def _autosave(self) -> None:
        self.autosaver.keep(self.kept if self.kept.game and self.is_modified else None)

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

    def cancel_action(self) -> None:
        self._preview = self._underway = None

    @property
    def whole_log(self) -> tuple[LogEntry, ...]:
        """With the actions that have been undone and can be redone."""
        now, last = self.settled.log, self._steps[-1].scene.log
        return last if self.settled.game and last[: len(now)] == now else now

    def replay_to(self, actions: int) -> None:
        """Shows the table after that many actions, with any edits made before the next. Nothing is lost by looking."""
        self._refuse_in_mid_action()
        wanted = min(max(actions, 0), len(self.whole_log))
        while len(self.settled.log) > wanted:
            self._step_back(is_replay=True)
        while len(self.settled.log) < wanted or (
            self._is_replaying and len(self._steps[self._now + 1].scene.log) == wanted
        ):
            self._go_to(self._now + 1, is_replay=True)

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
        if self._underway:
            self.cancel_action()
        else:
            self._step_back(self._is_replaying)

    def redo(self) -> None:
        self._go_to(min(self._now + 1, len(self._steps) - 1), self._is_replaying)

    def save(self, path: Path) -> None:
        save(self.kept, path)
        self.path, self._saved = path, self.kept
        self._autosave()
