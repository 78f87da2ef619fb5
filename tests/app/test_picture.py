"""Tracing a table from a slanted photo, in a real window."""

import math

import numpy as np
import pytest

from tabletop.app.imports.photo_dialog import PhotoDialog
from tests.app.test_files import drop
from tests.files.test_pictures import CORNERS, SPOTS, photo, pixel_of, to_table
from tests.tables import A, table


@pytest.fixture
def picker(player, tmp_path):
    player.sit_down_at(table())
    drop(player, photo(tmp_path, orientation=6))
    player.wait_for(lambda: isinstance(player.app.dialog, PhotoDialog))
    player.settle()
    return player.app.dialog.picker


def middle_of_spot(player, channel):
    """Where the player sees it."""
    pixels = np.asarray(player.window._interface._canvas.image(), int)
    rows, columns = np.nonzero(pixels[..., channel] - np.delete(pixels, channel, 2).max(axis=2) > 110)
    return columns.mean() + 0.5, rows.mean() + 0.5


def test_a_slanted_photo_is_calibrated_to_a_tenth_of_an_inch(player, picker):
    for index in (2, 0, 3, 1):
        player.click(np.add(picker.whole.to_screen(CORNERS[index]), (5, -4)))
        player.point_at(picker.magnifier.corner)
        player.click(picker.magnifier.to_screen(CORNERS[index]))
    player.use("##width")
    player.type("48\t36")
    player.use("Start a table from it")
    player.point_at((600, 10))
    board = player.app.scene.board
    misses = [math.dist(to_table(board, pixel_of(x, y)), (x, y)) for x in range(0, 49, 6) for y in range(0, 37, 6)]
    assert max(misses) < 0.1
    for pixel in [middle_of_spot(player, channel) for channel in range(3)]:
        player.click(pixel)
    placed = [model.at[:2] for model in player.app.document.settled.models]
    assert max(math.dist(*pair) for pair in zip(placed, SPOTS.values(), strict=True)) < 0.1

    player.use("Block")
    player.drag((10, 20, 0), (14, 23, 0))
    player.type("2.5\n")
    (block,) = player.app.scene.terrain
    assert (block.top, block.footprint.bounds) == (2.5, pytest.approx((10, 20, 14, 23), abs=0.1))


def test_corners_that_cannot_be_a_mat_are_refused(player, picker):
    for corner in ((100, 1000), (1500, 1000), (800, 100), (800, 700)):
        player.click(picker.whole.to_screen(corner))
    player.use("Put it under this table")
    assert player.reads("one corner lies inside the other three")
    assert player.app.scene.picture is None
    player.use("Clear the corners", "Put it under this table")
    assert player.app.scene.picture.corners is None
    player.press("ctrl+z")
    assert player.app.scene.picture is None


def test_the_corners_outlive_a_cancelled_question(player, picker):
    player.app.commit("a change", table(A))
    for corner in CORNERS:
        player.click(picker.whole.to_screen(corner))
    player.use("Start a table from it", "Cancel", "Start a table from it", "Don't save")
    assert sorted(player.app.scene.picture.corners) == [pytest.approx(each, abs=4) for each in sorted(CORNERS)]
