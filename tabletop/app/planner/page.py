"""What every page of the planner can do."""

from ...scene import Model
from ..gui import widgets
from ..pointer import Pointer
from ..state import AppState
from ..tools.tool import Tool


class Page(Tool):
    """A page of the planner. Models are selected and dragged alike on every page."""

    usage = "Drag a model to move it."

    def __init__(self, app: AppState) -> None:
        self.app = app

    def click(self, pointer: Pointer) -> None:
        """Takes a click on the table that is not on a model."""


class ForcePage(Page):
    """A page that plans for a model or its team, and so needs one."""

    def panel(self) -> None:
        if subject := subject_of(self.app):
            self.fill(subject)
        else:
            self.deactivate()
            widgets.text("There are no models to plan for. Add some with Edit, or generate a table from the Plan menu.")

    def fill(self, subject: Model) -> None:
        raise NotImplementedError


def subject_of(app: AppState) -> Model | None:
    """The model, and so the team, that is being planned for: the selected one, or else the first."""
    scene = app.document.settled
    return scene.find_model(app.selection.model or "") or next(iter(scene.models), None)


def team_chips(app: AppState, subject: Model) -> None:
    firsts = {model.team: model for model in reversed(app.scene.models)}
    if team := widgets.chips("team", {team: team for team in app.scene.teams if team in firsts}, subject.team):
        app.select(firsts[team].id)
