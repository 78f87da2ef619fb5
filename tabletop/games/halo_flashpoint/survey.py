"""A selected model's cube, and what its longest weapon reaches."""

from functools import partial
from itertools import compress

from ...rules.profiles import longest_weapon
from ...rules.sight import Layout
from ...rules.survey import Region, Survey, poll_of
from ...rules.wording import counted
from ...scene import Cube, Model, cube_name
from . import constants
from .cubes import cube_of, cubes_apart, square_of


def survey_of(layout: Layout, model: Model) -> Survey:
    scene, cube = layout.scene, cube_of(layout, model)
    square, side, enemies = square_of(scene.board, cube), scene.board.cube_side, scene.enemies_of(model)
    regions = [Region(f"Cube {cube_name(cube)}", "support", square, cube[2] * side, side)]
    # Sight from an eye can be one-way, so these are not the enemies that the model sees.
    watchers = {enemy.id for enemy in compress(enemies, layout.sees(enemies, [model]))}
    polls = [poll_of("Seen by", constants.SHOOT, enemies, lambda enemy: _sees(enemy, model, enemy.id in watchers))]
    if weapon := longest_weapon(scene, model):
        reach, title = weapon.figures["range"], f"In range of the {weapon.name}"
        reached = square.buffer(int(reach) * side, join_style="mitre") & scene.board.outline
        regions.append(Region(title, "danger", reached))
        polls.append(poll_of(title, constants.SHOOT, enemies, partial(_is_in_range, layout, cube, reach)))
    return Survey(tuple(regions), tuple(polls))


def _sees(enemy: Model, model: Model, sees: bool) -> tuple[bool, str]:
    return sees, f"The eye of {enemy.id} sees {'part' if sees else 'none'} of {model.id}."


def _is_in_range(layout: Layout, cube: Cube, reach: float, enemy: Model) -> tuple[bool, str]:
    cubes = cubes_apart(cube, cube_of(layout, enemy))
    return cubes <= reach, f"{enemy.id} is {counted(cubes, 'cube')} away."
