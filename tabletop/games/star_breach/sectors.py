"""The nine sectors of the book's first scenario."""

import itertools
from collections import Counter

import numpy as np

from ...geometry.bases import wholly_inside
from ...rules.setup.zones import deployment_area
from ...rules.turns import Table
from .table_setup import sectors_of

HOME, FLANK, CENTRE, AWAY = 10, 15, 25, 30


def sector_points(table: Table) -> Counter[str]:
    points = Counter[str]()
    for (column, row), team in _sectors_held(table).items():
        points[team] += worth_of_sector(table, team, column, row)
    return points


def sector_holders(table: Table) -> dict[str, tuple[str, ...]]:
    """For the id of each sector's zone, the team that holds it."""
    held, sectors = _sectors_held(table), enumerate(sectors_of(table.scene.board), 1)
    return {f"sector-{number}": (held[key],) for number, key in sectors if key in held}


def _sectors_held(table: Table) -> dict[tuple[int, int], str]:
    """A sector goes to the team with the most soldiers wholly inside it."""
    scene, held = table.scene, {}
    volumes = np.array([model.volume for model in scene.models])
    for key, sector in sectors_of(scene.board).items() if scene.models else ():
        inside = Counter(model.team for model in itertools.compress(scene.models, wholly_inside(sector, volumes)))
        (team, most), (_, second), *_ = [*inside.most_common(), ("", 0), ("", 0)]
        if most > second:
            held[key] = team
    return held


def worth_of_sector(table: Table, team: str, column: int, row: int) -> int:
    board, home = table.scene.board, deployment_area(table.referee, team).centroid
    if len(table.game.teams) == 3:
        sector = sectors_of(board)[column, row]
        began = [each for each in table.game.teams if sector.covers(deployment_area(table.referee, each).centroid)]
        return HOME if team in began else AWAY if began else CENTRE if column == row == 1 else FLANK
    across, along = home.x / board.width - 0.5, home.y / board.depth - 0.5
    line, side = (column, across) if abs(across) > abs(along) else (row, along)
    if line == 1:
        return CENTRE if column == row else FLANK
    return HOME if (line == 0) == (side < 0) else AWAY
