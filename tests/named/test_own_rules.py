"""Rules that players write: where they go, how they travel, and what is said of a bad one."""

import json
import tomllib

import pytest
import tomlkit
from hypothesis import given

import tabletop
from tabletop.cli import main
from tabletop.files.rule_files import own_rules_folder
from tabletop.games import RULESETS
from tabletop.rules.muster import mustered

from ..files.test_damage import dice_rolls, with_odd_bytes, with_odd_value
from ..play.duels import soldier
from ..rosters import parse_roster
from ..tables import scene_text
from .trials import Book, figure, odds, play

GAME = "xenotactics-2"
BANNER = """
[[rule]]
name = "War banner"
text = "Friends within 6\\" aim better, and it may patch one up."
on = "friends"
within = 6
add = { attack = 1 }
also = [{ at = "action", cost = 2, uses = 1, on = "friend", within = 1, heal = 1, gain = { honour = 1 } }]

[[rule]]
name = "Acid spit"
attack = { firepower = 2, range = 9, traits = ["poison"] }
"""
TABLE = scene_text(
    soldier(GAME, "a", 4.5, 10.5, keywords=["war banner", "acid spit"]), soldier(GAME, "b", 13.5, 10.5), rules=GAME
)


def loaded(folder, text):
    (folder / "table.toml").write_text(text, "utf-8")
    return tabletop.load(folder / "table.toml")


def in_the_data_folder(text):
    own_rules_folder().mkdir(parents=True, exist_ok=True)
    (own_rules_folder() / "club.toml").write_bytes(text if isinstance(text, bytes) else text.encode())


def printed(capsys, *arguments):
    with pytest.raises(SystemExit):
        main(arguments)
    return "".join(capsys.readouterr())


def test_without_its_rule_a_keyword_is_named_by_every_answer(tmp_path, capsys):
    scene, left_out = loaded(tmp_path, TABLE), ["war-banner (a)", "acid-spit (a)"]
    answers = tabletop.line_of_sight(scene, "a", "b"), tabletop.find_route(scene, "a", (5, 12)), odds(scene)
    assert [
        each.to_dict()["not_applied"] for each in (*answers, tabletop.place_template(scene, "blast", "a", "b"))
    ] == [left_out] * 4
    file = str(tmp_path / "table.toml")
    for command in (("los", file, "a", "b"), ("route", file, "a", "5", "12"), ("template", file, "blast", "a", "b")):
        assert "Not applied: war-banner (a)" in printed(capsys, *command)


def test_a_rule_in_a_scene(tmp_path):
    scene = loaded(tmp_path, TABLE + BANNER)
    assert (figure(scene, "attack"), figure(scene, "wounds stun", weapon="Acid spit"), odds(scene).not_applied) == (
        7,
        1,
        (),
    )


def test_a_rule_in_a_roster_comes_to_the_table():
    roster = parse_roster(
        f'rules = "{GAME}"\n[[model]]\nprofile = "Cultist"\nkeywords = ["war banner"]\n{BANNER}', "Cult"
    )
    game = play(mustered(Book(GAME).duel(), roster, "red", RULESETS[GAME]))
    assert game.stat("red-cultist", "attack") == 7


@pytest.mark.parametrize("name", ["game.toml", "game.tabletop"])
def test_a_rule_from_the_data_folder_travels_with_a_saved_game(tmp_path, name):
    in_the_data_folder(f'rules = "{GAME}"\n{BANNER}\n[[rule]]\nname = "Unused"\nadd = {{ move = 1 }}')
    tabletop.save(tabletop.start_game(loaded(tmp_path, TABLE), 1).scene, tmp_path / name)
    (own_rules_folder() / "club.toml").unlink()
    elsewhere = tabletop.load(tmp_path / name)
    assert ([rule.name for rule in elsewhere.named_rules], figure(elsewhere, "attack")) == (
        ["War banner", "Acid spit"],
        7,
    )


def test_a_rule_with_a_books_name_replaces_it():
    scene = Book(GAME).duel(
        traits="armor-piercing", rule=[{"name": "Armor-piercing", "on": "other", "set": {"defence": 2}}]
    )
    assert figure(scene, "defence") == 2


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("ad = { attack = 1 }", ["'ad'", "add"]),
        ("colour = 1", ["'colour'", "within", "grant"]),
        ("add = { luck = 1 }", ["'luck'", "firepower"]),
        ('at = "teatime"\nheal = 1', ["'teatime'", "activates"]),
        ('code = "os:getcwd"', ["'code'"]),
        ('also = [{ at = "activates", code = "os:getcwd" }]', ["'code'"]),
        ("heal = 1", ["needs a moment"]),
        ('at = "activates"\nadd = { attack = 1 }', ["needs lasts"]),
        ('text = "Nothing."', ["does nothing"]),
    ],
)
def test_a_bad_rule_names_the_file_the_rule_and_the_choices(tmp_path, keys, words):
    with pytest.raises(tabletop.SceneError) as caught:
        loaded(tmp_path, f'{TABLE}\n[[rule]]\nname = "Oddity"\n{keys}')
    assert [word for word in ("table.toml", "Oddity", *words) if word not in str(caught.value)] == []


def test_rules_that_depend_on_each_other_do_not_loop():
    loop = [{"name": "One", "if": "flies", "grant": ["sneaks"]}, {"name": "Two", "if": "sneaks", "grant": ["flies"]}]
    assert "Fly (2)" not in play(Book(GAME).duel("one, two", rule=loop)).do("activate").offers()


@given(dice_rolls)
def test_a_damaged_rule_file_is_played_or_names_itself(tmp_path_factory, dice):
    text = f'rules = "{GAME}"\n{BANNER}'
    is_whole = dice.random() < 0.7
    in_the_data_folder(
        tomlkit.dumps(with_odd_value(tomllib.loads(text), dice)) if is_whole else with_odd_bytes(text.encode(), dice)
    )
    try:
        scene = loaded(tmp_path_factory.mktemp("table"), TABLE)
    except tabletop.SceneError as error:
        assert "club.toml" in str(error)  # noqa: PT017 - either outcome is right
    else:
        assert odds(scene).allowed
        assert play(scene).do("activate").offers()


def test_the_command_lists_every_rule_with_its_status(capsys):
    in_the_data_folder(f'rules = "{GAME}"\n{BANNER}')
    listed = {each["name"]: each for each in json.loads(printed(capsys, "rules", GAME, "--json"))}
    assert [listed[name]["status"] for name in ("Medic", "Teleport", "War banner")] == ["applied", "offered", "offered"]
    assert (listed["Medic"]["kind"], listed["Medic"]["section"]) == ("ability", "04 Abilities")
    assert printed(capsys, "rules", "Xenotactics 2.4", "--search", "medic").startswith("Medic (applied")
    assert "flies" in json.loads(printed(capsys, "rules", GAME, "--words", "--json"))["grant"]
    assert "Choose from: star-breach" in printed(capsys, "rules", "chess")
