"""Named deployments, kept with the scene so that they can be compared and laid out again."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..geometry.vectors import Vec
from . import parsers as read
from .errors import SceneError, reading
from .parsers import Entry, given
from .positions import position


@dataclass(frozen=True)
class Placement:
    model: str  # an id. The plan outlives the model, which may be in reserve or killed
    at: Vec
    turn: float = 0.0


@dataclass(frozen=True)
class Plan:
    name: str
    places: tuple[Placement, ...] = ()
    notes: str = ""


def read_plan(table: object, spare_name: str) -> Plan:
    entry = Entry(table, ("name", "places", "notes"))
    places = entry.optional("places", read.list_of(_read_placement, 1000), ())
    for id, uses in Counter(place.model for place in places).items():
        if uses > 1:
            raise SceneError(f"places: model {id!r} is placed {uses} times")
    return Plan(entry.optional("name", read.name, spare_name), places, entry.optional("notes", read.text, ""))


def _read_placement(table: object) -> Placement:
    entry = Entry(table, ("model", "at", "turn"))
    id = entry.required("model", read.name)
    with reading(repr(id)):
        return Placement(id, entry.required("at", position), entry.optional("turn", read.angle, 0.0))


def plan_table(plan: Plan) -> dict[str, Any]:
    places = [given({"model": place.model, "at": place.at, "turn": place.turn}) for place in plan.places]
    return given({"name": plan.name, "notes": plan.notes, "places": places})
