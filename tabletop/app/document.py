"""The open table, its past and its file. This is the one place where the table changes."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .. import bundled
from ..api import save
from ..scene.scene import Scene


class Step(NamedTuple):
    title: str  # of the action that led here
    scene: Scene


class Document:
    def __init__(self, scene: Scene, is_saved: bool = True) -> None:
        source = scene.source.path if scene.source else None
        self.path = None if source is None or bundled.is_bundled(source) else source
        self._steps, self._now = [Step("", scene)], 0
        self._saved: Scene | None = scene if is_saved else None
        self._preview: Scene | None = None

    @property
    def scene(self) -> Scene:
        """As it is shown."""
        return self._preview or self.settled

    @property
    def settled(self) -> Scene:
        """Without any drag that is under way."""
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
            self._now += 1
            self._steps[self._now :] = [Step(title, scene)]

    @property
    def to_undo(self) -> str | None:
        return self._steps[self._now].title if self._now else None

    @property
    def to_redo(self) -> str | None:
        return self._steps[self._now + 1].title if self._now + 1 < len(self._steps) else None

    def undo(self) -> None:
        self._now, self._preview = max(self._now - 1, 0), None

    def redo(self) -> None:
        self._now, self._preview = min(self._now + 1, len(self._steps) - 1), None

    def save(self, path: Path) -> None:
        save(self.settled, path)
        self.path, self._saved = path, self.settled
