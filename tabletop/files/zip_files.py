"""Opens a stranger's zip archive."""

import io
import struct
import zipfile
from typing import BinaryIO

from ..scene import SceneError

LONGEST_INDEX = 5_000_000
_ENDS_WITHIN = 66_000


def opened_zip(file: BinaryIO) -> zipfile.ZipFile:
    """Opens the archive, unless its index is so long that zipfile, which reads it whole, would fill the memory."""
    file.seek(max(file.seek(0, io.SEEK_END) - _ENDS_WITHIN, 0))
    if _index_size(file.read()) > LONGEST_INDEX:
        raise SceneError(f"has a list of files that is over the limit of {LONGEST_INDEX // 10**6} MB")
    return zipfile.ZipFile(file)


def _index_size(tail: bytes) -> int:
    """The index's bytes, from the record that ends the archive or the larger one that may come just before it."""
    end = tail.rfind(b"PK\x05\x06")
    if end >= 76 and tail.startswith(b"PK\x06\x06", end - 76):
        return struct.unpack_from("<40xQ", tail, end - 76)[0]
    return int.from_bytes(tail[end + 12 : end + 16], "little") if end >= 0 else 0
