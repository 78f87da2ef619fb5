"""What a model stands on, what it touches, and what it stands in."""

import numpy as np

from ..geometry import AT_LIMIT, BUMP, TOUCHING, Flags, Floats
from ..geometry.bases import soles, wholly_inside
from ..geometry.contact import overlaps
from ..geometry.footprint import flat_gap
from ..geometry.volume import outer_radius
from ..scene import HouseRule, Model, Setting
from .sight import Layout, ModelBatch
from .sight.columns import outline_of

# How far a base is in a piece. These are also the settings of the house rules about woods.
TOUCHES, OVERLAPS, WITHIN = "touching", "overlapping", "completely-within"


def woods_rule(name: str, who: str, woods: str, base: str, default: str) -> HouseRule:
    """The house rule for how far into woods a model must be to see through them, in a game's words for the three."""
    sees = f"a {who} sees through {woods}"
    choices: dict[Setting, str] = {
        TOUCHES: f"{sees} that {base} touches",
        OVERLAPS: f"{sees} that {base} overlaps",
        WITHIN: f"{sees} only from completely within it",
    }
    question = f"When does a {who} see, and get seen, through {woods}?"
    return HouseRule(name, question, {default: choices[default], **choices})


def bodies_under(layout: Layout, volumes: Floats) -> Flags:
    """For each volume, the bodies directly under its base."""
    return overlaps(layout.scene.terrain.obstacles, layout.scene.terrain.bodies, soles(volumes, 2 * TOUCHING))


def bases_in(layout: Layout, pieces: Flags, volumes: Floats, how: Setting) -> Flags:
    """For each volume, which of the flagged pieces its base touches, overlaps or is completely within.

    Tiles count as the whole that they make, except in a flat game, whose templates stay separate.
    """
    terrain = layout.scene.terrain
    if how == TOUCHES:
        found = overlaps(layout.obstacles, pieces, soles(volumes), -TOUCHING - AT_LIMIT)
    else:
        found = overlaps(layout.obstacles, pieces, soles(volumes, 2 * TOUCHING))
    for index in np.flatnonzero(found.any(axis=0)) if how == WITHIN else ():
        rows, piece = np.flatnonzero(found[:, index]), terrain.pieces[index]
        outline = outline_of(piece) if layout.is_flat else terrain.whole_footprint(piece)
        found[rows, index] = wholly_inside(outline, volumes[rows])
    return found if layout.is_flat else terrain.with_whole(found)


def are_in_contact(one: Model, other: Model, within: float = TOUCHING + AT_LIMIT) -> bool:
    """Whether the bases are on one level and no more than `within` inches apart."""
    return abs(one.at[2] - other.at[2]) <= BUMP and flat_gap(one.volume, other.volume) <= within


def may_be_within(layout: Layout, batch: ModelBatch, inches: float) -> Flags:
    """For each of the batch and each other model, whether the discs round their bases are that near, from above."""
    own, theirs = batch.select(layout.true_volumes), layout.true_volumes
    radii = np.array([outer_radius(each.volume) for each in layout.scene.models])
    gaps = np.linalg.norm(own[:, None, :2] - theirs[:, :2], axis=2) - radii[batch.models, None] - radii
    return (gaps <= inches + 2 * AT_LIMIT) & (batch.models[:, None] != np.arange(len(theirs)))
