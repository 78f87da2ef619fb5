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
    """Each team's points for sectors. One goes to the team with the most soldiers wholly inside it."""
    scene, points = table.scene, Counter[str]()
    volumes = np.array([model.volume for model in scene.models])
    for (column, row), sector in sectors_of(scene.board).items() if scene.models else ():
        inside = Counter(model.team for model in itertools.compress(scene.models, wholly_inside(sector, volumes)))
        (team, most), (_, second), *_ = [*inside.most_common(), ("", 0), ("", 0)]
        if most > second:
            points[team] += _worth(table, team, column, row)
    return points


def _worth(table: Table, team: str, column: int, row: int) -> int:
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
