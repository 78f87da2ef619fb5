"""The open table, its past and its file. This is the one place where the table changes."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .. import bundled
from ..api import save
from ..files.drafts import GAME, TABLE, Draft, Note, read_note
from ..files.versions import FileVersion
from ..play import log
from ..play.game import Game
from ..play.steps import Step
from ..scene import LogEntry, Scene, SceneError
from ..scene.history import History
from .autosaver import Autosaver


class Document:
    def __init__(self, scene: Scene, is_saved: bool = True) -> None:
        source = scene.source.path if scene.source else None
        self.autosaver = Autosaver(source)
        self.file: FileVersion | None = None  # as it was when it was last read or written
        if source and self.autosaver.is_recovered:
            _, name, self.file = read_note(source)
            scene = replace(scene, name=name or scene.name)
        elif source and not bundled.is_bundled(source):
            self.file = FileVersion.of(source)
        self._history = History(Step.opened(log.settled(scene)), Step.before)
        self._saved: Scene | None = self.kept if is_saved and not self.autosaver.is_recovered else None
        self._preview: Scene | None = None
        self._underway: Game | None = None
        if self.settled is not scene:
            with suppress(SceneError):  # the game's panel says why it cannot go on
                self.play(Game.resume(scene))
        if not is_saved:
            self._autosave()

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def scene(self) -> Scene:
        """The table as it is shown, with any drag or action that is under way."""
        return self._preview or (self._underway.shown if self._underway else self.settled)

    @property
    def settled(self) -> Scene:
        """The table without any drag or action that is under way."""
        return self._history.now.scene

    @property
    def kept(self) -> Scene:
        """The table that saving writes. During a replay, that is still the whole game."""
        return self._history.kept.scene

    @property
    def is_modified(self) -> bool:
        """Whether there is anything to save. Judging the table under another ruleset changes nothing saved."""
        return self._saved is None or replace(self.kept, rules=self._saved.rules) != self._saved

    @property
    def is_at_rest(self) -> bool:
        """Whether all that is shown is saved, with no drag, action or replay under way."""
        return self.scene is self.kept and not self.is_modified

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
        self._history.add(Step(title, log.with_edit_logged(self.settled, scene, title)))
        self._show_history()

    def _refuse_in_mid_action(self) -> None:
        if self._underway:
            raise SceneError(f"The game is in the middle of an action ({self.to_undo}). Finish or cancel it first.")

    def _show_history(self) -> None:
        self.cancel_action()
        self._autosave()

    def _autosave(self) -> None:
        note = Note(GAME if self.kept.game else TABLE, self.kept.name, self.file)
        self.autosaver.keep(Draft(self.kept, note) if self.is_modified else None)

    @property
    def game(self) -> Game | None:
        """The game on the table, if any. Raises SceneError if the table has been edited so that it no longer fits."""
        return self._underway or self._history.now.game

    def play(self, game: Game) -> None:
        """Goes on to that game. Its action becomes a step only when it has all its answers."""
        self._underway = game if game.question else None
        if game.action and not game.question and game.scene is not self.settled:
            self._history.add(Step(game.action.offer.title, game.scene, game))
            self._show_history()

    def cancel_action(self) -> None:
        self._preview = self._underway = None

    @property
    def whole_log(self) -> tuple[LogEntry, ...]:
        """The game's log, with the actions that have been undone and can be redone."""
        now, last = self.settled.log, (self._history.undone or [self._history.now])[-1].scene.log
        return last if self.settled.game and last[: len(now)] == now else now

    def replay_to(self, actions: int) -> None:
        """Shows the table after that many actions, with any edits made before the next. Nothing is lost by looking."""
        self._refuse_in_mid_action()
        history, wanted = self._history, min(max(actions, 0), len(self.whole_log))
        while len(self.settled.log) > wanted:
            history.undo(is_replay=True)
        while len(self.settled.log) < wanted or (history.is_replaying and len(history.undone[0].scene.log) == wanted):
            history.redo(is_replay=True)
        self._show_history()

    @property
    def to_undo(self) -> str | None:
        """The title of the change that undo would take back."""
        action = self._underway.action if self._underway else None
        return action.offer.title if action else self._history.now.title or None

    @property
    def to_redo(self) -> str | None:
        return next((step.title for step in self._history.undone), None)

    def undo(self) -> None:
        if not self._underway:
            self._history.undo()
        self._show_history()

    def redo(self) -> None:
        self._history.redo()
        self._show_history()

    def save(self, path: Path) -> None:
        save(self.kept, path)
        self.file, self._saved = FileVersion.of(path), self.kept
        self._autosave()
