"""Unsaved work on disk, so that a crash loses none. Each draft is an ordinary file, with a note of what it is."""

import json
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import rtoml

from .. import bundled
from ..scene import Roster, Scene, SceneError, reading
from ..scene.dispute import Dispute
from .format.dispute import dispute_table, read_dispute
from .json_files import parse_json
from .paths import os_errors, read_bytes
from .rosters.roster_file import write_roster
from .safe_writing import write_whole
from .scene_writer import write_scene
from .text_files import LARGEST_FILE, read_text
from .toml_reading import parse_toml
from .versions import FileVersion

GAME, TABLE, FORCE, DISPUTE = KINDS = "game", "table", "force", "dispute"


class Note(NamedTuple):
    """A draft with no note is a game."""

    kind: str = GAME
    name: str = ""
    origin: FileVersion | None = None  # the file that it is an edit of


class Draft(NamedTuple):
    work: Scene | Roster | Dispute
    note: Note

    def write_work(self, path: Path) -> None:
        if isinstance(self.work, Scene):
            write_scene(self.work, path)
        elif isinstance(self.work, Roster):
            write_roster(self.work, path)
        else:
            write_whole(path, rtoml.dumps(dispute_table(self.work)).encode())


def drafts_folder() -> Path:
    return bundled.data_folder() / "autosaves"


def all_drafts() -> list[Path]:
    """The drafts that are there, the latest first."""
    with suppress(OSError):
        return sorted(drafts_folder().glob("*.toml"), key=lambda path: path.stat().st_mtime, reverse=True)
    return []


def new_draft() -> Path:
    """A file for one piece of work alone, so that two windows never write over each other."""
    return drafts_folder() / f"{uuid.uuid4().hex[:12]}.toml"


def write_draft(draft: Draft, path: Path) -> None:
    """Writes it. Raises SceneError if it cannot, and then the last one stands."""
    with os_errors(f"cannot make {path.parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
    if draft.note != read_note(path):
        kind, name, origin = draft.note
        file, digest = map(str, origin or ("", ""))
        write_whole(_note_of(path), json.dumps({"kind": kind, "name": name, "file": file, "digest": digest}).encode())
    draft.write_work(path)


def read_note(path: Path) -> Note:
    with suppress(SceneError):
        match parse_json(read_bytes(_note_of(path), LARGEST_FILE)):
            case {"kind": kind, "name": str(name), "file": str(file), "digest": str(digest)} if kind in KINDS:
                return Note(kind, name, FileVersion(Path(file), digest) if file else None)
    return Note()


def read_dispute_draft(path: Path) -> Dispute:
    with reading(str(path)):
        return read_dispute(parse_toml(read_text(path))[0], "")


def discard_draft(path: Path) -> None:
    with suppress(OSError):
        path.unlink(missing_ok=True)
        _note_of(path).unlink()


def _note_of(path: Path) -> Path:
    return path.with_suffix(".json")
