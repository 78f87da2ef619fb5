"""Lays out a table from the kit. Each piece has a twin half a turn away, so two facing sides get the same ground."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import shapely
import shapely.affinity

from ..files.kit import kit_piece
from ..games import referee_of, ruleset_of
from ..geometry import Point
from ..rules.setup.zones import area_covered_by, deployment_zones
from ..scene import Piece, Scene, SceneError, Terrain
from ..scene.editing.floors import with_terrain
from ..scene.editing.things import fresh_id, put
from ..scene.names import plain
from .deployment import suggest_deployment
from .fairness import fairness_of
from .scenarios import scenarios_of, with_models_made_legal, with_scenario
from .stand_ins import usual_model

_TRIES, _MOST_FILLER, _LAYOUTS = 150, 250, 8
# Bodies keep this far from objectives, and leave this share of each deployment zone clear.
_ROUND_OBJECTIVES, _CLEAR_SHARE = 1.5, 0.75
# Areas may lie this near to anything, since they are in nobody's way.
_BESIDE_AREAS = 0.05
_THIN = 0.5


def generate_table(scene: Scene, seed: int, scenario: str | None = None) -> Scene:
    """The scene with new terrain, the same for the same seed. Its models go to the nearest legal places.

    It keeps its zones and objectives, unless a scenario is named. With none, it gets the game's first scenario.
    """
    bare = with_terrain(scene, Terrain())
    if scenario or not any(zone.kind == "deployment" for zone in scene.zones):
        bare = with_scenario(bare, scenario or scenarios_of(scene)[0].name)
    dice, tried = random.Random(seed), []
    for _ in range(_LAYOUTS):
        table = with_terrain(bare, _Builder(replace(bare, models=()), dice).terrain())
        # Whatever of a fixed pool found no room is a reason to try again, as an unfair table is.
        tried.append((len(ruleset_of(table).setup.still_to_place(table)) + len(fairness_of(table).remarks), table))
        if not tried[-1][0]:
            break
    best = min(tried, key=lambda each: each[0])[1]
    if not len(best.terrain):
        raise SceneError(f'{scene.title}: no terrain fits a board of {scene.board.width:g}" by {scene.board.depth:g}"')
    return with_models_made_legal(best)


def with_usual_forces(scene: Scene, size: int) -> Scene:
    """Adds so many of the game's usual model to each team, and deploys them."""
    for team in scene.teams if size else ():
        force = (replace(usual_model(scene, team), id=f"{plain(team)}-{number + 1}") for number in range(size))
        scene = suggest_deployment(put(scene, *force), team, enemies_deployed=False).scene
    return scene


class _Builder:
    def __init__(self, scene: Scene, dice: random.Random) -> None:
        self._scene, self._dice, self._setup = scene, dice, ruleset_of(scene).setup
        self._recipe, self._board = self._setup.recipe, scene.board.outline
        self._zones = [area_covered_by([zone]) for zone in deployment_zones(referee_of(scene))]
        markers = [shapely.Point(marker.at[:2]).buffer(_ROUND_OBJECTIVES) for marker in scene.markers]
        self._kept_clear = shapely.union_all(markers)

    def terrain(self) -> Terrain:
        recipe = self._recipe
        for name in recipe.singles:
            self._place(name, is_single=True)
        for name in recipe.pairs:
            self._place(name)
        wanted = recipe.coverage * self._board.area
        for _ in range(_MOST_FILLER if recipe.filler else 0):
            if sum(piece.footprint.area for piece in self._scene.terrain) >= wanted:
                break
            self._place(self._dice.choice(recipe.filler))
        return self._scene.terrain

    def _place(self, name: str, is_single: bool = False) -> None:
        """Adds a kit piece, and its twin unless it is single, at the first of some random places that has room."""
        scene, stock = self._scene, kit_piece(name).piece
        room = self._setup.terrain_room(scene)
        room = self._board if room is None else room
        near = shapely.STRtree([self._claim(piece) for piece in scene.terrain])
        first_id = fresh_id(scene, f"{name.removeprefix('template-')}-1")
        for (x, y), turn in islice(self._places(stock, is_single), _TRIES):
            piece = replace(stock, id=first_id, at=(x, y, 0.0), turn=turn)
            if not self._fits(piece, room, near):
                continue
            at = round(scene.board.width - x, 2), round(scene.board.depth - y, 2), 0.0
            twin = replace(piece, id=fresh_id(scene, first_id, [first_id]), at=at, turn=(turn + 180) % 360)
            group = [piece] if is_single else [piece, twin]
            has_room = is_single or (self._fits(twin, room, near) and self._are_apart(piece, twin))
            if has_room and self._spares_zones(group):
                self._scene = replace(scene, terrain=Terrain((*scene.terrain, *group)))
                return

    def _places(self, piece: Piece, is_single: bool) -> Iterator[tuple[Point, float]]:
        dice, board = self._dice, self._scene.board
        _, near, _, far = piece.footprint.bounds
        while True:
            x, y = dice.uniform(0, board.width), dice.uniform(0, board.depth)
            if self._recipe.is_on_grid:
                side, turn = board.cube_side, dice.choice((0, 90))
                x, y = (x // side + 0.5) * side, (y // side + 0.5) * side
                to_face = side / 2 * (far - near < _THIN)
                yield (x + to_face * bool(turn), y + to_face * (not turn)), turn
            elif is_single:
                middle = (x, board.depth / 2) if board.width >= board.depth else (board.width / 2, y)
                yield (round(middle[0], 2), round(middle[1], 2)), dice.choice((0, 90))
            else:
                yield (round(x, 2), round(y, 2)), dice.randrange(0, 360, 15)

    def _claim(self, piece: Piece) -> shapely.Geometry:
        """The ground that it keeps to itself. Panels on neighbouring faces may meet."""
        hull = piece.footprint.convex_hull if piece.is_body else piece.footprint
        return shapely.affinity.scale(hull, 0.8, 0.8) if self._recipe.is_on_grid else hull

    def _are_apart(self, one: Piece, other: Piece) -> bool:
        needs_gap = (one.is_body and other.is_body) or not self._recipe.filler
        return self._claim(one).distance(self._claim(other)) > (self._recipe.gap if needs_gap else _BESIDE_AREAS)

    def _fits(self, piece: Piece, room: shapely.Geometry, near: shapely.STRtree) -> bool:
        if not room.contains(piece.footprint) or (piece.is_body and self._kept_clear.intersects(piece.footprint)):
            return False
        nearby = near.query(self._claim(piece), "dwithin", self._recipe.gap + _BESIDE_AREAS)
        return all(self._are_apart(piece, self._scene.terrain.pieces[index]) for index in nearby)

    def _spares_zones(self, group: list[Piece]) -> bool:
        bodies = shapely.union_all([self._claim(each) for each in (*self._scene.terrain, *group) if each.is_body])
        return all(zone.difference(bodies).area >= _CLEAR_SHARE * zone.area for zone in self._zones)
