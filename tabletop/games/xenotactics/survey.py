"""Who could react to a model's action, who could help it, and whether it could have arrived where it stands."""

import math
from functools import partial

from ...geometry import AT_LIMIT
from ...geometry.volume import support
from ...rules.sight import Layout, Reason
from ...rules.survey import Poll, PollAnswer, poll_of
from ...scene import Model
from . import constants
from .flanking import flanked_reason, flanking_of
from .keywords import LYING
from .named_rules import rules_on


def reaction_poll(layout: Layout, active: Model, title: str, has_arcs: bool) -> Poll:
    """Which enemies could react to an action that starts here. `has_arcs` brings in flanking and rear arcs."""
    enemies, answers = layout.scene.enemies_of(active), []
    for enemy, sees in zip(enemies, layout.sees(enemies, [active]), strict=True):
        bar = _why_no_reaction(layout, enemy, active, bool(sees))
        bar = bar or (_why_outflanked(layout, enemy, active) if has_arcs else None)
        reason = bar or Reason(f"{enemy.id} sees {active.id} at the start of its action.", constants.REACTIONS)
        answers.append(PollAnswer(enemy.id, bar is None, reason))
    return Poll(title, tuple(answers))


def _why_no_reaction(layout: Layout, enemy: Model, active: Model, sees: bool) -> Reason | None:
    if (lying := sorted(LYING.intersection(enemy.status))) and not rules_on(layout, enemy).has("regenerates"):
        return Reason(f"{enemy.id} is {lying[0]}.", constants.REACTIONS)
    return None if sees else Reason(f"{enemy.id} does not see {active.id}.", constants.REACTIONS)


def _why_outflanked(layout: Layout, enemy: Model, active: Model) -> Reason | None:
    if flankers := flanking_of(layout, enemy).flankers:
        return flanked_reason(enemy, flankers)
    if "reacted" in enemy.status and _is_behind(enemy, active):
        sentence = f"{enemy.id} has reacted this turn, and {active.id} is wholly in its rear arc."
        return Reason(sentence, constants.REACTIONS)
    return None


def _is_behind(model: Model, other: Model) -> bool:
    """Whether `other` is wholly in the model's rear arc. A model faces the way of its `turn`: along x at 0."""
    x, y = math.cos(math.radians(model.turn)), math.sin(math.radians(model.turn))
    return support(other.volume, (x, y, 0.0)) <= x * model.at[0] + y * model.at[1] + AT_LIMIT


def helper_poll(layout: Layout, model: Model, helps_with: str, section: str) -> Poll:
    """Which friends are near enough to help the model."""

    def helps(friend: Model) -> tuple[bool, str]:
        distance = layout.sight.distance(model, friend)
        is_near = distance <= constants.HELP_INCHES + AT_LIMIT
        ending = f", near enough to help with {helps_with}." if is_near else "."
        return is_near, f'{friend.id} is {distance:.1f}" away{ending}'

    return poll_of(f'Friends within {constants.HELP_INCHES:g}"', section, layout.scene.friends_of(model), helps)


def entry_polls(layout: Layout, model: Model) -> list[Poll]:
    """For each of its abilities that places it on the table, the enemies that forbid this spot."""
    ways = (
        ("infiltrates", "Forbid infiltrating here", constants.INFILTRATOR),
        ("drops-in", "Forbid a shock entry here", constants.SHOCK_ENTRY),
    )
    return [
        poll_of(
            title, section, layout.scene.enemies_of(model), partial(forbids_entry, layout, model, way != "drops-in")
        )
        for way, title, section in ways
        if rules_on(layout, model).has(way)
    ]


def forbids_entry(layout: Layout, model: Model, must_be_unseen: bool, enemy: Model) -> tuple[bool, str]:
    """Whether that enemy forbids the model to enter where it stands, and a sentence that says why or why not."""
    distance = layout.sight.distance(model, enemy)
    is_watching = must_be_unseen and bool(layout.sees([enemy], [model])[0])
    sentence = f'{enemy.id} is {distance:.1f}" away' + (", and sees the spot." if is_watching else ".")
    return is_watching or distance <= constants.ENTRY_INCHES + AT_LIMIT, sentence
