"""A real window on a screen of its own. Where CI is set, a missing Xvfb is a failure and not a skip."""

import os
import shutil
import subprocess

import pytest

from tests.tables import A, B, table


@pytest.fixture(scope="session")
def screen(tmp_path_factory):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("window tests need Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            patch.setenv("TABLETOP_DATA", str(tmp_path_factory.mktemp("data")))  # for the window that tests share
            yield
        server.terminate()


@pytest.fixture(scope="module")
def window_player(screen):
    from tabletop.app.kernel_loader import KernelLoader
    from tabletop.app.launch import open_window
    from tabletop.geometry.compiler import load_while_interpreting
    from tabletop.planning.warm_up import warm_up_kernels

    kernels = KernelLoader()
    load_while_interpreting(warm_up_kernels)
    window = open_window(table(A, B), kernels)

    from tests.app.player import Player, Screen

    with pytest.MonkeyPatch.context() as patch:
        yield Player(window, Screen(patch))
    window.close()


@pytest.fixture
def player(window_player, tmp_path, monkeypatch, caplog):
    """The window survives its own faults, so a test must look for them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tabletop.app.dialogs.file_picker.FilePicker._last_folder", None)
    yield window_player
    assert not [record for record in caplog.get_records("call") if record.name.startswith("tabletop")]
