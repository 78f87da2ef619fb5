"""What a game's turn is written with: its `TurnRules`, offers, questions, and the `Table` that actions change."""

from .offers import Actions, Offer
from .questions import Choice, Kind, Question
from .table import Table
