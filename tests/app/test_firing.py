"""Firing positions, and the planner's one set of assumptions, in a real window."""

import pytest

import tabletop
from tabletop.app.game.usual_offers import able_models
from tabletop.app.planner.tool import PlanTool
from tabletop.render.marks import FloorColours, Lines
from tests.app.gaming import catch_up, game_of, skirmish, under_way
from tests.planning.test_firing import SOLDIER, WALL
from tests.tables import A, B, model, table

SKIRMISH = table(WALL, A | SOLDIER, B | SOLDIER, model("c", 20, 30) | SOLDIER)


def finished_map(player):
    tool = player.app.tool
    player.wait_for(lambda: tool.found and tool.found.cell == tool.found.step)
    player.point_at((600, 10))
    return tool.found


def test_one_key_ranks_the_spots_and_a_click_goes_there(player):
    player.sit_down_at(SKIRMISH)
    player.press("n", "w")
    finished_map(player)
    assert player.reads(" wounds on ")
    player.click((20, 30, 0.8))
    best = finished_map(player).best(1, "c")[0]
    assert player.app.tool.target == "c"
    spot = next(each for each in player.app.tool.found.found if each.shot("c") and each.cost > 3)
    player.point_at(spot.at)
    player.wait_for(lambda: sum(isinstance(mark, Lines) for mark in player.app.tool.marks()) >= 3)
    assert player.reads("At c: ")
    player.click(spot.at)
    assert (player.app.scene.model("a").at, player.ruling.target) == (spot.at, "c")
    player.press("ctrl+z", "w")
    finished_map(player)
    player.use("1")
    assert player.app.scene.model("a").at == best.at


def test_in_a_game_going_there_is_the_models_move(player):
    player.sit_down_at(under_way(skirmish("halo-flashpoint")).scene)
    mover = able_models(game_of(player))[0]
    player.app.select(mover)
    player.press("w")
    spot = next(each for each in finished_map(player).found if each.cost and each.at[1] == pytest.approx(5.25, abs=2))
    player.click(spot.at)
    catch_up(player)
    assert player.app.scene.model(mover).at == spot.at
    assert game_of(player).log[-1].action == f"{mover}: Advance"


def test_the_pages_share_their_team_their_assumptions_and_the_map(player):
    player.sit_down_at(tabletop.load("refinery"))
    player.press("h")
    tool, team = player.app.tool_of(PlanTool), player.app.scene.models[0].team
    player.use("Deploy", "Weigh the first turn")
    player.wait_for(lambda: player.reads("takes "))
    player.use("Bold")
    assert player.reads("Can do ")
    player.wait_for(lambda: any(isinstance(mark, FloorColours) for mark in tool.marks()))
    player.use("The enemy has not deployed yet")
    assert not player.reads("Can do ")
    assert not player.reads("Each enemy may move once")
    player.use("Plans")
    assert tool.assumed.question.enemies == "zone"
    player.use("The enemy has not deployed yet")
    enemy = player.app.scene.model("howler")
    player.drag("howler", (18, 26, 0))
    assert player.app.scene.model("howler") != enemy
    assert tool.page.subject.team == team
