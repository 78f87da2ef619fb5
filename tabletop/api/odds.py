"""The public function for odds."""

from collections.abc import Mapping

from ..games import referee_of, ruleset_of
from ..rules.attacks.attack_rules import attack_on
from ..rules.attacks.odds import Odds, odds_of
from ..scene import Scene, SceneError, of_type, reading
from .arguments import model_in, optional_name


def attack_odds(
    scene: Scene,
    a: str,
    b: str,
    weapon: str | None = None,
    *,
    mode: str | None = None,
    adjust: Mapping[str, int] | None = None,
) -> Odds:
    """The exact odds of one attack by model `a` on model `b`, with every modifier that the table gives.

    `weapon` is a name (None: its first). `mode` is one of the game's ways to attack, such as "close-combat".
    `adjust` adds to figures, as in {"attack": 1}, or replaces modifiers, as in {"attack: half range": 0}.

    An attack that is not allowed does no wounds, and says why. Raises SceneError if a stat is missing.
    """
    attacker, target = model_in(scene, a, "a"), model_in(scene, b, "b")
    how = optional_name(weapon, "weapon"), optional_name(mode, "mode")
    edits = adjust if isinstance(adjust, Mapping) else {} if adjust is None else of_type(adjust, dict, "adjust")
    with reading(scene.title):
        if attacker is target:
            raise SceneError(f"{a!r} is both the attacker and the target. Name two different models")
        attack = attack_on(ruleset_of(scene).attacks, referee_of(scene), attacker, target, *how)
        return odds_of(attack.edited(edits), scene.rules)
