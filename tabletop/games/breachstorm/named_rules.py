"""Breachstorm's table of named rules, and the facts that they ask about."""

from collections.abc import Callable

import shapely

from ...files.rule_files import bundled_rules
from ...geometry import AT_LIMIT, TOUCHING
from ...geometry.footprint import exact_base
from ...rules.named import Bearing, NamedRules
from ...rules.reliance import relies_on_place
from ...scene import Model, Piece, Scene
from ...scene.keywords import keyword_for
from ...scene.named_rule import NamedRule
from . import constants
from .keywords import CARRIER, PKP, is_officer

ENHANCEMENT, RETRIEVAL, NEAR = "enhancement", "retrieve-intelligence", 3.0
TERRAIN_STATES = ("scanned", "primed", "demolished")


def is_within(model: Model, shape: shapely.Geometry, inches: float = TOUCHING) -> bool:
    relies_on_place(model.id)
    base, radius = exact_base(model.volume)
    return bool(shape.dwithin(base, radius + inches + AT_LIMIT))


def terrain_touched(scene: Scene, model: Model) -> list[Piece]:
    return [piece for piece in scene.terrain if is_within(model, piece.footprint)]


def _touches_terrain_that_is(state: str) -> Callable[[Bearing, int], bool]:
    def touches(on: Bearing, _: int) -> bool:
        marked = on.scene.game.lists.get(f"{state} terrain", ()) if on.scene.game else ()
        return any(piece.id in marked for piece in terrain_touched(on.scene, on.model))

    return touches


def _is_at_an_objective(on: Bearing, _: int) -> bool:
    zones = (shapely.Polygon(each.outline) for each in on.scene.zones if each.kind == "objective")
    markers = (shapely.Point(it.at[:2]).buffer(it.size / 2) for it in on.scene.markers if it.kind == "objective")
    return any(is_within(on.model, shape) for shape in (*zones, *markers))


def _is_attacker(on: Bearing, _: int = 1) -> bool:
    return on.scene.game is not None and on.scene.game.teams[0] == on.model.team


def is_near_a_carrier(on: Bearing, _: int = 1) -> bool:
    carriers = (each for each in on.scene.models if CARRIER in each.status)
    return CARRIER in on.model.status or any(on.named.is_within(on.where, on.model, each, NEAR) for each in carriers)


def is_active(model: Model, rule: NamedRule) -> bool:
    """Whether the rule is on. An enhancement is, only while the unit has its keyword as a status."""
    return rule.kind != ENHANCEMENT or keyword_for(rule.name) in model.status


NAMED = NamedRules(
    constants.SCHEMA,
    bundled_rules,
    __package__,
    {
        "field-officer": lambda on, _: is_officer(on.model),
        "attacker": _is_attacker,
        "retrieving": lambda on, _: keyword_for(on.scene.scenario or "") == RETRIEVAL and _is_attacker(on),
        "near-a-carrier": is_near_a_carrier,
        "at-an-objective": _is_at_an_objective,
        "pkp-spent": lambda on, _: on.model.counters.get(PKP, 0) < on.value("pkp"),
        **{f"at-{state}-terrain": _touches_terrain_that_is(state) for state in TERRAIN_STATES},
    },
    is_active,
)
