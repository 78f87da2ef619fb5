"""Asks enough small questions to run every kernel once. Run as a program, it fills the cache of machine code."""

from collections import deque
from dataclasses import replace

import numpy as np

from ..games import RULESETS, referee_of
from ..geometry.box_tree import build_tree
from ..geometry.paths.shadows import ShadowCaster
from ..geometry.place_tree import place_tree
from ..geometry.rays import hits_along
from ..geometry.tolerances import SMOOTH
from ..geometry.topology import group_labels
from ..rules.movement.routes import reach_of, route_to
from ..rules.sight.judgement import rule_on, survey_of
from ..scene import Board, Model, Piece, Scene, Terrain
from ..scene.editing.model_snapping import snapped
from ..scene.shapes import Box
from .threat_builder import threat_maps
from .threat_map import MapQuestion


def warm_up_kernels() -> None:
    warm_up_sight()
    warm_up_movement()


def warm_up_sight() -> None:
    table = _table()
    viewer, *targets = table.models
    # The tree of a box may be there already, from before the kernels were.
    solid = next(iter(table.terrain)).placed.solid
    build_tree(solid.triangles, solid.triangles[:, 0, 0] > 0)
    group_labels(len(solid.vertices), solid.faces[:, 0], solid.faces[:, 1])
    hits_along(table.terrain.obstacles, table.terrain.bodies, viewer.at, targets[0].at)
    for scene in _in_every_game(table):
        for target in targets:
            rule_on(referee_of(scene), viewer, target)


def warm_up_movement() -> None:
    table = _table()
    viewer, covered, _ = table.models
    solid = next(iter(table.terrain)).placed.solid
    ShadowCaster(solid).shadow(0.25, 0.5, SMOOTH)
    # On so small a table, no map needs a search of the enemy's places.
    place_tree(solid.vertices, np.zeros(len(solid.vertices))).leaves_near(np.zeros(1, np.int64), np.zeros((1, 3)))
    for scene in _in_every_game(table):
        snapped(scene, viewer)
        route_to(referee_of(scene), viewer, (9, 2))
        route_to(referee_of(scene), viewer, (6, 11))
        reach_of(referee_of(scene), viewer)
    # These need sight too, so they come last: another process may have compiled it by now.
    for scene in _in_every_game(table):
        survey_of(referee_of(scene), viewer)
        deque(threat_maps(scene, covered, MapQuestion(4.0, "moved", cover=True)), 0)


def _table() -> Scene:
    pieces = Piece("wall", Box(0.5, 4, 1), (6, 6, 0)), Piece("block", Box(4, 0.5, 4), (3, 9, 0))
    places = {"viewer": (3.0, 6.0, 0.0), "covered": (7.0, 6.0, 0.0), "hidden": (3.0, 11.0, 0.0)}
    models = tuple(Model(id, id, at, (1.0, 1.0), 1.5) for id, at in places.items())
    return Scene("", "", "", Board(12, 12), Terrain(pieces), models)


def _in_every_game(table: Scene) -> list[Scene]:
    viewer = table.models[0]
    return [replace(table, rules=rules, own_rules=rules).moved(viewer.id, viewer.at[:2]) for rules in RULESETS]


if __name__ == "__main__":
    warm_up_kernels()
