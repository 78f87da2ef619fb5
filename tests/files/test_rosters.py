from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop
from tabletop import SceneError, bundled
from tabletop.files.rosters import roster_edits
from tabletop.files.rosters.catalogue import faction_named, factions_of
from tabletop.files.rosters.roster_file import is_roster, roster_text, write_roster
from tabletop.games import RULESETS, referee_of
from tabletop.rules.attacks.attack_rules import attack_on
from tabletop.rules.setup.zones import why_not_deployed
from tabletop.rules.sight.ruling_warnings import placement_warnings

from ..play.players import BOOKS, played
from ..rosters import mustered, new_roster, objections_to, parse_roster, read_roster, total_of
from ..tables import table

LEGION = """# For Saturday
rules = "Star Breach"
faction = "legion of mankind"
limit = 120

[[model]]
profile = "Sergeant"  # free
weapons = ["Power Saber", "Bolt Pistol"]
gear = ["Battle Forged Armour"]

[[model]]
profile = "Private"
count = 3

[[model]]
name = "Dog"
cost = 5
stats = { move = 7, initiative = 2, health = 6, armor = 0 }
weapons = [{ name = "Teeth", damage = 2, traits = ["melee"], cost = 1 }]
"""


def force(rules, faction=0):
    offered = factions_of(RULESETS[rules].schema)[faction]
    roster = new_roster(rules, offered.name)
    for profile in offered.profiles[:4]:
        roster = roster_edits.added(roster, profile.name)
        if not profile.arms:
            roster = roster_edits.given_item(roster, len(roster.members) - 1, "weapons", offered.arms[0].name)
    return roster


def test_every_faction_is_there():
    counts = {
        rules: (len(factions_of(RULESETS[rules].schema)), len(faction_named(RULESETS[rules].schema, None).profiles))
        for rules in BOOKS
    }
    assert list(counts.values()) == [(20, 177), (8, 8), (6, 23), (1, 6), (1, 4)]
    assert [rules for rules in BOOKS if factions_of(RULESETS[rules].schema)[0].is_sample] == [
        "breachstorm",
        "halo-flashpoint",
    ]


@pytest.mark.parametrize("rules", BOOKS)
def test_every_weapon_has_the_figures_for_an_attack(rules):
    scene = mustered(mustered(table(rules=rules), force(rules), "red"), force(rules), "blue")
    one, other = scene.models[0], scene.models[-1]
    for arm in (arm for faction in factions_of(RULESETS[rules].schema) for arm in faction.arms):
        armed = scene.with_models(one := replace(one, weapons=(arm.weapon,)))
        attacks, referee = RULESETS[rules].attacks, referee_of(armed)
        assert "smoke" in arm.weapon.traits or not attack_on(attacks, referee, one, other, None, None).missing, arm.name


def test_a_roster_adds_up():
    roster = parse_roster(LEGION, "Saturday")
    assert (total_of(roster), objections_to(roster)) == (3 + 2 + 3 * 8 + 5 + 1, [])
    assert roster.members[0].equipped.stats["armor"] == 6


@pytest.mark.parametrize(
    ("rules", "move", "weapon", "total"), [(BOOKS[1], 4, "Plasmagun", 103), (BOOKS[2], 5, "Autorifle", 124)]
)
def test_the_xenotactics_formulas_cost_the_books_terran(rules, move, weapon, total):
    stats = {"move": move, "attack": 6, "defence": 3, "quality": 6, "health": 1}
    roster = roster_edits.added(new_roster(rules), stats=stats)
    assert total_of(roster) == {BOOKS[1]: 37, BOOKS[2]: 84}[rules]
    assert total_of(roster_edits.changed(roster, 0, weapons=[weapon], gear=["Energy shield"])) == total


def test_new_stats_are_costed_by_the_formula():
    roster = roster_edits.added(new_roster("xenotactics-2"), "Terran colonist")
    changed = roster_edits.with_stats(roster, 0, {"Defense": 2}, RULESETS[roster.rules].costing.cost_of_stats)
    assert (total_of(roster), total_of(changed), total_of(parse_roster(roster_text(changed), "x"))) == (35, 40, 40)


def test_what_the_book_forbids_is_advice():
    roster = roster_edits.added(parse_roster(LEGION, "x"), "Support Mech", count=5)
    roster = roster_edits.given_item(roster_edits.removed(roster, 0), 0, "weapons", "Ion Cannon (m)")
    assert objections_to(roster) == [
        "It comes to 130 UC, over the limit of 120.",
        "Support Mech is unique, and there are 5.",
        "A warband has one alpha, and this has 0.",
        "Specialists cost 100 UC, over their 40% share of 48.",
        "Private is no mech, so it cannot take the Ion Cannon (m).",
        "Support Mech has no weapon.",
    ]


def test_saving_keeps_comments_and_edits(tmp_path):
    roster = roster_edits.duplicated(roster_edits.without_item(parse_roster(LEGION, "x"), 0, "gear", 0), 1)
    roster = roster_edits.given_item(
        roster_edits.changed(roster, 1, name="Rookie", count=1), 0, "weapons", "Frag Grenade"
    )
    write_roster(roster, tmp_path / "legion.toml")
    assert read_roster(tmp_path / "legion.toml") == roster
    assert (tmp_path / "legion.toml").read_text().count("#") == 2


@pytest.mark.parametrize("rules", BOOKS)
def test_every_profile_survives_a_roster_file(rules):
    for faction in factions_of(RULESETS[rules].schema):
        roster = new_roster(rules, faction.name)
        for profile in faction.profiles:
            roster = roster_edits.added(roster, profile.name)
        assert parse_roster(roster_text(roster), "x") == roster


@pytest.mark.parametrize(("rules", "name"), list(zip(BOOKS, sorted(bundled.maps()), strict=False)))
def test_a_roster_drops_onto_any_map_and_plays(rules, name, tmp_path):
    scene = tabletop.load(name)
    for team in scene.teams:
        scene = mustered(scene, force(rules), team)
    assert len(scene.models) == 2 * len(force(rules).members)
    referee = referee_of(scene)
    assert not any(why_not_deployed(referee, each) or placement_warnings(referee.layout, each) for each in scene.models)
    tabletop.save(scene, tmp_path / "table.toml")
    assert played(tabletop.load(tmp_path / "table.toml"), seed=1, actions=8)[-1].scene.rules == rules


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Private"', '"Privat"', "model number 2: profile: unknown profile 'Privat'. Did you mean 'Private'"),
        ('"Power Saber"', '"Laser"', "weapons: unknown weapon 'Laser'"),
        ("count = 3", "count = 0", "count: 0 is not from 1"),
        ("cost = 5", "cost = -5", "cost: -5 is not from 0"),
        ('name = "Dog"', "", "name is missing"),
        ("limit = 120", "format = 2", "update tabletop"),
        ("limit = 120", "board = {}", "a scene, not a roster"),
    ],
)
def test_a_bad_roster_names_the_cause(old, new, message):
    with pytest.raises(SceneError, match=message):
        parse_roster(LEGION.replace(old, new), "x")


_JUNK = st.sampled_from(
    ["", "= 0", "= -1", "= nan", "= 1e300", '= ""', '= "x"', "= []", "= [[1]]", "= {}", "= [{}]", "= true"]
)


@settings(max_examples=300)
@given(st.booleans(), st.data())
def test_a_damaged_roster_loads_or_raises_a_scene_error(is_written_out, data):
    lines = (roster_text(parse_roster(LEGION, "x")) if is_written_out else LEGION).splitlines()
    at = data.draw(st.integers(0, len(lines) - 1))
    cuts = [index for index, letter in enumerate(lines[at]) if letter == "="] or [0]
    cut = data.draw(st.sampled_from(cuts))
    rest = lines[at][cut:].partition(",")
    lines[at] = lines[at][:cut] + data.draw(_JUNK) + data.draw(st.sampled_from(["", rest[1] + rest[2]]))
    try:
        roster = parse_roster("\n".join(lines), "x")
    except SceneError:
        return
    assert parse_roster(roster_text(roster), "x") == roster
    assert (
        total_of(roster)
        == sum(RULESETS[roster.rules].costing.cost_of(each) * each.count for each in roster.members)
        >= 0
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('rules = "star-breach"\n[[model]]\nprofile = "Private"', True),
        ('rules = "star-breach"\nFaction = "Hunters"', True),
        ('rules = "star-breach"\n[[model]]\nid = "a"\nat = [1, 1]', False),
        ('rules = "star-breach"\nmodel = 3', False),
        ("[[model", False),
    ],
)
def test_a_roster_is_told_from_a_scene(tmp_path, text, expected):
    (tmp_path / "file.toml").write_text(text)
    assert is_roster(tmp_path / "file.toml") is expected


def test_a_change_of_faction_keeps_the_models_and_their_cost():
    legion = roster_edits.added(new_roster("star-breach", "Legion of Mankind"), "Private")
    moved = roster_edits.with_faction(legion, "Hunters")
    assert total_of(moved) == total_of(legion)
    assert parse_roster(roster_text(moved), "spare") == moved
