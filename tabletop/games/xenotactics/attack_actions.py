"""The active model's attacks, on enemies and on terrain."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import shapely

from ...dice import Pool
from ...geometry import TOUCHING, Vec
from ...rules.base_contact import are_in_contact
from ...rules.profiles import is_melee
from ...rules.sight import sighting_of
from ...rules.sight.weapon_rules import is_within
from ...rules.targets import point_place
from ...rules.turns import Actions, Choice, Offer, Table, moves, triggers
from ...rules.turns.combat import pick_target, pick_weapon, why_no_enemy
from ...scene import Model, Piece, Weapon
from ...scene.keywords import keywords_of
from . import constants, damage, dice, moving
from .attacks import UNARMED, attack, striking, weapons_held
from .combat import exchange_fire, finish_reactions, is_used_up
from .constants import is_first
from .keywords import FIRED, FREE_ATTACKS, PSIONIC, USED, fired, is_lying, is_standing
from .named_rules import rules_on
from .reactions import Aim, declare_reactions, is_light
from .spending import pay, under_fire
from .templates import gap_to, models_near

_RELOADED = "ammo support"
DESTRUCTIBLE_DEFENCE = 7


def attack_offers(table: Table, model: Model) -> Iterator[Offer]:
    if not why_no_enemy(table, model):
        has_attacked = table.recall(FIRED) and triggers.rules_on(table, model.id).has("one-attack")
        why_not = f"{model.id} attacks only once in an activation." * bool(has_attacked)
        yield Offer("attack", "Attack (1)", model.id, "model", why_not)
        if table.recall(FREE_ATTACKS):
            yield Offer("free-attack", "Attack again (0)", model.id, "model", why_not)
    if _breakable(table):
        yield Offer("attack-terrain", "Attack terrain (1)", model.id)


def _pick_weapon(table: Table, id: str, weapons: list[Weapon]) -> Weapon:
    may_reload = triggers.rules_on(table, id).has("may-reload") and _RELOADED not in table.recall(USED)

    def why_not(weapon: Weapon) -> str:
        return f"The {weapon.name} is used once an activation." * (is_used_up(table, id, weapon) and not may_reload)

    weapon = pick_weapon(table, id, weapons, why_not)
    if is_used_up(table, id, weapon):
        table.append(USED, _RELOADED)
    return weapon


def pick_aim(table: Table, id: str, suits: Callable[[Weapon], bool] = lambda _: True) -> Aim:
    """Asks which of the weapons that suit the model uses, and on whom."""
    model, first = table[id], is_first(table.scene)
    weapons = [each for each in weapons_held(table.referee, model) if not (first and is_melee(each))]
    is_brawling = not first and any(are_in_contact(model, enemy) for enemy in table.scene.enemies_of(model))
    weapon = _pick_weapon(table, id, [*filter(suits, [*weapons, *[UNARMED] * is_brawling])])
    return pick_target(table, id, attack, weapon, "attack"), weapon


def _powered(table: Table, id: str, weapon: Weapon) -> tuple[Weapon, int]:
    """The weapon with any dice that its user buys, and the action points that the attack costs."""
    on = rules_on(table.referee, table[id], *striking(table[id], weapon, False).when, weapon=weapon)
    text = "How many more action points, for as many more dice?"
    if extra := int(table.pick(table[id].team, text, map(str, range(max(on.count("extra-dice"), 0) + 1)))):
        weapon = replace(weapon, figures={**weapon.figures, "firepower": weapon.figures.get("firepower", 1) + extra})
    if PSIONIC in keywords_of(weapon):
        table.append(USED, PSIONIC)
    return weapon, on.count("attack-cost", 1) + extra


def _attack(table: Table, id: str, is_free: bool = False) -> None:
    free = table.recall(FREE_ATTACKS)
    target, weapon = pick_aim(table, id, lambda each: not is_free or each.name in free)
    weapon, cost = _powered(table, id, weapon)
    pay(table, id, 0 if is_free else cost, "attack")
    was_up, aim = not is_lying(table[target]), (target, weapon)
    reactions = declare_reactions(table, id, f"attacks {target} with the {weapon.name}", aim)
    blows = exchange_fire(table, id, reactions, aim)
    finish_reactions(table, id, reactions, blows)
    on = rules_on(table.referee, table[id], weapon=weapon)
    if on.has("again-if-it-pins") and was_up and table.is_on(target) and is_lying(table[target]):
        table.remember(FREE_ATTACKS, [weapon.name])
    elif on.has("offhand-attack") and not is_free and is_standing(table[id]):
        table.remember(FREE_ATTACKS, _offhand_weapons(table, table[id], weapon))


def _offhand_weapons(table: Table, model: Model, used: Weapon) -> list[str]:
    names = [each.name for each in model.weapons if is_melee(each) or is_light(table, model, each)]
    if used.name not in names:
        return []
    names.remove(used.name)
    return names


def _breakable(table: Table) -> list[Piece]:
    return table.scene.terrain.where(table.scene.terrain.having("destructible", "explosive"))


def _attack_terrain(table: Table, id: str) -> None:
    model = table[id]
    weapon = _pick_weapon(table, id, [*weapons_held(table.referee, model), *[UNARMED] * (not is_first(table.scene))])
    pieces = {piece.id: piece for piece in _breakable(table)}
    choices = [Choice(name, why_not=_why_beyond(table, model, weapon, piece)) for name, piece in pieces.items()]
    piece = pieces[table.pick(model.team, f"What does {id} attack?", choices)]
    weapon, cost = _powered(table, id, weapon)
    with under_fire(table, id, cost, "attack") as is_able:
        table.append(FIRED, fired(weapon.name))
        if is_able and (hits := unopposed_damage(table, id, weapon)):
            _break(table, id, weapon, piece, hits)


def _why_beyond(table: Table, model: Model, weapon: Weapon, piece: Piece) -> str:
    on = rules_on(table.referee, model, weapon=weapon)
    reach = 2 * TOUCHING if is_melee(weapon) else on.weapon.figures.get("range")
    if not is_within(gap_to(piece, table.layout.volume_of(model)), reach):
        return f"{piece.id} is beyond the reach of the {weapon.name}."
    places = (point_place(table.layout, at) for at in _faces_of(table, piece, model))
    is_seen = any(sighting_of(table.layout, model, place).line for place in places)
    return "" if is_seen else f"No line was found from {model.id} to the near face or the top of {piece.id}."


def _faces_of(table: Table, piece: Piece, model: Model) -> Iterator[Vec]:
    """Points just outside the piece, on the side towards the model and on top."""
    outline = piece.footprint.buffer(3 * TOUCHING).intersection(table.scene.board.outline)
    if not outline.is_empty:
        top = min(piece.top, piece.at[2] + 12)
        x, y = shapely.shortest_line(outline, shapely.Point(model.at[:2])).coords[0]
        yield from ((x, y, piece.at[2] + share * (top - piece.at[2])) for share in (0.5, 0.1, 1.0))
        middle = outline.representative_point()
        yield middle.x, middle.y, top + 3 * TOUCHING


def unopposed_damage(table: Table, id: str, weapon: Weapon) -> int:
    """Rolls an attack that is aimed at no model, and returns its damage."""
    model = table[id]
    on = rules_on(table.referee, model, *striking(model, weapon, False).when, weapon=weapon)
    skill = int(on.stat("attack") or triggers.stat_now(table, id, "attack"))
    count = min(on.count("firepower", int(weapon.figures.get("firepower", 1))), dice.MOST_ATTACK_DICE)
    with table.needing(dice.needs_text(skill, least := model.wounds * on.has("hit-points"))):
        hits = dice.standing(triggers.roll(table, dice.under("attack", count, skill, least), id), ())
    each = on.count("damage", int(weapon.figures.get("damage", 1)))
    table.say(f"{id} {'hits' if hits else 'misses'} with the {weapon.name}.")
    return min(sum(each + on.count("extra-hits") * (roll % 2 == 0) for roll in hits), dice.MOST_DAMAGE)


def _break(table: Table, id: str, weapon: Weapon, piece: Piece, hits: int) -> None:
    model, striker = table[id], striking(table[id], weapon, False)
    blast = rules_on(table.referee, model, weapon=weapon).weapon.figures.get("blast")
    caught = [each.id for each in models_near(table.layout, piece, blast)] if blast else []
    blows = [damage.caught_by(table, striker, each, hits) for each in caught if each != id or not is_melee(weapon)]
    damage.land(table, blows)
    if piece.has("explosive"):
        _explode(table, piece, model.team)
    elif _gives_way(table, piece, model.team, hits):
        table.say(f"{piece.id} is destroyed.")
        _remove(table, piece)


def _gives_way(table: Table, piece: Piece, team: str, hits: int) -> bool:
    defence = table.number(team, f"What is the defence of {piece.id}?", DESTRUCTIBLE_DEFENCE)
    with table.needing(f"each needed {defence} or less, or an odd number"):
        return any(face > defence and face % 2 == 0 for face in table.roll(Pool.of(f"defence, {piece.id}", hits, 10)))


def _explode(table: Table, piece: Piece, by: str) -> None:
    caught = models_near(table.layout, piece, constants.EXPLOSION_INCHES)
    table.say(f"{piece.id} explodes.")
    _remove(table, piece)
    for model in caught:
        damage.take_damage(table, model.id, 1, "explosion", by)


def _remove(table: Table, piece: Piece) -> None:
    table.remove_pieces([piece.id])
    for model in table.scene.models:
        is_over_it = piece.is_body and gap_to(piece, model.volume) <= TOUCHING
        if is_over_it and moves.floor_below(table.scene, model, model.at) < model.at[2] - TOUCHING:
            moving.drop_from(table, model.id, model.at)


ATTACK_ACTIONS: Actions = {
    "attack": _attack,
    "free-attack": lambda table, id: _attack(table, id, is_free=True),
    "attack-terrain": _attack_terrain,
}
