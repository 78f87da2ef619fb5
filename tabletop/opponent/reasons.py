"""Says in a line why the computer chose as it did."""

from ..rules.attacks.odds import Odds
from .judge import Judge
from .search import Line

_NOTICED = 0.005


def why(judge: Judge, line: Line) -> str:
    """Empty if the line gains nothing that would be noticed."""
    hope, risk = (_attacking(judge, line, is_ours) for is_ours in (True, False))
    gain = _moving(judge, line) if line.move or hope else _otherwise(judge, line)
    sentence = ", and ".join([*filter(None, (*gain, hope, risk))][:2])
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def _attacking(judge: Judge, line: Line, is_ours: bool) -> str:
    table = judge.table
    attacks = [each for each in line.attacks if (judge.worth.side_of(table[each.target].team) < 0) == is_ours]
    if not attacks:
        return ""
    wounds, first = sum(each.expected for each in attacks), attacks[0]
    on = table[first.target].label if len({each.target for each in attacks}) == 1 else "several"
    how = _kill(first) if len(attacks) == 1 else f" in {len(attacks)} attacks"
    return f"it expects {wounds:.2f} wounds on {on}{how}" if is_ours else f"it risks {wounds:.2f} wounds"


def _kill(odds: Odds) -> str:
    return f" ({odds.kill:.0%} to kill)" * (odds.kill >= 0.05)


def _moving(judge: Judge, line: Line) -> list[str]:
    if line.move is None or (model := judge.table[line.move[0]]).off_table:
        return []
    positions = judge.positions(model)
    here, there = positions.rate([model.at, line.move[1]])
    goal = next(iter(positions.places), None)
    gains = {
        "it gets a better shot": (there.shot - here.shot) / 2,
        "it is safer there": here.danger - there.danger,
        f"it heads for {goal.name if goal else ''}": there.goal - here.goal,
        "it closes with the enemy": there.closing - here.closing,
        "it is better placed among its friends": there.company - here.company,
    }
    return _greatest(gains)


def _otherwise(judge: Judge, line: Line) -> list[str]:
    """The gain of an action that neither moves nor attacks."""
    if not (end := line.end):
        return []
    now, worth = judge.table, judge.worth
    gains = {
        "it gains points": float(worth.lead(end) - worth.lead(now)),
        "it gains something to spend later": worth.of_assets(end) - worth.of_assets(now),
    }
    for model in (each for each in end.models_of(judge.team) if each.id in judge.ids and now.is_on(each.id)):
        was = now[model.id]
        gains[f"it hopes that {model.label} recovers"] = worth.of_model(model) - worth.of_model(was)
        gains[f"it gives {model.label} actions to use now"] = judge.of_new_actions(model)
        if judge.has_changed(model):
            before, after = judge.rating(was), judge.rating(model)
            gains["it is safer that way"] = before.danger - after.danger
            gains["it gets a better shot"] = after.shot - before.shot
    return _greatest(gains)


def _greatest(gains: dict[str, float]) -> list[str]:
    best = max(gains, key=lambda each: gains[each])
    return [best] * (gains[best] > _NOTICED)
