"""A ruling drawn on the table, and as the shooter sees it."""

import math

import numpy as np
import shapely

from ..geometry.footprint import rim
from ..geometry.rays import hits_along
from ..geometry.vectors import Vec, mix
from ..geometry.volume import Volume, centre_of, outer_radius
from ..render.camera import TOP_LENS, TOP_PITCH, Camera, Orbit
from ..render.colours import WHITE, Colour, faded
from ..render.marks import Area, Glow, Icon, Label, Lines, Mark
from ..render.view import View
from ..rules.aiming import target_named
from ..rules.games import ruleset_of
from ..rules.near_miss import best_blocked_line
from ..rules.ruling import Ruling
from ..rules.verdicts import layout_of
from ..scene.model import Model
from ..scene.scene import Scene
from .verdict import BAD, CAUTION, Verdict, verdict_of

_SMALLEST_GHOST = 0.12
_INSET_SHAPE = 16, 10


def ghost(volume: Volume, colour: Colour = WHITE, fill: float = 0.1) -> Area:
    """The space that the rules use."""
    is_speck = volume.half_width < _SMALLEST_GHOST
    base = shapely.Point(volume[:2]).buffer(_SMALLEST_GHOST) if is_speck else shapely.Polygon(rim(volume, 32))
    return Area(base, faded(colour, fill), faded(colour, 0.9), volume.bottom, volume.top - volume.bottom, through=0.5)


def ghost_of(scene: Scene, model: Model, colour: Colour = WHITE) -> Area:
    return ghost(layout_of(scene).volume_of(model), colour)


def target_volume(scene: Scene, ruling: Ruling) -> Volume:
    target = target_named(scene, ruling.target)
    return layout_of(scene).volume_of(target) if isinstance(target, Model) else target.volume


def ruling_marks(scene: Scene, ruling: Ruling) -> list[Mark]:
    """The clear line, or a line that runs into whatever blocks it."""
    verdict, target = verdict_of(scene, ruling), target_volume(scene, ruling)
    marks: list[Mark] = [ghost(target, verdict.colour), *_glows(ruling)]
    if ruling.line is None:
        return marks + _blocked_line(scene, ruling, best_blocked_line(scene, ruling, target), verdict)
    halo = Lines([ruling.line], faded(verdict.colour, 0.25), 9.0, through=0.0)
    return [*marks, halo, Lines([ruling.line], verdict.colour, 3.0, through=0.45)]


def _glows(ruling: Ruling) -> list[Glow]:
    return [
        *(Glow(id, faded(BAD, 0.72)) for id in ruling.blocked_by),
        *(Glow(id, faded(CAUTION, 0.4)) for id in ruling.covered_by),
    ]


def _blocked_line(scene: Scene, ruling: Ruling, line: tuple[Vec, Vec], verdict: Verdict) -> list[Mark]:
    layout, (start, end) = layout_of(scene), line
    hits = hits_along(layout.obstacles, np.isin(layout.ids, ruling.blocked_by), start, end)
    stop = mix(start, end, float(hits["share"][0]) if len(hits) else 0.5)
    return [
        Lines([(start, stop)], verdict.colour, 3.0, through=0.45),
        Lines([(stop, end)], faded(verdict.colour, 0.8), 2.0, dash=0.5, through=0.6),
        Label(stop, "", Icon.CROSS, WHITE, plate=verdict.colour, size=11, is_fixed=True),
    ]


def shooters_view(scene: Scene, ruling: Ruling) -> View:
    """From the viewer's best point, near enough to see the target and what is round it."""
    if ruleset_of(scene).schema.is_flat:
        return _plan_of(scene, ruling)
    target = target_volume(scene, ruling)
    middle, size = centre_of(target), max(target.top - target.bottom, 2 * outer_radius(target), 1.0)
    eye = ruling.eye if ruling.visible else best_blocked_line(scene, ruling, target)[0]
    lens = math.degrees(2 * math.atan2(1.5 * size, math.dist(eye, middle)))
    marks: tuple[Mark, ...] = ghost(target, WHITE, fill=0.0 if ruling.visible else 0.3), *_glows(ruling)
    return View(scene, Camera(eye, middle, min(lens, 100.0)), marks, left_out=frozenset([ruling.viewer]))


def view_caption(scene: Scene, ruling: Ruling) -> str:
    is_flat = ruleset_of(scene).schema.is_flat
    return "From above, since heights do not count" if is_flat else f"As {scene.model(ruling.viewer).label} sees it"


def _plan_of(scene: Scene, ruling: Ruling) -> View:
    """With the viewer on the left."""
    viewer, target = scene.model(ruling.viewer), centre_of(target_volume(scene, ruling))
    heading = math.degrees(math.atan2(target[1] - viewer.at[1], target[0] - viewer.at[0]))
    around = np.array([np.add(end, step) for end in (viewer.at, target) for step in np.r_[np.eye(3), -np.eye(3)]])
    orbit = Orbit(mix(viewer.at, target, 0.5), 1.0, heading, TOP_PITCH, TOP_LENS).framing(around, _INSET_SHAPE)
    return View(scene, orbit.camera, (ghost_of(scene, viewer), *ruling_marks(scene, ruling)))
