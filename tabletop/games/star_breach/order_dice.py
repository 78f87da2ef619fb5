"""The bag of order dice. It holds one for each soldier that has no order yet, so it needs no keeping of its own."""

from ...rules.turns import Table
from ...rules.turns.scoring import side_of
from .orders import ORDERED

DRAWN = "order dice drawn"
LONGEST_STREAK = 4


def dice_left(table: Table) -> list[str]:
    teams = (model.team for model in table.scene.models if ORDERED not in model.status)
    return [team for team in teams if team in table.game.teams]


def draw_die(table: Table) -> str:
    """Draws a die, and returns its team."""
    dice, drawn = dice_left(table), table.recall(DRAWN)
    streak, teams = drawn[-LONGEST_STREAK:], list(dict.fromkeys(dice))
    if len(streak) == LONGEST_STREAK and len(set(streak)) == 1 and table.rivals_of(streak[0]) and len(teams) > 1:
        chooser, text = table.rivals_of(streak[0])[0], f"{streak[0]} has had four dice in a row. Who gets the next?"
        team = table.pick(chooser, text, sorted(teams, key=lambda team: team != chooser))
    else:
        bag = next(bag for bag in _bags_in_turn(table) if set(bag) & set(dice))
        inside = [team for team in dice if team in bag]
        team = table.pick("", "Whose order die was drawn?", inside) if table.game.real_dice else table.draw(inside)
    table.append(DRAWN, team)
    table.say(f"An order die is drawn for {team}.")
    return team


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
