"""Stats as they are shown and typed in a field: a pair is "1/2", and pairs are "2/6, 5/10"."""

import re

from ..scene.schema import Kind
from .gui.forms import shown


def stat_text(value: object) -> str:
    if not isinstance(value, list | tuple):
        return shown(value)
    has_pairs = any(isinstance(each, list | tuple) for each in value)
    return (", " if has_pairs else "/").join(map(stat_text, value))


def typed_stat(typed: str, kind: Kind) -> object:
    """As a file would hold it, for the reader to check. Any usual sign may part the numbers."""
    if not typed or kind not in ("pair", "pairs"):
        return typed
    # A dash parts two numbers unless it is the minus of the second.
    numbers = [each for each in re.split(r"(?<=\d)-|[\s,;:/]+(?:-\s+)?", typed) if each]
    return numbers if kind == "pair" else [numbers[start : start + 2] for start in range(0, len(numbers), 2)]
