"""The arrow keys move things the way they point on the screen."""

import numpy as np
import pytest

from tabletop.app.viewpoint import Gaze, Viewpoint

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
