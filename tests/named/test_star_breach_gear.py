"""Star Breach's weapons, relics and powers. The soldiers are those of `test_star_breach_skills`."""

import pytest

import tabletop

from ..tables import box
from .switching_off import shows, shows_each
from .test_star_breach_skills import (
    CONTACT,
    FIGHT,
    GAME,
    KILL,
    MISS,
    SCRUB,
    book,
    duel,
    foe,
    friend,
    hit_for,
    next_turn,
)
from .trials import figure, odds, play

DOWN_IN_COVER = {"status": ["down"], "keywords": "stealth 1"}, SCRUB
WALL = box("wall", (0.5, 36, 4), (7, 18))
AT_B = [13.5, 10.5]


def named(weapon, b="", *others, **figures):
    """A duel in which "a" has a weapon whose name alone gives its rule."""
    return duel("", b, *others, gun={"name": weapon, **figures})


def wounds_possible(scene, mode=None):
    return [count for count, chance in enumerate(odds(scene, mode).wounds) if chance]


@shows_each(
    GAME,
    {
        "Close combat bonus": ("close combat 2", "attack", FIGHT, 5),
        "Compact": ("compact", "attack", "advance", 4),
        "Unwieldy": ("unwieldy", "dodge", "focus-fire", 3 + 1 + 2 + 1),
        "Ignores cover": ("ignores cover", "dodge", None, 3 + 2 + 1),
        "Ignores dodge modifiers": ("ignores dodge modifiers", "dodge", None, 3),
        "Fixed wounds": ("fixed wounds 4", "fixed wounds", None, 4),
    },
)
def test_a_trait_against_a_stealthy_soldier_down_in_cover(rule, trait, name, mode, total):
    assert figure(duel("", *DOWN_IN_COVER, traits=trait), name, mode) == total


@shows_each(
    GAME,
    {
        "Acid Spitter": (4, 3),
        "Acidic Vomit": (4, 3),
        "Disease Expeller": (4, 3),
        "Pestilence Grenade": (5, 3),
        "Lightning Cannon": (4, 7),
        "Lightning Coil": (4, 7),
    },
)
def test_a_hit_costs_so_much_health_whatever_the_armor(rule, wounds, dodge):
    scene = named(rule, *DOWN_IN_COVER)
    assert (wounds_possible(scene), figure(scene, "dodge"), figure(scene, "fixed wounds", FIGHT)) == (
        [0, wounds],
        dodge,
        0,
    )


@shows_each(GAME, ["Electrified Rod", "Electrified Scythe"])
def test_electrified_weapons_shoot_at_plus_two_and_always_do_three(rule):
    assert (figure(named(rule), "attack"), wounds_possible(named(rule)), wounds_possible(named(rule), FIGHT)) == (
        6,
        [0, 3],
        [0, 3],
    )


@shows_each(GAME, {"Ion Cannon": (2, 2), "Starflare Grenade": (1, 1), "Razor Net": (2, 0), "EMP Grenade": (2, 3)})
def test_a_hit_slows_its_victim_until_the_turn_ends(rule, move, initiative):
    game = play(named(f"{rule} (m)")).do("fire", dice=hit_for(2))
    assert (game.stat("b", "move"), game.stat("b", "initiative"), game["b"].wounds) == (
        move,
        initiative,
        2 * ("EMP" not in rule),
    )
    assert game.do("down", "b").stat("b", "move") == 5


class TestWeapons:
    @shows(GAME, "No cover fire")
    def test_a_pistol_gives_no_cover_fire(self):
        assert not odds(duel(traits="no cover fire"), "cover-fire").allowed

    @shows(GAME, "Blade of Vanity")
    def test_the_blade_shoots_at_plus_one(self):
        assert figure(named("Blade of Vanity"), "attack") == 5

    @shows(GAME, "Bolt Rifle (Scoped)")
    def test_a_scope_is_no_use_on_the_move(self):
        scene = duel(gun={"name": "Bolt Rifle (Scoped)", "range": 36}, b_at=(34, 10.5))
        assert [odds(scene, mode).allowed for mode in ("fire", "advance")] == [True, False]

    @shows(GAME, "Precision Laser Beam")
    def test_nothing_helps_against_the_laser(self):
        assert figure(named("Precision Laser Beam (m)", *DOWN_IN_COVER), "dodge") == 3

    @shows(GAME, "Eggs")
    def test_an_egg_wounds_nobody_and_hatches_on_a_four(self):
        scene = named("Eggs", range=6)
        assert not odds(scene).allowed
        laid = play(scene).do("fire", where=[8, 10.5])
        assert [each.name for each in laid.do("down", "b", dice="4").shown.models] == ["", "", "Drone Y"]
        assert not laid.do("down", "b", dice="3").shown.markers
        assert not laid.do("destroy-an-egg", "b").shown.markers

    @shows(GAME, "Spore Cannon")
    def test_spores_do_three_and_leave_an_egg(self):
        game = play(named("Spore Cannon", {"wounds": 5}, foe(), friend())).do("fire", whom="b", dice=hit_for(2))
        assert [(each.kind, each.at) for each in game.shown.markers] == [("egg", (13.5, 10.5, 0))]

    @shows(GAME, "Razor Bot Swarm")
    def test_two_swarms_are_released_with_dice_of_their_own(self):
        game = play(named("Razor Bot Swarm (m)", range=6)).do("fire", released=[8, 10.5], whose="red")
        assert "Run" in game.offers("red-razor-bot-swarm")
        spent = play(duel({"counters": {"Razor Bot Swarm used": 2}}, gun={"name": "Razor Bot Swarm (m)"}))
        with pytest.raises(AssertionError, match="used up"):
            spent.do("fire")

    @shows(GAME, "Staff of the Marker")
    def test_the_staff_makes_powers_easier(self):
        assert figure(duel("decay", gun={"name": "Staff of the Marker"}), "power level", weapon="Decay") == 8

    @shows(GAME, "Smoke Grenade")
    def test_smoke_hides(self):
        game = play(duel(traits="grenade, smoke")).do("fire", where=[9, 10.5])
        assert not tabletop.line_of_sight(game.shown, "a", "b").visible

    @shows(GAME, "Fusion Blast Cannon")
    def test_the_cannon_has_three_rolls_at_one_soldier(self):
        scene, single = named("Fusion Blast Cannon (m)", traits=["aoe"]), "Fusion Blast Cannon (m), single target"
        assert (figure(scene, "attack rolls", weapon=single), figure(scene, "attack", weapon=single)) == (3, 4)

    @shows(GAME, "Homing Plasma Missiles")
    def test_a_friends_sight_is_enough_for_missiles(self):
        scene = named("Homing Plasma Missiles", "", WALL, friend(at=(13.5, 20)), traits=["aoe"])
        assert odds(scene).allowed
        assert tabletop.place_template(scene, "area-weapon", "a", "b").to_dict()["allowed"]

    @shows(GAME, "Line Gun")
    def test_the_line_cuts_everyone_on_its_way(self):
        game = play(duel("", "", foe(at=(9, 12)), traits="aoe, line")).do("fire", where=[16, 10.5, 0.5])
        assert game.said("catches b, d")

    @shows(GAME, "Nerve Gas Grenade")
    def test_each_hit_of_gas_costs_an_inch_for_good(self):
        game = play(named("Nerve-Gas Grenade", {"stats": {"health": 20}}, attacks=2)).do("fire", dice=f"{KILL},{KILL}")
        assert (game["b"].wounds, game.do("down", "b").stat("b", "move")) == (8, 3)

    @shows(GAME, "Plasmid Glove")
    def test_the_glove_gives_two_plasmids_to_a_mech_that_had_none(self):
        brother = {"keywords": "mech, psychic, computed precision", "weapons": [{"name": "Plasmid Glove (m)"}]}
        game = next_turn(duel(brother), power=("freeze", "incinerate"))
        assert figure(game, "power level", weapon="Freeze") == 11
        with pytest.raises(tabletop.SceneError, match="unknown weapon"):
            odds(duel("mech, psychic, computed precision"), weapon="Freeze")


@shows_each(
    GAME,
    {
        "Service Medal": (5, 4, 2),
        "Elongated Limbs": (6, 3, 2),
        "Armored Bracing": (6, 3, 3),
        "Blessed Helm": (6, 3, 3),
        "War Paint": (6, 4, 0),
        **dict.fromkeys(("Battle Forged Armor", "Scales of the Fallen", "Meteorite Helm"), (5, 3, 3)),
        **dict.fromkeys(("Extra Metal Plating", "Stolen Legionary Armor"), (5, 3, 3)),
    },
)
def test_a_relic_changes_move_initiative_or_armor(rule, *stats):
    assert tuple(play(duel(rule)).stat("a", each) for each in ("move", "initiative", "armor")) == stats


@shows_each(
    GAME,
    {
        "Ruby Moonstone": ("Corrupted L'Orani", "Black Warrior", 8 + 2),
        "Hyper Adaptive Scaling": ("The Hive", "Drone X", 8 + 2),
        "Emerald Sunstone": ("L'Orani Empire", "Squire", 8 + 3),
    },
)
def test_a_relic_adds_health(rule, faction, profile, health):
    assert (
        book.roster(faction, f'profile = "{profile}"\ngear = ["{rule}"]').members[0].equipped.stats["health"] == health
    )


@shows_each(GAME, ["Jetpack", "Wings", "Jet-Wings", "Jet-boots", "Hover Engine", "Drone Z"])
def test_flyers_ignore_a_wall(rule):
    assert tabletop.find_route(duel(rule, "", WALL), "a", (9.5, 10.5)).cost == pytest.approx(5)


@shows_each(
    GAME,
    {
        **dict.fromkeys(("Opiate Pack", "Life Pack", "Life Energy Capsules"), 4),
        **dict.fromkeys(("Vestibule of Souls", "Script of Life"), 3),
        **dict.fromkeys(("Tainted Opiate Pack", "Illicit Opiate Pack"), 2),
    },
)
def test_a_relic_heals_once_on_a_down_order_and_asks_only_the_hurt(rule, health):
    game = play(duel({"keywords": rule, "wounds": 7})).do("down", use=True)
    assert game["a"].wounds == 7 - health
    assert not game.do("down", "b", whose="red").do("down").was_asked(rule)
    assert not play(duel(rule)).do("down").was_asked(rule)


@shows_each(
    GAME,
    {
        **dict.fromkeys(("Artifact of Old Earth", "Adrenalin Sac", "Overclocked Driver"), (5, 4, 2)),
        "Steroid Pack": (6, 3, 2),
        "Illicit Steroid Pack @ U'rak": (7, 3, 2),
        "Corrupted Steroid Pack": (7, 4, 2),
        "Eyedrop": (5, 4, 0),
        "Icon of the Emperor": (6, 4, 2),
        "Vigor": (7, 4, 2),
        "'Shrooms": (5, 5, 0),
    },
)
def test_a_relic_used_with_an_order_lasts_for_the_turn(rule, move, initiative, wounds):
    game = play(duel({"keywords": rule, "wounds": 2})).do("down", use=True)
    assert (game.stat("a", "move"), game.stat("a", "initiative"), game["a"].wounds) == (move, initiative, wounds)
    game = game.do("down", "b", whose="red")
    assert ("Focus fire" in game.offers()) == (rule in ("Steroid Pack", "Corrupted Steroid Pack"))
    game = game.do("pass", None, whose="red") if "Focus fire" in game.offers() else game
    assert (game.stat("a", "move"), game.stat("a", "initiative")) == (5, 3)
    assert (game.offers() == ["Down"]) == (rule in ("Corrupted Steroid Pack", "Eyedrop"))


@shows_each(GAME, {"Daemon Blood": 8, "Stem-Cell Serum": 6})
def test_a_draught_heals_all_on_a_three_and_otherwise_harms(rule, wounds):
    game = play(duel({"keywords": rule, "wounds": 4}))
    assert [game.do("down", use=True, dice=face)["a"].wounds for face in "32"] == [0, wounds]


@shows_each(GAME, ["Amethyst Moonstone", "Amulet of The Path", "Gene Tonic"])
def test_a_relic_makes_powers_a_level_easier(rule):
    assert figure(duel(f"decay, {rule}"), "power level", weapon="Decay") == 8


@shows_each(GAME, ["Pestilence Censor", "Noxious Gas Dispenser"])
def test_gas_adds_two_damage_within_six_inches(rule):
    assert [figure(duel("", "", friend(rule, (13.5, y))), "damage") for y in (17.5, 18)] == [5, 3]


@shows_each(GAME, {"Chain of Hope": 0, "Opal Sunstone": 5, "Stolen Sunstone": 5})
def test_a_five_turns_a_shot_into_a_miss(rule, wounds):
    game = play(duel("", {"keywords": rule, "wounds": wounds}))
    assert [game.do("fire", use=True, dice=f"{hit_for(2)},{face}")["b"].wounds - wounds for face in "54"] == [0, 2]


@shows_each(GAME, ["Script of Vengeance", "Marker Fragment", "Ancient Familiar"])
def test_a_soldier_rolls_its_own_dice_again(rule):
    assert play(duel(rule)).do("fire", use=(True,), dice=f"1 1,{hit_for(4)}")["b"].wounds == 4


@shows_each(GAME, {"Onyx Moonstone": ("counter", "3 3"), "Sapphire Sunstone": ("block", "3 2")})
def test_a_stone_adds_one_against_a_power(rule, how, dice):
    game = play(duel("decay", f"psychic, {rule}")).do("fire", weapon="Decay", stop_it=how, dice=f"4 3,{dice}")
    assert game.said(f"{how} succeeds")


@shows_each(GAME, {"Auto Targeting System @ Legion": 1, "Hive Toxin": 3, "Toxin Sac": 2})
def test_a_relic_strengthens_one_shot(rule, more):
    scene = duel(rule)
    game = play(scene).do("fire", use=True, dice=hit_for(2))
    assert (game["b"].wounds, odds(game.shown).not_applied, odds(scene).not_applied) == (
        2 + more,
        (),
        (f"{rule} (a, in play)",),
    )


class TestRelics:
    @shows(GAME, "Auto Targeting System @ The Dark Path")
    def test_the_dark_paths_targeting_always_adds_damage(self):
        assert figure(duel("auto targeting system, shadow of the path"), "damage") == 4

    @shows(GAME, "Illicit Steroid Pack @ Hive Cult")
    def test_the_hive_cults_steroids_go_with_a_down_order(self):
        game = play(duel("illicit steroid pack, gene splicing")).do("down", use=True)
        assert (game.stat("a", "move"), game.stat("a", "initiative")) == (6, 4)

    @shows(GAME, "Kevlar Under Armor")
    def test_kevlar_stops_two_of_one_hit_and_is_not_offered_for_a_miss(self):
        game = play(duel("", "kevlar under armor", gun={"attacks": 2}))
        assert game.do("fire", kevlar=True, dice=f"{hit_for(3)},{hit_for(3)}")["b"].wounds == 1 + 3
        assert not game.do("fire", dice=f"{MISS},{MISS}").was_asked("Kevlar")

    @shows(GAME, "Com-link")
    def test_skills_reach_four_inches_further(self):
        assert figure(duel("", "", foe("terrifying aura, com-link", (4.5, 27.5))), "attack") == 3

    @shows(GAME, "Accuracy Lock")
    def test_the_lock_takes_away_cover_and_being_down(self):
        scene = duel("accuracy lock", *DOWN_IN_COVER)
        assert [figure(scene, "dodge", mode) for mode in ("fire", "cover-fire")] == [4, 7]

    @shows(GAME, "Amulet of the Damned")
    def test_the_amulet_borrows_three_health_for_the_turn(self):
        game = play(duel("amulet of the damned")).do("down", use=True)
        assert (game["a"].wounds, game.stat("a", "initiative"), game.do("down", "b")["a"].wounds) == (3, 4, 0)

    @shows(GAME, "Black Mirror")
    def test_the_mirror_deals_the_same_damage_against_the_enemys_own_armor(self):
        game = play(duel({"stats": {"armor": 1}}, "black mirror")).do("fire", mirror=True, dice=hit_for(3))
        assert (game["a"].wounds, game["b"].wounds) == (4, 3)

    @shows(GAME, "Oversized Mandible")
    def test_mandibles_add_two_to_melee_weapons(self):
        assert [figure(duel("oversized mandible", traits=each), "damage", FIGHT) for each in ("melee", "")] == [5, 3]

    @shows(GAME, "Magnified Oculus")
    def test_the_oculus_adds_six_inches(self):
        scene = duel("magnified oculus", b_at=(35.5, 10.5))
        assert (odds(scene).allowed, tabletop.line_of_sight(scene, "a", "b").in_range) == (True, True)

    @shows(GAME, "Telescoping Optics")
    def test_optics_make_every_shot_half_range(self):
        assert figure(duel("telescoping optics", b_at=(25, 10.5)), "attack") == 4

    @shows(GAME, "Sub-Gamma Gun Cell")
    def test_a_beam_costs_one_health_even_if_it_misses(self):
        scene = duel("sub-gamma gun cell", gun={"name": "Beam Rifle"})
        assert (odds(scene).wounds[0], play(scene).do("fire", dice=MISS)["b"].wounds) == (0, 1)

    @shows(GAME, "Sub-Gamma Radiation")
    def test_radiation_costs_one_health_before_the_fight(self):
        scene = duel("sub-gamma radiation", {"wounds": 4})
        assert (odds(scene, FIGHT).wounds[0], figure(scene, "defence", FIGHT)) == (0, 3 - 2)
        assert play(scene).do("assault", move=CONTACT, dice="2 2,3 3")["b"].wounds == 5

    @shows(GAME, "Dark Crystal Diode")
    def test_the_diode_heals_two_for_an_electrified_wound(self):
        scene = duel({"keywords": "dark crystal diode", "wounds": 4}, gun={"name": "Electrified Rod", "attacks": 2})
        assert play(scene).do("fire", dice=f"{KILL},{KILL}")["a"].wounds == 2

    @shows(GAME, "Shield Generator")
    def test_generators_add_one_armor_however_many(self):
        assert figure(duel("", "shield generator", foe("shield generator")), "armor") == 3

    @shows(GAME, "Meteorite Gauntlet", "Plasma Riot Shield")
    def test_the_gauntlet_and_the_shield_each_add_one_in_combat(self):
        scene = duel("", "meteorite gauntlet, plasma riot shield")
        assert [figure(scene, name, FIGHT) for name in ("defence", "armor")] == [5, 3]
        assert [figure(scene, name) for name in ("dodge", "armor")] == [4, 2]

    @shows(GAME, "Ancient Data-Script")
    def test_the_script_lends_the_enemys_school(self):
        assert figure(duel("psychic, mend, ancient data-script", "scar"), "power level", weapon="Decay") == 9

    @shows(GAME, "Corrupted Data-Script")
    def test_the_corrupted_script_teaches_one_power(self):
        assert (
            figure(
                next_turn(duel("psychic, decay, corrupted data-script"), power="freeze"), "power level", weapon="Freeze"
            )
            == 11
        )

    @shows(GAME, "Token of the Resistance")
    def test_the_token_helps_in_special_actions(self):
        assert [figure(duel("token of the resistance"), "attack", mode) for mode in ("fire", "focus-fire")] == [4, 5]

    @shows(GAME, "Banner of Light", "Psychoactive Agent")
    def test_the_banner_and_the_agent_stir_all_within_six_inches(self):
        game = play(duel("banner of light, psychoactive agent", "", friend(), foe(at=(9, 13)))).do("down", use=True)
        assert [game.stat(id, "initiative") for id in "acdb"] == [5, 5, 2, 3]

    @shows(GAME, "Script of Redemption")
    def test_the_loser_steps_out_of_the_fight(self):
        game = play(duel("", "script of redemption")).do(
            "assault", move=CONTACT, dice="3 3,3 2", use=True, push=[20, 10.5]
        )
        assert (game["b"].at[0], game.was_asked("do next")) == (15.5, False)

    @shows(GAME, "Script of Judgement")
    def test_the_enemy_must_roll_again(self):
        assert play(duel("", "script of judgement")).do("fire", use=True, dice=f"6 6,{MISS}")["b"].wounds == 0

    @shows(GAME, "Self-Destructing Gauntlet")
    def test_a_dying_hunter_takes_three_health_from_all_within_six_inches(self):
        game = play(duel("", "self-destructing gauntlet", foe())).do("fire", whom="b", dice=KILL)
        assert (game["a"].wounds, game["d"].wounds) == (0, 3)

    def test_a_familiar_lets_a_soldier_nearby_roll_again(self):
        assert (
            play(duel("", "", friend("ancient familiar"))).do("fire", use=True, dice=f"1 1,{hit_for(4)}")["b"].wounds
            == 4
        )

    @shows(GAME, "Twig of Healing")
    def test_the_twig_heals_friend_and_foe(self):
        game = play(duel({"keywords": "twig of healing", "wounds": 6}, "", foe({"wounds": 5}, (9, 13)))).do(
            "mend", use=True
        )
        assert (game["a"].wounds, game["d"].wounds) == (2, 1)

    @shows(GAME, "Concealing Cloak")
    def test_the_cloak_makes_being_down_worth_three(self):
        scene = duel("", {"keywords": "concealing cloak", "status": ["down"]})
        assert [figure(scene, "dodge", mode) for mode in ("fire", "focus-fire")] == [6, 3]

    @shows(GAME, "Stone of Suffering")
    def test_four_health_rescue_a_failed_power(self):
        game = play(duel("decay, stone of suffering")).do("fire", weapon="Decay", dice="1 1", use=True)
        assert (game["a"].wounds, game["b"].wounds) == (4, 3)

    @shows(GAME, "Shard of Fear")
    def test_nobody_mends_in_sight_of_the_shard(self):
        assert "Mend" not in play(duel("", "shard of fear")).offers()

    @shows(GAME, "Synthetic Moonstone")
    def test_one_die_of_a_test_is_rolled_again(self):
        assert (
            play(duel("decay, synthetic moonstone")).do("fire", weapon="Decay", use=True, dice="1 3,3")["b"].wounds == 3
        )

    @shows(GAME, "Adam")
    def test_adam_casts_with_no_roll(self):
        assert play(duel("electro-bolt, adam")).do("fire", weapon="Electro-Bolt", use=True)["b"].wounds == 5

    @shows(GAME, "Ancient Unity Script")
    def test_the_alpha_takes_the_next_die(self):
        game = play(duel("", "alpha, ancient unity script", friend(), foe())).do("down", use=True)
        assert {each.model for each in game.game.offers} == {"b"}


def cast(power, b="", *others, a=None, dice="", **answers):
    """ "a" casts the power with a double six, which with initiative 3 reaches any level."""
    psychic = {"keywords": f"psychic, {power}", **(a or {})}
    return play(duel(psychic, b, *others)).do("fire", weapon=power, dice=f"6 6,{dice}", **answers)


@shows_each(GAME, {"Mend": (3, 9), "Heal": (0, 12), "Thrive": (3, 15)})
def test_a_power_heals(rule, left, level):
    assert cast(rule, "", friend({"wounds": 7}), whom="c")["c"].wounds == left
    shown = odds(duel(rule, "", friend()), weapon=rule, at="c")
    assert (figure(duel(rule, "", friend()), "power level", weapon=rule, at="c"), "regain" in shown.power) == (
        level,
        True,
    )


@shows_each(GAME, {"Decay": (3, 0), "Wither": (3, 3), "Incinerate": (3, 3), "Screech": (3, 3), "Electro-Bolt": (5, 4)})
def test_a_power_wounds(rule, first, second):
    game = cast(rule, "", foe(), whom="b", where=[13.5, 12])
    assert (game["b"].wounds, game["d"].wounds) == (first, second)


@shows_each(
    GAME,
    {
        "Halt": ("b", (1, 2, 2), (1, 2, 2)),
        "Freeze": ("b", (1, 1, 2), (5, 3, 2)),
        "Roar": ("b", (3, 3, 2), (5, 3, 2)),
        "Scar": ("a", (4, 3, 4), (4, 3, 4)),
        "Evolve": ("a", (6, 4, 3), (6, 4, 3)),
        "Frenzy": ("a", (7, 4, 2), (5, 3, 2)),
    },
)
def test_a_power_changes_move_initiative_and_armor_for_this_turn_or_longer(rule, id, now, next_turn):
    game = cast(rule)
    for stats, then in ((now, game), (next_turn, game.do("down", "b"))):
        assert tuple(then.stat(id, each) for each in ("move", "initiative", "armor")) == stats


class TestPowers:
    @shows(GAME, "Push")
    def test_push_moves_a_soldier_eight_inches(self):
        assert cast("Push", towards=[30, 10.5])["b"].at == (21.5, 10.5, 0)

    @shows(GAME, "Dismantle")
    def test_dismantle_leaves_only_the_second_weapon(self):
        weapons = [
            {"name": "Knife", "traits": ["melee"]},
            {"name": "Gun", "range": 9},
            {"name": "Frag", "traits": ["grenade"]},
        ]
        assert [each.name for each in cast("Dismantle", {"weapons": weapons})["b"].weapons] == ["Knife"]

    @shows(GAME, "Disremember")
    def test_a_skill_or_one_power_of_a_school_is_forgotten(self):
        gifted = "deadeye 1, deadeye 2, plasmids"
        assert cast("Disremember", gifted, forget="Deadeye 2")["b"].keywords == ("deadeye-1", "plasmids")
        kept = cast("Disremember", gifted, forget="Hack")["b"].keywords
        assert ("hack" in kept, "freeze" in kept) == (False, True)

    @shows(GAME, "Choke")
    def test_choke_costs_two_health_as_each_of_two_turns_ends(self):
        game = cast("Choke").do("down", "b", whose="red")
        assert (game["b"].wounds, game.stat("b", "initiative")) == (2, 2)
        game = game.do("down").do("down", "b")
        assert (game["b"].wounds, game.stat("b", "initiative")) == (4, 3)

    @shows(GAME, "Blast")
    def test_blast_throws_six_inches_or_into_terrain_for_five(self):
        game = cast("Blast", "", friend(), foe(at=(7.5, 10.5)), box("crate", (1, 1, 2), (10, 10.5)))
        assert (game["c"].at[1], game["c"].wounds, game["d"].wounds) == (19.5, 0, 5)

    @shows(GAME, "Leech")
    def test_leech_moves_four_health(self):
        game = cast("Leech", a={"wounds": 4})
        assert (game["a"].wounds, game["b"].wounds) == (0, 4)

    @shows(GAME, "Possess")
    def test_the_possessed_shoots_its_friend(self):
        game = cast("Possess", "", foe(), whom="b", which_order="fire", dice=hit_for(3))
        assert (game["d"].wounds, game["b"].team, "ordered" in game["b"].status) == (3, "blue", True)

    @shows(GAME, "Stride")
    def test_stride_is_a_free_run_of_eight_inches(self):
        game = cast("Stride", "", friend(), whom="c", move=[4.5, 21.5])
        assert (game["c"].at[1], game["c"].status) == (21.5, ())

    def test_crumble_is_tested_for_and_left_to_the_players_who_are_told(self):
        assert cast("Crumble").said("for the players to apply")
        assert "the effect of Crumble" in odds(duel("school of time"), weapon="Crumble").not_applied

    @shows(GAME, "Swap")
    def test_two_change_places(self):
        assert cast("Swap", whom=("a", "b"))["a"].at[0] == 13.5

    @shows(GAME, "Teleport")
    def test_a_friend_that_is_down_goes_anywhere(self):
        assert cast("Teleport", "", friend({"status": ["down"]}), appear=[30, 30])["c"].at == (30, 30, 0)

    @shows(GAME, "Rearm")
    def test_rearm_gives_any_two_weapons(self):
        game = cast("Rearm", primary="Beam Cannon", secondary="Chainsaw")
        assert (figure(game, "damage"), game["a"].weapons[1].name) == (6, "Chainsaw")

    @shows(GAME, "Retry")
    def test_the_last_order_is_played_again(self):
        game = play(duel("retry"), "blue").do("fire", "b", dice=hit_for(4))
        game = game.do("fire", weapon="Retry", dice=f"6 6,{hit_for(2)}")
        assert game["a"].wounds == 2

    @shows(GAME, "Recall")
    def test_the_dead_come_back_on_a_three(self):
        dead = friend({"off_table": "killed", "wounds": 8})
        back = cast("Recall", "", dead, dice="3", deploy=[1.5, 20])["c"]
        assert (back.off_table, back.wounds, cast("Recall", "", dead, dice="2")["c"].off_table) == (None, 0, "killed")

    @shows(GAME, "Burrow")
    def test_a_burrower_comes_up_within_six_inches_for_its_next_order(self):
        game = cast("Burrow").do("down", "b", whose="red")
        assert game["a"].off_table == "reserve"
        game = game.do("down", come_up=[4.5, 16.5])
        assert (game["a"].at, game.shown.markers) == ((4.5, 16.5, 0), ())

    @shows(GAME, "Hunt", "Bullseye")
    def test_a_marked_enemy_dodges_only_that_warband_worse(self):
        green = friend(at=(13.5, 20), team="green")
        hunted, marked = (cast(each, {"keywords": "stealth 1"}, green, whom="b") for each in ("Hunt", "Bullseye"))
        assert [figure(each, "dodge", by=id) for each in (hunted, marked) for id in "ac"] == [3, 4, 2, 4]

    @shows(GAME, "Adapt")
    def test_a_gun_that_has_wounded_never_hits_again(self):
        game = play(duel("adapt"), "blue").do("fire", "b", dice=hit_for(2)).do("fire", weapon="Adapt", dice="6 6")
        assert odds(game.shown, by="b", at="a").chances["hit"] == 0

    @shows(GAME, "Hack")
    def test_a_hacked_mech_shoots_its_friend_or_loses_three(self):
        assert cast("Hack", "mech", foe(), dice=hit_for(2))["d"].wounds == 2
        assert cast("Hack", {"keywords": "mech", "weapons": [{"name": "Claw", "traits": ["melee"]}]})["b"].wounds == 3

    @shows(GAME, "Enrage")
    def test_an_enraged_mech_gains_two_and_two(self):
        game = cast("Enrage", "", friend("mech"))
        assert (game.stat("c", "move"), game.stat("c", "initiative")) == (7, 5)

    @shows(GAME, "Collide")
    def test_all_within_four_inches_are_pulled_together_for_three(self):
        game = cast("Collide", "", foe(at=(13.5, 16)), where=[13.5, 13])
        assert (game["b"].wounds, game["d"].wounds) == (3, 3)
        assert game["d"].at[1] - game["b"].at[1] == pytest.approx(1, abs=0.06)
