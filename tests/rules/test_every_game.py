"""What holds whichever rulebook judges the table."""

import json
import random
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import shapely

import tabletop
from tabletop import bundled
from tabletop.games import RULESETS, referee_of, schemas
from tabletop.rules.attacks.attack_rules import AttackRules
from tabletop.rules.costing import Costing
from tabletop.rules.movement.modes import MovementRules
from tabletop.rules.setup.setup_rules import SetupRules
from tabletop.rules.setup.zones import deployment_zones
from tabletop.rules.sight.judgement import survey_of
from tabletop.rules.sight.sight_rules import SightRules
from tabletop.rules.templates.placement import place_template
from tabletop.rules.turns.turn_rules import TurnRules
from tests.rules.asking import los, placed
from tests.tables import A, B, box, model, table

PACKAGE = Path(tabletop.__file__).parent
every_game = pytest.mark.parametrize("rules", RULESETS)


def test_no_code_outside_games_names_a_game():
    # A plain "halo" is also a glow, so that one counts only with a capital or at the start of a string.
    names = re.compile(r"(?i:star.?breach|xenotactics|breachstorm|flashpoint)|Halo|HALO|[\"']halo")
    files = [file for file in PACKAGE.rglob("*.py") if PACKAGE / "games" not in file.parents]
    assert all(names.search(name) for name in schemas())
    assert [file.name for file in files if names.search(file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    ("rules", "blocked_by"),
    [
        ("star-breach", ()),
        ("xenotactics-0.9", ()),
        ("xenotactics-2", ()),
        ("breachstorm", ("wall",)),
        ("halo-flashpoint", ("wall",)),
    ],
)
def test_one_table_is_judged_again_under_another_book(rules, blocked_by):
    ruling = los(table(A, B, box("wall", (0.5, 8, 1.45), (12, 18)), judged_under=rules))
    assert (ruling.rules, ruling.blocked_by) == (rules, blocked_by)


@pytest.mark.parametrize(
    ("rules", "far_zone", "range_text"),
    [
        ("star-breach", (0, 33, 36, 36), '11.0"'),
        ("xenotactics-0.9", (0, 31, 48, 36), '11.0"'),
        ("xenotactics-2", (0, 33, 48, 36), '11.0"'),
        ("breachstorm", (0, 24, 36, 36), '11.0"'),
        ("halo-flashpoint", (0, 21, 24, 24), "4 cubes"),
    ],
)
def test_each_book_has_its_usual_board_zones_and_words_for_range(rules, far_zone, range_text):
    scene = table(model("a", 6, 22), model("b", 6, 10), rules=rules)
    zones = {zone.team: shapely.Polygon(zone.outline).bounds for zone in deployment_zones(referee_of(scene))}
    assert (zones["red"], zones["blue"][1]) == (far_zone, 0)
    assert RULESETS[rules].sight.range_text(los(scene)) == range_text


@every_game
def test_facing_and_lying_down_change_no_sight(rules):
    turned_away = {**A, "turn": 180, "status": ["down"]}, {**B, "status": ["down"]}
    assert los(table(*turned_away, box("wall", (0.5, 8, 1.2), (16, 18), "low"), rules=rules)).visible


@every_game
@pytest.mark.parametrize("trait", ["difficult", "impassable", "hazardous", "rift", "portal", "area"])
def test_other_areas_do_nothing_to_sight(rules, trait):
    with_area, without = (
        los(table(A, B, box("area", (8, 8, 4), (15, 18), trait), rules=rules)),
        los(table(A, B, rules=rules)),
    )
    assert with_area.to_dict() == without.to_dict()


@every_game
def test_an_open_door_does_nothing_whatever_its_other_traits(rules):
    door = box("door", (0.5, 8, 4), (17.3, 18), "door", "solid", "hiding", "cover", "smoke", open=True)
    assert los(table(A, B, door, rules=rules)).to_dict() == los(table(A, B, rules=rules)).to_dict()


@every_game
def test_every_reason_names_its_section(rules):
    scene = table(A, B, box("crate", (0.5, 8, 0.8), (17.25, 18), "low"), rules=rules)
    assert len(los(scene).reasons) > 1
    assert all(re.fullmatch(r".+\. \(.+\)", reason) for reason in los(scene).reasons)


@every_game
def test_the_manual_gives_every_house_rule_and_template(rules):
    pages = [page.read_text(encoding="utf-8") for page in (PACKAGE.parent / "docs" / "games").glob("*.md")]
    (page,) = (page for page in pages if f'rules = "{rules}"' in page)
    settings = [(rule.name, *map(json.dumps, rule.choices)) for rule in RULESETS[rules].schema.house_rules]
    words = [
        *(word for setting in settings for word in setting),
        *(each.name for each in RULESETS[rules].sight.templates),
    ]
    assert [word for word in words if f"`{word}`" not in page] == []


@pytest.mark.parametrize(
    ("rules", "template", "aim", "options", "words"),
    [
        ("star-breach", "grenad", (12, 18), {}, "grenade"),
        ("star-breach", "grenade", (40, 18), {}, "off the board"),
        ("star-breach", "grenade", (12, 18, -1), {}, "below the table"),
        ("star-breach", "grenade", "C4", {}, "no model 'C4'"),
        ("star-breach", "grenade", (12, 18), {"size": 3}, "fixes the size"),
        ("star-breach", "cover-fire", (12, 18), {"weapon": "Laser"}, "Laser"),
        ("breachstorm", "area-attack", (12, 18), {"size": -1}, "size"),
        ("xenotactics-2", "blast", (12, 18), {}, "aimed at a model"),
        ("xenotactics-2", "blast", "a", {}, "other than the shooter"),
    ],
)
def test_a_template_that_makes_no_sense_is_refused(rules, template, aim, options, words):
    with pytest.raises(tabletop.SceneError, match=words):
        placed(table(A, B, rules=rules), template, aim, **options)


def ask_everything(scene, shooter, spot):
    """Each answer must be proved, fit for JSON and fit to draw."""
    enemies = [enemy.id for enemy in scene.enemies_of(shooter)]
    rulings = [los(scene, target, shooter.id) for target in (*enemies, spot)]
    aims = {
        each.name: enemies[0] if each.aimed_at == "model" else spot for each in RULESETS[scene.rules].sight.templates
    }
    placements = [place_template(referee_of(scene), name, shooter, aim) for name, aim in aims.items()]
    regions = [
        *survey_of(referee_of(scene), shooter).regions,
        *(outline for each in placements for outline in each.outlines),
    ]
    assert all(ruling.proved and ruling.reasons for ruling in rulings)
    assert all(region.shape.is_valid for region in regions)
    json.dumps([answer.to_dict() for answer in (*rulings, *placements)], allow_nan=False)


@every_game
@pytest.mark.parametrize("name", bundled.maps())
def test_any_map_can_be_asked_anything_under_any_book(name, rules):
    scene, dice = tabletop.load(name, rules), random.Random(name + rules)
    for shooter in dice.sample(scene.models, 2):
        here, there = ((dice.uniform(0, scene.board.width), dice.uniform(0, scene.board.depth)) for _ in range(2))
        moved = scene.moved(shooter.id, here)
        ask_everything(moved, moved.model(shooter.id), there)


@every_game
def test_odd_bases_inside_walls_and_each_other_still_get_answers(rules):
    odd = (
        model("a", 12, 18, 0, base=[2, 1], base_shape="oval", turn=30),
        model("b", 12.5, 18.8, 0, base=[1, 1], base_shape="rectangle"),
    )
    scene = table(*odd, box("wall", (0.5, 8, 3), (13, 18)), rules=rules)
    ask_everything(scene, scene.model("a"), (13, 15))
    assert survey_of(referee_of(replace(scene, models=scene.models[:1])), scene.model("a")).polls[0].answers == ()


PARTS = {
    "sight": ("sight", SightRules),
    "movement": ("movement", MovementRules),
    "setup": ("table_setup", SetupRules),
    "attacks": ("attacks", AttackRules),
    "turns": ("turns", TurnRules),
    "costing": ("costing", Costing),
}
GAME_PACKAGES = sorted({type(ruleset).__module__ for ruleset in RULESETS.values()})


@every_game
def test_each_part_that_a_game_declares_is_of_its_kind_and_in_its_usual_file(rules):
    ruleset = RULESETS[rules]
    for name, (file, kind) in PARTS.items():
        part = type(getattr(ruleset, name))
        assert kind in part.__mro__
        assert part.__module__ == f"{type(ruleset).__module__}.{file}"
    assert ruleset.sight.schema is ruleset.schema is RULESETS[rules].schema


def test_only_the_list_of_games_imports_a_game():
    packages = "|".join(package.rpartition(".")[2] for package in GAME_PACKAGES)
    imports = re.compile(rf"^\s*from .*\b({packages})\b", re.MULTILINE)
    assert [file for file in PACKAGE.rglob("*.py") if imports.search(file.read_text("utf-8"))] == [
        PACKAGE / "games" / "__init__.py"
    ]


_RULES_ONCE = """
import sys, tabletop
tabletop.line_of_sight(tabletop.load("refinery"), "marksman", "howler")
print(*sys.modules)
"""


def test_a_ruling_loads_only_its_own_games_sight():
    loaded = subprocess.run([sys.executable, "-c", _RULES_ONCE], capture_output=True, text=True, check=True).stdout
    parts = [f"{package}.{file}" for package in GAME_PACKAGES for file, _ in PARTS.values()]
    assert set(parts).intersection(loaded.split()) == {"tabletop.games.star_breach.sight"}
