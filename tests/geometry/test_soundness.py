"""Plant a clear tube between two volumes, block every other line the search finds, and it must never say hidden."""

import math
import os

import numpy as np
import pytest
import trimesh

from tabletop.geometry.contact import overlaps
from tabletop.geometry.obstacles import Placed, pack
from tabletop.geometry.rays import MOST_HITS, hits_along
from tabletop.geometry.repair import repair
from tabletop.geometry.sight.proof import prove
from tabletop.geometry.sight.search import HIDDEN, VISIBLE
from tabletop.geometry.solid import Solid
from tabletop.geometry.tolerances import GAP, ROUNDING
from tabletop.geometry.volume import Volume, point_volume, support
from tabletop.rules.sight.columns import column_at
from tests.brute_force import holds, room_around

TUBE = 1.01 * GAP
ROUNDS = 40
DUELS = int(os.environ.get("TABLETOP_SOUNDNESS_DUELS", 25))
ARRANGEMENTS = ("apart", "close", "touching", "raised", "stacked", "eye")
BOX, BALL = trimesh.creation.box(), trimesh.creation.icosphere(2)


def random_volume(dice):
    width, angle, shape = dice.uniform(0.4, 1.3), dice.uniform(0, math.tau), dice.integers(4)
    depth = width if shape < 2 else width * dice.uniform(0.4, 1)
    return Volume(
        0.0, 0.0, 0.0, dice.uniform(0.8, 3), width, depth, math.cos(angle), math.sin(angle), float(shape == 3)
    )


def arranged(dice, arrangement):
    one, other = random_volume(dice), random_volume(dice)
    angle = dice.uniform(0, math.tau)
    x, y = math.cos(angle), math.sin(angle)
    contact = support(one, (x, y, 0.0)) + support(other, (-x, -y, 0.0))
    away, up = {
        "apart": (contact + dice.uniform(3, 30), 0.0),
        "close": (contact + dice.uniform(0.02, 1), 0.0),
        "touching": (contact, 0.0),
        "raised": (contact + dice.uniform(0, 8), dice.uniform(1, 9)),
        "stacked": (dice.uniform(0, contact), one.top + dice.uniform(0.05, 2)),
        "eye": (contact + dice.uniform(0, 20), dice.uniform(0, 3)),
    }[arrangement]
    other = other._replace(x=away * x, y=away * y, bottom=up, top=other.top + up)
    return point_volume((0.0, 0.0, one.top)) if arrangement == "eye" else one, other


def point_in_core(dice, volume):
    """Often right at the edge of the core, where a mistake would show."""
    if not volume.half_width:
        return np.array([volume.x, volume.y, volume.top])
    angle, out = dice.uniform(0, math.tau), min(1, dice.uniform(0, 1.5))
    shrink = 1 - TUBE / min(volume.half_width, volume.half_depth)
    x, y = out * shrink * volume.half_width * math.cos(angle), out * shrink * volume.half_depth * math.sin(angle)
    z = np.clip(dice.uniform(volume.bottom - 0.3, volume.top + 0.3), volume.bottom + TUBE, volume.top - TUBE)
    return np.array([volume.x + volume.cos * x - volume.sin * y, volume.y + volume.sin * x + volume.cos * y, z])


def nearest_on(segment, point):
    travel = segment[1] - segment[0]
    return segment[0] + travel * np.clip((point - segment[0]) @ travel / max(travel @ travel, 1e-30), 0, 1)


def blocker(dice, axis, point):
    """Something that covers the point, and whose nearest approach to the tube just touches it."""
    foot = nearest_on(axis, point)
    distance = np.linalg.norm(point - foot)
    outward, kind = (point - foot) / distance, dice.integers(5)
    level = point[:2] - nearest_on(axis[:, :2], point[:2])
    if kind == 0 and np.linalg.norm(level) > 2 * TUBE:
        radius = round(dice.uniform(0.3, 1), 1)
        x, y = point[:2] - level + level / np.linalg.norm(level) * (radius + TUBE + ROUNDING / 100)
        return column_at(Volume(x, y, point[2] - 1, point[2] + dice.uniform(0.05, 1), radius, radius))
    mesh = BALL if kind in (1, 2) else BOX
    shape = mesh.vertices * dice.uniform(0.05, 1.5, 3) * max(distance, dice.choice((0.1, 1)))
    if kind == 3:
        shape[:, :2] *= (shape[:, 2:] - shape[:, 2].min()) / np.ptp(shape[:, 2]) + 1e-3  # a spike
    shape[:, 2] = (shape[:, 2] - shape[:, 2].min()) / np.ptp(shape[:, 2]) * distance * dice.uniform(1.2, 3) + TUBE
    spin = trimesh.transformations.rotation_matrix(dice.uniform(0, math.tau), (0, 0, 1))
    vertices = foot + shape @ (trimesh.geometry.align_vectors((0, 0, 1), outward) @ spin)[:3, :3].T
    faces = np.array(mesh.faces)
    if kind == 2:  # badly wound, with holes, and not repaired
        faces = np.where(dice.random((len(faces), 1)) < 0.3, faces[:, ::-1], faces)[dice.random(len(faces)) > 0.01]
    return Placed(Solid(vertices, faces))


def card_between(dice, volumes, axis):
    """A sheet in the crack between two volumes that touch or nearly do, reaching as far as the tube."""
    ahead = np.array([volumes[1].x - volumes[0].x, volumes[1].y - volumes[0].y, 0.0])
    ahead /= np.linalg.norm(ahead)
    plane = (support(volumes[0], tuple(ahead)) - support(volumes[1], tuple(-ahead))) / 2
    travel = axis[1] - axis[0]
    pierced = axis[0] + travel * (plane - axis[0] @ ahead) / (travel @ ahead)
    angle = dice.uniform(0, math.tau)
    outward = math.cos(angle) * np.cross(ahead, (0, 0, 1)) + math.sin(angle) * np.array((0, 0, 1))
    along = np.cross(ahead, outward)
    square = np.cross(travel, along)
    edge = pierced + outward * TUBE * np.linalg.norm(square) / abs(square @ outward)
    corners = [edge - 9 * along, edge + 9 * along, edge + 9 * (along + outward), edge + 9 * (outward - along)]
    return Placed(Solid(np.array(corners), np.array([(0, 1, 2), (0, 2, 3)])))


def reaches_into(volumes, placed):
    solid_ones = np.array([volume for volume in volumes if volume.half_width])
    return overlaps(pack([placed]), np.ones(1, bool), solid_ones, by=0.0).any()


def duel(seed, arrangement, may_overlap=False, **options):
    """The last verdict and line, the two volumes, and the obstacles."""
    dice = np.random.default_rng([seed, ARRANGEMENTS.index(arrangement)])
    volumes = arranged(dice, arrangement)
    axis = np.array([point_in_core(dice, volume) for volume in volumes])
    placed = [card_between(dice, volumes, axis) for _ in range(8 if arrangement in ("close", "touching") else 0)]
    while True:
        pair = (np.array([volume]) for volume in volumes)
        proofs = prove(pack(placed), *pair, np.ones((1, len(placed)), bool), **options)
        verdict, line = proofs.verdicts[0], proofs.lines[0]
        points = line[0] + dice.random((12, 1)) * (line[1] - line[0])
        outside = [point for point in points if np.linalg.norm(point - nearest_on(axis, point)) > TUBE * 1.001]
        blockers = (blocker(dice, axis, point) for point in outside)
        fitting = next((each for each in blockers if may_overlap or not reaches_into(volumes, each)), None)
        if verdict != VISIBLE or fitting is None or len(placed) == ROUNDS:
            return verdict, line, volumes, placed
        placed.append(fitting)


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
def test_a_planted_tube_is_always_found(arrangement):
    for seed in range(DUELS):
        verdict, line, volumes, placed = duel(seed, arrangement)
        assert verdict == VISIBLE, f"seed {seed}"
        assert holds(volumes[0], line[0])
        assert holds(volumes[1], line[1])
        if seed % 5 == 0 and placed:
            triangles = np.concatenate([each.to_table(each.solid.triangles) for each in placed])
            assert room_around(line, triangles) >= 0.0005, f"seed {seed}"


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
def test_with_obstacles_reaching_into_the_models_the_search_may_give_up_but_is_never_wrong(arrangement):
    verdicts = [duel(seed, arrangement, may_overlap=True, budget=5000)[0] for seed in range(DUELS)]
    assert HIDDEN not in verdicts
    assert VISIBLE in verdicts


def test_the_duel_catches_a_search_that_slides_too_far():
    assert any(duel(seed, "apart", slide=1.4 * GAP)[0] == HIDDEN for seed in range(200))


def test_a_rough_wall_with_a_hole_the_size_of_the_tube_is_seen_through():
    wall = trimesh.creation.annulus(TUBE + 0.001, 3, 0.3, sections=64).subdivide().subdivide()
    upright = wall.vertices[:, (2, 0, 1)] + (0, 0, 3)
    vertices, faces, _ = repair(upright[wall.faces])
    obstacles = pack([Placed(Solid(vertices, faces), (0.0, 0.21, -2.3))])
    pair = (np.array([Volume(x, 0.0, 0.0, 1.5, 0.5, 0.5)]) for x in (-6.0, 9.0))
    assert prove(obstacles, *pair, np.ones((1, 1), bool)).verdicts[0] == VISIBLE


@pytest.mark.parametrize(("is_plugged", "verdict"), [(False, VISIBLE), (True, HIDDEN)])
def test_a_tunnel_through_more_surfaces_than_one_cast_can_list(is_plugged, verdict):
    washer = trimesh.creation.annulus(TUBE + 0.002, 3, 0.004, sections=12).triangles[:, :, (2, 0, 1)]
    stack = [np.add(washer, (0.01 * number, 0, 3)) for number in range(MOST_HITS // 2 + 20)]
    plug = [BOX.triangles * 0.1 + (1.7, 0, 3)] * is_plugged
    obstacles = pack([Placed(Solid(*repair(np.vstack(stack + plug))), (0.0, 0.21, -2.3))])
    pair = (np.array([Volume(x, 0.0, 0.0, 1.5, 0.5, 0.5)]) for x in (-6.0, 9.0))
    assert prove(obstacles, *pair, np.ones((1, 1), bool)).verdicts[0] == verdict
    hits = hits_along(obstacles, np.ones(1, bool), (10.0, 1.0, 1.0), (0.0, 1.0, 1.0))
    assert len(hits) == MOST_HITS
    assert hits["share"][0] == pytest.approx(1 - (0.01 * (len(stack) - 1) + 0.002) / 10)
