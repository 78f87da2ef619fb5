"""A selected model's cube, and what its longest weapon reaches."""

from ...rules.profiles import longest_weapon
from ...rules.sight.layout import Layout
from ...rules.sight.ruling import Reason
from ...rules.survey import Answer, Poll, Region, Survey
from ...rules.wording import counted
from ...scene.board import cube_name
from ...scene.model import Model
from . import constants
from .cubes import cube_of, cubes_apart, square_of


def survey_of(layout: Layout, model: Model) -> Survey:
    scene, cube = layout.scene, cube_of(layout, model)
    square, side, enemies = square_of(scene.board, cube), scene.board.cube_side, scene.enemies_of(model)
    regions = [Region(f"Cube {cube_name(cube)}", "support", square, cube[2] * side, side)]
    watchers = zip(enemies, layout.sees(enemies, [model]).tolist(), strict=True)
    polls = [Poll("Seen by", tuple(_sees(enemy, model, sees) for enemy, sees in watchers))]
    if weapon := longest_weapon(scene, model):
        reach, title = weapon.figures["range"], f"In range of the {weapon.name}"
        board = scene.board.outline
        regions.append(Region(title, "danger", square.buffer(int(reach) * side, join_style="mitre") & board))
        ranges = [(enemy, cubes_apart(cube, cube_of(layout, enemy))) for enemy in enemies]
        answers = (
            Answer(enemy.id, cubes <= reach, Reason(f"{enemy.id} is {counted(cubes, 'cube')} away.", constants.SHOOT))
            for enemy, cubes in ranges
        )
        polls.append(Poll(title, tuple(answers)))
    return Survey(tuple(regions), tuple(polls))


def _sees(enemy: Model, model: Model, sees: bool) -> Answer:
    """Sight from an eye can be one-way, so this is not the same as whom the model sees."""
    return Answer(
        enemy.id,
        sees,
        Reason(f"The eye of {enemy.id} sees {'part' if sees else 'none'} of {model.id}.", constants.SHOOT),
    )
