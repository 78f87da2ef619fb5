"""Builds the program to double-click, for this system: `python scripts/build_app.py`. The zip lands in `dist`."""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from tabletop import bundled
from tabletop.render.icon import icon

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def needed_by(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    """Adds to `found` every package that the named one needs on this system."""
    for needed in map(Requirement, metadata.requires(name) or ()):
        if needed.name.lower() not in found and (needed.marker is None or needed.marker.evaluate({"extra": ""})):
            found[needed.name.lower()] = metadata.distribution(needed.name)
            needed_by(needed.name, found)
    return found


def licences() -> Iterator[tuple[str, str]]:
    """A file name and the terms, for Python, its launcher, each package, and on Debian each system library."""
    folders = Path(os.__file__).parent, Path(sys.base_prefix)
    yield "python", "".join(file.read_text("utf-8") for folder in folders for file in folder.glob("LICENSE*.txt"))
    packages = needed_by("tabletop-los", {"pyinstaller": metadata.distribution("pyinstaller")})
    for name, package in packages.items():
        stated = [package.metadata.get_all(key) or [] for key in ("License-Expression", "License", "Classifier")]
        lines = [f"{name} {package.version}", *stated[0], *stated[1], *filter(_LICENCE.search, stated[2])]
        for file in package.files or ():
            if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc", ".pyi"):
                lines += f"\n--- {file}\n", Path(file.locate()).read_text("utf-8", errors="replace")
        yield name, "\n".join(lines)
    if shutil.which("dpkg"):
        patterns = [f"*/{file.name}" for file in (DIST / "tabletop" / "_internal").glob("lib*.so*")]
        owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True, check=False).stdout
        for name in {line.partition(":")[0] for line in owners.splitlines()}:
            if (terms := Path("/usr/share/doc", name, "copyright")).is_file():
                yield name, terms.read_text("utf-8", errors="replace")


def zipped(folder: Path) -> Path:
    archive = DIST / f"tabletop-{bundled.version()}-{platform.system()}-{platform.machine()}.zip".lower()
    archive.unlink(missing_ok=True)
    if sys.platform == "win32":
        shutil.make_archive(str(archive.with_suffix("")), "zip", DIST, folder.name)
    else:  # Python's own zip would store each link as another copy
        subprocess.run(["zip", "-qry9", archive, folder.name], cwd=DIST, check=True)
    return archive


def main() -> None:
    subprocess.run([sys.executable, "-m", "tabletop.planning.shipping"], check=True)
    BUILD.mkdir(exist_ok=True)
    icon(1024).save(BUILD / "icon.png")
    # The workers of `simulate` start the app itself again.
    start = "import multiprocessing", "from tabletop.cli import main", "multiprocessing.freeze_support()", "main()"
    (BUILD / "start.py").write_text("\n".join(start))
    places = ["--distpath", str(DIST), "--workpath", str(BUILD), str(ROOT / "scripts" / "app.spec")]
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places], check=True)
    folder = DIST / "tabletop"
    if sys.platform == "darwin":  # the bundle is signed, so the licences go beside it
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(DIST / "tabletop.app", folder)
    elif sys.platform == "linux":
        icon(256).save(folder / "tabletop.png")
        shutil.copy(ROOT / "scripts" / "tabletop.desktop", folder)
    (folder / "licences").mkdir()
    for name, terms in licences():
        (folder / "licences" / f"{name}.txt").write_text(terms, "utf-8")
    archive = zipped(folder)
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
