"""A quick dispute's windows on any floor, and the readings that stay with its scene."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop
from tabletop import SceneError
from tabletop.cli import main
from tabletop.explain.readings import reading_lines
from tabletop.files.format.dispute import dispute_table, read_dispute
from tabletop.files.importers.dispute import dispute_scene, is_as_read
from tabletop.games import schemas
from tabletop.scene.dispute import Dispute, Figure, Obstacle

WINDOW = Obstacle(kind="window", touching="shooter")
UPSTAIRS = Dispute("star-breach", 12, (WINDOW,), Figure(standing_on="75mm"))


def scene_of(dispute=UPSTAIRS, **changes):
    return dispute_scene(replace(dispute, obstacles=(replace(dispute.obstacles[0], **changes),)), schemas())


@pytest.mark.parametrize("changes", [{}, {"kind": "doorway"}, {"touching": None, "along": 0.5}, {"sill": 3.6}])
def test_a_shooter_upstairs_sees_out(changes):
    assert tabletop.line_of_sight(scene_of(**changes), "shooter", "target").visible


def test_an_opening_has_the_sizes_that_were_read():
    wall = scene_of(sill="5 1/2", opening_width=2, opening_height=0.5, width=7).terrain.pieces[-1]
    assert (wall.shape.openings, wall.top) == (((3.5, 2, 5.5, 0.5),), 6.5)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"sill": 0.9}, "below the floor"),
        ({"height": 3}, "not below the top"),
        ({"opening_width": 5, "width": 4}, "does not fit"),
        ({"kind": "crate", "sill": 1}, "only with a window"),
    ],
)
def test_an_opening_that_makes_no_sense(changes, words):
    with pytest.raises(SceneError, match=f"obstacle 1: .*{words}"):
        scene_of(**changes)


def test_every_reading_is_shown_with_its_number_and_the_distance_says_how_it_ran():
    scene = scene_of(replace(UPSTAIRS, distance=5, shooter=Figure(standing_on=3), direct=True))
    distance, *_, window = reading_lines(scene)
    assert '5" direct (so 4" level)' in distance
    assert 'sill 3.9" (usual) above the table' in window


@pytest.mark.parametrize("rules", schemas())
def test_the_readings_stay_with_the_scene_and_it_is_no_deployment(tmp_path, rules):
    scene = scene_of(replace(UPSTAIRS, rules=rules, distance=3))
    tabletop.save(scene, tmp_path / "dispute.toml")
    again = tabletop.load(tmp_path / "dispute.toml")
    assert again.dispute == scene.dispute
    assert is_as_read(again, schemas())
    assert not is_as_read(again.moved("target", (1, 1)), schemas())
    assert not any(tabletop.check_setup(again).to_dict().values())


def test_one_reading_is_corrected_on_the_command_line(tmp_path, capsys):
    tabletop.save(scene_of(), file := tmp_path / "dispute.toml")
    with pytest.raises(SystemExit):
        main(["dispute", "--from", str(file), "--distance", "20", "--json", "-o", str(file)])
    assert json.loads(capsys.readouterr().out)[0]["distance"] > 20
    assert tabletop.load(file).dispute.obstacles == (WINDOW,)


@given(
    st.sampled_from([*dispute_table(UPSTAIRS)]),
    st.recursive(
        st.booleans() | st.floats() | st.text(),
        lambda it: st.lists(it) | st.dictionaries(st.sampled_from(["sill", "kind", "height"]), it),
        max_leaves=4,
    ),
)
def test_damaged_readings_make_a_table_or_are_refused(key, value):
    try:
        outcome = len(dispute_scene(read_dispute(dispute_table(UPSTAIRS) | {key: value}, ""), schemas()).models) == 2
    except SceneError as error:
        outcome = bool(str(error))
    assert outcome
