"""A quick dispute in a real window, by keyboard alone."""

import time

import pytest

import tabletop
from tests.tables import A, B, table


@pytest.fixture
def asked(player):
    player.sit_down_at(table(A, B))
    player.press("q")
    return player


def test_four_numbers_give_a_ruling_both_ways_and_an_ordinary_scene(asked, tmp_path):
    asked.type("12\t5\t0\t3")
    asked.wait_for(lambda: sum("Hidden" in text for text in asked.screen.texts) == 2 and asked.reads("Not a close"))
    asked.press("BackSpace")
    asked.type("1.35")
    asked.wait_for(lambda: asked.reads("Close call") and not asked.reads("Hidden"))
    asked.press("Return")
    assert (asked.ruling.visible, asked.ruling.distance) == (True, pytest.approx(12))
    asked.press("ctrl+s", "Return")
    assert tabletop.load(tmp_path / "dispute.toml").terrain.pieces[0].top == 1.35


def test_a_tab_moves_on_by_one_field_however_slow_the_frames(asked, monkeypatch):
    draw = asked.window.draw
    monkeypatch.setattr(asked.window, "draw", lambda: (time.sleep(0.25), draw()))
    asked.type("12\t5")
    (obstacle,) = asked.app.dialog._form.dispute.obstacles
    assert obstacle.along == "5"


def test_a_shooter_on_a_roof_sees_over_a_wall_that_touches_it(asked):
    asked.type("10\ts\t\t3")
    asked.wait_for(lambda: asked.reads("Hidden"))
    asked.use("##shooter standing on")
    asked.type("3\n")
    assert asked.app.scene.model("shooter").at[2] == 3
    assert asked.ruling.visible


def test_a_bad_reading_is_explained_and_no_old_verdict_is_left_showing(asked):
    scene = asked.app.scene
    asked.type("12\t1")
    asked.wait_for(lambda: asked.reads("Hidden"))
    asked.type("5\n")
    asked.wait_for(lambda: asked.reads("beyond the target"))
    assert not asked.reads("Hidden")
    asked.press("Escape")
    assert asked.app.scene is scene


def test_the_readings_outlive_a_closed_list_and_a_cancelled_question(player):
    player.sit_down_at(table(A, B))
    player.press("n", "Up", "q")
    player.type("12\t5\t0\t3")
    player.use("##kind 1")
    player.press("Escape", "Return")
    assert player.reads("has changes that are not saved")
    player.press("Escape", "Return")
    player.use("Don't save")
    assert player.app.dialog is None
    assert (player.ruling.visible, player.ruling.distance) == (False, pytest.approx(12))


def test_a_window_upstairs_shows_its_usual_sill_and_a_reading_is_corrected_later(asked):
    asked.type("12\ts")
    asked.use("##kind 1", "Window", "##shooter standing on")
    asked.type("3")
    asked.wait_for(lambda: asked.reads("Can shooter see") and not asked.reads("Working"))
    asked.use("From above", "Put it on the table")
    assert asked.ruling.visible
    assert asked.app.scene.terrain.pieces[-1].shape.openings[0].sill == pytest.approx(3.9)
    asked.use("File", "Correct the readings…")
    asked.use("##sill 1")
    asked.type("5\n")
    assert not asked.ruling.visible
    asked.press("ctrl+z")
    assert asked.ruling.visible
