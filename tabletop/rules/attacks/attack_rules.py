"""What a game must supply for its attacks to be weighed, and the attack that a player names."""

from collections.abc import Sequence
from typing import Protocol

from ...dice import Rolled
from ...scene import Model, SceneError, Weapon
from ...scene.names import comparable, likely, pick
from ..profiles import is_melee, weapons_of
from ..referee import Referee
from .attack import Attack, Figures


class AttackRules(Protocol):
    """Turns one model's use of a weapon on another into figures and dice. Odds and play both use it."""

    modes: tuple[str, ...]  # the ways to attack, the ordinary one first
    # Those in which a model may shoot in its own activation: if it stands still, and after a move.
    standing_shots: tuple[str, ...]
    moving_shots: tuple[str, ...]

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        """The attack in one of `modes`, usually built on an `AttackSheet`. One that is forbidden says why."""

    def powers(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        """What the model can attack with besides the weapons on its profile."""
        return ()

    def guns(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        """What the model could attack with from a distance."""
        return tuple(each for each in weapons_and_powers(self, referee, model) if not is_melee(each))

    def may_hit_unseen(self, referee: Referee, attacker: Model, weapon: Weapon) -> bool:
        """Whether an attack with that gun might be allowed on a target that the attacker does not see."""
        return False

    def needed(self, figures: Figures, roll: Rolled, earlier: Sequence[Rolled]) -> str:
        """What one of an attack's rolls came to and what it needed, in a few words. `earlier` are its rolls so far."""
        return ""

    def blast_width(self, referee: Referee, attacker: Model, weapon: Weapon) -> float:
        """The most inches between two bases that one attack with it could both catch. 0 if it hits only one."""
        return 0.0


def weapons_and_powers(attacks: AttackRules, referee: Referee, model: Model) -> tuple[Weapon, ...]:
    """Everything that the model could attack with. Nothing, if the scene is judged under another ruleset."""
    if (scene := referee.scene).rules != scene.own_rules:
        return ()
    return *weapons_of(scene, model), *attacks.powers(referee, model)


def weapon_named(attacks: AttackRules, referee: Referee, model: Model, name: str) -> Weapon:
    """The model's weapon or power of that name. An unknown one raises SceneError, which lists the model's own."""
    if (scene := referee.scene).rules != scene.own_rules:
        raise SceneError(f"its weapons are for {scene.own_rules}, so {name!r} means nothing under {scene.rules}")
    weapons = weapons_and_powers(attacks, referee, model)
    if found := next((each for each in weapons if comparable(each.name) == comparable(name)), None):
        return found
    own = dict.fromkeys(each.name for each in weapons)
    guess = f" Did you mean {meant!r}?" if (meant := likely(name, own)) else ""
    raise SceneError(f"unknown weapon {name!r}. Model {model.id!r} has: {', '.join(own) or 'no weapons'}.{guess}")


def attack_on(
    attacks: AttackRules, referee: Referee, attacker: Model, target: Model, weapon: str | None, mode: str | None
) -> Attack:
    """The attack with the named weapon and mode: by default the model's first weapon, in the ordinary mode."""
    scene, weapons = referee.scene, weapons_and_powers(attacks, referee, attacker)
    if scene.rules != scene.own_rules:
        raise SceneError(f"its stats and weapons are for {scene.own_rules}, so they give no odds under {scene.rules}")
    if weapon is None and not attacker.weapons:
        raise SceneError(f"model {attacker.id!r} has no weapons. Give it one: weapons = [{{ name = ..., ... }}]")
    chosen = weapons[0] if weapon is None else weapon_named(attacks, referee, attacker, weapon)
    way = attacks.modes[0] if mode is None else pick(mode, attacks.modes, "mode")
    return attacks.attack(referee, attacker, target, chosen, way)
