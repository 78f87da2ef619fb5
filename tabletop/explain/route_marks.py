"""A model's reach and route, drawn on the table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from ..geometry import Vec
from ..render.colours import INK, Colour, faded
from ..render.marks import Area, FloorColours, Icon, Label, Lines, Mark
from ..rules.movement.first_sightings import FirstSighting
from ..rules.movement.route import Reach, Route, length_text
from ..scene import Scene
from .palette import BAD, CAUTION, GOOD, TAPE
from .ruling_marks import ghost_at

_FITS = 48  # letters on a label. A longer refusal is left to the text beside the table, which has it whole
_LIFT = np.array([0.0, 0.0, 0.08])
_DOT = 0.22


def reach_colours(reach: Reach) -> FloorColours:
    return FloorColours(reach.spots, reach.step, np.tile(faded(TAPE, 0.35), (len(reach.spots), 1)), spreads=False)


def colour_of_route(route: Route) -> Colour:
    """Green, or red if there is no way or it takes more than one move."""
    return BAD if route.in_reach is False else GOOD


def cost_of(route: Route) -> str:
    """What a route costs, in words and in its game's unit, against any allowance."""
    if route.cost is None:
        return "No legal move"
    if route.allowance is None:
        return length_text(route.cost, route.unit)
    spent = length_text(route.cost, route.unit).split()[0]
    return f"{spent} of {length_text(route.allowance, route.unit)}{': too far' * (not route.in_reach)}"


def route_marks(
    scene: Scene, route: Route, sightings: Sequence[FirstSighting] = (), is_refused: bool = False
) -> list[Mark]:
    model, (x, y, z) = scene.model(route.model), route.to
    colour = BAD if is_refused else colour_of_route(route)
    there = ghost_at(model, route.to, colour)
    if route.cost is None:
        why = route.cited[0].sentence
        return [
            there,
            Label((x, y, z + model.height), why if len(why) <= _FITS else cost_of(route), Icon.CROSS, colour),
        ]
    segments, text = np.array([*pairwise(route.path + _LIFT)]), " · ".join([cost_of(route), *route.effects])
    lines = Lines(segments, INK, 6.0, through=0.5), Lines(segments, colour, 3.0, through=0.7)
    label = Label((x, y, z + model.height), text, Icon.RULER, INK, INK, colour, 15)
    return [there, *lines, label, *sighting_marks(scene, sightings, model.height)]


def sighting_marks(scene: Scene, sightings: Sequence[FirstSighting], height: float) -> Iterator[Mark]:
    """A dot and a label, clear of a model so many inches tall, at each place where enemies first see it."""
    names: dict[tuple[str, float], list[str]] = {}
    places: dict[tuple[str, float], Vec] = {}
    for sighting in sightings:
        for verb, point in (("seen by", sighting.first_seen), ("in full view of", sighting.first_seen_whole)):
            if point:
                names.setdefault((verb, round(point.along)), []).append(scene.model(sighting.enemy).label)
                places.setdefault((verb, round(point.along)), point.at)
    for (verb, along), who in names.items():
        text = f"{verb} {', '.join(who) if len(who) < 3 else f'{len(who)} enemies'}"
        (x, y, z), colour = places[verb, along], CAUTION if verb == "seen by" else BAD
        yield Area(shapely.Point(x, y).buffer(_DOT, quad_segs=4), colour, INK, z + _LIFT[2], through=0.6)
        yield Label((x, y, z + (0.3 if along else height + 0.3)), text, Icon.EYE, colour, size=11)
