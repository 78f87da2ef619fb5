"""A game being played: its choices and questions, its log, undo, and autosave. Nothing here names a game."""

from ..rules.turns.questions import Option, Path, Question
from ..rules.turns.turn_rules import Choice, Score
from .autosave import Autosave, unfinished_games
from .counters import Counter
from .game import Game, Prompt

__all__ = ["Autosave", "Choice", "Counter", "Game", "Option", "Path", "Prompt", "Question", "Score", "unfinished_games"]
