"""Asks whose force a roster is, and puts it on the table."""

from pathlib import Path

from imgui_bundle import imgui

from ...files.rosters.roster_file import read_roster
from ...games import RULESETS, schemas
from ...rules.costing import model_count, objections_to
from ...rules.muster import mustered
from ...rules.wording import counted
from ...scene import Roster, Scene
from ...scene.names import plain
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import precomputed, wait_for
from ..form_choices import teams_on_offer
from ..gui import forms, widgets
from ..state import AppState

ROSTER_SUFFIXES = (".toml",)


def choose_roster(app: AppState) -> None:
    FilePicker(app, "Bring a force", ROSTER_SUFFIXES, lambda path: bring_roster(app, path)).open(app)


def bring_roster(app: AppState, path: Path) -> None:
    MusterDialog(app.scene, read_roster(path, schemas())).open(app)


def total_text(roster: Roster) -> str:
    costing = RULESETS[roster.rules].costing
    limit = "" if roster.limit is None else f" of {roster.limit:g}"
    return f"{counted(model_count(roster.members), 'model')} · {costing.spent_on(roster):g}{limit} {costing.unit}"


class MusterDialog(Dialog):
    width = 520

    def __init__(self, scene: Scene, roster: Roster) -> None:
        self.title, self._roster, self._in_reserve = f"Bring {roster.name} to the table", roster, False
        self._teams = teams_on_offer(scene)
        # A mustered model's id starts with its team, so the second force to be brought is offered to the other side.
        brought = {
            each.team for each in scene.everyone if each.cost is not None and each.id.startswith(plain(each.team))
        }
        self._team = min(self._teams, key=brought.__contains__)

    def fill(self, app: AppState) -> None:
        roster, scene = self._roster, app.document.settled
        widgets.text(f"{roster.schema.title} · {total_text(roster)}")
        forms.label("For team")
        self._team = widgets.switch("team", {each: each for each in self._teams}, self._team)
        self._team = forms.text_row("Or name it", self._team)
        self._in_reserve = imgui.checkbox("Keep them in the tray, to deploy one by one", self._in_reserve)[1]
        if replaced := sum(model.team == self._team for model in scene.everyone):
            widgets.note(f"They take the place of its {counted(replaced, 'model')}.")
        for caution in (*objections_to(roster, RULESETS[roster.rules].costing), *_losses(scene, roster)):
            widgets.caution(caution)
        if self.answer(app, "Muster"):
            self._muster(app, scene)

    def _muster(self, app: AppState, scene: Scene) -> None:
        def finish(result: Scene) -> None:
            app.commit(f"mustering {self._roster.name}", result)
            app.say(f"{self._roster.name} is {'in the tray' if self._in_reserve else 'on the table'}.")

        def work() -> Scene:
            ruleset = RULESETS[self._roster.rules]
            return precomputed(mustered(scene, self._roster, self._team, ruleset, self._in_reserve))

        wait_for(app, "Mustering", work, finish)


def _losses(scene: Scene, roster: Roster) -> list[str]:
    other_game = f"The table becomes one for {roster.schema.title}, and its other models lose their stats."
    return [other_game] * (scene.own_rules != roster.rules) + ["The game in progress ends."] * bool(scene.game)
