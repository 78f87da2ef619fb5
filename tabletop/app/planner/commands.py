"""The Plan menu, and its two tools."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command, taking_up, toggling
from ..state import Desk
from .deploy_page import Deploying
from .generate_dialog import GenerateTable
from .page import Page
from .plans_page import Plans
from .route_tool import RouteTool
from .scenario_dialog import ScenarioPicker, swap_sides
from .set_up_page import SettingUp
from .sheet_dialog import SheetToPrint
from .threats_page import Threats
from .tool import Planner, open_page

ROUTE = taking_up(RouteTool, "Move by the rules", "D", icons.ICON_FA_ROUTE, "Its reach, its route, and who sees it go.")
PLAN = taking_up(Planner, "Plan a deployment", "H", icons.ICON_FA_MAP_LOCATION_DOT, "Threat maps, plans and checks.")
GENERATE = Command(
    "Generate a table…",
    lambda desk: GenerateTable(desk).open(desk),
    icon=icons.ICON_FA_SHUFFLE,
    tip="A legal, fair table from the kit, for any game.",
    is_enabled=lambda desk: desk.engine.is_ready,
)


def _page(desk: Desk) -> Page | None:
    return desk.tool.page if isinstance(desk.tool, Planner) else None


def _opening(title: str, kind: type[Page]) -> Command:
    return Command(title, lambda desk: open_page(desk, kind), is_on=lambda desk: isinstance(_page(desk), kind))


def _for_a_force(title: str, run: Callable[[Desk], object]) -> Command:
    return Command(title, run, is_enabled=lambda desk: desk.engine.is_ready and bool(desk.scene.models))


def _saving_the_map(title: str, save: Callable[[Threats], None]) -> Command:
    return Command(
        title,
        lambda desk: save(open_page(desk, Threats)),
        is_enabled=lambda desk: isinstance(page := _page(desk), Threats) and bool(page.finished),
    )


PLAN_MENU: tuple[Command | None, ...] = (
    ROUTE,
    Command(
        "Make the move",
        lambda desk: desk.tool_of(RouteTool).make_move(desk),
        ("Enter",),
        tip="Along the route that is drawn, even if it is red.",
        is_enabled=lambda desk: isinstance(desk.tool, RouteTool) and bool(desk.tool.route),
    ),
    None,
    PLAN,
    _opening("Threat map", Threats),
    _saving_the_map("Save the map as PNG…", Threats.save_picture),
    _saving_the_map("Save the map as JSON…", Threats.save_data),
    None,
    _for_a_force("Suggest a deployment", lambda desk: open_page(desk, Deploying).suggest()),
    _for_a_force("Keep as a plan", lambda desk: open_page(desk, Plans).keep()),
    _opening("Compare plans", Plans),
    None,
    _opening("Check the set-up", SettingUp),
    toggling("checking", "Check while editing"),
    Command("Scenario…", lambda desk: ScenarioPicker(desk).open(desk)),
    Command("Swap sides", swap_sides),
    GENERATE,
    None,
    Command("A sheet to print…", lambda desk: SheetToPrint().open(desk), tip="As a PDF."),
)
