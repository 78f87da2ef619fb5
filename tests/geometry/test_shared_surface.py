import numpy as np
import trimesh

from tabletop.geometry.obstacles import Placed, pack
from tabletop.geometry.rays import hits_along
from tabletop.geometry.solid import Solid


def placed(mesh, x):
    return Placed(Solid(np.array(mesh.vertices), np.array(mesh.faces)), (x, 0.0, 0.0))


def crossings(obstacles):
    hits = hits_along(obstacles, np.ones(len(obstacles.pieces), bool), (-5, 0.1, 0.2), (20, 0.1, 0.2))
    return hits["piece"].tolist()


def test_a_small_piece_joins_a_dense_one_without_copying_it_or_disturbing_earlier_tables():
    rock = placed(trimesh.creation.icosphere(3), 0.0)
    alone = pack([rock])
    with_one, with_other = (pack([rock, placed(trimesh.creation.box(), x)]) for x in (5.0, 30.0))
    assert np.shares_memory(alone.triangles, with_other.triangles)
    assert [crossings(each) for each in (alone, with_one, with_other)] == [[0, 0], [0, 0, 1, 1], [0, 0]]
