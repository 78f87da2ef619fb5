"""Random games with every faction: `python -m benchmarks.factions [--games N] [--seed N] [--rules NAME]`."""

import traceback
from collections import Counter

import typer

from tests.play.warbands import FACTIONS, game_of


def main(games: int = 3, seed: int = 0, actions: int = 300, rules: str = "") -> None:
    """Plays that many for each faction, each to its end or that many actions. Exits with 1 on any error."""
    tally = Counter[str]()
    for book, faction in (each for each in FACTIONS if each[0].startswith(rules)):
        for number in range(seed, seed + games):
            try:
                game = game_of(book, faction, number, actions)
            except Exception:
                tally["errors"] += 1
                print(f"! {book}, {faction}, seed {number}", traceback.format_exc(-5), sep="\n", flush=True)
            else:
                tally.update({"games": 1, "played to the end": game.state.is_over, "actions": len(game.log)})
    print(", ".join(f"{tally[name]:,} {name}" for name in ("games", "played to the end", "actions", "errors")))
    raise typer.Exit(int(tally["errors"] > 0))


if __name__ == "__main__":
    typer.run(main)
