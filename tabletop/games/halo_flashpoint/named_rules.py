"""Halo's table of named rules, and the facts that they ask about."""

from ...files.rule_files import bundled_rules
from ...rules.named import NamedRules
from . import constants

NAMED = NamedRules(
    constants.SCHEMA,
    bundled_rules,
    __package__,
    {
        # These statuses have the names of the items that give them, so the bare word would hold while one is carried.
        "thrusting": lambda on, _: constants.THRUSTER in on.model.status,
        "loaded": lambda on, _: constants.AMMO in on.model.status,
    },
)
