"""Keeps where the models stand as a named plan, and lays a plan out again."""

from collections.abc import Iterable
from dataclasses import replace

from ...errors import SceneError
from .. import parsers as read
from ..names import comparable, pick
from ..plan import Plan, PlannedPlace
from ..scene import MOST, Scene
from .floors import on_nearest_floor


def plan_named(scene: Scene, name: str) -> Plan:
    plans = {plan.name: plan for plan in scene.plans}
    return plans[pick(name, plans, "plan")]


def with_plan(scene: Scene, name: str, ids: Iterable[str] | None = None, notes: str = "") -> Scene:
    """Keeps the places of those models, or of all. It replaces any plan of that name."""
    models = scene.models if ids is None else map(scene.model, dict.fromkeys(ids))
    plan = Plan(read.name(name), tuple(PlannedPlace(model.id, model.at, model.turn) for model in models), notes)
    plans = {comparable(each.name): each for each in (*scene.plans, plan)}
    if len(plans) > MOST["plan"]:
        raise SceneError(f"a scene can hold no more than {MOST['plan']} plans")
    return replace(scene, plans=tuple(plans.values()))


def without_plan(scene: Scene, name: str) -> Scene:
    gone = plan_named(scene, name)
    return replace(scene, plans=tuple(plan for plan in scene.plans if plan is not gone))


def laid_out(scene: Scene, name: str) -> Scene:
    """Moves the plan's models that are on the table to its places, each onto the nearest floor."""
    places = ((scene.find_model(place.model), place) for place in plan_named(scene, name).places)
    placed = (replace(model, at=place.at, turn=place.turn) for model, place in places if model)
    return scene.with_models(*(on_nearest_floor(scene.terrain, model) for model in placed))
