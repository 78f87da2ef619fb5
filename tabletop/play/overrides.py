"""What the players can do at any time, whatever the rules say, since no program knows every profile's rules."""

from collections.abc import Iterator
from functools import partial

from ..rules.attacks.attack import MOST_DICE
from ..rules.turns import Actions, Choice, Offer, Question, Table, moves
from ..rules.turns.scoring import side_of
from ..rules.turns.turn_rules import TurnRules
from ..scene import SceneError
from ..scene.names import plain
from ..scene.vocabulary import OFF_TABLE
from .counters import SET_COUNTER, set_counter

OVERRIDE = "override"
_OTHER, _DRAW = "another", "a draw"


def overrides(table: Table) -> Iterator[Offer]:
    offer = partial(Offer, kind=OVERRIDE)
    for model in table.scene.everyone:
        yield offer("put-anywhere", "Put anywhere", model.id, "place")
        yield offer("change-a-status", "Change a status", model.id, "choice")
        yield offer("change-a-stat", "Change a stat", model.id, "choice")
        if not model.off_table:
            yield offer("deal-wounds", "Deal wounds", model.id, "number")
            yield offer("take-off-the-table", "Take off the table", model.id, "choice")
    yield offer("roll-dice", "Roll dice", needs="number")
    yield offer("write-a-note", "Write a note in the log", needs="text")
    yield offer("switch-dice", "Let the program roll" if table.game.real_dice else "Type in real dice")
    if not table.game.is_over:
        if not table.game.active:
            yield offer("give-the-turn", "Give the turn to a team", needs="choice")
        yield offer("end-the-game", "End the game", needs="choice")


def override_actions(turns: TurnRules) -> Actions:
    return {
        "put-anywhere": _put,
        "change-a-status": partial(_toggle, turns=turns),
        "change-a-stat": _change_stat,
        "deal-wounds": partial(_wound, turns=turns),
        "take-off-the-table": _take_off,
        "roll-dice": _roll,
        "write-a-note": _note,
        "switch-dice": _switch_dice,
        "give-the-turn": _give_turn,
        "end-the-game": _end,
        SET_COUNTER: set_counter,
    }


def _put(table: Table, id: str) -> None:
    table.put(id, moves.ask_spot(table, id, f"Where does {id} go?"))
    table.say(f"{id} is put at {moves.spot_name(table, table[id].at)}.")


def _toggle(table: Table, id: str, turns: TurnRules) -> None:
    model = table[id]
    statuses = *model.status, *turns.statuses
    choices = [Choice(each, f"{'Remove' if each in model.status else 'Add'} {each}") for each in statuses]
    status = table.pick(model.team, f"Which of {id}'s statuses?", [*choices, Choice(_OTHER, "Add another")])
    if status == _OTHER and not (status := plain(table.ask(Question("text", model.team, "Which status?")))):
        raise SceneError("a status needs a word")
    (table.unmark if status in model.status else table.mark)(id, status)
    table.say(f"{id} is {'no longer' if status in model.status else 'now'} {status}.")


def _change_stat(table: Table, id: str) -> None:
    model, kinds = table[id], table.ruleset.schema.stats
    choices = [Choice(name, name.replace("_", " ").capitalize()) for name, kind in kinds.items() if kind != "pair"]
    stat = table.pick(model.team, f"Which of {id}'s stats?", choices)
    table.ask_stat(id, stat)
    table.say(f"{id}'s {stat.replace('_', ' ')} is now {table[id].stats[stat]:g}.")


def _wound(table: Table, id: str, turns: TurnRules) -> None:
    turns.hurt(table, id, table.number(table[id].team, f"How many wounds does {id} take?", 1), table.game.turn)


def _take_off(table: Table, id: str) -> None:
    table.take_off(id, table.pick(table[id].team, f"Why does {id} leave the table?", OFF_TABLE))
    table.say(f"{id} goes to the tray: {table[id].off_table}.")


def _roll(table: Table) -> None:
    count = table.number(table.game.turn, "How many dice?", 1)
    sides = table.number(table.game.turn, "Of how many sides?", 6)
    if not 1 <= count <= MOST_DICE or sides < 2:
        raise SceneError(f"roll from 1 to {MOST_DICE} dice, of two sides or more")
    table.throw("roll", count, sides)


def _note(table: Table) -> None:
    table.say(table.ask(Question("text", table.game.turn, "What is the note?")))


def _switch_dice(table: Table) -> None:
    table.update(real_dice=not table.game.real_dice)


def _give_turn(table: Table) -> None:
    table.update(turn=table.pick(table.game.turn, "Whose turn is it?", table.game.teams))


def _end(table: Table) -> None:
    winner = table.pick(table.game.turn, "Who has won?", [*table.game.teams, _DRAW])
    table.finish(() if winner == _DRAW else side_of(table, winner), "The players end the game.")
