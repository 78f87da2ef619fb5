"""Mirror images and slips of the tape on random tables: `python -m benchmarks.random_tables [--seed N]`."""

import random

import typer

from tabletop.games import RULESETS
from tests.random_tables import mirrored_rulings, unannounced_flips

_SAME_EXPOSURE = 0.05


def mirror_faults(seeds: range, rules: str) -> list[str]:
    pairs = {seed: mirrored_rulings(seed, rules) for seed in seeds}
    gaps = {seed: abs(one.exposure - other.exposure) for seed, (one, other) in pairs.items()}
    partly_seen = sum(0 < one.exposure < 1 for one, _ in pairs.values())
    print(
        f"  {len(seeds):,} mirror images, {partly_seen:,} partly seen: exposures at most {max(gaps.values()):.3f} apart"
    )
    return [
        f"seed {seed}: {one.exposure:.3f} {one.effects}, but mirrored {other.exposure:.3f} {other.effects}"
        for seed, (one, other) in pairs.items()
        if gaps[seed] > _SAME_EXPOSURE or one.effects != other.effects
    ]


def slip_faults(seeds: range, rules: str) -> list[str]:
    found = {seed: unannounced_flips(seed, rules) for seed in seeds}
    flipped, missed = (sum(map(len, each)) for each in zip(*found.values(), strict=True))
    print(f"  {len(seeds):,} tables remeasured: {flipped:,} facts flipped, {missed} unannounced")
    return [f"seed {seed}: a slip changes {sorted(facts)}, unannounced" for seed, (_, facts) in found.items() if facts]


def main(mirrored: int = 2000, remeasured: int = 200, seed: int | None = None) -> None:
    """So many tables for each game. Seeds run on from --seed, by default a fresh one. Exits with 1 on any fault."""
    first, is_faulty = random.randrange(10**9) if seed is None else seed, False
    for rules in RULESETS:
        print(f"{rules}, from seed {first}")
        faults = mirror_faults(range(first, first + mirrored), rules)
        for fault in faults + slip_faults(range(first, first + remeasured), rules):
            print(f"  ! {fault}")
            is_faulty = True
    raise typer.Exit(int(is_faulty))


if __name__ == "__main__":
    typer.run(main)
