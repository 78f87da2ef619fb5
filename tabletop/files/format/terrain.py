"""A [[terrain]] table, to and from a `Piece`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ...scene import Piece, SceneError, Schema, reading
from ...scene import parsers as read
from ...scene.limits import Allowance, within_limits
from ...scene.parsers import Entry, given
from ...scene.positions import position
from ...scene.shape_keys import factors, keys_of, kind_given, scale_table
from ...scene.shape_scaling import scaled_design
from ...scene.shapes import EVERY_HEIGHT, Box, Compound, Design, Mesh, MeshRecipe
from ..kit import KitPiece, bundled_piece, kit_piece
from ..meshes.formats import count_triangles
from ..meshes.loader import solid_key
from .shape_and_style import KINDS, STYLE_KEYS, built, design_table, read_design, style_table, styled

# In a game where heights never matter, bodies that give none are drawn this tall.
_TEMPLATE_HEIGHT, _LOW_TEMPLATE_HEIGHT = 3.0, 0.8

_KINDS = {**KINDS, "piece": ("scale",)}
_KEYS = ("id", *keys_of(_KINDS), "at", "turn", *STYLE_KEYS, "open", "breached_for", "paired_with", "notes")


class UnbuiltPiece(NamedTuple):
    """A piece that is read but not built, so that a scene beyond the limits can be refused first."""

    piece: Piece  # with any shape
    design: Design


def read_piece(table: object, spare_id: str, folder: Path, schema: Schema | None = None) -> Piece:
    piece, design = read_draft(table, spare_id, folder, schema)
    return replace(piece, shape=built(design))


def read_draft(
    table: object, spare_id: str, folder: Path, schema: Schema | None = None, kit: Callable[[str], KitPiece] = kit_piece
) -> UnbuiltPiece:
    entry = Entry(table, _KEYS)
    if kind_given(entry, _KINDS) == "piece":
        piece = styled(entry.required("piece", lambda value: kit(read.name(value))).piece, entry)
        design = entry.optional("scale", lambda value: scaled_design(piece.shape, factors(value)), piece.shape)
    else:
        # The traits come first, since they decide what a missing height means.
        piece = styled(Piece("", Box(1, 1, 1)), entry)
        design = read_design(entry, folder, _usual_height(piece, schema))
    if "open" in entry and not piece.has("door", "hatch"):
        raise SceneError('open goes only with the trait "door" or "hatch"')
    if "paired_with" in entry and not piece.has("portal"):
        raise SceneError('paired_with goes only with the trait "portal"')
    piece = replace(
        piece,
        id=entry.optional("id", read.name, spare_id),
        at=entry.optional("at", position, (0.0, 0.0, 0.0)),
        turn=entry.optional("turn", read.angle, 0.0),
        is_open=entry.optional("open", read.flag, False),
        breached_for=entry.optional("breached_for", read.list_of(read.name), ()),
        paired_with=entry.optional("paired_with", read.name, None),
        notes=entry.optional("notes", read.text, ""),
    )
    return UnbuiltPiece(piece, design)


def build_all(drafts: Iterable[UnbuiltPiece]) -> tuple[Piece, ...]:
    """The drafts as pieces. Nothing is built until all are known to be within the limits."""
    allowance, counted = Allowance(), []
    for draft in drafts:
        with reading(f"terrain {draft.piece.id!r}"):
            if isinstance(draft.design, Mesh) or not isinstance(draft.design, MeshRecipe):
                allowance.take(draft.design)
            else:
                with reading("mesh"):
                    triangles, key = count_triangles(draft.design.file), solid_key(draft.design)
                allowance.take_triangles(key, triangles, is_mesh=True)
        counted.append(draft)
    return within_limits(map(_built_by_name, counted))


def _built_by_name(draft: UnbuiltPiece) -> Piece:
    with reading(f"terrain {draft.piece.id!r}"):
        return replace(draft.piece, shape=built(draft.design))


def _usual_height(piece: Piece, schema: Schema | None) -> float | None:
    if not piece.is_body:
        return EVERY_HEIGHT
    if schema and schema.is_flat:
        return _LOW_TEMPLATE_HEIGHT if piece.has("low") else _TEMPLATE_HEIGHT
    return None


def piece_table(piece: Piece, folder: Path, for_others: bool = False) -> dict[str, Any]:
    """The piece's [[terrain]] table. It names the kit's piece only where that means this shape on any machine."""
    stock = _stock_of(piece)
    if stock is None or (stock.is_stand_in and (for_others or kit_piece(stock.name).is_own)):
        shape, style = design_table(piece.shape, folder), style_table(piece)
    else:
        usual = style_table(stock.piece)
        shape = {"piece": stock.name, **scale_table(piece.shape)}
        style = {"traits": piece.traits} if piece.traits or stock.piece.traits else {}
        style |= {key: value for key, value in style_table(piece).items() if value != usual.get(key)}
    placement = given({"at": any(piece.at) and (piece.at if piece.at[2] else piece.at[:2]), "turn": piece.turn})
    state = {"open": piece.is_open, "breached_for": piece.breached_for, "paired_with": piece.paired_with}
    return {"id": piece.id, **shape, **placement, **style, **given(state | {"notes": piece.notes})}


def _stock_of(piece: Piece) -> KitPiece | None:
    """The bundled piece that it still is, scaled or not."""
    stock = bundled_piece(piece.kit) if piece.kit else None
    unscaled = Compound(piece.shape.parts) if isinstance(piece.shape, Compound) else piece.shape
    return stock if stock and stock.piece.shape == unscaled else None
