"""The book's figures and section names, and the points that it leaves open."""

from ...scene import HouseRule, Schema
from ...scene.board import USUAL_CUBE
from ...scene.named_rule import RuleWords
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

WEAPON_DROPS = HouseRule(
    "weapon_drops",
    "Do weapons drop on a table that has no weapon-drop markers?",
    {
        False: "weapons drop only at the table's own markers",
        True: "four sample drop points are added if there are none",
    },
)
RECON = HouseRule(
    "recon_test",
    "Is the advanced scenario set-up used?",
    {False: "a roll-off picks the starting player", True: "a recon test does, with its effects"},
)
DRAFTING = HouseRule(
    "drafting",
    "Are the fireteams drafted?",
    {False: "each player brings a fireteam", True: "the players take turns to pick from all the models"},
)

RULE_WORDS = RuleWords(
    figures=(
        *("ranged", "fight", "survive", "armour", "shields", "energy-shield", "barrier", "advance", "sprint"),
        *("range", "ap", "dice", "survive-dice", "re-rolls", "headshots", "clear-shot", "charge"),
        *("lethal", "depleter", "strength", "uses", "kills", "command-dice", "items", "pick-ups", "objects"),
    ),
    switches=(
        *("explosive", "grenade", "blast", "throws", "sticky", "knockback", "suppression", "overheats"),
        *("long", "lunge", "rapid-fire", "sniper-scope", "fast-transition", "laden", "horde", "blends-in"),
        *("never-pinned", "never-crouches", "keeps-crouching", "treats", "flies", "jumps", "falls-safely"),
        "lost-to-a-wound",
    ),
    modifiers=("clear-shot", "high-ground", "attacker-crouched", "target-crouched", "friendly-fire"),
    circumstances=(
        *("shooting", "blaze-away", "sniping", "snapshot", "fighting", "charging", "exploding"),
        *("shot-at", "fought", "caught"),
    ),
    moments=("shot-is-over",),
    tags=("melee", "legend"),
    tag_starts=("faction-",),
    die=8,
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
    house_rules=(PINNED_LIE_FLAT, WEAPON_DROPS, RECON, DRAFTING),
    rule_words=RULE_WORDS,
    cube=USUAL_CUBE,
)
