"""The one way to start a game: the rulebook, the table, the scenario, the forces, and who plays each."""

from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from imgui_bundle import imgui, imgui_ctx

from ... import bundled
from ...api import load
from ...explain.pictures import table_view
from ...files.rosters.catalogue import factions_of
from ...files.rosters.roster_file import read_roster
from ...games import RULESETS, schemas
from ...planning.ready_made import ready_made
from ...planning.scenarios import goal_of, ready_table, scenario_named, scenarios_of
from ...play.checks import teams_to_play
from ...play.missing_stats import missing_stats
from ...play.players import computers_in
from ...render.colours import colour_of, team_colours
from ...rules.muster import mustered
from ...rules.wording import counted
from ...scene import Roster, Scene, SceneError
from ...scene.vocabulary import COLOURS
from .. import files
from ..background import LiveResult
from ..dialogs.dialog import Dialog, QuestionDialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import precomputed, wait_for
from ..forces.muster_dialog import ROSTER_SUFFIXES
from ..form_choices import GAMES, teams_on_offer
from ..gui import forms, widgets
from ..state import AppState
from .computer_panel import PLAYERS
from .controls import capitalised
from .starting import before_the_game, start_game
from .tool import PlayTool

_PICTURE, _LABEL = (228, 132), 84
_THIS, _OWN, _FILE, _PERSON = "This table", "own", "file", ""


@dataclass
class _Side:
    level: str  # of the computer that plays it, if one does
    force: str = _OWN  # or a faction
    roster: Roster | None = None  # from a file


class NewGame(Dialog):
    title, width = "New game", 760

    def __init__(self, app: AppState) -> None:
        self._own = before_the_game(replace(app.document.settled, rules=app.document.settled.own_rules))
        self._rules, self._table, self._scenario, self._real_dice = self._own.rules, _THIS, "", False
        self._maps: LiveResult[dict[str, Scene]] = LiveResult(app.wake)
        self._sides: dict[str, _Side] = {}
        if game := app.document.settled.game:
            self._sides = {team: _Side(computers_in(game).get(team, _PERSON)) for team in game.teams}

    def fill(self, app: AppState) -> None:
        forms.label("Rulebook", _LABEL)
        if (rules := widgets.switch("rulebook", GAMES, self._rules)) != self._rules:
            self._rules, self._scenario = rules, ""
            self._sides = {team: _Side(side.level) for team, side in self._sides.items()}
        if (table := self._tables(app)) is None:
            self.answer(app)
            return
        self._scenarios(table)
        players = scenario_named(table, self._scenario).players if self._scenario else len(teams_on_offer(table))
        teams = [*dict.fromkeys((*table.teams, *COLOURS))][:players]
        for team in teams:
            self._side(app, table, team, is_first=team == teams[0])
        self._real_dice = imgui.checkbox("We roll real dice, and type them in", self._real_dice)[1]
        if self._table == _THIS and app.document.settled.game:
            widgets.caution("The game on this table ends. Undo brings it back.")
        if self.answer(app, "Start the game"):
            wait_for(app, "Setting up", partial(self._set_up, table, teams), partial(self._check, app))

    def _tables(self, app: AppState) -> Scene | None:
        """Draws a picture of each table for the rulebook, and returns the chosen one once it has been read."""
        self._maps.follow(self._rules, partial(map, _maps_for, [self._rules]))
        maps = self._maps.result if self._maps.is_current and self._maps.result else {}
        own = {_THIS: self._own} if self._own.rules == self._rules else {}
        tables = own | {name: scene for name, scene in maps.items() if not (own and scene == self._own)}
        self._table = self._table if self._table in tables else next(iter(tables), "")
        for number, (name, scene) in enumerate(tables.items()):
            if number:
                imgui.same_line()
            with imgui_ctx.begin_group():
                view = replace(table_view(scene, _PICTURE), marks=())
                widgets.picture(app.views.show(f"table {number}", view, _PICTURE), _PICTURE)
                was_clicked = imgui.is_item_clicked()
                if widgets.button(name, name == self._table, (_PICTURE[0], 0)) or was_clicked:
                    self._table = name
        if not tables:
            imgui.dummy((0, _PICTURE[1]))
            widgets.note("Reading the tables…")
        return tables.get(self._table)

    def _scenarios(self, table: Scene) -> None:
        titles = {each.name: each.title for each in scenarios_of(table)}
        as_laid = (
            f"As it is laid out: {titles[table.scenario]}" if table.scenario in titles else "As the table is laid out"
        )
        forms.label("Scenario", _LABEL)
        self._scenario = widgets.choose("scenario", {"": as_laid} | titles, self._scenario)
        forms.label("", _LABEL)
        widgets.text(goal_of(table, self._scenario or table.scenario), size=15)

    def _side(self, app: AppState, table: Scene, team: str, is_first: bool) -> None:
        side = self._sides.setdefault(team, _Side(_PERSON if is_first else "normal"))
        models = sum(each.team == team for each in table.everyone)
        forces = {_OWN: f"The table's own {counted(models, 'model')}"} if models else {}
        forces |= {each.name: f"Ready-made: {each.name}" for each in factions_of(RULESETS[self._rules].schema)}
        forces[_FILE] = side.roster.name if side.roster else "From a file…"
        with imgui_ctx.push_id(team):
            left = imgui.get_cursor_pos_x()
            imgui.align_text_to_frame_padding()
            widgets.text(capitalised(team), team_colours(table).get(team) or colour_of(team), is_bold=True)
            imgui.same_line(left + _LABEL)
            force = widgets.choose(
                f"{team}'s force", forces, side.force if side.force in forces else next(iter(forces)), 400
            )
            imgui.same_line()
            side.level = widgets.choose(f"{team}'s player", PLAYERS, side.level)
        if force == _FILE != side.force:
            FilePicker(app, f"{capitalised(team)}'s force", ROSTER_SUFFIXES, partial(self._bring, app, side)).open(app)
        else:
            side.force, side.roster = force, side.roster if force == _FILE else None

    def _bring(self, app: AppState, side: _Side, path: Path) -> None:
        roster = read_roster(path, schemas())
        if roster.rules != self._rules:
            raise SceneError(f"{roster.name} is a force for {roster.schema.title}, not {GAMES[self._rules]}")
        side.force, side.roster, app.dialog = _FILE, roster, self

    def _set_up(self, table: Scene, teams: list[str]) -> Scene:
        scene = ready_table(table, self._scenario or None)
        for team in teams:
            if (side := self._sides[team]).force != _OWN:
                scene = mustered(scene, side.roster or ready_made(self._rules, side.force), team, RULESETS[self._rules])
        teams_to_play(scene)
        return precomputed(scene)

    def _check(self, app: AppState, scene: Scene) -> None:
        if gaps := missing_stats(scene):
            text = " ".join((*gaps, "The game will ask for each when it is needed, and the computer will guess."))
            QuestionDialog("Some stats are missing", text, {"Start anyway": partial(self._start, app, scene)}).open(app)
        else:
            self._start(app, scene)

    def _start(self, app: AppState, scene: Scene) -> None:
        def play(app: AppState) -> None:
            computers = {team: side.level for team, side in self._sides.items() if side.level and team in scene.teams}
            start_game(app, scene, computers, self._real_dice)
            app.dialog = None
            app.use_tool(PlayTool).controller.computer.start_afresh()

        if self._table == _THIS:
            play(app)
        else:
            files.start_afresh(app, scene, play)


@cache
def _maps_for(rules: str) -> dict[str, Scene]:
    return {each.title: precomputed(load(each.path)) for each in bundled.map_headings() if each.rules == rules}
