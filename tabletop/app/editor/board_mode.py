"""The mode that changes the board itself: its name, size and mat, and the picture under it."""

from collections.abc import Callable
from dataclasses import replace

from ...files.editing.keys import with_board
from ...scene import reading
from ...scene.parsers import name
from ...scene.picture import over_picture, with_picture_turned
from ...scene.vocabulary import MAT_LOOKS
from ..gui import forms, widgets
from ..imports.photo_dialog import choose_photo, open_photo
from .mode import EditMode


class BoardMode(EditMode):
    title, menu_title = "Board", "Change the board"
    usage = "Drag the table to orbit, Shift+drag to pan, scroll to zoom."

    def panel(self) -> None:
        scene, board = self.editor.scene, self.editor.scene.board
        if typed := forms.entries("Name", {"name": scene.name}):
            with reading("name"):
                self.app.commit("renaming the table", replace(scene, name=name(typed["name"])))
        size = {"width": board.width, "depth": board.depth}
        if typed := forms.entries("Size", size):
            self._change(size=[*(size | typed).values()])
        if board.cube and (typed := forms.entries("Cube", {"cube": board.cube})):
            self._change(cube=typed["cube"] or None)
        look = board.look or MAT_LOOKS[0]
        if (chosen := forms.choice_row("Mat", {each: each for each in MAT_LOOKS}, look)) != look:
            self._change(look=chosen)
        self._picture()

    def _change(self, **keys: object) -> None:
        self.app.commit("the change to the board", with_board(self.editor.scene, self.editor.schema, **keys))

    def _picture(self) -> None:
        app, scene = self.app, self.editor.scene
        widgets.section("Picture under the table")
        commands: dict[str, Callable[[], None]] = {"Choose…": lambda: choose_photo(app, None)}
        if picture := scene.picture:
            commands["Move its corners…"] = lambda: open_photo(app, picture.file, None)
            commands["Turn it"] = lambda: app.commit("turning the picture", with_picture_turned(scene))
            commands["Remove it"] = lambda: app.commit("removing the picture", over_picture(scene, None))
        widgets.buttons("picture", commands)
