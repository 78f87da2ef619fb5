"""Passes the players' clicks and answers to the game, and holds what they have half entered."""

from typing import Any

from ...geometry import Vec
from ...play.game import Game
from ...play.usual_answers import (
    aimed_at,
    declined_extra,
    odds_by_answer,
    past_foregone_answers,
    usual_answer,
    without_the_extra,
)
from ...render.marks import Area, Lines, Mark
from ...rules.attacks.odds import Odds
from ...rules.turns import Kind, Offer
from ...scene import Model, SceneError
from ..analysis import Selection
from ..gui.forms import Focus
from ..state import AppState
from .computer import Computer
from .place_picker import PlacePicker
from .storyteller import Storyteller
from .usual_offers import able_models, offer_needing, opening_offer, usual_offer


class GameController:
    def __init__(self, app: AppState) -> None:
        self.app = app
        self.computer, self.story = Computer(app), Storyteller()
        self.picker: PlacePicker | None = None
        self.short: Vec | None = None  # as near as the model can get, after a move that was refused
        self.declared: list[Mark] = []  # the route or aim that the questions now being asked are about
        self.typed = ""
        self.edits: dict[str, str] = {}  # of the attack on show
        self.cursor = Focus()  # goes to the field of a question that has just been put
        self.focus: str | None = None  # the model whose offers are shown, which may be in the tray
        self.usual_answer: Any = None
        self.odds_by_answer: dict[Any, Odds] = {}  # of the attack that follows, if the answer changes them
        self.extra: Game | None = None  # at the offer of something more for the attack on show
        self.is_waiting = False  # for the computer
        self._usual_offers: dict[str | None, Offer | None] = {}
        self._seen: Game | None = None
        self._target: str | None = None  # clicked before the action has asked for one

    @property
    def game(self) -> Game:
        game = self.app.document.game
        assert game is not None
        return game

    @property
    def usual_offer(self) -> Offer | None:
        if self.focus not in self._usual_offers:
            self._usual_offers[self.focus] = usual_offer(self.game, self.focus)
        return self._usual_offers[self.focus]

    def update(self) -> None:
        """Catches up with the game, which undo, redo and other tools also change, and with the place being picked."""
        game, selected = self.game, self.app.selection.model
        if game is not self._seen:
            self.story.forget()
        if self.computer.decides(game) and (later := self.computer.next_game(game, self.story.is_telling)):
            self.go_on(later)
        elif game is not self._seen or self.is_waiting != self.computer.decides(game):
            self._turn_to(game)
        elif selected or self.focus in game.shown.model_index:
            self.focus = selected
        if (picker := self.picker) and (outcome := picker.follow()):
            self.go_on(outcome)
            if self.game.question and not self.picker and picker.trial:
                self.declared = [mark for mark in picker.trial.marks if isinstance(mark, Lines | Area)]
            self.short = picker.trial.short if picker.trial and not picker.question.target else None

    def stop_short(self) -> None:
        """Takes back the move that was refused, and moves the model as near as it can get."""
        short = self.short
        self.play(self.game.back())
        if self.picker and short:
            self.picker.send_to(short)

    def _turn_to(self, game: Game) -> None:
        self._seen, self.is_waiting = game, self.computer.decides(game)
        question = None if self.is_waiting else game.question
        self.odds_by_answer = odds_by_answer(game) if question else {}
        self.extra = declined_extra(game) if question and question.attack else None
        self.typed, self.edits, self.cursor, self.short = "", {}, Focus(), None
        self._usual_offers, self.usual_answer = {}, question and usual_answer(game, self._target)
        self.picker = PlacePicker(self.app, game, question) if question and question.kind in ("place", "path") else None
        if question is None or self.picker:
            self.declared = []
        if self.is_waiting:
            self.attend_to(None)
        elif question is None:
            self._target, able = None, able_models(game)
            self.attend_to(able[0] if len(able) == 1 else self.focus if self.focus in able else None)
        elif question.attack and question.attack.attacker != question.attack.target:
            self.attend_to(question.attack.attacker, question.attack.target if question.kind == "attack" else None)
        else:
            self.attend_to(None if question.piece else question.model or self.focus, self._target)

    def attend_to(self, model: str | None, target: str | None = None) -> None:
        self.focus = model
        self.app.selection = Selection(model, target) if model in self.app.scene.model_index else Selection()

    def play(self, game: Game) -> None:
        before = self.game
        if not (before.question or self.is_waiting):
            self.computer.last = ""  # the player has begun an action, so its reason is an old one
        self.app.document.play(game)
        self.app.notice = None
        self.story.tell(before, self.game)
        self._turn_to(self.game)

    def go_on(self, game: Game) -> None:
        """Plays it, and any answer that then is the only one. Going back asks those too, so that one can be forced."""
        question = game.question
        if question and question.kind == "model" and self._target in [each.value for each in question.choices]:
            target, self._target = self._target, None
            game = game.answer(target)
        game = past_foregone_answers(game)
        self.play(game if self.computer.decides(game) else without_the_extra(game))

    def aim_at(self, target: str) -> bool:
        """Makes the choices that lead to the best attack on that enemy. Returns whether any do."""
        if aimed := aimed_at(self.game, target):
            self._target = None
            self.go_on(aimed)
        return aimed is not None

    def choose(self, offer: Offer) -> None:
        self.focus = offer.model or self.focus
        self.go_on(self.game.attempt(offer.option))

    def answer(self, answer: Any = None) -> None:
        self.go_on(self.game.answer(answer))

    def start_with(self, model: str, *kinds: Kind, target: str | None = None) -> bool:
        """Starts the model's usual action of those kinds, activating it if need be. Returns whether it had one."""
        opening = opening_offer(self.game, model)
        if opening:
            self.choose(opening)
        offer = offer_needing(self.game, model, *kinds)
        if offer:
            started = self.game.attempt(offer.option)
            aimed = aimed_at(started, target) if target else None
            self.focus, self._target = model, None if aimed else target
            self.go_on(aimed or started)
        return bool(opening or offer)

    def move(self, model: Model, to: Vec) -> None:
        """Starts the model's usual move, unless it is making one already, and sends it there."""
        self.update()
        if to == model.at:
            self.attend_to(model.id)
            return
        if not self.game.question:
            self.start_with(model.id, "path")
        if not (self.picker and self.picker.question.kind == "path" and self.picker.question.model == model.id):
            raise SceneError(f"{model.label} cannot move now. {self.game.prompt.text}")
        self.picker.send_to(to)

    def change_roll(self, number: int, faces: str) -> None:
        game, changed = self.game, self.game.with_roll(number, faces)
        if not game.question:
            self.app.document.undo()
        self.play(changed)
