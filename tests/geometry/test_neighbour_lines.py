"""Lines borrowed from neighbouring spots are clear, and change no verdict."""

import numpy as np
import pytest
import trimesh

from tabletop.geometry.obstacles import Placed, pack
from tabletop.geometry.sight.proof import prove
from tabletop.geometry.sight.search import UNPROVED, VISIBLE
from tabletop.geometry.solid import Solid
from tabletop.geometry.tolerances import CLEARANCE, GAP
from tabletop.geometry.volume import Volume, point_volume
from tests.brute_force import holds, room_around

SPOTS = [(x, y) for y in np.arange(-3, 3, 0.5) for x in np.arange(9, 13, 0.5)]
TARGETS = [Volume(x, y, 0.0, 1.5, 0.5, 0.5) for x, y in SPOTS]
VIEWERS = {"model": Volume(0.0, 0.0, 0.0, 1.5, 0.5, 0.5), "eye": point_volume((0.0, 0.0, 0.7))}


def hanging_screens(seed):
    """Heads are hidden, so every line has to be searched for or borrowed."""
    dice, box = np.random.default_rng(seed), trimesh.creation.box()
    lintel = Placed(Solid(box.vertices * (0.3, 20, 2), box.faces), (5.0, 0.0, 2.1))
    post = Solid(box.vertices * (0.3, 0.7, 3), box.faces)
    return [lintel, *(Placed(post, (dice.uniform(4, 7), y, 1.5), dice.uniform(0, 90)) for y in (-1.5, -0.2, 1.2))]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("viewer", VIEWERS.values(), ids=VIEWERS)
def test_a_map_agrees_with_single_proofs_and_its_lines_are_clear(viewer, seed):
    placed = hanging_screens(seed)
    obstacles, counted = pack(placed), np.ones((len(SPOTS), len(placed)), bool)
    viewers, targets = np.array([viewer] * len(SPOTS)), np.array(TARGETS)
    together = prove(obstacles, viewers, targets, counted)
    singly = [prove(obstacles, viewers[[row]], targets[[row]], counted[[row]]) for row in range(len(SPOTS))]
    assert together.verdicts.tolist() == [each.verdicts[0] for each in singly]
    assert UNPROVED not in together.verdicts
    borrowed = [row for row, each in enumerate(singly) if not np.allclose(each.lines[0], together.lines[row])]
    assert len(borrowed) > np.count_nonzero(together.verdicts == VISIBLE) / 3
    triangles = np.vstack([each.to_table(each.solid.triangles) for each in placed])
    for row in borrowed[::3]:
        start, end = together.lines[row]
        assert holds(viewer, start)
        assert holds(TARGETS[row], end)
        assert room_around(together.lines[row], triangles) > GAP - CLEARANCE
