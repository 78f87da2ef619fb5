"""Odds, rulings, templates, routes and play apply a rule alike."""

import pytest

from tabletop import attack_odds, find_route

from ..rosters import objections_to, parse_roster
from ..rules.asking import caught, los, placed
from ..tables import box
from .duels import STATS, anyone, attack_in, counter, duel, soldier, under_way
from .test_turns import keys

STAR, FIRST, SECOND, BREACH, HALO = STATS
WALL = box("wall", (0.2, 12, 9), (9, 10.5))


class TestHalo:
    def test_a_threat_sensor_lifts_only_the_need_for_sight(self):
        friend = soldier(HALO, "c", 14.4, 11.4, team="red")
        scene = duel(HALO, WALL, friend, a={"status": ["threat-sensor", "crouched"]})
        assert set(los(scene).effects) == {"attacker-crouched", "friendly-fire"}
        assert attack_in(scene).figures["dice"] == 3 + 1 - 2

    @pytest.mark.parametrize(("shields", "dice"), [(2, 3), (1, 5)])
    def test_camouflage_needs_full_shields(self, shields, dice):
        scene = duel(HALO, b={"keywords": ["active-camouflage"], "counters": {"shields": shields}})
        assert attack_in(scene).figures["dice"] == dice

    def test_a_support_weapon_leaves_only_a_short_advance_and_a_shot(self):
        scene = duel(HALO, gun={"traits": ["support-weapon"]}, a={"stats": {"speed": [2, 3]}})
        assert [find_route(scene, "a", "B6", mode).allowance for mode in ("advance", "sprint")] == [1, 0]
        assert not placed(scene, "grenade", "D4").allowed
        assert not attack_odds(scene, "a", "b", "Fists", mode="charge").allowed
        offered = keys(under_way(scene).choose("activate", "a"), "a")
        assert ("sprint" in offered, "advance" in offered, "shoot" in offered) == (False, True, True)

    @pytest.mark.parametrize(("walls", "sticks"), [([], 1), ([WALL], 0)])
    def test_a_grenade_sticks_only_to_a_model_in_sight(self, walls, sticks):
        assert attack_in(duel(HALO, *walls), weapon="Plasma grenade").figures["sticky"] == sticks

    def test_the_explosive_template_takes_the_launcher(self):
        weapons = [{"name": "Pistol", "range": 2}, {"name": "Launcher", "range": 5, "traits": ["explosive"]}]
        assert placed(duel(HALO, a={"weapons": weapons}), "explosive", "b").allowed

    @pytest.mark.parametrize(("weapon", "mode"), [("Plasma grenade", None), ("Fists", "charge")])
    def test_a_pinned_model_can_only_stand_up(self, weapon, mode):
        scenes = (duel(HALO, a={"status": status}) for status in ([], ["pinned"]))
        assert [attack_odds(scene, "a", "b", weapon, mode=mode).allowed for scene in scenes] == [True, False]

    def test_continuous_fire_may_wound_the_shooter(self):
        """Fewer than two successes on three dice: none, or one that is no 8 or whose extra die misses."""
        odds = attack_odds(duel(HALO, gun={"traits": ["continuous-fire"]}), "a", "b").to_dict()
        assert odds["chances"]["attacker-wounded"] == pytest.approx(1 / 8 + 3 * (1 / 4) * (3 / 8 + 1 / 16))

    def test_a_medic_treats_one_wound_a_turn(self):
        game = under_way(duel(HALO, a={"keywords": ["medic"], "wounds": 2})).choose("activate", "a")
        assert anyone(game.choose("auxiliary-action", "a").choose("auxiliary-action", "a"), "a").wounds == 1

    @pytest.mark.parametrize(("traits", "is_offered"), [([], True), (["long"], False)])
    def test_a_snapshot_is_a_short_action_in_which_crouching_counts(self, traits, is_offered):
        defender = {"status": ["crouched"], "weapons": [{"name": "Gun", "range": 5, "traits": traits}]}
        game = under_way(duel(HALO, b=defender, b_at=(8.4, 10.5)))
        game = game.with_counter(counter(game, "blue", "command: special order"), 1)
        game = game.choose("activate", "a").choose("advance", "a", [6.8, 10.5])
        assert ("snapshot" in game.question.text) == is_offered
        assert not is_offered or game.answer(True).question.attack.figures["dice"] == 4

    def test_the_later_steal_takes_the_first_turn(self):
        game = under_way(duel(HALO))
        for team in ("red", "blue"):
            game = game.with_counter(counter(game, team, "command: +1 model"), 1)
        game = game.choose("activate", "a").choose("end-activation", "a").choose("activate", "b")
        game = game.choose("end-activation", "b", True)
        assert (game.question.team, "steal" in game.question.text) == ("red", True)


class TestBreachstorm:
    @pytest.mark.parametrize(("x", "dice", "lost"), [(9, 3, 0), (12.9, 4, 1)])
    def test_an_indirect_shot_is_hindered_by_what_it_passes_over(self, x, dice, lost):
        attack = attack_in(duel(BREACH, WALL | {"at": [x, 10.5]}, gun={"traits": ["indirect"]}))
        assert (attack.forbidden, attack.figures["accuracy"], attack.figures["best dice lost"]) == ((), dice, lost)

    @pytest.mark.parametrize(("gun", "dice"), [({}, 3), ({"blast": 2}, 4)])
    def test_obscuring_terrain_does_nothing_against_an_area_attack(self, gun, dice):
        scene = duel(BREACH, box("wood", (4, 4, 4), (13.5, 10.5), "obscuring"), gun=gun)
        assert attack_in(scene).figures["accuracy"] == dice


class TestXenotactics:
    @pytest.mark.parametrize("rules", [FIRST, SECOND])
    def test_a_model_lying_down_places_no_blast(self, rules):
        scenes = (duel(rules, gun={"blast": 3}, a={"status": status}) for status in ([], ["stunned"]))
        assert [placed(scene, "blast", "b").allowed for scene in scenes] == [True, False]

    @pytest.mark.parametrize(("x", "allowed"), [(5.5, True), (10.5, False)])
    def test_a_melee_blast_needs_contact(self, x, allowed):
        scene = duel(SECOND, gun={"blast": 3, "traits": ["melee"]}, b_at=(x, 10.5))
        assert placed(scene, "blast", "b").allowed == allowed

    @pytest.mark.parametrize(("traits", "effects"), [([], ("cover",)), (["ignores-cover"], ())])
    def test_a_blast_that_ignores_cover_gives_none(self, traits, effects):
        sheltered = box("kerb", (2, 0.2, 1), (13.5, 12.4), "low"), soldier(SECOND, "c", 13.5, 13)
        scene = duel(SECOND, *sheltered, gun={"blast": 3, "traits": traits})
        assert caught(placed(scene, "blast", "b"))["c"] == effects

    @pytest.mark.parametrize(("rules", "damage"), [(FIRST, 0), (SECOND, 1)])
    def test_a_push_through_difficult_ground_hurts_in_the_second_edition(self, rules, damage):
        scene = duel(rules, box("mud", (0.4, 3, 0.1), (4.5, 11), "difficult"))
        assert find_route(scene, "a", (4.5, 11.4), "push").damage == damage

    @pytest.mark.parametrize(("status", "damage"), [([], 0), (["stunned"], 1)])
    def test_a_stunned_flyer_falls_like_any_other(self, status, damage):
        scene = duel(SECOND, box("roof", (2, 2, 4), (4.5, 10.5)), a={"keywords": ["flying 1"], "status": status})
        assert find_route(scene, "a", (7, 10.5, 0), "push").damage == damage

    def test_a_number_after_a_keyword_does_not_hide_it(self):
        scene = duel(SECOND, a={"keywords": ["flying 1"]}, b={"keywords": ["invisibility (1)"]}, b_at=(20, 10.5))
        assert (find_route(scene, "a", (4.5, 20), "fly").effects, los(scene).targetable) == ((), False)

    @pytest.mark.parametrize(
        ("rules", "faulty", "mended"),
        [
            (FIRST, "stats = { defence = 3, health = 3 }", "stats = { defence = 4, health = 3 }"),
            (SECOND, 'weapons = ["Monstrous strength"]', 'weapons = ["Monstrous strength"]\nkeywords = ["big"]'),
        ],
    )
    def test_a_roster_must_earn_its_hit_points_and_its_strength(self, rules, faulty, mended):
        rosters = (parse_roster(f'rules = "{rules}"\n[[model]]\nname = "Ox"\n{each}', "") for each in (faulty, mended))
        assert [len(objections_to(each)) for each in rosters] == [1, 0]


def test_in_star_breach_cover_fire_takes_a_weapon_that_can_give_it():
    weapons = [{"name": "Pistol", "range": 12, "traits": ["no-cover-fire"]}, {"name": "Rifle", "range": 24}]
    scene = duel(STAR, a={"weapons": weapons})
    assert [placed(scene, "cover-fire", (10, 10), weapon=each).allowed for each in ("Pistol", None)] == [False, True]
