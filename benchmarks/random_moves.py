"""Random enemy moves against the spots called safe: `python -m benchmarks.random_moves [SCENE ...] [--count N]`."""

import random

import typer

from tests.random_moves import try_random_moves

from .choosing import Named, named_or_bundled

_MOST_UNPROVED = 0.02


def main(names: Named = None, count: int = 3000, seed: int | None = None) -> None:
    """By default on every bundled map, and from a fresh seed. Exits with 1 on any fault."""
    seed, is_faulty = random.randrange(10**9) if seed is None else seed, False
    print(f"Seed {seed}")
    for scene in named_or_bundled(names):
        moves, safe, unproved, faults = try_random_moves(scene, scene.models[0], count, seed)
        shares = f"{safe:.1%} of spots safe, {unproved:.2%} unproved"
        print(f"{scene.title}: {shares}; {moves:,} moves, {len(faults)} faults", *faults[:5], sep="\n  ! ", flush=True)
        is_faulty |= bool(faults) or unproved >= _MOST_UNPROVED
    raise typer.Exit(int(is_faulty))


if __name__ == "__main__":
    typer.run(main)
