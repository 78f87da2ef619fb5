"""The abilities and psionic powers of both editions of Xenotactics."""

import pytest

import tabletop

from ..tables import box
from .switching_off import shows, shows_each
from .trials import Book, figure, odds, opened, play
from .xenotactics import BLADE, FIRST, SECOND, TOUCHING, WALL, active, in_both, lying, points, reserves

one, two = Book(FIRST), Book(SECOND)
TOUGH, PINNED, STUNNED = {"stats": {"health": 3}}, {"status": ["pinned"]}, {"status": ["stunned"]}
RESERVE = {"off_table": "reserve"}


def moved(game, times):
    for _ in range(times):
        game = game.do("move", move=[4.5, 10.5])
    return game


# Action points


@shows_each(
    SECOND,
    {
        "AI": ("ai", 4),
        "Berserker": ("berserker", 2),
        "Robot": ("robot", 4),
        "Rush": ("rush", 2),
        "Telepathic": ("telepathic", 2),
        "Hivemind": ("hivemind", 4, two.friend("hivemind-master")),
    },
)
def test_action_points(rule, ability, expected, *others):
    assert points(active(two.duel(ability, "", *others))) == expected


@pytest.mark.parametrize(
    ("ability", "others", "expected"),
    [
        ("ai", [two.friend({"status": ["activated"]})], 2),
        ("rush", [WALL], 4),
        ("telepathic", [two.friend("telepathic"), two.friend("telepathic", (2, 2), "e")], 4),
        ("hivemind", [two.friend(STUNNED | {"keywords": "hivemind-master"})], 2),
        ("hivemind-master", [], 3),
    ],
)
def test_action_points_in_the_other_case(ability, others, expected):
    assert points(active(two.duel(ability, "", *others))) == expected


def test_a_berserker_that_fells_an_enemy_has_four_points_and_a_robot_stops_at_a_new_action():
    assert points(active(two.duel("berserker", "", *reserves(two))).do("attack", dice="1 9,9", whom="b")) == 3
    assert points(moved(active(two.duel("robot")), 1).do("attack")) is None


@shows(FIRST, "AI")
def test_an_ai_rolls_three_dice_for_four_points():
    assert moved(active(one.duel("ai")), 4).said("Quality (3d10")


@shows(FIRST, "Robot")
def test_a_robot_makes_no_roll_for_two_points():
    assert not moved(active(one.duel("robot")), 2).do("end-activation").said("Quality")


@in_both("Leader")
def test_a_leader_gives_a_re_roll(book):
    game = moved(active(book.duel("", "", book.friend("leader", (4.5, 16)))), 2)
    assert game.do("end-activation", dice="7 8,1").game.team == "red"


@shows(FIRST, "Hivemind")
def test_a_hive_shares_its_reactions_and_is_slow_without_its_master():
    hive = one.foe("hivemind", (30, 30)), box("hut", (4, 0.5, 4), (28, 28), turn=-45)
    game = active(one.duel("", "hivemind", *hive))
    assert (
        game.do("move", move_a=[4.5, 11], b_react="give it to another", d_react="move", move_d=[33, 30])["d"].at[0]
        == 33
    )
    dead = one.friend({"keywords": "hivemind-master", "off_table": "killed"})
    assert points(moved(active(one.duel("hivemind", "", dead)), 1)) is None


def test_a_hive_names_its_master_as_the_game_opens():
    game = opened(two.duel("hivemind", "", two.friend("hivemind")), "9,2", master="c")
    assert game["c"].keywords == ("hivemind", "hivemind-master")


@shows_each(FIRST, {"Overclock": ("overclock", "c", 4), "Timestop": ("timestop", "a", 5)})
def test_one_more_activation_and_then_the_turn_ends(rule, ability, who, expected):
    game = active(one.duel(ability, "", one.friend())).do(f"{ability} ({expected - 2})")
    game = game.do("end-activation") if who == "c" else game
    assert (points(game, who), game.do("end-activation", who).game.team) == (expected, "blue")


@shows(SECOND, "Inspire", "Special action")
def test_inspiration_is_for_the_next_to_activate():
    scene = two.duel("inspire", "", two.friend(), two.friend("", (2, 2), "e"))
    game = active(scene).do("inspire (2)", whom="c").do("end-activation")
    assert points(game.do("activate", "c"), "c") == 4
    assert points(game.do("activate", "e").do("end-activation", "e").do("activate", "c"), "c") == 3


@shows(SECOND, "Big")
def test_a_big_model_is_wounded_for_a_stun_and_slow_to_move_twice():
    assert odds(two.duel("", "big", gun={"firepower": 1})).kill == pytest.approx(0.6 * 0.7)
    assert points(moved(active(two.duel("big")), 2)) is None


# Defence


@shows_each(FIRST, {"Energy shield": ("energy-shield", 0.4), "Energy bubble": ("energy-bubble", 0.5)})
def test_low_rolls_miss(rule, ability, chance):
    assert odds(one.duel("", ability, gun={"firepower": 1})).chances["hit"] == pytest.approx(chance)


@shows(SECOND, "Energy shield")
def test_a_shield_may_trade_a_wound_for_a_stun():
    game = active(two.duel("", TOUGH | {"keywords": "energy-shield"}))
    after = (game.do("attack", dice="1 9,10", energy_shield=answer) for answer in (True, False))
    assert [(each["b"].wounds, lying(each, "b")) for each in after] == [(0, True), (1, False)]


@shows(FIRST, "2-6 HP")
def test_hit_points_ignore_pins_and_damage_cancels_low_rolls():
    assert not lying(active(one.duel("", TOUGH)).do("attack", dice="1 9,9"), "b")
    assert odds(one.duel(TOUGH | {"wounds": 2}, gun={"firepower": 1})).chances["hit"] == pytest.approx(0.5)


@in_both("Invisibility")
def test_an_invisible_model_is_a_target_within_eight_inches(book):
    assert [odds(book.duel("", "invisibility", b_at=(x, 10.5))).allowed for x in (13.5, 14)] == [True, False]


@shows(FIRST, "Bodyguard")
def test_a_bodyguard_takes_the_hit():
    scene = one.duel("", "", one.foe("bodyguard", (13.5, 11.5)))
    game = active(scene).do("attack", dice="1 9,10", whom="b", take="1")
    assert (game["b"].off_table, game["d"].off_table) == (None, "killed")
    assert odds(scene).not_applied == ("Bodyguard (d, in play)",)


@shows(SECOND, "Bodyguard")
def test_a_bodyguard_shields_its_neighbour():
    assert not odds(two.duel("", "", two.foe("bodyguard", (13.5, 11.5)))).allowed


@shows(FIRST, "Energy being")
def test_an_energy_being_disintegrates_and_comes_back():
    game = active(one.duel("", "energy-being", *reserves(one))).do("attack", dice="1 9,10", whom="b")
    assert (game["b"].status, odds(game.shown).allowed) == (("disintegrated",), False)
    game = game.do("end-activation").do("pass", None, which="b")
    assert game.offers("b") == ["Reconstruct (3)"]
    assert [lying(game.do("reconstruct (3)", "b", dice), "b") for dice in ("1 2 3", "1 2 7")] == [False, True]


@shows(SECOND, "Energy being")
def test_a_stunned_energy_being_reappears_or_fades():
    being = STUNNED | {"keywords": "energy-being"}
    game = active(two.duel(being, "", two.friend("", (20, 20)))).do("stand up beside a friend (3)", where=[25, 20])
    assert (game["a"].at[:2], lying(game, "a")) == ((21, 20), False)
    game = active(two.duel("", being, *reserves(two), b_at=(9.5, 10.5))).do("move", move=[8.5, 10.5])
    assert game["b"].off_table == "killed"


@in_both("Reflect")
def test_a_cancelled_shot_comes_back(book):
    assert active(book.duel("", "reflect")).do("attack", dice="2 9,5,10", react="reflect")["a"].off_table == "killed"
    # A hit of 1 to 5 is cancelled by any higher roll up to 6: 15 pairs in 100. Then 4 faces in 10 wound.
    chances = odds(book.duel("", "reflect", gun={"firepower": 1}), "reflected").chances
    assert chances["attacker-wounded"] == pytest.approx(0.15 * 0.4)


# Recovering


@shows(FIRST, "Healer", "Special action")
def test_a_healer_stands_a_friend_up():
    assert not lying(active(one.duel("healer", "", one.friend(PINNED))).do("healer (1)"), "c")


@shows(FIRST, "Regenerate")
def test_a_pinned_model_regenerates_as_a_reaction():
    game = active(one.duel("", PINNED | {"keywords": "regenerate"}, *reserves(one)))
    assert [lying(game.do("move", dice=face, move=[4.5, 11], react="regenerate"), "b") for face in "67"] == [
        False,
        True,
    ]


@shows_each(SECOND, {"Heal": "heal (3)", "Regenerate": "regenerate (2)"})
def test_a_hit_point_comes_back(rule, action):
    assert active(two.duel(TOUGH | {"keywords": rule, "wounds": 2})).do(action)["a"].wounds == 1


@shows(SECOND, "Medic")
def test_a_medic_saves_a_point():
    assert points(active(two.duel(STUNNED, "", two.friend("medic", (4.5, 16)))).do("stand-up")) == 1


# Moving


@in_both("Flying")
def test_a_flight_of_fifteen_inches(book):
    game = active(book.duel("flying")).do("fly", move=[4.5, 25.5])
    assert (game["a"].at[1], points(game)) == (25.5, 1)


@shows(FIRST, "Leap")
def test_a_leap_of_eight_inches_into_contact():
    assert (
        active(one.duel({"keywords": "leap", "weapons": [BLADE]}))
        .do("leap", dice="1 9,10", move=[12.5, 10.5])
        .game.result
    )


@in_both("Teleport")
def test_a_teleport_goes_to_any_point_in_sight(book):
    game = active(book.duel("teleport", "", WALL))
    assert game.do("teleport (3)", where=[4.5, 30])["a"].at[1] == 30
    assert game.do("teleport (3)", force=True, where=[11, 10.5]).said("does not see that point")


@in_both("Dimensional gate|Portal")
def test_portals_are_opened_and_closed(book):
    scene = book.duel("dimensional-gate" if book.rules == FIRST else "portal")
    opened = active(scene).do("open portals (3)", touches=[4.5, 20], other=[40, 30]).shown
    assert tabletop.find_route(opened, "a", (42, 30)).cost < 1
    again = opened.with_models(scene.model("a"))
    assert len(active(again).do("close portals (2)").shown.terrain) == 0


@in_both("Shock entry")
def test_a_shock_entry_costs_three_points(book):
    game = active(book.duel(RESERVE | {"keywords": "shock-entry"}, "", book.friend()))
    assert game.do("enter", dice="1 1 1", where=[20, 20])["a"].at[:2] == (20, 20)


@shows(FIRST, "Flank entry")
def test_a_flank_entry_costs_two_points_at_an_edge():
    game = active(one.duel(RESERVE | {"keywords": "flank-entry"}, "", one.friend()))
    assert points(game.do("flank entry (2)", where=[0.5, 18])) == 1
    for spot in ([20, 18], [0.5, 2]):
        assert game.do("flank entry (2)", force=True, where=spot).said("must touch an edge")


def deployed(scene, **answers):
    dice = "9,2" if scene.models[0].team == "red" else "2,9"
    return opened(scene, dice, first=True).do("finish-deploying", None).do("finish-deploying", None, **answers)


@shows(SECOND, "Infiltrator")
def test_an_infiltrator_comes_on_unseen_and_stunned_in_its_first_turn():
    scene = two.duel(RESERVE | {"keywords": "infiltrator"}, "", WALL, two.friend())
    game = deployed(scene, where=[7, 10.5])
    assert (game["a"].at[0], game["a"].status) == (7, ("stunned",))
    assert deployed(scene, force=True, where=[20, 20]).said("sees the spot")


@shows(FIRST, "Rush")
def test_a_rusher_moves_twice_before_the_first_turn():
    assert deployed(one.duel("rush"), use_rush=True, move=([4.5, 15], [4.5, 20]))["a"].at[1] == 20


@shows(SECOND, "Stealth")
def test_nobody_reacts_to_the_first_sneak_that_it_sees():
    game = active(two.duel("stealth", "", WALL | {"box": [0.5, 3, 4]})).do("sneak", move=[4.5, 15.4])
    game = game.do("sneak", move=[4.5, 16])
    assert (game.was_asked("react"), game.do("sneak", move=[4.5, 17]).was_asked("react")) == (False, True)


def test_a_stealth_attack_in_close_combat_is_not_opposed():
    scene = one.duel(
        {"keywords": "stealth", "weapons": [BLADE], "stats": {"move": 9}}, "", WALL | {"box": [0.5, 1.2, 4]}
    )
    game = active(scene).do("move", move=[9, 14]).do("move", dice="1 9,10", move=[13.5, 11.5], react="attack")
    assert game["b"].off_table == "killed"


@shows_each(SECOND, {"Reptile": ("reptile", 10), "Silicon being": ("silicon-being", 1)})
def test_the_length_of_a_move_reaction(rule, ability, inches):
    game = active(two.duel("", ability)).do("move", move_a=[4.5, 11], react="move", move_b=[13.5, 11])
    assert game.was_asked(f'Move b, up to {inches}"')


# Attacks


@shows(SECOND, "Ammo support")
def test_a_loader_gives_one_more_shot():
    game = active(two.duel("", "", two.friend("ammo-support", (4.5, 11.5)), traits="reload")).do("attack").do("attack")
    assert game.do("attack", force=True).said("once an activation")


@shows(SECOND, "Dualwielder")
def test_a_second_pistol_fires_for_nothing():
    pistol = {"name": "Pistol", "firepower": 1, "traits": ["light"]}
    game = active(two.duel({"keywords": "dualwielder", "weapons": [pistol] * 2})).do("attack").do("free-attack")
    assert (points(game), "Attack again (0)" in game.offers()) == (2, False)


@shows(SECOND, "Facehugger")
def test_a_facehugger_makes_a_zombie_or_takes_a_body():
    game = active(two.duel("facehugger", STUNNED, *reserves(two), b_at=TOUCHING))
    assert game.do("facehug (2)", becomes="a zombie")["red-zombie"].stats["attack"] == 3
    taken = game.do("facehug (2)", becomes="taken over")
    assert (taken["b"].team, taken["a"].off_table) == ("red", "killed")


@in_both("Smoke screen")
def test_a_smoke_screen(book):
    (smoke,) = active(book.duel("smoke-screen")).do("lay-smoke", where=[9, 10.5]).shown.terrain
    assert (smoke.has("smoke" if book.rules == FIRST else "cover"), smoke.footprint.bounds[0]) == (True, 6.5)


@shows(SECOND, "Fire screen")
def test_a_fire_screen():
    game = active(two.duel("fire-screen")).do("fire screen (1)", where=[9, 10.5])
    assert tabletop.find_route(game.shown, "a", (9, 10.5)).damage == 1


@shows(FIRST, "Hacker")
def test_a_hack_pins_if_all_three_rolls_succeed():
    game = active(one.duel("hacker", "", WALL, one.friend("", (13.5, 20))))
    assert [lying(game.do("hacker (3)", dice=dice), "b") for dice in ("1 2 3", "1 2 7")] == [True, False]


@shows(SECOND, "Hacker")
def test_a_hacked_model_that_is_passed_the_turn_has_one_point():
    assert points(active(two.duel("hacker")).do("hacker (3)").do("pass", None), "b") == 1


@in_both("Telepathy: mind control|Mind control")
def test_an_enemy_changes_sides_for_the_turn(book):
    ability, action = (
        ("telepathy", "telepathy: mind control (3)") if book.rules == FIRST else ("mind-control", "mind control (3)")
    )
    game = active(book.duel(ability)).do(action)
    assert (game["b"].team, game.game.result, game.offers("b")) == ("red", None, ["Activate"])
    assert game.do("pass", None)["b"].team == "blue"


@shows(FIRST, "Telepathy: confuse")
def test_confusion_is_an_opposed_quality_roll():
    game = active(one.duel("telepathy"))
    assert [lying(game.do("telepathy: confuse (1)", dice=dice), "b") for dice in ("4,3", "4,5")] == [True, False]


@shows(FIRST, "Psionic headache")
def test_a_turnover_after_a_power_hurts():
    game = moved(active(one.duel("telepathy")).do("telepathy: confuse (1)", dice="9,9"), 1)
    assert game.do("end-activation", dice="9 9,1 10")["a"].off_table == "killed"


@shows(FIRST, "Telekinesis: push")
def test_a_telekinetic_push_moves_its_target():
    game = active(one.duel("telekinesis"))
    assert (
        game.do("attack", dice="1,1", weapon="Telekinesis: push", use_telekinesis=True, where=[13.5, 20])["b"].at[1]
        == 15.5
    )


@shows(FIRST, "Telekinesis: crush")
def test_a_crush_that_pins_is_repeated_for_nothing():
    game = active(one.duel("telekinesis", "", *reserves(one))).do(
        "attack", dice="1,9", weapon="Telekinesis: crush", whom="b"
    )
    game = game.do("free-attack", dice="1,2", whom="b")
    assert (game["b"].off_table, points(game)) == ("killed", 1)


@shows_each(
    FIRST,
    {
        "Pyrokinesis: fireblast": ("pyrokinesis", 0.3 * 0.4 + 0.3 * (1 - 0.6**3)),
        "Electrokinesis: lightning bolt": ("elektrokinesis", 0.3 * 0.4 + 0.3 * (1 - 0.6**3)),
        "Electrokinesis: lightning arc": ("electrokinesis", (1 - 0.4**3) * 0.4),
    },
)
def test_a_psionic_attack_costs_two_points(rule, ability, kill):
    assert odds(one.duel(ability), weapon=rule).kill == pytest.approx(kill)
    assert points(active(one.duel(ability)).do("attack", weapon=rule)) == 1


@shows(FIRST, "Pyrokinesis: inferno")
def test_an_inferno_burns_friend_and_foe():
    game = active(one.duel("pyrokinesis", "", one.friend())).do("pyrokinesis: inferno (2)", dice="2,1 1 10,1 1 10")
    assert [game[id].off_table for id in "abc"] == [None, "killed", "killed"]


@shows(FIRST, "Confused", "Unreliable")
def test_two_kinds_of_madness():
    assert points(moved(active(one.duel("confused")), 1)) == 1
    assert opened(one.duel("unreliable", "", one.friend()), "7,9,2")["a"].off_table == "absent"


def test_a_stunned_model_has_no_abilities_in_the_second_edition():
    assert figure(two.duel("", STUNNED | {"keywords": "energy-shield"}), "shield takes a wound") == 0
    assert play(two.duel(STUNNED | {"keywords": "teleport"}, "", two.friend())).do("activate").offers() == [
        "Stand up (3)",
        "End activation",
    ]
