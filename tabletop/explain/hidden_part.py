"""The part of a target that a ruling counts as hidden, as strokes over it."""

import numpy as np
import shapely

from ..geometry import Floats, Volume
from ..geometry.footprint import rim
from ..geometry.sight.proof import prove
from ..geometry.sight.search import VISIBLE
from ..geometry.tolerances import SHELL
from ..geometry.volume import inset, point_volume
from ..rules.sight import Layout
from ..rules.sight.ruling import HiddenShare

_AROUND, _RINGS, _MOST_ROWS = 40, 6, 30
_BETWEEN_ROWS = 0.04  # inches


def hidden_strokes(layout: Layout, hidden: HiddenShare) -> Floats:
    """Short level segments, shape (n, 2, 3), that cover the part of the volume's near side which its hiders hide."""
    if not len(hidden.view.hiders):
        return np.zeros((0, 2, 3))
    strokes = _strokes_facing(inset(hidden.volume, SHELL), np.array(hidden.view.eye))
    eyes, middles = np.tile(point_volume(hidden.view.eye), (len(strokes), 1)), strokes.mean(axis=1)
    points = eyes.copy()
    points[:, :4] = middles[:, (0, 1, 2, 2)]
    counted = np.tile(np.isin(np.arange(len(layout.ids)), hidden.view.hiders), (len(strokes), 1))
    return strokes[prove(layout.obstacles, eyes, points, counted).verdicts != VISIBLE]


def _strokes_facing(volume: Volume, eye: Floats) -> Floats:
    """Rows round the sides of the volume that face the eye, and rings on its top or underside if that does."""
    edge = shapely.LinearRing(rim(volume))
    corners = shapely.get_coordinates(
        shapely.line_interpolate_point(edge, np.arange(_AROUND) / _AROUND, normalized=True)
    )
    ring = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
    along, towards = ring[:, 1] - ring[:, 0], eye[:2] - ring[:, 0]
    near = ring[(along[:, 0] * towards[:, 1] < along[:, 1] * towards[:, 0]) == edge.is_ccw]
    rows = int(np.clip((volume.top - volume.bottom) / _BETWEEN_ROWS, 1, _MOST_ROWS))
    heights = volume.bottom + (np.arange(rows) + 0.5) / rows * (volume.top - volume.bottom)
    levels = [(near, z) for z in heights]
    if not volume.bottom <= eye[2] <= volume.top:
        centre, z = np.array(volume[:2]), np.clip(eye[2], volume.bottom, volume.top)
        levels += [(centre + (ring - centre) * (step + 0.5) / _RINGS, z) for step in range(_RINGS)]
    return np.concatenate([np.insert(segments, 2, z, axis=2) for segments, z in levels])
