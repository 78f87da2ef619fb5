"""Breachstorm's rules. A unit has evade 6 and 14 health, and its gun does 6, 10 or 14 on a result of 2, 5 or 9."""

from dataclasses import replace

import pytest

import tabletop
from tabletop.games import RULESETS
from tabletop.planning.scenarios import with_scenario
from tabletop.rules.muster import mustered

from ..rosters import objections_to
from ..tables import box
from .switching_off import shows, shows_each
from .trials import Book, figure, odds, opened, play

GAME = "breachstorm"
book = Book(GAME)
duel, friend, foe = book.duel, book.friend, book.foe
WALL, KERB = box("wall", (1, 8, 3), (9, 10.5)), box("kerb", (1, 4, 0.8), (12.5, 10.5), "low")
# The first three dice come to 9, a glancing hit.
GLANCING, NEXT_TO_A = "3 3 3 1", (6, 10.5)
BLADE = {"name": "Blade", "range": 1, "accuracy": 3, "hits": [[1, 3], [4, 5], [8, 8]]}
OFFICER = {"stats": {"command_radius": 6}}


def active(scene, **state):
    return play(scene, **state).do("activate")


def shot(scene, dice=GLANCING, **answers):
    return active(scene).do("attack", dice=dice, **answers)


def ruling(scene):
    return tabletop.line_of_sight(scene, "a", "b")


def round_over(game, **answers):
    """The game in its victory phase."""
    while game.game.state.phase != "victory":
        offer = next(
            each for each in game.game.offers if each.action in ("activate", "end-activation") and not each.why_not
        )
        game = game.do(offer.action, offer.model, **answers)
    return game


def card(name, **keys):
    return {"rule": [{"name": name, **keys}]}


# The table


@shows(GAME, "Sizes and markers", "Line of sight", "Obstructing", "Obscuring")
def test_what_blocks_sight():
    between = [WALL, WALL | {"traits": ["obscuring"]}, foe({"base": 1.2}, (9, 10.5)), foe({"base": 0.9}, (9, 10.5))]
    assert [ruling(duel("", "", each)).visible for each in between] == [False, False, False, True]


@shows(GAME, "Cover", "Obscurement", "Low")
def test_a_low_template_covers_or_obscures():
    assert figure(duel("", "", KERB), "best dice lost") == 1
    assert figure(duel("", "", KERB | {"at": [9, 10.5]}), "accuracy") == 3


@shows(GAME, "Engagement")
def test_an_engaged_target_costs_a_die():
    assert figure(duel("", "", friend("", (13.5, 12))), "accuracy") == 3


@shows(GAME, "Move", "Place", "Difficult")
def test_what_a_reposition_costs():
    mud = box("mud", (3, 1, 0.1), (4.5, 12), "difficult")
    route = tabletop.find_route(duel("", "", mud), "a", (4.5, 13.5))
    assert (route.cost, route.effects) == (pytest.approx(4), ("difficult",))
    costs = [tabletop.find_route(duel("", "", WALL), "a", (11, 10.5), mode).cost for mode in ("move", "place")]
    assert costs[0] > 10 > costs[1]


@shows(GAME, "The combat zone", "Within, completely within and touching")
def test_a_marker_is_completely_in_range_and_on_the_board():
    scene = duel(gun={"blast": 1})
    allowed = [
        tabletop.place_template(scene, "area-attack", "a", at).allowed for at in ((14.3, 10.5), (14.6, 10.5), (0.3, 10))
    ]
    assert allowed == [True, False, False]


@shows(GAME, "Zones and terminals")
def test_terrain_keeps_off_a_zone():
    scene = with_scenario(duel("", "", box("hut", (2, 2, 3), (18, 27))), "retrieve-intelligence")
    assert "terrain-too-close" in [each["code"] for each in tabletop.check_setup(scene).to_dict()["faults"]]


# Teams


def unit(name, keywords="", gear=""):
    return f'name = "{name}"\ncost = 20\nkeywords = [{keywords}]\ngear = [{gear}]'


@shows(GAME, "Factions, regulars and contractors", "Unique units", "Upgrades")
def test_what_a_team_may_hold():
    assert "one faction" in book.objections("", unit("A", '"faction hwc"'), unit("B", '"faction prides"'))
    assert book.objections("", unit("A", '"faction hwc"'), unit("B", '"faction prides", "contractor"')) == ""
    assert "subtype atrikos" in book.objections("", unit("A", '"[Atrikos]"'), unit("B", '"unique atrikos"'))
    scope = '{ name = "Scope", keywords = ["symbol-gun"] }'
    assert [bool(book.objections("", unit("A", slots, scope))) for slots in ('"slots 2"', '"slot gun"')] == [
        True,
        False,
    ]


@shows(GAME, "Requisition", "Special requisition", "Asset points", "Initiative", "Attacker and defender")
def test_special_requisition_buys_asset_points_and_leaves_the_initiative():
    roster = book.roster("", 'name = "A"\ncost = 97\ngear = ["Asset point", "Asset point"]')
    assert [bool(objections_to(replace(roster, limit=limit))) for limit in (97, 96)] == [False, True]
    game = opened(mustered(duel("", {"cost": 99}), roster, "red", RULESETS[GAME]), attacker=True)
    assert (game.said("red is the attacker"), game.tally("red", "asset points")) == (True, 2)


@shows(GAME, "Choosing a board edge", "Terrain draft and pool", "Deployment")
def test_edges_then_terrain_then_teams():
    waiting = {"off_table": "reserve"}
    game = opened(duel(waiting, waiting), "6,1", where="blue", attacker=True)
    assert (game.said("red takes the far side"), game.game.prompt.phase) == (True, "terrain")
    game = game.do("discard", None)
    assert [game.do("deploy", force=True, deploy=[18, y]).said("Forced") for y in (24.5, 24)] == [False, True]


@shows(GAME, "M-TAC Support Gunner")
def test_the_books_card():
    (gunner,) = book.roster("", "M-TAC Support Gunner").members
    assert [list(each) for each in gunner.arms[0].weapon.figures["hits"]] == [[1, 4], [5, 8], [9, 10]]


# A round


@shows(GAME, "Start phase and first player", "Activation phase")
def test_whoever_activated_an_officer_last_goes_second():
    game = round_over(play(duel(OFFICER, "", foe())))
    assert game.do("end-round", None).game.team == "blue"
    assert play(duel(OFFICER, "", friend())).offers("c") == []


@shows(GAME, "Activating a unit", "Action token", "Order token", "Command", "Command radius", "Call in Support")
def test_tokens_and_orders():
    scene = duel(OFFICER | {"keywords": "actions 3, orders 4"}, "", friend("command 2"))
    game = active(scene).do("call-in-support").do("command")
    assert (game["a"].counters, game["c"].counters) == ({"action tokens": 3, "order tokens": 2}, {"action tokens": 3})
    assert game.tally("red", "asset points") == 1
    assert "completely within" in str(tabletop.survey(scene, "a").to_dict())


@shows(GAME, "Move action", "Paying for abilities", "Unlimited", "Assault", "Storm")
def test_moves_repeat_and_other_abilities_do_not():
    game = active(duel("actions 4, assault, storm")).do("move", move=[4.5, 14.5]).do("storm", move=[4.5, 17.5])
    assert (game["a"].at[1], game["a"].counters["action tokens"]) == (17.5, 2)
    assert game.offers()[:3] == ["Move", "Attack", "Assault"]
    assert "Storm" not in game.offers()


@shows(GAME, "End phase", "Concentrated Fire token", "Adaptation token", "Upkeep phase")
def test_what_lasts_beyond_a_round():
    scene = duel(
        {"keywords": "evolve", "status": ["rend"], "counters": {"concentrated fire": 1, "adaptation": 1}},
        **card("Evolve", at="upkeep", gain={"adaptation": 1}),
    )
    after = round_over(play(scene)).do("end-round", None)["a"]
    assert (after.status, after.counters) == ((), {"adaptation": 2})


@shows(GAME, "Victory phase", "Mission parameters", "Interact", "Scanned, Primed and Demolished")
def test_a_card_of_ones_own_scores():
    scan = card("Scan", at="victory-phase", shared=True, gain={"victory points": 10}, **{"if": "at-scanned-terrain"})
    game = active(duel("scan", "", box("mast", (1, 1, 3), (4.5, 11.5)), **scan)).do("interact", state="scanned")
    assert round_over(game).do("end-round", None).game.result["winners"] == ["red"]


@shows(GAME, "Free actions", "Healing", "Exhausting, readying and discarding")
def test_a_free_medkit_is_exhausted_until_the_next_round():
    medkit = card("Medkit", at="action", cost=0, uses=1, per="round", heal=3)
    game = active(duel({"keywords": "medkit", "wounds": 8}, **medkit)).do("medkit (0)")
    assert (game["a"].wounds, game["a"].counters["action tokens"], "Medkit (0)" in game.offers()) == (5, 1, False)
    assert "Medkit (0)" in round_over(game).do("end-round", None).turn_of("red").do("activate").offers()


@shows(GAME, "Interrupt", "Canceling", "Special rules, and those used at any time")
def test_an_interrupt_cancels_a_move_if_a_token_was_kept():
    jam = card(
        "Jam",
        at="enemy-declares",
        when=["move"],
        choice=True,
        pay="action tokens",
        on="other",
        lasts="action",
        grant=["canceled"],
    )
    kept, spent = (active(duel("", {"keywords": "jam", "counters": {"action tokens": n}}, **jam)) for n in (1, 0))
    game = kept.do("move", jam=True)
    assert (game["a"].at[1], game["a"].counters["action tokens"], game["b"].counters["action tokens"]) == (10.5, 0, 0)
    assert not spent.do("move", move=[4.5, 12]).was_asked("Jam")


@shows(GAME, "Directions of a reposition", "Push")
def test_a_rule_pulls_or_asks_for_a_move_away():
    hook = card("Hook", at="hits", on="other", push=-2, also=[{"at": "hits", "move": 2, "heading": "away"}])
    assert [shot(duel("hook", **hook), move=[3, 10.5])[id].at[0] for id in "ab"] == [3, 11.5]
    assert shot(duel("hook", **hook), force=True, move=[6, 10.5]).said("a move away from b")


@shows(GAME, "Psychokinetic actions and points", "Refresh")
def test_a_point_is_spent_and_refreshed():
    scene = duel(
        "pkp 2, refresh, shield",
        "",
        WALL,
        **card("Shield", at="action", pay="pkp", cost=2, lasts="round", add={"evade": 2}),
    )
    game = opened(scene, "6,1", attacker=True).do("finish-deploying", None).do("finish-deploying", None)
    game = game.do("activate").do("shield (2 pkp)")
    assert (game.stat("a", "evade"), game.do("refresh (1)")["a"].counters["pkp"]) == (8, 1)


@shows(GAME, "Enhancements")
def test_an_enhancement_holds_while_it_is_active():
    game = active(duel("blur", **card("Blur", kind="enhancement", add={"evade": 1})))
    assert (game.stat("a", "evade"), game.do("activate blur").stat("a", "evade")) == (6, 7)


@shows(GAME, "Fury token")
def test_fury_pays_for_a_melee_attack():
    game = active(duel({"weapons": [BLADE], "counters": {"fury": 1}}, b_at=NEXT_TO_A)).do("furious-attack")
    assert (game["b"].wounds, game["a"].counters) == (3, {"fury": 0, "action tokens": 1})


# Attacks


@shows(GAME, "Attack", "Attack roll and hit levels", "Damage and casualties")
def test_the_books_thirteen_against_evade_six():
    assert (shot(duel(), "5 4 4 1")["b"].wounds, shot(duel(), "5 5 5 1")["b"].off_table) == (10, "killed")


@shows_each(
    GAME,
    {
        "Armor": ("armor 2", "", 4),
        "Dodge": ("dodge", "", 5),
        "Resist": ("resist", "", 3),
        "Armor Piercing": ("armor 2", "armor-piercing", 6),
        "Precise": ("armor 3, armor 2", "precise", 4),
        "Assassinate": ("", "assassinate", 9),
        "Rend token": ({"status": ["rend"]}, "", 8),
        "Marker token": ({"status": ["marker"]}, "", 10),
    },
)
def test_what_a_glancing_hit_of_six_comes_to(rule, target, traits, damage):
    assert shot(duel("", target, traits=traits))["b"].wounds == damage


@shows_each(GAME, ["Concussion", "Marker", "Rend", "Suppression", "Infest"])
def test_a_token_comes_from_its_hit_level_up(rule):
    scene = duel(traits=f"moderate-{rule.lower()}")
    assert [shot(scene, dice)["b"].status for dice in (GLANCING, "4 4 3 1")] == [(), (rule.lower(),)]


@shows(GAME, "Concussion token", "Suppression token")
def test_two_more_tokens():
    assert figure(duel("", {"status": ["concussion"]}), "re-rolls") == 1
    assert tabletop.find_route(duel({"status": ["suppression"]}), "a", (4.5, 12)).allowance == 2


@shows(GAME, "Infest token")
def test_a_grub_hatches_from_the_attack_that_kills():
    grub = shot(duel("", "", foe(), traits="infest"), "6 6 6 6", whom="b")["red-epulex-grub"]
    assert (grub.team, grub.stats, grub.status) == ("red", {"health": 1}, ("activated",))


@shows(GAME, "Impact")
def test_only_a_push_denies_the_dodge():
    after = (shot(duel("", "dodge", traits="impact"), impact=answer)["b"] for answer in (True, False))
    assert [(each.wounds, each.at[0]) for each in after] == [(6, 15.5), (5, 13.5)]


@shows(GAME, "Riposte")
def test_a_moderate_riposte_takes_two_off_and_deals_two():
    scene = duel({"weapons": [BLADE]}, {"keywords": "riposte", "weapons": [BLADE]}, b_at=NEXT_TO_A)
    game = shot(scene, "4 4 4,4 4 2")
    assert (game["b"].wounds, game["a"].wounds) == (3, 2)
    # Each hits on 7 or more with three dice: 196 throws in 216.
    assert odds(scene).chances["attacker-wounded"] == pytest.approx((196 / 216) ** 2)


@shows(GAME, "Indirect", "Rapid Fire", "Slow")
def test_weapon_attributes():
    assert odds(duel("", "", WALL, traits="indirect")).allowed
    assert shot(duel(traits="rapid-fire"), f"{GLANCING},{GLANCING}", again=True)["b"].wounds == 12
    assert shot(duel("actions 2", traits="slow")).do("attack", force=True).said("is slow")


@shows(GAME, "Area attacks", "Glancing hit on friends")
def test_an_area_attack_catches_friend_and_foe():
    game = shot(duel("", "", friend("", (11, 12)), gun={"blast": 2}), "5 4 4 1", where=[12, 10.5])
    assert (game["b"].wounds, game["c"].wounds) == (10, 6)


@shows(GAME, "Breaching", "Breached")
def test_a_breached_wall_is_walked_through():
    game = shot(duel("", "", WALL, gun={"blast": 1}, traits="breaching"), "", where=[8, 10.5], breach=True)
    assert tabletop.find_route(game.shown, "a", (11, 10.5)).cost == pytest.approx(6.5)


# Assets and the objective


def with_assets(scene, **answers):
    return play(scene, red={"asset points": 1}).do("activate", **answers)


@shows(GAME, "Adrenaline Rush", "Second Chance", "Concentrate", "Command Imperative")
def test_the_common_assets():
    assert with_assets(duel()).do("adrenaline-rush", push=[4.5, 20])["a"].at[1] == 12.5
    assert with_assets(duel()).do("attack", dice="1 1 1 1,5 4 4 1", second_chance=True)["b"].wounds == 10
    assert with_assets(duel()).do("attack", dice=f"{GLANCING},2", concentrate=True)["b"].wounds == 10
    assert with_assets(duel(), imperative=True)["a"].counters["action tokens"] == 2


def retrieval(*others, at=(18, 27), **answers):
    scene = with_scenario(duel("", "", WALL, *others), "retrieve-intelligence").moved("a", at)
    game = opened(scene, "6,1", attacker=True, carrier=("a", "nobody"))
    return game.do("finish-deploying", None).do("finish-deploying", None, **answers)


@shows(GAME, "Retrieve Intelligence")
def test_a_delivery_scores_three_and_a_carrier_one():
    assert round_over(retrieval()).score("red") == 1
    delivered = retrieval().do("activate").do("interact", marker=[18, 12])
    assert (round_over(delivered).score("red"), delivered.shown.markers[0].at[:2]) == (3, (18, 12))
    assert retrieval().do("activate").do("interact", force=True, marker=[18, 30]).said('over 18"')


def test_a_fallen_carrier_earns_an_asset_point_and_leaves_a_marker():
    game = retrieval(friend(), foe("", (30, 30)), at=(13.5, 14)).turn_of("blue").do("activate", "b")
    game = game.do("attack", "b", "6 6 6 6", whom="a", marker=[18, 12])
    assert (game.tally("red", "asset points"), len(game.shown.markers)) == (1, 1)


@pytest.mark.parametrize("depth", [4, 11])
def test_a_place_for_the_new_marker_is_offered_however_little_room_there_is(depth):
    game = retrieval(box("rubble", (22, depth, 0.2), (16, 11), "low")).do("activate").game
    game = game.attempt(next(each.option for each in game.offers if each.text.startswith("Interact")))
    assert "intelligence marker" in game.question.text
    assert not game.play(game.options()[0]).log[-1].forced


@shows(GAME, "Mission Critical", "Mobility")
def test_the_cards_own_assets():
    bought = "asset point, asset point"
    game = retrieval(friend(bought), foe(), at=(13.5, 16), mission_critical=True, use_mobility=True)
    assert [figure(game, "damage", by="b", at=id) for id in "ac"] == [-2, 0]
    assert game.do("activate", "c", use_mobility=True, move=[4.5, 15.5])["c"].at[1] == 15.5
