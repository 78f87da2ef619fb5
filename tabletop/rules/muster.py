"""Puts a roster's models on a table."""

from collections.abc import Iterator
from dataclasses import replace

from ..scene import Model, Roster, SceneError, Schema
from ..scene import parsers as read
from ..scene.editing.things import fresh_id
from ..scene.named_rule import NamedRule
from ..scene.names import comparable, plain
from ..scene.references import with_references_to
from ..scene.scene import MOST, Scene
from ..scene.vocabulary import RESERVE
from .costing import Costing
from .referee import Referee
from .ruleset import Ruleset
from .turns.deployment import lined_up


def mustered(scene: Scene, roster: Roster, team: str, ruleset: Ruleset, in_reserve: bool = False) -> Scene:
    """The scene with the roster's models in place of that team's, lined up in its zone or, with no room, in the tray.

    A table made for another game becomes one for the roster's, and its other models lose their stats and weapons.
    Any game in progress is dropped.
    """
    team = scene.team_named(read.name(team))
    scene = _under(scene, roster.schema)
    cleared = with_references_to(scene, {model.id: None for model in scene.everyone if model.team == team})
    cleared = cleared.with_everyone(model for model in scene.everyone if model.team != team)
    recruits = list(_recruits(cleared, roster, team, ruleset.costing))
    if len(cleared.everyone) + len(recruits) > MOST["model"]:
        raise SceneError(f"a scene can hold no more than {MOST['model']:,} models")
    # Teams take their usual zones in order, so this one keeps its place in the list.
    order = {name: index for index, name in enumerate(dict.fromkeys((*scene.teams, team)))}
    everyone = sorted((*cleared.everyone, *recruits), key=lambda model: order[model.team])
    scene = replace(cleared.with_everyone(everyone), game=None, log=(), named_rules=_both(scene, roster))
    return scene if in_reserve else lined_up(Referee.of(scene, ruleset), [model.id for model in recruits])


def _under(scene: Scene, schema: Schema) -> Scene:
    if scene.own_rules != schema.name:
        bare = (replace(model, stats={}, weapons=(), cost=None, counters={}) for model in scene.everyone)
        scene = replace(scene.with_everyone(bare), board=replace(scene.board, cube=schema.cube), named_rules=())
    return replace(scene, rules=schema.name, own_rules=schema.name)


def _both(scene: Scene, roster: Roster) -> tuple[NamedRule, ...]:
    """The players' own rules from the scene and the roster. Two different rules cannot share a name."""
    found = {comparable(rule.name): rule for rule in scene.named_rules}
    for rule in roster.named_rules:
        there = found.get(comparable(rule.name))
        if there and not there.is_from_folder and not rule.is_from_folder and there.written != rule.written:
            raise SceneError(f"the table and {roster.name} each have a different rule called {rule.name!r}. Rename one")
        if there is None or there.is_from_folder:
            found[comparable(rule.name)] = rule
    return tuple(found.values())


def _recruits(scene: Scene, roster: Roster, team: str, costing: Costing) -> Iterator[Model]:
    ids: list[str] = []
    for member in (each for each in roster.members if not (each.career and each.career.is_prisoner)):
        for number in range(1, member.count + 1):
            name = f"{member.name[:100]} {number}" if member.count > 1 else member.name
            ids.append(fresh_id(scene, plain(f"{team[:50]} {name[:100]}") or "model", ids))
            figure, cost = replace(member.equipped, counters=costing.counters_of(member)), costing.cost_of(member)
            yield replace(figure, id=ids[-1], team=team, name=name, cost=cost, off_table=RESERVE)
