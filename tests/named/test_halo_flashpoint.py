"""Halo's rules. A model shoots on 4, fights and survives on 5, and has 2 shields, 2 armour and 4 health.

"a" is in B4 and "b" in E4. A clear shot has five dice, and the gun has AP 1.
"""

import pytest

import tabletop
from tabletop.explain.story import losses_of, rolls_in

from ..tables import box
from .switching_off import shows, shows_each
from .trials import Book, figure, odds, opened, play

GAME = "halo-flashpoint"
book = Book(GAME)
duel, friend, foe = book.duel, book.friend, book.foe
IN_B4, FAST, BARE = (5.5, 11.5), {"stats": {"speed": [2, 3]}}, {"stats": {"shields": 0, "armour": 0}}
WALL, TOWER = box("wall", (0.2, 24, 3), (9, 12)), box("tower", (3, 3, 6), (4.5, 10.5))
HITS, MISSES = "4 4 4 4 4,1 1 1", "1 1 1 1 1,1 1 1"


def active(scene, **state):
    return play(scene, **state).do("activate")


def shot(scene, dice=HITS, **answers):
    return active(scene).do("shoot", dice=dice, **answers)


def cube(game, id="a"):
    x, y, z = game[id].at
    return "ABCDEFGH"[int(x // 3)] + str(int(y // 3) + 1) + f":{int(z // 3) + 1}" * (z > 2.7)


def marker(kind, name="", **keys):
    return {"kind": kind, "at": "B5", **({"name": name} if name else {}), **keys}


def carrying(name, a="", *others, id="a", **keys):
    return duel(a, "", *others, marker=[marker("item", name, carried_by=id), *keys.pop("marker", ())], **keys)


def used(name, *others, **answers):
    return active(carrying(name, "", *others)).do("use-item", **answers)


def next_round(game, **answers):
    round = game.game.state.round
    while game.game.state.round == round:
        offer = next(each for each in game.game.offers if each.action in ("activate", "end-activation"))
        game = game.do(offer.action, offer.model, **answers)
    return game


def deployed(scene, dice="8,1", then="", **answers):
    return opened(scene, dice, **answers).do("finish-deploying", None).do("finish-deploying", None, then, **answers)


# Setting up


@shows(GAME, "Placing items", "Command dice", "Tactician", "Weapon drop markers")
def test_the_first_round_has_items_a_weapon_and_command_dice():
    game = deployed(duel("tactician 1", house_rules={"weapon_drops": True}), then="2,2 2 4,5 5")
    assert [sum(each.kind == kind for each in game.shown.markers) for kind in ("item", "weapon")] == [8, 1]
    assert (game.tally("red", "command: +1 die"), game.tally("blue", "command: assault")) == (2, 2)


@shows(GAME, "Starting player and deployment")
def test_the_starting_player_picks_a_zone():
    waiting = {"off_table": "reserve"}
    assert opened(duel(waiting, waiting), "8,1", where="blue").said("red takes the far side")


@shows(GAME, "Drafting")
def test_the_other_player_drafts_first_and_a_legend_takes_two_turns():
    game = opened(duel("legend", "", friend(), house_rules={"drafting": True}), "8,1", draft=("a", "b"))
    assert [game[id].team for id in "abc"] == ["blue", "red", "red"]


@shows(GAME, "One faction to a fireteam", "Legend")
def test_what_a_fireteam_may_hold():
    unsc, banished = (f'name = "{name}"\nkeywords = ["faction {name}", "legend"]' for name in ("unsc", "banished"))
    assert "one faction" in book.objections("", unsc, banished)
    assert book.cost("", unsc) == 2


def scouted(winner, loser, **answers):
    scene = duel(
        house_rules={"recon_test": True}, marker=[marker("item", "Thruster", face_down=True), marker("weapon-drop")]
    )
    return deployed(scene, f"5 1 1 1 1,1 1 1 1 1,{winner},{loser}", **answers)


@shows(GAME, "Recon test", "Recon winner effects", "Recon loser effects")
def test_recon_pins_a_cube_and_gives_the_loser_ammo():
    game = scouted(6, 7, where="E4", which="b")
    assert (game["b"].status, game.shown.markers[2].name) == (("pinned",), "Explosive ammo")


@pytest.mark.parametrize(
    ("face", "answers", "holds"),
    [
        (1, {}, lambda game: game.was_asked("it is Thruster")),
        (2, {}, lambda game: sum("A weapon drops" in line for line in game.game.lines) == 2),
        (3, {"where": "D5"}, lambda game: game.said("An item lies in D5")),
        (4, {"which": "a"}, lambda game: game.shown.markers[2].carried_by == "a"),
        (5, {"which": ("a",), "move": "C4"}, lambda game: cube(game) == "C4"),
        (7, {"which": ("a",)}, lambda game: "crouched" in game["a"].status),
        (8, {"where": "E4"}, lambda game: figure(game, "barrier") == 2),
    ],
)
def test_each_other_effect_of_winning_recon(face, answers, holds):
    assert holds(scouted(face, 5, **answers))


# A round


@shows(GAME, "Taking turns and passing", "End phase", "+1 Model")
def test_a_stolen_first_turn():
    assert active(duel("", "", friend())).do("end-activation").game.team == "blue"
    assert not next_round(play(duel(), red={"command: +1 model": 1}), steal=True).said("red spends")
    assert next_round(play(duel(), blue={"command: +1 model": 1}), steal=True).game.team == "blue"


@shows(GAME, "Extra die", "Advance result", "Shoot result", "Assault result")
def test_what_command_dice_buy():
    def holding(result, scene=None):
        return active(scene or duel(), red={f"command: {result}": 1})

    assert holding("+1 die").do("shoot", one_more=True).said("Attack (6d8")
    assert cube(holding("advance").do("free-advance", move="C4")) == "C4"
    assert holding("shoot").do("free-shot", dice=HITS)["b"].wounds == 2
    assert holding("assault", duel("", BARE, b_at=IN_B4)).do("free-assault", dice="5 1 1,1 1 1")["b"].wounds == 1


@shows(GAME, "Special order: snapshot", "Moving into and away from enemies")
def test_a_snapshot_comes_before_the_free_assault():
    game = active(duel(b_at=(7.5, 10.5)), blue={"command: special order": 1}).do("advance", move="C4", snapshot=True)
    assert [line[:11] for line in game.game.lines if "attacks" in line] == ["b attacks a", "a attacks b"]


# Moving


@shows(GAME, "Advance", "Sprint", "Cube capacity")
def test_one_cube_or_two():
    assert (cube(active(duel()).do("advance", move="C5")), cube(active(duel()).do("sprint", move="B6"))) == ("C5", "B6")
    full = duel("", "", friend("", (3.8, 13)), friend("", (5.2, 14), "e"))
    assert tabletop.find_route(full, "a", "B5").cost is None


@shows(GAME, "Terrain and climbing", "Hatch", "Flight", "Jump pack")
def test_ways_past_a_wall():
    def cost(words, *things, to="D4"):
        return tabletop.find_route(duel(words, "", *things), "a", to).cost

    assert [cost("", WALL), cost("", WALL | {"traits": ["hatch"]}), cost("jump pack", WALL)] == [None, 2, 2]
    assert (cost("flight", WALL), cost("", box("crate", (3, 3, 3), (7.5, 10.5)), to="C4:2")) == (2, 1)


@shows(GAME, "Partial cubes, walkways and platforms")
def test_a_gapless_wall_parts_a_cube():
    scene = duel("", "", box("wall", (0.1, 3.2, 3), (5.05, 10.5)), b_at=(5.7, 10.5))
    assert not odds(scene, "assault", "Fists").allowed


@shows(GAME, "Falling")
def test_two_levels_are_three_dice_and_a_pin():
    game = active(duel("", "", TOWER)).do("advance", dice="4 4 4,1 1 1", move="C4")
    assert (game["a"].counters["shields"], "pinned" in game["a"].status) == (0, True)


@shows(GAME, "Pinned", "Stand up")
def test_a_pinned_model_stands_up():
    scene = duel({"status": ["pinned"]})
    assert (odds(scene).allowed, "pinned" in active(scene).do("stand-up")["a"].status) == (False, False)


@shows(GAME, "Crouch", "Scout")
def test_a_scout_moves_before_the_game_and_stays_crouched():
    game = deployed(duel("scout"), use_scout=True, move="C4").do("activate").do("crouch-elsewhere", move=[8.4, 11.4])
    assert (game["a"].at[:2], "Crouch" in game.offers()) == ((8.4, 11.4), False)
    assert "crouched" in game.do("advance", move="C5")["a"].status


@shows(GAME, "Respawn")
def test_a_respawn_is_the_first_cube_of_a_whole_advance():
    game = active(duel(FAST | {"off_table": "respawning"}, "", friend(), marker=[marker("respawn", at="A1")]))
    assert cube(game.do("respawn", where="A1", further=True, move="B2")) == "B2"


@shows(GAME, "Knockback", "Forced movement", "Slammed into walls")
def test_a_model_is_knocked_a_cube_or_into_a_wall():
    assert shot(duel(traits="knockback"), elsewhere=True, move=[17.2, 11.2])["b"].at[:2] == (17.2, 11.2)
    walled = duel("", "", WALL | {"at": [15, 12]}, traits="knockback")
    assert "pinned" in shot(walled, "4 1 1 1 1,1 1 1,4 1 1 1,1 1 1")["b"].status


ROCKET = "explosive, implosion 4"


@shows(GAME, "Scatter", "Explosive")
def test_a_rocket_that_scatters_onto_a_walkway_may_fall_off():
    walkway = box("roof", (3, 3, 3), (13.5, 10.5)), box("walkway", (3, 1.4, 0.2), (13.5, 12.7, 2.8))
    lands = (shot(duel("", "", *walkway, traits=ROCKET), f"1 1 1,1,{face}", where="E4:2") for face in (5, 4))
    assert [each.said("lands in E5:2") for each in lands] == [True, False]


# Shots and assaults


@shows(GAME, "Shoot", "Tests, re-rolls and the dash", "Headshots", "Shields, armour and wounds")
def test_five_hits_go_through_two_shields_and_one_armour():
    assert shot(duel(), "8 4 4 4 3,4,1 1 1")["b"].wounds == 2
    assert odds(duel({"stats": {"ranged": 0}})).chances["hit"] == 0


@shows(GAME, "Clear shot", "High ground", "Friendly fire")
def test_where_they_stand_changes_the_dice():
    around = (
        [],
        [box("kerb", (0.2, 2, 0.5), (12.8, 10.5))],
        [TOWER | {"box": [1.2, 1.2, 3]}],
        [friend("", (14.4, 11.4))],
    )
    assert [figure(duel("", "", *things), "dice") for things in around] == [5, 3, 6, 3]


@shows_each(
    GAME,
    {
        "Active camouflage": ("", "active camouflage", "", "dice", 3),
        "Stealthy": ("", "stealthy", "", "dice", 4),
        "Energy shield": ("", {"keywords": "energy shield 3", "stats": {"shields": None}}, "", "shields", 3),
        "Fearless": ("", "fearless", "", "cannot be pinned", 1),
        "Stoic": ("", "stoic", "", "cannot be pinned", 1),
        "Firing platform": ("", "", "firing platform 2", "dice", 7),
        "Optics": ("", "", "optics", "wider headshots", 1),
        "Weight of fire": ("weight of fire 1", "", "weight of fire 2", "re-rolls", 3),
        "Lethal": ("lethal 1", "", "lethal 2", "lethal", 3),
        "Energy shield depleter": ("", "", "ESD (2)", "depleter", 2),
        "Lunge": ("", "", "lunge", "needs", 5),
        "Implosion": ("", "", ROCKET, "dice", 4),
        "Sticky": ("", "", "grenade, frag 4, sticky", "sticky", 1),
    },
)
def test_a_keyword_changes_a_figure_of_a_shot(rule, a, b, traits, name, value):
    assert figure(duel(a, b, traits=traits), name) == value


@shows_each(
    GAME,
    {
        "Assault": ("", 5),
        "Smash": ("smash 2", 7),
        "Imposing": ("imposing", 6),
        "Unstoppable": ("unstoppable", 6),
        "Horde": ("horde", 7, friend("horde", (14.4, 11.4))),
    },
)
def test_the_dice_of_a_charge(rule, a, dice, *others):
    assert figure(duel(a, "", *others), "dice", "charge", "Fists") == dice


@shows(GAME, "Rapid fire", "Sniper scope", "Long")
def test_other_ways_to_fire():
    assert shot(duel(traits="rapid fire"), "4 1 1 1 1 1,1 1 1", fired="blaze-away")["b"].status == (
        "shields-depleted",
        "pinned",
    )
    assert figure(duel(traits="sniper scope"), "dice", "sniping") == 7
    assert shot(duel(traits="long"))["a"].counters["short actions"] == 0


def test_the_test_for_continuous_fire_shows_the_shooters_own_stat():
    game = shot(duel({"stats": {"survive": 3}}, traits="continuous fire"), f"{HITS},5 5 5").game
    *_, targets, own = rolls_in(game.scene, game.action.table.events)
    assert (targets.words, own.words) == ("each needed 5 or more", "each needed 3 or more")


@shows(GAME, "Continuous fire", "Suppression", "Acrobatic")
def test_what_follows_a_shot():
    assert shot(duel(traits="continuous fire"), f"{HITS},5 1 1")["a"].wounds == 1
    assert "pinned" in shot(duel("", "", foe("", (14.4, 11.4)), traits="suppression"), MISSES, whom="b")["d"].status
    assert shot(duel("acrobatic", BARE)).tally("red", "kills") == 2


@shows_each(GAME, {"One-use": 1, "Two-uses": 2})
def test_a_weapon_runs_out(rule, uses):
    def is_empty(fired):
        return shot(duel({"counters": {"Gun used": fired}}, traits=rule), MISSES, force=True).said("used up")

    assert (is_empty(uses - 1), is_empty(uses)) == (False, True)


@shows(GAME, "Frag", "Grenade", "Blast")
def test_a_grenade_goes_over_a_wall_throws_one_and_drains_another():
    game = shot(duel("", "", WALL, foe(), traits="grenade, frag 5, blast"), f"4 1 1,{MISSES},3", where="E4")
    assert (cube(game, "b"), "pinned" in game["b"].status, game["d"].counters["shields"]) == ("F4", True, 1)
    assert game.shown_beside("throw") == "each needed 4 or more"


@shows(GAME, "Support weapon")
def test_a_support_weapon_slows_its_carrier():
    scene = duel(FAST, traits="support weapon")
    assert (tabletop.find_route(scene, "a", "C4").allowance, "Sprint" in active(scene).offers()) == (1, False)


@shows(GAME, "Energy shield barrier")
def test_a_barrier_goes_before_a_models_own_shields():
    game = shot(duel("", "energy shield barrier 2"), "4 4 4 1 1,1 1 1")
    assert (game["b"].counters["shields"], figure(game, "barrier")) == (1, 0)


@shows(GAME, "Evade")
def test_a_model_that_is_missed_slips_away():
    assert cube(shot(duel("", "evade"), MISSES, use_evade=True, move="F5"), "b") == "F5"


@shows(GAME, "Fast transition")
def test_two_pistols_in_one_action():
    scene = duel({"keywords": "fast transition", "weapons": [{"name": "Pistol", "range": 4}] * 2})
    game = shot(scene, "4 4 1 1 1,1 1 1,4 4 4 1 1,1 1 1", second=True)
    assert (game["b"].wounds, game["a"].counters["short actions"]) == (1, 1)


@shows(GAME, "Life support", "Medic", "Auxiliary action")
def test_healing():
    assert shot(duel("", "life support"))["b"].wounds == 0
    assert (
        active(duel({"keywords": "medic", "wounds": 3})).do("auxiliary-action").do("auxiliary-action")["a"].wounds == 2
    )


# Things to carry


@shows(GAME, "Picking up and carrying items", "Pack mule")
def test_a_third_item_is_one_too_many():
    def held(a):
        scene = carrying(
            "Thruster",
            a,
            marker=[marker("item", "Overshield", carried_by="a"), marker("item", "Drop wall", id="third")],
        )
        game = active(scene).do("advance", move="B5", pick_up="third", becomes="destroyed")
        return [each.name for each in game.shown.markers]

    assert (held(""), len(held("pack mule"))) == (["Overshield", "Drop wall"], 3)


@shows(GAME, "Picking up and dropping weapons", "Picking up scenario objects")
def test_a_picked_up_weapon_goes_home_when_its_carrier_is_shot():
    things = [
        marker("weapon", "Shotgun", id="gun"),
        marker("object", id="ball"),
        marker("respawn", at="A1", team="red"),
    ]
    game = active(duel(BARE, marker=things)).do("advance", move="B5", weapon="gun", scenario_object="ball")
    assert ([each.name for each in game["a"].weapons], game.shown.markers[1].carried_by) == (["Gun", "Shotgun"], "a")
    game = game.do("end-activation").do("activate", "b").do("shoot", "b", HITS)
    assert (len(game["a"].weapons), game.shown.markers[0].at[:2]) == (1, (1.5, 1.5))


@shows_each(
    GAME,
    {
        "Active camouflage item": lambda: not odds(used("Active camouflage").shown, by="b", at="a").allowed,
        "Drop wall": lambda: figure(used("Drop wall"), "barrier", by="b", at="a") == 2,
        "Explosive ammo": lambda: (
            (figure(used("Explosive ammo"), "dice"), figure(carrying("Explosive ammo"), "dice")) == (6, 5)
        ),
        "Fragmentation grenade": lambda: figure(duel(), "dice", weapon="Fragmentation grenade") == 5,
        "Plasma grenade": lambda: (
            not shot(carrying("Plasma grenade"), "", weapon="Plasma grenade", where="E4").shown.markers
        ),
        "Hardlight shield": lambda: shot(carrying("Hardlight shield", id="b"))["b"].wounds == 1,
        "Health pack": lambda: shot(carrying("Health pack", id="b"))["b"].wounds == 0,
        "Overshield": lambda: figure(used("Overshield"), "shields", by="b", at="a") == 3,
        "Shroud screen": lambda: not odds(used("Shroud screen", cube="C4").shown).allowed,
        "Threat sensor": lambda: odds(used("Threat sensor", WALL).shown).allowed,
        "Thruster": lambda: cube(used("Thruster").do("advance", move="B6")) == "B6",
        "Quantum translocator": lambda: (
            cube(used("Quantum translocator").do("sprint", move="B6").do("translocate")) == "B4"
        ),
    },
)
def test_an_item(rule, does_what_the_book_says):
    assert does_what_the_book_says()


@shows(GAME, "Grappleshot")
def test_a_grappleshot_moves_its_user_or_fetches_something():
    game = active(carrying("Grappleshot", marker=[marker("item", "Thruster")])).do("use-item")
    assert cube(game.do("grapple", move="C4")) == "C4"
    assert game.do("grapple-something").shown.markers[0].carried_by == "a"


def test_a_shroud_needs_sight_of_the_next_cube():
    assert used("Shroud screen", WALL | {"at": [5.9, 12], "box": [0.2, 24, 9]}, force=True, cube="C4").said(
        "if it is in sight"
    )


def test_the_summary_counts_a_model_as_lost_though_it_has_come_back():
    game = shot(duel("", BARE, marker=[marker("respawn", at="E8")]))
    assert [losses_of(game.game.scene, team) for team in ("red", "blue")] == ["Lost nobody.", "Lost b."]
    back = game.do("end-activation").do("activate", "b").do("respawn", "b", where="E8")
    assert (back["b"].off_table, losses_of(back.game.scene, "blue")) == (None, "Lost b.")
