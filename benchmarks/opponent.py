"""The computer against simple players and against itself: `python -m benchmarks.opponent [MATCH] [--games N]`.

A match is "gunner", "walker", "hard" (against normal), "easy" (normal against it), or "speed". Each pair of games
has one map and scenario, with the sides swapped.
"""

import statistics
import traceback
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice
from typing import NamedTuple

import typer

import tabletop
from tabletop import bundled
from tabletop.games import RULESETS
from tabletop.opponent.levels import LEVELS
from tabletop.opponent.matches import Player, Record, computer, margin_of, on_every_core, played
from tabletop.planning.scenarios import ready_table
from tabletop.scene import Scene
from tests.play.baselines import Gunner, Walker

from .timing import seconds

_MATCHES = {"gunner": "normal", "walker": "normal", "hard": "hard", "easy": "normal"}
_CROWDED = "more ended with over two players"


class Fixture(NamedTuple):
    match: str
    map: str
    scenario: str | None
    side: int
    seed: int


@cache
def table_for(map: str, scenario: str | None) -> Scene:
    return ready_table(tabletop.load(map), scenario)


def play(fixture: Fixture) -> tuple[str, Record | str]:
    """The team that is being measured, and what came of the game or what went wrong."""
    scene, seed = table_for(fixture.map, fixture.scenario), fixture.seed
    rivals: dict[str, Player] = {"gunner": Gunner(seed).choose, "walker": Walker(seed).choose}
    rivals |= {"hard": computer(LEVELS["normal"]), "easy": computer(LEVELS["easy"])}
    team, ours = scene.teams[fixture.side], computer(LEVELS[_MATCHES[fixture.match]])
    try:
        return team, played(scene, seed, lambda each: ours if each == team else rivals[fixture.match])
    except Exception:
        return team, traceback.format_exc(-6)


def fixtures(match: str, rules: str, games: int, seed: int) -> list[Fixture]:
    """The maps are played as they come, but in the quickest match, which covers every scenario.

    Scenarios for more than two say nothing of the levels, so each is played once.
    """
    maps = [each for each in bundled.maps() if tabletop.load(each).rules == rules]
    scenarios = [each.name for each in RULESETS[rules].setup.scenarios] if match == "easy" else [None] * len(maps)
    tables = list(zip(cycle(maps), scenarios))
    pairs = [(table, side) for table in tables if len(table_for(*table).teams) == 2 for side in (0, 1)]
    crowded = [(table, 0) for table in tables if len(table_for(*table).teams) > 2]
    games_on = [*crowded, *islice(cycle(pairs), max(games, len(pairs)))]
    return [Fixture(match, *table, side, seed + number) for number, (table, side) in enumerate(games_on)]


def speed(map: str) -> None:
    scene, decisions = tabletop.load(map), list[float]()
    for _ in range(2):  # the first game fills what is kept from one to the next
        game, decisions = tabletop.start_game(scene, len(decisions)), []
        while game.team and game.state.round < 4:
            decisions.append(seconds(partial(tabletop.advise, game)))
            game = game.play(tabletop.advise(game))
    a_map = statistics.median(seconds(partial(tabletop.firing_positions, replace(scene), it.id)) for it in scene.models)
    median = statistics.median(decisions)
    print(f"{map}: median {median:.3f} s, {median / a_map:.2f} maps, and at worst {max(decisions):.1f} s")


def main(match: str = "walker", games: int = 50, seed: int = 0, rules: str = "") -> None:
    """Plays so many games of each book whose name starts with RULES."""
    if match == "speed":
        for each in bundled.maps():
            speed(each)
        return
    listed = {book: fixtures(match, book, games, seed) for book in RULESETS if book.startswith(tuple(rules.split(",")))}
    books, tallies = [book for book, own in listed.items() for _ in own], defaultdict[str, Counter[str]](Counter)
    every = [each for own in listed.values() for each in own]
    for book, fixture, (team, record) in zip(books, every, on_every_core(play, every), strict=True):
        if isinstance(record, str) or record.winners is None or record.forced:
            print("!", fixture, record if isinstance(record, str) else (record.winners, record.forced), flush=True)
            outcome = "faults"
        elif len(table_for(fixture.map, fixture.scenario).teams) > 2:
            outcome = _CROWDED
        else:
            outcome = "wins" if team in record.winners else "losses" if record.winners else "draws"
        for name in (book, "all", f"{fixture.map} as {team}"):
            tallies[name][outcome] += 1
        if tallies[book].total() == len(listed[book]):
            _print(match, book, tallies[book])
    for name in sorted(tallies.keys() - listed.keys()):
        _print(match, name, tallies[name])


def _print(match: str, book: str, tally: Counter[str]) -> None:
    figures = ", ".join(f"{tally[name]} {name}" for name in ("wins", "draws", "losses", "faults", _CROWDED))
    shares = {"games": tally.total() - tally[_CROWDED], "those decided": tally["wins"] + tally["losses"]}
    for name, games in shares.items():
        figures += (
            "; {:.0%} ({:.0%} to {:.0%}) of ".format(
                tally["wins"] / max(games, 1), *margin_of(tally["wins"], games or 1)
            )
            + name
        )
    print(f"{match}, {book}: {figures}", flush=True)


if __name__ == "__main__":
    typer.run(main)
