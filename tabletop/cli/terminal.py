"""Everything that reaches the terminal."""

import json
import re
import sys
from collections.abc import Callable
from contextlib import suppress

from ..errors import SceneError
from .progress_bar import BAR

# A terminal obeys these instead of showing them: they move the cursor, change colours or turn the text round.
_OBEYED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def say(*lines: str) -> None:
    """Prints the answer, or its end."""
    text = _as_plain_text("\n".join(lines))
    BAR.end()
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise  # the reader has had enough, and the parser ends quietly
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python tries again at exit
        raise SceneError(f"cannot write the answer: {error.strerror}") from error


def remark(words: str) -> None:
    """Prints to stderr, apart from the answer, which a program may be reading."""
    with BAR.set_aside():
        print(_as_plain_text(words), file=sys.stderr)


def report(data: Callable[[], object], as_json: bool, text: Callable[[], str]) -> None:
    """Prints an answer: its data as JSON, or else its text. Only the one that is printed is made."""
    say(json.dumps(data(), indent=2) if as_json else text())


def show_compiling() -> None:
    """Has the progress bar say so whenever the command is waiting for kernels to be compiled."""
    from ..geometry import compiler

    words = "Compiling the engine, which happens once"
    BAR.holdup = lambda: (compiler.share_compiled(), words) if compiler.is_compiling() else None


def _as_plain_text(words: str) -> str:
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], words)
