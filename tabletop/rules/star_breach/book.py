"""The book's figures and section names, and the points that it leaves open."""

from ...scene.schema import HouseRule, Schema

SETTING_UP = "Setting up the game"
FULL_COVER = "Terrain Effects: Full Cover"
PARTIAL_COVER = "Terrain Effects: Partial Cover"
HIGH_GROUND = "Terrain Effects: High Ground"
MECHS = "Building a Warband: Mechs"
SMOKE = "Weaponry: Smoke Grenade"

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

SCHEMA = Schema(
    name="star-breach",
    title="Star Breach",
    board=(36.0, 36.0),
    base=32 / 25.4,
    height=1.4,
    stats={"move": "length", "initiative": "number", "health": "number", "armor": "number"},
    weapon_keys={"range": "length", "attacks": "number", "damage": "number"},
    keywords=("mech",),
    house_rules=(MODELS_BLOCK, COVER_FROM, SHORT_STOREYS),
)
