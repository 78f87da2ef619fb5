"""Changing a roll, handling models in mid-game, the usual answers, and moves that follow routes."""

from dataclasses import replace

import pytest

import tabletop
from tabletop import SceneError
from tabletop.games import layout_of, referee_of
from tabletop.play import log
from tabletop.play.game import Game
from tabletop.play.usual_answers import back_to_answerable, leads_nowhere, usual_answer
from tabletop.rules.movement.routes import reach_of
from tabletop.rules.turns.moves import why_no_room
from tabletop.scene.editing.things import deleted, put
from tabletop.scene.editing.transforms import duplicated, shifted
from tabletop.scene.marker import Marker
from tabletop.scene.shapes import Box

from ..tables import box
from .duels import STATS, by_default, duel, soldier, under_way

STAR = next(iter(STATS))
WALL = box("wall", (0.5, 4, 4), (9, 10.5))


def rolled_for_us(scene):
    return under_way(scene).choose("switch-dice")


def test_a_changed_roll_gives_what_typing_it_would():
    thrown = by_default(rolled_for_us(duel(STAR)).choose("fire", "a"))
    changed = by_default(thrown.with_roll(0, "1 1")).with_roll(1, [6, 6])
    typed = by_default(under_way(duel(STAR)).choose("fire", "a", False, {}, "1 1", "6 6"))
    assert changed.scene.everyone == typed.scene.everyone != thrown.scene.everyone
    assert sum("changed from" in line for line in changed.lines) == 2
    assert log.undone(changed.scene) == log.undone(thrown.scene)


@pytest.mark.parametrize(("number", "faces"), [(0, "7 1"), (0, "3"), (0, ""), (0, None), (9, "1 1"), (-1, "1 1")])
def test_a_roll_is_changed_only_to_faces_that_its_dice_have(number, faces):
    with pytest.raises(SceneError):
        by_default(rolled_for_us(duel(STAR)).choose("fire", "a")).with_roll(number, faces)


def test_a_model_moved_by_hand_is_logged_and_can_be_put_back_after_loading(tmp_path):
    before = under_way(duel(STAR)).scene
    tabletop.save(log.with_edit_logged(before, before.moved("b", (20, 20)), "move b"), tmp_path / "game.toml")
    game = Game.resume(tabletop.load(tmp_path / "game.toml"))
    assert game.log[-1].action == "By hand: move b"
    assert log.undone(game.scene) == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: shifted(scene, ["wall", "flag"], (1, 2)),
        lambda scene: deleted(scene, "wall", "flag"),
        lambda scene: duplicated(scene, "wall", "flag"),
        lambda scene: put(scene, replace(scene.terrain.pieces[0], shape=Box(1.0, 1.0, 1.0), traits=("low",))),
        lambda scene: put(scene, replace(scene.markers[0], size=2.0, name="Relic")),
    ],
)
def test_an_edit_to_terrain_or_markers_is_logged_and_can_be_put_back_after_loading(tmp_path, edit):
    before = put(under_way(duel(STAR, WALL)).scene, Marker("flag", (3.0, 3.0, 0.0), size=1.0))
    after = log.with_edit_logged(before, edit(before), "an edit")
    tabletop.save(after, tmp_path / "game.toml")
    game = Game.resume(tabletop.load(tmp_path / "game.toml"))
    assert game.scene == after
    assert game.log[-1].action == "By hand: an edit"
    assert log.undone(game.scene) == before


def test_an_edit_that_the_log_cannot_hold_is_left_out_of_it():
    before = under_way(duel(STAR)).scene
    taller = before.with_models(replace(before.model("b"), height=3.0))
    assert log.with_edit_logged(before, taller, "change b") is taller


@pytest.mark.parametrize(("terrain", "fires"), [((), True), ((WALL,), False)])
def test_the_usual_answer_is_to_fire_only_if_there_is_a_target(terrain, fires):
    asked = under_way(duel(STAR, *terrain)).choose("advance", "a", (5, 10.5))
    assert usual_answer(asked) is fires
    assert leads_nowhere(asked.answer(True)) is not fires
    assert back_to_answerable(asked.answer(True)).question == asked.question


def test_the_usual_target_is_the_likeliest_kill():
    game = under_way(duel(STAR, soldier(STAR, "weak", 13.5, 14, stats={"health": 1}))).choose("fire", "a")
    assert (game.question.default, usual_answer(game)) == ("b", "weak")


def test_a_place_stands_for_the_route_round_what_is_in_the_way():
    game = under_way(duel(STAR, box("post", (1, 1, 4), (7, 10.5)))).choose("run", "a", (9.5, 10.5))
    assert game.question is None
    assert game.scene.model("a").at == (9.5, 10.5, 0)


def test_there_is_room_wherever_a_route_may_end_even_with_the_rim_in_a_slope():
    scene = tabletop.load("twin-forts")
    model = scene.model("mortar")
    spots = [tuple(spot) for spot in reach_of(referee_of(scene), model, limit=3).spots.tolist() if spot[2] > 0]
    assert spots
    assert not [spot for spot in spots if why_no_room(layout_of(scene), model, spot)]
