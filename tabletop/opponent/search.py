"""Plays out, in imagination, the ways in which an action could go, and finds what each is worth.

The rules themselves play every line, so nothing here can drift from them. An attack counts at its exact odds. Its
imagined dice decide only what else is asked, and if they do harm the table is judged as it stood before them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..dice import Guesswork
from ..games import ruleset_of
from ..geometry import Vec
from ..play import phases
from ..play.action import Action
from ..progress import stop_if_asked
from ..rules.attacks.attack import Attack
from ..rules.attacks.odds import Odds, odds_if_known
from ..rules.movement.routes import usual_allowance
from ..rules.turns import Kind, Offer, Question, Table
from ..scene import Option, Scene, SceneError
from .answers import breadth_of, promising_answers, usual_answers
from .hidden import as_known_to
from .judge import Judge

# Each action must gain this much to be better than stopping.
_EFFORT = 0.004
# So many runs of the rules are spent on one option, before only usual answers are tried.
_MOST_RUNS = 60
# What it costs to make a move that needs dice, as a fall does. A few guesses often miss its bad luck.
_HAZARD = 0.15
_FOLLOWED_BY: dict[Kind | None, tuple[Kind, ...]] = {"path": ("model",), "model": ("model", "path")}


@dataclass(frozen=True)
class Line:
    """One way in which things could go, so far."""

    worth: float = 0.0  # of its attacks and its effort, and at its end of the table too
    attacks: tuple[Odds, ...] = ()
    judged: Table | None = None  # the table before its first attack
    end: Table | None = None  # the table by which it was judged in the end
    move: tuple[str, Vec] | None = None  # the last that it makes
    is_lucky: bool = False  # its worth depends on imagined dice

    def plus(self, worth: float) -> "Line":
        return replace(self, worth=self.worth + worth)


_NOWHERE = Line(-math.inf)


class Search:
    """Finds the best line for one team after an option. Each is good for one option, since it counts its runs."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._runs = judge, 0

    def after_offer(self, offer: Offer, offers: Sequence[Offer], guess: int) -> Line:
        guesswork = Guesswork(self._judge.table.game.dice_thrown, guess)
        return self._started(self._judge.table.scene, offer, offers, guesswork, Line(), may_follow=True)

    def after_answer(self, action: Action, option: Option) -> Line:
        return self._answered(action, option, Line(), may_follow=True)

    def _started(
        self, scene: Scene, offer: Offer, offers: Sequence[Offer], guesswork: Guesswork, line: Line, may_follow: bool
    ) -> Line:
        try:
            action = Action.start(scene, offers, offer.option, guesswork)
        except SceneError:
            return _NOWHERE
        return self._played(action, line.plus(-_EFFORT - self._judge.cost_of(offer)), may_follow)

    def _answered(self, action: Action, option: Option, line: Line, may_follow: bool) -> Line:
        stop_if_asked()
        self._runs += 1
        if option["kind"] == "move":
            line = replace(line, move=(option["model"], tuple(option["at"])))
        try:
            return self._played(action.then(option), line, may_follow)
        except SceneError:
            return _NOWHERE

    def _played(self, action: Action, line: Line, may_follow: bool) -> Line:
        """The best line from here on."""
        question = action.question
        if action.objection:
            # Past an attack it is no fault of the line's, but of the usual answer to what its dice brought.
            return self._ended(action, line, False) if line.attacks else _NOWHERE
        if question is None:
            return self._ended(action, line, may_follow)
        if question.attack:
            line = self._with_attack(action.table, question.attack, line)
        if line.attacks and question.kind in ("place", "path") and not question.template:
            return self._ended(action, line, False)
        if question.kind == "path" and self._is_too_far_to_weigh(action, question):
            return _NOWHERE
        is_ours = question.team == self._judge.team and self._runs < _MOST_RUNS
        best, tried = _NOWHERE, 0
        for option in promising_answers(self._judge, action) if is_ours else usual_answers(action):
            found = self._answered(action, option, line, may_follow)
            best, tried = max(best, found, key=lambda each: each.worth), tried + (found is not _NOWHERE)
            if tried >= (breadth_of(question, self._judge.level) if is_ours and not line.attacks else 1):
                break
        return best

    def _is_too_far_to_weigh(self, action: Action, question: Question) -> bool:
        """Whether it is one of the rare moves of several actions at once, whose search takes seconds."""
        table = action.table
        return (
            not action.offer.needs
            and (question.allowance or 0) > 2 * usual_allowance(table.referee, table[question.model or ""]) > 0
        )

    def _with_attack(self, table: Table, attack: Attack, line: Line) -> Line:
        if not (odds := odds_if_known(attack, table.scene.rules)) or odds.power:
            return line
        worth = self._judge.of_attack(table, odds)
        worth = worth if worth > 0 else worth / self._judge.worth.daring
        return replace(line.plus(worth), attacks=(*line.attacks, odds), judged=line.judged or table)

    def _ended(self, action: Action, line: Line, may_follow: bool) -> Line:
        """The line as it stands or, if that is better, with one more action of the same activation."""
        best = self._judged(action, line)
        for offer, offers, scene in self._follow_ups(action) if may_follow else ():
            guesswork = action.table.seeded.guesswork
            assert guesswork is not None
            found = self._started(scene, offer, offers, guesswork, line, may_follow=False)
            best = max(best, found, key=lambda each: each.worth)
        return best

    def _follow_ups(self, action: Action) -> Iterator[tuple[Offer, Sequence[Offer], Scene]]:
        """An attack that could follow a move or a change of posture, or either that could follow an attack."""
        table, wanted = action.table, _FOLLOWED_BY.get(action.offer.needs, ())
        if not wanted and table.active and table.active.id in self._judge.ids and self._judge.has_changed(table.active):
            wanted = ("model",)
        if wanted and table.active and table.active.team == self._judge.team and not table.game.is_over:
            scene = as_known_to(self._judge.team, table.result)
            offers = tuple(phases.offers(Table(table.ruleset, scene), ruleset_of(scene).turns))
            own = {each.needs: each for each in reversed(offers) if each.model == table.active.id and not each.why_not}
            yield from ((own[kind], offers, scene) for kind in wanted if kind in own)

    def _judged(self, action: Action, line: Line) -> Line:
        judge = self._judge
        is_spoilt = line.judged and judge.worth.is_anyone_weaker(line.judged, action.table)
        table = line.judged if line.judged and is_spoilt else action.table
        if line.judged and line.move and table.is_on(line.move[0]):
            table = Table(table.ruleset, table.result)
            table.put(*line.move)
        worth = judge.worth.of_table(table) - judge.cost_of_risking_the_turn(action.table)
        worth += judge.of_placing(table, action.offer.model)
        is_lucky = not line.attacks and action.table.seeded.thrown > (action.table.seeded.guesswork or (0,))[0]
        hazard = _HAZARD / judge.worth.daring if is_lucky and line.move else 0.0
        return replace(line.plus(worth - hazard), end=table, is_lucky=is_lucky)
