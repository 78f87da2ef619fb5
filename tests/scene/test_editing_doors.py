"""Doors that are hung in doorways, groups that turn as one, and room for a new piece."""

import pytest

from tabletop.geometry.rays import hits_along
from tabletop.scene.editing.openings import add_door
from tabletop.scene.editing.piece_snapping import in_the_clear
from tabletop.scene.editing.transforms import turned_together
from tests.tables import box, model, table

WALLS = [
    box("wall", (6, 0.25, 3), (18, 18)),
    box("wall", (0.25, 6, 3), (18, 18), turn=90),
    {"id": "wall", "wall": [[21, 15], [21, 18], [15, 18]], "height": 3},
    {"id": "wall", "parts": [{"box": [3, 0.25, 2]}], "scale": [-2, 1, 1.5], "at": [18, 18], "turn": 180},
]


@pytest.mark.parametrize("wall", WALLS)
def test_a_door_fills_its_doorway(wall):
    scene = add_door(table(wall), "wall", (19, 17.875, 1))
    left, _, right, _ = scene.thing("door").footprint.bounds
    assert (left, right, scene.thing("door").top) == pytest.approx((18.25, 19.75, 2.2), abs=0.1)
    for x, z in ((18.26, 0.01), (19.74, 2.19)):
        hits = hits_along(scene.terrain.obstacles, scene.terrain.bodies, (x, 16.0, z), (x, 20.0, z))
        assert {scene.terrain.pieces[index].id for index in hits["piece"]} == {"door"}


def test_a_wall_and_its_door_turn_together():
    scene = turned_together(add_door(table(WALLS[0]), "wall", (20, 17.875, 1)), ["wall", "door"], 90)
    assert [(*each.at, each.turn) for each in scene.terrain] == [(19, 17, 0, 90), (19, 19, 0, 90)]


def test_a_new_piece_is_found_room_near_the_middle():
    scene = table(box("old", (30, 4, 1), (18, 19)), model("a", 18, 15), box("new", (4, 2, 1), (1, 1), turn=90))
    assert in_the_clear(scene, scene.thing("new")) in [(16, 14), (20, 14)]
    crowded = table(box("old", (36, 36, 1), (18, 18)), box("new", (2, 2, 1), (1, 1)))
    assert in_the_clear(crowded, crowded.thing("new")) == (18, 18)
