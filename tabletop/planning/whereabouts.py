"""Every place from which a model might look: where one move may end, or where it may deploy.

Places lie on a lattice, along the walls that a base can touch, and in a fringe just beyond the last legal ones. Their
volumes overlap so far that together they hold the model at any legal place between them.
"""

from collections.abc import Callable, Generator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import scipy
import shapely

from ..games import layout_of, referee_of, ruleset_of
from ..geometry import AT_LIMIT, Flags, Floats, Ints, Volume
from ..geometry.bases import insets
from ..geometry.place_tree import PlaceTree, place_tree
from ..geometry.tolerances import GAP, PATCH
from ..geometry.walls import pushed_clear
from ..rules.movement.routes import mover_for, usual_allowance
from ..rules.sight import Layout, ModelBatch
from ..rules.spots import bodies_overlapped, can_rest, floors_under, have_floors, room_on, size_of, volumes_at
from ..scene import Model, Scene
from .deployment_spots import zone_of

_PLACES_AT_ONCE = 4096
_NEIGHBOURS = PATCH * np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
# A legal place is at most this far from one on the lattice.
_DIAGONAL = 1.5 * PATCH


class Standing(IntEnum):
    """How sure it is that the model may stand at a place."""

    DOUBTFUL = 0  # just too far, but a sliver of legal ground that the lattice misses may lie beside it
    NEARLY = 1  # within PATCH of a legal place
    LEGAL = 2


class Places(NamedTuple):
    at: Floats
    headings: Floats  # of the wall that each touches, or NaN
    standings: Ints

    def rows(self, chosen: Ints | Flags) -> "Places":
        return Places(self.at[chosen], self.headings[chosen], self.standings[chosen])


class Patch(NamedTuple):
    """Places from which the same things block sight. A model in a wood, say, sees through it."""

    places: Places
    tree: PlaceTree
    typical: Floats  # a place from which just those things do


class Whereabouts(NamedTuple):
    legal: Floats
    patches: list[Patch]


Survey = Generator[None, None, Whereabouts]


def after_a_move(scene: Scene, model: Model) -> Survey:
    """Where the model's ordinary move may end. It pauses often, and returns the answer."""
    referee = referee_of(scene)
    mover, limit = mover_for(referee, model), usual_allowance(referee, model)
    board = shapely.box(0, 0, scene.board.width, scene.board.depth)

    def standings(spots: Floats) -> Ints:
        excess = np.nan_to_num(mover.costs_to(spots, limit, limit + _DIAGONAL), posinf=np.nan) - limit
        return np.select([excess <= AT_LIMIT, excess <= _DIAGONAL], [Standing.LEGAL, Standing.DOUBTFUL], -1)

    area = mover.within(limit + _DIAGONAL) & board if np.isfinite(limit) else board
    stays = Places(np.array([model.at]), np.full(1, np.nan), np.full(1, Standing.LEGAL))
    return (yield from _survey(layout_of(scene), model, area, standings, [stays]))


def in_its_zone(scene: Scene, model: Model) -> Survey:
    """Where the model may deploy, on any floor. It pauses often, and returns the answer."""
    zone, size, setup = zone_of(scene, model), size_of(model), ruleset_of(scene).setup
    wider = zone.buffer(_DIAGONAL, join_style="mitre")

    def standings(spots: Floats) -> Ints:
        volumes = volumes_at(size, spots)
        found = np.where(setup.are_in_zone(wider, volumes), Standing.DOUBTFUL, -1)
        rows = np.flatnonzero(found >= 0)
        found[rows[setup.are_in_zone(zone, volumes[rows])]] = Standing.LEGAL
        return found

    return (yield from _survey(layout_of(scene), model, wider, standings, []))


def _survey(
    layout: Layout, model: Model, area: shapely.Geometry, standings: Callable[[Floats], Ints], known: list[Places]
) -> Survey:
    """The whereabouts within an area. `standings` gives a Standing for each spot, or less for one that is ruled out."""
    size, found, kinds = size_of(model), [*known], [_what_blocks(layout, model, each.at) for each in known]
    points = _lattice_over(area, room_on(layout.scene.board, size))
    for first in range(0, len(points), _PLACES_AT_ONCE):
        spots, headings = _resting_near(layout, size, points[first : first + _PLACES_AT_ONCE])
        yield
        places = Places(spots, headings, standings(spots))
        found.append(places.rows(places.standings >= 0))
        kinds.append(_what_blocks(layout, model, found[-1].at))
        yield
    if not sum(map(len, kinds)):
        return Whereabouts(np.empty((0, 3)), [])
    places, kind, patches = _joined(found), np.concatenate(kinds), []
    is_legal = places.standings == Standing.LEGAL
    # Beside legal ground the fringe does a doubtful place's job.
    is_kept = is_legal.copy()
    is_kept[~is_legal] = _are_far(places.at[~is_legal], places.at[is_legal], 2.5 * _DIAGONAL)
    places, numbers = places.rows(is_kept), np.unique(kind[is_kept], return_inverse=True)[1]
    for number in range(numbers.max() + 1):
        own = places.rows(numbers == number)
        fringed = _joined([own, _fringe(layout, size, own)])
        patches.append(Patch(fringed, place_tree(fringed.at, fringed.headings), own.at[0]))
        yield
    return Whereabouts(places.at[places.standings == Standing.LEGAL], patches)


def _lattice_over(area: shapely.Geometry, room: tuple[float, float, float, float]) -> Floats:
    """The points of the lattice in the area. Those too near the board's edge for the base are moved in."""
    if area.is_empty:
        return np.empty((0, 2))
    lows, highs = np.maximum(area.bounds[:2], room[:2]), np.minimum(area.bounds[2:], room[2:])
    xs, ys = (
        np.unique(((np.arange(low // PATCH - 1, high // PATCH + 2) + 0.5) * PATCH).clip(low, high))
        for low, high in zip(lows, highs, strict=True)
    )
    rows, columns = np.nonzero(shapely.intersects_xy(area, xs, ys[:, None]))
    return np.column_stack([xs[columns], ys[rows]])


def _resting_near(layout: Layout, size: Volume, points: Floats) -> tuple[Floats, Floats]:
    """The spots over the points where the base can rest, or can once pushed off a wall; and those walls' headings."""
    spots = floors_under(layout, size, points)
    rests = can_rest(layout, size, spots)
    pushed, headings = _pushed_off_walls(layout, size, spots[~rests])
    fits = can_rest(layout, size, pushed) & have_floors(layout, size, pushed)
    return np.r_[spots[rests], pushed[fits]], np.r_[np.full(rests.sum(), np.nan), headings[fits]]


def _pushed_off_walls(layout: Layout, size: Volume, spots: Floats) -> tuple[Floats, Floats]:
    """Those of the spots that are only a little into a wall, moved until they touch it; and the walls' headings."""
    terrain = layout.scene.terrain
    spots = spots[~bodies_overlapped(layout, insets(volumes_at(size, spots), PATCH)).any(axis=1)]
    walls = terrain.bodies | (terrain.areas_having("impassable", "rift") & layout.is_flat)
    pushed = pushed_clear(layout.obstacles if layout.is_flat else terrain.obstacles, walls, volumes_at(size, spots))
    is_near = np.hypot(*(pushed - spots)[:, :2].T) <= _DIAGONAL
    return np.c_[pushed[is_near, :2], spots[is_near, 2]], pushed[is_near, 2]


def _what_blocks(layout: Layout, model: Model, spots: Floats) -> np.ndarray:
    """For each spot, a key that is equal where the same things block the model's sight."""
    there = ModelBatch.imagined(layout.scene, model, spots)
    flags = np.hstack([each for each in layout.sight.blocking(layout, there, there) if each is not None])
    packed = np.packbits(flags, axis=1)
    return packed.view(f"V{packed.shape[1]}").ravel()


def _fringe(layout: Layout, size: Volume, places: Places) -> Places:
    """The level neighbours of the legal places that are not places already, and are in no wall. They need no floor."""
    legal = places.at[places.standings == Standing.LEGAL]
    spots = (legal[:, None] + _NEIGHBOURS).reshape(-1, 3)
    room = room_on(layout.scene.board, size)
    spots[:, :2] = spots[:, :2].clip(room[:2], room[2:])
    keys, firsts = np.unique(_keys(spots), return_index=True)
    spots = spots[firsts[~np.isin(keys, _keys(legal), assume_unique=False)]]
    spots = spots[~bodies_overlapped(layout, volumes_at(size, spots)).any(axis=1)]
    return Places(spots, np.full(len(spots), np.nan), np.full(len(spots), Standing.NEARLY))


def _keys(spots: Floats) -> Ints:
    """A number for each spot, which it shares with those that sight cannot tell from it."""
    x, y, z = np.rint(spots * (2 / GAP)).astype(np.int64).T
    return (x << 42) + (y << 21) + z


def _are_far(spots: Floats, others: Floats, distance: float) -> Flags:
    gaps = scipy.spatial.KDTree(others, balanced_tree=False, compact_nodes=False).query(
        spots, distance_upper_bound=distance
    )[0]
    return np.asarray(np.isinf(gaps))


def _joined(parts: list[Places]) -> Places:
    return Places(*map(np.concatenate, zip(*parts, strict=True)))
