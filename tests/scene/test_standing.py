"""Where a model ends up when it is put down, or dragged against something."""

import math
from dataclasses import replace

import pytest
import trimesh

import tabletop
from tabletop.geometry.footprint import flat_gap
from tabletop.scene.editing.model_snapping import snapped
from tabletop.scene.positions import floors_at
from tests.tables import box, model, table

A = model("a", 10, 10)


@pytest.mark.parametrize(
    ("terrain", "z"),
    [
        pytest.param([], 0, id="open table"),
        pytest.param([box("block", (4, 4, 3), (10, 10))], 3, id="on a block"),
        pytest.param([box("floor", (4, 4, 0.2), (10, 10, 2.8))], 0, id="under a floor"),
        pytest.param([box("shelf", (4, 4, 0.2), (10, 10, 1))], 1.2, id="no headroom under a shelf"),
        pytest.param([box("lid", (4, 4, 0.2), (10, 10, 1.5))], 0, id="exactly enough headroom"),
        pytest.param([box("x", (4, 4, 2), (10, 10)), box("y", (4, 4, 2), (10, 10, 2))], 4, id="stacked blocks"),
        pytest.param([box("x", (4, 4, 0.5), (10, 10)), box("y", (4, 4, 0.2), (10, 10, 3))], 0.5, id="between floors"),
        pytest.param([box("kerb", (0.05, 4, 0.25), (10.3, 10))], 0.25, id="rim on a thin bump"),
        pytest.param([box("kerb", (1, 4, 0.2), (11, 10))], 0, id="touching a bump"),
        pytest.param([box("step", (1, 4, 0.26), (10.8, 10))], 0, id="rim over something taller"),
        pytest.param([box("wood", (4, 4, 3), (10, 10), "hiding")], 0, id="in an area"),
        pytest.param([box("crate", (4, 4, 1), (10, 10), "low")], 1, id="on low terrain"),
    ],
)
def test_a_model_without_z_stands_on_the_lowest_floor_with_headroom(terrain, z):
    assert table(*terrain, A).models[0].at == (10, 10, z)


def test_on_a_slope_the_base_rests_on_its_uphill_rim(tmp_path):
    ramp = trimesh.creation.box((10, 4, 2))
    ramp.vertices[(ramp.vertices[:, 0] < 0) & (ramp.vertices[:, 2] > 0), 2] = -0.999999
    ramp.export(tmp_path / "ramp.stl")
    scene = table({"id": "ramp", "mesh": "ramp.stl", "units": "in", "at": [10, 10]}, A, folder=tmp_path)
    assert scene.models[0].at[2] == pytest.approx(1.1, abs=0.003)


def test_every_storey_is_a_floor():
    scene = table(*(box(f"floor-{z}", (4, 4, 0.2), (10, 10, z - 0.2)) for z in (3, 6)), A)
    assert floors_at(scene.terrain, scene.models[0], 10, 10).tolist() == [0, 3, 6]


def test_moved_stands_the_model_keeps_a_given_z_and_leaves_the_scene_alone():
    scene = table(box("block", (4, 4, 3), (20, 20)), A)
    assert scene.moved("a", (20, 20)).models[0].at == (20, 20, 3)
    assert scene.moved("a", ["20in", "50.8cm", 7]).models[0].at == pytest.approx((20, 20, 7))
    assert scene.models[0].at == (10, 10, 0)


@pytest.mark.parametrize(("id", "at"), [("nobody", (1, 1)), ("a", (1,)), ("a", (1, math.nan)), ("a", None)])
def test_moved_refuses_nonsense(id, at):
    with pytest.raises(tabletop.SceneError):
        table(A).moved(id, at)


def dropped(scene, x, y):
    return snapped(scene, replace(scene.models[0], at=(x, y, 0.0)))


@pytest.mark.parametrize(("x", "ends_at"), [(11.0, 11.0), (11.35, 11.5), (11.8, 11.5)])
def test_a_base_near_a_wall_or_over_it_snaps_to_contact(x, ends_at):
    assert dropped(table(box("wall", (1, 10, 3), (12.5, 10)), A), x, 10).at == pytest.approx((ends_at, 10, 0))


def test_a_base_snaps_into_a_corner():
    scene = table({"id": "corner", "wall": [[5, 12], [12, 12], [12, 5]], "height": 3, "thickness": 0.5}, A)
    assert dropped(scene, 11.15, 11.3).at == pytest.approx((11.25, 11.25, 0))


@pytest.mark.parametrize("keys", [{}, {"base": [2, 1], "base_shape": "oval"}, {"base_shape": "rectangle", "turn": 20}])
def test_a_base_snaps_to_another(keys):
    scene = table(A, model("b", 20, 20, **keys))
    moved, other = dropped(scene, 20.1, 21.1), scene.models[1].volume
    assert flat_gap(moved.volume, other) == pytest.approx(0, abs=1e-4)
    assert flat_gap(moved.volume._replace(half_width=0.499, half_depth=0.499), other) > 0
