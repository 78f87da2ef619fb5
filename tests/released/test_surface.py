"""A program written against a release keeps working. Lines may be added to surface.txt, and never taken out."""

import inspect
from functools import cache
from pathlib import Path

import typer

import tabletop
from tabletop.cli import commands
from tests.play.duels import duel
from tests.play.players import played_at_random
from tests.tables import A, B, table

PINNED = Path(__file__).with_name("surface.txt")
FIGHTER = {
    "stats": {"move": 5, "initiative": 5, "health": 10, "armor": 5},
    "weapons": [{"name": "Rifle", "range": 24, "attacks": 1, "damage": 3}],
}


def functions():
    for name in tabletop.__all__:
        yield f"name {name}"
        if inspect.isfunction(function := getattr(tabletop, name)):
            yield from parameters(name, function)
    yield from parameters("Scene.moved", table(A).moved)


def parameters(name, function):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if each.kind is each.KEYWORD_ONLY else position
        yield f"parameter {name} {place} {each.name}" + ("" if each.default is each.empty else f"={each.default!r}")


def command_line():
    for name, command in typer.main.get_command(commands).commands.items():
        yield f"command {name}"
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield from (f"argument {name} {position} {each.name}" for position, each in enumerate(arguments))
        yield from (f"flag {name} {flag}" for each in command.params if each not in arguments for flag in each.opts)


def fields():
    scene = table(A | FIGHTER, B | FIGHTER)
    answers = {
        "line_of_sight": tabletop.line_of_sight(scene, "a", "b"),
        "place_template": tabletop.place_template(scene, "grenade", "a", "b"),
        "survey": tabletop.survey(scene, "a"),
        "find_route": tabletop.find_route(scene, "a", (8, 8)),
        "attack_odds": tabletop.attack_odds(scene, "a", "b"),
        "threat_map": tabletop.threat_map(scene, "a", step=6),
        "check_setup": tabletop.check_setup(scene),
    }
    for name, answer in answers.items():
        for key, value in answer.to_dict().items():
            yield f"field {name} {key}"
            if isinstance(value, list) and value and isinstance(value[0], dict):
                yield from (f"field {name} {key}.{inner}" for inner in value[0])


def game():
    ended = played_at_random(duel("star-breach"), seed=1)[0][-1]
    yield from (f"attribute game {name}" for name in ("scene", "team", "result", "options") if hasattr(ended, name))
    yield from parameters("game.play", ended.play)
    yield from (f"field game.result {key}" for key in ended.result)


@cache
def offered():
    return [*functions(), *command_line(), *fields(), *game()]


def test_all_that_was_released_is_still_offered():
    assert sorted(set(PINNED.read_text().splitlines()) - set(offered())) == []


def test_nothing_is_offered_by_accident():
    """Whatever is added here has to be kept for ever."""
    assert sorted(set(offered()) - set(PINNED.read_text().splitlines())) == []


def test_the_manual_names_every_command_and_function():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    names = [*tabletop.__all__, *(command.name for command in commands.registered_commands)]
    assert [name for name in names if f"`{name}" not in manual] == []
