"""What is always drawn with a table: its zones, its cubes, its markers and the models' names."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

import shapely

from ..games import referee_of
from ..geometry import Vec
from ..render.colours import CLEAR, INK, WHITE, Colour, faded, team_colours
from ..render.marks import Area, Icon, Label, Lines, Mark
from ..rules.cube_grid import Grid, grid_of
from ..rules.setup.zones import deployment_zones
from ..rules.sight import Ruling
from ..rules.turns.activations import ACTIVATED
from ..scene import Marker, Model, Terrain
from ..scene.board import Board, Zone, column_name
from ..scene.scene import Scene, once_per_scene
from .palette import CAUTION, MUTED
from .verdict import range_of, verdict_of

_LONGEST_NAME = 40


@once_per_scene
def table_marks(scene: Scene) -> tuple[Mark, ...]:
    colours = team_colours(scene)
    zones = dict.fromkeys((*deployment_zones(referee_of(scene)), *scene.zones))
    return (
        *(_zone(zone, colours.get(zone.team or "", CAUTION)) for zone in zones),
        *_grid(scene.rules, scene.board, scene.terrain),
        *(mark for marker in scene.markers for mark in _marker(scene, marker)),
    )


@lru_cache(maxsize=256)
def _zone(zone: Zone, colour: Colour) -> Area:
    return Area(shapely.Polygon(zone.outline), faded(colour, 0.1), faded(colour, 0.55))


@lru_cache(maxsize=2)
def _grid(rules: str, board: Board, terrain: Terrain) -> tuple[Mark, ...]:
    """The marks of the cube grid. It takes only what they depend on, so that dragging a model keeps them."""
    grid = grid_of(referee_of(Scene("", rules, rules, board, terrain)))
    if grid is None:
        return ()
    on_the_mat = grid.lines[:, :, 2].max(axis=1) == 0
    upstairs = (grid.line_levels > 0) & (grid.lines[:, 0, 2] == grid.lines[:, 1, 2]) & (grid.line_levels < grid.levels)
    return (
        Lines(grid.lines[on_the_mat] + (0, 0, 0.01), faded(WHITE, 0.4), 1.5, through=0.12),
        Lines(grid.lines[upstairs] + (0, 0, 0.01), faded(WHITE, 0.22), 1.0, dash=0.3, through=0.0),
        *_grid_labels(board, grid),
    )


def _grid_labels(board: Board, grid: Grid) -> Iterator[Mark]:
    def label(at: Vec, text: str) -> Label:
        return Label(at, text, ink=MUTED, plate=CLEAR, size=14, is_fixed=True)

    (columns, rows), side = board.columns_and_rows, grid.side
    yield from (label(((column + 0.5) * side, -0.27, 0.0), column_name(column)) for column in range(columns))
    yield from (label((-1.2, (row + 0.5) * side, 0.0), str(row + 1)) for row in range(rows))
    # A post at the far left corner counts the levels.
    x, y = 0.0, board.depth
    yield Lines([((x, y, 0.0), (x, y, grid.levels * side))], faded(WHITE, 0.4), 1.5)
    for level in range(grid.levels):
        yield Lines([((x, y, (level + 1) * side), (x - 0.6, y, (level + 1) * side))], faded(WHITE, 0.4), 1.5)
        yield label((x - 1.5, y, (level + 0.5) * side), f"level {level + 1}")


def _marker(scene: Scene, marker: Marker) -> list[Mark]:
    x, y, z = scene.place_of(marker)
    colour = MUTED if marker.face_down else team_colours(scene).get(marker.team or "", CAUTION)
    name = "face down" if marker.face_down else marker.name or marker.id.replace("-", " ")
    label = Label((x, y, z + 0.1), name, Icon.FLAG, colour, plate=faded(INK, 0.6), size=11)
    token = Area(shapely.Point(x, y).buffer(marker.size / 2), faded(colour, 0.75), colour, z, 0.08, through=0.3)
    return [label] if marker.carried_by else [token, label]


def name_labels(
    scene: Scene, rulings: Mapping[str, Ruling] | None = None, are_named: bool = True, but: Collection[str] = ()
) -> list[Label]:
    """A label for each model not in `but`: its verdict and range if it was ruled on, or else its name."""
    rulings, models = rulings or {}, [each for each in scene.models if each.id not in but]
    ruled = [_verdict_label(scene, each, rulings[each.id], are_named) for each in models if each.id in rulings]
    return ruled + [name_label(scene, each) for each in models if are_named and each.id not in rulings]


def name_label(scene: Scene, model: Model) -> Label:
    # Rings show who has still to act, and the word on every model would crowd the table.
    text = " · ".join([_short(model.label), *(each.replace("-", " ") for each in model.status if each != ACTIVATED)])
    return Label(over_head(model), text, ink=_paler(team_colours(scene)[model.team]), plate=faded(INK, 0.6), size=11)


def _verdict_label(scene: Scene, model: Model, ruling: Ruling, is_named: bool) -> Label:
    verdict = verdict_of(scene, ruling)
    text = f"{_short(model.label)}  {range_of(ruling)}" if is_named else range_of(ruling)
    text += " out of range" * (ruling.visible and ruling.in_range is False)
    if ruling.visible:
        return Label(over_head(model), text, verdict.icon, INK, INK, verdict.colour, size=12)
    return Label(over_head(model), text, verdict.icon, verdict.colour, MUTED, size=12)


def over_head(model: Model) -> Vec:
    return model.at[0], model.at[1], model.at[2] + model.height + 0.25


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"


def _paler(colour: Colour) -> Colour:
    return 0.6 + 0.4 * colour[0], 0.6 + 0.4 * colour[1], 0.6 + 0.4 * colour[2], 1.0
