"""Every rule that the program says it plays has a test that fails without it, and the manual names the rest."""

import importlib
from pathlib import Path

import pytest

from tabletop.games import RULESETS

from .switching_off import SHOWN, rules_called, shows

TESTS = Path(__file__).parents[1]


def rules_of(game):
    return RULESETS[game].named.read(RULESETS[game].schema)


@pytest.mark.parametrize("game", RULESETS)
def test_every_rule_is_shown_by_a_test(game):
    for file in TESTS.rglob("test_*.py"):
        if "switching_off import" in file.read_text("utf-8"):
            importlib.import_module(".".join(file.relative_to(TESTS.parent).with_suffix("").parts))
    shown = [id(rules_called(game, name)) for of, name in SHOWN if of == game]
    assert [rule.name for rule in rules_of(game) if rule.status != "left" and id(rule) not in shown] == []


@pytest.mark.parametrize("game", RULESETS)
def test_every_rule_has_a_section_and_a_line_and_names_code_that_exists(game):
    for rule in rules_of(game):
        assert rule.section
        assert rule.text.endswith(".")
        assert all(callable(RULESETS[game].named.code(each.code)) for each in rule.effects if each.code)


def test_a_test_that_does_not_depend_on_its_rule_is_caught():
    with pytest.raises(pytest.fail.Exception, match="passes without Brawlers"):
        shows("star-breach", "Brawlers")(lambda: None)()


@pytest.mark.parametrize("game", RULESETS)
def test_few_rules_are_left_and_the_manual_names_each(game):
    left, manual = [rule.name for rule in rules_of(game) if rule.status == "left"], TESTS.parent / "docs" / "rules.md"
    assert len(left) <= 0.05 * len(rules_of(game))
    assert [name for name in left if name not in manual.read_text("utf-8")] == []
