"""The book's figures and section names, and the points that it leaves open."""

from ...scene import HouseRule, Schema
from ...scene.named_rule import RuleWords
from ...scene.units import MM_PER_INCH

SETTING_UP = "Setting up the game"
FULL_COVER = "Terrain Effects: Full Cover"
PARTIAL_COVER = "Terrain Effects: Partial Cover"
HIGH_GROUND = "Terrain Effects: High Ground"
SMOKE = "Weaponry: Smoke Grenade"
COVER_FIRE = "The order dice system: Cover Fire"
ASSAULT = "The order dice system: Run (Assault)"
AREA_WEAPONS = "Weapons: Area of Effect Weapon"
GRENADES = "Weapons: Grenade"
LINE_GUN = "Weaponry: Line Gun"
RANGED_ATTACKS = "Ranged Attacks"
CLOSE_COMBAT = "Close Combat"

SMOKY = ("smoke", "shroud")
DEPLOYMENT_INCHES = 3.0
# The push or step that ends a close combat.
BREAK_INCHES = 2.0
AREA_RADIUS = 2.0
GRENADE_RANGE, LOB_HEIGHT, SMOKE_HEIGHT = 12.0, 3.0, 6.0
LINE_GUN_RANGE, LINE_GUN_WIDTH = 24.0, 4.0
# A gun is held at this share of its bearer's height.
GUN_HEIGHT = 0.6
HARMFUL_FALL = 4.0
HIGH_GROUND_INCHES = 3.0
# Printed storeys are often 75mm, just short of high ground.
NEAR_MISS = 0.25
# Partial cover needs more than this share of the body hidden, not counting the lowest part.
COVER_SHARE = 0.05
FEET = 0.15

MODELS_BLOCK = HouseRule(
    "models_give_full_cover",
    "Can models give full cover?",
    {False: "only terrain gives full cover", True: "other models' bodies block sight like terrain"},
)
COVER_FROM = HouseRule(
    "cover_judged_from",
    "Where is partial cover judged from?",
    {
        "best-point": "the shooter picks its best single point to judge cover from",
        "head": "cover is judged from the top of the shooter's head",
    },
)
SHORT_STOREYS = HouseRule(
    "short_storeys_count",
    "Is a 75mm storey high ground?",
    {False: 'high ground needs the full 3"', True: 'a storey less than 0.25" short of 3" is high ground'},
)

WALK_ON = HouseRule(
    "alternative_deployment",
    "Do the warbands walk on in the first turn?",
    {False: "warbands deploy before the first turn", True: "soldiers walk or run on from their edge in the first turn"},
)

RULE_WORDS = RuleWords(
    figures=(
        *("move", "initiative", "armor", "aim", "dodge", "down-bonus", "combat", "casting", "block", "counter"),
        *("power-level", "range", "attacks", "single-target-attacks", "damage", "damage-taken", "fixed-wounds"),
        *("sure-wounds", "mend", "orders", "followers", "special-actions", "skill-radius", "worth"),
    ),
    switches=(
        *("flight", "surefooted", "climbs-anything", "falls-safely", "assaults-freely", "no-free-moves", "big-base"),
        *("cannot-shoot", "cannot-mend", "must-go-down", "only-runs", "stays-up", "special-action", "never-winded"),
        *("treats-soldiers", "treats-mechs", "leads-the-hive", "takes-relics"),
        *("no-cover", "hidden", "never-targeted", "cannot-be-hit", "dodges-with-move", "flat-damage", "halves-damage"),
        *("escapes", "shares-damage", "survives", "disengages"),
        *("never-walking-wounded", "never-malfunctions", "weapons-malfunction"),
        *("no-attack", "no-damage", "no-cover-fire", "cannot-focus", "always-half-range", "spotted-fire"),
        *("ignores-armor", "lays-smoke", "sweeps-a-line"),
        *("sure-cast", "unstoppable-cast", "second-try", "may-block", "cannot-counter", "borrows-schools"),
    ),
    modifiers=("partial-cover", "down", "dodge-bonuses", "moved-first", "answering-an-assault", "lost-the-last-round"),
    circumstances=(
        *("shooting", "shot-at", "close-combat", "combat-begins", "casting", "dodging", "acting", "wounding", "2d6"),
        *("fire", "advance", "cover-fire", "focus-fire", "defensive-fire", "run", "assault", "down", "mend", "ambush"),
    ),
    moments=(
        *("filling-the-bag", "drawing", "drawn", "given-a-die", "goes-down", "mending", "has-fired", "released"),
        *("targeted", "aiming", "damaged", "dying", "loses-a-round", "cast", "fails", "countering"),
    ),
    tags=(
        "specialist",
        "psychic",
        "unique",
        "creature",
        "melee",
        "peacetime",
        "wartime",
        "first-mate",
        "looper",
        "one-per-warband",
    ),
)

SCHEMA = Schema(
    name="star-breach",
    title="Star Breach",
    board=(36.0, 36.0),
    base=32 / MM_PER_INCH,
    height=1.4,
    stats={"move": "length", "initiative": "number", "health": "number", "armor": "number"},
    weapon_keys={"range": "length", "attacks": "number", "damage": "number"},
    keywords=("mech", "alpha", "creature", "jetpack", "wings", "jet-wings"),
    house_rules=(MODELS_BLOCK, COVER_FROM, SHORT_STOREYS, WALK_ON),
    rule_words=RULE_WORDS,
)
