"""One action, as far as its options take it. This is the one place where options are checked and played.

The rules of an action are written top to bottom. For each further option they are run again from the start, on a
`Table` that is thrown away, so an option that is refused has changed nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..dice import Guesswork
from ..games import ruleset_of
from ..rules.turns import Offer, Table
from ..rules.turns.dialogue import CHANGE_ROLL
from ..rules.turns.questions import Question, UnansweredError, read_faces
from ..scene import LogEntry, Option, Scene, SceneError, of_type, reading
from ..scene import parsers as read
from ..scene.names import advice
from ..scene.parsers import Entry, given
from . import log, phases
from .counters import SET_COUNTER, read_counter
from .overrides import OVERRIDE, override_actions

# The keys of a listed option that only describe it. Nothing that they say is believed.
_DESCRIPTIVE = ("text", "step", "cost", "expected", "why_not")


@dataclass(frozen=True, eq=False)
class Action:
    offer: Offer
    options: tuple[Option, ...]  # the one that started it, then the answers
    table: Table  # as the last option left it
    question: Question | None  # None once it is finished

    @staticmethod
    def start(scene: Scene, offers: Sequence[Offer], option: Option, guesswork: Guesswork | None = None) -> "Action":
        """The action that the option starts, which must be one of those offered.

        With `guesswork` it is only imagined: its dice are guesses, and the game does not move on after it.
        """
        option, force = _parted(option)
        offer = _offer_named(option, offers)
        return _run(scene, offer, (offer.option | force,), (), guesswork)

    def then(self, option: Option) -> "Action":
        """The action with one more option: an answer to its question, or a change to one of its rolls."""
        option, force = _parted(option)
        if option["kind"] == CHANGE_ROLL:
            return self._with_roll_changed(option, force)
        if self.question is None or self.objection:
            raise SceneError(self.objection or "there is no question to answer")
        with reading(self.question.text.rstrip(".?")):
            answer = self.question.checked(option) | force
        return _run(self.before, self.offer, (*self.options, answer), self.table.scenes, self.table.seeded.guesswork)

    def imagined(self, before: Scene, seed: int) -> "Action":
        """The same action on a table like its own, with guesses for the dice that are still to come."""
        earlier = self.table.scenes if before is self.before else ()
        return _run(
            before, self.offer, self.options, earlier, Guesswork(self.table.seeded.thrown, seed), is_replay=True
        )

    def forced(self) -> "Action":
        """The action carried on past its objection."""
        *earlier, last = self.options
        last = last | {"force": [*last.get("force", ()), self.objection]}
        return _run(self.before, self.offer, (*earlier, last), self.table.scenes)

    def back(self) -> "Action | None":
        """The action without its last answer or forcing, or None if it has had neither."""
        *options, last = self.options
        if isinstance(force := last.get("force"), list):
            options.append(_parted(last)[0] | given({"force": force[:-1]}))
        elif last["kind"] == CHANGE_ROLL:
            return _run(self.before, self.offer, tuple(options)).back()
        return _run(self.before, self.offer, tuple(options)) if options else None

    def _with_roll_changed(self, option: Option, force: Option) -> "Action":
        """Drops whatever was played after that roll."""
        number, rolls = Entry(option, ("kind", "roll", "faces")).required("roll", read.whole), self.table.rolls
        if not 0 <= number < len(rolls):
            raise SceneError("there is no such roll to change")
        faces = read_faces(option.get("faces") or "", len(rolls[number].faces), rolls[number].sides)
        change = {"kind": CHANGE_ROLL, "roll": number, "faces": list(faces)} | force
        return _run(self.before, self.offer, (*self.options[: rolls[number].answered], change))

    @property
    def before(self) -> Scene:
        return self.table.scenes[0]

    @property
    def objection(self) -> str:
        """The rule that the last option breaks, if it does."""
        return self.question.text if self.question and self.question.kind == "force" else ""

    @property
    def has_just_rolled(self) -> bool:
        """Whether dice were thrown after the last option."""
        return any(roll.answered == len(self.options) for roll in self.table.rolls)

    @cached_property
    def scene(self) -> Scene:
        """The table as far as the action has got, with its entry in the log."""
        state, table = self.before.game, self.table
        assert state is not None
        entry = LogEntry(state.round, state.turn, self.offer.title, tuple(table.lines), table.forced)
        entry = replace(entry, options=self.options, unfinished=self.question is not None)
        return log.logged(self.before, table.result, entry)


def _run(
    scene: Scene,
    offer: Offer,
    options: tuple[Option, ...],
    earlier: Sequence[Scene] = (),
    guesswork: Guesswork | None = None,
    is_replay: bool = False,
) -> Action:
    ruleset = ruleset_of(scene)
    table = Table(ruleset, scene, options, earlier)
    table.seeded.guesswork = guesswork
    play = (override_actions if offer.kind == OVERRIDE else phases.actions)(ruleset.turns)[offer.action]
    try:
        table.require(not offer.why_not, offer.why_not)
        play(table, **given({"id": offer.model}), **offer.details)
        if not guesswork or is_replay or table.has_options_left:
            phases.settle(table, ruleset.turns)
    except UnansweredError as stop:
        return Action(offer, options, table, stop.question)
    return Action(offer, options, table, None)


def _parted(option: Option) -> tuple[Option, Option]:
    """What the option does, and apart from that its "force": true for every objection, or a list of those overruled."""
    if not isinstance(option.get("kind"), str):
        raise SceneError('option: it needs a "kind"')
    force = option.get("force", False)
    force = [of_type(one, str, "force") for one in force] if isinstance(force, list) else of_type(force, bool, "force")
    return {key: value for key, value in option.items() if key not in (*_DESCRIPTIVE, "force")}, given({"force": force})


def _offer_named(option: Option, offers: Sequence[Offer]) -> Offer:
    kind, action, model = option["kind"], option.get("action"), option.get("model")
    if (kind, action) == (OVERRIDE, SET_COUNTER):
        return Offer(SET_COUNTER, "Set a counter", details=read_counter(option)._asdict(), kind=OVERRIDE)
    if kind not in ("action", OVERRIDE):
        raise SceneError(f"kind: expected 'action', not {kind!r:.60}. No question is waiting for an answer")
    own = [each for each in offers if (each.kind, each.model) == (kind, model)]
    named = [each for each in own if each.action == action]
    if not named:
        able = ", ".join(dict.fromkeys(each.model or "the game" for each in offers if each.kind == kind))
        others = advice(str(action), (each.action for each in own)) if own else f"It is for {able} to act."
        raise SceneError(f"{model or 'the game'} cannot {action!r:.60} now. {others}")
    Entry(option, ("kind", "action", "model", *named[0].details))
    for offer in named:
        if all(option.get(key) == value for key, value in offer.details.items()):
            return offer
    raise SceneError(f"{action}: give one of {', '.join(str(dict(each.details)) for each in named)}")
