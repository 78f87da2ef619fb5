"""Places one of a game's templates where a person aims it."""

from ...scene import Model, Scene, SceneError, Weapon, reading
from ...scene import parsers as read
from ...scene.names import pick
from ..places import Place, cube_holding, cube_place
from ..profiles import weapons_of
from ..referee import Referee
from ..sight import Layout
from ..targets import point_place, target_named
from .template import Placement, Shot, Template

_LARGEST_SIZE = 48.0


def place_template(
    referee: Referee, name: str, shooter: Model, aim: object, size: float | str | None = None, weapon: str | None = None
) -> Placement:
    """The named template, placed. A model or a point stands for its spot or its cube, as the template needs.

    `weapon` names the shooter's weapon that gives the range and size. Without it, the first that suits is used.
    """
    scene, layout, sight = referee.scene, referee.layout, referee.ruleset.sight
    templates = {template.name: template for template in sight.templates}
    with reading(scene.title):
        template = templates[pick(name, templates, "template")]
        chosen = _weapon_for(template, weapons_of(scene, shooter), weapon)
        on = referee.ruleset.named.on(referee, shooter, *sight.weapons.circumstances[0], weapon=chosen)
        chosen = chosen and on.weapon
        figures = chosen.figures if chosen else {}
        reach = _size_of(template, size, figures.get("blast"))
    target = target_named(layout, aim)
    place, model = _place_for(layout, template, target), _model_for(scene, template, shooter, target)
    limit = figures.get("range") if template.range is None or weapon else template.range
    placement = Placement(template.name, shooter.id, model.id if model else place.asked)
    template.resolve(Shot(layout, shooter, place, model, reach, limit, sight.judge, chosen), placement)
    caught = (referee.ruleset.named.on(referee, scene.model(each.model)) for each in placement.caught)
    placement.not_applied += dict.fromkeys(word for each in (on, *caught) for word in each.unknown())
    return placement


def _weapon_for(template: Template, weapons: tuple[Weapon, ...], name: str | None) -> Weapon | None:
    if name is not None:
        by_name = {weapon.name: weapon for weapon in weapons}
        return by_name[pick(name, by_name, "weapon")]
    if template.suits and (suited := next(filter(template.suits, weapons), None)):
        return suited
    if template.size is not None:
        return next((weapon for weapon in weapons if "blast" in weapon.figures), None)
    return next((weapon for weapon in weapons if weapon.figures.get("range")), None)


def _size_of(template: Template, typed: float | str | None, of_weapon: float | None) -> float:
    if template.size is None:
        if typed is not None:
            raise SceneError(f"size: the book fixes the size of the {template.name} template")
        return 0.0
    with reading("size"):
        size = read.not_negative(next(each for each in (typed, of_weapon, template.size) if each is not None))
        if size > _LARGEST_SIZE:
            raise SceneError(f'{size:g}" is over the limit of {_LARGEST_SIZE:g}"')
        return size


def _place_for(layout: Layout, template: Template, target: Model | Place) -> Place:
    if template.aimed_at == "cube":
        return cube_place(layout.scene, cube_holding(layout.scene.board, target))
    return target if isinstance(target, Place) else point_place(layout, target.at)


def _model_for(scene: Scene, template: Template, shooter: Model, target: Model | Place) -> Model | None:
    if template.aimed_at != "model":
        return None
    if not isinstance(target, Model) or target.id == shooter.id:
        raise SceneError(f"{scene.title}: the {template.name} template is aimed at a model other than the shooter")
    return target
