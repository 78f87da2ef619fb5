"""A few tape readings make a scene."""

import pytest
import shapely

import tabletop
from tabletop.files.importers.dispute import OBSTACLE_KINDS, SHOOTER, TARGET, Dispute, Figure, Obstacle, dispute_scene
from tabletop.games import schemas
from tabletop.scene.presets import MODEL_PRESETS
from tests.files.foreign_files import reloaded


def scene_of(*obstacles, rules="star-breach", distance=12, **figures):
    return dispute_scene(Dispute(rules, distance, obstacles, **figures), schemas())


def ruling(scene):
    return tabletop.line_of_sight(scene, SHOOTER, TARGET, accuracy=0.125)


def on_tape(scene, piece):
    """Its nearest and furthest along the tape, and its leftmost and rightmost as the shooter sees it."""
    shooter, (near, right, far, left) = scene.model(SHOOTER), piece.footprint.bounds
    x, y = shooter.at[0] + shooter.base[0] / 2, shooter.at[1]
    return pytest.approx((near - x, far - x, y - left, y - right), abs=0.002)


@pytest.mark.parametrize("rules", schemas())
def test_a_wall_across_the_tape_blocks_both_ways_in_every_game(tmp_path, rules):
    scene = reloaded(scene_of(Obstacle(6, 0, 3, width=9), rules=rules), tmp_path / "dispute.toml")
    assert not ruling(scene).visible
    assert not tabletop.line_of_sight(scene, TARGET, SHOOTER).visible
    assert ruling(scene_of(Obstacle(6, 5, 3), rules=rules)).visible


def test_the_distance_is_from_base_to_base():
    assert ruling(scene_of(distance="30,48cm", target=Figure("bike"))).distance == pytest.approx(12, abs=0.005)


@pytest.mark.parametrize(
    ("obstacle", "place"),
    [
        (Obstacle(5, 1), (5, 5.25, -1, 3)),
        (Obstacle(5, -1, side_to_edge=True), (5, 5.25, -5, -1)),
        (Obstacle(5, 0.5, kind="Container", side_to_edge=True), (5, 7.5, 0.5, 5.5)),
        (Obstacle(touching=TARGET, width=2, depth=1), (11, 12, -1, 1)),
        (Obstacle(touching=SHOOTER, kind="pillar"), (0, 1, -0.5, 0.5)),
        (Obstacle(2, kind="ruin-hall"), (2, 7, -4, 4)),
    ],
)
def test_an_obstacle_lies_where_the_tape_says(obstacle, place):
    scene = scene_of(obstacle)
    assert on_tape(scene, scene.terrain.pieces[0]) == place


@pytest.mark.parametrize("kind", OBSTACLE_KINDS)
def test_every_kind_takes_the_height_given(kind):
    assert scene_of(Obstacle(3, height=2, kind=kind)).terrain.pieces[0].top == pytest.approx(2)


@pytest.mark.parametrize(("height", "visible", "close_call"), [(1, True, False), (1.35, True, True), (2, False, False)])
def test_a_wall_about_head_high_is_a_close_call(height, visible, close_call):
    found = ruling(scene_of(Obstacle(6, 0, height)))
    assert (found.visible, found.to_dict()["close_call"]) == (visible, close_call)


def test_standing_on_something_sees_over_a_wall():
    scene = scene_of(Obstacle(6, 0, 2), shooter=Figure(standing_on=3))
    assert (scene.model(SHOOTER).at[2], ruling(scene).visible, list(ruling(scene).warnings)) == (3, True, [])


@pytest.mark.parametrize("preset", MODEL_PRESETS)
def test_the_board_grows_to_hold_a_long_shot(preset):
    scene = scene_of(distance=70, target=Figure(preset))
    board = scene.board.outline
    assert all(board.contains(shapely.Point(each.at).buffer(each.base[0] / 2)) for each in scene.models)


@pytest.mark.parametrize(
    ("obstacle", "words"),
    [
        (Obstacle(), "how far along"),
        (Obstacle(20), "beyond the target"),
        (Obstacle(side=9, touching=TARGET), "too far to the side"),
        (Obstacle(3, kind="wal"), "Did you mean 'wall'"),
        (Obstacle(3, height=0), "height: .*positive"),
    ],
)
def test_readings_that_make_no_sense_are_refused(obstacle, words):
    with pytest.raises(tabletop.SceneError, match=f"obstacle 1: .*{words}"):
        scene_of(obstacle)
