"""What is done to a whole table: a scenario, swapped sides, generated terrain, and a sheet to print."""

import random
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from ...planning.generator import generate_table, with_usual_forces
from ...planning.scenarios import scenarios_of, sides_swapped, with_models_made_legal, with_scenario
from ...rules.handbooks import HANDBOOKS
from ...rules.setting_up.scenario import Scenario
from ...scene.editing.plans import laid_out
from ...scene.errors import SceneError
from ...scene.scene import Scene
from .. import files
from ..choices import GAMES
from ..desk import Desk
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.waiting import wait_for
from ..gui import forms, widgets
from ..preparing import prepared
from ..table_form import TableForm

_PAPERS = {"a4": "A4", "letter": "Letter"}
_MOST_MODELS, _SEEDS = 30, 10_000


def _choose_scenario(scenarios: tuple[Scenario, ...], name: str | None) -> Scenario:
    known = {each.name: each for each in scenarios}
    titles = {each.name: f"{each.title} ({each.players} players)" for each in scenarios}
    chosen = known[forms.choice_row("Scenario", titles, name if name in known else scenarios[0].name)]
    if chosen.note:
        widgets.note(chosen.note)
    return chosen


class ScenarioPicker(Dialog):
    title = "Scenario"

    def __init__(self, desk: Desk) -> None:
        self._name, self._moves_models = desk.scene.scenario, True

    def fill(self, desk: Desk) -> None:
        scene = desk.document.settled
        widgets.text("It takes the place of the deployment zones and objectives.")
        scenario = _choose_scenario(scenarios_of(scene), self._name)
        self._name = scenario.name
        self._moves_models = imgui.checkbox("Move the models into their zones", self._moves_models)[1]

        def work() -> Scene:
            laid = with_scenario(scene, scenario.name)
            return with_models_made_legal(laid) if self._moves_models else laid

        if self.answer(desk, "Lay it out"):
            wait_for(desk, self.title, work, partial(desk.commit, f"laying out {scenario.title}"))


def swap_sides(desk: Desk) -> None:
    work = partial(sides_swapped, desk.document.settled)
    wait_for(desk, "Swapping sides", work, partial(desk.commit, "swapping sides"))


class GenerateTable(Dialog):
    title = "Generate a table"

    def __init__(self, desk: Desk) -> None:
        self._rules, self._form = desk.scene.rules, TableForm(desk.scene.rules)
        self._scenario, self._seed, self._models = "", str(random.randrange(_SEEDS)), "5"
        self._is_new = True

    def fill(self, desk: Desk) -> None:
        is_new = widgets.chips("what", {True: "A new table", False: "New terrain for this one"}, self._is_new)
        self._is_new = self._is_new if is_new is None else is_new
        if self._is_new:
            self._new_table()
        else:
            widgets.note("It keeps its zones, objectives and models. Undo brings the old terrain back.")
        self._seed = forms.text_row("Seed", self._seed)
        widgets.note("The same seed gives the same table.")
        if self.answer(desk, "Generate"):
            self._generate(desk, _whole_number("Seed", self._seed, 10**9))

    def _new_table(self) -> None:
        if (rules := forms.choice_row("Game", GAMES, self._rules)) != self._rules:
            self._rules, self._form = rules, TableForm(rules)
        self._form.fill(asks_game=False)
        self._scenario = _choose_scenario(HANDBOOKS[rules].set_up.scenarios, self._scenario).name
        self._models = forms.text_row("Models", self._models)
        widgets.note("So many of the game's usual model are deployed for each side.")

    def _generate(self, desk: Desk, seed: int) -> None:
        if not self._is_new:
            scene, commit = desk.document.settled, partial(desk.commit, "generating terrain")
            wait_for(desk, self.title, lambda: prepared(generate_table(scene, seed)), commit)
            return
        bare, size = self._form.table(f"Generated table {seed}"), _whole_number("Models", self._models, _MOST_MODELS)
        wait_for(
            desk,
            self.title,
            lambda: prepared(with_usual_forces(generate_table(bare, seed, self._scenario), size)),
            lambda table: files.start_afresh(desk, table, lambda _: None),
        )


def _whole_number(name: str, typed: str, most: int) -> int:
    digits = typed.strip()
    if not digits.isdecimal() or len(digits) > len(str(most)) or int(digits) > most:
        raise SceneError(f"{name}: give a whole number from 0 to {most:,}")
    return int(digits)


class SheetToPrint(Dialog):
    title = "A sheet to print"
    _paper, _plan = "a4", ""

    def fill(self, desk: Desk) -> None:
        widgets.text("The table from above, with each model's and piece's distances from its two nearest edges.")
        plans = {"": "As they stand", **{plan.name: plan.name for plan in desk.scene.plans}}
        self._plan = forms.choice_row("Models", plans, self._plan)
        self._paper = forms.choice_row("Paper", _PAPERS, self._paper)
        if self.answer(desk, "Save as PDF…"):
            name = f"{files.file_stem(desk)}.pdf"
            FilePicker(desk, "Save the sheet", (".pdf",), partial(self._save, desk), name).open(desk)

    def _save(self, desk: Desk, path: Path) -> None:
        scene = desk.document.settled

        def write() -> None:
            from ...explain.sheet import write_sheet  # its library is slow to load

            write_sheet(laid_out(scene, self._plan) if self._plan else scene, path, self._paper)

        wait_for(desk, self.title, write, lambda _: desk.say(f"Saved {path}"))
