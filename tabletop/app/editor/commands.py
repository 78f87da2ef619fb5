"""The editor's entries in the menus, the tool bar and the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command, tool_command
from ..dialogs.new_table import NewTable
from ..gui.forms import TURN
from ..state import AppState
from . import actions
from .draw_modes import DrawMode
from .kit_browser import KitBrowser
from .mode import EditMode
from .tool import MODES, EditTool, start_editing

EDIT = tool_command(EditTool, "Edit the table", "Ctrl+E", icons.ICON_FA_HAMMER, "Terrain is locked until you do.")
NEW_TABLE = Command(
    "New table…",
    lambda app: NewTable(app, partial(start_editing, mode=KitBrowser)).open(app),
    ("Ctrl+N",),
    icons.ICON_FA_HAMMER,
    "An empty board for any game, to build on.",
)


def _edit_tool(app: AppState) -> EditTool | None:
    return app.tool if isinstance(app.tool, EditTool) else None


def _for_mode(kind: type[EditMode]) -> Command:
    return Command(
        kind.menu_title,
        partial(start_editing, mode=kind),
        is_enabled=lambda app: bool(app.scene.board.cube) or not kind.needs_cubes,
        is_on=lambda app: isinstance(app.tool, EditTool) and type(app.tool.mode) is kind,
    )


def _for_action(action: actions.EditAction) -> Command:
    return Command(
        action.title,
        lambda app: action.run(app.tool_of(EditTool).editor),
        action.keys,
        is_enabled=lambda app: isinstance(app.tool, EditTool) and action.applies(app.tool.editor),
    )


def _while_drawing(title: str, key: str, run: Callable[[DrawMode], object], least_points: int) -> Command:
    def drawing(app: AppState) -> DrawMode | None:
        mode = app.tool.mode if isinstance(app.tool, EditTool) else None
        return mode if isinstance(mode, DrawMode) and len(mode.points) >= least_points else None

    return Command(
        title, lambda app: (mode := drawing(app)) and run(mode), (key,), is_enabled=lambda app: bool(drawing(app))
    )


def _in_editor_too(command: Command, run: Callable[[EditTool], object]) -> Command:
    """Extends a command about the selected model, so that in the editor it does `run` instead."""
    return replace(
        command,
        run=lambda app: run(tool) if (tool := _edit_tool(app)) else command.run(app),
        is_enabled=lambda app: bool(_edit_tool(app)) or command.is_enabled(app),
    )


def turning(command: Command, way: int) -> Command:
    """Extends a command that turns the selected model, so that in the editor it turns what is held or chosen."""

    def turn(tool: EditTool) -> None:
        if not tool.mode.turn(way * TURN):
            actions.turn(tool.editor, way * TURN)

    return _in_editor_too(command, turn)


def nudging(command: Command, right: int, away: int) -> Command:
    """Extends a command that nudges the selected model, so that in the editor it nudges what is chosen."""
    return _in_editor_too(command, lambda tool: actions.nudge(tool.editor, right, away))


BUILD_MENU: tuple[Command | None, ...] = (
    EDIT,
    None,
    *map(_for_mode, MODES),
    _while_drawing("Finish the line", "Enter", lambda mode: mode.finish(), 2),
    _while_drawing("Take a corner back", "Backspace", lambda mode: mode.points.pop(), 1),
    None,
    *map(_for_action, actions.ACTIONS),
)
