"""The table while one action is played out on it. It is thrown away if the action is not finished."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from ...geometry import AT_LIMIT
from ...scene import Marker, Model, Option, Piece, Scene, Terrain
from ...scene.editing.things import fresh_id
from ...scene.schema import read_stats
from ..places import Place, rounded_point
from ..referee import Referee, TableRules
from ..sight import Layout
from ..wording import listed, winners_sentence
from .dialogue import Dialogue
from .questions import Question


class Table(Dialogue):
    """The scene and game that an action reads and changes. Models are named by id, since any step may replace them."""

    def __init__(
        self, ruleset: TableRules, scene: Scene, options: Sequence[Option] = (), earlier: Sequence[Scene] = ()
    ) -> None:
        """Starts from the scene. `earlier` has the `scenes` of a shorter run of this action, to use again."""
        assert scene.game is not None
        # The editor may have deleted a model in the middle of its activation.
        ids = {model.id for model in scene.everyone}
        active = tuple(id for id in scene.game.active if id in ids)
        super().__init__(replace(scene.game, active=active), options)
        self.ruleset, self.scenes, self._earlier = ruleset, [scene], earlier

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @scene.setter
    def scene(self, scene: Scene) -> None:
        # The earlier run's scene is equal, and still has its rulings and route searches.
        step = len(self.scenes)
        self.scenes.append(self._earlier[step] if step < len(self._earlier) else scene)

    @property
    def referee(self) -> Referee:
        return Referee.of(self.scene, self.ruleset)

    @property
    def layout(self) -> Layout:
        return self.referee.layout

    def distance(self, model: Model, other: Model | Place) -> float:
        """The inches between them, as the game measures."""
        return self.ruleset.sight.distance(model, other)

    def are_within(self, model: Model, other: Model | Place, inches: float) -> bool:
        return self.distance(model, other) <= inches + AT_LIMIT

    @property
    def result(self) -> Scene:
        """The scene, with the state of the game as it now is."""
        game = replace(self.game, dice_thrown=self.seeded.thrown)
        return self.scene if game == self.scene.game else replace(self.scene, game=game)

    def ask(self, question: Question) -> Any:
        # The players try answers out on the very scene that their answer is then checked on.
        self.scene = self.result
        return super().ask(question)

    # Models

    def __getitem__(self, id: str) -> Model:
        return self.scene.anyone(id)

    @property
    def active(self) -> Model | None:
        """The model whose activation it is. One that it commands comes before it."""
        return self[self.game.active[-1]] if self.game.active else None

    def is_on(self, id: str) -> bool:
        return id in self.scene.model_index

    def models_of(self, team: str) -> list[Model]:
        return [model for model in self.scene.models if model.team == team]

    def rivals_of(self, team: str) -> list[str]:
        return [other for other in self.teams_after(team) if self.scene.are_rivals(team, other)]

    def teams_after(self, team: str) -> tuple[str, ...]:
        """The teams in order of play, starting after this one and ending with it."""
        teams = self.game.teams
        start = teams.index(team) + 1 if team in teams else 0
        return *teams[start:], *teams[:start]

    def change(self, id: str, **fields: Any) -> None:
        changed = replace(self[id], **fields)
        if changed != self[id]:
            self.scene = self.scene.with_everyone(changed if each.id == id else each for each in self.scene.everyone)

    def put(self, id: str, at: Iterable[float]) -> None:
        self.change(id, at=rounded_point(at), off_table=None)

    def take_off(self, id: str, why: str) -> None:
        """Sends the model to the tray. It drops whatever it carries."""
        for marker in self.scene.markers:
            if marker.carried_by == id:
                self.change_marker(marker.id, at=self[id].at, carried_by=None, face_down=False)
        self.change(id, off_table=why)
        self.return_to_owner(id)

    def owner_of(self, id: str) -> str:
        """The model's own team, even while another has borrowed it."""
        return (*self.recall(f"{id} belongs to"), self[id].team)[0]

    def return_to_owner(self, id: str) -> None:
        """Gives the model back to its own team, if another has borrowed it."""
        for team in self.recall(f"{id} belongs to"):
            self.change(id, team=team)
            self.remember(f"{id} belongs to", ())

    def mark(self, id: str, *statuses: str) -> None:
        self.change(id, status=tuple(dict.fromkeys((*self[id].status, *statuses))))

    def unmark(self, id: str, *statuses: str) -> None:
        self.change(id, status=tuple(status for status in self[id].status if status not in statuses))

    def unmark_all(self, *statuses: str) -> None:
        for model in self.scene.everyone:
            self.unmark(model.id, *statuses)

    def stat(self, id: str, name: str) -> Any:
        """The model's stat of that name. If its profile lacks it, the players are asked, once."""
        if name not in self[id].stats:
            self.ask_stat(id, name)
        return self[id].stats[name]

    def ask_stat(self, id: str, name: str) -> None:
        is_length = self.ruleset.schema.stats[name] == "length"
        text = f"What is {id}'s {name.replace('_', ' ')}{', in inches or with a unit' * is_length}?"
        self.set_stat(id, name, self.ask(Question("number", self[id].team, text, is_length=is_length)))

    def set_stat(self, id: str, name: str, value: object) -> None:
        """Sets the model's stat, read as a file's would be so that the game can always be saved and loaded."""
        self.change(id, stats={**self[id].stats, **read_stats({name: value}, self.ruleset.schema)})

    # Counters

    def set_counter(self, id: str, name: str, value: int | None) -> None:
        """Sets a model's counter. None removes it."""
        counters = {**self[id].counters, name: value}
        self.change(id, counters={key: amount for key, amount in counters.items() if amount is not None})

    def count(self, id: str, name: str, more: int = 1) -> None:
        self.set_counter(id, name, self[id].counters.get(name, 0) + more)

    def use_up(self, id: str, name: str, amount: int = 1) -> None:
        """Takes that much from a model's counter, down to zero."""
        self.set_counter(id, name, max(self[id].counters.get(name, 0) - amount, 0))

    def tally(self, team: str, name: str) -> int:
        return self.game.team_counters.get(team, {}).get(name, 0)

    def set_tally(self, team: str, name: str, value: int) -> None:
        counters = self.game.team_counters
        self.update(team_counters={**counters, team: {**counters.get(team, {}), name: value}})

    def add_tally(self, team: str, name: str, more: int = 1) -> None:
        self.set_tally(team, name, self.tally(team, name) + more)

    def spends(self, team: str, name: str, text: str, logged: str, extra: str = "") -> bool:
        """Offers the team, with `text`, to spend one of that tally. If it does, logs `logged` and returns True."""
        is_spent = self.tally(team, name) > 0 and self.confirm(team, text, extra=extra)
        if is_spent:
            self.add_tally(team, name, -1)
            self.say(logged)
        return is_spent

    def setting(self, name: str) -> int:
        """The value of one of the whole game's counters."""
        return self.game.counters.get(name, 0)

    def set_setting(self, name: str, value: int) -> None:
        self.update(counters={**self.game.counters, name: value})

    # The game

    def update(self, **fields: Any) -> None:
        self.game = replace(self.game, **fields)

    def recall(self, name: str) -> tuple[str, ...]:
        return self.game.lists.get(name, ())

    @staticmethod
    def secret_of(team: str) -> str:
        """How the name of any list starts that only that team may read."""
        return f"{team}'s secret"

    def remember(self, name: str, words: Iterable[str]) -> None:
        self.update(lists={key: each for key, each in {**self.game.lists, name: tuple(words)}.items() if each})

    def append(self, name: str, word: str) -> None:
        self.remember(name, (*self.recall(name), word))

    def begin_round(self, phase: str) -> None:
        """Starts the next round in that phase. Markers and terrain that lasted only for the last one are removed."""
        ended = self.game.round
        self.expire(f"round {ended} ends")
        self.remove_markers(each.id for each in self.scene.markers if (each.until_round or ended + 1) <= ended)
        self.update(round=ended + 1, phase=phase, turn="", active=())
        self.say(f"Round {ended + 1} begins.")

    def finish(self, winners: Sequence[str], why: str) -> None:
        self.update(is_over=True, winners=tuple(winners), turn="", active=())
        self.say(f"{why} {winners_sentence(winners)}")

    # Markers and terrain

    def add_marker(self, kind: str, at: Iterable[float], id: str = "", **fields: Any) -> None:
        """Adds a marker under a fresh id like that one, or else like its kind."""
        marker = Marker(fresh_id(self.scene, id or kind), rounded_point(at), kind, **fields)
        self.scene = replace(self.scene, markers=(*self.scene.markers, marker))

    def change_marker(self, id: str, **fields: Any) -> None:
        markers = (replace(each, **fields) if each.id == id else each for each in self.scene.markers)
        self.scene = replace(self.scene, markers=tuple(markers))

    def remove_markers(self, ids: Iterable[str]) -> None:
        if gone := set(ids):
            self.scene = replace(self.scene, markers=tuple(each for each in self.scene.markers if each.id not in gone))

    def add_piece(self, piece: Piece, until: str | None = None) -> str:
        """Adds the piece under a fresh id, and returns that. `until` names the moment at which `expire` removes it."""
        piece = replace(piece, id=fresh_id(self.scene, piece.id), at=rounded_point(piece.at))
        self.scene = replace(self.scene, terrain=Terrain((*self.scene.terrain, piece)))
        if until:
            self.append(f"until {until}", piece.id)
        return piece.id

    def remove_pieces(self, ids: Collection[str]) -> None:
        kept = (piece for piece in self.scene.terrain if piece.id not in ids)
        unpaired = (replace(each, paired_with=None) if each.paired_with in ids else each for each in kept)
        self.scene = replace(self.scene, terrain=Terrain(tuple(unpaired)))

    def change_piece(self, piece: Piece, **fields: Any) -> None:
        self.scene = replace(self.scene, terrain=self.scene.terrain.replacing(replace(piece, **fields)))

    def expire(self, moment: str) -> None:
        if gone := self.recall(f"until {moment}"):
            self.remove_pieces(gone)
            self.remember(f"until {moment}", ())
            self.say(f"Time is up for {listed(gone)}.")
