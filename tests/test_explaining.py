"""What is shown of a ruling agrees with the ruling."""

import pickle
from dataclasses import replace

import pytest

from tabletop import line_of_sight
from tabletop.explain.ruling_marks import ruling_marks
from tabletop.explain.verdict import verdict_of
from tabletop.render.marks import Label
from tests.tables import A, B, box, model, table

WOOD = box("wood", (4, 6, 4), (18, 18), "hiding")
CRATE = box("crate", (0.5, 3, 0.9), (17.25, 18), "low")


@pytest.mark.parametrize(
    ("rules", "piece", "word"),
    [
        ("breachstorm", WOOD, "Obscured"),
        ("breachstorm", CRATE, "In cover"),
        ("halo-flashpoint", CRATE, "No clear shot"),
    ],
)
def test_protection_is_called_what_the_game_calls_it(rules, piece, word):
    scene = table(piece, A, B, rules=rules)
    assert verdict_of(scene, line_of_sight(scene, "a", "b")).word == word


def test_a_blocked_line_stops_at_the_named_blocker_and_misses_what_only_hides_a_part():
    scene = table(box("post", (0.2, 0.3, 3), (8, 18)), box("wall", (0.5, 6, 3), (14, 18)), A, B)
    ruling = line_of_sight(scene, "a", "b")
    (cross,) = (mark for mark in ruling_marks(scene, ruling) if isinstance(mark, Label))
    assert ruling.blocked_by == ("wall",)
    assert cross.at[0] == pytest.approx(13.75)
    assert abs(cross.at[1] - 18) > 0.01


@pytest.mark.parametrize(
    ("rules", "keys", "meant"),
    [
        ("xenotactics-2", {"keywords": ["invisible"]}, ["invisibility"]),
        ("star-breach", {"keywords": ["mechs"], "status": ["dwon"]}, ["mech", "down"]),
        ("star-breach", {"keywords": ["mech", "veteran"], "status": ["down", "stunned"]}, []),
    ],
)
def test_a_word_that_is_nearly_a_rules_is_queried(rules, keys, meant):
    warnings = line_of_sight(table(A, model("b", 18, 18, **keys), rules=rules), "a", "b").warnings
    assert [warning.split("'")[-2] for warning in warnings] == meant


def test_a_scene_can_be_sent_to_another_process_after_it_has_been_ruled_on():
    scene = replace(table(CRATE, A, B), name="Sent")
    ruling = line_of_sight(scene, "a", "b")
    assert line_of_sight(pickle.loads(pickle.dumps(scene)), "a", "b") == ruling


def test_a_model_on_a_hillside_draws_no_warning_though_its_rim_digs_in():
    cone = {"id": "hill", "parts": [{"cylinder": [6, 3], "taper": 0.1}], "at": [18, 20], "traits": ["hill"]}
    scene = table(cone, A, B)
    assert scene.model("b").at[2] > 1
    assert line_of_sight(scene, "a", "b").warnings == ()
