"""Imports a roster from whichever builder saved it."""

from collections.abc import Mapping
from pathlib import Path

from ...scene import SceneError, Schema, reading
from ...scene.parsers import name_from
from ..paths import read_bytes
from ..rosters.roster_file import roster_text
from ..text_files import LARGEST_FILE as LARGEST_ROSTER
from . import battlescribe, warbander
from .matching import ImportedRoster, roster_from
from .roster_xml import LARGEST_FILE

SUFFIXES = (*battlescribe.SUFFIXES, *warbander.SUFFIXES)


def is_from_a_builder(path: Path) -> bool:
    return path.suffix.lower() in (*SUFFIXES, *battlescribe.DATA_SUFFIXES)


def import_roster(path: Path, schemas: Mapping[str, Schema]) -> ImportedRoster:
    raw, is_json = read_bytes(path, LARGEST_FILE), path.suffix.lower() in warbander.SUFFIXES
    with reading(path.name):
        listing = warbander.read_warbander(raw) if is_json else battlescribe.read_battlescribe(raw)
        imported = roster_from(listing, schemas[listing.rules], name_from(path.stem))
        if len(roster_text(imported.roster).encode()) > LARGEST_ROSTER:
            raise SceneError(f"as a roster it would be over the limit of {LARGEST_ROSTER // 10**6} MB")
    return imported
