import pytest
import shapely

import tabletop
from tabletop import bundled, check_setup
from tabletop.files.editing.additions import add_piece
from tabletop.files.kit import kit_piece
from tabletop.games import referee_of, ruleset_of
from tabletop.planning.fairness import fairness_of
from tabletop.rules.setup.checks import room_for_piece
from tests.tables import box, model, table

A, B = model("a", 5, 1.5), model("b", 5, 34.5)


def faults(*things, **keys):
    return {(fault.code, *fault.ids) for fault in check_setup(table(*things, **keys)).faults}


def advice(*things, **keys):
    return {each.code for each in check_setup(table(*things, **keys)).advice}


@pytest.mark.parametrize("name", bundled.maps())
def test_bundled_maps_are_legal(name):
    assert check_setup(tabletop.load(name)).faults == ()


@pytest.mark.parametrize(
    "shape", [{}, {"base": [1, 2], "base_shape": "oval"}, {"base": [1, 1], "base_shape": "rectangle"}]
)
def test_bases_may_touch_but_not_overlap(shape):
    assert faults(A, B, model("c", 6, 1.5, team="red", **shape)) == set()
    assert faults(A, B, model("c", 5.9, 1.5, team="red", **shape)) == {("overlap", "a", "c")}


def test_a_base_in_a_wall_overlaps_it():
    assert faults(box("wall", (0.2, 2, 3), (5.4, 1.5)), A, B) == {("overlap", "a", "wall")}


def test_a_base_over_the_edge_or_in_the_air():
    assert ("off-board", "a") in faults(model("a", 0.3, 1.5), B)
    assert faults(model("a", 5, 1.5, 2), B) == {("no-floor", "a")}


def test_the_usual_zones_are_on_any_two_facing_edges_of_a_square_board():
    assert faults(model("a", 1.5, 9), model("b", 34.5, 20)) == set()
    assert faults(model("a", 5, 2.6), B) == {("outside-zone", "a")}


def test_an_infiltrator_needs_no_zone():
    assert faults(A, B, model("c", 20, 20, keywords=["infiltrator"]), rules="xenotactics-2") == set()


def test_a_cube_holds_two_of_a_team_and_half_a_cube_one():
    crowd = [model(f"m{n}", x, y) for n, (x, y) in enumerate([(3.7, 3.7), (5.3, 3.7), (3.7, 5.3)])]
    assert faults(*crowd[:2], rules="halo-flashpoint") == set()
    assert faults(*crowd, rules="halo-flashpoint") == {("cube-full", "m0", "m1", "m2")}
    raised = [{**each, "at": [*each["at"], 3]} for each in crowd[:2]]
    assert faults(box("ledge", (3, 1.5, 3), (4.5, 3.75)), *raised, rules="halo-flashpoint") == {
        ("cube-full", "m0", "m1")
    }


@pytest.mark.parametrize(
    ("base", "keywords", "is_odd"),
    [("32mm", [], False), ("40mm", [], True), ("40mm", ["alpha"], False), ("25mm", ["mech"], True)],
)
def test_unusual_bases_get_advice(base, keywords, is_odd):
    assert ("base-size" in advice({**A, "base": base, "keywords": keywords}, B)) == is_odd


def test_templates_keep_their_distances():
    def with_second_at(x):
        second = {"id": "two", "cylinder": [2, 3], "at": [x, 18]}
        return faults(box("one", (4, 4, 3), (8, 18)), second, A, B, rules="breachstorm")

    assert with_second_at(13) == with_second_at(29) == set()
    assert with_second_at(12.9) == {("terrain-too-close", "one", "two")}
    assert with_second_at(29.1) == {("terrain-near-edge", "two")}


def test_templates_keep_off_objective_zones():
    zone = {"id": "goal", "kind": "objective", "outline": [[9, 17], [12, 17], [12, 20]]}
    assert faults(box("one", (4, 4, 3), (8, 18)), rules="breachstorm", zone=[zone]) == {
        ("terrain-too-close", "one", "goal")
    }


def test_the_room_for_the_next_template_is_where_it_is_legal():
    scene = add_piece(table(rules="breachstorm"), "template-obstructing-large", (16, 18), turn=20)
    room = room_for_piece(referee_of(scene), kit_piece("template-low-long").piece)
    for point in ((x + 0.37, y + 0.41) for x in range(4, 32, 2) for y in range(4, 32, 2)):
        is_legal = not check_setup(add_piece(scene, "template-low-long", point)).faults
        assert is_legal == room.contains(shapely.Point(point)), point
    assert "template-obstructing-large" not in ruleset_of(scene).setup.still_to_place(scene)
    assert len(ruleset_of(scene).setup.still_to_place(scene)) == 8


def test_advice_on_open_tables():
    assert advice(rules="xenotactics-0.9") == {"sparse-terrain", "open-lane", "long-sightline"}
    woods = [
        box(f"wood-{x}-{y}", (6, 6, 3), (6 * x + 3, 6 * y + 3), "hiding")
        for x in range(8)
        for y in range(6)
        if (x + y) % 2
    ]
    assert advice(*woods, rules="xenotactics-0.9") == set()


def test_a_lopsided_table_is_unfair():
    red, blue = (fairness := fairness_of(table(box("keep", (20, 6, 4), (18, 9)), A, B))).sides
    assert (red.high_ground, blue.high_ground, blue.cover) == (120, 0, 0)
    assert "red has 120 square inches of high ground, and blue only 0." in fairness.remarks
