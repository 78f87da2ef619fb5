"""Imagined models, for planning against a force that is not on the table."""

from dataclasses import replace

from ..games import referee_of, ruleset_of
from ..rules.setup.zones import with_zones_drawn
from ..scene import Model, Scene
from ..scene.editing.things import fresh_id
from ..scene.names import plain

# Until it is imagined somewhere, a stand-in waits here, in nobody's way.
_OFF_TABLE = (-1000.0, -1000.0, 0.0)
UNNAMED_ENEMY = "enemy"


def usual_model(scene: Scene, team: str) -> Model:
    """A model of the game's usual size for this team, waiting off the table."""
    schema = ruleset_of(scene).schema
    return Model(fresh_id(scene, plain(f"usual {team}")), team, _OFF_TABLE, (schema.base, schema.base), schema.height)


def with_stand_ins(scene: Scene, model: Model) -> Scene:
    """The table before the model's enemies deploy: they are all off the table.

    A team with no models is given the game's usual one.
    """
    unnamed = UNNAMED_ENEMY + "-2" * (model.team == UNNAMED_ENEMY)
    teams = scene.teams if len(scene.teams) > 1 else (*scene.teams, unnamed)
    missing = [usual_model(scene, team) for team in teams if all(each.team != team for each in scene.models)]
    scene = with_zones_drawn(referee_of(replace(scene, models=(*scene.models, *missing))))
    return scene.with_models(*(replace(enemy, at=_OFF_TABLE) for enemy in scene.enemies_of(model)))


def with_usual_enemy(scene: Scene, team: str) -> tuple[Scene, Model]:
    """The table with one more model, off the table and on a side of its own."""
    enemy = usual_model(scene, f"enemy of {team}")
    return replace(scene, models=(*scene.models, enemy)), enemy


def without(scene: Scene, model: Model) -> Scene:
    return replace(scene, models=tuple(each for each in scene.models if each.id != model.id))
