"""Builds small scenes in a line or two, so that a test reads like the table it describes."""

from dataclasses import replace
from pathlib import Path

import tomlkit

from tabletop.files.scene_reader import parse_scene
from tabletop.games import schemas


def model(id, x, y, *z, **keys):
    """On a 1" base and 1.5" tall. "a" is red and the rest are blue, unless `team` says otherwise."""
    return {"id": id, "team": "red" if id == "a" else "blue", "at": [x, y, *z], "base": 1, "height": 1.5, **keys}


def box(id, size, at, *traits, **keys):
    return {"id": id, "box": list(size), "at": list(at), "traits": list(traits), **keys}


def scene_text(*things, rules="star-breach", **keys):
    """Things with a team and a place are models; the rest are terrain."""
    models = [thing for thing in things if "team" in thing]
    terrain = [thing for thing in things if "team" not in thing]
    lists = {kind: tables for kind, tables in (("terrain", terrain), ("model", models)) if tables}
    return tomlkit.dumps({"rules": rules, **keys, **lists})


def table(*things, judged_under=None, folder=Path(), **keys):
    scene = parse_scene(scene_text(*things, **keys), folder.resolve() / "table.toml", schemas())
    return replace(scene, rules=judged_under or scene.rules)


A, B = model("a", 6, 18), model("b", 18, 18)
