"""A game drawn on its table: who can act, who is hurt, and where something is about to go."""

import math
from collections.abc import Iterator, Mapping

import shapely

from ..games import referee_of
from ..geometry.footprint import within_reach
from ..geometry.vectors import Vec, mix
from ..geometry.volume import outer_radius
from ..render.colours import INK, Colour, colour_of, faded, team_colours
from ..render.marks import Area, Icon, Label, Lines, Mark
from ..rules.profiles import health_left
from ..rules.sight.judgement import rule_on
from ..rules.turns.moves import at_spot
from ..rules.turns.scoring_places import shape_of
from ..rules.wording import listed
from ..scene import Marker, Model, Piece, Scene, Zone
from .palette import BAD, GOOD
from .ruling_marks import ghost
from .table_marks import name_labels

READY = colour_of("#ffe680")
_RING, _SPOT = 0.3, 0.25


def ring(model: Model, colour: Colour) -> Area:
    disc = within_reach(model.volume, _RING)
    return Area(disc, faded(colour, 0.3), colour, model.at[2] + 0.02, width=2.5, through=0.6)


def health_text(scene: Scene, model: Model) -> str:
    """A model's health left, as "2/3", or its wounds, as "-1", if its stats give no health."""
    left = health_left(scene, model)
    return f"-{model.wounds}" * bool(model.wounds) if left is None else f"{left:g}/{left + model.wounds:g}"


def wound_labels(scene: Scene) -> Iterator[Label]:
    for model in filter(lambda each: each.wounds, scene.models):
        x, y, z = model.at
        in_front = x, y - outer_radius(model.volume) - 2 * _RING, z
        yield Label(in_front, health_text(scene, model), ink=INK, plate=BAD, size=11, is_fixed=True)


def holder_marks(scene: Scene, holders: Mapping[str, tuple[str, ...]]) -> Iterator[Mark]:
    """Colours each objective that is held, and says by whom."""
    for goal in (each for each in scene.things if isinstance(each, Marker | Zone) and holders.get(each.id)):
        z = scene.place_of(goal)[2] if isinstance(goal, Marker) else 0.0
        shape, colour = shape_of(goal), team_colours(scene)[holders[goal.id][0]]
        if isinstance(goal, Zone) or not goal.carried_by:
            yield Area(shape.buffer(_RING * isinstance(goal, Marker)), faded(colour, 0.14), colour, z + 0.01, width=2.5)
            middle = shape.centroid.x, shape.centroid.y, z
            yield Label(middle, f"held by {listed(holders[goal.id])}", Icon.FLAG, colour, size=11)


def standing_marks(model: Model, is_allowed: bool) -> list[Mark]:
    return [ghost(model.volume, _colour(is_allowed), 0.3)]


def sights_from(scene: Scene, model: Model, at: Vec) -> list[Mark]:
    """Labels with the verdict on each enemy, were the model to stand there."""
    there = at_spot(scene, model, at)
    rulings = {enemy.id: rule_on(referee_of(there), there.model(model.id), enemy) for enemy in there.enemies_of(model)}
    return [*name_labels(there, rulings, but=[each.id for each in there.models if each.id not in rulings])]


def piece_marks(piece: Piece, is_allowed: bool) -> list[Mark]:
    return [Area(piece.footprint, faded(_colour(is_allowed), 0.35), _colour(is_allowed), 0.02, through=0.6)]


def spot_marks(model: Model | None, at: Vec, is_allowed: bool) -> list[Mark]:
    """Marks a spot, with its distance in inches from the model that points there."""
    colour = _colour(is_allowed)
    spot = Area(shapely.Point(at[:2]).buffer(_SPOT), colour, colour, at[2] + 0.02, through=0.6)
    if model is None:
        return [spot]
    label = Label(mix(model.at, at, 0.5), f'{math.dist(model.at, at):.1f}"', Icon.RULER, INK, INK, colour)
    return [spot, Lines([(model.at, at)], colour, 2.5, dash=0.3, through=0.6), label]


def _colour(is_allowed: bool) -> Colour:
    return GOOD if is_allowed else BAD
