"""The terrain that blocks sight. Each function gives a row of flags for one end: the pieces, then the screens."""

import numpy as np

from ...geometry import AT_LIMIT, TOUCHING, Flags, Floats
from ...geometry.bases import BOTTOM, HALF_DEPTH, HALF_WIDTH
from ...geometry.contact import overlaps
from ...rules.base_contact import bases_in
from ...rules.sight import Layout, ModelBatch
from ...scene import Setting, Terrain


def towering(terrain: Terrain) -> Flags:
    """Flags the pieces that hide at any height: hills, and bodies agreed to be hiding terrain."""
    return terrain.bodies & terrain.having("hill", "hiding")


def hiding_areas(layout: Layout) -> Flags:
    return layout.areas_having("hiding", "smoke", "shroud")


def opaque_from(layout: Layout, volumes: Floats, needs: Setting) -> Flags:
    """For each volume, the terrain that blocks its sight, unless the other end is in or on it."""
    terrain = layout.scene.terrain
    areas = hiding_areas(layout)
    return np.hstack([terrain.bodies | (areas & ~bases_in(layout, areas, volumes, needs)), ~_on_top(layout, volumes)])


def _on_top(layout: Layout, volumes: Floats) -> Flags:
    """For each volume, the towering pieces that it is on or inside. Their true shapes still block."""
    terrain, screens = layout.scene.terrain, np.arange(len(layout.ids)) >= layout.first_screen
    centres = volumes.copy()
    centres[:, (HALF_WIDTH, HALF_DEPTH)] = 1.1 * TOUCHING
    over, centred = (overlaps(layout.obstacles, screens, each)[:, screens] for each in (volumes, centres))
    undersides = np.array([piece.at[2] for piece in terrain.where(towering(terrain))])
    on_top = np.zeros((len(volumes), len(terrain)), bool)
    on_top[:, towering(terrain)] = centred | (over & (volumes[:, BOTTOM, None] > undersides + AT_LIMIT))
    return terrain.with_whole(on_top)[:, towering(terrain)]


def in_the_way(layout: Layout, opaque: Flags, models_block: bool, *ends: ModelBatch) -> Flags:
    """Flags the obstacles that count between the ends: the `opaque` terrain, and other models if they block."""
    pieces, screens = opaque[:, : layout.first_model], opaque[:, layout.first_model :]
    return layout.counting(pieces, models_block, *ends, screens=screens)
