"""What a threat map takes for granted, in sentences."""

from collections.abc import Iterator

from ..games import referee_of, ruleset_of
from ..rules.movement.route import length_text
from ..rules.movement.routes import mode_named, usual_allowance
from ..rules.wording import counted, listed
from ..scene.units import MM_PER_INCH
from .sight_matrix import SightMatrix, range_of
from .threat_map import MapQuestion


def assumptions(sight: SightMatrix, question: MapQuestion, places: int, is_guess: bool) -> Iterator[str]:
    """The sentences, with each viewer tried at so many `places`. `is_guess`: those were found without routes."""
    scene, model, viewers = sight.scene, sight.model, sight.viewers
    base = " x ".join(dict.fromkeys(f"{MM_PER_INCH * length:.0f}" for length in model.base))
    yield f'{model.id} is {model.height:g}" tall, on a {base}mm {model.base_shape} base.'
    moves = "in a straight line, until routes are known" if is_guess else "that one ordinary move reaches"
    where = {
        "standing": "each where it stands",
        "moved": f"each tried at up to {places} places {moves}",
        "zone": f"each tried at up to {places} places in its deployment zone",
    }
    yield f"{counted(len(viewers), 'viewer')}, {where[question.enemies if places > 1 else 'standing']}."
    unknown = [each for each in viewers if mode_named(referee_of(scene), each, None).allowance is None]
    if unknown and (question.enemies == "moved" or question.assault):
        referee = referee_of(scene)
        move = length_text(usual_allowance(referee, unknown[0]), mode_named(referee, unknown[0], None).unit)
        yield f"No move is given for {listed([each.id for each in unknown])}, so {move} is assumed."
    if question.assault:
        charge = ruleset_of(scene).movement.charge
        further = f', and {charge.extra:g}" more' * bool(charge.extra)
        yield f"Assault reach is {charge.moves:g} x the allowance to {charge.mode}{further}."
    if question.in_range:
        unlimited = [each.id for each in viewers if range_of(scene, each) is None]
        exceptions = f" Nothing limits {listed(unlimited)}." * bool(unlimited)
        yield f"Only those within range of their longest weapon count.{exceptions}"
    if question.cover and question.enemies != "standing":
        yield "Cover is judged from the first place found from which each viewer sees the spot."
