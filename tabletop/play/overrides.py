"""What the players can do at any time, whatever the rules say, since no program knows every profile's rules."""

from collections.abc import Iterator

from ..rules.attacks.attack import MOST_DICE
from ..rules.turns import moves
from ..rules.turns.questions import Option, Question
from ..rules.turns.scoring import side_of
from ..rules.turns.table import Table
from ..rules.turns.turn_rules import Choice, TurnRules, choice_for
from ..scene.errors import SceneError
from ..scene.names import plain
from ..scene.vocabulary import OFF_TABLE

_OTHER, _DRAW = "another", "a draw"


def overrides(table: Table, turns: TurnRules) -> Iterator[Choice]:
    for model in table.scene.everyone:
        yield choice_for(model, "Put anywhere", _put, "place")
        yield choice_for(model, "Change a status", _toggle, "option", turns=turns)
        yield choice_for(model, "Change a stat", _change_stat, "option")
        if not model.off_table:
            yield choice_for(model, "Deal wounds", _wound, "number", turns=turns)
            yield choice_for(model, "Take off the table", _take_off, "option")
    yield Choice("roll-dice", "Roll dice", _roll, needs="number")
    yield Choice("write-a-note", "Write a note in the log", _note, needs="text")
    label = "Let the program roll" if table.game.real_dice else "Type in real dice"
    yield Choice("switch-dice", label, _switch_dice)
    if not table.game.is_over:
        if not table.game.active:
            yield Choice("give-the-turn", "Give the turn to a team", _give_turn, needs="option")
        yield Choice("end-the-game", "End the game", _end, needs="option")


def _put(table: Table, id: str) -> None:
    table.put(id, moves.ask_spot(table, id, f"Where does {id} go?"))
    table.say(f"{id} is put at {moves.spot_name(table.referee, table[id].at)}.")


def _toggle(table: Table, id: str, turns: TurnRules) -> None:
    model = table[id]
    options = [
        Option(each, f"{'Remove' if each in model.status else 'Add'} {each}")
        for each in (*model.status, *turns.statuses)
    ]
    status = table.pick(model.team, f"Which of {id}'s statuses?", [*options, Option(_OTHER, "Add another")])
    if status == _OTHER and not (status := plain(table.ask(Question("text", model.team, "Which status?")))):
        raise SceneError("a status needs a word")
    (table.unmark if status in model.status else table.mark)(id, status)
    table.say(f"{id} is {'no longer' if status in model.status else 'now'} {status}.")


def _change_stat(table: Table, id: str) -> None:
    model, kinds = table[id], table.ruleset.schema.stats
    options = [Option(name, name.replace("_", " ").capitalize()) for name, kind in kinds.items() if kind != "pair"]
    stat = table.pick(model.team, f"Which of {id}'s stats?", options)
    table.ask_stat(id, stat)
    table.say(f"{id}'s {stat.replace('_', ' ')} is now {table[id].stats[stat]:g}.")


def _wound(table: Table, id: str, turns: TurnRules) -> None:
    turns.hurt(table, id, table.number(table[id].team, f"How many wounds does {id} take?", 1), table.game.turn)


def _take_off(table: Table, id: str) -> None:
    table.take_off(id, table.pick(table[id].team, f"Why does {id} leave the table?", OFF_TABLE))
    table.say(f"{id} goes to the tray: {table[id].off_table}.")


def _roll(table: Table) -> None:
    count, sides = (
        table.number(table.game.turn, text, usual) for text, usual in (("How many dice?", 1), ("Of how many sides?", 6))
    )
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
