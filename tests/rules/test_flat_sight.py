"""Breachstorm's sight and shading, against lines drawn one by one on seeded random tables."""

import math
import random

import numpy as np
import pytest
import shapely
from shapely import affinity

from tests.rules.asking import los, region
from tests.tables import model, table

# Brute force is asked twice, with everything this much fatter and thinner. Where the two agree, that is the answer.
MARGIN = 0.03
SHAPES = {
    "block": [(-2, -1), (2, -1), (2, 1), (-2, 1)],
    "corner": [(0, 0), (4, 0), (4, 0.6), (0.6, 0.6), (0.6, 3), (0, 3)],
    "horseshoe": [(0, 0), (5, 0), (5, 4), (3.5, 4), (3.5, 1.5), (1.5, 1.5), (1.5, 4), (0, 4)],
}


class RandomTable:
    """Templates may overlap each other, but no base overlaps another or stands on an obstructing one."""

    def __init__(self, seed):
        self.dice, self.things, self.shapes = random.Random(seed), [], {}
        for number, trait in enumerate(["obstructing"] * 5 + ["obscuring"] * 2 + ["low"] * 2):
            outline, at, turn = self.dice.choice([*SHAPES.values()]), self.spot(), self.dice.uniform(0, 360)
            keys = {"outline": outline, "height": self.dice.uniform(0.1, 4), "at": at, "turn": turn, "traits": [trait]}
            self.add({"id": f"t{number}", **keys}, affinity.rotate(shapely.Polygon(outline), turn, (0, 0)))
        while len(self.units) < 8:
            team, size = ("red", "blue")[len(self.units) % 2], self.dice.choice((1.2, 1.6, 2))
            unit = model(f"u{len(self.units)}", *self.spot(), 0, team=team, base=size)
            taken = [self.shapes[each["id"]] for each in self.things if each.get("traits") != ["obscuring"]]
            if not shapely.dwithin(taken, shapely.Point(unit["at"]), size / 2 + 0.1).any():
                self.add(unit, shapely.Point(0, 0).buffer(size / 2))
        self.scene = table(*self.things, rules="breachstorm", board={"size": [24, 24]})

    def spot(self):
        return [self.dice.uniform(2, 22), self.dice.uniform(2, 22)]

    def add(self, thing, shape):
        self.things.append(thing)
        self.shapes[thing["id"]] = affinity.translate(shape, *thing["at"][:2])

    @property
    def units(self):
        return [thing for thing in self.things if "team" in thing]

    def templates(self, *traits):
        return [self.shapes[thing["id"]] for thing in self.things if thing.get("traits", [""])[0] in traits]

    def in_the_way(self, viewer, end, size, margin):
        """Of the line from the viewer to a shape, which is a base of that size or a point."""
        ends = self.shapes[viewer["id"]] | end
        woods = [wood for wood in self.templates("obscuring") if not wood.buffer(-0.01).intersects(ends)]
        enemies = [
            self.shapes[each["id"]] for each in self.units if each["team"] != viewer["team"] and each["base"] >= size
        ]
        shapes = [*self.templates("obstructing"), *woods, *(enemy for enemy in enemies if enemy is not end)]
        return shapely.union_all(shapely.buffer(shapes, margin))


def rim_of(unit, count):
    angles = np.arange(count) * math.tau / count
    return unit["at"][:2] + unit["base"] / 2 * np.c_[np.cos(angles), np.sin(angles)]


def crossings(starts, ends, shape):
    shapely.prepare(shape)
    pairs = np.stack(np.broadcast_arrays(starts[:, None], ends[None]), axis=2)
    return shapely.intersects(shape, shapely.linestrings(pairs.reshape(-1, 2, 2)))


@pytest.mark.parametrize("seed", range(8))
def test_sight_between_units_agrees_with_brute_force(seed):
    flat, settled = RandomTable(seed), []
    for viewer in flat.units[:4]:
        for target in (each for each in flat.units if each["team"] != viewer["team"]):
            rims, base = (rim_of(viewer, 64), rim_of(target, 64)), flat.shapes[target["id"]]
            obstacles = (flat.in_the_way(viewer, base, target["base"], margin) for margin in (MARGIN, -2 * MARGIN))
            surely, perhaps = (not crossings(*rims, each).all() for each in obstacles)
            if surely == perhaps:
                settled.append(surely)
                assert los(flat.scene, target["id"], viewer["id"]).visible is surely
    assert len(settled) >= 12
    assert set(settled) == {True, False}


@pytest.mark.parametrize("seed", range(8))
def test_the_shading_and_sight_of_a_point_agree_with_brute_force(seed):
    flat, settled = RandomTable(seed), []
    viewer = flat.units[0]
    rim, (seen, obscured) = rim_of(viewer, 200), (region(flat.scene, title, "u0") for title in ("In sight", "Obscured"))
    templates, woods = (
        shapely.union_all(flat.templates(*traits)) for traits in (("obstructing", "low"), ("obscuring",))
    )
    for spot in (flat.spot() for _ in range(80)):
        point, end = shapely.Point(spot), np.array([spot])
        surely, perhaps = (
            not crossings(rim, end, flat.in_the_way(viewer, point, 0, by)).all() for by in (MARGIN, -MARGIN)
        )
        if surely == perhaps:
            settled.append(surely)
            assert seen.contains(point) is los(flat.scene, (*spot, 0), "u0").visible is surely
        behind = {woods.contains(point) or crossings(rim, end, templates.buffer(by)).any() for by in (MARGIN, -MARGIN)}
        if surely and len(behind) == 1:
            assert {obscured.contains(point)} == behind
    assert len(settled) >= 70
    assert set(settled) == {True, False}


@pytest.mark.parametrize("turn", [0, 30, 90])
@pytest.mark.parametrize(("gap", "is_seen"), [(0, False), (0.0009, False), (0.6 / 25.4, True)])
def test_the_shading_never_leaks_through_a_seam_and_always_finds_a_gap(gap, is_seen, turn):
    halves = ([(3, -20), (4, -20), (4, 0), (3, 0)], [(3, gap), (4, gap), (4, 20), (3, 20)])
    walls = [{"id": f"w{n}", "outline": half, "at": [18, 18], "turn": turn} for n, half in enumerate(halves)]
    seen = region(table(model("a", 18, 18), *walls, rules="breachstorm"), "In sight")
    beyond = affinity.rotate(shapely.box(23, 14, 30, 22), turn, (18, 18))
    assert seen.intersects(beyond) is is_seen
