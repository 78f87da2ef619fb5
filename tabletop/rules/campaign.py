"""The steps that a force takes between the games of a campaign, and taking one of them answer by answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..scene import GameState, Option, Roster
from .turns.dialogue import Dialogue
from .turns.questions import Question, UnansweredError

# Asks and rolls what it needs, and returns the roster as that leaves it.
Step = Callable[[Dialogue, Roster], Roster]


class Progress(NamedTuple):
    roster: Roster  # unchanged until the step is finished
    question: Question | None
    lines: tuple[str, ...]


def take(step: Step, roster: Roster, answers: Sequence[Option] = (), real_dice: bool = False) -> Progress:
    """The step, as far as those answers take it. One that is given up and begun again throws the same dice."""
    seed, thrown = (roster.campaign.seed, roster.campaign.dice_thrown) if roster.campaign else (0, 0)
    dialogue = Dialogue(GameState(seed, (), thrown, real_dice), ({"kind": "action"}, *answers))
    try:
        after = step(dialogue, roster)
    except UnansweredError as stop:
        return Progress(roster, stop.question, tuple(dialogue.lines))
    assert after.campaign is not None
    campaign = replace(after.campaign, dice_thrown=dialogue.seeded.thrown, news=tuple(dialogue.lines))
    return Progress(replace(after, campaign=campaign), None, campaign.news)
