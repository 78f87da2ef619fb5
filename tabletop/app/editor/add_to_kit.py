"""Keeps a piece in the player's own kit."""

from functools import partial

from imgui_bundle import imgui

from ...files.kit import stand_ins
from ...files.own_kit import add_to_kit
from ...scene import Piece
from ..dialogs.dialog import Dialog
from ..dialogs.progress import wait_for
from ..gui import forms, widgets
from ..state import AppState


class AddToKit(Dialog):
    title = "Add to my kit"

    def __init__(self, piece: Piece) -> None:
        self._piece, self._name, self._replacing = piece, "", ""
        self._stand_ins = {"": "Nothing", **{each.name: each.title for each in stand_ins()}}

    def fill(self, app: AppState) -> None:
        widgets.note("It will be offered with the kit, on every table.")
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        usual_name = f"My {self._piece.id}"
        self._name = forms.text_row("Title", self._name, usual_name)
        self._replacing = forms.choice_row("Replaces", self._stand_ins, self._replacing)
        widgets.note("The kit's templates are stand-ins, which your own can replace on every map.")
        if self.answer(app, "Add"):
            add = partial(add_to_kit, self._piece, self._name.strip() or usual_name, self._replacing or None)
            wait_for(app, self.title, add, lambda new: app.say(f"{new.title} is in your kit."))
