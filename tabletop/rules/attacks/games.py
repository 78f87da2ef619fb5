"""Attacks under the scene's own game."""

from ...scene.errors import SceneError
from ...scene.model import Model, Weapon
from ...scene.names import pick
from ...scene.scene import Scene
from ..games import EachGame
from ..profiles import weapons_of
from .attack import Attack, Combat

COMBATS = EachGame[Combat](lambda book: book.make(book.combat))


def arsenal(scene: Scene, model: Model) -> tuple[Weapon, ...]:
    """Everything that the model could attack with."""
    if scene.rules != scene.own_rules:
        return ()
    return *weapons_of(scene, model), *COMBATS[scene.rules].powers(model)


def attack_on(scene: Scene, attacker: Model, target: Model, weapon: str | None, mode: str | None) -> Attack:
    """By default with the model's first weapon, in the game's ordinary way."""
    combat, weapons = COMBATS[scene.rules], arsenal(scene, attacker)
    if scene.rules != scene.own_rules:
        raise SceneError(f"its stats and weapons are for {scene.own_rules}, so they give no odds under {scene.rules}")
    if weapon is None and not attacker.weapons:
        raise SceneError(f"model {attacker.id!r} has no weapons. Give it one: weapons = [{{ name = ..., ... }}]")
    by_name = {each.name: each for each in reversed(weapons)}
    chosen = weapons[0] if weapon is None else by_name[pick(weapon, by_name, "weapon")]
    way = combat.modes[0] if mode is None else pick(mode, combat.modes, "mode")
    return combat.attack(scene, attacker, target, chosen, way)
