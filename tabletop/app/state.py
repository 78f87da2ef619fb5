"""Everything that the player has in front of them. Tools, panels and commands all read and change this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..render.camera import Size
from ..rules.areas.aiming import target_named
from ..scene.errors import SceneError
from ..scene.model import Model
from ..scene.scene import Scene
from .analysis import Answers, Selection
from .document import Document
from .kernel_loader import Engine
from .viewpoint import Viewpoint

if TYPE_CHECKING:
    from .dialogs.dialog import Dialog
    from .tools.tool import Tool
    from .view_cache import Stage

AnyTool = TypeVar("AnyTool", bound="Tool")


class Notice(NamedTuple):
    text: str
    is_problem: bool = False


@dataclass
class Options:
    shading: bool = True
    names: bool = True
    fading: bool = True
    snapping: bool = True
    checking: bool = True
    panel: bool = True
    rings: frozenset[float] = field(default_factory=frozenset)


class Desk:
    tool: "Tool"
    stage: "Stage"

    def __init__(self, scene: Scene, size: Size, engine: Engine, wake: Callable[[], None]) -> None:
        self.engine, self.wake = engine, wake
        self.answers, self.options = Answers(wake), Options()
        self.document, self.selection = Document(scene), Selection()
        self.viewpoint = Viewpoint.over(scene, size)
        self.dialog: Dialog | None = None
        self.notice: Notice | None = None
        self.is_dragging = self.is_closing = False
        self._tools: dict[type[Tool], Tool] = {}

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def selected(self) -> Model | None:
        return self.scene.find_model(self.selection.model) if self.selection.model else None

    def lay_out(self, scene: Scene, is_saved: bool = True) -> None:
        """Another table, in place of this one and its past. Tools start afresh."""
        self.document.spare.close()
        self.document, self.selection = Document(scene, is_saved), Selection()
        self.viewpoint = Viewpoint.over(scene, self.viewpoint.size)
        self.answers.forget()
        self.tool.put_down(self)
        self._tools.clear()
        self.tool = self.tool_of(type(self.tool))

    def tool_of(self, kind: type[AnyTool]) -> AnyTool:
        """Each tool keeps its settings while another is in hand."""
        if kind not in self._tools:
            self._tools[kind] = kind(self)
        tool = self._tools[kind]
        assert isinstance(tool, kind)
        return tool

    def take_up(self, kind: type[AnyTool]) -> AnyTool:
        if self._tools:
            self.tool.put_down(self)
        self.tool = tool = self.tool_of(kind)
        self.options.panel = True
        return tool

    def commit(self, title: str, scene: Scene) -> None:
        """One action, which can be undone. `title` finishes the sentence "Undo ..."."""
        self.document.commit(title, scene)
        self.notice = None

    def change_model(self, title: str, model: Model) -> None:
        self.commit(f"{title} {model.label}", self.document.settled.with_models(model))

    def say(self, text: str, is_problem: bool = False) -> None:
        self.notice = Notice(text, is_problem)

    def keep_up(self) -> None:
        """Drops a selection that the table no longer has, and asks the questions that are now open."""
        if self.selection.model not in self.scene.model_index:
            self.selection, self.viewpoint.gaze = Selection(), None
        elif self.selection.target is not None:
            try:
                target_named(self.scene, self.selection.target)
            except SceneError:
                self.selection = Selection(self.selection.model)
        is_shaded = self.options.shading and self.tool.shows_shading and self.engine.is_ready
        self.answers.follow(self.scene, self.selection, is_shaded, self.engine.is_ready and not self.is_dragging)
