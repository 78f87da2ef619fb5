"""Star Breach's scenarios, each laid out by the program and scored as the book says."""

from dataclasses import replace

import pytest

from tabletop.planning.scenarios import with_scenario

from .switching_off import shows, shows_each
from .test_star_breach_skills import GAME, KILL, duel, foe, friend
from .trials import opened, play


def laid_out(scenario, a="", b="", *others, at=None):
    scene = with_scenario(duel(a, b, *others), scenario)
    return scene.moved("a", at) if at else scene


def ended(game, **answers):
    """The battle after its sixth turn."""
    scene = game.game.scene
    last = play(scene, round=6, phase="special actions", lists=scene.game.lists, team_counters=scene.game.team_counters)
    return last.do("pass", None, **answers)


def deployed(game, dice=""):
    return game.do("finish-deploying", None).do("finish-deploying", None, dice, whose="red")


@shows(GAME, "A typical battle")
def test_a_typical_battle_lasts_six_turns():
    results = (play(laid_out("battle"), round=turn, phase="special actions").do("pass", None) for turn in (5, 6))
    assert [each.game.result is not None for each in results] == [False, True]


@shows_each(
    GAME,
    {"Secure the Sectors": ("secure-the-sectors", 30), "Secure the Sectors, for three": ("secure-the-sectors-3", 15)},
)
def test_the_far_middle_sector(rule, scenario, points):
    others = [friend(team="green", at=(30, 15))] * scenario.endswith("3")
    assert opened(laid_out(scenario, "", "", *others, at=(18, 30)), "6,4" + ",2" * len(others)).score("red") == points


@shows_each(
    GAME,
    {
        "Fight to the Center": ("fight-to-the-center", 50 + 5 + 10),
        "Fight to the Center, for three": ("fight-to-the-center-3", 50 + 10 + 15),
        "Fight to the Center, for four": ("fight-to-the-center-4", 50 + 10 + 15),
    },
)
def test_an_alpha_a_soldier_and_a_specialist_nearest_the_center(rule, scenario, points):
    others = (
        friend(at=(18, 20)),
        friend("specialist", (18, 16), "e"),
        friend(at=(1, 1), id="f"),
        foe(),
        foe("specialist", (30, 30), "g"),
    )
    game = ended(play(laid_out(scenario, "alpha", "alpha", *others, at=(18, 18))))
    assert game.game.result == {"winners": ["red"], "score": {"red": points, "blue": 0}}


class TestRescueMission:
    @shows(GAME, "Rescue Mission")
    def test_the_pilot_wanders_and_his_carrier_only_runs_at_minus_two(self):
        game = deployed(opened(laid_out("rescue-mission", at=(18, 10)), "6,1"), "6")
        assert game.shown.markers[0].at == (18, 15, 0)
        game = game.do("run", move=[18, 14.2]).do("down", "b", whose="red")
        assert (game.stat("a", "initiative"), game.offers()) == (1, ["Run", "Down"])
        game = game.do("run", move=[18, 5]).do("down", "b", whose="red").do("run", move=[18, 0.5])
        assert game.game.result["score"] == {"red": 75, "blue": 0}

    def test_the_other_side_captures_him_for_60_or_from_turn_four_kills_him_for_15(self):
        scene = laid_out("rescue-mission", "alpha", at=(18, 10))
        assert not any("pilot" in each for each in play(scene, round=3).offers())
        assert play(scene, round=4).do("kill-the-pilot").score("red") == 15
        near_home = replace(scene, markers=(replace(scene.markers[0], at=(18, 1.2, 0)),))
        assert play(near_home).do("run", move=[18, 0.5]).score("red") == 60


@shows(GAME, "Extermination Order")
def test_a_secret_mission_scores_60_and_a_right_guess_15():
    game = deployed(opened(laid_out("extermination-order", "", "", foe()), "6,1"))
    assert game.do("look-at-secret", None).was_asked("you must kill")
    half = "kill half of the enemy's soldiers, specialists aside"
    game = play(game.game.scene, lists={"red's secret": (half,), "blue's secret": (half,)}).do(
        "fire", whom="b", dice=KILL
    )
    assert ended(game, mission=half).game.result["score"] == {"red": 40 + 60 + 15, "blue": 15}


@shows(GAME, "Search and Destroy")
def test_the_bomber_goes_down_against_the_enemys_drop_for_75_and_keeps_from_its_own():
    game = deployed(opened(laid_out("search-and-destroy", at=(18, 34.4)), "6,1"))
    assert game.do("down").game.result["score"] == {"red": 75, "blue": 0}
    with pytest.raises(AssertionError, match="own supply drop"):
        play(laid_out("search-and-destroy", at=(18, 8))).do("run", move=[18, 3])


@shows(GAME, "Intel Retrieval")
def test_intel_scores_25_for_the_centerpiece_carried_off_10_for_another_and_45_for_three():
    scene = laid_out("intel-retrieval", "", "", friend(at=(9, 10)), at=(18, 5))
    held = tuple(replace(each, carried_by="a") if each.id in ("intel-1", "intel-3") else each for each in scene.markers)
    game = play(replace(scene, markers=held)).do("run", move=[18, 0.5], leave=True, whose="red")
    assert (game.score("red"), game["a"].off_table) == (35, "reserve")
    assert game.do("run", "c", move=[9, 12.2]).score("red") == 35 + 45


@shows(GAME, "Sunstone Solstice")
def test_the_first_shard_scores_30_and_brings_more_worth_15():
    game = play(laid_out("sunstone-solstice", at=(18, 12))).do("run", move=[18, 17.2], dice="2")
    assert (game.score("red"), len(game.shown.markers)) == (30, 2)
    x, y, _ = game.shown.markers[0].at
    assert game.by_hand("put-anywhere", "b", [x, y]).do("run", "b", move=[x, y]).score("blue") == 15


@shows(GAME, "Steal the Beacon")
def test_the_beacon_scores_10_while_held_and_50_at_any_edge():
    game = play(laid_out("steal-the-beacon", {"stats": {"move": 9}}, at=(18, 12))).do("run", move=[18, 17.2])
    assert game.score("red") == 10
    assert game.do("down", "b", whose="red").do("run", move=[0.5, 17.2]).game.result["score"]["red"] == 50


@shows(GAME, "Mech Graveyard")
def test_a_wreck_found_sound_on_a_five_is_started_by_a_mend_and_scores():
    game, mech = play(laid_out("mech-graveyard", "", "", foe(at=(30, 5)), at=(12, 11))), "red-junkyard-mech"
    assert len(game.do("down", dice="4").shown.markers) == 7
    game = game.do("down", dice="5").do("down", "b").do("down", "d", whose="red").do("mend", whose="red")
    assert game[mech].stats == {"move": 6, "initiative": 4, "health": 8, "armor": 5}
    assert game.do("fire", mech, dice=f"{KILL},{KILL}", whom="b").score("red") == 40 + 15
    assert game.by_hand("put-anywhere", mech, [5, 5]).do("run", mech, move=[1, 5]).game.result["score"]["red"] == 50


@shows(GAME, "Secret Objectives")
def test_each_secret_objective_scores_75():
    others = [friend(team=team, id=team, at=(30, y)) for team, y in (("green", 5), ("pink", 15), ("teal", 25))]
    scene = laid_out("secret-objectives-5", "alpha", "", *others, at=(18, 35.5))
    secrets = {
        "red's secret": ("end with a soldier on the edge opposite your own",),
        "blue's secret": ("end nearest to the center",),
        "green's secret": ("end with your alpha unhurt",),
        "pink's secret": ("wound every soldier of one warband that is wiped out",),
    }
    game = play(scene, "pink", lists=secrets).do("fire", "pink", whom="teal", dice=KILL)
    assert ended(game).game.result["score"] == {
        "red": 40 + 75,
        "blue": 40 + 75,
        "green": 40,
        "pink": 40 + 75,
        "teal": 0,
    }
