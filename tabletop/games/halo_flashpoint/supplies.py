"""The items and weapons that are laid on the table."""

import shapely

from ...geometry import Vec
from ...rules.places import cube_at
from ...rules.setup.zones import deployment_area
from ...rules.turns import Table
from ...scene import Marker, cube_name
from ...scene.positions import floors_at
from . import carrying, constants, dice, gear

FIRST_ITEMS = 8
# Our own stand-ins, as shares of the board, since the summary has no scenario to give them.
_SAMPLE_DROP_POINTS = (0.2, 0.45), (0.45, 0.55), (0.55, 0.45), (0.8, 0.55)


def top_of_stack(table: Table, x: float, y: float) -> Vec:
    """The highest floor in the middle of the stack of cubes that has that point."""
    side = table.scene.board.cube_side
    x, y = (x // side + 0.5) * side, (y // side + 0.5) * side
    return x, y, float(floors_at(table.scene.terrain, Marker("", (x, y, 0.0)).as_model, x, y)[-1])


def is_in_a_zone(table: Table, x: float, y: float) -> bool:
    return any(deployment_area(table.referee, team).contains(shapely.Point(x, y)) for team in table.game.teams)


def scatter_items(table: Table, count: int) -> None:
    """Lays that many items face down, each on the top of a random stack outside the deployment zones."""
    side, (columns, rows) = table.scene.board.cube_side, table.scene.board.columns_and_rows
    zones = shapely.union_all([deployment_area(table.referee, team) for team in table.game.teams])
    middles = [((column + 0.5) * side, (row + 0.5) * side) for column in range(columns) for row in range(rows)]
    free = [middle for middle in middles if not zones.contains(shapely.Point(middle))]
    for _ in range(count if free else 0):
        lay_item(table, top_of_stack(table, *table.draw(free)))


def lay_item(table: Table, at: Vec) -> None:
    name = gear.item_name(table.draw(gear.item_rules(table.scene)))
    table.add_marker(gear.ITEM, at, name=name, face_down=True)
    table.say(f"An item lies in {cube_name(cube_at(table.scene.board, at))}.")


def drop_points(table: Table) -> list[Marker]:
    return carrying.loose(table, [gear.DROP_POINT])[: dice.SIDES]


def add_drop_points(table: Table) -> None:
    board = table.scene.board
    if table.scene.setting(constants.WEAPON_DROPS) and not drop_points(table):
        for across, along in _SAMPLE_DROP_POINTS:
            table.add_marker(gear.DROP_POINT, top_of_stack(table, across * board.width, along * board.depth))


def _weapons_on(table: Table, point: Marker) -> list[str]:
    board, tokens = table.scene.board, carrying.loose(table, [gear.WEAPON])
    return [each.id for each in tokens if cube_at(board, each.at) == cube_at(board, point.at)]


def drop_weapon(table: Table) -> None:
    """Drops a weapon on a random free point or, if none is free, in place of another."""
    if points := drop_points(table):
        free = [each for each in points if not _weapons_on(table, each)] or points
        point = free[table.die("weapon drop", len(free)) - 1] if len(free) > 1 else free[0]
        lay_weapon(table, point, table.draw([*carrying.weapon_pile(table.scene)]))


def lay_weapon(table: Table, point: Marker, name: str) -> None:
    table.remove_markers(_weapons_on(table, point))
    table.add_marker(gear.WEAPON, point.at, name=name)
    table.say(f"A weapon drops in {cube_name(cube_at(table.scene.board, point.at))}: {name}.")
