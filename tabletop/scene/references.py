"""The ids and teams by which one thing in a scene names another: checked, spelt one way, and kept true by edits."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from ..errors import SceneError, reading
from .names import advice, comparable, pick
from .scene import Scene
from .terrain import Piece, Terrain


def check_ids(scene: Scene) -> None:
    for id, uses in Counter(thing.id for thing in (*scene.things, *scene.tray)).items():
        if uses > 1:
            raise SceneError(f"id {id!r} is used {uses} times. Every piece, zone, marker and model needs its own")
    for name, uses in Counter(comparable(plan.name) for plan in scene.plans).items():
        if uses > 1:
            raise SceneError(f"{uses} plans are called {name!r}. Every plan needs its own name")
    for marker in scene.markers:
        if marker.carried_by and scene.find_model(marker.carried_by) is None:
            missing = f"there is no model {marker.carried_by!r}. {advice(marker.carried_by, scene.model_index)}"
            raise SceneError(f"marker {marker.id!r}: carried_by: {missing}")
    _check_portals(scene.terrain)


def _check_portals(terrain: Terrain) -> None:
    portals = dict.fromkeys(piece.id for piece in terrain if piece.has("portal"))
    partners: dict[str, str] = {}
    for id, other in ((piece.id, piece.paired_with) for piece in terrain if piece.paired_with):
        with reading(f"terrain {id!r}: paired_with"):
            if other == id or other not in portals:
                others = (each for each in portals if each != id)
                raise SceneError(f"there is no other portal {other!r}. {advice(other, others)}")
            for one, two in ((id, other), (other, id)):
                if partners.setdefault(one, two) != two:
                    raise SceneError(f"{one!r} is already paired with {partners[one]!r}")


def with_one_spelling_a_team(scene: Scene) -> Scene:
    """The scene with each team spelt one way, so that "Red" and "red" are not enemies."""
    spellings = {comparable(team): team for team in reversed(scene.teams)}

    def usual(team: str) -> str:
        return spellings.get(comparable(team), team)

    def respelt(piece: Piece) -> Piece:
        return replace(piece, breached_for=tuple(map(usual, piece.breached_for))) if piece.breached_for else piece

    if scene.models:
        with reading("allies"):
            for team in (team for side in scene.allies for team in side if comparable(team) not in spellings):
                pick(team, spellings.values(), "team")
    everyone = (replace(model, team=usual(model.team)) for model in scene.everyone)
    return replace(
        _with_pieces(scene, tuple(map(respelt, scene.terrain))).with_everyone(everyone),
        zones=tuple(replace(zone, team=zone.team and usual(zone.team)) for zone in scene.zones),
        markers=tuple(replace(marker, team=marker.team and usual(marker.team)) for marker in scene.markers),
        allies=tuple(tuple(map(usual, side)) for side in scene.allies),
    )


def with_references_to(scene: Scene, new_ids: Mapping[str, str | None]) -> Scene:
    """The scene in which whatever names one of these ids names the new one instead, or with None forgets it."""

    def new(id: str | None) -> str | None:
        return id and new_ids.get(id, id)

    def repaired(piece: Piece) -> Piece:
        return replace(piece, paired_with=new(piece.paired_with)) if piece.paired_with in new_ids else piece

    carriers = (marker.carried_by and scene.model(marker.carried_by).id for marker in scene.markers)
    markers = (
        replace(marker, at=scene.place_of(marker), carried_by=new(carrier)) if carrier in new_ids else marker
        for marker, carrier in zip(scene.markers, carriers, strict=True)
    )
    plans = (
        replace(plan, places=tuple(replace(each, model=id) for each in plan.places if (id := new(each.model))))
        for plan in scene.plans
    )
    return replace(_with_pieces(scene, tuple(map(repaired, scene.terrain))), markers=tuple(markers), plans=tuple(plans))


def _with_pieces(scene: Scene, pieces: tuple[Piece, ...]) -> Scene:
    """The scene with these pieces. Unchanged terrain is kept, with all that has been worked out about it."""
    return scene if pieces == scene.terrain.pieces else replace(scene, terrain=Terrain(pieces))
