"""Rosters from BattleScribe, New Recruit and Warbander."""

import io
import json
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from lxml import etree

import tabletop
from tabletop import SceneError
from tabletop.files.builders.any_builder import import_roster
from tabletop.files.rosters.roster_file import roster_text
from tabletop.games import schemas
from tests.files.builders_files import FIRETEAM, WARBAND, WARBANDER, roster, selection, warden
from tests.files.test_damage import ODD, dice_rolls, with_odd_bytes, with_odd_value
from tests.rosters import mustered, parse_roster, total_of
from tests.tables import model, table


def imported(content, name="force.ros"):
    """Whatever is imported must survive being saved."""
    with TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)
        found = import_roster(Path(folder, name), schemas())
    assert parse_roster(roster_text(found.roster).encode().decode(), "") == found.roster
    return found


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def weapons_of(member):
    return [(arm.name, dict(arm.weapon.figures), arm.weapon.traits, arm.price.amount) for arm in member.arms]


def said(found, words):
    return sum(words in sentence for sentence in found.unmatched)


def test_a_fireteam_has_the_figures_in_its_file():
    found = imported(FIRETEAM)
    leader, second, _ = found.roster.members
    assert [each.name for each in found.roster.members] == ["Sgt. Ibère", "Warden (Carbine)", "Warden (Carbine) 2"]
    stats = {"speed": (1, 3), "ranged": 4, "fight": 0, "survive": 5, "armour": 1, "health": 4}
    assert (leader.figure.stats, second.figure.stats) == (stats | {"shields": 2}, stats | {"shields": 0})
    assert (leader.figure.keywords, leader.figure.cost, found.roster.limit) == (("scout",), 37, None)
    assert weapons_of(leader) == [
        ("Pistol", {"range": 5, "ap": 1}, ("optics", "lethal-2", "two-uses"), 0),
        ("Maul (Close Combat)", {"range": 0, "ap": 0}, ("melee",), 3),
        ("Maul (Ranged)", {"range": 1, "ap": 2}, (), 0),
        ("Cinder (Weapon)", {"range": 3, "ap": 1}, ("frag-3", "grenade"), 8),
    ]


def test_what_is_not_played_is_kept_and_named():
    found = imported(FIRETEAM)
    assert [said(found, each) for each in ("Spare Cell", "2 of Cinder", "Close Ranks", "150 points", "UNSC")] == [1] * 5
    assert (said(found, "no weapon"), said(found, "total")) == (2, 0)
    assert "Close Ranks (cost 5). Huddle." in found.roster.notes
    target = model("b", 12, 12, stats={"survive": 4, "armour": 1, "health": 4})
    scene = mustered(table(target, rules="halo-flashpoint"), found.roster, "red")
    leader = scene.models[-3].id
    assert any(
        "spare-cell" in each for each in tabletop.attack_odds(scene.moved(leader, (12, 6)), leader, "b").not_applied
    )


def test_a_total_that_does_not_add_up_is_pointed_out():
    assert said(
        imported(roster("Halo: Flashpoint", "", warden(cost=30), total=35)), "35, but what was read adds up to 30"
    )


def test_our_lists_add_the_rules_that_a_warband_only_names():
    found = imported(WARBAND)
    sergeant, privates, _ = found.roster.members
    # The builder charges 3 for the skill that a sergeant picks for free.
    assert (found.roster.faction, found.roster.limit, total_of(found.roster)) == ("Legion of Mankind", 120, 37)
    assert {"alpha", "overwatch", "jetpack", "deadeye-1"} <= set(sergeant.equipped.keywords)
    assert sergeant.equipped.stats["move"] == 6
    assert weapons_of(sergeant) == [
        ("Power Saber", {"damage": 4}, ("melee", "close-combat-2"), 3),
        ("Frag grenade", {"range": 12, "attacks": 2, "damage": 7}, ("grenade", "ignores-cover"), 0),
    ]
    assert said(found, "damage is 7 in the file, which stands, and 6 in our lists")
    assert (privates.count, privates.figure.cost, privates.figure.stats["armor"]) == (3, 8, 2)
    assert (said(found, "initiative is 3*"), said(found, "armor is given as '*'"), said(found, "given one")) == (
        1,
        1,
        0,
    )


def test_a_soldier_that_is_in_no_list_keeps_what_can_be_read():
    found = imported(WARBAND)
    keeper = found.roster.members[2]
    assert keeper.figure.keywords == ("specialist", "psychic", "mend")
    assert keeper.arms[0].weapon.traits == ("aoe", "unwieldy", "special-rule")
    assert (said(found, "no profile is named 'Beekeeper'"), said(found, "only in its notes: stings twice")) == (1, 1)


def test_models_are_found_inside_units_and_further_forces():
    squad = selection("Squad", beneath=[warden(), warden(beneath=[warden(customName="Drone")])])
    further = f'<forces><force catalogueName="Banished"><selections>{warden()}</selections></force></forces></force>'
    assert len(imported(roster("Halo: Flashpoint", "UNSC", squad).replace("</force>", further)).roster.members) == 4


def test_warbanders_weapons_are_looked_up_in_the_list_they_were_bought_from():
    found = imported(json.dumps(WARBANDER), "force.json")
    chaplain, medic = found.roster.members
    assert (found.roster.name, chaplain.name, medic.name) == ("Third Company", "Père Dubois", "Medic")
    assert [(name, figures.get("range"), cost) for name, figures, _, cost in weapons_of(chaplain)] == [
        *(("Power Saber", 12, 1), ("Custard Gun", None, 2), ("Frag Grenade", 12, 0))
    ]
    assert (chaplain.equipped.stats["initiative"], chaplain.figure.base[0]) == (5, pytest.approx(25 / 25.4))
    assert {"tough-skin", "school-of-time"} <= set(chaplain.equipped.keywords)
    assert [each.name for each in (*medic.arms, *medic.gear)] == ["Bolt Rifle", "Steroid Pack", "Opiate Pack"]
    assert (said(found, "Custard Gun is not in our lists"), said(found, "(1, 3)"), len(found.unmatched)) == (1, 1, 2)


@pytest.mark.parametrize(
    "content",
    [
        *(FIRETEAM.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        "\n" + FIRETEAM.replace("\n", "\r\n"),
        FIRETEAM.replace("\n", "").replace("<forces>", "<!-- Saturday --><forces>"),
        zipped({"other name.ros": FIRETEAM, "__MACOSX/._other name.ros": "\0"}),
    ],
    ids=range(6),
)
def test_however_it_was_saved_it_is_the_same_force(content):
    assert imported(content, "force.rosz") == imported(FIRETEAM)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (roster("Tiddlywinks", "", warden()), "a roster for Tiddlywinks"),
        ('<catalogue name="UNSC"/>', "a catalogue, not a roster"),
        (zipped({"halo.gst": "<gameSystem/>"}), "a game system, not a roster"),
        (roster("Halo: Flashpoint", ""), "0 models"),
        (roster("Halo: Flashpoint", "", *[warden()] * 201), "201 models"),
        (roster("Halo: Flashpoint", "", warden(number="many")), "the number 'many'"),
        (roster("Halo: Flashpoint", "", warden(), *[selection("Order")] * 101), "101 choices"),
        (FIRETEAM[:900], "cut off"),
        (zipped({"a.ros": FIRETEAM})[:200], "cut off"),
        (zipped({"a.ros": FIRETEAM, "b.ros": FIRETEAM}), "2 files"),
        (zipped({"a.ros": " " * 10_000_001}), "over the limit of 10 MB"),
        ('<!DOCTYPE roster [<!ENTITY a "aaaa">]><roster name="&a;"/>', "entities are not expanded"),
        ("<roster>" + "<a>" * 5000, "damaged"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_file_that_will_not_do_names_the_cause(content, words):
    with pytest.raises(SceneError, match=rf"force\.ros: .*{words}"):
        imported(content)


def check(content, name):
    try:
        assert imported(content, name).roster.members
    except SceneError as error:
        assert name in str(error)  # noqa: PT017 - either outcome is right


@settings(max_examples=60)
@given(dice_rolls)
def test_damaged_bytes_give_a_roster_or_an_error(dice):
    files = {"a.ros": WARBAND.encode(), "a.rosz": zipped({"a.ros": FIRETEAM}), "a.json": json.dumps(WARBANDER).encode()}
    name = dice.choice([*files])
    check(with_odd_bytes(files[name], dice), name)


@settings(max_examples=100)
@given(dice_rolls)
def test_an_odd_value_in_the_xml_gives_a_roster_or_an_error(dice):
    root = etree.fromstring(dice.choice([FIRETEAM, WARBAND]).encode())
    element = dice.choice([each for each in root.iter() if each.attrib])
    odd = dice.choice(
        [*(str(each).replace("\0", "") for each in ODD), "x" * 300, "(", "1-2", "Weapon", "Characteristic"]
    )
    if element.text and dice.random() < 0.7:
        element.text = odd
    else:
        element.set(dice.choice(element.keys()), odd)
    check(etree.tostring(root), "a.ros")


@settings(max_examples=100)
@given(dice_rolls)
def test_an_odd_value_in_the_json_gives_a_roster_or_an_error(dice):
    check(json.dumps(with_odd_value(WARBANDER, dice)), "a.json")
