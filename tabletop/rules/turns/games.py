"""Each game's turn."""

from collections.abc import Mapping

from ..breachstorm import Breachstorm
from ..breachstorm.turn import BreachstormTurns
from ..halo_flashpoint import HaloFlashpoint
from ..halo_flashpoint.turn import HaloTurns
from ..star_breach import StarBreach
from ..star_breach.turn import StarBreachTurns
from ..xenotactics import FirstEdition, SecondEdition
from ..xenotactics.turn import FirstEditionTurns, SecondEditionTurns
from .turns import Turns

TURNS: Mapping[str, Turns] = {
    StarBreach.schema.name: StarBreachTurns(),
    FirstEdition.schema.name: FirstEditionTurns(),
    SecondEdition.schema.name: SecondEditionTurns(),
    Breachstorm.schema.name: BreachstormTurns(),
    HaloFlashpoint.schema.name: HaloTurns(),
}
