"""Keeps compiled kernels on disk: those that came with the installation, and those compiled since.

It takes the place of numba's own cache, which crashes on a damaged file, can mix up the files of two processes, and
loads all of the compiler in order to read one.
"""

import gzip
import hashlib
import os
import pickle
import shutil
import sys
import sysconfig
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from .. import bundled

# Code that is shipped runs on any processor of its family: LLVM's name for that, and its features.
ANY_PROCESSOR = (
    ("x86-64-v2", "+sse4.2") if sysconfig.get_platform().endswith(("x86_64", "amd64")) else ("generic", "+neon")
)
# Another version that is still in use keeps its folder.
_SECONDS_KEPT_UNUSED = 7 * 24 * 3600
_ANY_FOLDER = "kernels-" + 16 * "[0-9a-f]"


@cache
def folder_name() -> str:
    """A name for all that the code depends on: this package's source, Python's version, the system and numba."""
    import numba

    setting = sys.implementation.cache_tag, sys.platform, ANY_PROCESSOR, numba.__version__
    digest = hashlib.sha256(repr(setting).encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return f"kernels-{digest.hexdigest()[:16]}"


def folders() -> tuple[Path, Path]:
    """Where code is looked for: in the installation, which may be read-only, and in the user's cache."""
    return bundled.KERNELS / folder_name(), bundled.cache_folder() / folder_name()


def is_kept(name: str) -> bool:
    """Whether a whole file holds code for the entry point of that name, which this processor can run."""
    return any(_read(file) for folder, start in _places(name) for file in folder.glob(f"{start}-*.gz"))


@cache
def remove_old_folders() -> None:
    """Removes the folders that other versions left in the user's cache, once they have lain unused for a week."""
    own = folders()[1]
    with suppress(OSError):
        os.utime(own)
    for folder in own.parent.glob(_ANY_FOLDER):
        with suppress(OSError):
            if folder != own and time.time() - folder.stat().st_mtime > _SECONDS_KEPT_UNUSED:
                shutil.rmtree(folder)


class KeptCode:
    """One entry point's machine code, behind the two methods that numba's dispatcher calls on its cache."""

    def __init__(self, name: str) -> None:
        self._places = _places(name)

    def load_overload(self, signature: object, context: Any) -> object | None:
        """The code for these types of argument, or None if no whole file holds it."""
        from numba.core.compiler import CompileResult

        for folder, start in self._places:
            if pickled := _read(folder / f"{start}-{_digest(signature)}.gz"):
                return CompileResult._rebuild(context, *pickle.loads(pickled))
        return None

    def save_overload(self, signature: object, compiled: Any) -> None:
        """Keeps the code if the disk allows. A file that two processes garble between them fails its checksum."""
        from llvmlite.binding import parse_assembly
        from numba.core.serialize import dumps

        (title, kind, (object_code, _)), *rest = compiled._reduce()
        # The whole bitcode is slow to read back, and numba would only look in it for the name that Python calls.
        outline = parse_assembly(f'define void @"{compiled.fndesc.llvm_cpython_wrapper_name}"() {{ ret void }}')
        library = title, kind, (object_code, outline.as_bitcode())
        folder, start = self._places[-1]
        file = folder / f"{start}-{_digest(signature)}.gz"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            file.write_bytes(gzip.compress(_label(file) + dumps((library, *rest)), mtime=0))


def _places(name: str) -> tuple[tuple[Path, str], ...]:
    """Each folder that may have the entry point's code, and how the names of its files start there."""
    from numba.core.registry import cpu_target

    this_processor = cpu_target.target_context.codegen().magic_tuple()[1:]
    shipped, own = folders()
    return (shipped, f"{name}-{_digest(ANY_PROCESSOR)}"), (own, f"{name}-{_digest(this_processor)}")


def _digest(thing: object) -> str:
    return hashlib.sha256(repr(thing).encode()).hexdigest()[:10]


def _label(file: Path) -> bytes:
    """How the file's content starts, so that one from elsewhere is not run."""
    return f"{file.parent.name}/{file.name}".encode()


def _read(file: Path) -> bytes | None:
    with suppress(OSError, EOFError, zlib.error):
        content = gzip.decompress(file.read_bytes())
        if content.startswith(_label(file)):
            return content.removeprefix(_label(file))
    return None
