"""What every page of the planner can do, and what they share."""

from dataclasses import dataclass, field, replace

from imgui_bundle import imgui

from ...planning.threat_map import MapQuestion
from ...scene import Model
from ..gui import widgets
from ..pointer import Pointer
from ..state import AppState
from ..tools.tool import Tool


@dataclass
class Assumptions:
    """Whom the pages plan for, and where they take the enemy to be."""

    model: str | None = None
    question: MapQuestion = field(default_factory=MapQuestion)

    @property
    def enemies_deployed(self) -> bool:
        return self.question.enemies != "zone"


class Page(Tool):
    """A page of the planner. Models are selected and dragged alike on every page."""

    usage = "Drag a model to move it."

    def __init__(self, app: AppState, assumed: Assumptions) -> None:
        self.app, self.assumed = app, assumed

    def click(self, pointer: Pointer) -> None:
        """Takes a click on the table that is not on a model."""


class ForcePage(Page):
    """A page that plans for a model or its team, and so needs one. The threat map stays up on all of these."""

    @property
    def subject(self) -> Model | None:
        """The model, and so the team, that is being planned for."""
        scene = self.app.document.settled
        return scene.find_model(self.assumed.model or "") or next(iter(scene.models), None)

    def panel(self) -> None:
        if subject := self.subject:
            self.fill(subject)
        else:
            widgets.text("There are no models to plan for. Add some with Edit, or generate a table from the Plan menu.")

    def fill(self, subject: Model) -> None:
        raise NotImplementedError

    def plan_for(self, id: str) -> None:
        self.assumed.model = id
        self.app.select(id)

    def assume(self, question: MapQuestion) -> None:
        if question.enemies != self.assumed.question.enemies:
            self.app.notice = None  # it may say where the enemy was taken to be
        self.assumed.question = replace(question, assault=question.assault and question.enemies != "zone")

    def team_and_enemy_rows(self, subject: Model) -> None:
        firsts = {model.team: model for model in reversed(self.app.scene.models)}
        if team := widgets.chips("team", {team: team for team in self.app.scene.teams if team in firsts}, subject.team):
            self.plan_for(firsts[team].id)
        has_changed, is_first = imgui.checkbox("The enemy has not deployed yet", not self.assumed.enemies_deployed)
        if has_changed:
            self.assume(replace(self.assumed.question, enemies="zone" if is_first else "standing"))
