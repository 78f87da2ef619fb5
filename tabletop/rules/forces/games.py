"""Each game's costing."""

from ..games import EachGame
from .costing import Costing

COSTINGS = EachGame[Costing](lambda book: book.make(book.costing))
