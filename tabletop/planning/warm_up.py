"""Asks enough small questions to run every kernel once. Run as a program, it fills the cache of machine code."""

from collections import deque
from dataclasses import replace

from ..games import RULESETS, referee_of
from ..geometry.box_tree import build_tree
from ..geometry.rays import hits_along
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
    # The tree of a box may be there already, from before the kernels were.
    triangles = pieces[0].placed.solid.triangles
    build_tree(triangles, triangles[:, 0, 0] > 0)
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
