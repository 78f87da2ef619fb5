"""The steps of a table's history, which reach back through the log of any game on it."""

from dataclasses import dataclass
from functools import cached_property

from ..scene import Scene
from ..scene.undoing import undone
from .game import Game


@dataclass(frozen=True)
class Step:
    """The table after one change."""

    title: str  # of the change; empty if it cannot be undone
    scene: Scene
    played: Game | None = None  # if the change was an action, so that its rolls can still be changed

    @classmethod
    def opened(cls, scene: Scene) -> "Step":
        return cls(scene.log[-1].action if scene.log else "", scene)

    def before(self) -> "Step | None":
        """The step before, for a game that was opened from a file: its past is in its log."""
        return Step.opened(undone(self.scene)) if self.scene.log else None

    @cached_property
    def game(self) -> Game | None:
        return self.played or (Game.resume(self.scene) if self.scene.game else None)
