"""The Play tool: the mouse on the table during a game."""

import re
from collections.abc import Collection, Iterator

from ...explain.palette import BAD, GOOD
from ...explain.play_marks import READY, ring, wound_labels
from ...play import Game
from ...render.colours import WHITE, faded
from ...render.marks import Glow, Mark
from ...rules.turns.deployment import DEPLOYMENT
from ...scene.errors import SceneError
from ...scene.model import Model
from ..gui import widgets
from ..gui.keys import as_shown
from ..pointer import Pointer
from ..state import Desk
from ..tools.tool import Drag, Tool, first_move, look_around
from .controller import Seat
from .lobby import Lobby
from .panel import TURN, GamePanel
from .place_picker import Aiming
from .usual_options import able_models, choice_needing, opening_choice


class Play(Tool):
    shows_shading = False

    def __init__(self, desk: Desk) -> None:
        self.seat, self.pages, self._lobby = Seat(desk), GamePanel(), Lobby()
        self._hovered: Model | None = None

    def hint(self, desk: Desk) -> str:
        game, hovered, focus = _game_on(desk), self._hovered, self.seat.focus
        if game is None or game.state.is_over:
            return "Drag the table to orbit, Shift+drag to pan, scroll to zoom."
        if self.seat.aiming and self.seat.aiming.is_held:
            return "Let go to put it there. Shift keeps it on its level. Alt stops it snapping."
        if game.question and game.question.kind == "path":
            return as_shown(
                "Click where it goes, or an enemy to close with. Ctrl+click adds a waypoint. Esc goes back."
            )
        if objection := self._objection(game):
            return objection
        if game.question:
            clicks = {"place": "Click the spot.", "model": "Click a ringed model, or its line in the panel."}
            return f"{clicks.get(game.question.kind, 'Enter gives the answer that is lit.')} Esc goes back."
        if game.state.phase == DEPLOYMENT:
            return "Drag a ringed model to deploy it, or pick one from the list. Enter does what is lit."
        if hovered and hovered.id in able_models(game):
            drag = choice_needing(game, hovered.id, "path", "place")
            return f"Click for what {hovered.label} can do. Drag it to {drag.label.lower() if drag else 'move'}."
        if hovered and focus and _may_attack(game, focus, hovered):
            return f"Click to attack {hovered.label}. You see the odds before any dice are rolled."
        return "Drag a ringed model to move it. Click it and then an enemy to attack. Enter does what is lit."

    def hover(self, desk: Desk, pointer: Pointer | None) -> None:
        self._hovered = pointer.model if pointer else None
        if self.seat.aiming:
            self.seat.aiming.point(desk, pointer)

    def press(self, desk: Desk, press: Pointer) -> Drag:
        game, model, aiming = _game_on(desk), press.model, self.seat.aiming
        if game and aiming and aiming.mover and model and model.id == aiming.mover.id:
            if pointer := (yield from first_move(press)):
                yield from _carry(desk, aiming, press, pointer)
            elif not press.body:
                self._click(desk, game, press)
        elif game and model and model.id in able_models(game):
            self.seat.attend_to(model.id)
            pointer = yield from first_move(press)
            if pointer and self.seat.start_with(model.id, "path", "place") and self.seat.aiming:
                yield from _carry(desk, self.seat.aiming, press, pointer)
        elif (yield from look_around(desk, press)) and game:
            self._click(desk, game, press)

    def _click(self, desk: Desk, game: Game, press: Pointer) -> None:
        seat, model, question = self.seat, press.model, game.question
        if seat.aiming:
            seat.aiming.point(desk, press)
            if press.ctrl and seat.aiming.question.kind == "path":
                seat.aiming.add_waypoint()
            else:
                seat.aiming.give()
        elif question:
            if model and question.kind == "model" and model.id in (each.value for each in question.options):
                seat.answer(model.id)
        elif (
            model and seat.focus and self.pages.page == TURN and not press.ctrl and _may_attack(game, seat.focus, model)
        ):
            seat.start_with(seat.focus, "model", target=model.id)
        else:
            seat.attend_to(model.id if model else next(reversed(game.state.active), None))

    def back_out(self, desk: Desk) -> bool:
        """Escape never leaves a game."""
        game, aiming = _game_on(desk), self.seat.aiming
        if game is None or desk.viewpoint.gaze:
            return False
        if aiming and aiming.aim.via:
            aiming.aim = aiming.aim._replace(via=aiming.aim.via[:-1])
        elif game.question:
            self.seat.play(game.back())
        else:
            self.seat.attend_to(None)
        return True

    def marks(self, desk: Desk) -> Iterator[Mark]:
        game, scene = _game_on(desk), desk.scene
        if game is None:
            return
        if self.seat.aiming and self.seat.aiming.trial:
            yield from self.seat.aiming.trial.marks
        yield from self.seat.declared
        rings = dict.fromkeys(_named_in(game.question.text) if game.question else able_models(game), READY)
        if game.question and game.question.kind == "model":
            rings = {each.value: GOOD for each in game.question.options if not each.why_not}
        yield from (ring(model, rings[model.id]) for model in scene.models if model.id in rings)
        yield from wound_labels(scene)
        if self._hovered and not desk.is_dragging:
            yield Glow(self._hovered.id, faded(BAD, 0.7) if self._objection(game) else faded(WHITE, 0.3))

    def labelled(self, desk: Desk) -> Collection[str]:
        return self.seat.aiming.labelled if self.seat.aiming else ()

    def _objection(self, game: Game) -> str:
        """To picking the model under the mouse."""
        options = game.question.options if game.question and game.question.kind == "model" else ()
        return next((each.why_not for each in options if self._hovered and each.value == self._hovered.id), "")

    def panel(self, desk: Desk) -> None:
        try:
            game = desk.document.game
        except SceneError as error:
            widgets.caution(f"The game cannot go on: {error}. Undo that change, or start again.", BAD)
            game = None
        if game is None:
            self.seat.aiming = None
            self._lobby.fill(desk)
            return
        self.seat.keep_up()
        self.pages.fill(self.seat)
        self.shows_rulings = self.seat.aiming is None


def carry_on(desk: Desk) -> None:
    """With the game that the table holds, if it holds one."""
    if desk.scene.game:
        desk.take_up(Play)


def _game_on(desk: Desk) -> Game | None:
    try:
        return desk.document.game
    except SceneError:  # the panel says why
        return None


def _named_in(question: str) -> list[str]:
    """Questions call models by their ids."""
    return [word.removesuffix("'s") for word in re.findall(r"[\w'-]+", question)]


def _may_attack(game: Game, id: str, target: Model) -> bool:
    attacker = game.shown.find_model(id)
    is_able = choice_needing(game, id, "model") or opening_choice(game, id)
    return bool(attacker and is_able and game.shown.are_enemies(attacker, target))


def _carry(desk: Desk, aiming: Aiming, press: Pointer, pointer: Pointer | None) -> Drag:
    with aiming.held(press):
        while pointer:
            aiming.point(desk, pointer)
            pointer = yield
    aiming.give()
