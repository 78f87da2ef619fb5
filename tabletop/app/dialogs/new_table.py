"""Asks for the name, game and size of an empty table."""

from collections.abc import Callable
from dataclasses import replace

from imgui_bundle import imgui

from ...files.editing.keys import new_table, with_board
from ...files.rule_files import with_folder_rules
from ...games import RULESETS, schemas
from ...scene import Scene
from .. import files
from ..form_choices import GAMES
from ..gui import forms, widgets
from ..state import AppState
from .dialog import Dialog


class TableForm:
    """Rows that ask for a new table's game and size. A side that is left empty is the game's usual."""

    def __init__(self, rules: str, width: str = "", depth: str = "") -> None:
        self._rules, self._typed = rules, {"width": width, "depth": depth}

    @property
    def size(self) -> list[str | float]:
        usual = RULESETS[self._rules].schema.board
        return [typed.strip() or side for typed, side in zip(self._typed.values(), usual, strict=True)]

    def set_size(self, width: str, depth: str) -> None:
        self._typed = {"width": width, "depth": depth}

    def fill(self, asks_game: bool = True) -> None:
        if asks_game:
            self._rules = forms.choice_row("Game", GAMES, self._rules)
        forms.label("Mat's size")
        width = forms.shared_width(2)
        for (name, typed), usual in zip(self._typed.items(), RULESETS[self._rules].schema.board, strict=True):
            self._typed[name] = widgets.field(name, typed, f'{usual:g}" {name}', width)
            imgui.same_line()
        imgui.new_line()

    def table(self, name: str) -> Scene:
        schema = RULESETS[self._rules].schema
        table = replace(new_table(schema, name), named_rules=with_folder_rules((), schema, schemas()))
        return with_board(table, schema, size=self.size)


class NewTable(Dialog):
    title = "New table"

    def __init__(self, app: AppState, then: Callable[[AppState], None]) -> None:
        self._form, self._name, self._then = TableForm(app.scene.rules), "New table", then

    def fill(self, app: AppState) -> None:
        self._name = forms.text_row("Name", self._name)
        self._form.fill()
        if self.answer(app, "Start building"):
            files.start_afresh(app, self._form.table(self._name), self._then)
