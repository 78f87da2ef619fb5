import json
import math
from collections import Counter

import pytest

import tabletop
from tabletop import attack_odds
from tabletop.cli import main
from tabletop.dice import SeededDice
from tabletop.rules.attacks.attack import Harm

from ..dice.enumeration import Scripted, enumerated
from ..tables import box, model, table
from .duels import STATS, attack_in, duel, soldier

STAR, FIRST, SECOND, BREACH, HALO = STATS
CRATE = box("crate", (1, 4, 0.8), (12.5, 10.5), "low")
TOWER = box("tower", (2, 2, 3), (4.5, 10.5))
CONTACT = (5.5, 10.5)


def traits(*words, **figures):
    return {"traits": list(words), **figures}


def figures(scene, *names, mode=None):
    return [attack_in(scene, mode).figures[name] for name in names]


SMALL = {
    "a shot into cover": lambda: attack_in(duel(STAR, CRATE)),
    "close combat": lambda: attack_in(duel(STAR, b={"keywords": ["plasma shielding"]}), "close-combat"),
    "a psychic test": lambda: attack_in(duel(STAR, a={"keywords": ["psychic"]}), weapon="decay"),
    "a pinning shot": lambda: attack_in(duel(FIRST, gun=traits("triple impact", firepower=1))),
    "a re-rolled defence": lambda: attack_in(duel(SECOND, CRATE, gun={"firepower": 1, "damage": 2})),
    "a shot from high ground": lambda: attack_in(duel(SECOND, TOWER, gun={"firepower": 1})),
    "an opposed shot": lambda: attack_in(duel(SECOND, gun={"firepower": 1}), "opposed"),
    "a pool into cover": lambda: attack_in(duel(BREACH, CRATE, b={"status": ["concussion"], "keywords": ["armor 2"]})),
}
LARGE = {
    "three attack rolls": lambda: attack_in(duel(STAR, gun={"attacks": 3})),
    "a dodged volley": lambda: attack_in(
        duel(SECOND, CRATE, b={"stats": {"health": 4}}, gun={"firepower": 3, "damage": 3}), "dodged"
    ),
    "exploding dice": lambda: attack_in(duel(HALO, gun=traits("optics", "weight of fire (2)", "lethal (1)"))),
    "a sticky grenade": lambda: attack_in(duel(HALO), weapon="plasma grenade"),
    "a charge": lambda: attack_in(duel(HALO), "charge", "fists"),
}


@pytest.mark.parametrize("name", SMALL)
def test_odds_are_what_every_possible_roll_gives(name):
    chance = SMALL[name]().chance
    assert chance.odds() == pytest.approx(dict(enumerated(chance)))


@pytest.mark.parametrize("name", SMALL | LARGE)
def test_odds_match_many_seeded_rolls(name):
    chance, dice, rolls = (SMALL | LARGE)[name]().chance, SeededDice(3), 4000
    seen, exact = Counter(chance.roll(dice) for _ in range(rolls)), chance.odds()
    assert set(seen) <= set(exact)
    for outcome, share in exact.items():
        assert abs(seen[outcome] - rolls * share) <= 4 * math.sqrt(rolls * share * (1 - share)) + 2


def test_star_breach_ranged_example_by_the_rule_and_not_its_sum():
    scene = duel(STAR, TOWER, b={"status": ["down"], "stats": {"armor": 4, "health": 7}})
    assert figures(scene, "attack", "dodge") == [6, 5]
    # The book adds 9 and 6 to get 14, and so has two wounds.
    assert attack_in(scene).chance.roll(Scripted(4, 5, 3, 3)).target.wounds == 3
    assert attack_odds(scene, "a", "b").wounds[:2] == pytest.approx((721 / 1296, 140 / 1296))


def test_star_breach_close_combat_example():
    attack = attack_in(duel(STAR, gun=traits("melee", damage=4), b={"stats": {"armor": 0}}))
    assert attack.chance.roll(Scripted(5, 5, 3, 3)) == (Harm(8, True), Harm())


@pytest.mark.parametrize(
    ("keys", "mode", "expected"),
    [
        ({"a": {"wounds": 5}}, None, [2, 3]),
        ({"a": {"wounds": 5, "keywords": ["mech"]}}, "advance", [4, 3]),
        ({"a": {"wounds": 7, "keywords": ["mech"]}}, None, [3, 3]),
        ({"b": {"status": ["down"], "keywords": ["mech"]}}, None, [4, 3]),
        ({"b": {"status": ["down"]}}, "focus-fire", [4, 3]),
        ({"b": {"status": ["down"]}, "gun": traits("unwieldy")}, "focus-fire", [4, 5]),
        ({"gun": {"range": 16}}, "cover-fire", [2, 3]),
        ({"gun": {"range": 15.9}}, "advance", [2, 3]),
        ({"gun": traits("compact", "aoe")}, "advance", [3, 3]),
    ],
)
def test_star_breach_modifiers(keys, mode, expected):
    assert figures(duel(STAR, **keys), "attack", "dodge", mode=mode) == expected


def test_a_psychic_needs_the_power_level_and_bleeds_for_failing():
    odds = attack_odds(duel(STAR, a={"keywords": ["school of disorder"]}), "a", "b", "Decay")
    assert (odds.wounds[3], odds.chances["attacker-wounded"]) == pytest.approx((26 / 36, 10 / 36))


@pytest.mark.parametrize(
    ("rules", "mode", "keys", "faces", "target", "attacker"),
    [
        (FIRST, None, {"b": {"stats": {"defence": 6}}}, (1, 6, 4, 10), Harm(1, True), Harm()),
        (FIRST, "opposed", {"a": {"stats": {"defence": 5}}}, (1, 8, 4, 7), Harm(), Harm(0, True, {"pinned"})),
        (SECOND, None, {"b": {"stats": {"defence": 6}}}, (1, 7, 10), Harm(1, True), Harm()),
        (SECOND, "opposed", {"b": {"stats": {"attack": 7}}}, (5, 8, 7, 9), Harm(), Harm(0, True, {"stunned"})),
        (SECOND, "opposed", {}, (1, 5, 3, 10), Harm(1, True), Harm()),
        (SECOND, "opposed", {}, (4, 9, 4, 10, 10), Harm(1, True), Harm(1, True)),
        (SECOND, "dodged", {"gun": {"firepower": 1}}, (1, 3), Harm(), Harm()),
        (SECOND, None, {"gun": {"firepower": 3}}, (1, 2, 6, 3, 5, 6), Harm(1, True, {"stunned"}), Harm()),
    ],
)
def test_xenotactics_examples(rules, mode, keys, faces, target, attacker):
    dice = Scripted(*faces)
    assert attack_in(duel(rules, **keys), mode).chance.roll(dice) == (target, attacker)
    assert not dice.faces


def test_only_even_failures_wound():
    assert attack_odds(duel(SECOND, b={"stats": {"health": 2}}), "a", "b").wounds == (0.5776, 0.3648, 0.0576)


@pytest.mark.parametrize(
    ("rules", "others", "keys", "kill"),
    [
        (SECOND, [CRATE], {}, 0.6 * 0.4 * 0.4),
        (SECOND, [TOWER], {}, (1 - 0.4 * 0.4) * 0.4),
        (SECOND, [], {"b": {"keywords": ["big"]}}, 0.6 * 0.7),
        (SECOND, [], {"b": {"keywords": ["energy shield"]}}, 0),
        (SECOND, [], {"gun": traits("nonlethal")}, 0),
        (SECOND, [], {"gun": traits("Armour-piercing")}, 0.6 * 0.3),
        (SECOND, [], {"gun": traits("melee"), "b_at": CONTACT}, 0.9 * 0.4),
        (FIRST, [], {"b": {"status": ["pinned"]}}, 0.6 * 0.5),
        (FIRST, [], {"b": {"keywords": ["energy shield"]}}, 0.4 * 0.4),
    ],
)
def test_one_xenotactics_die(rules, others, keys, kill):
    scene = duel(rules, *others, **keys | {"gun": {"firepower": 1, **keys.get("gun", {})}})
    assert attack_odds(scene, "a", "b").kill == pytest.approx(kill)


@pytest.mark.parametrize(
    ("keys", "wounds"),
    [
        ({}, 10),
        ({"b": {"keywords": ["armor (2)", "armor (3)"]}}, 7),
        ({"b": {"keywords": ["armor (2)", "armor (3)"]}, "gun": traits("precise")}, 8),
        ({"b": {"keywords": ["armor 3", "resist"]}}, 5),
        ({"b": {"keywords": ["armor 3", "dodge"]}, "gun": traits("moderate armor piercing")}, 9),
        ({"b": {"keywords": ["armor 3"]}, "gun": traits("critical armor piercing")}, 7),
        ({"b": {"keywords": ["armor 30"]}}, 1),
        ({"b": {"status": ["marker", "rend"]}}, 16),
        ({"gun": traits("assassinate")}, 17),
    ],
)
def test_breachstorm_example_of_thirteen_against_evade_six(keys, wounds):
    assert attack_in(duel(BREACH, **keys)).chance.roll(Scripted(1, 3, 4, 6)).target.wounds == wounds


def test_cover_takes_the_best_die_and_obscurement_one_from_the_pool():
    assert attack_odds(duel(BREACH, CRATE), "a", "b").kill == pytest.approx(36 / 1296)
    assert attack_odds(duel(BREACH, CRATE | {"at": [9, 10.5]}), "a", "b").kill == pytest.approx(20 / 216)


def test_a_weapon_of_one_inch_is_for_melee_and_loses_no_die():
    assert attack_odds(duel(BREACH, gun={"range": 1}, b_at=(6, 10.5)), "a", "b").kill == pytest.approx(300 / 1296)


def test_halo_hits_go_through_shields_and_then_armour():
    odds = attack_odds(duel(HALO), "a", "b")
    assert odds.wounds == pytest.approx((0.824697369, 0.107168457, 0.046658252, 0.015693302, 0.005782619), abs=1e-8)
    assert odds.chances["hit"] > odds.chances["shields-stripped"] > 1 - odds.wounds[0]


@pytest.mark.parametrize(
    ("keys", "mode", "harm"),
    [
        ({}, None, Harm(1, True, {"shields-stripped"}, 2)),
        ({"b": {"counters": {"shields": 0}}}, None, Harm(3, True)),
        ({"gun": traits("ESD (1)", "lethal (2)")}, None, Harm(4, True, {"shields-stripped"}, 2)),
        ({"gun": traits("suppression"), "b": {"keywords": ["fearless"]}}, None, Harm(1, True, {"shields-stripped"}, 2)),
        ({"gun": traits("rapid fire")}, "blaze-away", Harm(0, True, {"pinned"}, 1)),
    ],
)
def test_four_halo_hits(keys, mode, harm):
    assert attack_in(duel(HALO, **keys), mode).chance.roll(Scripted(4, 4, 4, 4, *[1] * 5)).target == harm


@pytest.mark.parametrize("rules", STATS)
def test_a_shot_that_is_not_allowed_says_why(rules):
    hidden = attack_odds(duel(rules, box("wall", (0.5, 12, 5), (9, 10.5))), "a", "b")
    distant = attack_odds(duel(rules, gun={"range": 2}), "a", "b")
    assert hidden.wounds == distant.wounds == (1, *[0] * STATS[rules]["health"])
    assert "wall" in hidden.reasons[0]
    assert "range of 2" in distant.reasons[0]


@pytest.mark.parametrize(("rules", "why"), [(BREACH, "engagement zone of c"), (HALO, "c in its cube")])
def test_an_enemy_nearby_stops_the_shot(rules, why):
    assert why in attack_odds(duel(rules, soldier(rules, "c", 4.5, 11.6)), "a", "b").reasons[0]


@pytest.mark.parametrize("rules", STATS)
def test_a_keyword_that_is_not_applied_is_named(rules):
    scene = duel(rules, a={"keywords": ["lucky"]}, b={"keywords": ["blessed 2"]}, gun=traits("cursed"))
    assert attack_odds(scene, "a", "b").not_applied == ("lucky (a)", "cursed (Gun)", "blessed-2 (b)")


def test_the_last_entry_is_the_health_that_is_left():
    whole, hurt = (attack_odds(duel(STAR, b={"wounds": wounds}), "a", "b") for wounds in (0, 5))
    assert hurt.wounds == pytest.approx((*whole.wounds[:3], sum(whole.wounds[3:])))


def test_any_modifier_can_be_edited():
    edited = attack_odds(duel(STAR), "a", "b", adjust={"attack: half range": 0, "Damage": 2})
    assert edited.wounds == attack_odds(duel(STAR, gun={"range": 10, "damage": 5}), "a", "b").wounds
    assert edited.modifiers[-1].source == "the players"


@pytest.mark.parametrize(
    ("scene", "options", "message"),
    [
        (lambda: table(soldier(STAR, "a", 1, 1), model("b", 5, 5)), {}, "needs b's initiative, b's armor, b's health"),
        (lambda: table(model("a", 1, 1), model("b", 5, 5)), {}, "has no weapons"),
        (lambda: duel(STAR, judged_under=HALO), {}, "are for star-breach"),
        (lambda: duel(STAR), {"weapon": "Gunn"}, "Did you mean 'Gun'"),
        (lambda: duel(STAR), {"mode": "sniping"}, "unknown mode"),
        (lambda: duel(STAR), {"adjust": {"luck": 1}}, "unknown figure"),
        (lambda: duel(STAR, gun={"attacks": 500}), {}, "over the limit"),
        (lambda: duel(STAR, gun={"damage": 1.5}), {}, "the Gun's damage: 1.5 is not a whole number"),
        (lambda: duel(STAR, b={"stats": {"health": 10**9}}), {}, "b's health"),
    ],
)
def test_bad_questions_name_the_cause(scene, options, message):
    with pytest.raises(tabletop.SceneError, match=message):
        attack_odds(scene(), "a", "b", **options)


def test_the_command_prints_a_chart_or_the_same_as_json(tmp_path, capsys):
    def printed(*words):
        with pytest.raises(SystemExit) as stop:
            main(["odds", str(tmp_path / "duel.toml"), "a", "b", *words])
        return stop.value.code, capsys.readouterr().out

    tabletop.save(duel(STAR), tmp_path / "duel.toml")
    assert "+3 a's initiative, +1 half range" in printed()[1]
    expected = attack_odds(duel(STAR), "a", "b", adjust={"dodge": -1}).to_dict()
    assert json.loads(printed("--json", "--adjust", "dodge=-1")[1]) == expected
    assert printed("--adjust", "dodge") == (2, "")
