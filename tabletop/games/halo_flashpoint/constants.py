"""The book's figures and section names, and the points that it leaves open."""

from ...scene import HouseRule, Schema
from ...scene.board import USUAL_CUBE
from ...scene.units import MM_PER_INCH

ACTIONS = "Actions"
SHOOT = "Shoot"
PARTIAL_CUBES = "Advance: Partial cubes"
CAMOUFLAGE_ABILITY = "Abilities: Active camouflage"
BLAST = "Abilities: Blast"
EXPLOSIVE = "Abilities: Explosive"
GRENADE = "Abilities: Grenade"
CAMOUFLAGE_ITEM = "Items: Active camouflage"
SHROUD = "Items: Shroud screen"
THREAT_SENSOR = "Items: Threat sensor"

# Shares of a model's height.
EYE_HEIGHT = 0.9
LYING_HEIGHT = 0.35
GRENADE_RANGE = 3
MOST_GRAVITY_DICE = 5

# Statuses. The last five come from items.
PINNED, CROUCHED, DEPLETED = "pinned", "crouched", "shields-depleted"
CAMOUFLAGED, SENSING = "camouflaged", "threat-sensor"
THRUSTER, GRAPPLE, AMMO = "thruster", "grappleshot", "explosive-ammo"

PINNED_LIE_FLAT = HouseRule(
    "pinned_models_lie_flat",
    "Is a pinned model lower?",
    {False: "a pinned model keeps its standing height", True: "a pinned model is 35% of its standing height"},
)

SCHEMA = Schema(
    name="halo-flashpoint",
    title="Halo: Flashpoint",
    board=(8 * USUAL_CUBE, 8 * USUAL_CUBE),
    base=32 / MM_PER_INCH,
    height=1.6,
    stats={
        "speed": "pair",
        **dict.fromkeys(("ranged", "fight", "survive", "armour", "health", "shields"), "number"),
    },
    weapon_keys={"range": "number", "ap": "number"},
    keywords=("active-camouflage", "flight", "jump-pack"),
    house_rules=(PINNED_LIE_FLAT,),
    cube=USUAL_CUBE,
)
