"""Which of a game's offers a click, a drag or Enter stands for."""

from ...play.game import Game
from ...play.usual_answers import leads_nowhere
from ...rules.turns.deployment import DEPLOYMENT
from ...rules.turns.offers import Offer
from ...rules.turns.questions import Kind


def offers_for(game: Game, model: str | None) -> list[Offer]:
    """With None, those that are about no model."""
    return [each for each in game.offers if each.model == model]


def able_models(game: Game) -> list[str]:
    """Those that the rules let act come first."""
    ordered = sorted(game.offers, key=lambda each: bool(each.why_not))
    return list(dict.fromkeys(each.model for each in ordered if each.model))


def usual_offer(game: Game, model: str | None) -> Offer | None:
    """Never one that gives up the turn while a model could still act."""
    if game.state.phase == DEPLOYMENT or not able_models(game):
        return next((each for each in offers_for(game, None) if not each.why_not), None)
    allowed = [each for each in offers_for(game, model) if model and not each.why_not]
    for each in allowed:
        if each.needs in ("path", "model", "choice") and not leads_nowhere(game.attempt(each.option)):
            return each
    # The last is to stop. One that must stand up or come on first has little else.
    return allowed[0 if len(offers_for(game, model)) <= 2 else -1] if allowed else None


def offer_needing(game: Game, model: str, *kinds: Kind) -> Offer | None:
    """The first of the earliest kind, preferring one that is allowed."""
    for kind in kinds:
        if fitting := [each for each in offers_for(game, model) if each.needs == kind]:
            return min(fitting, key=lambda each: bool(each.why_not))
    return None


def opening_offer(game: Game, model: str) -> Offer | None:
    """If all that the model can do is to start acting, a drag or an attack does that first."""
    own = offers_for(game, model)
    return own[0] if len(own) == 1 and not own[0].needs and model not in game.state.active else None
