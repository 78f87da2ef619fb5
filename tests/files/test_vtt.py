"""Universal VTT maps."""

import json
import math

import pytest
import shapely

import tabletop
from tabletop.files.importers.any_file import import_into
from tabletop.scene import parsers
from tabletop.scene.picture import straightened
from tests.files.foreign_files import SCHEMA, imported, line, reloaded, sees, vtt_map, vtt_picture, write_vtt
from tests.tables import A, table

LEFT, RIGHT = (2, 5.5), (6, 5.5)


def test_walls_are_moved_by_the_origin_turned_over_and_cut_to_the_map(tmp_path):
    scene = imported(write_vtt(tmp_path)).scene
    assert (scene.board.width, scene.board.depth) == (10, 8)
    spans = sorted(tuple(round(side, 3) for side in piece.footprint.bounds) for piece in scene.terrain)
    assert spans == [(3.95, 0, 4.05, 5), (3.95, 5, 4.05, 6), (3.95, 6, 4.05, 8)]
    assert scene.thing("door-1").footprint.bounds[1] == 5


@pytest.mark.parametrize("closed", [True, False])
def test_only_a_shut_door_blocks(tmp_path, closed):
    scene = imported(write_vtt(tmp_path, portals=[{"bounds": line((24, 12), (24, 13)), "closed": closed}])).scene
    assert sees(reloaded(scene, tmp_path / "inn.toml"), LEFT, RIGHT) is not closed


def test_a_door_drawn_over_an_unbroken_wall_cuts_it(tmp_path):
    portals = [{"bounds": line((24, 12), (24, 13)), "closed": False}]
    scene = imported(write_vtt(tmp_path, line_of_sight=[line((24, 0), (24, 40))], portals=portals)).scene
    assert sees(scene, LEFT, RIGHT)
    assert not sees(scene, (3, 2), (5, 2))


def test_two_point_lines_make_one_room_with_no_leak_at_its_corners(tmp_path):
    corners = [(22, 12), (25, 12), (25, 15), (22, 15)]
    walls = [line(corners[side], corners[side - 1]) for side in range(4)] + [line((90, 90), (95, 95)), line((23, 13))]
    scene = imported(write_vtt(tmp_path, format=0.2, line_of_sight=walls, portals=[], image="")).scene
    assert (len(scene.terrain), scene.picture) == (1, None)
    assert not sees(scene, (4, 4), (6, 2))


def test_objects_block_and_a_map_may_have_no_walls(tmp_path):
    pillar = line((23, 11), (25, 11), (25, 14), (23, 14), (23, 11))
    found = imported(write_vtt(tmp_path, line_of_sight=None, portals=[], objects_line_of_sight=[pillar]), height="2in")
    assert (found.ids, found.scene.thing("object-1").top) == (("object-1",), 2)
    assert not sees(found.scene, LEFT, RIGHT)


def test_a_cave_wall_may_have_more_points_than_one_piece_can(tmp_path, monkeypatch):
    monkeypatch.setattr(parsers, "MOST_POINTS", 20)
    cave = [(25 + 3 * math.cos(step / 9), 14 + 3 * math.sin(step / 9)) for step in range(50)]
    scene = imported(write_vtt(tmp_path, line_of_sight=[line(*cave)], portals=[])).scene
    assert [len(piece.shape.points) for piece in scene.terrain] == [20, 20, 12]
    assert shapely.union_all([piece.footprint for piece in scene.terrain]).geom_type == "Polygon"


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
def test_the_top_of_its_picture_is_furthest_away_and_is_saved_beside_the_scene(tmp_path, kind):
    scene = reloaded(imported(write_vtt(tmp_path, image=vtt_picture(kind))).scene, tmp_path / "inn.toml")
    mat = straightened(scene.board, 100)
    assert (scene.picture.file.parent, mat.size) == (tmp_path, (100, 80))
    assert mat.getpixel((50, 5))[0] > 200 > mat.getpixel((50, 75))[0]


def test_a_map_added_to_a_larger_table_keeps_its_scale(tmp_path):
    mat = straightened(import_into(table(A), write_vtt(tmp_path), SCHEMA).scene.board, 360)
    assert [mat.getpixel((50, 360 - y)) for y in (10, 70, 90)] == [(0, 0, 255), (255, 0, 0), (128, 128, 128)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        (json.dumps(vtt_map())[:-20], "is cut off"),
        ("solid ruin", "not JSON"),
        ("{}", "resolution is missing"),
        (json.dumps(vtt_map(image=vtt_picture()[:120])), "image: .*cut off"),
        (json.dumps(vtt_map(line_of_sight=[line((1, 2), (math.nan, 3))])), "line_of_sight: x: nan"),
        (json.dumps(vtt_map(resolution={"map_size": {"x": 900, "y": 8}})), "map_size is 900 x 8"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_map_is_refused_with_its_name_and_the_cause(tmp_path, content, words):
    (tmp_path / "inn.uvtt").write_text(content)
    with pytest.raises(tabletop.SceneError, match=f"inn.uvtt.*{words}"):
        imported(tmp_path / "inn.uvtt")
