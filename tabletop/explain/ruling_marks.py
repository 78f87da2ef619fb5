"""A ruling drawn on the table."""

import numpy as np
import shapely

from ..games import layout_of
from ..geometry import Volume
from ..geometry.footprint import rim
from ..geometry.rays import hits_along
from ..geometry.vectors import Vec, mix
from ..render.colours import WHITE, Colour, faded
from ..render.marks import Area, Glow, Icon, Label, Lines, Mark
from ..rules.sight import Ruling
from ..rules.sight.blocked_line import best_blocked_line
from ..rules.targets import target_named
from ..scene import Model, Scene
from .palette import BAD, CAUTION
from .verdict import Verdict, verdict_of

_SMALLEST_GHOST = 0.12


def ghost(volume: Volume, colour: Colour = WHITE, fill: float = 0.1) -> Area:
    """A see-through mark of a volume: the space that the rules use for a model."""
    is_speck = volume.half_width < _SMALLEST_GHOST
    base = shapely.Point(volume[:2]).buffer(_SMALLEST_GHOST) if is_speck else shapely.Polygon(rim(volume, 32))
    return Area(base, faded(colour, fill), faded(colour, 0.9), volume.bottom, volume.top - volume.bottom, through=0.5)


def ghost_of(scene: Scene, model: Model, colour: Colour = WHITE) -> Area:
    return ghost(layout_of(scene).volume_of(model), colour)


def ghost_at(model: Model, at: Vec, colour: Colour) -> Area:
    """The ghost of a model, imagined somewhere else."""
    x, y, z = at
    return ghost(model.volume._replace(x=x, y=y, bottom=z, top=z + model.height), colour)


def target_volume(scene: Scene, ruling: Ruling) -> Volume:
    target = target_named(layout_of(scene), ruling.target)
    return layout_of(scene).volume_of(target) if isinstance(target, Model) else target.volume


def ruling_marks(scene: Scene, ruling: Ruling) -> list[Mark]:
    """The marks of a ruling: the target's ghost, and the clear line or one that runs into what blocks it."""
    verdict, target = verdict_of(scene, ruling), target_volume(scene, ruling)
    marks: list[Mark] = [ghost(target, verdict.colour), *blocker_glows(ruling)]
    if ruling.line is None:
        return marks + _blocked_line(scene, ruling, best_blocked_line(layout_of(scene), ruling, target), verdict)
    halo = Lines([ruling.line], faded(verdict.colour, 0.25), 9.0, through=0.0)
    return [*marks, halo, Lines([ruling.line], verdict.colour, 3.0, through=0.45)]


def blocker_glows(ruling: Ruling) -> list[Glow]:
    blockers = [Glow(id, faded(BAD, 0.72)) for id in ruling.blocked_by]
    return blockers + [Glow(id, faded(CAUTION, 0.4)) for id in ruling.covered_by]


def _blocked_line(scene: Scene, ruling: Ruling, line: tuple[Vec, Vec], verdict: Verdict) -> list[Mark]:
    layout, (start, end) = layout_of(scene), line
    hits = hits_along(layout.obstacles, np.isin(layout.ids, ruling.blocked_by), start, end)
    stop = mix(start, end, float(hits["share"][0]) if len(hits) else 0.5)
    return [
        Lines([(start, stop)], verdict.colour, 3.0, through=0.45),
        Lines([(stop, end)], faded(verdict.colour, 0.8), 2.0, dash=0.5, through=0.6),
        Label(stop, "", Icon.CROSS, WHITE, plate=verdict.colour, size=11, is_fixed=True),
    ]
