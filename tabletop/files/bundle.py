"""Reads a .tabletop file: one zip archive with a scene and every file that it needs."""

import errno
import math
import shutil
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath

from ..scene import Scene, SceneError, Schema, reading
from .paths import checked_stamp, scratch_folder
from .scene_reader import parse_scene
from .text_files import read_text
from .zip_files import opened_zip

SUFFIX = ".tabletop"
SCENE_FILE = "scene.toml"
MOST_FILES, MOST_BYTES, DEEPEST_FOLDER = 2000, 2_000_000_000, 20


def is_bundle(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_bundle(path: Path, schemas: Mapping[str, Schema]) -> Scene:
    checked_stamp(path, MOST_BYTES)
    folder = scratch_folder()
    try:
        with reading(str(path)):
            _unpack(path, folder)
            return parse_scene(read_text(folder / SCENE_FILE), path.resolve(), schemas, folder)
    except SceneError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise SceneError(str(error).replace(str(folder), path.name)) from error.__cause__


def _unpack(path: Path, folder: Path) -> None:
    try:
        with path.open("rb") as file, opened_zip(file) as archive:
            members = {_safe_name(member): member for member in archive.infolist() if not member.is_dir()}
            check_bundle_limits([member.file_size for member in members.values()])
            if PurePosixPath(SCENE_FILE) not in members:
                raise SceneError(f"it is a zip archive with no {SCENE_FILE}, so it is not a bundle")
            for name, member in members.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (folder / name).open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except SceneError:
        raise
    except Exception as error:  # zipfile and each of its decompressors fail in ways of their own
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES):
            raise SceneError(f"cannot unpack it into the temporary folder: {error.strerror}") from error
        raise SceneError(f"it cannot be unpacked: it is damaged, cut off or not a bundle ({error})") from error


def _safe_name(member: zipfile.ZipInfo) -> PurePosixPath:
    name = PurePosixPath(member.filename.replace("\\", "/"))
    # Windows reads a drive into any part, and ignores dots and spaces at the end of one.
    climbs = any(not part.strip(". ") or PureWindowsPath(part).drive for part in name.parts)
    if name.is_absolute() or climbs or stat.S_ISLNK(member.external_attr >> 16):
        raise SceneError(f"{member.filename!r:.100} leads outside the bundle")
    if len(name.parts) > DEEPEST_FOLDER + 1:
        raise SceneError(f"{member.filename!r:.100} is over {DEEPEST_FOLDER} folders deep, which is the limit")
    return name


def check_bundle_limits(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        held = f"{len(sizes):,} files and {math.ceil(sum(sizes) / 1e6):,} MB"
        raise SceneError(f"it holds {held}, over the limit of {MOST_FILES:,} files or {MOST_BYTES / 1e6:,.0f} MB")
