"""The places where a scenario's points are won, for a player who does not know the scenario."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely

from ...scene import Marker, Zone
from .table import Table

OBJECTIVE = "objective"


class ScoringPlace(NamedTuple):
    name: str
    shape: shapely.Geometry  # that the base must touch
    worth: float = 1.0  # in models at full strength
    is_own: bool = False  # no friend can go there in the model's stead


def shape_of(goal: Marker | Zone) -> shapely.Geometry:
    return shapely.Polygon(goal.outline) if isinstance(goal, Zone) else shapely.Point(goal.at[:2]).buffer(goal.size / 2)


def places_at(goals: Iterable[Marker | Zone], worth: float = 1.0, is_own: bool = False) -> list[ScoringPlace]:
    return [ScoringPlace(each.id.replace("-", " "), shape_of(each), worth, is_own) for each in goals]


def objectives_as_places(table: Table, worth: float = 1.0) -> list[ScoringPlace]:
    """The objective zones, and the objective markers that nobody carries."""
    goals: list[Marker | Zone] = [*table.scene.zones, *(each for each in table.scene.markers if not each.carried_by)]
    return places_at((each for each in goals if each.kind == OBJECTIVE), worth)
