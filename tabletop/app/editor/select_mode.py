"""The mode that chooses things, and drags them and their handles."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np
import shapely

from ...explain.palette import TAPE
from ...render.colours import INK, WHITE, faded
from ...render.marks import Area, Glow, Label, Mark
from ...scene import Marker, Model, Piece, Scene, SceneError, Thing, Zone
from ...scene.editing.piece_sizes import resized
from ...scene.editing.piece_snapping import on_grid
from ...scene.editing.piece_stacking import stacked
from ...scene.editing.things import piece_of
from ...scene.editing.transforms import middle_of, shifted
from ...scene.shapes import Box, Mesh
from ..gui import widgets
from ..gui.keys import as_shown
from ..model_drag import ModelDrag
from ..pointer import Pointer
from ..tools.move import pick
from ..tools.tool import Drag, first_move, look_around
from .actions import action_buttons
from .handles import Handle, handles_of
from .mode import EditMode
from .thing_form import thing_form

_HANDLE_PIXELS = 13


class SelectMode(EditMode):
    title, menu_title = "Select", "Select and change things"
    usage = as_shown("Click a thing to change it, or Ctrl+click several. Drag to move it. Alt stops it snapping.")
    _hovered: Thing | None = None

    def hover(self, pointer: Pointer | None) -> None:
        self._hovered = thing_at(pointer) if pointer else None

    def press(self, press: Pointer) -> Drag:
        """Chooses or drags, but only on the release or the first move, so that a half-typed figure is not lost."""
        handle, thing = self._handle_at(press), thing_at(press)
        # Zones cover much of the table, which must still orbit when it is dragged.
        if not handle and (thing is None or (isinstance(thing, Zone) and thing.id not in self.editor.ids)):
            if (yield from look_around(self.app.viewpoint, press)):
                self._choose(thing, press)
            return
        pointer = yield from first_move(press)
        if handle:
            yield from self._follow(handle.action, pointer, lambda now: handle.dragged(self.editor, now))
        elif thing and pointer:
            if thing.id not in self.editor.ids:
                self.editor.ids = (thing.id,)
            yield from self._follow("moving", pointer, self._mover(press))
        else:
            self._choose(thing, press)

    def _choose(self, thing: Thing | None, press: Pointer) -> None:
        ids = {thing.id} if thing else set()
        self.editor.ids = tuple(ids ^ set(self.editor.ids) if press.ctrl else ids)
        if isinstance(thing, Model) and not press.ctrl and thing.id not in self.app.selection:
            pick(self.app, thing)

    def _follow(self, action: str, pointer: Pointer | None, dragged: Callable[[Pointer], Scene]) -> Drag:
        before = after = self.editor.scene
        while pointer:
            with suppress(SceneError):  # it waits at the last size or place that made sense
                after = dragged(pointer)
            self.app.document.preview(after)
            pointer = yield
        self._let_go(action, before, after)

    def _let_go(self, action: str, before: Scene, after: Scene) -> None:
        """Commits a drag. A mesh takes its stand-in's size, and a stacked piece drops if it left its support."""
        match self.editor.chosen:
            case [Piece(id=id, shape=Mesh())] if isinstance(box := piece_of(after, id).shape, Box):
                self.editor.change(action, lambda scene: resized(scene, id, height=box.height))
                return
            case [Piece(id=id, at=(_, _, z))] if z and stacked(before, id, z) == before:
                after = stacked(after, id, z)
        self.editor.commit(f"{action} {self.editor.chosen_name}", after)

    def _mover(self, press: Pointer) -> Callable[[Pointer], Scene]:
        editor, scene, chosen = self.editor, self.editor.scene, self.editor.chosen
        if len(chosen) == 1 and isinstance(chosen[0], Model):
            held = ModelDrag(scene, chosen[0], press)
            return lambda now: scene.with_models(held.model_at(now, self.app.settings.snapping))
        grabbed = press.surface.point if press.surface else middle_of(chosen[0])

        def carried(now: Pointer) -> Scene:
            x, y, _ = np.subtract(now.at_height(grabbed[2]) or grabbed, grabbed).round(3).tolist()
            if len(chosen) == 1 and isinstance(chosen[0], Piece):
                return editor.snapped_piece(shifted(scene, editor.chosen_ids, (x, y)), chosen[0].id, now)
            return shifted(scene, editor.chosen_ids, on_grid((x, y), editor.grid * editor.snaps(now)))

        return carried

    def _shown_chosen(self) -> list[Thing]:
        return [thing for thing in self.app.scene.things if thing.id in self.editor.ids]

    def _handles(self) -> list[Handle]:
        """The chosen thing's handles, less the one for height when the view is from straight above."""
        chosen, is_from_above = self._shown_chosen(), self.app.viewpoint.orbit.is_from_above
        handles = handles_of(chosen[0]) if len(chosen) == 1 else ()
        return [each for each in handles if not (is_from_above and each.action == "raising")]

    def _handle_at(self, pointer: Pointer) -> Handle | None:
        def miss(handle: Handle) -> float:
            pixel = pointer.view.camera.pixel_of(handle.at, pointer.size)
            return math.dist(pixel, pointer.pixel) if pixel else math.inf

        nearest = min(self._handles(), key=miss, default=None)
        return nearest if nearest and miss(nearest) <= _HANDLE_PIXELS else None

    def marks(self) -> Iterator[Mark]:
        if self._hovered and not self.app.is_dragging:
            yield Glow(self._hovered.id, faded(WHITE, 0.25))
        for thing in self._shown_chosen():
            yield Glow(thing.id, faded(TAPE, 0.3))
            if not isinstance(thing, Model):
                yield Area(_outline(thing), faded(TAPE, 0.08), TAPE, middle_of(thing)[2], width=2.5, through=0.5)
        yield from (Label(each.at, "", each.icon, INK, plate=TAPE, is_fixed=True) for each in self._handles())

    def panel(self) -> None:
        chosen = self.editor.chosen
        if not chosen:
            widgets.note("Click a piece, model, marker or zone to change it. The other buttons add things.")
            return
        widgets.section(self.editor.chosen_name)
        action_buttons(self.editor)
        if len(chosen) == 1 and self.editor.chosen == chosen:
            thing_form(self.editor, chosen[0])

    def back_out(self) -> bool:
        had_chosen, self.editor.ids = bool(self.editor.chosen), ()
        return had_chosen


def _outline(thing: Piece | Zone | Marker) -> shapely.Geometry:
    if isinstance(thing, Piece):
        return thing.footprint
    if isinstance(thing, Zone):
        return shapely.Polygon(thing.outline)
    return shapely.Point(thing.at[:2]).buffer(thing.size / 2)


def thing_at(pointer: Pointer) -> Thing | None:
    """The model or marker under the mouse, or else the nearest piece, or else the smallest zone."""
    scene = pointer.view.scene
    if pointer.model:
        return pointer.model
    for marker in scene.markers:
        if (place := pointer.at_height(marker.at[2])) and math.dist(place, marker.at) <= marker.size / 2:
            return marker
    # Patches on the ground may reach every height, so they are picked where they are drawn.
    is_drawn_tall = np.array([each.is_body or each.is_open for each in scene.terrain], bool)
    surface = next(pointer.surfaces(is_drawn_tall), None)
    if surface is None or surface.piece:
        return surface and surface.piece
    flat: list[Piece | Zone] = [*scene.terrain.where(~is_drawn_tall), *scene.zones]
    under = [each for each in flat if shapely.contains_xy(_outline(each), *surface.point[:2])]
    return min(under, key=lambda each: (isinstance(each, Zone), _outline(each).area), default=None)
