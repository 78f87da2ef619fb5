"""Things that must not change a verdict, on seeded random tables."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop
from tabletop.games import layout_of
from tabletop.geometry import compiler
from tabletop.geometry.sight.proof import prove
from tabletop.geometry.sight.search import UNPROVED
from tabletop.rules.sight.layout import ModelBatch
from tests.brute_force import body_triangles, holds, room_around
from tests.tables import A, B, box, model, table

seeds = st.integers(0, 10**6)


def random_table(seed):
    dice = random.Random(seed)

    def spot():
        return [dice.uniform(8, 28), dice.uniform(8, 28)]

    def wall(number):
        window = {
            "along": dice.uniform(1, 2),
            "width": dice.uniform(0.1, 1),
            "sill": 0.7,
            "height": dice.uniform(0.1, 1),
        }
        shape = {"wall": [[-4, 0], [4, 0]], "height": dice.uniform(1, 4), "openings": [window]}
        return {"id": f"wall-{number}", **shape, "at": spot(), "turn": dice.uniform(0, 360)}

    def figure(number):
        shape = dice.choice(("round", "oval", "rectangle"))
        base = 1.2 if shape == "round" else [dice.uniform(1, 2), 1]
        keys = {"base": base, "base_shape": shape, "turn": dice.uniform(0, 360), "height": dice.uniform(1, 2.5)}
        return model(f"m{number}", *spot(), team=("red", "blue")[number % 2], **keys)

    blocks = [box(f"block-{n}", (3, 2, dice.uniform(0.5, 3)), spot(), turn=dice.uniform(0, 360)) for n in range(4)]
    smoke = {"id": "smoke", "cylinder": [4, 6], "at": spot(), "traits": ["smoke"]}
    return [*map(wall, range(6)), *blocks, smoke, *map(figure, range(8))]


def verdicts(scene):
    pairs = [(one, other) for one in scene.models for other in scene.enemies_of(one)]
    proofs, _ = layout_of(scene).prove(*(ModelBatch.of(scene, side) for side in zip(*pairs, strict=True)))
    assert UNPROVED not in proofs.verdicts
    return {(one.id, other.id): verdict for (one, other), verdict in zip(pairs, proofs.verdicts, strict=True)}


def carried(things, turn=0.0, by=(0.0, 0.0)):
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))

    def place(x, y, *z):
        return [x * cos - y * sin + by[0], x * sin + y * cos + by[1], *z]

    return [{**thing, "at": place(*thing["at"]), "turn": thing.get("turn", 0) + turn} for thing in things]


@given(seeds, st.floats(0, 360))
def test_turning_the_table_changes_no_verdict(seed, turn):
    things = random_table(seed)
    assert verdicts(table(*carried(things, turn=turn))) == verdicts(table(*things))


@given(seeds, st.tuples(st.floats(-100, 100), st.floats(-100, 100)))
def test_shifting_the_table_changes_no_verdict(seed, by):
    things = random_table(seed)
    assert verdicts(table(*carried(things, by=by))) == verdicts(table(*things))


@given(seeds, st.randoms())
def test_reordering_the_file_changes_no_verdict(seed, dice):
    things = random_table(seed)
    assert verdicts(table(*dice.sample(things, len(things)))) == verdicts(table(*things))


@given(seeds, st.floats(-1, 3.5))
def test_splitting_every_wall_in_two_changes_no_verdict(seed, seam):
    things = random_table(seed)
    halves = [
        half
        for thing in things
        if "wall" in thing
        for half in (
            {**thing, "wall": [[-4, 0], [seam, 0]]},
            {**thing, "id": thing["id"] + "b", "wall": [[seam, 0], [4, 0]], "openings": []},
        )
    ]
    rest = [thing for thing in things if "wall" not in thing]
    assert verdicts(table(*halves, *rest)) == verdicts(table(*things))


@given(seeds)
def test_sight_is_the_same_both_ways(seed):
    found = verdicts(table(*random_table(seed)))
    assert all(found[one, other] == found[other, one] for one, other in found)


@pytest.mark.parametrize("seed", range(4))
def test_every_line_shown_is_clear_and_ends_on_the_models(seed):
    scene = table(*random_table(seed))
    triangles, shown = body_triangles(scene), 0
    for viewer in scene.models[::2]:
        for target in scene.enemies_of(viewer):
            if line := tabletop.line_of_sight(scene, viewer.id, target.id).line:
                shown += 1
                assert room_around(line, triangles) >= 0.0005
                assert holds(viewer.volume, line[0])
                assert holds(target.volume, line[1])
    assert shown


@pytest.mark.parametrize("turn", [0, 17, 45, 90, 203])
@pytest.mark.parametrize(("gap", "visible"), [(0, False), (0.0009, False), (0.6 / 25.4, True)])
def test_a_crack_never_leaks_and_a_gap_is_always_found(gap, visible, turn):
    walls = box("left", (0.25, 10, 4), (12, 13.2)), box("right", (0.25, 10, 4), (12, 23.2 + gap))
    assert tabletop.line_of_sight(table(*carried([*walls, A, B], turn)), "a", "b").visible is visible


def test_the_line_shown_is_centred_in_its_gap():
    window = {"along": 8.2, "width": 0.2, "sill": 0.6, "height": 0.2}
    scene = table({"id": "wall", "wall": [[12, 10], [12, 26]], "height": 4, "openings": [window]}, A, B)
    assert room_around(tabletop.line_of_sight(scene, "a", "b").line, body_triangles(scene)) > 0.08


def test_models_sunk_into_one_plinth_do_not_see_each_other_through_it():
    ruling = tabletop.line_of_sight(
        table(box("plinth", (20, 6, 2), (12, 18)), model("a", 6, 18, 0), model("b", 18, 18, 0)), "a", "b"
    )
    assert (ruling.visible, ruling.proved, ruling.blocked_by) == (False, True, ("plinth",))


@pytest.mark.parametrize("x", [7, 6.5, 6])
def test_touching_and_overlapping_models_see_each_other(x):
    assert tabletop.line_of_sight(table(A, model("b", x, 18)), "a", "b").visible


def test_a_search_that_runs_out_of_budget_is_unproved_not_hidden():
    layout = layout_of(table(box("left", (1, 10, 4), (12, 13)), box("right", (1, 10, 4), (12, 23)), A, B))
    counted = np.array([[True, True, False, False]])
    assert prove(layout.obstacles, layout.eyes[:1], layout.targets[1:], counted, budget=1).verdicts[0] == UNPROVED


def test_interpreted_kernels_give_the_same_ruling_as_compiled_ones():
    def rulings():
        scene = table(*random_table(3))
        return [tabletop.line_of_sight(scene, "m0", enemy).to_dict() for enemy in ("m1", "m3", "m5", "m7")]

    compiled = rulings()
    compiler.interpreting.set()
    try:
        assert rulings() == compiled
    finally:
        compiler.interpreting.clear()
