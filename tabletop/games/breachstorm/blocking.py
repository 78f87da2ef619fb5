"""What blocks sight. Templates and bases are raised to every height, so the search in 3D gives the flat answer."""

import numpy as np

from ...geometry import Flags, Floats
from ...geometry.bases import HALF_DEPTH, HALF_WIDTH
from ...geometry.volume import Volume, between_heights
from ...rules.base_contact import bases_in
from ...rules.sight import Layout, ModelBatch
from ...scene import Setting, Terrain
from . import constants

_BASE_THICKNESS = 0.12


def flat(volume: Volume) -> Volume:
    """The base alone, at the level where the miniature stands, so that lines are drawn where the players look."""
    return between_heights(volume, volume.bottom, volume.bottom + _BASE_THICKNESS)


def obstructing(terrain: Terrain) -> Flags:
    return terrain.bodies & ~terrain.having("low")


def obscuring(layout: Layout) -> Flags:
    return layout.having(*constants.OBSCURING) & ~obstructing(layout.scene.terrain)


def opaque_from(layout: Layout, volumes: Floats, needs: Setting) -> Flags:
    """For each base, the templates that block its sight, unless the other end is in them."""
    woods = obscuring(layout)
    return obstructing(layout.scene.terrain) | (woods & ~bases_in(layout, woods, volumes, needs))


def big_enough(layout: Layout) -> Flags:
    """For each target, the units whose bases are at least its size. An oval's size is its length."""
    sizes = 2 * layout.true_volumes[:, (HALF_WIDTH, HALF_DEPTH)].max(axis=1)
    return sizes >= sizes[:, None] - constants.SAME_SIZE


def between_units(layout: Layout, viewers: ModelBatch, targets: ModelBatch, needs: Setting) -> Flags:
    templates = layout.about(viewers, opaque_from, needs) & layout.about(targets, opaque_from, needs)
    units = layout.enemies[viewers.models] & layout.once(big_enough)[targets.models]
    return layout.counting(templates, units, viewers, targets)


def towards_marker(layout: Layout, viewer: ModelBatch, marker: Volume, needs: Setting) -> Flags:
    """Flags what blocks sight of a marker or a point. Every enemy does, whatever its size."""
    templates = layout.about(viewer, opaque_from, needs) & opaque_from(layout, np.array([marker]), needs)
    return layout.counting(templates, layout.enemies[viewer.models], viewer)
