"""Star Breach's core rules, skills, warband rules and profiles.

Unless a test says otherwise, a soldier has move 5, initiative 3, health 8 and armor 2, and a gun of range 24" and
damage 3. "a" shoots "b" at 3 + 1 for half range, against a dodge of 3.
"""

import pytest

import tabletop
from tabletop.files.rosters.catalogue import factions_of
from tabletop.games import RULESETS

from ..tables import box
from .switching_off import shows, shows_each
from .trials import Book, figure, odds, opened, play

GAME = "star-breach"
book = Book(GAME)
duel, friend, foe = book.duel, book.friend, book.foe
FIGHT, CONTACT = "close-combat", [12.5, 10.5]
MISS, KILL = "1 1,6 6", "6 6,1 1"
DEAD_ALPHA = {"keywords": "alpha", "off_table": "killed"}
RESERVE = {"off_table": "reserve"}
SCRUB = box("scrub", (3, 3, 1), (13.5, 10.5), "area", "cover")
BOG = box("bog", (3, 36, 0.2), (9, 18), "difficult")


def hit_for(wounds):
    """The dice of a plain shot that does that many wounds: the margin is 1 more than the rolls', and damage 1 more."""
    return f"{(wounds + 1) // 2} {wounds // 2},1 1"


def next_turn(scene, dice="", **answers):
    """The next turn begins, since everyone has had an order and nobody takes a special action."""
    return play(scene, phase="special actions").do("pass", None, dice, **answers)


class TestCoreRules:
    @shows(GAME, "Cover Fire")
    def test_cover_fire_is_at_minus_two_and_puts_its_victim_down(self):
        game = play(duel("", "", foe(at=(30, 30)))).do("cover-fire", dice="4 4,2 2", where=[13.5, 10.5])
        assert (game["b"].wounds, game["b"].status) == (8 + 2 - 4 - 3 + 3 - 2, ("ordered", "down"))

    @shows(GAME, "Assault, special action")
    def test_only_the_special_action_assaults_across_difficult_ground(self):
        scene = duel({"keywords": "alpha", "stats": {"move": 9}}, "", BOG)
        assert tabletop.find_route(scene, "a", "b", "assault").cost is None
        game = play(scene, phase="special actions").do("assault", move=CONTACT, dice=KILL)
        assert game["b"].off_table == "killed"

    @shows(GAME, "Ambush")
    def test_an_ambush_by_assault_stops_the_move(self):
        game = play(duel("", {"status": ["ambush", "down"]}))
        game = game.do("run", move_a=[4.5, 18], spring=True, which_order="assault", move_b=[5.5, 10.5], dice="3 3,3 3")
        assert game["a"].at[1] == 10.5
        assert game.said("The round is tied")

    def test_an_ambush_by_cover_fire_stops_the_move_only_if_it_hits(self):
        game = play(duel("", {"status": ["ambush", "down"]}))
        how = {"move": [4.5, 18], "spring": True, "which_order": "cover-fire", "where": [4.5, 10.5]}
        assert [game.do("run", dice=dice, **how)["a"].at[1] for dice in ("3 3,2 1", MISS)] == [10.5, 18]

    @shows(GAME, "Casting")
    def test_a_failed_power_costs_one_health(self):
        assert play(duel("decay")).do("fire", weapon="Decay", dice="2 3")["a"].wounds == 1

    @shows(GAME, "Mechs")
    def test_a_mech_is_steady_gets_no_cover_mends_three_and_fires_twice(self):
        scene = duel({"keywords": "mech", "wounds": 3}, {"keywords": "mech", "status": ["down"]}, SCRUB)
        assert [figure(scene, "attack", mode) for mode in ("advance", "defensive-fire")] == [4, 4]
        assert figure(scene, "dodge") == 3
        assert play(scene).do("mend")["a"].wounds == 0
        assert play(scene).do("fire", mechs=True, dice=f"{hit_for(2)},{hit_for(2)}")["b"].wounds == 4

    @shows(GAME, "Walking wounded")
    def test_three_health_costs_two_of_move_and_attack(self):
        scene = duel({"wounds": 5})
        assert (figure(scene, "attack"), figure(scene, "attack", FIGHT), play(scene).stat("a", "move")) == (2, 1, 3)

    @shows(GAME, "Mech malfunction")
    def test_a_mech_breaks_down_by_stages(self):
        games = [play(duel({"keywords": "mech", "wounds": wounds})) for wounds in (4, 6, 7)]
        assert [(each.stat("a", "move"), each.stat("a", "initiative")) for each in games] == [(3, 3), (3, 3), (3, 2)]
        assert [each.do("fire").was_asked("Mechs") for each in games] == [True, False, False]

    @shows(GAME, "Choice of table edge")
    def test_the_higher_roll_picks_its_side_and_the_lower_deploys_first(self):
        game = opened(duel(RESERVE, RESERVE), "6,1", where="blue")
        assert game.said("red takes the far side")
        assert game.game.team == "blue"
        assert game.do("line-up", None)["b"].at[1] < 3

    @shows(GAME, "Alternative deployment")
    def test_soldiers_may_walk_on_from_their_edge(self):
        game = opened(duel(RESERVE, RESERVE, house_rules={"alternative_deployment": True}), "6,1", whose="red")
        assert game.offers() == ["Advance", "Run"]
        game = game.do("run", on_its_edge=[9, 0.5], move=[9, 9.5])
        assert (game["a"].at, game.game.team) == ((9, 9.5, 0), "blue")

    @shows(GAME, "Victory chart", "Victory points")
    def test_an_alpha_of_40_is_worth_95_which_is_a_decisive_blow(self):
        game = play(duel("", "alpha")).do("fire", dice=KILL)
        assert (game.score("red"), game.game.result["winners"]) == (95, ["red"])
        assert game.said("a decisive blow")

    @shows(GAME, "Game length by die roll")
    def test_a_die_may_end_a_battle_after_four_turns_or_five(self):
        def is_over(turn, face):
            game = play(duel(scenario="fight-to-the-center"), round=turn, phase="special actions")
            return game.do("pass", None, face).game.result is not None

        assert [is_over(4, "2"), is_over(4, "3"), is_over(5, "4"), is_over(5, "5")] == [True, False, True, False]

    @shows(GAME, "Order of deployment")
    def test_of_three_the_second_highest_deploys_first(self):
        assert opened(duel("", "", friend(team="green")), "6,2,4").game.state.teams == ("green", "blue", "red")

    @shows(GAME, "Deployment in the first turn")
    def test_each_of_five_lands_with_its_first_die(self):
        others = [friend(RESERVE, id=team, team=team) for team in ("green", "pink", "teal")]
        game = opened(duel(RESERVE, RESERVE, *others), "6,5,4,3,2", whose="red", edge=[0, 20])
        assert (game["a"].at[0] < 3, 17 < game["a"].at[1] < 23, game.offers()) == (True, True, ["Run", "Down"])
        with pytest.raises(AssertionError, match='12" apart'):
            game.do("down", whose="blue", edge=[0, 30])


class TestRosters:
    LEGION = "Legion of Mankind"

    @shows(GAME, "Weapon, grenade and relic slots")
    def test_a_private_has_one_gun_one_relic_and_no_skill_and_a_mech_only_its_own(self):
        private = (
            'profile = "Private"\nweapons = ["Bolt Rifle", "Bolt Pistol"]\ngear = ["Jetpack", "Com-link", "Deadeye 1"]'
        )
        assert book.objections(self.LEGION, "Sergeant", private).count("Private has no room") == 3
        mech = 'profile = "Support Mech"\nweapons = ["Bolt Rifle"]\ngear = ["Jetpack"]'
        assert book.objections(self.LEGION, mech).count("is a mech, so it cannot take") == 2

    @shows(GAME, "Free picks of a profile")
    def test_a_sergeant_has_two_grenades_and_a_skill_for_nothing(self):
        sergeant = 'profile = "Sergeant"\nweapons = ["Frag Grenade", "Plasma Grenade"]\ngear = ["Deadeye 1"{}]'
        assert [book.cost(self.LEGION, sergeant.format(more)) for more in ("", ', "Tough Skin"')] == [0, 3]

    @shows(GAME, "Gear for one profile only")
    def test_only_a_hover_drone_takes_a_shield_generator(self):
        taken = 'profile = "{}"\ngear = ["Shield Generator"]'
        found = [book.objections("Coven Empire", taken.format(each)) for each in ("Coven Trooper", "Coven Hover Drone")]
        assert ["only for" in each for each in found] == [True, False]

    @shows(GAME, "Unique relics")
    def test_a_warband_has_one_emerald_sunstone(self):
        assert "one Emerald Sunstone" in book.objections(
            "L'Orani Empire", 'profile = "Squire"\ncount = 2\ngear = ["Emerald Sunstone"]'
        )

    @shows(GAME, "Skills that need another")
    def test_deadeye_two_needs_deadeye_one(self):
        assert "needs Deadeye 1" in book.objections(self.LEGION, 'profile = "Sergeant"\ngear = ["Deadeye 2"]')

    @shows(GAME, "Black Market Goods")
    def test_raiders_take_one_of_anything_for_nothing_if_they_are_seasoned(self):
        armed = 'profile = "{}"\nweapons = ["Pulse Jezail"]'.format
        assert (
            book.cost("Nomadic Raiders", armed("Captain")),
            book.objections("Nomadic Raiders", armed("Captain")),
        ) == (0, "")
        assert "has one Pulse Jezail" in book.objections("Nomadic Raiders", armed("Captain"), armed("Raider"))
        assert "Crew cannot get" in book.objections("Nomadic Raiders", armed("Crew"))

    @shows(GAME, "Weapons of Rebellion")
    def test_a_seasoned_rebel_pays_one_for_another_lists_free_weapon(self):
        armed = 'profile = "{}"\nweapons = ["Pulse Rifle"]'.format
        assert (
            book.cost("The Resistance", armed("Squad Leader")),
            book.objections("The Resistance", armed("Squad Leader")),
        ) == (1, "")
        assert "needs initiative 4" in book.objections("The Resistance", armed("New Recruit"))

    @shows(GAME, "Gene Splicing")
    def test_an_apostle_buys_move_and_initiative_up_to_seven_with_health(self):
        apostle = 'profile = "Hive Apostle"\nstats = {{ move = {0}, initiative = {0}, health = {1} }}'.format
        assert book.objections("Hive Cult", apostle(7, 6)) == ""
        found = book.objections("Hive Cult", apostle(9, 12))
        assert ("move is 7 at most" in found, "give up 10 health" in found) == (True, True)

    @shows(GAME, "Clairvoyant")
    def test_a_clairvoyant_knows_the_plasmids_that_it_buys(self):
        bought = 'profile = "Clairvoyant"\ngear = ["Hack", "Freeze"]'
        assert book.cost("Continuum Syndicate", bought) == 14 + 2
        assert "has bought no power" in book.objections("Continuum Syndicate", "Clairvoyant")

    def test_the_path_is_for_peace_or_for_war(self):
        assert "for peace or for war, and" in book.objections("The Path", "Knight of the Path", "Disciple", "Trooper")

    def test_two_of_one_relic_have_a_use_each(self):
        (surgeon,) = book.roster("Nomadic Raiders", "Mercenary Surgeon").members
        game = play(
            duel({"keywords": ",".join(surgeon.equipped.keywords), "wounds": 7, "counters": {"Opiate Pack used": 1}})
        )
        assert game.do("down", opiate=True)["a"].wounds == 3

    def test_every_profile_as_printed_fits_its_own_slots(self):
        for faction in factions_of(RULESETS[GAME].schema):
            found = book.objections(faction.name, *(each.name for each in faction.profiles))
            assert [words for words in ("no room", "cannot", "only for", "needs") if words in found] == [], found


@shows_each(
    GAME,
    {
        "Deadeye 1": ("attack", None, 5),
        "Fighting Instinct 1": ("attack", FIGHT, 4),
        "Fighting Instinct 2": ("attack", FIGHT, 5),
        "Brawlers": ("attack", FIGHT, 5),
        "Fire and Movement": ("attack", "advance", 4),
    },
)
def test_what_helps_the_attacker(rule, name, mode, total):
    assert figure(duel(rule), name, mode) == total


@shows_each(
    GAME,
    {
        "Stealth 1": ("dodge", 4),
        "Tough Skin": ("armor", 3),
        "Plasma Shielding": ("armor halves", 1),
        "Terrifying Aura": ("attack", 3),
    },
)
def test_what_helps_the_target(rule, name, total):
    assert figure(duel("", rule), name) == total


@shows_each(GAME, {"Psychic Prowess 1": 4, "Psychic Prowess 2": 5})
def test_prowess_helps_to_cast(rule, total):
    assert figure(duel(f"decay, {rule}"), "attack", weapon="Decay") == total


@shows_each(GAME, {"Field Medicine": 3, "Ancient Spring": 4, "Auto-Mend Protocol": 4})
def test_some_mend_with_no_roll(rule, health):
    assert play(duel({"keywords": rule, "wounds": 7})).do("mend", dice="")["a"].wounds == 7 - health
    assert not play(duel({"keywords": rule, "wounds": 7})).do("mend").was_asked("Roll")


@shows_each(
    GAME, {"Inspiring Presence 1": (13.5, 3), "Inspiring Presence 2": (17.5, 3), "Inspiring Presence 3": (17.5, 4)}
)
def test_inspiration_reaches_three_inches_then_six(rule, y, initiative):
    game = play(duel(rule, "", friend(at=(4.5, y)), friend(at=(4.5, 18.6), id="e"))).do("fire")
    assert (figure(game, "attack", by="c"), figure(game, "attack", by="e")) == (5, 4)
    assert game.stat("c", "initiative") == initiative


@shows_each(GAME, {"Natural Leader 1": ["c"], "Natural Leader 2": ["c", "e"]})
def test_a_leader_takes_dice_for_friends_within_six_inches(rule, led):
    scene = duel(rule, "", friend(), friend(at=(7, 13.5), id="e"), friend(at=(4.5, 30), id="f"))
    game = play(scene).do("down", natural_leader=True, ordered_with=tuple(led))
    assert sorted({each.model for each in game.game.offers}) == led


@shows_each(GAME, {"Ruthless Nature 1": 23.5, "Ruthless Nature 2": 29.5})
def test_ruthlessness_keeps_friends_up_under_cover_fire(rule, y):
    game = play(duel("", "", foe(rule, (13.5, y)))).do("cover-fire", where=[13.5, 10.5], dice="3 3,2 1")
    assert (game["b"].wounds, game["b"].status) == (3, ())


@shows_each(GAME, {"Weapons Mastery": "", "Armed to the Teeth": "", "Reaper": "hivemind"})
def test_some_shoot_a_second_time(rule, also):
    game = play(duel(f"{rule}, {also}")).do("fire", use=True, dice=f"{hit_for(2)},{hit_for(3)}")
    assert game["b"].wounds == 5


class TestSkills:
    @shows(GAME, "Deadeye 2")
    def test_deadeye_two_adds_two_only_to_area_weapons(self):
        assert [figure(duel("deadeye 2", traits=traits), "attack") for traits in ("", "aoe")] == [4 + 1, 4 - 1 + 2]

    @shows(GAME, "Telekinetic Mastery")
    def test_mastery_casts_once_with_no_roll_and_no_block(self):
        game = play(duel("decay, telekinetic mastery", "psychic")).do("fire", weapon="Decay", mastery=True)
        assert (game["b"].wounds, game.was_asked("Roll 2d6"), game.was_asked("stop it")) == (3, False, False)

    @shows(GAME, "Stealth 2")
    def test_stealth_two_cannot_be_picked_while_down_against_cover(self):
        hidden, barricade = {"keywords": "stealth 2", "status": ["down"]}, box("low", (0.5, 4, 1), (12.75, 10.5), "low")
        scene = duel("", hidden, barricade)
        assert [odds(scene, mode).allowed for mode in ("fire", "focus-fire", "cover-fire")] == [False, False, True]
        assert (tabletop.line_of_sight(scene, "a", "b").targetable, odds(duel("", hidden)).allowed) == (False, True)

    def test_a_medic_gives_a_relic_to_a_friend(self):
        game = play(duel("field medicine, opiate pack", "", friend({"wounds": 6}))).do("down", opiate=True)
        assert game["c"].wounds == 2

    @shows(GAME, "Field Mechanic")
    def test_a_mechanic_mends_a_mech(self):
        assert (
            play(duel("field mechanic", "", friend({"keywords": "mech", "wounds": 6}))).do("mend", dice="5")["c"].wounds
            == 1
        )


class TestWarbands:
    @shows(GAME, "Overwatch")
    def test_one_fire_order_a_turn_brings_a_second(self):
        scene = duel("overwatch", "", friend("overwatch"), friend("overwatch", (7, 13.5), "e"))
        game = play(scene).do("fire", use_overwatch=True, on_whom="c", dice=f"{MISS},{hit_for(2)}")
        assert (game["b"].wounds, "ordered" in game["c"].status, "ordered" in game["e"].status) == (2, True, False)

    @shows(GAME, "Unnatural Armor")
    def test_armor_gained_at_three_health_outlasts_a_mend(self):
        game = (
            play(duel("", "unnatural armor", foe())).do("fire", dice=hit_for(5), whose="blue").do("mend", "b", dice="6")
        )
        assert (game["b"].wounds, figure(game, "armor")) == (0, 3)

    @shows(GAME, "Numb")
    def test_the_numb_are_never_walking_wounded(self):
        assert figure(duel({"keywords": "numb", "wounds": 7}), "attack") == 4

    @shows(GAME, "Ethereal Presence")
    def test_the_ethereal_dodge_with_their_move_and_take_flat_damage(self):
        scene = duel("", {"keywords": "ethereal presence", "status": ["down"]}, SCRUB)
        assert figure(scene, "dodge") == 5
        assert [count for count, chance in enumerate(odds(scene).wounds) if chance] == [0, 3 + 1 - 2]

    @shows(GAME, "Soul Leech")
    def test_a_death_within_six_inches_gives_two_health(self):
        leech = {"keywords": "soul leech", "wounds": 6}
        game = play(duel(leech, "", friend(leech, (13.5, 17.5)))).do("fire", dice=KILL)
        assert (game["a"].wounds, game["c"].wounds) == (6, 4)

    @shows(GAME, "Hivemind")
    def test_the_hive_drops_to_initiative_one_with_its_alpha(self):
        assert figure(duel("hivemind", "", friend(DEAD_ALPHA)), "attack") == 1 + 1

    @shows(GAME, "Brood Mother")
    def test_a_brood_mother_stands_in_for_the_alpha(self):
        assert figure(duel("hivemind", "", friend(DEAD_ALPHA), friend("brood mother", id="e")), "attack") == 4

    @shows(GAME, "Scuttering Horde")
    def test_the_horde_runs_through_bogs_and_three_of_it_move_first(self):
        assert tabletop.find_route(duel("scuttering horde", "", BOG), "a", (12, 14), "run").in_reach
        others = [friend("scuttering horde", (x, 20), f"c{x}") for x in (4, 8, 12)]
        moves = {"move_a": [4.5, 13.5], "move_c4": [4, 23], "move_c8": [8, 23]}
        game = next_turn(duel("scuttering horde", "", *others), horde=True, **moves)
        assert [game[id].at[1] for id in ("a", "c4", "c8", "c12")] == [13.5, 23, 23, 20]

    def test_shielding_gives_way_to_armor_two_with_the_alpha(self):
        scene = duel("", {"keywords": "plasma shielding", "stats": {"armor": 0}}, foe(DEAD_ALPHA))
        assert (figure(scene, "armor"), figure(scene, "armor halves")) == (2, 0)

    @shows(GAME, "EMP Barrage")
    def test_the_barrage_silences_those_who_roll_four(self):
        game = opened(duel("emp barrage", "", foe()), "6,1").do("finish-deploying", None)
        game = game.do("finish-deploying", None, "4,3", whose="blue")
        assert ("Fire" in game.offers("b"), "Fire" in game.offers("d")) == (False, True)

    @shows(GAME, "Death Before Dishonor")
    def test_the_coven_fight_on_unshaken_and_grow_by_a_kill(self):
        game = play(duel("death before dishonor"))
        game = game.do("assault", move=CONTACT, dice="2 2,3 2,6 6,1 1", next="fight on")
        assert (game["b"].off_table, game.said("attack 1"), game.stat("a", "initiative")) == ("killed", False, 4)

    @shows(GAME, "Starfire Dance")
    def test_the_dance_crosses_bogs_and_spoils_defensive_fire(self):
        scene = duel("starfire dance", "", BOG)
        assert tabletop.find_route(scene, "a", "b", "assault").cost == pytest.approx(8, abs=0.02)
        assert figure(scene, "attack", "defensive-fire", by="b", at="a") == 4 - 2 - 1

    @shows(GAME, "Ancient Decay")
    def test_decay_gives_three_health_back_once(self):
        game = play(duel("", "ancient decay", friend())).do("fire", dice=hit_for(6), whose="red")
        assert (game["b"].wounds, game.do("fire", "c", dice=hit_for(3))["b"].wounds) == (3, 6)

    @shows(GAME, "Shadow Step")
    def test_a_step_out_of_sight_lets_the_shooter_take_another_order(self):
        scene = duel("", "shadow step", box("wall", (0.5, 6, 4), (12.4, 14.2)))
        game = play(scene).do("fire", step=True, move=[13.5, 12.5], what_does="take another order")
        assert (game["b"].wounds, game.game.team, "Run" in game.offers()) == (0, "red", True)

    @shows(GAME, "Thick as Thieves")
    def test_the_mate_has_the_captains_skills_within_twelve_inches(self):
        def mates_attack(y):
            return figure(
                duel("first mate, thick as thieves", "", friend("alpha, thick as thieves, deadeye 1", (4.5, y))),
                "attack",
            )

        assert (mates_attack(23.5), mates_attack(24)) == (5, 4)

    @shows(GAME, "Bleeding Hearts")
    def test_rebels_are_keener_for_two_turns(self):
        scene = duel("bleeding hearts")
        assert [play(scene, round=turn).stat("a", "initiative") for turn in (2, 3)] == [4, 3]
        assert odds(scene).not_applied == ("Bleeding Hearts (a, in play)",)

    @shows(GAME, "Psychic Resistance")
    def test_anyone_of_the_inquisition_blocks(self):
        game = play(duel("decay", "psychic resistance")).do("fire", weapon="Decay", stop_it="block", dice="4 4,3 3")
        assert (game["b"].wounds, game.said("block succeeds")) == (0, True)

    @shows(GAME, "Divine Shielding")
    def test_one_dodge_a_phase_is_the_best_two_of_three(self):
        game = play(duel("", "divine shielding", friend())).do("fire", shielding=True, dice="4 4,1 5 4", whose="red")
        assert (game["b"].wounds, game.do("fire", "c").was_asked("Divine Shielding")) == (0, False)

    @shows(GAME, "Hunting Party")
    def test_a_hunter_is_worth_55(self):
        assert play(duel("", "alpha, hunting party")).do("fire", dice=KILL).score("red") == 55

    @shows(GAME, "Prize Fighters")
    def test_a_hunter_takes_three_different_orders(self):
        game = play(duel("alpha, prize fighters")).do("down", whose="red").do("run", move=[4.5, 12], whose="red")
        assert game.offers() == ["Advance", "Fire", "Cover fire", "Mend"]
        assert "Focus fire" in game.do("mend").do("down", "b").offers()

    @shows(GAME, "Light of the Path")
    def test_three_dice_are_drawn_and_put_in_sequence(self):
        scene = duel("alpha, light of the path", "", friend(), foe())
        game = play(scene).do("down", light=True, whose=("blue", "blue"), comes_next="red")
        assert (game.game.team, game.game.state.lists["order dice to come"]) == ("red", ("blue", "blue"))

    @shows(GAME, "The Art of War")
    def test_any_four_take_special_actions(self):
        acted = [friend({"status": ["acted"]}, (x, 20), f"c{x}") for x in (4, 8, 12)]
        assert "Focus fire" in play(duel("the art of war", "", *acted), phase="special actions").offers()

    @shows(GAME, "Peacetime/Wartime Selector")
    def test_the_alpha_has_initiative_seven_in_peace_and_armor_four_in_war(self):
        peace, war = (play(duel("alpha, light of the path", "", friend(tag))) for tag in ("peacetime", "wartime"))
        assert [(each.stat("a", "initiative"), each.stat("a", "armor")) for each in (peace, war)] == [(7, 2), (3, 4)]

    @shows(GAME, "Shadow of the Path")
    def test_three_dice_wait_until_last(self):
        game = next_turn(duel("shadow of the path", "", friend(), foe()), whose_order=("red", "red"))
        assert game.game.team == "blue"
        game = game.do("down", "b", played_next="blue")
        assert (game.was_asked("Whose die is played next"), game.game.team) == (True, "blue")

    @shows(GAME, "Disturbing Lack of Faith")
    def test_one_counter_needs_no_roll(self):
        game = play(duel("decay", "psychic, disturbing lack of faith"))
        game = game.do("fire", weapon="Decay", dice="6 6", stop_it="counter", faith=True)
        assert (game["a"].wounds, game["b"].wounds) == (4, 0)

    @shows(GAME, "Synthetic Wrinkle in Time")
    def test_the_syndicate_slows_with_its_alpha(self):
        game = play(duel("synthetic wrinkle in time", "", friend(DEAD_ALPHA)))
        assert (game.stat("a", "move"), game.stat("a", "initiative")) == (3, 1)

    @shows(GAME, "Second Chance")
    def test_a_looper_comes_back_on_a_four(self):
        game = play(duel("", "looper, second chance", foe()))
        back = game.do("fire", dice=f"{KILL},4", come_back=[20, 18])
        assert (back["b"].at, back["b"].wounds, "down" in back["b"].status, back.score("red")) == (
            (20, 18, 0),
            4,
            True,
            0,
        )
        assert game.do("fire", dice=f"{KILL},3")["b"].off_table == "killed"

    @shows(GAME, "I am the Law")
    def test_a_die_is_drawn_again(self):
        assert (
            play(duel("i am the law", "", friend())).do("down", whose=("blue", "red"), the_law=True).game.team == "red"
        )

    @shows(GAME, "Infamous Reputation")
    def test_those_whom_the_marshal_sees_within_18_inches_are_at_minus_two(self):
        def attack(y):
            return figure(duel("", "infamous reputation", foe("alpha, infamous reputation", (4.5, y))), "attack")

        assert (attack(29.5), attack(30)) == (2, 4)

    @shows(GAME, "Worthy Sacrifice")
    def test_the_cult_gains_two_initiative_with_its_alphas_death(self):
        assert figure(duel("worthy sacrifice", "", friend(DEAD_ALPHA)), "attack") == 6

    @shows(GAME, "Abaddon's Favor")
    def test_enemy_powers_are_two_levels_harder(self):
        assert figure(duel("decay", "Abaddon's Favor", foe("abaddon-s-favor")), "power level", weapon="Decay") == 11

    @shows(GAME, "Computed Precision")
    def test_one_die_a_turn_is_set(self):
        game = play(duel("computed precision")).do(
            "fire", dice="1 3,3 3", precision=True, which_die="1", which_face="6"
        )
        assert game["b"].wounds == 9 + 4 - 6 - 3 + 3 - 2

    @shows(GAME, "Unification")
    def test_a_kill_in_combat_restores_all_health(self):
        assert (
            play(duel({"keywords": "unification", "wounds": 3})).do("assault", move=CONTACT, dice=KILL)["a"].wounds == 0
        )


@shows_each(GAME, ["Synthetic Blessing", "Stone of Alignment"])
def test_a_failed_power_is_rolled_again(rule):
    game = play(duel(f"decay, {rule}")).do("fire", weapon="Decay", dice="1 1,3 3", use=True)
    assert (game["a"].wounds, game["b"].wounds) == (0, 3)


@shows_each(GAME, {"Champion of Chaos": 6, "Specter of Chaos": 6, "Possessed Mech": 6, "Changeling": 5})
def test_a_die_sets_the_stats_of_chaos_each_turn(rule, move):
    game = next_turn(duel({"name": rule}), "5")
    assert (game.stat("a", "move"), game.stat("a", "initiative")) == (move, 6)


@shows_each(GAME, {"Scrap Bot": "thick as thieves", "Hacked Bot": "bleeding hearts"})
def test_a_bot_halves_damage_whether_or_not_its_alpha_lives(rule, warband):
    for keyword in (rule, "plasma shielding"):
        assert figure(duel("", f"{keyword}, {warband}", foe(DEAD_ALPHA)), "armor halves") == 1


class TestProfiles:
    @shows(GAME, "Foul Beast, Advent of Abaddon")
    def test_a_foul_beast_may_have_a_big_base(self):
        advice = tabletop.check_setup(duel({"name": "Foul Beast", "base": "50mm"}, {"base": "50mm"})).advice
        assert [each.ids for each in advice if each.code == "base-size"] == [("b",)]

    @shows(GAME, "Coven Hover Drone")
    def test_a_drone_has_two_more_initiative_beside_a_soldier(self):
        drone = "coven hover drone"
        assert [play(duel(drone, "", friend(beside))).stat("a", "initiative") for beside in ("", drone)] == [5, 3]

    @shows(GAME, "Butcher")
    def test_a_butcher_rolls_again_in_combat(self):
        game = play(duel("butcher, ancient decay")).do("assault", move=CONTACT, butcher=True, dice=f"1 1,{KILL}")
        assert game["b"].off_table == "killed"

    @shows(GAME, "Wandering Mage")
    def test_the_mage_picks_a_school_and_casts_a_level_harder(self):
        game = next_turn(duel("psychic, wandering mage, thick as thieves"), school="school-of-disorder")
        assert figure(game, "power level", weapon="Decay") == 10
        with pytest.raises(tabletop.SceneError, match="unknown weapon"):
            odds(game.shown, weapon="Mend")

    @shows(GAME, "Psycher Deputy")
    def test_the_deputy_picks_three_powers(self):
        game = next_turn(duel("psychic, psycher deputy, i am the law"), power=("mend", "hack", "freeze"))
        assert game["a"].keywords[-3:] == ("mend", "hack", "freeze")

    @shows(GAME, "The Specters")
    def test_a_specter_is_ethereal(self):
        assert figure(duel("", {"name": "Specter of Lust"}), "dodge") == 5

    @shows(GAME, "Little Sister")
    def test_a_little_sister_follows_her_mech_is_no_target_and_dies_with_it(self):
        game = next_turn(duel("mech", "", friend("little sister")), whose="red").do("run", move=[4.5, 18], whose="blue")
        assert abs(game["c"].at[1] - 18) < 1.5
        assert not odds(game.shown, by="b", at="c").allowed
        assert game.do("fire", "b", dice=KILL, whom="a")["c"].off_table == "killed"
