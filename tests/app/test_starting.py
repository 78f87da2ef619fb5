"""Starting the real program."""

import gc
import os
import signal
import subprocess
import sys
import time
from importlib import import_module

import tabletop
from tabletop.app.viewpoint import Viewpoint
from tabletop.geometry import compiler
from tabletop.planning.warm_up import warm_up_kernels
from tests.tables import A, B, box, model, scene_text, table

SHIPPED_IN = "from tabletop import bundled; bundled.KERNELS = bundled.Path(r'{}')"


def test_it_is_usable_while_kernels_that_were_not_shipped_are_compiled(screen, tmp_path):
    from tests.app.player import PATIENCE, xdotool

    file, cache = tmp_path / "game.toml", tmp_path / "cache"
    file.write_text(scene_text(model("a", 18, 18), model("b", 30, 30)))
    x, y = map(round, Viewpoint.over(tabletop.load(file), (1280, 720)).orbit.camera.pixel_of((18, 18, 0), (1280, 720)))
    command = [sys.executable, "-c", f"{SHIPPED_IN.format(cache / 'none')}; import tabletop.__main__", file]
    with subprocess.Popen(command, env=os.environ | {"TABLETOP_CACHE": str(cache)}) as program:
        try:
            xdotool("search", "--sync", "--name", "game.toml - tabletop", "windowfocus")
            xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x - 100, y, "mouseup", 1)
            xdotool("search", "--sync", "--name", r"game.toml \* - tabletop")
            xdotool("key", "ctrl+s")
            deadline = time.monotonic() + PATIENCE
            while "saved_by" not in file.read_text() and time.monotonic() < deadline:
                time.sleep(0.05)
            xdotool("key", "ctrl+q")
            assert program.wait(PATIENCE) == 0
        finally:
            program.kill()
    assert not list(cache.rglob("best_eye*"))
    assert tabletop.load(file).model("a").at[0] < 15


def test_ctrl_c_closes_the_window_and_keeps_what_was_not_saved(screen):
    from tests.app.player import PATIENCE, xdotool

    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import tabletop.__main__"
    with subprocess.Popen([sys.executable, "-c", heeding], stderr=subprocess.PIPE, text=True) as program:
        try:
            xdotool("search", "--sync", "--name", "Refinery - tabletop", "windowfocus", "key", "n", "Up")
            xdotool("search", "--sync", "--name", r"Refinery \* - tabletop")
            program.send_signal(signal.SIGINT)
            assert program.wait(PATIENCE) == 130
        finally:
            program.kill()
        kept = program.stderr.read().removeprefix("A spare copy of the table is in ").strip()
    assert tabletop.load(kept).models[0].at != tabletop.load("refinery").models[0].at


def test_without_opengl_3_3_it_says_so(screen):
    old = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    done = subprocess.run([sys.executable, "-m", "tabletop"], env=old, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "OpenGL 3.3" in done.stderr
    assert "tabletop los" in done.stderr


def test_while_it_compiles_the_window_rules_and_says_what_it_waits_for(player):
    compiler.interpreting.set()
    try:
        player.sit_down_at(table(box("wall", (0.5, 6, 3), (12, 18)), A, B))
        player.press("n", "space")
        assert player.ruling.blocked_by == ("wall",)
        assert player.reads("compiling")
    finally:
        compiler.interpreting.clear()
    player.point_at((150, 600))
    assert not player.reads("compiling")
    assert player.app.analysis.shaded


def test_the_first_start_compiles_every_kernel(monkeypatch):
    """One that it missed would freeze the window when it was first needed."""
    import_module("tabletop.app.commands")
    ran, load = set(), compiler.EntryPoint.compiled.fget
    monkeypatch.setattr(compiler.EntryPoint, "compiled", property(lambda self: (ran.add(self), load(self))[1]))
    compiler.interpreting.set()
    compiler.load_while_interpreting(warm_up_kernels)
    every = [each for each in gc.get_objects() if type(each) is compiler.EntryPoint]
    assert [each._function.__name__ for each in every if each not in ran] == []
