"""Long work shows its progress on a terminal only, and Ctrl+C ends it quietly."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.tables import model, scene_text

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
PATIENCE = 120
# The command `maps` goes into compiled code for hours, where Python sees no signal.
STUCK = (
    "import hashlib, time; from tabletop import bundled, cli; "
    "bundled.map_headings = lambda: (time.sleep(0.8), print('stuck', flush=True), "
    "hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1, 6400)); cli.main()"
)


@contextmanager
def started(*words, stderr):
    def heed_ctrl_c():  # which the tests may have been started without
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [sys.executable, *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, preexec_fn=heed_ctrl_c) as program:
        try:
            yield program
        finally:
            program.kill()


def test_a_terminal_shows_progress_until_ctrl_c_and_is_left_clean(tmp_path):
    crowd = [model(f"m{n}", 3 + 3 * (n % 10), 3 + 3 * (n // 10), team=("red", "blue")[n % 2]) for n in range(100)]
    (tmp_path / "crowd.toml").write_text(scene_text(*crowd))
    (screen, terminal), shown = os.openpty(), b""
    with started("-m", "tabletop", "los", tmp_path / "crowd.toml", "--accuracy", 0.1, stderr=terminal) as program:
        os.close(terminal)
        while b"Ruling on every pair" not in shown:
            assert select.select([screen], [], [], PATIENCE)[0]
            shown += os.read(screen, 4096)
        program.send_signal(signal.SIGINT)
        assert (program.wait(PATIENCE), program.stdout.read()) == (130, b"")
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as rest:
        while more := rest.read(4096):
            shown += more
    assert b"\n" not in shown
    assert shown.endswith(b" " * 20 + b"\r")


def test_ctrl_c_ends_even_compiled_code_and_a_pipe_gets_no_bar():
    with started("-c", STUCK, "maps", stderr=subprocess.PIPE) as program:
        assert program.stdout.readline() == b"stuck\n"
        with pytest.raises(subprocess.TimeoutExpired):
            program.wait(0.1)
        program.send_signal(signal.SIGINT)
        assert (program.wait(PATIENCE), program.stderr.read()) == (130, b"")
