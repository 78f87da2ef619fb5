"""What a model carries, and how many shields stand between it and a hit."""

from ...rules.named import OnTable
from ...rules.places import cube_at
from ...rules.profiles import stat_of
from ...scene import Marker, Model, Scene
from ...scene.keywords import keyword_for
from ...scene.named_rule import NamedRule
from .constants import DEPLETED
from .named_rules import NAMED

SHIELDS, OVERSHIELD, BARRIER_LOST = "shields", "overshield", "barrier shields lost"
# Kinds of marker
BARRIER, ITEM, WEAPON, OBJECT, DROP_POINT, RESPAWN = (
    "shield-barrier",
    "item",
    "weapon",
    "object",
    "weapon-drop",
    "respawn",
)


def item_rules(scene: Scene) -> list[NamedRule]:
    """The pile of items: the book's, and any of the players' own."""
    return NAMED.index_for(scene).by_kind.get(ITEM, [])


def item_name(rule: NamedRule) -> str:
    """What a marker of that item is called."""
    return rule.keywords[0].replace("-", " ").capitalize()


def carried_by(scene: Scene, model: Model, kind: str) -> list[Marker]:
    return [marker for marker in scene.markers if marker.carried_by == model.id and marker.kind == kind]


def carried(scene: Scene, model: Model, name: str, kind: str = ITEM) -> Marker | None:
    return next((each for each in carried_by(scene, model, kind) if keyword_for(each.name) == keyword_for(name)), None)


def full_shields(where: OnTable, model: Model) -> int:
    on, listed = NAMED.on(where, model), stat_of(where.scene, model, SHIELDS)
    return on.count(SHIELDS, on.count("energy-shield") if listed is None else int(listed))


def shields_left(where: OnTable, model: Model) -> int:
    """The model's shields, by its counter. With none it has them all, unless it is marked as depleted."""
    return model.counters.get(SHIELDS, 0 if DEPLETED in model.status else full_shields(where, model))


def barriers_around(where: OnTable, model: Model) -> list[Marker | Model]:
    """For each barrier shield that is left in the model's cube, its marker or the model that projects it."""
    scene, cube = where.scene, cube_at(where.scene.board, model.at)
    markers = [each for each in scene.markers if each.kind == BARRIER and cube_at(scene.board, each.at) == cube]
    able = scene.models if NAMED.is_mentioned(where, "barrier") else ()
    near = (each for each in able if cube_at(scene.board, each.at) == cube)
    left = ((each, NAMED.on(where, each).count("barrier") - each.counters.get(BARRIER_LOST, 0)) for each in near)
    return [*markers, *(each for each, shields in left for _ in range(shields))]
