"""The editor's entries in the menus, the tool bar and the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command, taking_up
from ..panels.turn_row import TURN
from ..state import Desk
from . import actions
from .draw_modes import Drawing
from .kit_browser import KitBrowser
from .mode import Mode
from .new_table import NewTable
from .tool import MODES, Editor, start_editing

EDIT = taking_up(Editor, "Edit the table", "Ctrl+E", icons.ICON_FA_HAMMER, "Terrain is locked until you do.")
NEW_TABLE = Command(
    "New table…",
    lambda desk: NewTable(desk, partial(start_editing, mode=KitBrowser)).open(desk),
    ("Ctrl+N",),
    icons.ICON_FA_HAMMER,
    "An empty board for any game, to build on.",
)


def _editor(desk: Desk) -> Editor | None:
    return desk.tool if isinstance(desk.tool, Editor) else None


def _for_mode(kind: type[Mode]) -> Command:
    return Command(
        kind.menu_title,
        partial(start_editing, mode=kind),
        is_enabled=lambda desk: bool(desk.scene.board.cube) or not kind.needs_cubes,
        is_on=lambda desk: isinstance(desk.tool, Editor) and type(desk.tool.mode) is kind,
    )


def _for_action(action: actions.Action) -> Command:
    return Command(
        action.title,
        lambda desk: action.run(desk.tool_of(Editor).bench),
        action.keys,
        is_enabled=lambda desk: isinstance(desk.tool, Editor) and action.applies(desk.tool.bench),
    )


def _while_drawing(title: str, key: str, run: Callable[[Drawing], object], least_points: int) -> Command:
    def drawing(desk: Desk) -> Drawing | None:
        mode = desk.tool.mode if isinstance(desk.tool, Editor) else None
        return mode if isinstance(mode, Drawing) and len(mode.points) >= least_points else None

    return Command(
        title, lambda desk: (mode := drawing(desk)) and run(mode), (key,), is_enabled=lambda desk: bool(drawing(desk))
    )


def _in_editor_too(command: Command, run: Callable[[Editor], object]) -> Command:
    """A command about the selected model, which in the editor is about the chosen things."""
    return replace(
        command,
        run=lambda desk: run(editor) if (editor := _editor(desk)) else command.run(desk),
        is_enabled=lambda desk: bool(_editor(desk)) or command.is_enabled(desk),
    )


def turning(command: Command, way: int) -> Command:
    def turn(editor: Editor) -> None:
        if not editor.mode.turn(way * TURN):
            actions.turn(editor.bench, way * TURN)

    return _in_editor_too(command, turn)


def nudging(command: Command, right: int, away: int) -> Command:
    return _in_editor_too(command, lambda editor: actions.nudge(editor.bench, right, away))


BUILD_MENU: tuple[Command | None, ...] = (
    EDIT,
    None,
    *map(_for_mode, MODES),
    _while_drawing("Finish the line", "Enter", lambda mode: mode.finish(), 2),
    _while_drawing("Take a corner back", "Backspace", lambda mode: mode.points.pop(), 1),
    None,
    *map(_for_action, actions.ACTIONS),
)
