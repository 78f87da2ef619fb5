"""Each edition's table of named rules, and the facts that they ask about."""

from collections.abc import Callable, Sequence

from ...files.rule_files import bundled_rules
from ...rules.base_contact import TOUCHES, bases_in
from ...rules.named import Bearing, Facts, NamedRules, OnTable, Party
from ...rules.profiles import is_melee, stat_of
from ...rules.sight import Layout
from ...rules.turns.activations import ACTIVATED
from ...scene import Model, Piece, Scene, Weapon
from ...scene.keywords import keywords_of
from ...scene.named_rule import NamedRule
from ...scene.names import plain
from ...scene.vocabulary import RESERVE
from . import constants
from .keywords import DONE, FIRED, HIVEMIND, MASTER, fired, is_lying, is_standing


def rules_on(
    where: OnTable, model: Model, *when: str, weapon: Weapon | None = None, other: Party | None = None
) -> Bearing:
    """The named rules that bear on the model, in the edition that the scene is judged under."""
    return EDITIONS[where.scene.rules].on(where, model, *when, weapon=weapon, other=other)


def portals_beside(layout: Layout, model: Model) -> list[Piece]:
    touched = bases_in(layout, layout.having("portal"), layout.true_volumes[[layout.row(model)]], TOUCHES)[0]
    return layout.scene.terrain.where(touched)


def hivemind_of(scene: Scene, team: str) -> list[Model]:
    """The team's hivemind models. The first is the master: the one so named or, with none, the dearest."""
    hive = (each for each in scene.everyone if each.team == team and keywords_of(each).has_any(HIVEMIND, MASTER))
    return sorted(hive, key=lambda each: (MASTER not in keywords_of(each), -(each.cost or 0), each.id))


def _master(on: Bearing) -> Model:
    return (*hivemind_of(on.scene, on.model.team), on.model)[0]


def _of_its_activation(on: Bearing, name: str) -> tuple[str, ...]:
    game = on.scene.game
    return game.lists.get(name, ()) if game and on.model.id in game.active else ()


def _is_repeated(on: Bearing, _: int) -> bool:
    """Whether this is the second or third attack of the activation with the weapon, on this target."""
    weapon, other = on.party.weapon, on.other
    return bool(weapon and other and _of_its_activation(on, FIRED).count(fired(weapon.name, other.model.id)) in (1, 2))


def _is_in_full(on: Bearing, _: int) -> bool:
    """Whether the weapon's traits work. In the first edition most of a gun's need its model to be active."""
    return "reacting" not in on.party.when or "fighting" in on.party.when or on.has("works-when-reacting")


def _seen(on: Bearing, among: Sequence[Model]) -> int:
    """How many of those the model sees. Sight is mutual."""
    return 0 if on.model.off_table else int(on.where.layout.sees([on.model], among).sum())


def _sees_telepaths(on: Bearing, least: int) -> bool:
    friends = filter(is_standing, on.scene.friends_of(on.model))
    return _seen(on, [each for each in friends if "telepathic" in keywords_of(each)]) >= least


def _is_first_to_act(on: Bearing, _: int) -> bool:
    others = (each for each in on.scene.everyone if each.team == on.model.team and each.id != on.model.id)
    return not any(ACTIVATED in each.status for each in others)


def _is_grenade(on: Bearing, _: int) -> bool:
    weapon = on.party.weapon
    return weapon is not None and not is_melee(weapon) and "grenade" in plain(weapon.name)


def _weapon_has(trait: str) -> Callable[[Bearing, int], bool]:
    return lambda on, _: on.party.weapon is not None and trait in keywords_of(on.party.weapon)


def _works_now(model: Model, rule: NamedRule) -> bool:
    """Whether the rule is on. In the second edition a stunned model's abilities are off."""
    is_off = rule.kind in ("ability", "own") and not (rule.everyone or rule.while_status) and is_lying(model)
    return not is_off or any("even-when-stunned" in each.grant for each in rule.effects)


_FACTS: Facts = {
    "lying": lambda on, _: is_lying(on.model),
    "in-reserve": lambda on, _: on.model.off_table == RESERVE,
    "tough": lambda on, _: (stat_of(on.scene, on.model, "health") or 1) > 1,
    "in-full": _is_in_full,
    "repeated": _is_repeated,
    "has-moved": lambda on, _: "move" in _of_its_activation(on, DONE) or "fly" in _of_its_activation(on, DONE),
    "just-moved": lambda on, _: _of_its_activation(on, DONE)[-1:] in (("move",), ("fly",)),
    "first-to-act": _is_first_to_act,
    "seen": lambda on, _: _seen(on, on.scene.enemies_of(on.model)) > 0,
    "sees-telepaths": _sees_telepaths,
    "master": lambda on, _: _master(on).id == on.model.id,
    "master-present": lambda on, _: not _master(on).off_table,
    "master-standing": lambda on, _: is_standing(_master(on)),
    "smoke-in-hand": _weapon_has("smoke"),
    "gas-in-hand": _weapon_has("gas"),
    "thrown-grenade": _is_grenade,
    "at-a-portal": lambda on, _: not on.model.off_table and bool(portals_beside(on.where.layout, on.model)),
}
EDITIONS = {
    constants.FIRST.name: NamedRules(constants.FIRST, bundled_rules, __package__, _FACTS),
    constants.SECOND.name: NamedRules(constants.SECOND, bundled_rules, __package__, _FACTS, _works_now),
}
