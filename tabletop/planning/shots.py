"""The best shot that one model has at another, by the referee's own odds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..games import referee_of, ruleset_of
from ..rules.attacks.odds import Odds, odds_of
from ..scene import Model, Scene, SceneError, Weapon


class Shot(NamedTuple):
    id: str  # of the enemy, whichever way the shot goes
    odds: Odds

    def to_dict(self) -> dict[str, Any]:
        figures = self.odds.to_dict()
        return {"id": self.id} | {key: figures[key] for key in ("weapon", "mode", "expected", "kill")}


@dataclass
class Marksman:
    """Finds best shots, and notes what it could not weigh."""

    problems: dict[str, None] = field(default_factory=dict)
    not_applied: dict[str, None] = field(default_factory=dict)

    def guns_of(self, scene: Scene, model: Model) -> tuple[Weapon, ...]:
        guns = ruleset_of(scene).attacks.guns(referee_of(scene), model)
        if scene.rules != scene.own_rules:
            self.problems[f"The stats and weapons are for {scene.own_rules}, so they give no odds here."] = None
            return ()
        return guns

    def best(self, scene: Scene, shooter: Model, target: Model, guns: Iterable[Weapon], has_moved: bool) -> Odds | None:
        return self.best_of(self.allowed(scene, shooter, target, guns, has_moved))

    def allowed(
        self, scene: Scene, shooter: Model, target: Model, guns: Iterable[Weapon], has_moved: bool
    ) -> list[Odds]:
        """The odds of each shot that the rules allow, with each gun and in each way."""
        attacks, referee, found = ruleset_of(scene).attacks, referee_of(scene), []
        for gun in guns:
            for mode in attacks.moving_shots if has_moved else attacks.standing_shots:
                try:
                    attack = attacks.attack(referee, shooter, target, gun, mode)
                    found += [] if attack.forbidden else [odds_of(attack, scene.rules)]
                except SceneError as error:
                    self.problems[f"{shooter.label}'s {gun.name} is left out: {error}."] = None
        return found

    def best_of(self, shots: Iterable[Odds]) -> Odds | None:
        """The shot that does the most wounds, or of equals the likeliest to kill. None if none can wound."""
        best = max(shots, key=lambda each: (round(each.expected, 9), each.kill), default=None)
        if best is None or not best.expected:
            return None
        self.not_applied |= dict.fromkeys(best.not_applied)
        return best
