"""Routes are retested against the terrain's own triangles, which the search never looks at."""

import random
from itertools import pairwise

import numpy as np
import pytest
import shapely
from scipy.sparse.csgraph import dijkstra

from tabletop import find_route
from tabletop.games import layout_of, referee_of
from tabletop.geometry.bases import soles
from tabletop.geometry.contact import overlaps
from tabletop.geometry.footprint import flat_gap
from tabletop.geometry.volume import Volume
from tabletop.rules.movement.routes import reach_of
from tabletop.rules.places import cubes_at
from tabletop.rules.spots import resting_spots, size_of, volumes_at
from tests.planning.seeded import cluttered
from tests.tables import box, model, table

MOVES = [
    ("star-breach", "walk"),
    ("star-breach", "run"),
    ("xenotactics-2", None),
    ("xenotactics-0.9", None),
    ("breachstorm", None),
]
# Slopes are taken in steps, so a base may be this far into or off one.
SLACK, STEP = 0.02, 0.27
# A climber gets round whatever juts out by this much.
OVERHANG = 0.37


def routes(scene, mode, seed, count=15):
    spots = resting_spots(layout_of(scene), size_of(scene.model("a")), 0.9)
    dice = random.Random(seed)
    ends = dice.sample(spots.tolist(), count) + dice.sample(spots[spots[:, 2] >= spots[:, 2].max() / 3].tolist(), 5)
    return [route for end in ends if (route := find_route(scene, "a", end, mode)).cost is not None]


def faults_along(scene, route):
    mover, terrain = scene.model("a"), scene.terrain
    for (start, end), step in zip(pairwise(route.path), route.steps, strict=True):
        volumes = volumes_at(size_of(mover), np.linspace(start, end, 60))
        if scene.rules == "breachstorm":
            walls = [
                piece.footprint
                for piece in terrain.where(terrain.bodies & ~terrain.having("low"))
                if "door" not in piece.id
            ]
            if shapely.distance(shapely.LineString([start, end]), walls).min() < mover.base[0] / 2 - SLACK:
                yield "through a template"
        else:
            if overlaps(terrain.obstacles, terrain.bodies, volumes, OVERHANG if step == "climb" else SLACK).any():
                yield f"inside terrain on a {step}"
            held = overlaps(terrain.obstacles, terrain.bodies, soles(volumes, STEP), -SLACK).any(axis=1)
            if step == "walk" and not (held | (volumes[:, 2] < STEP)).all():
                yield "walking on air"
        for other in scene.models[1:]:
            is_enemy, is_level = other.team == "blue", np.abs(volumes[:, 2] - other.at[2]) < 0.1
            away = float(is_enemy and scene.rules != "breachstorm")
            if is_enemy or scene.rules.startswith("xenotactics"):
                apart = np.hypot(*(volumes[is_level, :2] - other.at[:2]).T) - (mover.base[0] + other.base[0]) / 2
                if (apart < min(away, flat_gap(mover.volume, Volume(*other.volume))) - SLACK).any():
                    yield f"too near {other.id}"


@pytest.mark.parametrize(("rules", "mode"), MOVES)
@pytest.mark.parametrize("seed", range(1, 4))
def test_every_route_is_legal_along_its_whole_length(rules, mode, seed):
    scene = cluttered(seed, rules)
    found = routes(scene, mode, seed)
    assert found
    for route in found:
        assert not list(faults_along(scene, route)), route
        steps = np.diff(route.path, axis=0)
        assert route.cost >= np.hypot(*steps[:, :2].T).sum() + steps[:, 2].clip(0).sum() - 2 * STEP


@pytest.mark.parametrize(("rules", "mode"), [*MOVES, ("halo-flashpoint", "sprint")])
def test_the_shading_agrees_with_the_routes(rules, mode):
    scene = cluttered(7, rules)
    spots, costs, _ = reach_of(referee_of(scene), scene.model("a"), mode, limit=2 if mode == "sprint" else 9)
    for row in random.Random(1).sample(range(len(spots)), 25):
        assert costs[row] - 0.4 <= find_route(scene, "a", spots[row].tolist(), mode).cost <= costs[row] + 1e-6


@pytest.mark.parametrize("seed", range(3))
def test_every_step_between_cubes_is_to_a_neighbour(seed):
    scene = cluttered(seed, "halo-flashpoint")
    found = routes(scene, None, seed)
    assert found
    for route in found:
        steps = np.diff(cubes_at(scene.board, np.array(route.path)), axis=0)
        assert np.abs(steps[:, :2]).max() <= 1
        assert steps[:, 2].max() <= 1
        assert route.cost == steps.any(axis=1).sum()


def shortest_way(start, end, free):
    """Slowly: every corner of the free ground, joined to every other that it sees."""
    points = np.vstack([start, end, shapely.get_coordinates(free)])
    rows, columns = np.triu_indices(len(points), 1)
    lines, roomy = shapely.linestrings(np.stack([points[rows], points[columns]], axis=1)), free.buffer(1e-6)
    shapely.prepare(roomy)
    lengths = np.zeros((len(points), len(points)))
    lengths[rows, columns] = shapely.length(lines) * shapely.covers(roomy, lines)
    return dijkstra(lengths, directed=False, indices=0)[1]


@pytest.mark.parametrize("rules", ["breachstorm", "star-breach", "xenotactics-2"])
@pytest.mark.parametrize("seed", range(4))
def test_no_way_among_tall_blocks_is_shorter(rules, seed):
    dice = random.Random(seed)
    blocks = [
        box(
            f"block{n}",
            (dice.uniform(0.2, 3), dice.uniform(3, 12), 9),
            (dice.uniform(10, 26), dice.uniform(5, 31)),
            turn=dice.uniform(-50, 50),
        )
        for n in range(8)
    ]
    scene = table(*blocks, model("a", 2, 18), rules=rules, board={"size": [36, 36]})
    grown = shapely.union_all([piece.footprint.buffer(0.5, quad_segs=6) for piece in scene.terrain])
    expected = shortest_way((2, 18), (34, 18), shapely.box(0.5, 0.5, 35.5, 35.5).difference(grown))
    assert find_route(scene, "a", (34, 18)).cost == pytest.approx(expected, abs=0.02)
