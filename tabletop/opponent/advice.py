"""Chooses one of a game's options, and says why."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ..games import ruleset_of
from ..geometry import Vec
from ..play.game import Game
from ..rules.sight.sighting import without_exposure
from ..rules.turns import Offer, Table
from ..rules.turns.deployment import DEPLOYMENT
from ..scene import Option, SceneError
from .answers import breadth_of, promising_answers
from .hidden import as_known_to
from .judge import Judge
from .levels import Level
from .reasons import why
from .search import Line, Search

# The offer that ends an activation is the last of a model's, and costs no effort.
_STOPPING = 0.0041


class Advice(NamedTuple):
    option: Option  # one of `game.options()`
    why: str
    spot: Vec | None = None  # where it means a model to go


@without_exposure()
def advice_for(game: Game, level: Level) -> Advice:
    """What the team that must decide should do. Raises SceneError if the game is over."""
    if (team := game.team) is None:
        raise SceneError("the game is over, so there is nothing to advise")
    judge = Judge(Table(ruleset_of(game.scene), as_known_to(team, game.shown)), team, level)
    for option, line in _answers(game, judge) if game.question else _offers(game, judge):
        if listed := game.listed(option):
            return Advice(listed, why(judge, line), line.move and line.move[1]) if line else Advice(listed, "")
    return Advice(game.options()[0], "Nothing better is allowed.")


def _answers(game: Game, judge: Judge) -> Iterator[tuple[Option, Line | None]]:
    """Answers to the question, the best first."""
    action, question = game.action, game.question
    assert action is not None
    assert question is not None
    if question.attack or question.kind in ("number", "dice"):
        return ((each, None) for each in promising_answers(judge, action))
    seen = [each.id for each in game.shown.markers if not each.face_down]
    before = as_known_to(judge.team, action.before, seen)
    imagined = {guess: action.imagined(before, guess) for guess in [0]}

    def weigh(option: Option, guess: int) -> Line:
        if guess not in imagined:
            imagined[guess] = action.imagined(before, guess)
        return Search(judge).after_answer(imagined[guess], option)

    return _best_first(judge, promising_answers(judge, imagined[0]), weigh, breadth_of(question, judge.level))


def _offers(game: Game, judge: Judge) -> Iterator[tuple[Option, Line | None]]:
    """The offered actions, the best first. Those of the whole team, such as passing, are a last resort."""
    allowed = [each for each in game.offers if not each.why_not]
    own = [each for each in allowed if each.model]
    if game.state.phase == DEPLOYMENT:
        yield from _deployments(game, judge, own)
    else:
        for id in sorted(dict.fromkeys(each.model or "" for each in own), key=lambda id: -_urgency(judge, id)):
            yield from _of_a_model(judge, game, [each for each in own if each.model == id])
    yield from ((each.option, None) for each in allowed if not each.model)


def _deployments(game: Game, judge: Judge, offers: list[Offer]) -> Iterator[tuple[Option, Line | None]]:
    """The models that are still to be placed, and then any that the table came with and that could stand better.

    Only one with a place to take is moved. Any other would hide in a corner, and come late to the fight.
    """
    yield from ((each.option, None) for each in offers if judge.table[each.model or ""].off_table)
    placed = {entry.options[0].get("model") for entry in game.log if entry.options}
    for offer in offers if judge.level.redeploys else ():
        model = judge.table[offer.model or ""]
        if model.id not in placed and not model.off_table and judge.positions(model).places:
            line = Search(judge).after_offer(offer, game.offers, 0)
            if line.worth > judge.worth.of_table(judge.table):
                yield offer.option, line


def _of_a_model(judge: Judge, game: Game, offers: list[Offer]) -> Iterator[tuple[Option, Line | None]]:
    if len({each.action for each in offers}) == 1 and not offers[0].details:
        return ((each.option, None) for each in offers)

    def weigh(option: Option, guess: int) -> Line:
        offer = next(each for each in offers if each.option == option)
        is_stopping = offer.model in game.state.active and offer is offers[-1]
        return Search(judge).after_offer(offer, game.offers, guess).plus(_STOPPING * is_stopping)

    return _best_first(judge, (each.option for each in offers), weigh, len(offers))


def _urgency(judge: Judge, id: str) -> float:
    """How much there is to gain, or to lose, by the model's acting before its friends."""
    model = judge.table[id]
    if model.off_table or judge.table.active:
        return 0.0
    rating, seeming = judge.rating(model), 1 - judge.whim({"model": id})
    if judge.worth.tactics.best_goes_last:
        return -judge.positions(model).promise * seeming
    # Against shields, the lesser guns strip them for the greater.
    is_held_back = judge.worth.tactics.shields and not judge.level.seizes_shots
    return (rating.danger + (-rating.shot if is_held_back else rating.shot)) * seeming


def _best_first(
    judge: Judge, options: Iterator[Option], weigh: Callable[[Option, int], Line], breadth: int
) -> Iterator[tuple[Option, Line | None]]:
    lines: list[tuple[Option, Line]] = []
    for option in options:
        if (line := weigh(option, 0)).worth > -float("inf"):
            lines.append((option, line))
        if len(lines) >= breadth:
            break
    if lines and judge.chance({"lapse": lines[0][0]}) < judge.level.lapses:
        yield from ((option, None) for option, _ in sorted(lines, key=lambda each: judge.chance(each[0])))
        return
    guesses = range(1, judge.level.guesses if len(lines) > 1 else 1)
    for number, (option, line) in enumerate(lines):
        if line.is_lucky:
            worths = (line.worth, *(weigh(option, guess).worth for guess in guesses))
            lines[number] = option, replace(line, worth=fmean(each for each in worths if each > -float("inf")))
    now = judge.worth.of_table(judge.table)

    def seeming_gain(option: Option, line: Line) -> float:
        """A whim only makes a gain look smaller, so it never spends an action on nothing."""
        return round(line.worth - now - max(line.worth - now, 0.0) * judge.whim(option), 9)

    yield from sorted(lines, key=lambda each: -seeming_gain(*each))
