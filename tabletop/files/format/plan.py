"""A [[plan]] table, to and from a `Plan`."""

from collections import Counter
from typing import Any

from ...scene import SceneError, reading
from ...scene import parsers as read
from ...scene.parsers import Entry, given
from ...scene.plan import Plan, PlannedPlace
from ...scene.positions import position
from ...scene.scene import MOST


def read_plan(table: object, spare_name: str) -> Plan:
    entry = Entry(table, ("name", "places", "notes"))
    places = entry.optional("places", read.list_of(_read_placement, MOST["model"]), ())
    for id, uses in Counter(place.model for place in places).items():
        if uses > 1:
            raise SceneError(f"places: model {id!r} is placed {uses} times")
    return Plan(entry.optional("name", read.name, spare_name), places, entry.optional("notes", read.text, ""))


def _read_placement(table: object) -> PlannedPlace:
    entry = Entry(table, ("model", "at", "turn"))
    id = entry.required("model", read.name)
    with reading(repr(id)):
        return PlannedPlace(id, entry.required("at", position), entry.optional("turn", read.angle, 0.0))


def plan_table(plan: Plan) -> dict[str, Any]:
    places = [given({"model": place.model, "at": place.at, "turn": place.turn}) for place in plan.places]
    return given({"name": plan.name, "notes": plan.notes, "places": places})
