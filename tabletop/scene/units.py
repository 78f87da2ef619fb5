"""Lengths as people type them, to and from inches."""

import math
import numbers
import re
import unicodedata

from ..errors import SceneError

# No length or position may be larger: far beyond any table, and small enough to keep geometry exact.
LONGEST = 10_000.0

MM_PER_INCH = 25.4
_METRIC = {"milli": ("mm", MM_PER_INCH), "centi": ("cm", 2.54), "": ("m", 0.0254)}
PER_INCH = {
    **dict.fromkeys(("in", "inch", "inches", '"', "''"), 1.0),
    **dict.fromkeys(("ft", "foot", "feet", "'"), 1 / 12),
    **{
        name: per_inch
        for prefix, (short, per_inch) in _METRIC.items()
        for name in (short, *(prefix + metre for metre in ("metre", "metres", "meter", "meters")))
    },
}

_LOOKALIKES = str.maketrans({"”": '"', "“": '"', "″": '"', "’": "'", "‘": "'", "′": "'", "−": "-", "\u2044": "/"})
_LENGTH = re.compile(
    r"""(?P<sign>[-+]?)\s*
    (?: (?:(?P<whole>\d+)[\s-]+)? (?P<over>\d+)\s*/\s*(?P<under>\d+) | (?P<decimal>\d+[.,]?\d*|[.,]\d+) )
    \s*(?P<unit>[a-z]*|"|''|')\.?""",
    re.VERBOSE,
)
_FEET_AND_INCHES = re.compile(r"(\d+\s*(?:'|ft|feet|foot))\s*(\d.*)")


def finite(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float, numbers.Real)):
        raise SceneError(f"{value!r} is not a number")
    try:
        amount = float(value)
    except OverflowError:
        amount = math.inf
    if not math.isfinite(amount):
        raise SceneError(f"{amount} is not a finite number")
    return amount


def inches(value: object) -> float:
    """A length in inches, from a number or from text such as "32mm", "3,5 CM" or '3 1/8"'."""
    length = _parse(_tidy(value), value) if isinstance(value, str) else finite(value)
    if not abs(length) <= LONGEST:
        raise SceneError(f"{value!r:.30} is beyond the limit of {LONGEST:,.0f} inches")
    return length


def _tidy(text: str) -> str:
    # A space before a one-character fraction keeps 3½ from turning into 31/2.
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text.translate(_LOOKALIKES))
    return unicodedata.normalize("NFKC", spaced).translate(_LOOKALIKES).strip().lower()


def _parse(text: str, typed: str) -> float:
    if len(text) <= 40 and (both := _FEET_AND_INCHES.fullmatch(text)):
        return _parse(both[1], typed) + _parse(both[2], typed)
    match = _LENGTH.fullmatch(text) if len(text) <= 40 else None
    if not match or (match["under"] and not int(match["under"])):
        advice = 'Write a number of inches, or text such as "32mm" or "3 1/8in"'
        raise SceneError(f"{typed!r:.50} is not a length. {advice}")
    if match["unit"] and match["unit"] not in PER_INCH:
        raise SceneError(f"{typed!r} has an unknown unit. Choose from: in, ft, mm, cm, m")
    if match["decimal"] is None:
        amount = int(match["whole"] or 0) + int(match["over"]) / int(match["under"])
    elif re.fullmatch(r"[1-9]\d{0,2},\d{3}", match["decimal"]) and match["unit"].startswith(("mm", "milli")):
        raise SceneError(f"in {typed!r} the comma could mark thousands or decimals. Leave it out, or use a point")
    else:
        amount = float(match["decimal"].replace(",", "."))
    return math.copysign(amount, -1 if match["sign"] == "-" else 1) / PER_INCH[match["unit"] or "in"]


def tidy_number(value: float) -> float | int:
    """The number without a trailing .0, or the noise that arithmetic leaves in the last digits."""
    rounded = round(value, 9)
    return int(rounded) if rounded == int(rounded) else rounded


def in_unit_of(example: str, length: float) -> str | float:
    """A length written in the same unit as `example`, or as a number if that is not a length with a unit."""
    match = _LENGTH.fullmatch(_tidy(example))
    if not match or match["unit"] not in PER_INCH:
        return tidy_number(length)
    amount = f"{length * PER_INCH[match['unit']]:.10f}".rstrip("0").rstrip(".")
    return f"{amount}{' ' if len(match['unit']) > 2 else ''}{match['unit']}"


def base_text(length: float) -> str | float:
    """A length as a file gives a base: in millimetres where they are whole, as bases are sold, else in inches."""
    millimetres = length * PER_INCH["mm"]
    return f"{round(millimetres)}mm" if abs(millimetres - round(millimetres)) < 1e-9 else tidy_number(length)
