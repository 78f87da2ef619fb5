"""A model's reach and route, drawn on the table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ..geometry.vectors import Vec
from ..render.colours import INK, faded
from ..render.marks import Icon, Label, Lines, Mark, Wash
from ..rules.glimpses import Glimpse
from ..rules.moving.route import Reach, Route, amount
from ..scene.scene import Scene
from .ruling_marks import ghost
from .verdict import BAD, CAUTION, GOOD, TAPE

_LIFT = np.array([0.0, 0.0, 0.08])


def reach_wash(reach: Reach) -> Wash:
    return Wash(reach.spots, reach.step, np.tile(faded(TAPE, 0.35), (len(reach.spots), 1)))


def route_marks(scene: Scene, route: Route, glimpses: Sequence[Glimpse] = ()) -> list[Mark]:
    """Red if there is no way, and amber if it takes more than one move."""
    model, (x, y, z) = scene.model(route.model), route.to
    colour = BAD if route.cost is None else CAUTION if route.in_reach is False else GOOD
    there = ghost(model.volume._replace(x=x, y=y, bottom=z, top=z + model.height), colour)
    if route.cost is None:
        return [there, Label((x, y, z + model.height), route.cited[0].sentence, Icon.CROSS, colour)]
    segments, text = (
        np.array([*pairwise(route.path + _LIFT)]),
        " · ".join([amount(route.cost, route.unit), *route.effects]),
    )
    lines = Lines(segments, INK, 6.0, through=0.5), Lines(segments, colour, 3.0, through=0.7)
    return [
        there,
        *lines,
        Label((x, y, z + model.height), text, Icon.RULER, INK, INK, colour, 15),
        *_sightings(scene, glimpses),
    ]


def _sightings(scene: Scene, glimpses: Sequence[Glimpse]) -> Iterator[Label]:
    """Enemies that first see the model at the same place share a label."""
    names: dict[tuple[str, float], list[str]] = {}
    places: dict[tuple[str, float], Vec] = {}
    for glimpse in glimpses:
        for verb, moment in (("seen by", glimpse.first_seen), ("in full view of", glimpse.first_seen_whole)):
            if moment:
                names.setdefault((verb, round(moment.along)), []).append(scene.model(glimpse.enemy).label)
                places.setdefault((verb, round(moment.along)), moment.at)
    for (verb, along), who in names.items():
        text = f"{verb} {', '.join(who) if len(who) < 3 else f'{len(who)} enemies'}"
        yield Label(places[verb, along], text, Icon.EYE, CAUTION if verb == "seen by" else BAD, size=11)
