"""The missions and the campaign of Xenotactics 0.9.8."""

from dataclasses import replace

import pytest

from tabletop.files.rosters import roster_edits
from tabletop.files.rosters.roster_file import roster_text
from tabletop.games import RULESETS
from tabletop.planning.scenarios import with_scenario
from tabletop.rules.campaign import take
from tabletop.rules.muster import mustered

from ..rosters import objections_to, parse_roster, total_of
from .switching_off import shows
from .trials import Book, opened
from .xenotactics import FIRST, active

book = Book(FIRST)
STAND_INS = book.friend("", (2, 2)), book.foe({"cost": 50}, (46, 34))


def begun(scenario, a_at=(4.5, 10.5), dice="9,2", **answers):
    """Red plays first. Blue has the dearer warband, so it defends only if it bids."""
    scene = with_scenario(book.duel("", "", *STAND_INS), scenario).moved("a", a_at)
    game = opened(scene, dice, first=True, **answers)
    return game.do("finish-deploying", None).do("finish-deploying", None, **answers)


def defended(scenario, a_at=(4.5, 10.5), **answers):
    return begun(scenario, a_at, "", bid=("none", "d"), **answers)


def after_turns(game, count):
    for _ in range(count):
        if active := game.game.state.active:
            game = game.do("end-activation", active[0], force=True)
        game = game.do("pass", None)
    return game


def without(game, *ids):
    for id in ids:
        game = game.by_hand("take-off-the-table", id, "killed")
    return game


@shows(FIRST, "Mission table")
def test_a_three_on_the_mission_table_is_capture():
    assert len(begun("mission-table", dice="3,9,2").shown.terrain) == 3


@shows(FIRST, "Encounter")
def test_an_encounter_is_not_won_by_holding_ground():
    scene = replace(with_scenario(book.duel("", "", book.friend("", (24, 18))), "capture"), scenario="encounter")
    game = (
        opened(scene.moved("a", (30.4, 22.8)), "9,2", first=True)
        .do("finish-deploying", None)
        .do("finish-deploying", None)
    )
    assert (game.score("red"), without(game, "b").game.result["winners"]) == (0, ["red"])


@shows(FIRST, "Capture")
def test_two_hiding_zones_held_for_three_turns_win():
    scene = with_scenario(book.duel("", "", book.friend("", (24, 18))), "capture").moved("a", (30.4, 22.8))
    game = opened(scene, "9,2", first=True).do("finish-deploying", None).do("finish-deploying", None)
    assert [piece.traits for piece in game.shown.terrain] == [("hiding",)] * 3
    assert after_turns(game, 4).game.result == {"winners": ["red"], "score": {"red": 3, "blue": 0}}


@shows(FIRST, "Secret targets")
def test_the_loser_scores_for_noted_models():
    assert without(begun("secret-targets"), "a", "b", "d").game.result["score"] == {"red": 3, "blue": 1}


@shows(FIRST, "Assassination")
def test_the_last_champion_must_last_three_turns():
    game = without(begun("assassination"), "b")
    assert after_turns(game, 5).game.result["score"] == {"red": 3, "blue": 0}
    assert without(game, "a").game.result["score"] == {"red": 1, "blue": 1}


@shows(FIRST, "Bidding to defend", "Defender's countdown and 2 points")
@pytest.mark.parametrize("scenario", ["rescue", "sabotage", "raid"])
def test_the_higher_bid_defends_for_five_turns(scenario):
    game = defended(scenario)
    assert (game["d"].off_table, game.game.team, after_turns(game, 8).game.result) == ("absent", "red", None)
    assert after_turns(game, 9).game.result == {"winners": ["blue"], "score": {"red": 0, "blue": 2}}


def test_objectives_go_to_the_side_of_whoever_defends():
    game = begun("rescue", dice="")
    assert (game.said("red defends"), game.shown.markers[0].at[:2], game.game.team) == (True, (24, 8), "blue")


@shows(FIRST, "Rescue", "Hostage")
def test_the_hostage_is_freed_and_walks_off():
    game = defended("rescue", (24, 7), move_them=True, where=[24, 6]).do("activate").do("release the hostage (1)")
    assert (game.score("red"), game.game.state.counters["countdown"]) == (1, 10)
    game = game.do("end-activation").do("activate", "red-hostage")
    assert game["red-hostage"].counters["action points"] == 2
    game = game.do("move", "red-hostage", move=[24, 2]).do("move", "red-hostage", move=[24, 0.5])
    assert game.game.result == {"winners": ["red"], "score": {"red": 3, "blue": 2}}


@shows(FIRST, "Sabotage")
def test_the_bomb_goes_off_or_is_defused():
    game = defended("sabotage", (14, 26), bomb="a").do("activate").do("plant the bomb (3)")
    assert (game.game.team, after_turns(game, 4).game.result["score"]) == ("blue", {"red": 3, "blue": 2})
    beside = replace(game.game, scene=game.shown.moved("b", (15, 26)), action=None)
    defused = type(game)(beside).do("activate", "b").do("defuse the bomb (2)", "b")
    assert defused.game.result["score"] == {"red": 2, "blue": 3}


def test_a_fallen_carrier_drops_the_bomb():
    assert without(defended("sabotage", bomb="a"), "a").shown.markers[0].at[:2] == (4.5, 10.5)


def test_standing_on_two_raid_tokens_scores_nothing():
    scene = with_scenario(book.duel("", "", book.friend("", (36, 28))), "raid").moved("a", (12, 28))
    game = opened(scene, bid="none").do("finish-deploying", None).do("finish-deploying", None)
    assert after_turns(game, 2).game.state.team_counters["red"]["victory points"] == 0


@shows(FIRST, "Raid")
def test_a_raid_token_scores_and_buys_time():
    game = defended("raid", (12, 27)).do("activate").do("take the raid token (1)")
    assert (game.score("red"), game.game.state.counters["countdown"], len(game.shown.markers)) == (1, 7, 2)


# The campaign

COSTING = RULESETS[FIRST].costing


def after(roster, title, *answers):
    """The roster after that step. Dice are among the answers."""
    step, options = COSTING.campaign_steps(roster)[title], []
    for answer in answers:
        options.append(take(step, roster, options, real_dice=True).question.option(answer))
    progress = take(step, roster, options, real_dice=True)
    assert progress.question is None, progress.question.text
    return progress.roster


def warband():
    """Two terrans of 37 gc, with 26 gc to spend."""
    return after(
        replace(book.roster("Terrans", 'profile = "Terrans"\nname = "T"\ncount = 2'), limit=100), "Begin a campaign"
    )


def credits(roster):
    return roster.limit - total_of(roster)


def injured(*answers, roster=None):
    return after(roster or warband(), "Record a mission", "a draw", 0, "T 1", "nobody else", 10, "6", *answers)


@shows(FIRST, "Reputation", "Mission rewards", "Experience points")
@pytest.mark.parametrize(
    ("outcome", "rival", "reputation", "reward"),
    [
        ("won", 10, 11, 50),
        ("won", 12, 12, 100),
        ("lost", 12, 9, 50),
        ("lost", 9, 8, 25),
        ("won a free-for-all", 9, 11, 150),
    ],
)
def test_what_a_mission_brings(outcome, rival, reputation, reward):
    roster = after(warband(), "Record a mission", outcome, 2, "nobody else", rival, "3 8")
    assert (roster.campaign.reputation, credits(roster), roster.campaign.experience) == (reputation, 26 + reward, 8)


@shows(FIRST, "Injury table")
def test_an_eight_costs_two_inches_and_a_six_nothing():
    assert [injured(*it).members[0].figure.stats["move"] for it in (["8", "move"], ["6"])] == [2, 4]


@shows(FIRST, "Madness table", "Doomed")
def test_a_doomed_model_takes_the_worse_of_two_dice():
    doomed = injured("9", "7")
    assert doomed.members[0].figure.keywords == ("doomed",)
    gone = injured("1 9", "10", roster=doomed)
    assert ([each.name for each in gone.members], credits(gone)) == (["T 2"], 26 + 50)


@shows(FIRST, "Missing in action table")
def test_a_prisoner_stays_at_home_until_it_is_ransomed():
    roster = injured("10", "4")
    assert [each.name for each in mustered(book.duel(), roster, "red", RULESETS[FIRST], True).tray] == ["T 2"]
    freed = after(roster, "Settle a prisoner's fate", "ransomed", 20, 1)
    assert (credits(freed), freed.campaign.reputation, freed.members[0].career.is_prisoner) == (31, 9, False)


@shows(FIRST, "Gaining levels", "Level up table and stat limits")
def test_a_second_level_costs_six_experience():
    keen = after(injured("1"), "Level up", "T 1", "8")
    assert (keen.members[0].figure.stats["attack"], keen.members[0].career.level, keen.campaign.experience) == (7, 2, 0)
    healer = after(injured("1"), "Level up", "T 1", "2", "Healer")
    assert (credits(healer), objections_to(healer)) == (51 - (24 - 6), [])


@shows(FIRST, "Recruiting and trading")
def test_a_veteran_buys_weapons_but_no_abilities():
    armed = roster_edits.given_item(injured("1"), 0, "weapons", "Autopistol")
    assert (credits(armed), objections_to(armed)) == (51 - 18, [])
    assert objections_to(roster_edits.given_item(armed, 0, "gear", "Healer")) == [
        "T 1 can gain healer only with a level."
    ]


def test_a_campaign_is_kept_in_the_roster_file():
    roster = injured("10", "4")
    again = parse_roster(roster_text(roster), "")
    assert (again.campaign, again.members) == (roster.campaign, roster.members)


def test_a_finished_game_is_read_from_the_table():
    roster = warband()
    scene = mustered(book.duel(), roster, "red", RULESETS[FIRST])
    over = without(active(scene, "red-t-1"), "red-t-2", "b").shown
    step = COSTING.campaign_steps(roster, over)["Record red's game on the table"]
    progress = take(step, roster, [{"kind": "answer", "value": 10}, {"kind": "answer", "value": [1]}], real_dice=True)
    assert ("gains 50 gc" in progress.lines[1], progress.question.text) == (True, "Roll 1d10: injury, T 2")
