"""Labels keep clear of each other and of panels, however they crowd."""

import random
from itertools import combinations

import pytest
import shapely

from tabletop.render.label_layout import LabelLayout


def are_apart(*boxes):
    shapes = [shapely.box(left, top, left + width, top + height) for left, top, width, height in boxes]
    return not any(one.intersection(other).area for one, other in combinations(shapes, 2))


@pytest.mark.parametrize("seed", range(20))
def test_a_crowd_of_labels_beside_a_panel_all_stay_readable(seed):
    draw, panel = random.Random(seed).randint, (0, 200, 300, 60)
    layout = LabelLayout((800, 600), [panel], [])
    boxes = [layout.place((draw(200, 400), draw(240, 340)), (draw(40, 160), 20)) for _ in range(15)]
    assert are_apart(panel, *boxes)


def test_a_label_steps_aside_from_a_model_that_stands_behind_its_own():
    behind = (380, 270, 15, 30)
    alone, crowded = (LabelLayout((800, 600), [], bodies).place((400, 300), (60, 20)) for bodies in ([], [behind]))
    assert (are_apart(alone, behind), are_apart(crowded, behind)) == (False, True)


def test_a_label_with_no_room_over_its_model_stays_beside_it():
    layout = LabelLayout((800, 600), [(0, 0, 800, 270)], [])
    _, (left, top, _, height) = (layout.place((400, 300), (100, 20)) for _ in range(2))
    assert 400 < left < 420
    assert top < 300 < top + height


def test_a_name_does_not_hide_a_count_of_wounds():
    layout = LabelLayout((800, 600), [], [])
    assert are_apart(layout.fix((400, 290), (30, 16)), layout.place((400, 300), (100, 20)))
