"""The statuses and counters that a game keeps, and what they forbid."""

from ...rules.named import OnTable
from ...rules.sight import Reason
from ...scene import Model
from . import constants
from .named_rules import NAMED

LYING = frozenset({constants.PINNED, "down", "stunned"})
SHORT_ACTIONS, DONE, TRANSLOCATOR = "short actions", "done this activation", "translocator set at"
SHORT, LONG = 1, 2
# The switch that each special way of shooting needs.
NEEDS_TRAIT = {"blaze-away": "rapid-fire", "sniping": "sniper-scope"}


def is_pinned(model: Model) -> bool:
    return not LYING.isdisjoint(model.status)


def why_pinned_down(model: Model) -> Reason | None:
    return Reason(f"{model.id} is pinned, and must stand up first.", constants.ACTIONS) if is_pinned(model) else None


def why_too_laden(where: OnTable, model: Model, to: str) -> Reason | None:
    """Why the model cannot sprint, throw a grenade or fight, which `to` names. None if it can."""
    sentence = f"{model.id} carries a support weapon, so it cannot {to}."
    return Reason(sentence, "Abilities: Support weapon") if NAMED.has(where, model, "laden") else None
