"""What every page of the planner can do."""

from ...scene.model import Model
from ..gui import widgets
from ..pointer import Pointer
from ..state import Desk
from ..tools.subtool import Subtool


class Page(Subtool):
    """Models are selected and dragged alike on every page."""

    hint = "Drag a model to move it."

    def click(self, pointer: Pointer) -> None:
        """On the table, and not on a model."""


def subject_of(desk: Desk) -> Model | None:
    """The model, and so the team, that is being planned for: the selected one, or else the first."""
    scene = desk.document.settled
    return scene.find_model(desk.selection.model or "") or next(iter(scene.models), None)


def team_chips(desk: Desk, subject: Model) -> None:
    firsts = {model.team: model for model in reversed(desk.scene.models)}
    if team := widgets.chips("team", {team: team for team in desk.scene.teams if team in firsts}, subject.team):
        select(desk, firsts[team].id)


def select(desk: Desk, id: str) -> None:
    desk.selection = desk.selection._replace(model=id, target=None)


def ask_for_models() -> None:
    widgets.text("There are no models to plan for. Add some with Edit, or generate a table from the Plan menu.")
