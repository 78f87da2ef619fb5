"""What a hit or a fall does to a soldier, and the points for a kill."""

from ...rules.attacks.attack import Figures, Harm
from ...rules.named import Party
from ...rules.profiles import health_left
from ...rules.turns import Table, moves
from ...rules.turns.triggers import Use, granted, happens, rules_on
from ...rules.turns.wounds import wound
from . import dice
from .missions import mission
from .movement import wounds_from_fall
from .named_rules import NAMED
from .orders import ACTED, go_down

KILL_POINTS = "UC eliminated"
WARP_INCHES, WARP_HEALTH = 12.0, 4


def hurt(table: Table, id: str, wounds: int, by: str | None = None) -> None:
    if wounds <= 0 or not table.is_on(id):
        return
    left = health_left(table.scene, table[id])
    mission(table).wounded(id, wounds, by)
    if left is not None and wounds >= left and granted(happens(table, "dying", id), "survives"):
        return
    if killer := wound(table, id, wounds, by):
        points = _worth_of(table, id)
        for rival in table.rivals_of(table[id].team):
            table.add_tally(rival, KILL_POINTS, points)
            table.say(f"{rival} scores {points} UC.")
        mission(table).killed(id, killer)


def _worth_of(table: Table, id: str) -> int:
    """The points for a casualty. If it has no cost, the players are asked."""
    if table[id].cost is None:
        # A leader comes free, so its cost is only what it carries.
        is_leader = rules_on(table, id).count("worth")
        table.change(id, cost=0 if is_leader else table.number(table[id].team, f"What did {id} cost, in UC?", 10))
    return points_for(table, id)


def points_for(table: Table, id: str) -> int:
    """The UC that each opponent scores for a casualty, whoever caused it."""
    return rules_on(table, id).count("worth", round(table[id].cost or 0))


def warp_back(table: Table, use: Use) -> None:
    """Keeps a dying soldier in the battle, nearby and down."""
    id = use.id
    table.change(id, wounds=max(int(table.stat(id, "health")) - WARP_HEALTH, 0))
    table.put(id, moves.ask_spot_near(table, id, table[id], WARP_INCHES, f"Where does {id} come back?"))
    table.mark(id, ACTED)
    go_down(table, id)


def fall(table: Table, id: str, inches: float, by: str | None = None) -> None:
    if table.is_on(id) and (wounds := wounds_from_fall(inches)) and not rules_on(table, id).has("falls-safely"):
        table.say(f'{id} falls {inches:.1f}".')
        hurt(table, id, wounds, by)


def land_hit(table: Table, dealer: Party, victim: Party, figures: Figures, margin: int, ignores_armor: bool) -> Harm:
    """What a roll that won by that margin does, after any rule that the victim uses against it."""
    id, figures = victim.model.id, figures.copy()

    def armor() -> float:
        return NAMED.on(table.referee, table[id], *victim.when, other=dealer).value("armor")

    bare = Figures({**figures, "armor": 0, "armor halves": 0})
    if dice.harm(bare if ignores_armor else figures, margin).wounds:
        was, used = armor(), happens(table, "damaged", victim, dealer)
        figures["armor"] += int(armor() - was)
        if granted(used, "escapes"):
            return Harm()
        for other in granted(used, "shares-damage"):
            _share_damage(table, other, figures, margin, table[id].team)
    return dice.harm(bare if ignores_armor else figures, margin)


def _share_damage(table: Table, id: str, figures: Figures, margin: int, by: str) -> None:
    on = rules_on(table, id)
    own = {"armor": on.count("armor", table.stat(id, "armor")), "armor halves": int(on.has("halves-damage"))}
    hurt(table, id, dice.harm(Figures({**figures, **own}), margin).wounds, by)
