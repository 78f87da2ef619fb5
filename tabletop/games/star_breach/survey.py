"""Whom a soldier could assault, with a friend's help or without, and who is at short range."""

from ...geometry.footprint import within_reach
from ...geometry.tolerances import AT_LIMIT
from ...rules.profiles import longest_weapon
from ...rules.sight.layout import Layout
from ...rules.sight.ruling import Reason
from ...rules.survey import Answer, Poll, Region, Survey
from ...rules.wording import listed
from ...scene.model import Model
from . import constants
from .health import move_of


def assault_poll(layout: Layout, model: Model) -> Poll:
    enemies = layout.scene.enemies_of(model)
    return Poll("Could assault", tuple(_could_assault(layout, model, enemy) for enemy in enemies))


def _could_assault(layout: Layout, model: Model, enemy: Model) -> Answer:
    """Reach is the straight distance, which no route can beat."""
    scene, distance, above = layout.scene, layout.sight.distance(model, enemy), enemy.at[2] - model.at[2]
    if constants.is_high_ground(scene, above):
        return Answer(
            enemy.id, False, Reason(f'{enemy.id} has the high ground, {above:.2f}" above.', constants.HIGH_GROUND)
        )
    move = move_of(scene, model)
    if move is not None and distance > 2 * move + AT_LIMIT:
        return Answer(
            enemy.id, False, Reason(f'{enemy.id} is {distance:.1f}" away; a run is {2 * move:g}".', constants.ASSAULT)
        )
    side = [each for each in scene.models if not scene.are_enemies(model, each)]
    spotters = [each.id for each, sees in zip(side, layout.sees(side, [enemy]), strict=True) if sees]
    if model.id in spotters:
        sentence = f'{model.id} sees {enemy.id}, {distance:.1f}" away.'
    elif spotters:
        sentence = f'{enemy.id} is hidden and {distance:.1f}" away, but is spotted by {listed(spotters)}.'
    else:
        sentence = f"Neither {model.id} nor any friend sees {enemy.id}."
    return Answer(enemy.id, bool(spotters), Reason(sentence, constants.ASSAULT))


def range_survey(layout: Layout, model: Model) -> Survey:
    weapon = longest_weapon(layout.scene, model)
    if weapon is None:
        return Survey()
    half, title, answers = weapon.figures["range"] / 2, f"Within half range of the {weapon.name}", []
    for enemy in layout.scene.enemies_of(model):
        distance = layout.sight.distance(model, enemy)
        is_near = distance <= half + AT_LIMIT
        verdict = f'within {half:g}": +1 to the attack' if is_near else f'beyond {half:g}"'
        answers.append(
            Answer(
                enemy.id, is_near, Reason(f'{enemy.id} is {distance:.1f}" away, {verdict}.', constants.RANGED_ATTACKS)
            )
        )
    return Survey(
        (Region(title, "support", within_reach(model.volume, half), model.at[2]),), (Poll(title, tuple(answers)),)
    )
