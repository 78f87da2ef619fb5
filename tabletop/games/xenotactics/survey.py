"""Who could react to a model's action, who could help it, and whether it could have arrived where it stands."""

import math

from ...geometry.tolerances import AT_LIMIT
from ...geometry.volume import support
from ...rules.sight.layout import Layout
from ...rules.sight.ruling import Reason
from ...rules.survey import Answer, Poll
from ...scene.model import Model
from . import constants
from .flanking import flanked_reason, flanking_of


def reaction_poll(layout: Layout, active: Model, title: str, has_arcs: bool) -> Poll:
    """For an action that starts where the model stands. `has_arcs` brings in flanking and rear arcs."""
    enemies, answers = layout.scene.enemies_of(active), []
    for enemy, sees in zip(enemies, layout.sees(enemies, [active]), strict=True):
        bar = _plain_bar(enemy, active, bool(sees)) or (_arc_bar(layout, enemy, active) if has_arcs else None)
        reason = bar or Reason(f"{enemy.id} sees {active.id} at the start of its action.", constants.REACTIONS)
        answers.append(Answer(enemy.id, bar is None, reason))
    return Poll(title, tuple(answers))


def _plain_bar(enemy: Model, active: Model, sees: bool) -> Reason | None:
    if lying := sorted(constants.LYING.intersection(enemy.status)):
        return Reason(f"{enemy.id} is {lying[0]}.", constants.REACTIONS)
    return None if sees else Reason(f"{enemy.id} does not see {active.id}.", constants.REACTIONS)


def _arc_bar(layout: Layout, enemy: Model, active: Model) -> Reason | None:
    if flankers := flanking_of(layout, enemy).flankers:
        return flanked_reason(enemy, flankers)
    if "reacted" in enemy.status and _is_behind(enemy, active):
        return Reason(
            f"{enemy.id} has reacted this turn, and {active.id} is wholly in its rear arc.", constants.REACTIONS
        )
    return None


def _is_behind(model: Model, other: Model) -> bool:
    """A model faces the way of its `turn`: along x at 0."""
    x, y = math.cos(math.radians(model.turn)), math.sin(math.radians(model.turn))
    return support(other.volume, (x, y, 0.0)) <= x * model.at[0] + y * model.at[1] + AT_LIMIT


def helper_poll(layout: Layout, model: Model, helps_with: str, section: str) -> Poll:
    scene, answers = layout.scene, []
    for friend in scene.friends_of(model):
        distance = layout.sight.distance(model, friend)
        is_near = distance <= constants.HELP_INCHES + AT_LIMIT
        sentence = f'{friend.id} is {distance:.1f}" away' + (
            f", near enough to help with {helps_with}." if is_near else "."
        )
        answers.append(Answer(friend.id, is_near, Reason(sentence, section)))
    return Poll(f'Friends within {constants.HELP_INCHES:g}"', tuple(answers))


def entry_polls(layout: Layout, model: Model) -> list[Poll]:
    """For each of its abilities that places it on the table, the enemies that forbid this spot."""
    ways = (
        ("infiltrator", "Forbid infiltrating here", constants.INFILTRATOR),
        ("shock-entry", "Forbid a shock entry here", constants.SHOCK_ENTRY),
    )
    return [
        Poll(title, _objections(layout, model, section))
        for keyword, title, section in ways
        if keyword in model.keywords and keyword in layout.sight.schema.keywords
    ]


def _objections(layout: Layout, model: Model, section: str) -> tuple[Answer, ...]:
    enemies, answers = layout.scene.enemies_of(model), []
    for enemy, sees in zip(enemies, layout.sees(enemies, [model]), strict=True):
        distance, is_watching = layout.sight.distance(model, enemy), bool(sees) and section == constants.INFILTRATOR
        sentence = f'{enemy.id} is {distance:.1f}" away' + (", and sees the spot." if is_watching else ".")
        answers.append(
            Answer(enemy.id, is_watching or constants.is_too_near_to_enter(distance), Reason(sentence, section))
        )
    return tuple(answers)
