"""Every edit gives a new scene that saves, and that rulings follow."""

import contextlib

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely.affinity import scale

import tabletop
from tabletop.files.editing.additions import add_marker, add_model, add_outline, add_piece, add_wall, add_zone
from tabletop.files.editing.cubes import add_model_in_cube, add_panel, cube_at
from tabletop.files.editing.keys import new_table, table_of, text_of, with_board, with_keys, with_text
from tabletop.games import RULESETS, schemas
from tabletop.geometry.footprint import flat_gap
from tabletop.scene.editing.openings import add_opening, remove_opening
from tabletop.scene.editing.piece_sizes import resized
from tabletop.scene.editing.piece_snapping import snapped_piece, snapped_point
from tabletop.scene.editing.piece_stacking import stacked
from tabletop.scene.editing.things import added_ids, deleted
from tabletop.scene.editing.transforms import duplicated, mirrored, moved, shifted, turned
from tabletop.scene.shapes import size_of
from tests.files.foreign_files import SCHEMA, reloaded
from tests.files.samples import EVERYTHING, loaded
from tests.tables import A, B, box, model, table

HALO = RULESETS["halo-flashpoint"].schema
CRATE = box("crate", (2, 4, 1), (10, 10))
ELL = {"id": "ell", "wall": [[2, 2], [8, 2], [8, 5]], "height": 3, "openings": [{"along": 2, "width": 1, "height": 2}]}


def visible(scene):
    return tabletop.line_of_sight(scene, "a", "b").visible


def bounds(scene, id):
    return pytest.approx(scene.thing(id).footprint.bounds, abs=1e-6)


@pytest.mark.parametrize("schema", schemas().values(), ids=schemas())
def test_a_new_table_for_any_game(tmp_path, schema):
    scene = add_model(add_model(new_table(schema), schema, "red", (2, 2)), schema, "blue", (9, 9), "mech")
    assert reloaded(scene, tmp_path / "new.toml") == scene
    assert ((scene.board.width, scene.board.depth), scene.model("blue-1").height) == (schema.board, 2.6)
    assert tabletop.line_of_sight(scene, "red-1", "blue-1").visible


@pytest.mark.parametrize("kind", ["window", "door"])
def test_rulings_follow_a_wall_and_an_opening_in_it(kind):
    walled = add_wall(table(A, B), [(12, 10), (12, 26), (12, 26.01)])
    opened = add_opening(walled, "wall", (11.9, 18, 1.2), kind)
    assert [visible(each) for each in (walled, opened, remove_opening(opened, "wall", (12, 18, 1.2)))] == [0, 1, 0]
    assert opened.thing("wall").shape.openings[0].sill == pytest.approx(0.7 if kind == "window" else 0)


@pytest.mark.parametrize("piece", [{"box": [9, 0.5, 3]}, {"piece": "panel-wall", "scale": [3, 1, 1]}], ids=str)
def test_a_window_goes_into_a_turned_box_or_a_scaled_kit_piece_at_its_true_size(piece):
    scene = table(A, B, {"id": "wall", "at": [12, 17], "turn": 90, **piece})
    opened = add_opening(scene, "wall", (11.9, 18, 1.2), width=1, height=1)
    assert (visible(scene), visible(opened)) == (False, True)
    across = [
        y
        for _, y, z in opened.thing("wall").placed.to_table(opened.thing("wall").placed.solid.vertices)
        if 0.69 < z < 1.71
    ]
    assert (min(across), max(across)) == pytest.approx((17.5, 18.5), abs=0.01)


def test_an_opening_needs_a_wall():
    with pytest.raises(tabletop.SceneError, match="not on a wall"):
        add_opening(table(ELL), "ell", (20, 20, 1))


def test_outlines_rings_zones_and_markers():
    scene = add_outline(table(), [(1, 1), (5, 1), (1, 4), (1, 1)], height=2)
    scene = add_wall(scene, [(10, 10), (14, 10), (14, 14), (10, 14), (10.01, 10)])
    scene = add_marker(add_zone(scene, [(0, 0), (36, 3)], team="red"), (2, 2))
    assert (scene.thing("block").footprint.area, len(scene.thing("wall").footprint.interiors)) == (6, 1)
    assert (shapely.Polygon(scene.zones[0].outline).area, scene.markers[0].at) == (108, (2, 2, 2))
    with pytest.raises(tabletop.SceneError, match="crosses itself"):
        add_outline(scene, [(0, 0), (2, 2), (2, 0), (0, 2)])


def test_moving_and_turning_go_by_the_middle():
    assert bounds(turned(moved(table(CRATE), "crate", (20, 5)), "crate", 90), "crate") == (18, 4, 22, 6)
    assert bounds(turned(table(ELL), "ell", 180), "ell") == (1.875, 2, 8, 5.125)


def test_a_model_drops_when_its_floor_goes_and_rides_when_moved_with_it():
    scene = table(CRATE, model("a", 10, 10))
    edits = deleted(scene, "crate"), resized(scene, "crate", height=2), shifted(scene, ["crate", "a"], (5, 0))
    assert [each.model("a").at for each in edits] == [(10, 10, 0), (10, 10, 2), (15, 10, 1)]


@pytest.mark.parametrize(
    "piece",
    [CRATE, ELL, {"cylinder": [2, 1]}, {"outline": [[0, 0], [3, 0], [0, 2]], "height": 1}, {"piece": "bunker"}],
    ids=["box", "wall", "cylinder", "outline", "kit"],
)
def test_resizing_gives_the_sizes_asked_for(piece):
    scene = resized(table(piece | {"id": "it"}), "it", 7, "127mm", 4)
    assert size_of(scene.thing("it").shape) == pytest.approx((7, 5, 4), abs=0.005)


def test_stacking_lands_on_what_is_under_it():
    scene = add_piece(table(CRATE, {"piece": "ruin-two-storey", "at": [20, 20]}), "crate", (10.8, 10))
    assert stacked(scene, "crate-2").thing("crate-2").at[2] == 1
    inside = moved(scene, "crate-2", (19, 19))
    assert [stacked(inside, "crate-2", start).thing("crate-2").at[2] for start in (None, 2)] == [3, 0]


def test_duplicates_get_ids_of_their_own():
    scene = table(CRATE, A)
    after = duplicated(duplicated(scene, "crate", "a"), "crate")
    assert (added_ids(scene, after), after.thing("crate-2").at) == (["crate-2", "crate-3", "a-2"], (11, 9, 0))


@pytest.mark.parametrize(("across", "x", "y"), [("centre", -1, -1), ("left-right", -1, 1), ("near-far", 1, -1)])
@pytest.mark.parametrize("id", ["ell", "kit"])
def test_a_mirrored_piece_is_the_true_image(across, x, y, id):
    scene = table(ELL | {"turn": 20}, {"id": "kit", "piece": "ruin-two-storey", "at": [9, 7], "turn": 35})
    image = scale(scene.thing(id).footprint, x, y, origin=(18, 18))
    assert mirrored(scene, id, across=across).thing(f"{id}-2").footprint.symmetric_difference(image).area < 1e-5


def test_a_mirrored_model_or_zone_joins_the_other_team():
    scene = mirrored(add_zone(table(A, B), [(0, 0), (36, 3)], team="red"), "a", "red-deployment-zone")
    assert (scene.model("a-2").at, scene.model("a-2").team, scene.zones[1].team) == ((30, 18, 0), "blue", "blue")


def test_exact_figures_and_traits_are_checked_like_a_file():
    scene = table(A, B, box("wall", (1, 9, 3), (12, 18)))
    assert visible(with_keys(scene, "wall", SCHEMA, box=[1, 9, "25mm"]))
    assert visible(with_keys(scene, "wall", SCHEMA, traits=["Difficult"]))
    assert with_text(scene, "a", text_of(scene, "a") + 'name = "Sarge"', SCHEMA).model("a").label == "Sarge"
    assert with_board(scene, SCHEMA, size=["4ft", "3ft"]).board.width == 48
    for keys, words in [({"traits": ["smok"]}, "'smoke'"), ({"id": "a"}, "2 times"), ({"box": [0, 1, 1]}, "positive")]:
        with pytest.raises(tabletop.SceneError, match=f"'wall'.*{words}"):
            with_keys(scene, "wall", SCHEMA, **keys)


def test_a_piece_cannot_take_anothers_id():
    with pytest.raises(tabletop.SceneError, match="2 times"):
        with_keys(table(CRATE, ELL), "crate", SCHEMA, id="ell")


def test_a_model_that_is_deleted_drops_what_it_carries():
    scene = deleted(add_marker(table(A), (1, 1), "item", carried_by="a"), "a")
    assert (scene.markers[0].at, scene.markers[0].carried_by) == ((6, 18, 0), None)


def test_points_snap_to_corners_then_walls_then_the_grid():
    scene = table(ELL)
    assert [snapped_point(scene, at, 0.5) for at in ((8.1, 5.1), (4.2, 2.2), (20.3, 9.1))] == [
        (8, 5),
        (4.2, 2),
        (20.5, 9),
    ]


@pytest.mark.parametrize(
    ("at", "goal"), [((11.6, 8.6), (11.5, 8.5)), ((11.7, 10.1), (11.5, 10.1)), ((20.3, 9.2), (20, 9))]
)
def test_pieces_snap_to_corners_then_sides_then_the_grid(at, goal):
    assert snapped_piece(table(CRATE, box("it", (1, 1, 1), at)), "it", 1).thing("it").at[:2] == pytest.approx(goal)


def test_a_panel_goes_on_the_nearest_face_and_replaces_the_one_there():
    scene = add_panel(new_table(HALO), (5.8, 4, 1), "wall")
    assert bounds(scene, "panel-wall") == (5.9, 3, 6.1, 6)
    for kind in ("barrier", "hatch"):
        assert [piece.id for piece in add_panel(scene, (6.1, 4, 1), kind).terrain] == [f"panel-{kind}"]


def test_a_model_goes_in_the_clicked_cube_and_on_its_floor():
    scene = add_panel(new_table(HALO), (4, 4, 0), "floor")
    scene = add_model_in_cube(add_model_in_cube(scene, HALO, "red", (3.2, 5.9, 3)), HALO, "blue", (4, 4, 0))
    assert np.array([each.at for each in scene.models]) == pytest.approx(np.array([(4.5, 4.5, 3), (4.5, 4.5, 0)]))


def test_four_models_share_a_cube_and_a_fifth_is_refused():
    scene = new_table(HALO)
    for _ in range(4):
        scene = add_model_in_cube(scene, HALO, "red", (4, 4, 0))
    assert {cube_at(scene.board, each.at) for each in scene.models} == {(1, 1, 0)}
    assert min(flat_gap(one.volume, two.volume) for one in scene.models for two in scene.models if one is not two) > 0
    with pytest.raises(tabletop.SceneError, match=r"no room .* B2"):
        add_model_in_cube(scene, HALO, "red", (4, 4, 0))


EDITS = [
    lambda scene, id, x: moved(scene, id, (x * 9, x * 7)),
    lambda scene, id, x: turned(scene, id, x * 77),
    lambda scene, id, x: resized(scene, id, width=x),
    lambda scene, id, x: resized(scene, id, height=x),
    lambda scene, id, x: stacked(scene, id),
    lambda scene, id, x: duplicated(scene, id),
    lambda scene, id, x: mirrored(scene, id, across="left-right"),
    lambda scene, id, x: deleted(scene, id),
    lambda scene, id, x: snapped_piece(scene, id, 1),
    lambda scene, id, x: add_opening(scene, id, scene.thing(id).at),
    lambda scene, id, x: add_piece(scene, "ruin-corner", (x, x)),
    lambda scene, id, x: with_keys(scene, id, SCHEMA, id=f"{id}!", notes="[x] \x1b"),
]


@given(st.randoms(use_true_random=True))
def test_any_run_of_edits_saves_and_comes_back(tmp_path, dice):
    scene = loaded(tmp_path, EVERYTHING)
    for _ in range(8):
        with contextlib.suppress(tabletop.SceneError):
            things = [*scene.terrain, *scene.models]
            scene = dice.choice(EDITS)(scene, dice.choice(things).id, dice.uniform(0.5, 4))
    again = reloaded(scene, tmp_path / "edited.toml")
    assert [table_of(again, each.id) for each in again.things] == [table_of(scene, each.id) for each in scene.things]
    assert "# Last night's argument" in again.source.text
