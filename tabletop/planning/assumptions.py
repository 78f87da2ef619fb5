"""What a threat map takes for granted, in sentences."""

from collections.abc import Iterator

from ..games import referee_of, ruleset_of
from ..rules.movement.route import length_text
from ..rules.movement.routes import mode_named, usual_allowance
from ..rules.wording import counted, listed
from ..scene.units import MM_PER_INCH
from .lookout import range_of
from .sight_matrix import SightMatrix
from .threat_map import MapQuestion

_WHERE = {
    "standing": "each where it stands",
    "moved": "each anywhere that one ordinary move reaches while the others stand still",
    "zone": "each anywhere in its deployment zone, on any floor",
}


def assumptions(sight: SightMatrix, question: MapQuestion) -> Iterator[str]:
    scene, model, viewers = sight.scene, sight.model, sight.viewers
    base = " x ".join(dict.fromkeys(f"{MM_PER_INCH * length:.0f}" for length in model.base))
    yield f'{model.id} is {model.height:g}" tall, on a {base}mm {model.base_shape} base.'
    yield f"{counted(len(viewers), 'viewer')}, {_WHERE[question.enemies]}."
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
    if question.wounds:
        ground = "in the open, or behind a low wall where it is in cover" if question.cover else "in the open"
        nearest = "" if question.enemies == "standing" else ", from as near as it could be"
        yield f"Wounds are an estimate: each viewer's best shot at that range{nearest}, on level ground {ground}."
