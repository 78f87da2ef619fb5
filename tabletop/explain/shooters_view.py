"""The small picture of a ruling as the shooter sees it."""

import math

import numpy as np

from ..games import layout_of, ruleset_of
from ..geometry.compiler import interpreting
from ..geometry.vectors import mix
from ..geometry.volume import centre_of, outer_radius
from ..render.camera import TOP_LENS, TOP_PITCH, Camera, Orbit
from ..render.colours import WHITE, faded
from ..render.marks import Icon, Label, Lines, Mark
from ..render.view import View
from ..rules.sight import Ruling
from ..rules.sight.blocked_line import best_blocked_line
from ..scene import Scene
from .hidden_part import hidden_strokes
from .palette import BAD
from .ruling_marks import blocker_glows, ghost, ghost_of, ruling_marks, target_volume

_INSET_SHAPE = 16, 10


def shooters_view(scene: Scene, ruling: Ruling) -> View:
    """A view from the viewer's best point, near enough to see the target and what is round it."""
    if ruleset_of(scene).schema.is_flat:
        return _plan_of(scene, ruling)
    target = target_volume(scene, ruling)
    middle, size = centre_of(target), max(target.top - target.bottom, 2 * outer_radius(target), 1.0)
    eye = ruling.eye or best_blocked_line(layout_of(scene), ruling, target)[0]
    lens = math.degrees(2 * math.atan2((0.9 if ruling.visible else 1.5) * size, math.dist(eye, middle)))
    outline = ghost(ruling.hidden.volume if ruling.hidden else target, WHITE, fill=0.0 if ruling.visible else 0.3)
    marks = outline, *blocker_glows(ruling), *_share_marks(scene, ruling)
    return View(scene, Camera(eye, middle, min(lens, 100.0)), marks, left_out=frozenset([ruling.viewer]))


def _share_marks(scene: Scene, ruling: Ruling) -> tuple[Mark, ...]:
    """A tint on the hidden part of the target, and its share on a label above it."""
    if ruling.hidden is None or not len(ruling.hidden.view.hiders):
        return ()
    target = target_volume(scene, ruling)
    words = f"{ruling.hidden.amount.capitalize()} of {ruling.hidden.part} hidden"
    label = Label((target.x, target.y, target.top), words, Icon.DOT, BAD, size=12)
    if interpreting.is_set():  # the tint takes hundreds of proofs, which must wait for their machine code
        return (label,)
    return Lines(hidden_strokes(layout_of(scene), ruling.hidden), faded(BAD, 0.8), 2.5, through=1.0), label


def view_caption(scene: Scene, ruling: Ruling) -> str:
    is_flat = ruleset_of(scene).schema.is_flat
    return "From above, since heights do not count" if is_flat else f"As {scene.model(ruling.viewer).label} sees it"


def _plan_of(scene: Scene, ruling: Ruling) -> View:
    """A view of the ruling from above, with the viewer on the left."""
    viewer, target = scene.model(ruling.viewer), centre_of(target_volume(scene, ruling))
    heading = math.degrees(math.atan2(target[1] - viewer.at[1], target[0] - viewer.at[0]))
    around = np.array([np.add(end, step) for end in (viewer.at, target) for step in np.r_[np.eye(3), -np.eye(3)]])
    orbit = Orbit(mix(viewer.at, target, 0.5), 1.0, heading, TOP_PITCH, TOP_LENS).framing(around, _INSET_SHAPE)
    return View(
        scene, orbit.camera, (ghost_of(scene, viewer), *ruling_marks(scene, ruling), *_share_marks(scene, ruling))
    )
