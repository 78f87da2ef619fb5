"""Star Breach's points, areas and assaults. "a" stands at (6, 18) and "b" at (18, 18): 1" bases, 1.5" tall."""

import pytest

from tests.rules.asking import answers, ayes, caught, holds, los, placed, region
from tests.tables import A, B, box, model, table

RIFLEMAN = {**A, "stats": {"move": 6}, "weapons": [{"name": "Rifle", "range": 22}]}


def wall(height, x=12):
    return box("wall", (0.5, 10, height), (x, 18))


def test_a_point_on_the_ground_is_hidden_close_behind_a_low_wall():
    scene = table(A, wall(1))
    assert los(scene, (13, 18)).blocked_by == ("wall",)
    assert los(scene, (30, 18)).visible
    assert los(scene, (13, 18, 1.2)).visible


def test_a_point_in_smoke_is_seen_and_one_beyond_it_is_not():
    scene = table(A, box("smoke", (4, 4, 6), (12, 18), "smoke"))
    assert (los(scene, (12, 18)).visible, los(scene, (16, 18)).visible) == (True, False)


@pytest.mark.parametrize("template", ["cover-fire", "area-weapon"])
def test_an_area_catches_friend_and_foe_within_two_inches_of_the_point(template):
    others = model("friend", 18, 23, team="red"), model("clear", 20.6, 20.5)
    placement = placed(table(RIFLEMAN, B, *others), template, (18, 20.5))
    assert (placement.allowed, caught(placement)) == (True, {"b": (), "friend": ()})


def test_full_cover_counts_as_partial_in_an_area():
    scene = table(RIFLEMAN, B, box("screen", (0.5, 2, 3), (17, 18)))
    assert not los(scene).visible
    assert caught(placed(scene, "cover-fire", (18, 20))) == {"b": ("partial-cover",)}


def test_the_point_must_be_in_sight_and_in_range():
    assert not placed(table(RIFLEMAN, wall(3)), "cover-fire", (18, 18)).allowed
    assert placed(table(RIFLEMAN), "cover-fire", (28.5, 18)).allowed
    assert not placed(table(RIFLEMAN), "cover-fire", (28.6, 18)).allowed


@pytest.mark.parametrize(("height", "allowed"), [(3, True), (3.2, False)])
def test_a_grenade_goes_over_obstacles_up_to_three_inches(height, allowed):
    assert placed(table(A, B, wall(height)), "grenade", (17, 18)).allowed is allowed


def test_a_grenade_does_not_go_through_a_roof_or_beyond_twelve_inches():
    assert not placed(table(A, wall(2), box("roof", (4, 4, 0.2), (16, 18, 2))), "grenade", (16, 18)).allowed
    assert not placed(table(A, wall(2), box("roof", (4, 4, 0.2), (6, 18, 2))), "grenade", (16, 18)).allowed
    assert not placed(table(A), "grenade", (18.6, 18)).allowed


def test_a_smoke_grenade_is_four_inches_across_and_six_tall():
    placement = placed(table(A, B, model("outside", 16, 20.5)), "smoke-grenade", (16, 18))
    (smoke,) = placement.outlines
    assert (smoke.shape.bounds, smoke.height) == (pytest.approx((14, 16, 18, 20)), 6)
    assert caught(placement) == {"b": ("partial-cover",)}


def test_the_line_gun_sweeps_a_strip_four_inches_wide_as_far_as_its_point():
    others = model("edge", 12, 20.5), model("wide", 12, 15.4), model("beyond", 23, 18), model("behind", 4, 18)
    assert set(caught(placed(table(A, B, *others), "line-gun", (20, 18, 0.9)))) == {"b", "edge"}


def test_the_line_gun_passes_under_a_model_on_a_roof():
    upstairs = box("roof", (2, 2, 0.2), (12, 19.5, 2.8)), model("above", 12, 19.5, 3)
    assert set(caught(placed(table(A, B, *upstairs), "line-gun", (20, 18, 0.9)))) == {"b"}


def test_an_assault_needs_sight_from_the_assaulter_or_a_friend():
    assert ayes(table(RIFLEMAN, B), "Could assault") == {"b"}
    assert ayes(table(RIFLEMAN, B, wall(3)), "Could assault") == set()
    spotted = answers(table(RIFLEMAN, B, wall(3), model("scout", 18, 30, team="red")), "Could assault")["b"]
    assert spotted.yes
    assert "spotted by scout" in spotted.reason.sentence


def test_an_assault_needs_reach_and_cannot_go_three_inches_up():
    upstairs = box("tower", (1, 1, 3), (6, 24)), model("above", 6, 24, 3)
    assert ayes(table(RIFLEMAN, model("near", 19, 18), model("far", 6, 4.9), *upstairs), "Could assault") == {"near"}


def test_half_range_is_shown_and_listed():
    scene = table(RIFLEMAN, B, model("far", 6, 30.1))
    assert ayes(scene, "Within half range") == {"b"}
    half = region(scene, "Within half range")
    assert (holds(half, 17.4, 18), holds(half, 17.6, 18)) == (True, False)
