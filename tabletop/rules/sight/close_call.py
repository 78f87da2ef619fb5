"""What a slip of the tape measure could change in a ruling, and which measurements to take again."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from ...progress import steps
from ...scene import Scene
from .ruling import IN_RANGE, TARGETABLE, VISIBLE, Doubt, Measurement, Ruling
from .sight_rules import SightRules
from .sighting import AnySighting
from .slips import slips_of, things_between, with_landings


def with_close_calls(
    ruling: Ruling,
    sight: SightRules,
    sighting: AnySighting,
    accuracy: float,
    rule_again: Callable[[Scene], Ruling],
    known_better: Mapping[Measurement, float],
) -> Ruling:
    """The ruling, with all that changes when any one position or height is out by `accuracy` inches, either way.

    Those that are `known_better` are out by only so many inches.
    """
    ids, facts = _things_that_matter(sight, sighting, accuracy), _facts(ruling)
    changed: set[str] = set()
    causes: dict[str, dict[Measurement, None]] = defaultdict(dict)
    errors = sorted({accuracy, *known_better.values()})
    slips = [
        it
        for error in errors
        for it in slips_of(sighting, ids, error)
        if known_better.get(it.as_exact_as, accuracy) == error
    ]
    for slip in steps(slips, "Looking for close calls"):
        for scene in with_landings(slip, sighting.scene, ids):
            changes = facts ^ _facts(rule_again(scene))
            changed |= changes
            for fact in _worth_saying(changes):
                causes[fact][slip.measurement] = None
    ranges = {IN_RANGE, *ruling.range_bands}
    words = ("range" if fact in ranges else fact for fact in _in_order(changed - {TARGETABLE}, ranges))
    return replace(
        ruling,
        close_call=VISIBLE in changed,
        remeasure=tuple(map(str, causes.get(VISIBLE, ()))),
        uncertain=tuple(dict.fromkeys(words)),
        doubts=tuple(Doubt(fact, fact in facts, tuple(causes[fact])) for fact in _in_order(set(causes), ranges)),
    )


def _things_that_matter(sight: SightRules, sighting: AnySighting, accuracy: float) -> set[str]:
    """The ids of the two, of all that is near the line between them, and of all else that an effect depends on."""
    layout, ends = sighting.layout, (sighting.layout.volume_of(sighting.viewer), sighting.looks_at)
    ids = {*(model.id for model in sighting.models), *sighting.blocked_by}
    # While the blockers stand, nothing else between the two can change anything.
    spans = [(end, end) for end in ends] if sighting.blocked_by else [ends]
    ids.update(id for span in spans for id in things_between(layout, *span, accuracy))
    return ids.union(sight.bystanders(sighting, accuracy))


def _facts(ruling: Ruling) -> set[str]:
    """The names of all that holds in the ruling."""
    claims = {VISIBLE: ruling.visible, TARGETABLE: ruling.targetable, IN_RANGE: ruling.in_range, **ruling.range_bands}
    return {*ruling.effects, *(fact for fact, holds in claims.items() if holds)}


def _worth_saying(changes: set[str]) -> set[str]:
    """The changes that one slip makes, without those that only follow from another."""
    return {VISIBLE} if VISIBLE in changes else changes - {TARGETABLE} or changes


def _in_order(facts: set[str], ranges: set[str]) -> list[str]:
    return sorted(facts, key=lambda fact: (fact != VISIBLE, fact in ranges, fact))
