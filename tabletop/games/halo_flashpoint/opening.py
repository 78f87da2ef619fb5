"""The advanced ways to open a game: drafting the fireteams, and the recon test."""

from collections.abc import Callable, Sequence
from functools import partial

from ...rules.places import cube_place
from ...rules.turns import Choice, Table, scoring, triggers
from ...rules.turns.combat import pick_model
from ...scene import Model
from ...scene.keywords import keywords_of
from ...scene.vocabulary import ABSENT, RESERVE
from . import carrying, damage, dice, gear, items, moving, supplies
from .costing import USUAL_SIZE
from .cubes import occupants

RECON_DICE, RECON_NEEDS, MOST_EFFECTS = 5, 5, 2
_WINNER, _LOSER = "recon winner", "recon loser"


def _places_taken_by(model: Model) -> int:
    return 1 + ("legend" in keywords_of(model))


def draft(table: Table, order: Sequence[str]) -> None:
    """Shares out all the models, the player who does not start picking first. Those left over sit the game out."""
    pool = [each for each in table.scene.everyone if scoring.is_alive(each)]
    size, picked = min(USUAL_SIZE, sum(map(_places_taken_by, pool)) // 2), {team: list[Model]() for team in order[::-1]}

    def filled(team: str) -> int:
        return sum(map(_places_taken_by, picked[team]))

    def open_to(team: str) -> list[Model]:
        room = min(size - filled(team), 1 if filled(team) > len(picked[team]) else 2)
        return [each for each in pool if _places_taken_by(each) <= room]

    while able := [team for team in picked if open_to(team)]:
        team = min(able, key=filled)
        picked[team].append(table[pick_model(table, team, "Which model do you draft?", open_to(team))])
        pool = [each for each in pool if each.id != picked[team][-1].id]
        table.take_off(picked[team][-1].id, RESERVE)
        table.change(picked[team][-1].id, team=team)
        table.say(f"{team} drafts {picked[team][-1].id}.")
    for model in pool:
        table.take_off(model.id, ABSENT)


def recon_test(table: Table) -> tuple[str, ...]:
    """Rolls the test and its effects, which wait until after deployment. Returns the order of play."""
    teams, scores = table.game.teams, dict[str, int]()
    while len(set(scores.values())) < 2:
        with table.needing(dice.needs_text(RECON_NEEDS)):
            scores = {team: table.roll(dice.successes(f"recon, {team}", RECON_DICE, RECON_NEEDS)) for team in teams}
    winner, loser = sorted(teams, key=scores.__getitem__, reverse=True)
    faces: set[int] = set()
    while len(faces) < min(scores[winner] - scores[loser], MOST_EFFECTS):
        faces.add(table.die("recon winner's effect", dice.SIDES))
    table.remember(_WINNER, [winner, *map(str, sorted(faces))])
    table.remember(_LOSER, [loser, str(table.die("recon loser's effect", dice.SIDES))])
    first = table.pick(winner, "You win the recon test. Who is the starting player?", (winner, loser))
    return first, *table.rivals_of(first)


def perform_recon(table: Table) -> None:
    for name, perform in ((_WINNER, winners_effect), (_LOSER, losers_effect)):
        team, *faces = table.recall(name) or ("",)
        table.remember(name, ())
        for face in faces:
            perform(table, team, int(face))


def winners_effect(table: Table, team: str, face: int) -> None:
    effects: tuple[Callable[[Table, str], None], ...] = (
        *(partial(_look, count=3), _place_weapon, _place_item, partial(_give, item="Fragmentation grenade")),
        *(partial(_advance, count=2), _pin_cube, partial(_crouch, count=2), _shield_cube),
    )
    effects[face - 1](table, team)


def losers_effect(table: Table, team: str, face: int) -> None:
    effects = _look, _advance, _crouch, partial(_give, item="Explosive ammo")
    effects[(face - 1) // 2](table, team)


def _look(table: Table, team: str, count: int = 1) -> None:
    """Tells the team in a question, since the log is for everyone."""
    hidden = {each.id: each for each in carrying.loose(table, [gear.ITEM]) if each.face_down}
    for _ in range(min(count, len(hidden))):
        choices = [Choice(id, carrying.describe(table, each)) for id, each in hidden.items()]
        item = hidden.pop(table.pick(team, "Recon: which item do you look at?", choices))
        table.confirm(team, f"For {team}'s eyes only: it is {item.name}. Understood?", True)


def _place_weapon(table: Table, team: str) -> None:
    if points := {each.id: each for each in supplies.drop_points(table)}:
        name = table.draw([*carrying.weapon_pile(table.scene)])
        choices = [Choice(id, carrying.describe(table, each)) for id, each in points.items()]
        supplies.lay_weapon(table, points[table.pick(team, f"Recon: where does this drop: {name}?", choices)], name)


def _place_item(table: Table, team: str) -> None:
    x, y, _ = cube_place(table.scene, items.ask_cube(table, team, "Recon: where does one more item lie?")).at
    table.require(not supplies.is_in_a_zone(table, x, y), "The item cannot lie in a deployment zone.")
    supplies.lay_item(table, supplies.top_of_stack(table, x, y))


def _some(table: Table, team: str, count: int, deed: str, among: list[Model]) -> list[str]:
    picked: list[str] = []
    for _ in range(count):
        choices = [*(Choice(each.id, each.label) for each in among if each.id not in picked), Choice("none")]
        if (id := table.pick(team, f"Recon: which model {deed}?", choices)) == "none":
            break
        picked.append(id)
    return picked


def _give(table: Table, team: str, item: str) -> None:
    for id in _some(table, team, 1, f"is given: {item}", table.models_of(team)):
        table.add_marker(gear.ITEM, table[id].at, name=item, carried_by=id)


def _advance(table: Table, team: str, count: int = 1) -> None:
    for id in _some(table, team, count, "advances a cube", table.models_of(team)):
        moving.move(table, id, 1, may_assault=False)


def _crouch(table: Table, team: str, count: int = 1) -> None:
    able = [each for each in table.models_of(team) if not triggers.rules_on(table, each.id).has("never-crouches")]
    for id in _some(table, team, count, "crouches", able):
        moving.crouch(table, id)


def _pin_cube(table: Table, team: str) -> None:
    for model in occupants(table.layout, items.ask_cube(table, team, "Recon: where is everyone pinned?")):
        damage.pin(table, model.id)


def _shield_cube(table: Table, team: str) -> None:
    cube = items.ask_cube(table, team, "Recon: where is a shield barrier for the first round?")
    items.raise_barrier(table, cube_place(table.scene, cube).at, until_round=1)
