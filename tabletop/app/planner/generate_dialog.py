"""Asks what kind of table to generate."""

import random
from functools import partial

from ...games import RULESETS
from ...planning.table_generator import generate_table, with_usual_forces
from ...scene import SceneError
from .. import files
from ..dialogs.dialog import Dialog
from ..dialogs.new_table import TableForm
from ..dialogs.progress import precomputed, wait_for
from ..form_choices import GAMES
from ..gui import forms, widgets
from ..state import AppState
from .scenario_dialog import scenario_row

_MOST_MODELS, _SEEDS = 30, 10_000


class GenerateDialog(Dialog):
    title = "Generate a table"

    def __init__(self, app: AppState) -> None:
        self._rules, self._form = app.scene.rules, TableForm(app.scene.rules)
        self._scenario, self._seed, self._models = "", str(random.randrange(_SEEDS)), "5"
        self._is_new = True

    def fill(self, app: AppState) -> None:
        self._is_new = widgets.switch("what", {True: "A new table", False: "New terrain for this one"}, self._is_new)
        if self._is_new:
            self._new_table()
        else:
            widgets.note("It keeps its zones, objectives and models. Undo brings the old terrain back.")
        self._seed = forms.text_row("Seed", self._seed)
        widgets.note("The same seed gives the same table.")
        if self.answer(app, "Generate"):
            self._generate(app, _whole_number("Seed", self._seed, 10**9))

    def _new_table(self) -> None:
        if (rules := forms.choice_row("Game", GAMES, self._rules)) != self._rules:
            self._rules, self._form = rules, TableForm(rules)
        self._form.fill(asks_game=False)
        self._scenario = scenario_row(RULESETS[rules].setup.scenarios, self._scenario).name
        self._models = forms.text_row("Models", self._models)
        widgets.note("So many of the game's usual model are deployed for each side.")

    def _generate(self, app: AppState, seed: int) -> None:
        if not self._is_new:
            scene, commit = app.document.settled, partial(app.commit, "generating terrain")
            wait_for(app, self.title, lambda: precomputed(generate_table(scene, seed)), commit)
            return
        bare, size = self._form.table(f"Generated table {seed}"), _whole_number("Models", self._models, _MOST_MODELS)
        wait_for(
            app,
            self.title,
            lambda: precomputed(with_usual_forces(generate_table(bare, seed, self._scenario), size)),
            lambda table: files.start_afresh(app, table, lambda _: None),
        )


def _whole_number(name: str, typed: str, most: int) -> int:
    digits = typed.strip()
    if not digits.isdecimal() or len(digits) > len(str(most)) or int(digits) > most:
        raise SceneError(f"{name}: give a whole number from 0 to {most:,}")
    return int(digits)
