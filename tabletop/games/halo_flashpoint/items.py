"""Items: scattered over the table, picked up, and used."""

from collections.abc import Callable, Iterable, Iterator

import shapely

from ...geometry import Vec
from ...rules.places import cube_at, cube_holding, cube_place
from ...rules.setup.zones import deployment_area
from ...rules.targets import target_named
from ...rules.turns import Choice, Offer, Question, Table
from ...scene import Marker, Model, Piece, cube_name
from ...scene.keywords import keywords_of
from ...scene.names import plain
from ...scene.positions import floors_at
from ...scene.shapes import Box
from . import constants, gear
from .cubes import cubes_apart

FIRST_ITEMS, CARRIES, DROP_WALL_SHIELDS = 8, 2, 2


def scatter_items(table: Table, count: int) -> None:
    """Lays that many items face down, each on the top of a random stack outside the deployment zones."""
    scene, side = table.scene, table.scene.board.cube_side
    zones = shapely.union_all([deployment_area(table.referee, team) for team in table.game.teams])
    columns, rows = scene.board.columns_and_rows
    middles = [((column + 0.5) * side, (row + 0.5) * side) for column in range(columns) for row in range(rows)]
    free = [middle for middle in middles if not zones.contains(shapely.Point(middle))]
    for _ in range(count if free else 0):
        x, y = table.draw(free)
        at = x, y, float(floors_at(scene.terrain, Marker("", (x, y, 0.0)).as_model, x, y)[-1])
        table.add_marker(gear.ITEM, at, name=table.draw(gear.ITEMS), face_down=True)
        table.say(f"An item lies in {cube_name(cube_at(scene.board, at))}.")


def pick_up(table: Table, id: str, spots: Iterable[Vec]) -> None:
    """Lets the model pick up one item, from any cube on its way that has no enemy in it."""
    scene, model = table.scene, table[id]
    guarded = {cube_at(scene.board, each.at) for each in scene.enemies_of(model)}
    cubes = {cube_at(scene.board, at) for at in spots} - guarded
    loose = [each for each in scene.markers if each.kind == gear.ITEM and not each.carried_by]
    found = {each.id: each for each in loose if cube_at(scene.board, each.at) in cubes}
    choices = [Choice(each.id, _describe(table, each)) for each in found.values()]
    taken = table.pick(model.team, f"Does {id} pick up an item?", [*choices, "none"])
    if taken in found:
        table.change_marker(taken, carried_by=id, face_down=False)
        table.say(f"{id} picks up: {found[taken].name or taken}.")
        _drop_if_laden(table, model)


def _describe(table: Table, item: Marker) -> str:
    """What the item is and where it lies. Its name stays secret until it is turned over."""
    title = "Face-down item" if item.face_down else item.name or "Item"
    return f"{title} in {cube_name(cube_at(table.scene.board, item.at))}"


def _items_of(table: Table, model: Model) -> list[Marker]:
    return [each for each in gear.carried_by(table.scene, model) if each.kind == gear.ITEM]


def _drop_if_laden(table: Table, model: Model) -> None:
    held = _items_of(table, model)
    if len(held) > CARRIES + ("pack-mule" in keywords_of(model)):
        by_name = {each.name or each.id: each for each in held}
        dropped = table.pick(model.team, f"Which item does {model.id} drop?", by_name)
        table.change_marker(by_name[dropped].id, carried_by=None, at=model.at)
        table.say(f"{model.id} drops: {dropped}.")


def _drop_wall(table: Table, id: str) -> None:
    for _ in range(DROP_WALL_SHIELDS):
        table.add_marker(gear.BARRIER, table[id].at)


def _shroud(table: Table, id: str) -> None:
    scene, side = table.scene, table.scene.board.cube_side
    aim = target_named(table.layout, table.ask(Question("place", table[id].team, "Which cube is shrouded?", model=id)))
    cube = cube_holding(scene.board, aim)
    table.require(cubes_apart(cube, cube_at(scene.board, table[id].at)) <= 1, "A shroud goes in this cube or the next.")
    shroud = Piece("shroud", Box(side, side, side), cube_place(scene, cube).at, traits=("shroud",))
    table.add_piece(shroud, until=f"round {table.game.round} ends")


def _marks(status: str) -> Callable[[Table, str], None]:
    return lambda table, id: table.mark(id, status)


_EFFECTS: dict[str, Callable[[Table, str], None]] = {
    "active-camouflage": _marks(constants.CAMOUFLAGED),
    "drop-wall": _drop_wall,
    "overshield": lambda table, id: table.count(id, gear.OVERSHIELD),
    "shroud-screen": _shroud,
    **{name: _marks(name) for name in (constants.AMMO, constants.GRAPPLE, constants.SENSING, constants.THRUSTER)},
}
# These work by being carried, or are fired.
_NEVER_USED = ("hardlight-shield", "health-pack", *(plain(grenade.name) for grenade in gear.GRENADES))


def item_offers(table: Table, model: Model) -> Iterator[Offer]:
    held = {plain(each.name): each for each in _items_of(table, model)}
    for name, item in held.items():
        if name and name not in _NEVER_USED:
            yield Offer("use-item", f"Use {item.name.lower()}", model.id, details={"item": item.id})


def use_item(table: Table, id: str, item: str) -> None:
    name = next(each.name for each in table.scene.markers if each.id == item)
    table.remove_markers([item])
    effect = _EFFECTS.get(plain(name))
    table.say(f"{id} uses: {name}." + ("" if effect else " Its effect is for the players to apply."))
    if effect:
        effect(table, id)
