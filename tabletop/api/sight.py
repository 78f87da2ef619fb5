"""Questions about what a model sees."""

from collections.abc import Sequence

from ..games import layout_of, referee_of, ruleset_of
from ..rules.sight import Ruling
from ..rules.sight.judgement import rule_on, survey_of
from ..rules.survey import Survey
from ..rules.targets import target_named
from ..rules.templates import placement
from ..rules.templates.template import Placement
from ..scene import Model, Scene, SceneError, Weapon, of_type, reading
from ..scene.parsers import not_negative
from ..scene.scene import WORST_ACCURACY
from .arguments import model_in, optional_name


def line_of_sight(
    scene: Scene, a: str, b: str | Sequence[float | str], accuracy: float | str | None = None, weapon: str | None = None
) -> Ruling:
    """Whether model `a` sees `b`, and what follows for a ranged attack.

    `b` is a model's id, a point ([x, y, z], or [x, y] for the lowest surface there), or in a game played in cubes
    the name of one ("C4", "C4:2"). A model's id wins over a cube's name.

    Visible comes with a line at least 0.0005" clear of everything. Hidden is proved: no line keeps 0.01" clear.
    With `accuracy`, a length, the ruling also says what an error that large could change.
    `weapon` names one of `a`'s, whose traits then change the effects. Without it, range is for its first ranged one.
    """
    viewer, target = model_in(scene, a, "a"), target_named(layout_of(scene), b)
    if viewer is target:
        raise SceneError(f"{scene.title}: {a!r} is both the viewer and the target. Name two different models")
    inches = None if accuracy is None else _accuracy(accuracy)
    named = None if weapon is None else _weapon(scene, viewer, weapon)
    return rule_on(referee_of(scene), viewer, target, inches, named)


def rule_both_ways(scene: Scene, accuracy: float | str | None) -> tuple[Ruling, ...]:
    """The rulings of a dispute's two models on each other, each with the weapon that it was given."""
    return tuple(
        line_of_sight(scene, one.id, other.id, accuracy, one.weapons[0].name if one.weapons else None)
        for one, other in (scene.models, scene.models[::-1])
    )


def _weapon(scene: Scene, model: Model, typed: object) -> Weapon:
    from ..rules.attacks.attack_rules import weapon_named  # dice are slow to import, and most rulings need none

    name = of_type(typed, str, "weapon")
    with reading(scene.title):
        return weapon_named(ruleset_of(scene).attacks, referee_of(scene), model, name)


def _accuracy(typed: float | str) -> float:
    with reading("accuracy"):
        accuracy = not_negative(typed)
        if accuracy > WORST_ACCURACY:
            raise SceneError(f'{accuracy:g}" is over the limit of {WORST_ACCURACY:g}"')
        return accuracy


def place_template(
    scene: Scene,
    template: str,
    a: str,
    at: str | Sequence[float | str],
    size: float | str | None = None,
    weapon: str | None = None,
) -> Placement:
    """Whether model `a` may aim one of the game's templates `at` a model, point or cube, and whom it would catch.

    `weapon` names the weapon that gives the range and size; without it, the first that suits. `size` overrides that.
    Only the result's `to_dict()` is public.
    """
    shooter, name = model_in(scene, a, "a"), of_type(template, str, "template")
    return placement.place_template(referee_of(scene), name, shooter, at, size, optional_name(weapon, "weapon"))


def survey(scene: Scene, a: str) -> Survey:
    """What the game has to say about one model's position, such as who could react to it or whom it engages.

    Only the result's `to_dict()` is public.
    """
    model = model_in(scene, a, "a")
    return survey_of(referee_of(scene), model)
