"""Which of a game's offers a click, a drag or Enter stands for."""

from ...play.game import Game
from ...play.usual_answers import leads_nowhere
from ...rules.turns import Kind, Offer
from ...rules.turns.deployment import DEPLOYMENT


def offers_for(game: Game, model: str | None) -> list[Offer]:
    """The game's offers for that model, or with None those that are about no model."""
    return [each for each in game.offers if each.model == model]


def able_models(game: Game) -> list[str]:
    """The ids of the models that have offers, with those that the rules let act first."""
    ordered = sorted(game.offers, key=lambda each: bool(each.why_not))
    return list(dict.fromkeys(each.model for each in ordered if each.model))


def usual_offer(game: Game, model: str | None) -> Offer | None:
    """The offer that Enter takes. It never spends anything scarce, or gives up the turn while a model could act."""
    if game.state.phase == DEPLOYMENT or not able_models(game):
        return next((each for each in offers_for(game, None) if not each.why_not), None)
    allowed = [each for each in offers_for(game, model) if model and not each.why_not and not each.is_scarce]
    for each in allowed:
        if each.needs in ("path", "model", "choice") and not leads_nowhere(game.attempt(each.option)):
            return each
    # The last is to stop. One that must stand up or come on first has little else.
    return allowed[0 if len(offers_for(game, model)) <= 2 else -1] if allowed else None


def offer_needing(game: Game, model: str, *kinds: Kind) -> Offer | None:
    """The model's first offer that needs the earliest of those kinds, preferring one that is allowed."""
    for kind in kinds:
        if fitting := [each for each in offers_for(game, model) if each.needs == kind]:
            return min(fitting, key=lambda each: bool(each.why_not))
    return None


def opening_offer(game: Game, model: str) -> Offer | None:
    """The offer to start acting, if that is all the model can do. A drag or an attack takes it first."""
    own = offers_for(game, model)
    return own[0] if len(own) == 1 and not own[0].needs and model not in game.state.active else None
