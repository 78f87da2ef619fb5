"""The Play tool: the mouse on the table during a game."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from ...explain.palette import BAD, GOOD
from ...explain.play_marks import READY, holder_marks, ring, spot_marks, wound_labels
from ...play.game import Game
from ...play.naming import namer_for
from ...render.colours import WHITE, faded
from ...render.marks import Glow, Label, Mark
from ...rules.turns.deployment import DEPLOYMENT
from ...scene import Model, Scene, SceneError
from ..gui import widgets
from ..gui.keys import as_shown, was_any_pressed
from ..panels.unit_card import card_by_the_mouse
from ..pointer import Pointer
from ..state import AppState
from ..tools.move import MoveTool
from ..tools.tool import Drag, Tool, first_move, look_around
from .controller import GameController
from .overlays import banner_overlay, dice_overlay, score_overlay
from .panel import TURN, GamePanel
from .place_picker import PlacePicker
from .usual_offers import able_models, offer_needing, opening_offer


class PlayTool(Tool):
    shows_shading = False

    def __init__(self, app: AppState) -> None:
        self.app = app
        self.controller, self.pages = GameController(app), GamePanel()
        self._hovered: Model | None = None

    def hint(self) -> str:
        return namer_for(self.app.scene)(self._hint())

    def _hint(self) -> str:
        game, hovered, focus = _game_on(self.app), self._hovered, self.controller.focus
        if game is None or game.state.is_over:
            return "Drag the table to orbit, Shift+drag to pan, scroll to zoom."
        if self.controller.is_waiting:
            return "The computer is playing. P pauses it, and any other key hurries it on."
        if self.controller.picker and self.controller.picker.is_held:
            return "Let go to put it there. Shift keeps it on its level. Alt stops it snapping."
        if game.question and game.question.kind == "path":
            hint = "Click where it goes, or an enemy to close with. Ctrl+click adds a waypoint. Esc goes back."
            return as_shown(hint)
        if objection := self._objection(game):
            return objection
        if game.question:
            clicks = {"place": "Click the spot.", "model": "Click a ringed model, or its line in the panel."}
            return (
                f"{clicks.get(game.question.kind, 'Enter gives the answer that is lit.')} Esc goes back. K for a hint."
            )
        if game.state.phase == DEPLOYMENT:
            return "Drag a ringed model to deploy it, or pick one from the list. Enter does what is lit."
        if hovered and hovered.id in able_models(game):
            drag = offer_needing(game, hovered.id, "path", "place")
            return f"Click for what {hovered.label} can do. Drag it to {drag.text.lower() if drag else 'move'}."
        if hovered and focus and _may_attack(game, focus, hovered):
            return f"Click to attack {hovered.label}. You see the odds before any dice are rolled."
        return "Drag a ringed model to move it, and click an enemy to attack. Enter does what is lit. K for a hint."

    def hover(self, pointer: Pointer | None) -> None:
        self._hovered = pointer.model if pointer else None
        if self.controller.picker:
            self.controller.picker.point(self.app, pointer)

    def press(self, press: Pointer) -> Drag:
        game, model, picker = _game_on(self.app), press.model, self.controller.picker
        if self.controller.is_waiting:
            yield from look_around(self.app.viewpoint, press)
        elif game and picker and picker.mover and model and model.id == picker.mover.id:
            if pointer := (yield from first_move(press)):
                yield from _carry(self.app, picker, press, pointer)
            elif not press.body:
                self._click(game, press)
        elif game and model and model.id in able_models(game):
            self.controller.attend_to(model.id)
            pointer = yield from first_move(press)
            if pointer and self.controller.start_with(model.id, "path", "place") and self.controller.picker:
                yield from _carry(self.app, self.controller.picker, press, pointer)
        elif (yield from look_around(self.app.viewpoint, press)) and game:
            self._click(game, press)

    def _click(self, game: Game, press: Pointer) -> None:
        controller, model, question = self.controller, press.model, game.question
        attacker = controller.focus if self.pages.page == TURN and not press.ctrl else None
        if controller.picker:
            controller.picker.point(self.app, press)
            if press.ctrl and controller.picker.question.kind == "path":
                controller.picker.add_waypoint()
            else:
                controller.picker.give()
        elif question:
            if model and question.kind == "model" and model.id in (each.value for each in question.choices):
                controller.answer(model.id)
            elif model and not controller.aim_at(model.id) and game.shown.are_rivals(question.team, model.team):
                self.app.say(f"No answer to this question leads to an attack on {model.label}.", is_problem=True)
        elif model and attacker and _may_attack(game, attacker, model):
            controller.start_with(attacker, "model", target=model.id)
        else:
            controller.attend_to(model.id if model else next(reversed(game.state.active), None))

    def back_out(self) -> bool:
        """Takes back a waypoint, an answer or the selection, and returns whether it did. It never leaves a game."""
        game, picker = _game_on(self.app), self.controller.picker
        if game is None or self.app.viewpoint.gaze:
            return False
        if self.controller.is_waiting:
            self.controller.computer.toggle_pause()
        elif picker and picker.aim.via:
            picker.aim = picker.aim._replace(via=picker.aim.via[:-1])
        elif game.question:
            self.controller.play(game.back())
        else:
            self.controller.attend_to(None)
        return True

    def marks(self) -> Iterator[Mark]:
        game, scene = _game_on(self.app), self.app.scene
        if game is None:
            return
        yield from holder_marks(scene, game.holders)
        if told := self.scene_to_draw():
            yield from (*self.controller.story.marks(), *wound_labels(told))
            return
        yield from wound_labels(scene)
        if self.controller.is_waiting:
            return
        if (hint := self.controller.computer.hint(game)) and hint.advice and hint.advice.spot:
            yield from spot_marks(None, hint.advice.spot, True)
        if self.controller.picker and self.controller.picker.trial:
            marks, named = self.controller.picker.trial.marks, namer_for(scene)
            yield from (replace(it, text=named(it.text)) if isinstance(it, Label) else it for it in marks)
        yield from self.controller.declared
        ready = _named_in(game.question.text) if game.question else (it.model for it in game.offers if not it.why_not)
        rings = dict.fromkeys(ready, READY)
        if game.question and game.question.kind == "model":
            rings = {each.value: GOOD for each in game.question.choices if not each.why_not}
        yield from (ring(model, rings[model.id]) for model in scene.models if model.id in rings)
        if self._hovered and not self.app.is_dragging:
            yield Glow(self._hovered.id, faded(BAD, 0.7) if self._objection(game) else faded(WHITE, 0.3))

    def scene_to_draw(self) -> Scene | None:
        return self.controller.story.scene()

    def after_undo(self) -> None:
        """Goes back over the computer's actions, to the player's last choice. With none, it pauses the computer."""
        document, computer = self.app.document, self.controller.computer
        while (game := _game_on(self.app)) and computer.decides(game):
            if any(entry.team not in ("", *computer.levels(game)) for entry in game.log):
                self.app.say(f"Undid {document.to_undo}, and what followed.")
                document.undo()
            else:
                computer.toggle_pause()
        computer.last = ""

    def deactivate(self) -> None:
        self.controller.story.forget()

    def labelled(self) -> Collection[str]:
        return self.controller.picker.labelled if self.controller.picker else ()

    def _objection(self, game: Game) -> str:
        """The rules' objection to picking the model under the mouse, or "" if there is none."""
        choices = game.question.choices if game.question and game.question.kind == "model" else ()
        return next((each.why_not for each in choices if self._hovered and each.value == self._hovered.id), "")

    def panel(self) -> None:
        try:
            game = self.app.document.game
        except SceneError as error:
            widgets.caution(f"The game cannot go on: {error}. Undo that change, or start again.", BAD)
            self.controller.picker = None
            return
        if game is None:
            self.controller.picker = None
            self.app.use_tool(MoveTool)
            return
        with widgets.naming(namer_for(game.shown)):
            self.controller.update()
            self.pages.fill(self.controller)
            self._overlays()
        self.shows_rulings = self.controller.picker is None

    def _overlays(self) -> None:
        app, story, hovered = self.app, self.controller.story, self._hovered
        if not app.settings.animations or (story.is_telling and not story.is_fresh and was_any_pressed()):
            story.skip()
        story.advance()
        story.is_fresh, banner = False, app.settings.animations and story.banner
        score_overlay(app, self.controller.game)
        if story.rolls:
            dice_overlay(app, story.rolls)
        if banner:
            banner_overlay(app, *banner)
        if banner or story.is_telling:
            app.wake()
        if hovered and hovered.id in app.scene.model_index and not (app.is_dragging or self.controller.picker):
            card_by_the_mouse(app.scene, app.scene.model(hovered.id))


def resume_game(app: AppState) -> None:
    """Switches to the Play tool if the table holds a game."""
    if app.scene.game:
        app.use_tool(PlayTool)


def _game_on(app: AppState) -> Game | None:
    try:
        return app.document.game
    except SceneError:  # the panel says why
        return None


def _named_in(question: str) -> list[str]:
    """The words of a question, among which are the ids of the models that it is about."""
    return [word.removesuffix("'s") for word in re.findall(r"[\w'-]+", question)]


def _may_attack(game: Game, id: str, target: Model) -> bool:
    attacker = game.shown.find_model(id)
    is_able = offer_needing(game, id, "model") or opening_offer(game, id)
    return bool(attacker and is_able and game.shown.are_enemies(attacker, target))


def _carry(app: AppState, picker: PlacePicker, press: Pointer, pointer: Pointer | None) -> Drag:
    with picker.held(press):
        while pointer:
            picker.point(app, pointer)
            pointer = yield
    picker.give()
