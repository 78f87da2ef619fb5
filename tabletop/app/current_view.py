"""Puts together the picture of the desk as it now stands."""

from collections.abc import Iterator

from ..explain.palette import BAD
from ..explain.pictures import pieces_in_front
from ..explain.ruling_marks import ghost_of
from ..explain.table_marks import name_labels, table_marks
from ..explain.tape import ring_marks
from ..geometry.sight.exposure import top_centre
from ..geometry.vectors import Vec
from ..geometry.volume import centre_of
from ..render.colours import WHITE, faded
from ..render.marks import Glow, Mark
from ..render.view import View
from ..rules.sight.doubts import placement_doubts
from ..rules.sight.verdicts import layout_of
from ..scene.model import Model
from .state import Desk


def view_of(desk: Desk) -> View:
    scene, model, viewpoint = desk.scene, desk.selected, desk.viewpoint
    rulings = desk.answers.rulings if model and desk.tool.shows_rulings else None
    upstairs = {each.id for each in scene.models if each.at[2] > viewpoint.cut and each.id not in desk.selection}
    marks = (
        *table_marks(scene),
        *(_selection_marks(desk, model) if model else ()),
        *desk.tool.marks(desk),
        *name_labels(scene, rulings.on_enemies if rulings else {}, desk.options.names, desk.tool.labelled(desk)),
    )
    if model and viewpoint.gaze:
        return View(scene, viewpoint.gaze.camera(eye_of(desk, model)), marks, left_out=frozenset([model.id]))
    camera = viewpoint.orbit.camera
    watched = [centre_of(each.volume) for each in scene.models if desk.options.fading and each.id in desk.selection]
    in_front = pieces_in_front(scene, camera.eye, watched, viewpoint.cut)
    return View(scene, camera, marks, in_front, frozenset(upstairs), viewpoint.cut)


def eye_of(desk: Desk, model: Model) -> Vec:
    """With a target, the point from which its cover was judged."""
    rulings, layout = desk.answers.rulings, layout_of(desk.scene)
    if layout.ruleset.schema.is_flat:
        return top_centre(model.volume)
    if rulings and rulings.on_target and rulings.scene == desk.scene:
        return rulings.on_target.eye
    return top_centre(layout.eye_of(model))


def _selection_marks(desk: Desk, model: Model) -> Iterator[Mark]:
    scene, rulings, shaded = desk.scene, desk.answers.rulings, desk.answers.shaded
    is_outside = desk.viewpoint.gaze is None
    if shaded and is_outside:
        yield shaded.colours
    if rulings and desk.tool.shows_rulings:
        if is_outside:
            yield from rulings.regions[desk.options.shading and desk.tool.shows_shading]
        yield from rulings.target_marks if is_outside else rulings.target_marks[:1]
    yield from ring_marks(scene, model.volume, sorted(desk.options.rings))
    if is_outside:
        yield ghost_of(scene, model, BAD if placement_doubts(scene, model) else WHITE)
    for each in scene.models:
        if each.id in desk.selection and placement_doubts(scene, each):
            yield Glow(each.id, faded(BAD, 0.7))
