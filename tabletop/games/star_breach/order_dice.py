"""The bag of order dice. It holds one for each order still to be given, so it needs no keeping of its own."""

from collections import Counter

from ...rules.turns import Choice, Table
from ...rules.turns.scoring import side_of
from ...rules.turns.triggers import Use, happens, happens_to_all, rules_on
from .orders import OWED, in_play, orders_left

DRAWN = "order dice drawn"
# Dice that are out of the bag: those to be played next, those to be played last, and who picks among the last.
_NEXT, _ASIDE, _CHOOSER = "order dice to come", "order dice put aside", "picks from the dice put aside"
_NOBODY = "nobody else"
LONGEST_STREAK, HANDFUL, CROWD = 4, 3, 5


def dice_left(table: Table) -> list[str]:
    return [model.team for model in in_play(table) for _ in range(orders_left(table, model))]


def _in_the_bag(table: Table) -> list[str]:
    out = Counter((*table.recall(_NEXT), *table.recall(_ASIDE)))
    return [*(Counter(dice_left(table)) - out).elements()] if out else dice_left(table)


def _may_meddle(table: Table) -> bool:
    """Whether rules may change the draw, which in the first turn of a crowded battle they may not."""
    return table.game.round > 1 or len(table.game.teams) < CROWD


def fill_bag(table: Table) -> None:
    for name in (DRAWN, _NEXT, _ASIDE, _CHOOSER, OWED):
        table.remember(name, ())
    if _may_meddle(table):
        happens_to_all(table, "filling-the-bag")


def draw_die(table: Table) -> str:
    """Takes the next die, and returns its team."""
    left = set(dice_left(table))
    for name in (_NEXT, _ASIDE):
        table.remember(name, (team for team in table.recall(name) if team in left))
    team = _chosen_after_a_streak(table) or _from_the_bag(table)
    table.append(DRAWN, team)
    table.say(f"An order die is drawn for {team}.")
    return team


def _chosen_after_a_streak(table: Table) -> str | None:
    streak, teams = table.recall(DRAWN)[-LONGEST_STREAK:], list(dict.fromkeys(_in_the_bag(table)))
    is_streak = len(streak) == LONGEST_STREAK and len(set(streak)) == 1 and table.rivals_of(streak[0])
    if not is_streak or len(teams) < 2 or table.recall(_NEXT):
        return None
    chooser, text = table.rivals_of(streak[0])[0], f"{streak[0]} has had four dice in a row. Who gets the next?"
    return table.pick(chooser, text, sorted(teams, key=lambda team: team != chooser))


def _from_the_bag(table: Table) -> str:
    def is_open() -> bool:
        return _may_meddle(table) and len(set(_in_the_bag(table))) > 1

    if not table.recall(_NEXT) and is_open():
        happens_to_all(table, "drawing")
    if not table.recall(_NEXT) and _in_the_bag(table):
        could_differ = is_open()
        table.append(_NEXT, _blindly(table))
        if could_differ:
            _offer_to_put_back(table)
    name = _NEXT if table.recall(_NEXT) else _ASIDE
    dice = list(table.recall(name))
    team = dice[0] if name == _NEXT else table.pick(table.recall(_CHOOSER)[0], "Whose die is played next?", dice)
    dice.remove(team)
    table.remember(name, dice)
    return team


def _offer_to_put_back(table: Table) -> None:
    for team in table.game.teams:
        able = (each.id for each in table.models_of(team) if rules_on(table, each.id).waiting("drawn"))
        if id := next(able, None):
            table.say(f"The die is {table.recall(_NEXT)[0]}'s.")
            happens(table, "drawn", id)


def _blindly(table: Table) -> str:
    dice = _in_the_bag(table)
    bag = next(bag for bag in _bags_in_turn(table) if set(bag) & set(dice))
    inside = [team for team in dice if team in bag]
    return table.pick("", "Whose order die was drawn?", inside) if table.game.real_dice else table.draw(inside)


def _bags_in_turn(table: Table) -> list[tuple[str, ...]]:
    """The bags, each as its teams, from the next to draw from. Four or six players share several, by side."""
    teams, drawn = table.game.teams, table.recall(DRAWN)
    if len(teams) not in (4, 6):
        return [teams]
    sides = list(dict.fromkeys(side_of(table, team) for team in teams))
    bags = sides if len(sides) < len(teams) else [teams[::2], teams[1::2]]
    last = next((index for index, bag in enumerate(bags) if drawn and drawn[-1] in bag), -1)
    return bags[last + 1 :] + bags[: last + 1]


def order_of_special_actions(table: Table) -> list[str]:
    """The teams, in the reverse of the order in which their first dice came out."""
    return list(dict.fromkeys((*table.recall(DRAWN), *table.game.teams)))[::-1]


def _take_a_handful(table: Table, name: str) -> None:
    for _ in range(min(HANDFUL, len(_in_the_bag(table)))):
        table.append(name, _blindly(table))


def draw_three(table: Table, use: Use) -> None:
    _take_a_handful(table, _NEXT)
    dice, sequence = list(table.recall(_NEXT)), list[str]()
    while dice:
        sequence.append(table.pick(table[use.id].team, f"The dice are {', '.join(dice)}. Which comes next?", dice))
        dice.remove(sequence[-1])
    table.remember(_NEXT, sequence)


def put_three_aside(table: Table, use: Use) -> None:
    _take_a_handful(table, _ASIDE)
    table.append(_CHOOSER, table[use.id].team)
    table.say(f"Put aside: {', '.join(table.recall(_ASIDE))}.")


def put_back(table: Table, use: Use) -> None:
    table.remember(_NEXT, ())
    table.append(_NEXT, _blindly(table))


def claim_die(table: Table, use: Use) -> None:
    table.remember(_NEXT, (table[use.id].team, *table.recall(_NEXT)))
    table.remember(OWED, [use.id])


def lead(table: Table, use: Use) -> None:
    """Takes dice for friends of a leader, and asks who among them all goes first."""
    team, followers = table[use.id].team, list[str]()
    for _ in range(rules_on(table, use.id).count("followers")):
        able = [Choice(id, table[id].label) for id in use.touched if table[id].team == team and id not in followers]
        nobody = [Choice(_NOBODY)] * bool(followers or not able)
        if (id := table.pick(team, f"Who is ordered with {use.id}?", [*able, *nobody])) == _NOBODY:
            break
        followers.append(id)
        table.append(DRAWN, team)
    first = table.pick(team, "Who acts first?", [use.id, *followers])
    table.remember(OWED, dict.fromkeys((first, use.id, *followers)))
