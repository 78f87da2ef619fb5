"""Tries to see the spots that a map calls safe, by putting each enemy at random legal places."""

import math
import random
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

import tabletop
from tabletop.games import layout_of, referee_of
from tabletop.geometry.bases import insets
from tabletop.geometry.sight.search import VISIBLE
from tabletop.geometry.tolerances import GAP
from tabletop.planning.stand_ins import without
from tabletop.rules.movement.routes import mover_for, usual_allowance
from tabletop.rules.sight import ModelBatch
from tabletop.rules.spots import floors_under, size_of

_COVERED_SPOTS_TRIED = 2


class Outcome(NamedTuple):
    moves: int
    safe_share: float
    unproved_share: float
    faults: list[str]


def legal_moves(scene, enemy, dice):
    """The ends of moves in any direction and to any floor. Many are cut short just where the allowance runs out."""
    referee = referee_of(scene)
    allowance, mover = usual_allowance(referee, enemy), mover_for(referee, enemy)
    radius = (allowance + 1) * scene.board.cube_side if referee.ruleset.schema.cube else 1.2 * allowance
    for _ in range(100_000):
        bearing, out = dice.uniform(0, math.tau), radius * math.sqrt(dice.random())
        point = np.add(enemy.at[:2], (out * math.cos(bearing), out * math.sin(bearing)))
        route = mover.route(tuple(dice.choice(floors_under(referee.layout, size_of(enemy), point[None]).tolist())))
        if route.cost is not None and route.cost > allowance and route.unit == "inches":
            start, end = np.array(route.path[-2:])
            back = (route.cost - allowance + 1e-4) / max(math.dist(start, end), 1e-9)
            route = mover.route(tuple((end + min(back, 1) * (start - end)).tolist()))
        if route.cost is not None and route.cost <= allowance:
            yield route.to


def try_random_moves(scene, model, count, seed, step=1.0, cover=True):
    """Each enemy makes its share of `count` moves, one at a time, while the others stand still."""
    dice, enemies, moves, faults = random.Random(seed), scene.enemies_of(model), 0, []
    found = tabletop.threat_map(scene, model.id, step, enemies="moved", cover=cover)
    states, unhindered = np.array([spot["state"] for spot in found.spots]), without(scene, model)
    for enemy in enemies:
        column = found.viewers.index(enemy.id)
        is_hidden = ~found.seen[:, column] & ~found.unproved[:, column]
        hidden, covered = found.at[is_hidden], found.at[~is_hidden & (states == "covered")].tolist()
        for place in islice(legal_moves(unhindered, enemy, dice), math.ceil(count / len(enemies))):
            moved, moves = scene.with_models(replace(enemy, at=place)), moves + 1
            faults += [f"{enemy.id} at {place} sees {spot}" for spot in _seen(moved, enemy, model, hidden)]
            for spot in dice.sample(covered, min(len(covered), _COVERED_SPOTS_TRIED)):
                ruling = tabletop.line_of_sight(moved.moved(model.id, spot), enemy.id, model.id)
                if ruling.visible and not ruling.in_cover:
                    faults.append(f"{enemy.id} at {place} has an open shot at {spot}")
    return Outcome(moves, np.isin(states, ("hidden", "covered")).mean(), (states == "unproved").mean(), faults)


def _seen(scene, enemy, model, spots):
    """The spots seen by a line that ends GAP inside both models. Of any other the guarantee says nothing."""
    layout = layout_of(scene)
    here, there = ModelBatch.of(scene, [scene.model(enemy.id)] * len(spots)), ModelBatch.imagined(scene, model, spots)
    ends = insets(here.select(layout.eyes), GAP), insets(there.select(layout.targets), GAP)
    return spots[layout.prove_past(layout.sight.blocking(layout, here, there), *ends).verdicts == VISIBLE].tolist()
