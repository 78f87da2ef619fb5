"""The roster editor: the game's profiles, the force so far, and one model's figures."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import CAUTION, GOOD, MUTED
from ...files.drafts import FORCE, Draft, Note
from ...files.rosters import roster_edits
from ...files.rosters.catalogue import factions_of
from ...files.rule_files import with_folder_rules
from ...files.versions import FileVersion
from ...games import RULESETS, schemas
from ...render.colours import WHITE
from ...rules.costing import objections_to
from ...scene import Member, Roster
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import wait_for
from ..form_choices import GAMES
from ..gui import forms, widgets
from ..gui.keys import was_pressed
from ..state import AppState
from .campaign_dialog import CampaignDialog
from .member_form import MemberForm
from .muster_dialog import ROSTER_SUFFIXES, MusterDialog, total_text
from .open_roster import OpenRoster

_LIST_WIDTH, _AROUND_LISTS = 290, 190


def edit_roster(app: AppState) -> None:
    rules = app.scene.own_rules
    wait_for(app, "Reading the lists", lambda: _blank(rules), lambda roster: RosterEditor(OpenRoster(roster)).open(app))


def _blank(rules: str) -> Roster:
    schema = RULESETS[rules].schema
    roster = roster_edits.new_roster(schema, factions_of(schema)[0].name, RULESETS[rules].costing.usual_limit)
    return replace(roster, named_rules=with_folder_rules((), schema, schemas()))


class RosterEditor(Dialog):
    title, width = "Build a force", 1140
    _column = 0.0  # the width of each list

    def __init__(self, force: OpenRoster) -> None:
        self._begin(force)

    def _begin(self, force: OpenRoster) -> None:
        self._force, self._index, self.problem = force, 0, ""

    @property
    def roster(self) -> Roster:
        return self._force.roster

    def _change(self, roster: Roster) -> None:
        if roster != self.roster:
            self._force.history.add(roster)
            self.problem = ""

    def fill(self, app: AppState) -> None:
        self._column = min(_LIST_WIDTH, imgui.get_content_region_avail().x / 3.8)
        self._details(app)
        self._buttons(app)
        height = max(app.viewpoint.size[1] - _AROUND_LISTS, 120)
        for part, width in ((self._catalogue, self._column), (self._members, self._column), (self._figures, 0)):
            with imgui_ctx.begin_child(part.__name__, imgui.ImVec2(width, height), imgui.ChildFlags_.borders):
                part()
            imgui.same_line()

    def _details(self, app: AppState) -> None:
        roster = self.roster
        if name := forms.entry("name of the force", roster.name, self._column):
            self._change(roster_edits.with_details(roster, name, roster.limit, roster.notes))
        imgui.same_line()
        if (rules := widgets.choose("game", GAMES, roster.rules, self._column)) != roster.rules:
            self._force.once_saved(app, lambda: self._begin(OpenRoster(_blank(rules))))
        imgui.same_line()
        factions = {each.name: each.name for each in factions_of(roster.schema)} | {None: "The whole book"}
        if (faction := widgets.choose("faction", factions, roster.faction, self._column)) != roster.faction:
            self._change(roster_edits.with_faction(roster, faction))
        imgui.same_line()
        forms.label("Limit", 44)
        if (limit := forms.entry("limit", roster.limit)) is not None:
            self._change(roster_edits.with_details(roster, roster.name, limit or None, roster.notes))

    def _catalogue(self) -> None:
        offer = roster_edits.on_offer(self.roster)
        widgets.section("Click a profile to add it")
        if offer.is_sample:
            widgets.note("These are our samples: the book lists none. Type your own figures over them.")
        for place, profile in enumerate(offer.profiles):
            if self._line(f"profile {profile.name} {place}", profile, False):
                self._add(roster_edits.added(self.roster, profile.name))
            widgets.tooltip(_described(profile))
        if widgets.button("A model of my own", size=(-1, 0)):
            self._add(roster_edits.added(self.roster))

    def _add(self, roster: Roster) -> None:
        self._change(roster)
        self._index = len(roster.members) - 1

    def _members(self) -> None:
        objections = objections_to(self.roster, RULESETS[self.roster.rules].costing)
        widgets.heading(total_text(self.roster), CAUTION if objections else GOOD, 18)
        for index, member in enumerate(self.roster.members):
            if self._line(f"line {index + 1}", member, index == self._index):
                self._index = index
        if self._index < len(self.roster.members):
            match widgets.chips("line", {"copy": "Duplicate", "remove": "Remove"}, None):
                case "copy":
                    self._add(roster_edits.duplicated(self.roster, self._index))
                case "remove":
                    self._change(roster_edits.removed(self.roster, self._index))
        for objection in objections if self.roster.members else ():
            widgets.caution(objection)

    def _line(self, name: str, member: Member, is_lit: bool) -> bool:
        title = f"{member.count} x {member.name}" if member.count > 1 else member.name
        cost = f"{RULESETS[self.roster.rules].costing.total_of([member]):g}"
        return widgets.row(name, is_lit, (2, title, WHITE), (self._column - 72, cost, MUTED))

    def _figures(self) -> None:
        if not self.roster.members:
            widgets.note("A model's figures, weapons and gear are shown here.")
            return
        self._index = min(self._index, len(self.roster.members) - 1)
        form = MemberForm(self.roster, self._index)
        with imgui_ctx.push_id(str(self._index)):
            form.fill()
        self._change(form.roster)

    def _buttons(self, app: AppState) -> None:
        force = self._force
        commands: dict[str, Callable[[], None]] = {
            "Put on the table…": lambda: force.once_saved(app, lambda: MusterDialog(app.scene, self.roster).open(app)),
            "Save": lambda: force.save(app),
            "Save as…": lambda: force.save_as(app),
            "Open…": lambda: force.once_saved(app, lambda: self._choose_file(app)),
            "Undo": force.history.undo,
            "Close": lambda: self.cancel(app),
        }
        if RULESETS[self.roster.rules].costing.campaign_steps(self.roster):
            commands["Campaign…"] = lambda: CampaignDialog(self.roster, self._change).open(app)
        chosen = widgets.chips("roster", {each: each for each in commands}, "Put on the table…")
        if was_pressed("Ctrl+S"):
            chosen = "Save"
        elif was_pressed("Ctrl+Z") and not imgui.get_io().want_text_input:
            chosen = "Undo"
        imgui.same_line()
        imgui.align_text_to_frame_padding()
        news = f"Saved in {force.file.path}" if force.file and not force.is_modified else ""
        widgets.text(self.problem or news, CAUTION if self.problem else MUTED, 14)
        if chosen:
            self.problem = ""
            commands[chosen]()

    def _choose_file(self, app: AppState) -> None:
        def begin(path: Path) -> None:
            self._begin(OpenRoster.read(path))

        FilePicker(app, "Open a force", ROSTER_SUFFIXES, begin).open(app)

    def cancel(self, app: AppState) -> None:
        self._force.once_saved(app, lambda: self.close(app))

    def before_closing(self, app: AppState, go_on: Callable[[], None]) -> None:
        self._force.once_saved(app, go_on)

    def draft(self) -> Draft | None:
        note = Note(FORCE, self.roster.name, self._force.file)
        return Draft(self.roster, note) if self._force.is_modified else None

    @property
    def file(self) -> FileVersion | None:
        return self._force.file

    def follow_file(self, app: AppState) -> None:
        """Shows what another program has written to the force's file, unless that would lose unsaved changes."""
        if not self._force.is_modified:
            with self.explaining(app):
                self._force.reload()


def _described(profile: Member) -> str:
    model = profile.equipped
    stats = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in model.stats.items())
    return "\n".join(filter(None, [stats, ", ".join(arm.name for arm in profile.arms), ", ".join(model.keywords)]))
