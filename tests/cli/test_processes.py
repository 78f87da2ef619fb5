"""What can only be seen from outside the process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")


def python(*words, **environment):
    without_screen = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, env=without_screen | environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("command", ["--help", "maps"])
def test_quick_commands_load_no_geometry(command):
    imports = python("-X", "importtime", "-m", "tabletop", command).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "shapely", "trimesh", "numba", "moderngl", "pyglet"}


@only_on_linux
def test_with_no_screen_it_names_the_commands_that_still_work():
    done = python("-m", "tabletop")
    assert done.returncode == 2
    assert "no screen" in done.stderr
    assert "tabletop los" in done.stderr
    assert "Traceback" not in done.stderr


@only_on_linux
def test_with_no_opengl_a_picture_is_refused(tmp_path):
    done = python("-m", "tabletop", "render", "refinery", "-o", tmp_path / "x.png", MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 2
    assert "OpenGL 3.3" in done.stderr
    assert not list(tmp_path.iterdir())


@only_on_linux
def test_an_answer_sent_to_a_full_disk_says_so():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "tabletop", "maps"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (2, "tabletop: cannot write the answer: No space left on device\n")
