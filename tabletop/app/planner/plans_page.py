"""The page that keeps a team's named plans, compares them and lays them out."""

from collections.abc import Iterator
from itertools import count

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import BAD, GOOD, MUTED, TAPE
from ...explain.planning_text import plan_figures
from ...explain.ruling_marks import ghost_at
from ...planning.plan_summaries import PlanSummary, compare_plans
from ...render.colours import WHITE
from ...render.marks import Label, Mark
from ...scene import Model
from ...scene.editing.plans import laid_out, with_plan, without_plan
from ...scene.names import comparable
from ..background import LiveResult
from ..gui import widgets
from ..gui.keys import was_pressed
from ..state import AppState
from .page import Assumptions, ForcePage

_COLUMNS = 0, 70, 148, 205
_HEADINGS = "Hidden", "Sightings", "Fire", "To objective"
_MEANING = (
    "Hidden: models that no enemy sees. Sightings: pairs of an enemy and a model that it sees. "
    "Fire: the share of the table that a model covers."
)


class PlansPage(ForcePage):
    title = "Plans"
    usage = "Drag the models into place, and keep that as a plan. Point at a plan to see where it puts them."

    def __init__(self, app: AppState, assumed: Assumptions) -> None:
        super().__init__(app, assumed)
        self.summaries: LiveResult[list[PlanSummary]] = LiveResult(app.wake)
        self._name = ""
        self._pointed_at: str | None = None

    def marks(self) -> Iterator[Mark]:
        scene = self.app.scene
        for place in (place for plan in scene.plans if plan.name == self._pointed_at for place in plan.places):
            if model := scene.find_model(place.model):
                x, y, z = place.at
                yield ghost_at(model, place.at, TAPE)
                yield Label((x, y, z + model.height), model.label, ink=TAPE, size=11)

    def fill(self, subject: Model) -> None:
        scene, self._pointed_at = self.app.document.settled, None
        self.team_and_enemy_rows(subject)
        self._name = widgets.field("plan", self._name, self._fresh_name(), 180)
        was_entered = imgui.is_item_deactivated() and was_pressed("Enter")
        imgui.same_line()
        if widgets.button("Keep as a plan", True, tip="Where this team's models now stand.") or was_entered:
            self.keep()
        question = scene, subject.team, self.assumed.enemies_deployed
        self.summaries.follow(question, lambda: [compare_plans(*question)])
        if self.summaries.problem:
            widgets.caution(self.summaries.problem, BAD)
        elif self.summaries.result and self.summaries.is_current:
            self._comparison(self.summaries.result)
        if not self.summaries.is_current and not self.summaries.problem:
            widgets.note("Comparing…")

    def _comparison(self, summaries: list[PlanSummary]) -> None:
        widgets.section("Compared")
        widgets.cells(_COLUMNS, *((heading, MUTED) for heading in _HEADINGS))
        for index, each in enumerate(summaries):
            imgui.separator()
            with imgui_ctx.begin_group():
                widgets.text(each.plan if index else "As it stands", is_bold=True)
                _figures(each, summaries)
                if index:
                    self._buttons(each.plan)
            if index and imgui.is_item_hovered():
                self._pointed_at = each.plan
        widgets.note(_MEANING)

    def _buttons(self, name: str) -> None:
        app, scene = self.app, self.app.document.settled
        commands = {
            "Lay out": lambda: app.commit(f"laying out {name}", laid_out(scene, name)),
            "Remove": lambda: app.commit(f"removing the plan {name}", without_plan(scene, name)),
        }
        widgets.buttons(widgets.literal(f"plan {name} "), commands)

    def keep(self) -> None:
        scene, name = self.app.document.settled, self._name.strip() or self._fresh_name()
        if subject := self.subject:
            ids = [model.id for model in scene.models if model.team == subject.team]
            self.app.commit(f"keeping the plan {name}", with_plan(scene, name, ids))
            self._name = ""

    def _fresh_name(self) -> str:
        taken = {comparable(plan.name) for plan in self.app.scene.plans}
        return next(name for number in count(1) if comparable(name := f"Plan {number}") not in taken)


def _figures(one: PlanSummary, summaries: list[PlanSummary]) -> None:
    """Draws a plan's figures. The best of each column is green, unless all are alike."""

    def merits(each: PlanSummary) -> tuple[float, ...]:
        return each.hidden, -each.sightings, each.field_of_fire, -each.to_objective

    columns = zip(merits(one), zip(*map(merits, summaries), strict=True), strict=True)
    colours = [GOOD if own == max(column) > min(column) else WHITE for own, column in columns]
    widgets.cells(_COLUMNS, *zip(plan_figures(one), colours, strict=True))
    if one.faults:
        widgets.caution(one.faults[0] + f" And {len(one.faults) - 1} more." * (len(one.faults) > 1), BAD)
