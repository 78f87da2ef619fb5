"""The table of commands. Every one has a menu entry, and the keys, the tool bar and the help are all read from here."""

from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from ..games import RULESETS, schemas
from ..render.view import NO_CUT
from . import actions, files
from .command import Command, has_selected, on_selected, setting_command, tool_command
from .dialogs.house_rules import HouseRules, judge_under
from .dialogs.key_list import KeyList
from .dialogs.rule_book import RuleBook
from .dispute.dialog import QuickDispute, correct_readings
from .editor.commands import BUILD_MENU, EDIT, NEW_TABLE, nudging, turning
from .game.commands import GAME_MENU, PLAY
from .imports.commands import FROM_PHOTO, IMPORT, MODEL_LOOK, PASTE
from .panels.rings import toggle_rings
from .planner.commands import FIRING, GENERATE, PLAN, PLAN_MENU, ROUTE
from .recovery import RECOVER
from .state import AppState
from .tools.move import MoveTool
from .tools.tape import TapeTool
from .tools.template import TemplateTool

_OPEN = Command("Open…", files.choose_table, ("Ctrl+O",), icons.ICON_FA_FOLDER_OPEN)
_MAPS = Command("Bundled maps…", files.choose_map, ("Ctrl+M",), icons.ICON_FA_MAP)
_UNDO = Command(
    "Undo", actions.undo, ("Ctrl+Z",), icons.ICON_FA_ROTATE_LEFT, is_enabled=lambda app: bool(app.document.to_undo)
)
_REDO = Command(
    "Redo",
    actions.redo,
    ("Ctrl+Shift+Z", "Ctrl+Y"),
    icons.ICON_FA_ROTATE_RIGHT,
    is_enabled=lambda app: bool(app.document.to_redo),
)
_MOVE = tool_command(
    MoveTool, "Select and move", "V", icons.ICON_FA_ARROW_POINTER, "Rulings follow a model as you drag it."
)
_TAPE = tool_command(TapeTool, "Tape measure", "M", icons.ICON_FA_RULER, "Base to base, or point to point.")
_TEMPLATE = tool_command(
    TemplateTool, "Template", "B", icons.ICON_FA_BURST, "Aim a blast or other template, and see who is caught."
)
_TOP = Command(
    "Top view",
    lambda app: app.viewpoint.toggle_top(app.scene),
    ("T",),
    icons.ICON_FA_BORDER_ALL,
    is_on=lambda app: app.viewpoint.orbit.is_from_above and not app.viewpoint.gaze,
)
_EYE = Command(
    "Eye view",
    actions.toggle_eye_view,
    ("E",),
    icons.ICON_FA_EYE,
    "Look from the selected model.",
    has_selected,
    lambda app: app.viewpoint.gaze is not None,
)
_CUT = Command(
    "Cut away a storey",
    lambda app: app.viewpoint.cut_lower(app.scene),
    ("C",),
    icons.ICON_FA_LAYER_GROUP,
    "One more each time, then all come back. Rulings do not change.",
    is_on=lambda app: app.viewpoint.cut != NO_CUT,
)
_SHADE = setting_command(
    "shading", "Shading", ("S",), icons.ICON_FA_CIRCLE_HALF_STROKE, "Light what the selected model sees."
)
_RINGS = Command(
    "Range rings", toggle_rings, ("R",), icons.ICON_FA_BULLSEYE, "", has_selected, lambda app: bool(app.settings.rings)
)
QUICK_DISPUTE = Command(
    "Quick dispute…",
    lambda app: QuickDispute(app).open(app),
    ("Q",),
    icons.ICON_FA_SCALE_BALANCED,
    "About six readings of a tape give a ruling both ways.",
)


def _ruleset_command(rules: str) -> Command:
    title = RULESETS[rules].schema.title
    return Command(title, partial(judge_under, rules=rules), is_on=lambda app: app.scene.rules == rules)


def _turn(title: str, key: str, way: int) -> Command:
    return turning(on_selected(title, partial(actions.turn, way=way), key), way)


def _nudge(title: str, key: str, right: int, away: int) -> Command:
    return nudging(on_selected(title, partial(actions.nudge, right=right, away=away), key), right, away)


def _list_rules(app: AppState) -> None:
    RuleBook(app.scene.rules).open(app)


def _list_keys(app: AppState) -> None:
    app.dialog = KeyList([(command.keys[0], command.title.rstrip("…")) for command in ALL if command.keys])


# None is a dividing line.
MENUS: dict[str, tuple[Command | None, ...]] = {
    "File": (
        QUICK_DISPUTE,
        Command("Correct the readings…", correct_readings, is_enabled=lambda app: app.scene.dispute is not None),
        FROM_PHOTO,
        PASTE,
        NEW_TABLE,
        None,
        _OPEN,
        _MAPS,
        IMPORT,
        RECOVER,
        None,
        Command("Save", files.save_table, ("Ctrl+S",)),
        Command("Save as…", files.save_table_as, ("Ctrl+Shift+S",)),
        Command(
            "Share as one file…", files.share_table, tip="With its meshes and picture, to open on another machine."
        ),
        Command("Export as a mesh…", files.export_mesh, tip="GLB or STL, to scale, for other programs."),
        Command("Save a picture…", files.save_picture, ("Ctrl+P",), tip="Of the ruling, to send to an opponent."),
        None,
        Command("Quit", files.close, ("Ctrl+Q",)),
    ),
    "Edit": (_UNDO, _REDO, None, setting_command("snapping", "Snap to walls and bases")),
    "Build": BUILD_MENU,
    "Model": (
        Command("Select the next", actions.select_next, ("N",), is_enabled=lambda app: bool(app.scene.models)),
        on_selected("Rule on the next enemy", actions.target_next, "Space"),
        Command(
            "Ask the other way round",
            actions.swap,
            ("X",),
            is_enabled=lambda app: app.selection.target in app.scene.model_index,
        ),
        Command("Let go, or go back", actions.back_out, ("Esc",)),
        None,
        on_selected("Up a floor", partial(actions.change_floor, upwards=True), "Page Up"),
        on_selected("Down a floor", partial(actions.change_floor, upwards=False), "Page Down"),
        _turn("Turn left", "[", 1),
        _turn("Turn right", "]", -1),
        _nudge("Nudge left", "Left", right=-1, away=0),
        _nudge("Nudge right", "Right", right=1, away=0),
        _nudge("Nudge away", "Up", right=0, away=1),
        _nudge("Nudge nearer", "Down", right=0, away=-1),
        None,
        MODEL_LOOK,
    ),
    "View": (
        Command("Whole board", lambda app: app.viewpoint.show_whole(app.scene), ("Home",)),
        on_selected("Close in on the model", actions.close_in, "F"),
        _TOP,
        _EYE,
        Command("Zoom in", lambda app: app.viewpoint.zoom(2), ("+", "=")),
        Command("Zoom out", lambda app: app.viewpoint.zoom(-2), ("-",)),
        None,
        _CUT,
        setting_command("fading", "Fade terrain in front"),
        _SHADE,
        _RINGS,
        setting_command("names", "Names", ("L",)),
        setting_command("panel", "Side panel", ("I",)),
        None,
        Command("Larger interface", lambda app: app.interface_size.step(1), ("Ctrl+=",)),
        Command("Smaller interface", lambda app: app.interface_size.step(-1), ("Ctrl+-",)),
        Command("Usual interface", lambda app: app.interface_size.choose(1.0), ("Ctrl+0",)),
    ),
    "Tools": (_MOVE, _TAPE, _TEMPLATE),
    "Plan": PLAN_MENU,
    "Game": GAME_MENU,
    "Rules": (
        *map(_ruleset_command, schemas()),
        None,
        Command("House rules…", lambda app: setattr(app, "dialog", HouseRules())),
        Command("Named rules…", _list_rules, ("F2",), tip="What each does, and whether it is applied."),
    ),
    "Help": (Command("Mouse and keys", _list_keys, ("?", "F1")),),
}
ALL = tuple(command for commands in MENUS.values() for command in commands if command)
TOOL_BAR: tuple[tuple[str, Command | None], ...] = (
    ("Move", _MOVE),
    ("Route", ROUTE),
    ("Firing", FIRING),
    ("Tape", _TAPE),
    ("Template", _TEMPLATE),
    ("Plan", PLAN),
    ("Edit", EDIT),
    ("Play", PLAY),
    ("", None),
    ("Top", _TOP),
    ("Eye", _EYE),
    ("Cut", _CUT),
    ("Rings", _RINGS),
    ("", None),
    ("Undo", _UNDO),
    ("Redo", _REDO),
)
# Offered in the side panel while nothing is selected.
STARTERS = (PLAY, QUICK_DISPUTE, FROM_PHOTO, NEW_TABLE, GENERATE, _MAPS, _OPEN)
