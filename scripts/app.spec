# What PyInstaller puts in the app. build_app.py runs it.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from tabletop import bundled

root = Path(SPECPATH).parent
icon = str(root / "build" / "icon.png")
data = [(str(folder), f"tabletop/_data/{folder.name}") for folder in (bundled.ASSETS, bundled.MAPS, bundled.SHADERS, bundled.KERNELS)]
fonts = collect_data_files("imgui_bundle", includes=["assets/fonts/Roboto/*", "assets/fonts/Font_Awesome_6*"])
found = Analysis(
    [str(root / "build" / "start.py")],
    pathex=[str(root)],
    datas=[*data, *fonts, *copy_metadata("tabletop-los")],
    hiddenimports=[*collect_submodules("tabletop"), *collect_submodules("glcontext"), "scipy.ndimage", "scipy.sparse.csgraph", "scipy.spatial", "_libvips", "_cffi_backend"],
    excludes=["embreex", "hypothesis", "imgui_bundle.demos_python", "mypy", "pydantic", "pypdf", "pytest", "setuptools"],
    # Caches are named by a digest of the source.
    module_collection_mode={"tabletop": "pyz+py"},
)
# The graphics driver is the system's, and needs the system's own copies of these.
of_the_system = re.compile(r"lib(stdc\+\+|gcc_s|X11|Xau|Xdmcp|Xext|xcb|GL|EGL|z|zstd|expat|fontconfig|freetype)\.so")
binaries = [each for each in found.binaries if not of_the_system.match(each[0])]

modules = PYZ(found.pure)
programs = [EXE(modules, found.scripts, exclude_binaries=True, name="tabletop", console=False, icon=icon, argv_emulation=True)]
if sys.platform == "win32":  # where a program has either a window or a terminal
    programs.append(EXE(modules, found.scripts, exclude_binaries=True, name="tabletop-cli", icon=icon))
folder = COLLECT(*programs, binaries, found.datas, name="tabletop")
if sys.platform == "darwin":
    takes_any_file = {"CFBundleTypeName": "File", "CFBundleTypeRole": "Editor", "LSHandlerRank": "Alternate", "LSItemContentTypes": ["public.data"]}
    settings = {"CFBundleDocumentTypes": [takes_any_file], "CFBundleShortVersionString": bundled.version()}
    BUNDLE(folder, name="tabletop.app", icon=icon, info_plist=settings)
