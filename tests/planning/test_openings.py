"""Deployments that are judged by their first turn, and the sheets that put a plan on a real table."""

import itertools
import math
from dataclasses import replace

import pypdf
import pytest

import tabletop
from tabletop.explain import sheet
from tabletop.explain.tape_list import tape_list
from tabletop.games.star_breach.constants import AREA_RADIUS
from tabletop.planning.openings import openings
from tests.planning.test_firing import SOLDIER
from tests.tables import A, box, model, table

FORCES = (
    A | SOLDIER | {"at": [6, 2]},
    model("a2", 12, 2, team="red", locked=True) | SOLDIER,
    model("b", 18, 22) | SOLDIER,
)
SKIRMISH = table(box("wall", (14, 0.5, 3), (29, 3)), *FORCES, board={"size": [36, 24]})


@pytest.mark.parametrize("enemies_deployed", [True, False])
def test_the_three_styles_differ_as_named_and_are_legal(enemies_deployed):
    cautious, balanced, bold = three = openings(SKIRMISH, "red", enemies_deployed)
    assert cautious.first_turn.taken <= balanced.first_turn.taken <= bold.first_turn.taken
    assert cautious.first_turn.dealt <= balanced.first_turn.dealt <= bold.first_turn.dealt
    assert balanced.first_turn.trade == max(each.first_turn.trade for each in three)
    assert bold.first_turn.dealt > 0
    for _, suggestion, _ in three:
        assert suggestion.scene.model("a2") == SKIRMISH.model("a2")
        assert suggestion.reasons["a2"].startswith("Pinned")
        assert not [fault for fault in tabletop.check_setup(suggestion.scene).faults if "a" in fault.ids]


def test_the_cautious_force_hides():
    cautious, *_ = openings(replace(SKIRMISH, models=SKIRMISH.models[::2]), "red")
    assert cautious.first_turn.taken == 0
    assert "no shot at it was found" in cautious.suggestion.reasons["a"]
    assert not tabletop.line_of_sight(cautious.suggestion.scene, "b", "a").visible


def test_the_three_stand_apart():
    places = [each.suggestion.scene.model("a").at for each in openings(SKIRMISH, "red")]
    assert math.dist(places[0], places[2]) > 6


def test_going_second_it_shoots_at_an_enemy_that_has_advanced():
    short = SOLDIER | {"weapons": [{"name": "Pistol", "range": 9, "attacks": 1, "damage": 3}]}
    zone = {"id": "home", "kind": "deployment", "team": "red", "outline": [[0, 0], [12, 0], [12, 4], [0, 4]]}
    scene = table(A | short | {"at": [6, 2]}, model("b", 6, 21) | SOLDIER, board={"size": [12, 30]}, zone=[zone])
    first, second = (openings(scene, "red", goes_first=each)[2].first_turn.dealt for each in (True, False))
    assert first == 0 < second


def test_a_force_spreads_out_against_a_blast():
    rockets = SOLDIER | {"weapons": [{"name": "Rockets", "range": 36, "attacks": 1, "damage": 3, "traits": ["AoE"]}]}
    pair = A | SOLDIER | {"at": [6, 2]}, model("a2", 8, 2, team="red") | SOLDIER
    scene = openings(table(*pair, model("b", 8, 22) | rockets, board={"size": [16, 24]}), "red")[1].suggestion.scene
    assert math.dist(scene.model("a").at, scene.model("a2").at) > 2 * AREA_RADIUS + 0.9


def test_with_no_enemy_it_says_so():
    with pytest.raises(tabletop.SceneError, match="enemies to meet"):
        openings(table(A), "red")


def test_a_battle_plan_is_one_page_with_readings_and_orders(tmp_path):
    sheet.write_sheet(SKIRMISH.moved("b", (12, 20)), tmp_path / "plan.pdf", team="red")
    (page,) = pypdf.PdfReader(tmp_path / "plan.pdf").pages
    text = " ".join(page.extract_text().split())
    assert '5 1/2" from left' in text
    assert "wounds on b" in text


def test_the_set_up_sheet_gives_sizes_and_windows_and_no_number_covers_another():
    window = {"along": 2, "width": 1, "sill": 3.5, "height": 1.25}
    (wall,) = tape_list(table({"wall": [[4, 4], [10, 4]], "height": 5, "openings": [window]}))
    assert wall.remarks == '6" x 1/4" x 5"; wall 6" long; window 1" x 1 1/4", sill 3 1/2", 2" along'
    taped = tape_list(scene := tabletop.load("overgrown-temple"))
    places = sheet._plan(scene, taped, taped, 500)._numbers
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) >= 11
