"""A whole table at one moment."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, TypeVar

from ..errors import SceneError, of_type, reading
from ..geometry import Vec
from .board import Board, Picture, Zone
from .dispute import Dispute
from .game import GameState, LogEntry
from .marker import Marker
from .model import Model
from .named_rule import NamedRule
from .names import advice, comparable, plain
from .plan import Plan
from .positions import GivenPlace, standing_point
from .schema import HouseRule, Setting
from .terrain import Piece, Terrain

Derived = TypeVar("Derived")
Thing = Piece | Zone | Marker | Model

# How many of each a scene may hold, by the name of its table in a file.
WORST_ACCURACY = 6.0
MOST = {"terrain": 5000, "zone": 500, "marker": 1000, "model": 1000, "plan": 200}


@dataclass(frozen=True)
class Source:
    """The file that a scene came from, kept so that saving can keep its comments and units."""

    path: Path
    text: str
    as_read: "Scene"
    unpacked_to: Path | None = None  # for a bundle
    model_order: tuple[str, ...] = ()  # as written, where those off the table may be among the rest
    line_end: str = "\n"

    @property
    def folder(self) -> Path:
        """What the paths in `text` are relative to."""
        return self.unpacked_to or self.path.parent


@dataclass(frozen=True, repr=False)
class Scene:
    """A whole table at one moment, immutable. `name`, `rules`, `models` and `moved` are public."""

    name: str
    rules: str  # the ruleset it is judged under
    own_rules: str  # the one that its stats and weapons belong to, and that is saved
    board: Board
    terrain: Terrain = field(default_factory=Terrain)
    models: tuple[Model, ...] = ()
    zones: tuple[Zone, ...] = ()
    allies: tuple[tuple[str, ...], ...] = ()
    house_rules: Mapping[str, Setting] = field(default_factory=dict, hash=False)
    notes: str = ""
    source: Source | None = field(default=None, compare=False)
    markers: tuple[Marker, ...] = ()
    plans: tuple[Plan, ...] = ()
    scenario: str | None = None  # the name of the one that its zones and objectives were laid out for
    tray: tuple[Model, ...] = ()  # the models that are off the table, which no ruling sees
    game: GameState | None = None
    log: tuple[LogEntry, ...] = ()
    named_rules: tuple[NamedRule, ...] = ()  # the players' own, which belong to `own_rules`
    dispute: Dispute | None = None  # the tape readings that it was made from
    accuracy: float | None = None  # how far, in inches, a table that was traced from a photo may be out

    def __repr__(self) -> str:
        return f"<Scene {self.name!r}: {self.rules}, {len(self.terrain)} pieces, {len(self.models)} models>"

    def __getstate__(self) -> dict[str, Any]:
        """Its fields, for pickling, without what has been worked out about it."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def moved(self, id: str | int, at: GivenPlace) -> "Scene":
        """A new scene with that model at [x, y, z] in inches, or standing at [x, y] or in a named cube."""
        model = self.model(str(id) if type(id) is int else of_type(id, str, "id"))
        with reading(f"{self.title}: model {model.id!r}: at"):
            return self.with_models(replace(model, at=standing_point(self.board, self.terrain, model, at)))

    def with_models(self, *changed: Model) -> "Scene":
        """A new scene with these in place of the models that have their ids."""
        by_id = {model.id: model for model in changed}
        return replace(self, models=tuple(by_id.get(model.id, model) for model in self.models))

    @property
    def everyone(self) -> tuple[Model, ...]:
        return *self.models, *self.tray

    def with_everyone(self, models: Iterable[Model]) -> "Scene":
        """A new scene with just these, each on the table or in the tray as it says."""
        models = tuple(models)
        tray = tuple(model for model in models if model.off_table)
        return replace(self, models=tuple(model for model in models if not model.off_table), tray=tray)

    @property
    def is_in_mid_game(self) -> bool:
        """Whether it was entered to settle a dispute, and so is no starting position."""
        return self.dispute is not None or self.accuracy is not None

    @property
    def picture(self) -> Picture | None:
        """The photo or map that lies under the table."""
        return self.board.picture

    @property
    def title(self) -> str:
        """What to call it in a message."""
        return self.source.path.name if self.source else self.name

    @cached_property
    def model_index(self) -> Mapping[str, int]:
        return {model.id: index for index, model in enumerate(self.models)}

    def find_model(self, id: str) -> Model | None:
        if id in self.model_index:
            return self.models[self.model_index[id]]
        alike = [model for model in self.models if plain(model.id) == plain(str(id))]
        return alike[0] if len(alike) == 1 else None

    def model(self, id: str) -> Model:
        found = self.find_model(id)
        if found is None:
            for model in self.tray:
                if plain(model.id) == plain(str(id)):
                    raise SceneError(f"{self.title}: model {model.id!r} is off the table ({model.off_table})")
            raise SceneError(f"{self.title}: there is no model {id!r}. {advice(str(id), self.model_index)}")
        return found

    def anyone(self, id: str) -> Model:
        """The model with this id, on the table or in the tray."""
        return next((model for model in self.tray if model.id == id), None) or self.model(id)

    def place_of(self, marker: Marker) -> Vec:
        """Where the marker is: with its carrier, if it has one."""
        return self.model(marker.carried_by).at if marker.carried_by else marker.at

    @property
    def things(self) -> tuple[Thing, ...]:
        return *self.terrain, *self.zones, *self.markers, *self.models

    def thing(self, id: str) -> Thing:
        """The piece, zone, marker or model with this id."""
        by_id = {thing.id: thing for thing in self.things}
        if id not in by_id:
            raise SceneError(f"{self.title}: there is nothing called {id!r}. {advice(str(id), by_id)}")
        return by_id[id]

    @cached_property
    def teams(self) -> tuple[str, ...]:
        named = [*(model.team for model in self.everyone), *(zone.team for zone in self.zones if zone.team)]
        return tuple(dict.fromkeys(named))

    def team_named(self, name: str) -> str:
        """The scene's own spelling of that team, so that "Red" joins "red". A new team keeps its name."""
        return {comparable(team): team for team in self.teams}.get(comparable(name), name)

    def are_enemies(self, one: Model, other: Model) -> bool:
        return self.are_rivals(one.team, other.team)

    def are_rivals(self, team: str, other: str) -> bool:
        return team != other and not any(team in side and other in side for side in self.allies)

    def enemies_of(self, model: Model) -> list[Model]:
        return [other for other in self.models if self.are_enemies(model, other)]

    def friends_of(self, model: Model) -> list[Model]:
        """The others on the table that are of its team or allied to it."""
        return [other for other in self.models if other.id != model.id and not self.are_enemies(model, other)]

    def setting(self, rule: HouseRule) -> Setting:
        return self.house_rules.get(rule.name, rule.default)

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}


def once_per_scene(work_out: Callable[[Scene], Derived]) -> Callable[[Scene], Derived]:
    """Keeps a function's result with the scene, for as long as the scene lives."""

    @wraps(work_out)
    def remembered(scene: Scene) -> Derived:
        if work_out not in scene._derived:
            scene._derived[work_out] = work_out(scene)
        return scene._derived[work_out]

    return remembered
