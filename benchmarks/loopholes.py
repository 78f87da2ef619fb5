"""Rules on planted loopholes and their barricaded twins: `python -m benchmarks.loopholes [--count N] [--seed N]`."""

import random

import typer

from tests.loopholes import faults


def main(count: int = 10_000, seed: int | None = None) -> None:
    """Seeds run on from --seed, which by default is a fresh one. Exits with 1 if any ruling is wrong."""
    first = random.randrange(10**9) if seed is None else seed
    found = [fault for each in range(first, first + count) for fault in faults(each)]
    print(*found, f"{count:,} loopholes from seed {first}: {len(found)} faults", sep="\n")
    raise typer.Exit(1 if found else 0)


if __name__ == "__main__":
    typer.run(main)
