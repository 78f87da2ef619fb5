"""A hand-written scene that uses every kind of thing."""

import trimesh

import tabletop

EVERYTHING = """\
# Last night's argument
format = 1
name = "Refinery"
rules = "star-breach"
allies = [["red", "green"]]

[house_rules]
short_storeys_count = true

[[terrain]]
id = "bunker"
box = [6, 4, 3]  # measured twice
at = [18, 18]
turn = 30

[[terrain]]
id = "fog"
cylinder = ["10cm", 6]
at = [9, 27]
traits = ["smoke"]

[[terrain]]
id = "rubble"
outline = [[24, 6], [30, 6], [28, 11]]
height = 0.6
traits = ["low"]

[[terrain]]
id = "facade"
wall = [[2, 10], [14, 10]]
height = 3
openings = [{ along = 3, width = 1, sill = 1, height = 1 }]

[[terrain]]
id = "ruin"
mesh = "prints/ruin.stl"
units = "mm"
at = [28, 28]

[[zone]]
id = "red-start"
kind = "deployment"
team = "red"
outline = [[0, 0], [36, 0], [36, 3], [0, 3]]

[[model]]
id = "sarge"
team = "red"
at = [4, 2]  # by the corner
base = "32mm"
height = 1.4
keywords = ["veteran"]
status = ["down"]
stats = { move = 5, initiative = 5, health = 10, armor = 5 }
weapons = [{ name = "Bolt Rifle", range = 24, attacks = 1, damage = 3 }]

# The other side
[[model]]
id = "Zoë"
team = "blue"
at = ["45.72cm", "18in"]

# A friend
[[model]]
id = "bike"
team = "green"
at = [30, 2]
base = ["75mm", "42mm"]
base_shape = "oval"
turn = 45
notes = "borrowed"
"""


def loaded(folder, text):
    mesh = folder / "prints" / "ruin.stl"
    if not mesh.exists():
        mesh.parent.mkdir()
        trimesh.creation.box((50, 50, 75)).export(mesh)
    (folder / "table.toml").write_text(text, encoding="utf-8")
    return tabletop.load(folder / "table.toml")
