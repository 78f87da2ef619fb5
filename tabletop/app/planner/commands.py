"""The Plan menu, and its two tools."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command, setting_command, tool_command
from ..state import AppState
from .deploy_page import DeployPage
from .firing_tool import FiringTool
from .generate_dialog import GenerateDialog
from .page import Page
from .plans_page import PlansPage
from .route_tool import RouteTool
from .scenario_dialog import ScenarioDialog, swap_sides
from .setup_page import SetupPage
from .sheet_dialog import SheetDialog
from .threats_page import ThreatsPage
from .tool import PlanTool, open_page

ROUTE = tool_command(
    RouteTool, "Move by the rules", "D", icons.ICON_FA_ROUTE, "Its reach, its route, and who sees it go."
)
FIRING = tool_command(
    FiringTool,
    "Firing positions",
    "W",
    icons.ICON_FA_CROSSHAIRS,
    "Where it can go to shoot well, and what shoots back.",
)
PLAN = tool_command(
    PlanTool, "Plan a deployment", "H", icons.ICON_FA_MAP_LOCATION_DOT, "Threat maps, plans and checks."
)
GENERATE = Command(
    "Generate a table…",
    lambda app: GenerateDialog(app).open(app),
    icon=icons.ICON_FA_SHUFFLE,
    tip="A legal, fair table from the kit, for any game.",
    is_enabled=lambda app: app.kernels.is_ready,
)


def _page(app: AppState) -> Page | None:
    return app.tool.page if isinstance(app.tool, PlanTool) else None


def _opening(title: str, kind: type[Page]) -> Command:
    return Command(title, lambda app: open_page(app, kind), is_on=lambda app: isinstance(_page(app), kind))


def _for_a_force(title: str, run: Callable[[AppState], object]) -> Command:
    return Command(title, run, is_enabled=lambda app: app.kernels.is_ready and bool(app.scene.models))


def _saving_the_map(title: str, save: Callable[[ThreatsPage], None]) -> Command:
    return Command(
        title,
        lambda app: save(open_page(app, ThreatsPage)),
        is_enabled=lambda app: isinstance(page := _page(app), ThreatsPage) and bool(page.finished),
    )


PLAN_MENU: tuple[Command | None, ...] = (
    ROUTE,
    Command(
        "Make the move",
        lambda app: app.tool_of(RouteTool).make_move(),
        ("Enter",),
        tip="Along the route that is drawn, even if it is red.",
        is_enabled=lambda app: isinstance(app.tool, RouteTool) and bool(app.tool.route),
    ),
    FIRING,
    None,
    PLAN,
    _opening("Threat map", ThreatsPage),
    _saving_the_map("Save the map as PNG…", ThreatsPage.save_picture),
    _saving_the_map("Save the map as JSON…", ThreatsPage.save_data),
    None,
    _for_a_force("Weigh the first turn", lambda app: open_page(app, DeployPage).weigh()),
    _for_a_force("Suggest a deployment", lambda app: open_page(app, DeployPage).suggest()),
    _for_a_force("Keep as a plan", lambda app: open_page(app, PlansPage).keep()),
    _opening("Compare plans", PlansPage),
    None,
    _opening("Check the set-up", SetupPage),
    setting_command("checking", "Check while editing"),
    Command("Scenario…", lambda app: ScenarioDialog(app).open(app)),
    Command("Swap sides", swap_sides),
    GENERATE,
    None,
    Command("A sheet to print…", lambda app: SheetDialog().open(app), tip="As a PDF."),
)
