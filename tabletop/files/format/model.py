"""A [[model]] table, to and from a `Model`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ...scene import Board, SceneError, Terrain, reading
from ...scene import parsers as read
from ...scene.model import SMALLEST_MODEL, USUAL_BODY, Miniature, Model, Weapon
from ...scene.parsers import Entry, Parser
from ...scene.positions import standing_point
from ...scene.schema import Schema, read_figures, read_stats
from ...scene.units import base_text, inches
from ...scene.vocabulary import BASE_SHAPES, MODEL_LOOKS, OFF_TABLE
from ..meshes.loader import up_axis, usual_up
from ..meshes.miniature import load_miniature
from ..paths import file_in, path_from
from .board import written_place

WIDEST_BASE, TALLEST = 12.0, 24.0

_KEYS = (
    *("id", "name", "team", "at", "z", "base", "base_shape", "turn", "height", "body", "eye", "look", "mesh", "up"),
    *("keywords", "status", "wounds", "stats", "weapons", "locked", "cost", "counters", "off_table", "notes"),
)
read_counters = read.table_of(read.whole)
read_off_table = read.one_of(OFF_TABLE, "reason")
# The keys that are read straight into the field of the same name: how it looks, what it is, and how it has fared.
_FIELDS: dict[str, Parser[Any]] = {
    **{"name": read.name, "look": read.one_of(MODEL_LOOKS, "look"), "turn": read.angle, "notes": read.text},
    **{"eye": read.size, "keywords": read.list_of(read.word), "cost": read.number, "locked": read.flag},
    **{"status": read.list_of(read.word), "wounds": read.count, "counters": read_counters, "off_table": read_off_table},
}


def read_model(table: object, board: Board, terrain: Terrain, schema: Schema, folder: Path = Path()) -> Model:
    entry = Entry(table, _KEYS)
    base = entry.optional("base", _base, (schema.base, schema.base))
    model = Model(
        id=entry.required("id", read.name),
        team=entry.required("team", read.name),
        at=(0.0, 0.0, 0.0),
        base=base,
        base_shape=_base_shape(entry, base),
        height=entry.optional("height", lambda value: _model_size(value, TALLEST), schema.height),
        body=entry.optional("body", _share, USUAL_BODY),
        stats=entry.optional("stats", lambda stats: read_stats(stats, schema), {}),
        weapons=entry.optional("weapons", read.list_of(lambda weapon: read_weapon(weapon, schema), 100), ()),
        **entry.parsed(_FIELDS),
        miniature=_miniature(entry, folder),
    )
    if model.eye is not None and model.eye > model.height:
        raise SceneError(f'eye: {model.eye:g}" is above the top of its head, at {model.height:g}"')
    return model if model.off_table and "at" not in entry else _placed(model, entry, board, terrain)


def _miniature(entry: Entry, folder: Path) -> Miniature | None:
    if "mesh" not in entry:
        if "up" in entry:
            raise SceneError("up goes only with mesh")
        return None
    file = entry.required("mesh", lambda value: file_in(folder, read.text(value)))
    up = entry.optional("up", up_axis, usual_up(file))
    with reading("mesh"):
        return load_miniature(file, up)


def _placed(model: Model, entry: Entry, board: Board, terrain: Terrain) -> Model:
    place = entry.required("at", lambda value: written_place(board, value))
    if "z" in entry and not isinstance(place, str):
        raise SceneError("z goes only with the name of a cube. Write at = [x, y, z]")
    x, y, z = entry.required("at", lambda value: standing_point(board, terrain, model, value))
    return replace(model, at=(x, y, entry.optional("z", inches, z)))


def _model_size(value: object, largest: float) -> float:
    length = read.size_up_to(value, largest)
    if length < SMALLEST_MODEL:
        raise SceneError(f'{value!r} is too small for a model: the least is {SMALLEST_MODEL}"')
    return length


def _base(value: object) -> tuple[float, float]:
    sides = value if isinstance(value, list) else [value, value]
    width, depth = read.exactly(lambda side: _model_size(side, WIDEST_BASE), "x", "y")(sides)
    return width, depth


def _base_shape(entry: Entry, base: tuple[float, float]) -> str:
    shape = entry.optional("base_shape", read.one_of(BASE_SHAPES, "shape"), "round")
    if shape == "round" and base[0] != base[1]:
        raise SceneError('base: with two different sizes, add base_shape = "oval" or "rectangle"')
    return shape


def _share(value: object) -> float:
    share = read.number(value)
    if not 0.2 <= share <= 1:
        raise SceneError(f"{value!r} is not a share of the base from 0.2 to 1")
    return share


def read_weapon(table: object, schema: Schema) -> Weapon:
    entry = Entry(table, ("name", *schema.weapon_keys, "traits", "notes"))
    name = entry.required("name", read.name)
    with reading(repr(name)):
        traits = entry.optional("traits", read.list_of(read.word), ())
        return Weapon(name, read_figures(entry, schema.weapon_keys), entry.optional("notes", read.text, ""), traits)


def model_table(model: Model, folder: Path = Path()) -> dict[str, Any]:
    """The model's [[model]] table, always with base, height and z, so that no later default can change a ruling."""
    is_round = model.base_shape == "round"
    unlike_fields = {
        "base_shape": not is_round and model.base_shape,
        "body": model.body != USUAL_BODY and model.body,
        "mesh": model.miniature and path_from(folder, model.miniature.file),
        "up": model.miniature and model.miniature.up,
        "stats": dict(model.stats),
        "weapons": [weapon_table(weapon) for weapon in model.weapons],
        "counters": dict(model.counters),
    }
    base = base_text(model.base[0]) if is_round else [base_text(side) for side in model.base]
    always = {"id": model.id, "team": model.team, "at": model.at, "base": base, "height": model.height}
    optional = {key: unlike_fields.get(key, vars(model).get(key)) for key in _KEYS if key not in (*always, "cost")}
    return always | read.given(optional) | ({} if model.cost is None else {"cost": model.cost})


def weapon_table(weapon: Weapon) -> dict[str, Any]:
    return {"name": weapon.name, **weapon.figures, **read.given({"traits": weapon.traits, "notes": weapon.notes})}
