"""What is worked out about the selected model, and kept up to date as the table changes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..api import attack_odds, line_of_sight
from ..explain.area_marks import shading_colours, shows_exact_sight, survey_marks
from ..explain.ruling_marks import ruling_marks
from ..explain.shooters_view import shooters_view
from ..games import referee_of, ruleset_of
from ..geometry import Vec
from ..planning.shading import shade, usual_enemy
from ..render.marks import FloorColours, Mark, triangulated
from ..render.view import View
from ..rules.attacks.attack_rules import weapons_and_powers
from ..rules.attacks.odds import Odds
from ..rules.sight import Ruling
from ..rules.sight.judgement import rule_on, survey_of
from ..rules.survey import Survey
from ..scene import Model, Scene, SceneError
from .background import SPARE_CORES, Background

ACCURACY = 0.125


class Selection(NamedTuple):
    model: str | None = None
    target: str | Vec | None = None  # a model's id, a cube's name or a point


@dataclass(frozen=True, eq=False)
class Rulings:
    scene: Scene  # the one they are about, which during a drag may be a frame old
    selection: Selection
    on_enemies: Mapping[str, Ruling]
    on_target: Ruling | None
    target_marks: tuple[Mark, ...]  # that ruling on the table, its target's ghost first
    inset: View | None  # that ruling as the shooter sees it
    survey: Survey
    regions: Mapping[bool, tuple[Mark, ...]]  # the survey as marks, with and without shading
    odds: Odds | str | None = None  # of an attack on the target, or why there are none


class WeaponChoice(NamedTuple):
    """The weapon that the ruling and the odds are for, and the way of attacking. None is the usual one."""

    weapon: str | None = None
    mode: str | None = None


class Shaded(NamedTuple):
    colours: FloorColours
    enemy: Model | None  # whose size it assumes


class Analysis:
    def __init__(self, wake: Callable[[], None]) -> None:
        self._rulings: Background[Rulings] = Background(wake)
        self._shading: Background[Shaded] = Background(wake, needs=SPARE_CORES)
        self._viewer: str | None = None
        self.weapon_choice = WeaponChoice()

    @property
    def rulings(self) -> Rulings | None:
        return self._rulings.result

    @property
    def shaded(self) -> Shaded | None:
        return self._shading.result

    @property
    def is_busy(self) -> bool:
        return self._rulings.is_busy or self._shading.is_busy

    def forget(self) -> None:
        self._rulings.forget()
        self._shading.forget()

    def follow(self, scene: Scene, selection: Selection, is_shaded: bool, is_at_rest: bool) -> None:
        """Starts any work that the selection needs. Close calls and finer shadings wait until `is_at_rest`."""
        if selection.model != self._viewer:
            self._viewer, self.weapon_choice = selection.model, WeaponChoice()
            self.forget()
        if selection.model is None:
            return
        viewer = scene.model(selection.model)
        question = scene, viewer, selection, self.weapon_choice, is_at_rest
        self._rulings.ask(question, lambda: _rulings(*question))
        if is_shaded and self.rulings and not shows_exact_sight(self.rulings.survey):
            target = scene.find_model(selection.target) if isinstance(selection.target, str) else None
            enemy = target or usual_enemy(scene, viewer)
            self._shading.ask((scene, viewer, enemy, is_at_rest), lambda: _shadings(scene, viewer, enemy, is_at_rest))
        else:
            self._shading.forget()


def _rulings(
    scene: Scene, viewer: Model, selection: Selection, choice: WeaponChoice, is_at_rest: bool
) -> Iterator[Rulings | None]:
    on_enemies = {}
    for enemy in scene.enemies_of(viewer):
        on_enemies[enemy.id] = rule_on(referee_of(scene), viewer, enemy)
        yield None
    target, on_target = selection.target, None
    weapon = choice.weapon if choice.weapon in _weapon_names(scene, viewer) else None
    if target is not None:
        is_known = target in on_enemies and weapon is None
        on_target = on_enemies[str(target)] if is_known else line_of_sight(scene, viewer.id, target, weapon=weapon)
    target_marks = triangulated(ruling_marks(scene, on_target)) if on_target else ()
    inset = shooters_view(scene, on_target) if on_target else None
    odds = _odds(scene, viewer, scene.model(target), choice) if target in on_enemies else None
    survey = survey_of(referee_of(scene), viewer)
    regions = {is_shaded: triangulated(survey_marks(scene, survey, is_shaded)) for is_shaded in (True, False)}
    rulings = Rulings(scene, selection, on_enemies, on_target, target_marks, inset, survey, regions, odds)
    yield rulings
    if target is not None and is_at_rest:
        yield replace(rulings, on_target=line_of_sight(scene, viewer.id, target, scene.accuracy or ACCURACY, weapon))


def _weapon_names(scene: Scene, model: Model) -> list[str]:
    return [each.name for each in weapons_and_powers(ruleset_of(scene).attacks, referee_of(scene), model)]


def _odds(scene: Scene, attacker: Model, target: Model, choice: WeaponChoice) -> Odds | str:
    """The odds of an attack, or why there are none. A chosen weapon that has gone gives way to the first."""
    weapons = _weapon_names(scene, attacker)
    if not attacker.weapons and scene.rules == scene.own_rules:
        return f"{attacker.label} has no weapons"
    weapon = choice.weapon if choice.weapon in weapons else next(iter(weapons), None)
    mode = choice.mode if choice.mode in ruleset_of(scene).attacks.modes else None
    try:
        return attack_odds(scene, attacker.id, target.id, weapon, mode=mode)
    except SceneError as error:
        return str(error).removeprefix(f"{scene.title}: ")


def _shadings(scene: Scene, viewer: Model, enemy: Model | None, is_at_rest: bool) -> Iterator[Shaded | None]:
    for shading in shade(scene, viewer, enemy):
        yield Shaded(shading_colours(shading), enemy) if shading else None
        if shading and not is_at_rest:
            return
