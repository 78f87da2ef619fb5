"""The fixed words of a scene file, which are the same for every game."""

BODY_TRAITS = ("solid", "low", "hill")
AREA_TRAITS = ("hiding", "smoke", "shroud", "difficult", "impassable", "hazardous", "rift", "portal", "area")
OTHER_TRAITS = ("cover", "high-ground", "climbable", "ladder", "hatch", "door", "explosive", "destructible")
TRAIT_SYNONYMS = {"obstructing": "solid", "wall": "solid", "obscuring": "hiding"}
TRAITS = (*BODY_TRAITS, *AREA_TRAITS, *OTHER_TRAITS, *TRAIT_SYNONYMS)

OFF_TABLE = RESERVE, KILLED, RESPAWNING, ABSENT = ("reserve", "killed", "respawning", "absent")

BASE_SHAPES = ("round", "oval", "rectangle")

# Looks and colours change how things are drawn, and never a ruling.
TERRAIN_LOOKS = ("concrete", "brick", "metal", "container", "crate", "rock", "sandbags", "grass")
MODEL_LOOKS = ("trooper", "creature", "mech")
MAT_LOOKS = ("ash", "desert", "grass", "deck", "snow")
COLOURS = {
    "red": "#d8423a",
    "blue": "#3a7fe0",
    "green": "#3fa552",
    "yellow": "#e6c234",
    "purple": "#9a5bd0",
    "orange": "#ea8430",
    "teal": "#27a7a0",
    "pink": "#ea76b0",
    "cyan": "#4cc9e6",
    "brown": "#8a5c3a",
    "white": "#e9e9e4",
    "grey": "#8b9096",
    "black": "#2c2e33",
}
