"""Ready-made forces: a small legal one for each faction, picked from its own list."""

from functools import cache

from ..files.rosters import roster_edits
from ..games import RULESETS
from ..rules.costing import objections_to
from ..rules.profiles import is_melee
from ..scene import Roster

_MODELS = 10


@cache
def ready_made(rules: str, faction: str) -> Roster:
    """The faction's profiles in their order, each with a plain gun, for as long as the force stays legal."""
    ruleset = RULESETS[rules]
    roster = roster_edits.new_roster(ruleset.schema, faction, ruleset.costing.usual_limit)
    roster = roster_edits.with_details(roster, faction, roster.limit, "")
    for profile in roster_edits.on_offer(roster).profiles * _MODELS:
        if len(roster.members) < _MODELS and not _faults(larger := _equipped(roster_edits.added(roster, profile.name))):
            roster = larger
    return roster


def _equipped(roster: Roster) -> Roster:
    """The roster with its last member given a gun if it has none, and then any one thing that it must have."""
    offer, last = roster_edits.on_offer(roster), len(roster.members) - 1
    arms = sorted(
        offer.arms, key=lambda it: (is_melee(it.weapon), len(it.weapon.traits), -it.weapon.figures.get("range", 99))
    )
    if all(is_melee(each.weapon) for each in roster.members[last].arms):
        armed = (roster_edits.given_item(roster, last, "weapons", each.name) for each in arms)
        roster = next((each for each in armed if _faults(each) <= _faults(roster)), roster)
    if faults := _faults(roster):
        geared = (roster_edits.given_item(roster, last, "gear", each.name) for each in offer.gear)
        roster = next((each for each in geared if _faults(each) < faults), roster)
    return roster


def _faults(roster: Roster) -> set[str]:
    return set(objections_to(roster, RULESETS[roster.rules].costing))
