"""The modes that put a model, a marker, an opening or a cube's panel where the player clicks."""

from dataclasses import replace
from functools import partial

from imgui_bundle import imgui

from ...files.editing import fittings
from ...files.editing.additions import add_marker, add_model
from ...files.editing.cubes import PANELS, add_model_in_cube, add_panel
from ...geometry import Vec
from ...scene import Scene, SceneError
from ...scene.editing.floors import on_nearest_floor
from ...scene.editing.openings import OPENINGS, add_door, add_opening, remove_opening
from ...scene.editing.things import put
from ...scene.parsers import size
from ...scene.shapes import Mesh
from ...scene.units import inches
from ..dialogs.progress import precomputed, wait_for
from ..form_choices import PRESETS, team_row, teams_on_offer
from ..gui import forms, widgets
from ..model_drag import standing_near
from ..pointer import Pointer
from ..tools.tool import Drag, look_around
from .mode import EditMode, PlaceMode

_FILL = "fill"
_FITTINGS = {
    "door": "Click the middle of the door. A doorway is cut there, with a door that opens and shuts.",
    "ladder": "Click the wall, near its top. The ladder runs from the floor below to the first top above.",
    "hatch": "Click the floor. Models may climb through it there.",
}


class PlaceModel(PlaceMode):
    title, menu_title, action = "Model", "Add models", "adding a model"
    usage = "Click where its base is. Drag to orbit."
    _team: str | None = None
    _preset = ""

    @property
    def team(self) -> str:
        return teams_on_offer(self.editor.scene)[0] if self._team is None else self._team

    def placed(self, scene: Scene, point: Vec, pointer: Pointer) -> Scene:
        if scene.board.cube and not scene.picture and self.editor.snaps(pointer):
            return add_model_in_cube(scene, self.editor.schema, self.team, point, self._preset)
        scene = add_model(scene, self.editor.schema, self.team, point, self._preset)
        return scene.with_models(standing_near(scene, scene.models[-1], point))

    def panel(self) -> None:
        scene = self.editor.scene
        if scene.picture:
            widgets.note("Click the middle of each base. Then trace the feet of the terrain with Wall and Block.")
        else:
            widgets.note("Click a cube to put a model in it." if scene.board.cube else "Click to put a model down.")
        self._team = team_row(scene, self.team)
        self._preset = forms.choice_row("Size", PRESETS, self._preset)


class PlaceMarker(PlaceMode):
    title, menu_title, action = "Marker", "Add markers", "adding a marker"
    usage = "Click to put a marker down. Drag to orbit."
    _kind = "objective"

    def placed(self, scene: Scene, point: Vec, pointer: Pointer) -> Scene:
        scene = add_marker(scene, point, self._kind)
        marker = replace(scene.markers[-1], at=(*self.editor.snapped_point(point[:2], pointer), point[2]))
        return put(scene, on_nearest_floor(scene.terrain, marker))

    def panel(self) -> None:
        widgets.note("Objectives, items and other tokens. They are in nobody's way.")
        self._kind = forms.text_row("Kind", self._kind)


class CutOpening(PlaceMode):
    title, menu_title, action = "Opening", "Add windows and doors", "the change to a wall's openings"
    usage = "Click the face of a wall. Drag to orbit."
    _kind, _width, _height, _has_door = "window", "", "", True

    def placed(self, scene: Scene, point: Vec, pointer: Pointer) -> Scene:
        point, piece = next(pointer.surfaces())  # even one that is faded
        if piece is None:
            raise SceneError("Click the face of a wall." + " Its frame will do." * (self._kind == _FILL))
        if self._kind == _FILL:
            return remove_opening(scene, piece.id, point)
        width, height = (inches(each) if each.strip() else None for each in (self._width, self._height))
        if self._kind == "door" and self._has_door:
            return add_door(scene, piece.id, point, width, height)
        return add_opening(scene, piece.id, point, self._kind, width, height)

    def panel(self) -> None:
        kinds = {"window": "A window", "door": "A doorway", _FILL: "Fill one in"}
        self._kind = widgets.switch("opening", kinds, self._kind)
        if self._kind == _FILL:
            widgets.note("Click the edge of a window or doorway.")
            return
        width, height = OPENINGS[self._kind]
        self._width = forms.text_row("Wide", self._width, f"{width:g}")
        self._height = forms.text_row("Tall", self._height, f"{height:g}")
        if self._kind == "door":
            self._has_door = imgui.checkbox("With a door that opens and shuts", self._has_door)[1]


class MarkMesh(EditMode):
    title, menu_title = "On a mesh", "Mark a door, ladder or hatch on a mesh"
    usage = "Click an imported mesh. Drag to orbit."
    _kind, _width, _height = "door", "", ""

    def press(self, press: Pointer) -> Drag:
        if not (yield from look_around(self.app.viewpoint, press)):
            return
        point, piece = press.surface or ((0.0, 0.0, 0.0), None)
        if piece is None or not isinstance(piece.shape, Mesh):
            raise SceneError("Click an imported mesh. For a wall that was drawn here, use Opening.")
        scene, (width, height) = (
            self.editor.scene,
            (size(it) if it.strip() else None for it in (self._width, self._height)),
        )
        add = {
            "door": lambda: fittings.add_door(scene, piece, point, press.direction, width, height),
            "ladder": lambda: fittings.add_ladder(scene, piece, point, press.direction),
            "hatch": lambda: fittings.add_hatch(scene, piece, point),
        }[self._kind]
        title = f"marking a {self._kind}"
        wait_for(self.app, title.capitalize(), lambda: precomputed(add()), partial(self.editor.commit, title))

    def panel(self) -> None:
        self._kind = widgets.switch("fitting", {each: f"A {each}" for each in _FITTINGS}, self._kind)
        widgets.note(_FITTINGS[self._kind])
        if self._kind == "door":
            self._width = forms.text_row("Wide", self._width, f"{OPENINGS['door'][0]:g}")
            self._height = forms.text_row("Tall", self._height, f"{OPENINGS['door'][1]:g}")


class PlacePanel(PlaceMode):
    title, menu_title, action, needs_cubes = "Cube face", "Add panels to cubes", "adding a panel", True
    usage = "Click near the face of a cube. Drag to orbit."
    _kind, _level = "wall", 0

    def placed(self, scene: Scene, point: Vec, pointer: Pointer) -> Scene:
        raised = pointer.at_height((self._level - 1) * scene.board.cube_side) if self._level else point
        return add_panel(scene, raised or point, self._kind)

    def panel(self) -> None:
        widgets.note("It goes on the face nearest the click, in place of any panel there. A floor goes overhead.")
        self._kind = widgets.switch("panel", {each: each for each in PANELS}, self._kind)
        levels = {0: "Whatever is clicked", **{level: f"Level {level}" for level in range(1, 5)}}
        self._level = forms.choice_row("Level", levels, self._level)
