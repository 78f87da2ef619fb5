"""Lays out a scenario's zones and objectives, and swaps the sides."""

from functools import partial

from imgui_bundle import imgui

from ...planning.scenarios import scenarios_of, sides_swapped, with_models_made_legal, with_scenario
from ...rules.setup.scenario import Scenario
from ...scene import Scene
from ..dialogs.dialog import Dialog
from ..dialogs.progress import wait_for
from ..gui import forms, widgets
from ..state import AppState


def scenario_row(scenarios: tuple[Scenario, ...], name: str | None) -> Scenario:
    known = {each.name: each for each in scenarios}
    titles = {each.name: f"{each.title} ({each.players} players)" for each in scenarios}
    chosen = known[forms.choice_row("Scenario", titles, name if name in known else scenarios[0].name)]
    if chosen.note:
        widgets.note(chosen.note)
    return chosen


class ScenarioDialog(Dialog):
    title = "Scenario"

    def __init__(self, app: AppState) -> None:
        self._name, self._moves_models = app.scene.scenario, True

    def fill(self, app: AppState) -> None:
        scene = app.document.settled
        widgets.text("It takes the place of the deployment zones and objectives.")
        scenario = scenario_row(scenarios_of(scene), self._name)
        self._name = scenario.name
        self._moves_models = imgui.checkbox("Move the models into their zones", self._moves_models)[1]

        def work() -> Scene:
            laid = with_scenario(scene, scenario.name)
            return with_models_made_legal(laid) if self._moves_models else laid

        if self.answer(app, "Lay it out"):
            wait_for(app, self.title, work, partial(app.commit, f"laying out {scenario.title}"))


def swap_sides(app: AppState) -> None:
    work = partial(sides_swapped, app.document.settled)
    wait_for(app, "Swapping sides", work, partial(app.commit, "swapping sides"))
