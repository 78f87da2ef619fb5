"""Which tables a benchmark is run on."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import tabletop
from tabletop import bundled

from .tables import dense_table, plain_table

Named = Annotated[list[str] | None, typer.Argument(help="Files or bundled maps.")]


def named_or_bundled(names: Named) -> list[tabletop.Scene]:
    return [tabletop.load(name) for name in names or bundled.maps()]


def named_or_built(names: Named) -> Iterator[str | Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield from names or (plain_table(Path(folder)), dense_table(Path(folder)))
