"""A piece's traits, look and colour, as scenes and the kit both write them."""

from dataclasses import replace
from typing import Any

from ...scene import parsers as read
from ...scene.parsers import Entry, given
from ...scene.terrain import Piece
from ...scene.vocabulary import TERRAIN_LOOKS, TRAIT_SYNONYMS, TRAITS

STYLE_KEYS = ("traits", "look", "colour")


def styled(piece: Piece, entry: Entry) -> Piece:
    """What the entry leaves out stays as it is."""
    words = entry.optional("traits", read.list_of(read.one_of(TRAITS, "trait")), piece.traits)
    return replace(
        piece,
        traits=tuple(dict.fromkeys(TRAIT_SYNONYMS.get(word, word) for word in words)),
        look=entry.optional("look", read.one_of(TERRAIN_LOOKS, "look"), piece.look),
        colour=entry.optional("colour", read.colour, piece.colour),
    )


def style_table(piece: Piece) -> dict[str, Any]:
    return given({"traits": piece.traits, "look": piece.look, "colour": piece.colour})
