"""The options that the rules allow. Each is found by trying it, so the list cannot disagree with play."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from ..rules.turns import Offer
from ..scene import Option, Scene, SceneError
from .action import Action
from .possible_answers import described, possible_answers

# For each question about a place.
MOST_PLACES = 44
# What follows from one of these is up to the dice.
_ROLLED = ("attack", "roll", "dice")


def starting_options(scene: Scene, offers: Sequence[Offer]) -> list[Option]:
    """An option for each offered action that can be carried out within the rules."""
    return _legal(lambda: (each.option | {"text": each.title} for each in offers), partial(Action.start, scene, offers))


def answers_to(action: Action) -> list[Option]:
    """The legal answers to the action's question: all of them, or a spread if it asks for a place or a number."""
    assert action.question is not None
    most = MOST_PLACES if action.question.kind in ("place", "path") else None
    return [described(action, each) for each in _legal(partial(possible_answers, action), action.then, most)]


def as_listed(scene: Scene, offers: Sequence[Offer], action: Action | None, option: Option) -> Option | None:
    """One offer's option, or one of the action's possible answers, as it is listed. None if the rules forbid it."""
    if _objection(action.then if action else partial(Action.start, scene, offers), option, None, tries_places=True):
        return None
    return (
        described(action, option)
        if action
        else option | {"text": next(it for it in offers if it.option == option).title}
    )


def objection_ahead(action: Action, target: str | None = None, tries_places: bool = False) -> str:
    """Why the action cannot go on without force, or "" if it can. It looks no further than the next dice.

    With a `target`, the next model to be picked must be that one. A place to come is taken to exist, since
    only a spread of them can be tried, unless `tries_places` asks for one to be found.
    """
    question = action.question
    if question is None or action.objection or question.kind in _ROLLED or action.has_just_rolled:
        return action.objection
    if question.kind in ("place", "path") and not (tries_places or question.target):
        return ""
    answers, first = possible_answers(action), ""
    if target and question.kind == "model":
        answers, target = iter([question.option(each.value) for each in question.choices if each.value == target]), None
    for option in answers:
        objection = _objection(action.then, option, target, tries_places)
        if not objection:
            return ""
        first = first or objection
    return first or f"{question.text.rstrip('.?')}: nothing is allowed."


def _objection(play: Callable[[Option], Action], option: Option, target: str | None, tries_places: bool) -> str:
    try:
        return objection_ahead(play(option), target, tries_places)
    except SceneError as error:
        return str(error)


def _legal(
    options: Callable[[], Iterable[Option]], play: Callable[[Option], Action], most: int | None = None
) -> list[Option]:
    """Those that lead somewhere. If there are none, all come back marked as forced, so that a game never sticks."""
    legal = (each for each in options() if not _objection(play, each, None, tries_places=True))
    return list(islice(legal, most)) or list(islice(_forced(options(), play), most))


def _forced(options: Iterable[Option], play: Callable[[Option], Action]) -> Iterator[Option]:
    for option in options:
        with suppress(SceneError):
            play(option | {"force": True})
            yield option | {"force": True, "why_not": _objection(play, option, None, tries_places=True)}
