"""A scene together with the rules that it is judged under. Questions about a table are put to one of these."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from ..scene import Schema
from ..scene.scene import Scene, once_per_scene
from .named import NamedRules
from .sight.layout import Fact, Layout
from .sight.sight_rules import SightRules

if TYPE_CHECKING:
    from .movement.modes import MovementRules
    from .setup.setup_rules import SetupRules


class TableRules(Protocol):
    """The parts of a `Ruleset` with its named rules, what is seen, how models move and how the table is set up.

    Attacks and turns are written in terms of a referee, so it cannot know them.
    """

    schema: Schema

    @property
    def named(self) -> NamedRules: ...

    @property
    def sight(self) -> SightRules: ...

    @property
    def movement(self) -> "MovementRules": ...

    @property
    def setup(self) -> "SetupRules": ...


@dataclass(frozen=True, eq=False)
class Referee:
    scene: Scene
    ruleset: TableRules
    _known: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @staticmethod
    def of(scene: Scene, ruleset: TableRules) -> "Referee":
        """The scene's one referee under that ruleset, which keeps what has been worked out about it."""
        return _referees(scene).setdefault(ruleset, Referee(scene, ruleset))

    def on(self, scene: Scene) -> "Referee":
        """The referee of another scene under the same rules."""
        return Referee.of(scene, self.ruleset)

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.scene, self.ruleset.sight)

    def once(self, work_out: Callable[..., Fact], *details: Hashable) -> Fact:
        """`work_out(referee, *details)`, kept for as long as the scene lives."""
        if (key := (work_out, details)) not in self._known:
            self._known[key] = work_out(self, *details)
        return self._known[key]


@once_per_scene
def _referees(scene: Scene) -> dict[TableRules, Referee]:
    return {}
