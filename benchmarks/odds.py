"""Times exact odds beside the ruling that a drag already pays for: `python -m benchmarks.odds [SCENE ...]`."""

from collections.abc import Callable

import typer

import tabletop
from benchmarks.timing import best_times
from tabletop import attack_odds
from tabletop.games import referee_of, ruleset_of
from tabletop.rules.attacks.attack_rules import attack_on
from tabletop.scene.scene import Scene

from .choosing import Named, named_or_bundled


def report(scene: Scene, rounds: int) -> str:
    armed = [model for model in scene.models if model.weapons and model.team == scene.teams[0]]
    pairs = [(one.id, other.id) for one in armed for other in scene.enemies_of(one)]
    if not pairs:
        return f"{scene.title}: no armed enemies to time"
    attacks = [
        attack_on(ruleset_of(scene).attacks, referee_of(scene), scene.model(one), scene.model(other), None, None)
        for one, other in pairs
    ]

    def dragging(ask: Callable[[Scene, str, str], object]) -> Callable[[], None]:
        def drag() -> None:
            """A new scene for each frame, as in the window."""
            for one, other in pairs:
                ask(scene.moved(one, scene.model(one).at), one, other)

        return drag

    tasks: dict[str, Callable[[], object]] = {
        "ruling": dragging(tabletop.line_of_sight),
        "odds": dragging(attack_odds),
        "dice": lambda: [attack.chance.odds() for attack in attacks],
    }
    ruling, odds, dice = (1000 * seconds / len(pairs) for seconds in best_times(tasks, rounds).values())
    return (
        f"{scene.title} ({scene.rules}): {len(pairs)} pairs\n"
        f"  ruling                    {ruling:7.3f} ms a frame\n"
        f"  odds, with their ruling   {odds:7.3f} ms a frame  {odds / ruling:5.2f} times a ruling\n"
        f"  more, when figures change {dice:7.3f} ms          {dice / ruling:5.2f} times a ruling"
    )


def main(names: Named = None, rounds: int = 7) -> None:
    """By default on every bundled map."""
    for scene in named_or_bundled(names):
        print(report(scene, rounds))


if __name__ == "__main__":
    typer.run(main)
