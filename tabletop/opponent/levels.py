"""How well the computer plays."""

from typing import NamedTuple

from ..scene.names import pick


class Level(NamedTuple):
    name: str
    spots: int  # how many ends of one move it plays out
    targets: int  # how many of the best it plays an attack out on
    guesses: int  # how often it imagines dice for which there are no odds
    caution: float  # the factor on what the game says that danger counts for
    foresees_moves: bool  # whether it looks for where enemies could go to shoot, and knows that few gunners charge
    whim: float  # the greatest share of a gain that it may overlook
    waits: bool = False  # whether it lets the enemy come to it, in a game in which moving draws fire
    closes_ranks: bool = False  # whether it keeps its models near enough to fight together
    seizes_shots: bool = False  # whether its best shot is taken at once, before friends have stripped any shields
    redeploys: bool = False  # whether it moves models that the table came with, when there are places to take
    lapses: float = 0.0  # the share of its choices that it makes at random


LEVELS = {
    each.name: each
    for each in (
        Level("easy", 1, 1, 1, 0.1, False, 1.0, lapses=0.4),
        Level("normal", 2, 1, 3, 1.0, False, 0.15),
        Level("hard", 4, 2, 6, 1.0, True, 0.0, waits=True, closes_ranks=True, seizes_shots=True, redeploys=True),
    )
}


def level_named(name: str) -> Level:
    return LEVELS[pick(name, LEVELS, "level")]
