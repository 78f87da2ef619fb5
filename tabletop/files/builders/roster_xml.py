"""Opens the XML of a BattleScribe roster, zipped or not."""

import io
import zipfile
from pathlib import PurePosixPath
from typing import Any

from lxml import etree

from ...scene import SceneError
from ..text_files import decode
from ..zip_files import opened_zip

Element = Any  # lxml has no annotations
LARGEST_FILE = 10_000_000
_NOT_ROSTERS = {"catalogue": "a catalogue", "gameSystem": "a game system"}


def roster_element(raw: bytes) -> Element:
    """The file's `roster`. Raises SceneError for a damaged file, or for one that holds anything else."""
    text = decode(_unzipped(raw) if raw.startswith(b"PK") else raw, "it is not XML").strip()
    if "<!DOCTYPE" in text:
        raise SceneError("it declares a document type, which no roster does. Its entities are not expanded")
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise SceneError(f"it is damaged, cut off or not XML: {error.msg}") from error
    if (kind := root.tag.rpartition("}")[2]) != "roster":
        what = _NOT_ROSTERS.get(kind, f"a {kind[:40]!r}")
        raise SceneError(f"it is {what}, not a roster. Save a roster from the builder, as .ros or .rosz")
    return root


def _unzipped(raw: bytes) -> bytes:
    try:
        with opened_zip(io.BytesIO(raw)) as archive, archive.open(_only_member(archive)) as member:
            content = member.read(LARGEST_FILE + 1)
    except SceneError:
        raise
    except Exception as error:  # zipfile and each of its decompressors fail in ways of their own
        raise SceneError(f"it cannot be unpacked: it is damaged or cut off ({error})") from error
    if len(content) > LARGEST_FILE:
        raise SceneError(f"it unpacks to over the limit of {LARGEST_FILE // 10**6} MB")
    return content


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    # A Mac adds a hidden twin of each file.
    files = [each for each in archive.infolist() if not (each.is_dir() or PurePosixPath(each.filename).name[:1] == ".")]
    members = [each for each in files if each.filename.lower().endswith(".ros")] or files
    if len(members) != 1:
        raise SceneError(f"it holds {len(members)} files that could be the roster. Unpack it, and import one")
    return members[0]
