"""The book's figures and section names, and the points that it leaves open."""

from ...rules.base_contact import OVERLAPS, woods_rule
from ...scene import Schema
from ...scene.named_rule import RuleWords
from ...scene.units import MM_PER_INCH

BOARD = "1.3 The Game Board"
COMMAND = "1.4A Command Radius"
SIGHT = "1.7 Line of Sight"
COVER = "5.2A In Cover and Obscured"
ENGAGEMENT = "5.3 Engagement Zone"
ATTACKS = "5.4 Attack Procedure"
INDIRECT = "5.8 Special Weapon Attributes: Indirect"

OBSCURING = ("hiding", "smoke", "shroud")
DEPLOYMENT_INCHES = 12.0
ENGAGEMENT_INCHES = 1.0
MARKER_RADIUS = 15 / MM_PER_INCH
USUAL_BLAST = 1.0
PUSH_INCHES = 2.0
# The move of an assault or a storm action.
SHORT_MOVE = 3.0
# Sizes are whole millimetres, so bases typed in inches are the same size if they are this near.
SAME_SIZE = 0.005

OBSCURING_NEEDS = woods_rule("obscuring_needs", "unit", "obscuring terrain", "it", default=OVERLAPS)

TOKENS = ("concussion", "infest", "marker", "rend", "suppression")
MODIFIERS = (*TOKENS, "armor-piercing", "impact", "precise")

RULE_WORDS = RuleWords(
    figures=(
        *("move", "move-penalty", "evade", "armor", "range", "blast", "accuracy", "re-rolls", "result"),
        *("damage", "damage-taken", "actions", "command", "orders", "asset-points", "pkp"),
    ),
    switches=(
        *MODIFIERS,
        *("dodge", "resist", "riposte", "assassinate", "indirect", "rapid-fire", "slow", "breaching"),
        *("assault", "storm", "canceled", "on-a-mission"),
    ),
    modifiers=("cover", "obscured", "target-engaged"),
    circumstances=("shooting", "fighting", "shot-at", "fought", "move", "attack", "interact", "order", "ability"),
    moments=("upkeep", "declares", "interacts", "victory-phase"),
    tags=("melee", "officer", "infantry", "unique", "contractor", "slots"),
    tag_starts=("faction-", "unique-", "[", "slot-", "symbol-"),
)

SCHEMA = Schema(
    name="breachstorm",
    title="Breachstorm",
    board=(36.0, 36.0),
    base=30 / MM_PER_INCH,
    height=1.4,
    stats={"move": "length", "evade": "number", "health": "number", "command_radius": "length"},
    weapon_keys={"range": "length", "accuracy": "number", "hits": "pairs", "blast": "length"},
    house_rules=(OBSCURING_NEEDS,),
    is_flat=True,
    rule_words=RULE_WORDS,
)
