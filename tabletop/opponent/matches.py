"""Plays many games of the computer against itself, on every core, and counts what came of them."""

import gc
import hashlib
import math
import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from ..play.game import Game
from ..play.missing_stats import missing_stats
from ..progress import report
from ..rules.sight.sighting import without_exposure
from ..rules.turns.events import Attacked, Event, Wounded
from ..scene import Option, Scene, SceneError
from .advice import advice_for
from .levels import Level

Player = Callable[[Game], Option]
Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_GAMES = 10_000
# Two of the books set no last round. A game that is still going after this one is given up.
LAST_ROUND = 100
_SURE = 1.96  # standard errors, for 95% confidence
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass
class Record:
    """What came of one game."""

    winners: tuple[str, ...] | None = None  # None if it did not end
    rounds: int = 0
    forced: int = 0  # actions
    dealt: Counter[str] = field(default_factory=Counter)  # wounds, by model
    taken: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)

    def count(self, events: Sequence[Event]) -> None:
        """Adds one action's wounds. Each is credited to the other party of the latest attack that its victim was in."""
        opponents: dict[str, str] = {}
        for event in events:
            if isinstance(event, Attacked) and (attack := event.attack).attacker != attack.target:
                opponents |= {attack.target: attack.attacker, attack.attacker: attack.target}
            elif isinstance(event, Wounded):
                self.taken[event.id] += event.wounds
                self.deaths[event.id] += event.is_killed
                if event.id in opponents:
                    self.dealt[opponents[event.id]] += event.wounds


def computer(level: Level) -> Player:
    return lambda game: advice_for(game, level).option


@without_exposure()
def played(scene: Scene, seed: int, player_of: Callable[[str], Player]) -> Record:
    """One whole game, with a player for each team."""
    game, record = Game.start(scene, seed), Record()
    while (team := game.team) and game.state.round <= LAST_ROUND:
        game = game.play(player_of(team)(game))
        if game.action and not game.question:
            record.count(game.action.table.events)
    record.winners = game.state.winners if game.result else None
    record.rounds, record.forced = game.state.round, sum(each.forced for each in game.log)
    return record


def margin_of(wins: int, games: int) -> tuple[float, float]:
    """The shares between which the true chance of winning lies, with 95% confidence: Wilson's interval."""
    middle, spread = wins + _SURE**2 / 2, _SURE * math.sqrt(wins * (games - wins) / games + _SURE**2 / 4)
    return max((middle - spread) / (games + _SURE**2), 0.0), min((middle + spread) / (games + _SURE**2), 1.0)


@dataclass(frozen=True)
class Simulation:
    scene: Scene
    seed: int
    levels: Mapping[str, Level]  # by team
    records: tuple[Record, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. A model's figures are for an average game."""
        games = len(self.records)
        return {
            "games": games,
            "seed": self.seed,
            "draws": sum(each.winners == () for each in self.records),
            "unfinished": sum(each.winners is None for each in self.records),
            "rounds": round(sum(each.rounds for each in self.records) / games, 3),
            "teams": [self._team(team) for team in self.levels],
            "models": [
                {"id": model.id, "name": model.label, "team": model.team}
                | {
                    key: round(sum(getattr(it, key)[model.id] for it in self.records) / games, 3)
                    for key in ("dealt", "taken", "deaths")
                }
                for model in self.scene.everyone
            ],
        }

    def _team(self, team: str) -> dict[str, Any]:
        wins, games = sum(team in (each.winners or ()) for each in self.records), len(self.records)
        low, high = margin_of(wins, games)
        figures = {"share": wins / games, "low": low, "high": high, "margin": (high - low) / 2}
        return {"team": team, "level": self.levels[team].name, "wins": wins} | {
            key: round(each, 4) for key, each in figures.items()
        }


def simulate(scene: Scene, games: int, seed: int, levels: Mapping[str, Level]) -> Simulation:
    """So many games from the table as it stands. One seed gives one result, on any number of cores."""
    if not 1 <= games <= MOST_GAMES:
        raise SceneError(f"games: give a number from 1 to {MOST_GAMES:,}, not {games}")
    teams = Game.start(scene).state.teams
    if gaps := missing_stats(scene):
        raise SceneError(f"{scene.title}: nobody is there to ask for missing stats. {' '.join(gaps)}")
    levels = {team: levels[team] for team in teams}
    seeds = [
        int.from_bytes(hashlib.blake2b(f"{seed} {each}".encode(), digest_size=6).digest()) for each in range(games)
    ]
    return Simulation(scene, seed, levels, tuple(on_every_core(partial(_between_computers, scene, levels), seeds)))


def _between_computers(scene: Scene, levels: Mapping[str, Level], seed: int) -> Record:
    return played(scene, seed, lambda team: computer(levels[team]))


def on_every_core(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """The result of each task, in order. Stopping ends the workers at once."""
    tasks = list(tasks)
    # A forked process would inherit the kernels' threads as dead ones.
    with multiprocessing.get_context("spawn").Pool(min(os.cpu_count() or 1, len(tasks)), _start_worker) as pool:
        for done, result in enumerate([pool.apply_async(work, (each,)) for each in tasks]):
            while not result.ready():
                report(done / len(tasks), f"Playing game {done + 1} of {len(tasks)}")
                result.wait(_SECONDS_BETWEEN_REPORTS)
            yield result.get()


def _start_worker() -> None:
    gc.set_threshold(50_000)  # a search makes many objects that live for a moment, and few cycles
    # Ctrl+C is left to the main process, so that each worker does not print a traceback of its own.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
