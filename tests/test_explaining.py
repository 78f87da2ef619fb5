"""What is shown of a ruling agrees with the ruling."""

import pickle
import re
from dataclasses import replace

import pytest

from tabletop import line_of_sight
from tabletop.explain.pictures import ruling_poster
from tabletop.explain.ruling_marks import ruling_marks
from tabletop.explain.shooters_view import shooters_view
from tabletop.explain.text import ruling_text
from tabletop.explain.verdict import share_text, verdict_of
from tabletop.geometry.sight.exposure import View
from tabletop.render.marks import Label, Lines
from tabletop.rules.sight.ruling import HiddenShare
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


def inset_marks(scene, ruling, kind):
    return [mark for mark in shooters_view(scene, ruling).marks if isinstance(mark, kind)]


@pytest.mark.parametrize(
    ("rules", "piece", "part", "share", "limit"),
    [
        ("star-breach", CRATE, "its body above the feet", 51, "Over 5% is partial cover"),
        ("xenotactics-2", box("wall", (0.02, 2, 1), (17.485, 19)), "its base", 50, "Over 5% is cover"),
        ("xenotactics-0.9", box("wall", (0.02, 2, 3), (17.4, 19)), "its volume", 47, "gives no cover"),
        ("breachstorm", box("wall", (0.02, 2, 3), (17.4, 19)), "its base", 47, "No share decides cover"),
        ("halo-flashpoint", CRATE, "the target", 59, "A clear shot needs none hidden"),
        ("halo-flashpoint", box("wood", (2, 2, 4), (14, 19), "hiding"), "the target", 50, "needs none hidden"),
    ],
)
def test_the_text_and_the_inset_give_one_share_and_say_of_what(rules, piece, part, share, limit):
    scene = table(piece, A, B, rules=rules)
    ruling = line_of_sight(scene, "a", "b")
    text, (*_, label) = ruling_text(scene, ruling), inset_marks(scene, ruling, Label)
    (figure,) = set(re.findall(r"(?<!Over )\b(\d+)%", text))
    assert int(figure) == pytest.approx(share, abs=3)
    assert f"{figure}% of {part} is hidden" in text
    assert limit in text
    assert label.text == f"{figure}% of {part} hidden"
    assert share_text(ruling) in ruling_poster(scene, ruling).inset_caption


def test_the_inset_is_drawn_from_the_eye_and_tints_just_what_is_hidden():
    scene = table(CRATE, A, B)
    ruling = line_of_sight(scene, "a", "b")
    (tint,) = inset_marks(scene, ruling, Lines)
    heights = [start[2] for start, _ in tint.segments]
    assert shooters_view(scene, ruling).camera.eye == ruling.eye
    assert (min(heights), max(heights)) == pytest.approx((0.15 * 1.5, 0.9), abs=0.05)
    in_the_open = table(A, B)
    assert not inset_marks(in_the_open, line_of_sight(in_the_open, "a", "b"), Lines)


def test_a_share_from_another_point_than_the_eye_says_so():
    scene = table(box("lintel", (0.2, 6, 2), (6.7, 18, 1.47)), A, B, house_rules={"cover_judged_from": "head"})
    assert "is hidden from the head of a." in share_text(line_of_sight(scene, "a", "b"))


@pytest.mark.parametrize(
    ("seen", "words"), [(0.948, "5.2%"), (0.953, "4.7%"), (1, "a sliver"), (0.004, "nearly all"), (0, "all")]
)
def test_a_share_is_never_rounded_to_its_limit_or_to_all_or_none(seen, words):
    assert HiddenShare(View((0, 0, 0), seen, [0]), None, limit=0.05).amount == words
