"""Times frames of a real window: `python -m benchmarks.window [SCENE ...]`. With no screen, put `xvfb-run` first."""

import math
import resource
import sys
import time
from statistics import fmean
from typing import TYPE_CHECKING

import typer

from tabletop.app.kernel_loader import KernelLoader
from tabletop.app.launch import SWITCH_INTERVAL, open_window
from tabletop.geometry.compiler import load_while_interpreting
from tabletop.geometry.vectors import Vec
from tabletop.planning.warm_up import warm_up_kernels
from tabletop.scene.scene import Scene

from .choosing import Named, named_or_bundled

if TYPE_CHECKING:
    from tabletop.app.window import Window

_LEFT, _RIGHT = 1, 4
_FRAMES, _ROUNDS, _REST = 20, 6, 2.0


def ready_window(scene: Scene) -> "Window":
    """As it is once its kernels have loaded."""
    kernels = KernelLoader()
    load_while_interpreting(warm_up_kernels)
    sys.setswitchinterval(SWITCH_INTERVAL)
    return open_window(scene, kernels)


def frame_times(window: "Window", button: int, start_at: Vec | None = None) -> list[float]:
    """Of a drag round a circle, from that point or the first model's base."""
    app = window.app
    foot = app.viewpoint.orbit.camera.pixel_of(start_at or app.scene.models[0].at, app.viewpoint.size)
    assert foot
    x, y, times = foot[0], window.native.height - foot[1] + 3, []
    window.input.on_mouse_press(x, y, button, 0)
    for frame in range(_FRAMES + 1):
        angle = math.tau * frame / _FRAMES
        window.input.on_mouse_drag(x + 60 * math.sin(angle), y + 60 - 60 * math.cos(angle))
        start = time.perf_counter()
        window.draw()
        times.append(time.perf_counter() - start)
    window.input.on_mouse_release(x, y, button, 0)
    rest(window)
    return times[2:]


def rest(window: "Window") -> None:
    for _ in range(4):
        window.draw()
        while window.app.analysis.is_busy:
            time.sleep(0.01)


def share_of_a_core_at_rest() -> float:
    import pyglet

    used = []
    pyglet.clock.schedule_once(lambda _: used.append(time.process_time()), _REST)
    pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), 2 * _REST)
    pyglet.app.run(None)
    return (time.process_time() - used[0]) / _REST


def main(names: Named = None) -> None:
    """By default on every bundled map."""
    scenes = named_or_bundled(names)
    window = ready_window(scenes[0])
    print(f"{'Table':24}{'Orbit, ms':>10}{'Drag, ms':>10}{'Ratio':>7}")
    for scene in scenes:
        window.app.set_table(scene)
        rest(window)
        rounds = [(frame_times(window, _LEFT), frame_times(window, _RIGHT)) for _ in range(_ROUNDS)]
        drag, orbit = (fmean(seconds for each in kind for seconds in each) for kind in zip(*rounds, strict=True))
        print(f"{scene.name:24}{1000 * orbit:10.1f}{1000 * drag:10.1f}{drag / orbit:7.2f}")
    print(f"At rest: {share_of_a_core_at_rest():.2%} of a core")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    typer.run(main)
