"""The weapon traits, upgrades and equipment of both editions of Xenotactics."""

import pytest

import tabletop

from ..tables import box
from .switching_off import shows, shows_each
from .trials import Book, figure, odds
from .xenotactics import BLADE, FIRST, SECOND, TOUCHING, WALL, active, in_both, lying, points, reserves

one, two = Book(FIRST), Book(SECOND)
KERB = box("kerb", (0.2, 3, 1), (12.9, 10.5), "low")
ONE_DIE, TOUGH = {"firepower": 1}, {"stats": {"health": 6}}


@shows_each(
    FIRST,
    {
        "Crushing": ("melee, crushing", "defence", 0),
        "Thrusting": ("melee, thrusting", "defence", 4),
        "Energy charge": ("energy-charge", "defence", 0),
        "Armor-piercing": ("armor-piercing", "defence", 4),
        "Double impact": ("double-impact", "extra hits on evens", 1),
        "Triple impact": ("triple-impact", "extra hits on evens", 2),
        'Triple impact up to 8"': ("close-impact", "extra hits on evens", 2),
    },
)
def test_a_first_edition_trait_changes_a_figure(rule, traits, name, value):
    assert figure(one.duel(traits=traits, b_at=TOUCHING), name) == value


@shows_each(
    SECOND,
    {
        "Armor-piercing": ("armor-piercing", "defence", 4),
        "AP": ("ap", "defence", 4),
        "Energy": ("energy", "defence", 4),
        "Laser, Fusion, Bright and Electrokinesis": ("fusion", "defence", 4),
        "Melee": ("melee", "attack", 9),
        "Stun": ("stun", "damage", 2),
        "Antimatter": ("antimatter", "damage", 2),
        "Poison upgrade": ("poison-upgrade", "wounds stun", 1),
    },
)
def test_a_second_edition_trait_changes_a_figure(rule, traits, name, value):
    assert figure(two.duel(traits=traits, b_at=TOUCHING), name) == value


def test_energy_does_not_pierce_in_a_reaction_and_a_duel_is_fought_with_attack():
    assert figure(two.duel(traits="energy"), "defence", "reaction") == 3
    assert figure(two.duel("", {"weapons": [BLADE]}, traits="melee", b_at=TOUCHING), "attack", "opposed") == 6


@shows(FIRST, "While activated")
def test_only_a_sniper_has_its_impact_when_it_shoots_back():
    def impact(*traits):
        return figure(one.duel("", {"gun": {"traits": traits}}), "extra hits back on evens", "opposed")

    assert (impact("double-impact"), impact("double-impact", "always")) == (0, 1)


@in_both("Ignores cover")
def test_cover_is_ignored(book):
    assert figure(book.duel("", "", KERB, traits="ignores-cover"), "defence re-rolls") == 0


@in_both("Max range")
def test_a_range_is_a_limit(book):
    assert [odds(book.duel(gun={"range": inches})).allowed for inches in (8, 7.9)] == [True, False]


@shows(SECOND, "Flamer and Pyrokinesis")
def test_a_flamer_reaches_eight_inches_and_fire_of_the_mind_any_distance():
    allowed = (odds(two.duel(traits=traits, b_at=(14, 10.5))).allowed for traits in ("flamer", "psychic, pyrokinesis"))
    assert list(allowed) == [False, True]


@in_both("Heavy")
def test_a_heavy_weapon_costs_two_points_after_a_move(book):
    game = active(book.duel(traits="heavy"))
    assert points(game.do("attack")) == 2
    assert game.do("move", move=[4.5, 11]).do("attack").said("a's activation ends")


@in_both("Reload")
def test_a_weapon_that_reloads_fires_once(book):
    assert active(book.duel(traits="reload")).do("attack").do("attack", force=True).said("once an activation")


def test_a_crushing_weapon_strikes_once_in_an_activation():
    game = active(one.duel({"stats": {"move": 9}}, traits="melee, crushing")).do("move", dice="9 9", move=[12.5, 10.5])
    assert not game.do("move", move=[12.5, 10.5]).was_asked("attacks")


@shows_each(FIRST, {"Slashing": "melee, slashing", "Energy beam": "energy-beam"})
def test_a_second_attack_on_one_target_hits_by_itself(rule, traits):
    game = active(one.duel({"stats": {"move": 9}}, TOUGH, traits=traits))
    action, answers = ("move", {"move": [12.5, 10.5]}) if "melee" in traits else ("attack", {})
    assert game.do(action, dice="9 9", **answers).do(action, dice="10 10", **answers)["b"].wounds == 2


@shows(FIRST, "Light")
def test_a_pistol_shoots_and_moves_in_one_reaction():
    game = active(one.duel("", {"gun": {"traits": ["light"]}}, *reserves(one)))
    game = game.do("move", dice="1,9", move_a=[4.5, 12], b_react="attack and move", move_b=[13.5, 15])
    assert (lying(game, "a"), game["b"].at[1]) == (True, 15)


@shows(SECOND, "Light")
def test_a_pistol_shoots_at_the_start_of_a_move():
    game = active(two.duel("", TOUGH, traits="light")).do("attack-and-move", dice="1 9,10", move=[4.5, 15])
    assert (game["b"].wounds, game["a"].at[1], points(game)) == (1, 15, 2)


@in_both('Blast, 3" and 5"|Blast')
def test_a_blast_catches_a_neighbour(book):
    game = active(book.duel("", "", book.foe(), gun=ONE_DIE | {"blast": 3})).do("attack", dice="1,1,10", whom="b")
    assert game["d"].off_table == "killed"


@shows(FIRST, "Spray")
def test_spray_catches_a_model_between():
    game = active(one.duel("", "", one.foe("", (9, 10.5)), gun=ONE_DIE, traits="spray"))
    assert game.do("attack", dice="1,1,10", whom="b")["d"].off_table == "killed"


@in_both("Stun grenade|Nonlethal")
def test_a_stun_blast_spares_friends_only_in_the_second_edition(book):
    scene = book.duel(
        "", "", book.friend("", (13.5, 13.5)), *reserves(book), gun=ONE_DIE | {"blast": 3}, traits="nonlethal"
    )
    game = active(scene).do("attack", dice="1,10" + ",10" * (book.rules == FIRST), whom="b")
    assert (game["b"].off_table, lying(game, "b"), lying(game, "c")) == (None, True, book.rules == FIRST)


@shows(SECOND, "Poison")
def test_poison_stuns_and_costs_a_big_model_another_hit_point():
    small, big = (
        active(two.duel("", TOUGH | {"keywords": it}, traits="poison")).do("attack", dice="1 9,10")
        for it in ("", "big")
    )
    assert [(each["b"].wounds, lying(each, "b")) for each in (small, big)] == [(1, True), (2, False)]


def test_shooting_back_keeps_push_and_blast():
    scene = two.duel("", {"gun": {"traits": ["push 3"], "blast": 3}}, two.friend())
    game = active(scene).do("attack", dice="9 9,1,1,1", react="attack")
    assert (game["a"].at[0], game["c"].at[1]) == (1.5, 16.5)


@shows(SECOND, "Psychic")
def test_two_more_points_buy_two_more_dice():
    game = active(two.duel("", TOUGH, gun=ONE_DIE, traits="psychic")).do("attack", dice="1 1 1,10 10 10", more="2")
    assert game["b"].wounds == 3


@in_both("Push")
def test_a_push_of_three_inches(book):
    assert active(book.duel(traits="push 3")).do("attack", dice="1 9,1")["b"].at[0] == 16.5


@shows_each(SECOND, {"Gravity and Telekinesis": ("gravity", 17), "Implosion": ("implosion", 11.5)})
def test_a_blast_throws_a_bystander_from_or_to_its_target(rule, trait, y):
    scene = two.duel("", "", two.foe("", (13.5, 14)), gun=ONE_DIE | {"blast": 3}, traits=trait)
    assert active(scene).do("attack", whom="b")["d"].at[:2] == pytest.approx((13.5, y), abs=0.06)


@shows(SECOND, "Charged")
def test_a_charged_blade_has_a_blast_that_spares_its_user():
    game = active(two.duel("", "", two.foe("", (7.5, 10.5)), gun=ONE_DIE, traits="melee, charged", b_at=TOUCHING))
    game = game.do("attack", whom="b")
    assert (game.said("catches d"), game.said("catches a")) == (True, False)


@shows_each(FIRST, {"Smoke grenade": "smoke", "Gas grenade": "gas"})
def test_a_grenade_that_hides_for_a_turn(rule, trait):
    scene = one.duel(gun={"firepower": 0, "range": 8}, traits=trait)
    game = active(scene).do(f"lay {trait} (1)", where=[9, 10.5])
    assert not tabletop.line_of_sight(game.shown, "a", "b").visible
    assert not odds(scene).allowed
    passed = game.do("end-activation").do("pass", None).do("move", "b", move=[13.5, 11]).do("end-activation", "b")
    assert (len(passed.shown.terrain), len(passed.do("pass", None).shown.terrain)) == (1, 0)


@shows(FIRST, "Flame grenade")
def test_a_flame_grenade_leaves_a_hazard():
    (flames,) = active(one.duel(traits="flames")).do("attack", dice="9 9").shown.terrain
    assert (flames.traits, flames.at[:2], flames.footprint.bounds[0]) == (("hazardous",), (13.5, 10.5), 12)


@shows(FIRST, "Grenade launcher")
def test_a_launcher_lifts_the_range_of_grenades_alone():
    guns = ({"name": name, "range": 4} for name in ("Stun grenade", "Flamer"))
    assert [odds(one.duel("grenade-launcher", gun=each)).allowed for each in guns] == [True, False]


@shows_each(FIRST, {"Laser sight": ("laser-sight", 13.5), "Telescopic sight": ("telescopic-sight", 20)})
def test_a_sight_throws_a_failed_one_again(rule, sight, x):
    assert odds(one.duel(sight, "energy-shield", gun=ONE_DIE, b_at=(x, 10.5))).chances["hit"] == pytest.approx(0.44)
    assert odds(one.duel(sight, "energy-shield", gun=ONE_DIE, b_at=(33.5 - x, 10.5))).chances["hit"] == pytest.approx(
        0.4
    )


def test_a_pistol_with_a_laser_sight_may_throw_any_hit_again():
    game = active(one.duel("laser-sight", gun=ONE_DIE, traits="light"))
    assert game.do("attack", dice="2,6,5,10", react="attack", roll_its_hit=True)["b"].off_table == "killed"


@shows(FIRST, "Silent", "Stealth")
def test_a_silent_shot_from_stealth_comes_before_the_reaction():
    game = active(one.duel("stealth", "", WALL | {"box": [0.5, 3, 4]}, traits="silent")).do("move", move=[4.5, 15.4])
    assert game.do("attack", dice="1 9,10", react="attack")["b"].off_table == "killed"
