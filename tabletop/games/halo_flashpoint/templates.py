"""Attacks on a cube: explosive weapons and grenades, with or without a blast."""

import itertools
from functools import partial

import shapely

from ...geometry.footprint import rim
from ...rules.sight import Findings, sighting_of
from ...rules.survey import Region
from ...rules.templates.template import Placement, Shot, Template
from ...scene import Cube, Weapon, cube_name
from . import constants
from .constants import GRENADE_RANGE
from .cubes import cube_of, cubes_apart, is_cube_unroofed, is_seen_from_above, occupants, square_of
from .keywords import why_pinned_down, why_too_laden
from .named_rules import NAMED
from .shot_bonuses import why_cannot_shoot


def _explosive(shot: Shot, placement: Placement, has_blast: bool) -> None:
    placement.require_sight(sighting_of(shot.layout, shot.shooter, shot.place), constants.EXPLOSIVE)
    _detonate(shot, placement, has_blast, constants.EXPLOSIVE)


def _grenade(shot: Shot, placement: Placement, has_blast: bool) -> None:
    sighting, thrower = sighting_of(shot.layout, shot.shooter, shot.place), shot.shooter
    if sighting.line:
        placement.require_sight(sighting, constants.GRENADE)
    else:
        is_in_the_open = is_seen_from_above(shot.scene, shapely.Polygon(rim(thrower.volume)), thrower.volume.top)
        roofed = "the cube" if not is_cube_unroofed(shot.scene, _cube(shot)) else "" if is_in_the_open else thrower.id
        sky = f"and {roofed} cannot be seen" if roofed else "but both can be seen"
        sentence = f"{thrower.id} does not see {shot.place.id}, {sky} from above."
        placement.require(not roofed, sentence, constants.GRENADE)
    if why_not := why_too_laden(shot.layout, thrower, "throw a grenade"):
        placement.refuse(why_not)
    _detonate(shot, placement, has_blast, constants.GRENADE)


def _is_launcher(weapon: Weapon) -> bool:
    granted = NAMED.indexed(()).of_weapon(weapon).own
    return "grant explosive" in granted and "grant grenade" not in granted


def _cube(shot: Shot) -> Cube:
    assert shot.place.cube is not None
    return shot.place.cube


def _detonate(shot: Shot, placement: Placement, has_blast: bool, section: str) -> None:
    cube, board = _cube(shot), shot.scene.board
    placement.require_range(cubes_apart(cube_of(shot.layout, shot.shooter), cube), shot.range, section, " in cubes")
    for why_not in filter(None, (why_cannot_shoot(shot.layout, shot.shooter), why_pinned_down(shot.shooter))):
        placement.refuse(why_not)
    around, side = _adjacent(shot, cube) if has_blast else [], board.cube_side
    placement.cubes += [cube_name(each) for each in (cube, *around)]
    placement.outlines.append(Region("Target cube", "danger", square_of(board, cube), cube[2] * side, side))
    for model in occupants(shot.layout, cube):
        placement.catch(model, f"{model.id} is in {shot.place.id}.", section)
    if around:
        low, reached = max(cube[2] - 1, 0), shapely.union_all([square_of(board, each) for each in around]).envelope
        placement.outlines.append(Region("Blast", "obscured", reached, low * side, (cube[2] + 2 - low) * side))
    for neighbour in around:
        for model in occupants(shot.layout, neighbour):
            sentence = f"{model.id} is next to it, in {cube_name(neighbour)}, and loses a shield."
            placement.catch(model, sentence, constants.BLAST, Findings(effects=["blast"]))


def _adjacent(shot: Shot, cube: Cube) -> list[Cube]:
    """The cubes next to this one in all directions, walls or no."""
    columns, rows = shot.scene.board.columns_and_rows
    block = itertools.product(*(range(max(middle - 1, 0), middle + 2) for middle in cube))
    return [(x, y, level) for x, y, level in block if x < columns and y < rows and (x, y, level) != cube]


TEMPLATES = (
    Template("explosive", "Explosive weapon", "cube", partial(_explosive, has_blast=False), suits=_is_launcher),
    Template(
        "explosive-blast",
        "Explosive weapon with blast",
        "cube",
        partial(_explosive, has_blast=True),
        suits=_is_launcher,
    ),
    Template("grenade", "Grenade", "cube", partial(_grenade, has_blast=False), range=GRENADE_RANGE),
    Template("grenade-blast", "Grenade with blast", "cube", partial(_grenade, has_blast=True), range=GRENADE_RANGE),
)
