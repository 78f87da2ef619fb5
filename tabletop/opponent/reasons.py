"""Says in a line why the computer chose as it did."""

from ..rules.attacks.odds import Odds
from .judge import Judge
from .search import Line

_NOTICED = 0.005


def why(judge: Judge, line: Line) -> str:
    """Empty if it neither moves nor attacks."""
    clauses = [*_moving(judge, line), *filter(None, (_attacking(judge, line, is_ours) for is_ours in (True, False)))]
    sentence = ", and ".join(clauses[:2])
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
    best = max(gains, key=lambda each: gains[each])
    return [best] * (gains[best] > _NOTICED)
