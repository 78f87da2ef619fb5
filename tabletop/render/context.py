"""OpenGL contexts, and the programs that run in them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import moderngl

from .. import bundled

OPENGL = 330
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software")


class NoGraphicsError(Exception):
    """This machine cannot draw. The message says why."""


@contextmanager
def headless_context() -> Iterator[moderngl.Context]:
    """An OpenGL context that needs no screen. Raises NoGraphicsError."""
    context = _standalone()
    try:
        with context:  # leaving this unbinds it, without which the thread could never have a window's context
            yield context
    finally:
        context.release()


def _standalone() -> moderngl.Context:
    failures = []
    for options in ({"backend": "egl"}, {}) if sys.platform == "linux" else ({},):
        try:
            return prepared(moderngl.create_standalone_context(require=OPENGL, **options))
        except Exception as failure:  # glcontext raises nothing more specific
            failures.append(failure)
    raise NoGraphicsError(f"OpenGL 3.3 is not available ({failures[0]})")


def prepared(context: moderngl.Context) -> moderngl.Context:
    """The context, set up to free objects safely and to find the shaders' includes."""
    # What we let go of may be dropped on any thread, but must be freed on the one that draws.
    context.gc_mode = "context_gc"
    context.includes.update({file.name: file.read_text("utf-8") for file in bundled.SHADERS.glob("*.glsl")})
    return context


def is_software(context: moderngl.Context) -> bool:
    return any(name in context.info["GL_RENDERER"].lower() for name in _SOFTWARE)


def program(context: moderngl.Context, vertex: str, fragment: str | None = None) -> moderngl.Program:
    files = bundled.SHADERS / f"{vertex}.vert", bundled.SHADERS / f"{fragment or vertex}.frag"
    return context.program(*(file.read_text("utf-8") for file in files))
