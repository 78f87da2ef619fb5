"""The camera and the marks for the picture of the table as it now stands."""

from collections.abc import Iterator

from ..explain.palette import BAD
from ..explain.pictures import pieces_in_front, tall_areas
from ..explain.ruling_marks import ghost_of
from ..explain.table_marks import name_labels, table_marks
from ..explain.tape import ring_marks
from ..games import layout_of
from ..geometry import Vec
from ..geometry.sight.exposure import top_centre
from ..geometry.volume import centre_of
from ..render.colours import WHITE, faded
from ..render.marks import FloorColours, Glow, Mark
from ..render.view import View
from ..rules.sight.ruling_warnings import placement_warnings
from ..scene import Model
from .state import AppState


def view_of(app: AppState) -> View:
    told, viewpoint = app.tool.scene_to_draw(), app.viewpoint
    scene, model = told or app.scene, None if told else app.selected
    rulings = app.analysis.rulings if model and app.tool.shows_rulings else None
    upstairs = {each.id for each in scene.models if each.at[2] > viewpoint.cut and each.id not in app.selection}
    own = tuple(app.tool.marks())
    marks = (
        *table_marks(scene),
        *(_selection_marks(app, model) if model else ()),
        *own,
        *name_labels(scene, rulings.on_enemies if rulings else {}, app.settings.names, app.tool.labelled()),
    )
    if model and viewpoint.gaze:
        return View(scene, viewpoint.gaze.camera(eye_of(app, model)), marks, left_out=frozenset([model.id]))
    camera = viewpoint.orbit.camera
    watched = [centre_of(each.volume) for each in scene.models if app.settings.fading and each.id in app.selection]
    in_front = pieces_in_front(scene, camera.eye, watched, viewpoint.cut)
    if any(isinstance(mark, FloorColours) for mark in own):
        in_front |= tall_areas(scene)
    return View(scene, camera, marks, in_front, frozenset(upstairs), viewpoint.cut, shows_hidden_models=True)


def eye_of(app: AppState, model: Model) -> Vec:
    """Where the eye view looks from: with a target, the point from which its cover was judged."""
    rulings, layout = app.analysis.rulings, layout_of(app.scene)
    if layout.is_flat:
        return top_centre(model.volume)
    if rulings and rulings.on_target and rulings.on_target.eye and rulings.scene == app.scene:
        return rulings.on_target.eye
    return top_centre(layout.eye_of(model))


def _selection_marks(app: AppState, model: Model) -> Iterator[Mark]:
    scene, rulings, shaded = app.scene, app.analysis.rulings, app.analysis.shaded
    is_outside = app.viewpoint.gaze is None
    if shaded and is_outside:
        yield shaded.colours
    if rulings and app.tool.shows_rulings:
        if is_outside:
            yield from rulings.regions[app.settings.shading and app.tool.shows_shading]
        yield from rulings.target_marks if is_outside else rulings.target_marks[:1]
    yield from ring_marks(scene, model.volume, sorted(app.settings.rings))
    if is_outside:
        yield ghost_of(scene, model, BAD if placement_warnings(layout_of(scene), model) else WHITE)
    for each in scene.models:
        if each.id in app.selection and placement_warnings(layout_of(scene), each):
            yield Glow(each.id, faded(BAD, 0.7))
