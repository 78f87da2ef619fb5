"""Whom a soldier could assault, with a friend's help or without, and who is at short range."""

from ...geometry import AT_LIMIT
from ...geometry.footprint import within_reach
from ...rules.profiles import longest_weapon
from ...rules.sight import Layout, Reason
from ...rules.survey import Poll, PollAnswer, Region, Survey, poll_of
from ...rules.wording import listed
from ...scene import Model
from . import constants
from .high_ground import is_high_ground
from .named_rules import NAMED
from .weapons import WEAPONS


def assault_poll(layout: Layout, model: Model, reach: float | None = None) -> Poll:
    """Whom the model could assault: with a run, or else with a move of `reach` inches."""
    enemies = layout.scene.enemies_of(model)
    return Poll("Could assault", tuple(_could_assault(layout, model, enemy, reach) for enemy in enemies))


def _could_assault(layout: Layout, model: Model, enemy: Model, reach: float | None) -> PollAnswer:
    """Whether the model could assault the enemy, and why. Reach is the straight distance: no route beats it."""
    scene, distance, above = layout.scene, layout.sight.distance(model, enemy), enemy.at[2] - model.at[2]
    on = NAMED.on(layout, model)
    for rule, *_ in on.about(enemy).sources("grant", "never-targeted"):
        return PollAnswer(enemy.id, False, Reason(f"{enemy.id} cannot be assaulted: {rule.name}.", rule.section))
    if is_high_ground(scene, above) and not on.has("assaults-freely"):
        sentence = f'{enemy.id} has the high ground, {above:.2f}" above.'
        return PollAnswer(enemy.id, False, Reason(sentence, constants.HIGH_GROUND))
    move = on.stat("move") if reach is None else reach / 2
    if move is not None and distance > 2 * move + AT_LIMIT:
        sentence = f'{enemy.id} is {distance:.1f}" away; a run is {2 * move:g}".'
        return PollAnswer(enemy.id, False, Reason(sentence, constants.ASSAULT))
    side = [each for each in scene.models if not scene.are_enemies(model, each)]
    spotters = [each.id for each, sees in zip(side, layout.sees(side, [enemy]), strict=True) if sees]
    if model.id in spotters:
        sentence = f'{model.id} sees {enemy.id}, {distance:.1f}" away.'
    elif spotters:
        sentence = f'{enemy.id} is hidden and {distance:.1f}" away, but is spotted by {listed(spotters)}.'
    else:
        sentence = f"Neither {model.id} nor any friend sees {enemy.id}."
    return PollAnswer(enemy.id, bool(spotters), Reason(sentence, constants.ASSAULT))


def survey_of(layout: Layout, model: Model) -> Survey:
    assaults, weapon = assault_poll(layout, model), longest_weapon(layout.scene, model)
    if weapon is None:
        return Survey(polls=(assaults,))
    (half,) = WEAPONS.bands(NAMED.on(layout, model, "shooting", weapon=weapon)).values()
    title = f"Within half range of the {weapon.name}"

    def is_in_half_range(enemy: Model) -> tuple[bool, str]:
        distance = layout.sight.distance(model, enemy)
        is_near = distance <= half + AT_LIMIT
        verdict = f'within {half:g}": +1 to the attack' if is_near else f'beyond {half:g}"'
        return is_near, f'{enemy.id} is {distance:.1f}" away, {verdict}.'

    ranges = poll_of(title, constants.RANGED_ATTACKS, layout.scene.enemies_of(model), is_in_half_range)
    return Survey((Region(title, "support", within_reach(model.volume, half), model.at[2]),), (assaults, ranges))
