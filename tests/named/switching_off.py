"""Ties each named rule to the tests that show it, and proves that they do by running them again without it."""

import functools
import inspect
from contextlib import ExitStack, contextmanager
from unittest import mock

import pytest

from tabletop.files.rosters import catalogue
from tabletop.games import RULESETS
from tabletop.rules.attacks import odds

# Each game and rule that some test shows. Two rules of one name are told apart as "Name @ start of section".
SHOWN = set()


def rules_called(game, name):
    name, _, section = name.partition(" @ ")
    named = RULESETS[game].named
    found = [rule for rule in named.read(named.schema) if rule.name == name and rule.section.startswith(section)]
    assert len(found) == 1, f"{game} has {len(found)} rules called {name!r}"
    return found[0]


def _nothing(*args, **keys):
    return None


def _none_at_all(*args, **keys):
    yield from ()


@contextmanager
def switched_off(game, name):
    """The game without that rule. Any function that it names does nothing."""
    named, rule = RULESETS[game].named, rules_called(game, name)
    others = tuple(each for each in named.read(named.schema) if each is not rule)
    functions = [named.code(effect.code) for effect in rule.effects if effect.code and not effect.at]
    caches = [named.indexed, odds._weighed]
    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(named, "read", return_value=others))
        if "health" in rule.profile:
            stack.enter_context(mock.patch.object(catalogue, "bundled_rules", return_value=others))
            caches += [catalogue.factions_of, catalogue._faction_in]
        for function in filter(inspect.isfunction, functions):
            idle = _none_at_all if inspect.isgeneratorfunction(function) else _nothing
            stack.callback(setattr, function, "__code__", function.__code__)
            function.__code__ = idle.__code__.replace(co_freevars=function.__code__.co_freevars)
        for cache in caches:
            cache.cache_clear()
            stack.callback(cache.cache_clear)
        yield


def _must_notice(game, names, run):
    run()
    for name in names:
        with switched_off(game, name):
            try:
                run()
            except (Exception, pytest.fail.Exception):
                continue
        pytest.fail(f"this test passes without {name}")


def shows(game, *names):
    """Marks a test that must pass, and must fail with any one of those rules switched off."""
    SHOWN.update((game, name) for name in names)

    def mark(test):
        @functools.wraps(test)
        def run(*args, **keys):
            _must_notice(game, names, lambda: test(*args, **keys))

        return run

    return mark


def shows_each(game, cases):
    """The same for a table of rules. The test's `rule` is each name in turn, and its other arguments that row."""
    rows = cases if isinstance(cases, dict) else dict.fromkeys(cases, ())
    SHOWN.update((game, name) for name in rows)

    def mark(test):
        @pytest.mark.parametrize("rule", rows)
        def run(rule):
            row = rows[rule] if isinstance(rows[rule], tuple) else (rows[rule],)
            _must_notice(game, [rule], lambda: test(rule.partition(" @ ")[0], *row))

        return run

    return mark
