"""Command dice. The book does not show the die, so ours is a sample with one face for each result."""

from dataclasses import replace

from ...rules.attacks.attack import Attack, Modifier
from ...rules.turns import Table, triggers

RESULTS = EXTRA_MODEL, EXTRA_DIE, ADVANCE, SHOOT, ASSAULT, SPECIAL_ORDER = tuple(
    f"command: {result}" for result in ("+1 model", "+1 die", "advance", "shoot", "assault", "special order")
)
USUAL_DICE, MOST_TACTICIANS = 2, 10


def held_by(table: Table, team: str) -> list[str]:
    return [result for result in RESULTS for _ in range(table.tally(team, result))]


def roll_command(table: Table, team: str) -> None:
    tacticians = min(
        sum(triggers.rules_on(table, model.id).count("command-dice") for model in table.models_of(team)),
        MOST_TACTICIANS,
    )
    kept = _pick_some(table, team, held_by(table, team), tacticians, "Carry over which command die?")
    fresh = _roll_dice(table, team, USUAL_DICE + tacticians - len(kept))
    again = _pick_some(table, team, fresh, tacticians, "Re-roll which command die?")
    for result in again:
        fresh.remove(result)
    results = [*kept, *fresh, *_roll_dice(table, team, len(again))]
    for result in RESULTS:
        table.set_tally(team, result, results.count(result))
    table.say(f"{team} has {', '.join(each.partition(': ')[2] for each in results)}.")


def _roll_dice(table: Table, team: str, count: int) -> list[str]:
    with table.needing("each gives a command"):
        faces = table.throw(f"command dice, {team}", count, len(RESULTS)) if count else ()
    return [RESULTS[face - 1] for face in faces]


def _pick_some(table: Table, team: str, results: list[str], most: int, text: str) -> list[str]:
    left, picked = list(results), list[str]()
    while len(picked) < most and (result := table.pick(team, text, ["none", *left])) != "none":
        left.remove(result)
        picked.append(result)
    return picked


def spends(table: Table, team: str, result: str, text: str, extra: str = "") -> bool:
    """Offers the team to spend that result, if it has one, and returns whether it did."""
    return table.spends(team, result, text, f"{team} spends {result}.", extra)


def spend(table: Table, team: str, result: str) -> None:
    table.set_tally(team, result, max(table.tally(team, result) - 1, 0))
    table.say(f"{team} spends {result}.")


def with_extra_dice(table: Table, attack: Attack, may_add_to_attack: bool) -> Attack:
    """The attack, with any dice that each side buys for its own test before any are rolled."""
    tests = [("dice", attack.attacker, "Add a command die")] * may_add_to_attack + [("survive dice", attack.target, "")]
    for figure, id, button in tests:
        text, more = f"Spend a command die for one more die in {id}'s test?", 0
        while spends(table, table[id].team, EXTRA_DIE, text, button):
            more += 1
        if more:
            bought = Modifier(figure, more, "command dice", "Game round")
            attack = replace(attack, modifiers=(*attack.modifiers, bought))
    return attack
