"""The whole board is clear of the panels, and the arrow keys move things the way they point on the screen."""

import numpy as np
import pytest

from tabletop.app.viewpoint import PANEL_WIDTH, Gaze, Viewpoint

from ..tables import table


@pytest.mark.parametrize("degrees", [0, 80, 170, 275, -100])
@pytest.mark.parametrize("is_eye_view", [False, True])
def test_a_nudge_goes_right_or_away_on_the_screen(degrees, is_eye_view):
    viewpoint = Viewpoint.over(table(), (1280, 720))
    viewpoint.orbit = viewpoint.orbit.turned(180 if is_eye_view else degrees, 0)
    viewpoint.gaze = Gaze(degrees, -10) if is_eye_view else None
    camera = viewpoint.gaze.camera((9, 9, 1)) if is_eye_view else viewpoint.orbit.camera
    right, _, ahead = camera.axes
    assert np.dot(viewpoint.nudge(1, 0), right[:2]) > 0.09
    assert np.dot(viewpoint.nudge(0, 1), ahead[:2]) > 0.03


@pytest.mark.parametrize("board", [(36, 36), (72, 48), (24, 48)])
@pytest.mark.parametrize("size", [(1280, 720), (800, 500), (1920, 1080)])
@pytest.mark.parametrize("from_above", [False, True])
def test_every_corner_is_drawn_and_picked_between_the_panels(board, size, from_above):
    scene = table(board={"size": list(board)})
    viewpoint = Viewpoint.over(scene, size)
    viewpoint.show_whole(scene, from_above)
    camera = viewpoint.orbit.camera
    for corner in [(x, y, 0) for x in (0, board[0]) for y in (0, board[1])]:
        pixel, clipped = camera.pixel_of(corner, size), camera.matrix(size) @ (*corner, 1)
        assert 80 < pixel[0] < size[0] - PANEL_WIDTH
        assert (clipped[0] / clipped[3] + 1) * size[0] / 2 == pytest.approx(pixel[0])
        assert np.cross(camera.direction_at(pixel, size), np.subtract(corner, camera.eye)) == pytest.approx(0, abs=1e-9)
