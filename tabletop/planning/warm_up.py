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
from ..rules.movement.routes import reach_of, route_to
from ..rules.sight.judgement import rule_on, survey_of
from ..scene import Board, Model, Piece, Scene, Terrain
from ..scene.editing.model_snapping import snapped
from ..scene.shapes import Box
from .threat_builder import threat_maps
from .threat_map import MapQuestion


def warm_up_kernels() -> None:
    pieces = Piece("wall", Box(0.5, 4, 1), (6, 6, 0)), Piece("block", Box(4, 0.5, 4), (3, 9, 0))
    places = {"viewer": (3.0, 6.0, 0.0), "covered": (7.0, 6.0, 0.0), "hidden": (3.0, 11.0, 0.0)}
    viewer, *targets = (Model(id, id, at, (1.0, 1.0), 1.5) for id, at in places.items())
    # The tree and the slabs of a box may be there already, from before the kernels were.
    solid = pieces[0].placed.solid
    build_tree(solid.triangles, solid.triangles[:, 0, 0] > 0)
    ShadowCaster(solid).shadow(0.25, 0.5, SMOOTH)
    # On so small a table, no map needs a search of the enemy's places.
    place_tree(solid.vertices, np.zeros(len(solid.vertices))).leaves_near(np.zeros(1, np.int64), np.zeros((1, 3)))
    table = Scene("", "", "", Board(12, 12), Terrain(pieces), (viewer, *targets))
    for rules in RULESETS:
        scene = replace(table, rules=rules, own_rules=rules).moved(viewer.id, viewer.at[:2])
        snapped(scene, viewer)
        survey_of(referee_of(scene), viewer)
        route_to(referee_of(scene), viewer, (9, 2))
        route_to(referee_of(scene), viewer, (6, 11))
        reach_of(referee_of(scene), viewer)
        for target in targets:
            rule_on(referee_of(scene), viewer, target)
        deque(threat_maps(scene, targets[0], MapQuestion(4.0, "moved", cover=True)), 0)
    hits_along(table.terrain.obstacles, table.terrain.bodies, viewer.at, targets[0].at)


if __name__ == "__main__":
    warm_up_kernels()
