"""The state of the window, which tools, panels and commands all read and change."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol, TypeVar, cast

from ..files.drafts import Draft
from ..games import layout_of
from ..geometry import Vec
from ..render.camera import Size
from ..render.view import Box
from ..rules.targets import target_named
from ..scene import Model, Scene, SceneError
from .analysis import Analysis, Selection
from .autosaver import Autosaver
from .document import Document
from .kernel_loader import KernelLoader
from .screen_fit import InterfaceSize
from .tools.tool import Tool
from .view_cache import ViewCache
from .viewpoint import Viewpoint

AnyTool = TypeVar("AnyTool", bound=Tool)


class Notice(NamedTuple):
    text: str
    is_problem: bool = False


@dataclass
class Settings:
    shading: bool = True
    names: bool = True
    fading: bool = True
    snapping: bool = True
    checking: bool = True
    panel: bool = True
    animations: bool = True
    rings: frozenset[float] = field(default_factory=frozenset)


class Modal(Protocol):
    """What the window needs of an open dialog. `Dialog` supplies it."""

    problem: str

    def show(self, app: "AppState") -> None: ...
    def before_closing(self, app: "AppState", go_on: Callable[[], None]) -> None: ...
    def draft(self) -> Draft | None: ...


class AppState:
    tool: Tool
    views: ViewCache

    def __init__(self, scene: Scene, size: Size, kernels: KernelLoader, wake: Callable[[], None]) -> None:
        self.kernels, self.wake = kernels, wake
        self.analysis, self.settings = Analysis(wake), Settings()
        self.document, self.selection = Document(scene), Selection()
        self.viewpoint = Viewpoint.over(scene, size)
        self.dialog: Modal | None = None
        self.dialog_autosaver, self.interface_size = Autosaver(None), InterfaceSize()
        self.notice: Notice | None = None
        self.covered: list[Box] = []  # by what floats over the table in this frame
        self.is_dragging = self.is_closing = False
        self._tools: dict[object, Tool] = {}

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def selected(self) -> Model | None:
        return self.scene.find_model(self.selection.model) if self.selection.model else None

    def set_table(self, scene: Scene, is_saved: bool = True) -> None:
        """Opens another table in place of this one and its past. Tools start afresh."""
        self.document.autosaver.close()
        self.document, self.selection = Document(scene, is_saved), Selection()
        self.viewpoint = Viewpoint.over(scene, self.viewpoint.size)
        self.analysis.forget()
        self.tool.deactivate()
        self._tools.clear()
        self.tool = self.tool_of(type(self.tool))

    def set_newer_table(self, scene: Scene) -> None:
        """Opens another version of this table, and keeps the view of it and the selection."""
        before, view = self.scene, (self.viewpoint, self.selection)
        self.set_table(replace(scene, rules=before.rules) if before.own_rules == scene.own_rules else scene)
        if (before.board.width, before.board.depth) == (scene.board.width, scene.board.depth):
            self.viewpoint, self.selection = view

    def tool_of(self, kind: Callable[["AppState"], AnyTool]) -> AnyTool:
        """The tool of that kind, made on first use. It keeps its settings while another is in use."""
        if kind not in self._tools:
            self._tools[kind] = kind(self)
        return cast(AnyTool, self._tools[kind])

    def use_tool(self, kind: Callable[["AppState"], AnyTool]) -> AnyTool:
        if self._tools:
            self.tool.deactivate()
        self.tool = tool = self.tool_of(kind)
        self.settings.panel = True
        return tool

    def commit(self, title: str, scene: Scene) -> None:
        """Makes a change that can be undone. `title` finishes the sentence "Undo ..."."""
        self.document.commit(title, scene)
        self.notice = None

    def change_model(self, title: str, model: Model) -> None:
        self.commit(f"{title} {model.label}", self.document.settled.with_models(model))

    def select(self, model: str | None = None, target: str | Vec | None = None) -> None:
        self.selection = Selection(model, target)

    def say(self, text: str, is_problem: bool = False) -> None:
        self.notice = Notice(text, is_problem)

    def update(self) -> None:
        """Drops a selection that the table no longer has, and asks the questions that are now open."""
        if self.selection.model not in self.scene.model_index:
            self.selection, self.viewpoint.gaze = Selection(), None
        elif self.selection.target is not None:
            try:
                target_named(layout_of(self.scene), self.selection.target)
            except SceneError:
                self.select(self.selection.model)
        is_shaded = self.settings.shading and self.tool.shows_shading and self.kernels.is_ready
        self.analysis.follow(self.scene, self.selection, is_shaded, self.kernels.is_ready and not self.is_dragging)
