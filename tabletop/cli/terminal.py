"""Everything that reaches the terminal."""

import json
import re
import sys
from collections.abc import Callable
from contextlib import suppress

from ..errors import SceneError

# A terminal obeys these instead of showing them: they move the cursor, change colours or turn the text round.
_OBEYED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def say(*lines: str) -> None:
    try:
        print(_as_plain_text("\n".join(lines)), flush=True)
    except BrokenPipeError:
        raise  # the reader has had enough, and the parser ends quietly
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python tries again at exit
        raise SceneError(f"cannot write the answer: {error.strerror}") from error


def remark(words: str) -> None:
    """Prints to stderr, apart from the answer, which a program may be reading."""
    print(_as_plain_text(words), file=sys.stderr)


def report(data: Callable[[], object], as_json: bool, text: Callable[[], str]) -> None:
    """Prints an answer: its data as JSON, or else its text. Only the one that is printed is made."""
    say(json.dumps(data(), indent=2) if as_json else text())


def show_progress(share: float, doing: str) -> None:
    bar = "" if share >= 1 else f"[{'#' * round(30 * share):30}] {_as_plain_text(doing)}"
    print(f"\r{bar:78.78}\r", end="", file=sys.stderr, flush=True)


def warn_of_compiling() -> None:
    from ..geometry.compiler import has_compiled

    if sys.stderr.isatty() and not has_compiled():
        remark("Compiling the sight engine. This takes a minute or two, and happens once.")


def _as_plain_text(words: str) -> str:
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], words)
