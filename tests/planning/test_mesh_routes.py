"""Routes over meshes whose parts overlap. They are checked against the blocks that the mesh was made from."""

import random
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest
import shapely
import trimesh
from shapely.affinity import rotate

from tabletop import find_route
from tabletop.explain.planning_text import route_text
from tests.planning.test_route_properties import OVERHANG, SLACK, STEP
from tests.tables import model, table

RADIUS, HEIGHT, MIDDLE = 0.5, 1.5, 12


class Block(NamedTuple):
    x: float
    y: float
    width: float
    depth: float
    bottom: float
    top: float
    turn: float = 0

    @property
    def outline(self):
        across, along = self.width / 2, self.depth / 2
        return rotate(shapely.box(self.x - across, self.y - along, self.x + across, self.y + along), self.turn)

    @property
    def mesh(self):
        cuboid = trimesh.creation.box((self.width, self.depth, self.top - self.bottom))
        cuboid.apply_transform(trimesh.transformations.rotation_matrix(np.radians(self.turn), (0, 0, 1)))
        return cuboid.apply_translation((self.x, self.y, (self.bottom + self.top) / 2))


def jumble(dice):
    """Walls, crates and floors, sunk into each other at random."""

    def block(width, depth, bottom, top):
        x, y = (MIDDLE + dice.uniform(-4, 4) for _ in "xy")
        return Block(x, y, width, depth, bottom, top, dice.choice((0, 0, 90, dice.uniform(0, 180))))

    walls = [block(dice.uniform(3, 8), dice.uniform(0.1, 0.5), 0, dice.uniform(2, 3)) for _ in range(5)]
    crates = [block(dice.uniform(1, 3), dice.uniform(1, 3), 0, dice.uniform(0.1, 2.8)) for _ in range(4)]
    tops = [dice.choice((2.5, dice.uniform(1, 5))) for _ in range(4)]
    floors = [block(dice.uniform(3, 7), dice.uniform(3, 7), top - dice.uniform(0.1, 0.5), top) for top in tops]
    return [*walls, *crates, *floors, walls[0]._replace(top=1)]


def table_with(mesh, folder, rules="star-breach"):
    mesh.export(folder / "piece.stl")
    piece = {"id": "piece", "mesh": "piece.stl", "units": "in", "up": "z", "at": mesh.bounds.mean(axis=0)[:2].tolist()}
    return table(piece, model("a", 2, 2), rules=rules, folder=folder, board={"size": [24, 24]})


def meets(blocks, points, radius, lowest, highest):
    """For each point, whether a block is within the radius of it, between these heights above it."""
    apart = shapely.distance(shapely.points(points[:, None, :2]), [each.outline for each in blocks])
    bottoms, tops = np.array([(each.bottom, each.top) for each in blocks]).T
    return ((apart <= radius) & (bottoms < points[:, 2:] + highest) & (tops > points[:, 2:] + lowest)).any(axis=1)


def faults_along(blocks, route):
    for (start, end), (before, step) in zip(pairwise(route.path), pairwise(("walk", *route.steps)), strict=True):
        points = np.linspace(start, end, 80)
        # A climb that gets round an overhang ends by coming back in over it.
        is_climbing = (step == "climb") | ((before == "climb") & (np.hypot(*(points - start)[:, :2].T) < OVERHANG))
        radii = RADIUS - np.where(is_climbing, OVERHANG, SLACK)[:, None]
        if meets(blocks, points, radii, STEP if step == "walk" else SLACK, HEIGHT - SLACK).any():
            yield f"inside the mesh on a {step}"
        reaches = RADIUS + np.where(is_climbing, OVERHANG, SLACK)[:, None]
        if step == "walk" and not (meets(blocks, points, reaches, -STEP, SLACK) | (points[:, 2] < STEP)).all():
            yield "walking on air"
    if route.to[2] > STEP and not meets(blocks, np.array([route.to]), SLACK, -STEP, SLACK).all():
        yield "ending in the air"


def places_on(blocks, dice, count):
    """Places clear of the blocks: half of them on the table, and half on a block."""
    while count:
        block = dice.choice(blocks)
        place = block.x + dice.uniform(-3, 3), block.y + dice.uniform(-3, 3), block.top * (count % 2)
        has_floor = not place[2] or block.outline.contains(shapely.Point(place))
        if has_floor and not meets(blocks, np.array([place]), RADIUS + SLACK, 1e-6, HEIGHT + SLACK)[0]:
            count -= 1
            yield place


@pytest.mark.parametrize(
    ("rules", "mode", "seed"),
    [("star-breach", "run", 24), ("star-breach", "run", 48), ("star-breach", "walk", 1), ("xenotactics-2", None, 2)],
)
def test_no_route_enters_a_part_or_hangs_in_the_air(rules, mode, seed, tmp_path):
    dice = random.Random(seed)
    blocks = jumble(dice)
    scene = table_with(trimesh.util.concatenate([each.mesh for each in blocks]), tmp_path, rules)
    starts, ends = [*places_on(blocks, dice, 2)], [*places_on(blocks, dice, 10)]
    routes = [find_route(scene.moved("a", start), "a", end, mode) for start in starts for end in ends]
    assert sum(route.cost is not None for route in routes) >= 5
    for route in routes:
        assert not route.warnings
        assert route.cost is None or not list(faults_along(blocks, route)), route


def hut_without(side, folder):
    """A solid hut, 4" square and 2" high, with the faces that look this way missing."""
    hut = Block(MIDDLE, MIDDLE, 4, 4, 0, 2).mesh
    hut.update_faces(hut.face_normals @ side < 0.5)
    return table_with(hut, folder)


@pytest.mark.parametrize("to", [(22, 22), (12, 12), (12, 12, 2)])
def test_a_route_that_meets_a_mesh_with_no_inside_names_it(to, tmp_path):
    route = find_route(hut_without((-1, 0, 0), tmp_path), "a", to)
    (warning,) = route.to_dict()["warnings"]
    assert warning.startswith("piece's mesh is too broken")
    assert warning in route_text(route, ())


@pytest.mark.parametrize(("missing", "to"), [((-1, 0, 0), (2, 22)), ((0, 0, -1), (22, 22))])
def test_a_broken_mesh_far_off_or_a_missing_underside_draws_no_warning(missing, to, tmp_path):
    assert not find_route(hut_without(missing, tmp_path), "a", to).warnings
