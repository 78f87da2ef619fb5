"""Which of a game's choices a click, a drag or Enter stands for."""

from ...play import Choice, Game
from ...play.foresight import leads_nowhere
from ...rules.turns.deployment import DEPLOYMENT
from ...rules.turns.questions import Kind


def choices_for(game: Game, model: str | None) -> list[Choice]:
    """With None, those that are about no model."""
    return [each for each in game.choices if each.model == model]


def able_models(game: Game) -> list[str]:
    """Those that the rules let act come first."""
    ordered = sorted(game.choices, key=lambda each: bool(each.why_not))
    return list(dict.fromkeys(each.model for each in ordered if each.model))


def usual_choice(game: Game, model: str | None) -> Choice | None:
    """Never one that gives up the turn while a model could still act."""
    if game.state.phase == DEPLOYMENT or not able_models(game):
        return next((each for each in choices_for(game, None) if not each.why_not), None)
    allowed = [each for each in choices_for(game, model) if model and not each.why_not]
    for each in allowed:
        if each.needs in ("path", "model", "option") and not leads_nowhere(game.choose(each.key, model)):
            return each
    # The last is to stop. One that must stand up or come on first has little else.
    return allowed[0 if len(choices_for(game, model)) <= 2 else -1] if allowed else None


def choice_needing(game: Game, model: str, *kinds: Kind) -> Choice | None:
    """The first of the earliest kind, preferring one that is allowed."""
    for kind in kinds:
        if fitting := [each for each in choices_for(game, model) if each.needs == kind]:
            return min(fitting, key=lambda each: bool(each.why_not))
    return None


def opening_choice(game: Game, model: str) -> Choice | None:
    """If all that the model can do is to start acting, a drag or an attack does that first."""
    own = choices_for(game, model)
    return own[0] if len(own) == 1 and not own[0].needs and model not in game.state.active else None
