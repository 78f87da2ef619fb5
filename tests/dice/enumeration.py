"""Slow, obvious odds: every way that the dice could fall, fed to the very code that rolls them."""

from collections import Counter


class Scripted:
    """Gives these faces in order. If it runs out, it says how many sides the next die has."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def throw(self, label, count, sides):
        if len(self.faces) < count:
            raise NeedsADieError(sides)
        thrown, self.faces = self.faces[:count], self.faces[count:]
        return tuple(thrown)


class NeedsADieError(Exception):
    pass


def enumerated(chance, most_dice=12):
    """Runs that need more than `most_dice` are left out, so the odds may fall short of 1."""
    odds, waiting = Counter(), [((), 1.0)]
    while waiting:
        faces, share = waiting.pop()
        try:
            odds[chance.roll(Scripted(*faces))] += share
        except NeedsADieError as need:
            sides = need.args[0]
            waiting += [((*faces, face), share / sides) for face in range(1, sides + 1) if len(faces) < most_dice]
    return odds
