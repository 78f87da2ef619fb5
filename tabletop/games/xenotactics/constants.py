"""The books' figures and section names, and the points that they leave open."""

from dataclasses import replace

from ...rules.base_contact import TOUCHES, woods_rule
from ...scene import HouseRule, Scene, Schema
from ...scene.named_rule import RuleWords
from ...scene.units import MM_PER_INCH

BASE_CONTACT = "Base contact"
MEASURING = "Measuring"
SIGHT = "Line of sight"
HIDING = "Terrain: Hiding"
COVER = "Terrain: Cover"
HIGH_GROUND = "Terrain: High ground"
EXPLOSIVE = "Special terrain: Explosive"
REACTIONS = "Reactions"
FLANKING = "Flanking"
BLAST = "Weapon traits: Blast"
SPRAY = "Weapon traits: Spray"
BODYGUARD = "Abilities: Bodyguard"
INVISIBILITY = "Abilities: Invisibility"
INFILTRATOR = "Abilities: Infiltrator"
SHOCK_ENTRY = "Abilities: Shock entry"
QUALITY = "Quality rolls"
STAND_UP = "Stand up"

VOLUME_HEIGHT = 2.0
HIGH_GROUND_INCHES = 2.0
# A body gives cover when it hides more than this share of the base.
COVER_SHARE = 0.05
SHORT_RANGE = 8.0
HELP_INCHES = ENTRY_INCHES = USUAL_BLAST = 3.0
EXPLOSION_INCHES = 5.0
FALL_PER_DAMAGE = 3.0
# After close combat in the first edition, and from a weapon in the second.
COMBAT_PUSH, LEAST_PUSH = 1.0, 3.0
_MOVEMENT_ABILITIES = ("climber", "flying", "pathfinder", "silicon-being")

HIDING_NEEDS = woods_rule("hiding_needs", "model", "hiding terrain", "its base", default=TOUCHES)
HIGH_GROUND_FROM = HouseRule(
    "high_ground_from",
    "What gives high ground?",
    {
        "terrain-or-height": 'a hill or high-ground piece gives high ground, as does standing 2" higher',
        "terrain": "only a hill or high-ground piece gives high ground",
        "height": 'only standing 2" higher gives high ground',
    },
)
MODELS_BLOCK = HouseRule(
    "models_block_sight",
    "Do other models block sight?",
    {False: "other models do not block sight", True: "other models' volumes block sight"},
)
FLANKING_NEEDS = HouseRule(
    "flanking_needs",
    "Flankers must be further from each other than which of their distances to the model?",
    {
        "both": "flankers must be further apart than both their distances to the model",
        "either": "flankers need only be further apart than the nearer is from the model",
    },
)
STUNNED_FLANK = HouseRule(
    "stunned_models_flank",
    "Do stunned models flank?",
    {False: "stunned models do not flank", True: "stunned models flank like any other"},
)

RULE_WORDS = RuleWords(
    figures=(
        *("move", "attack", "defence", "quality", "firepower", "damage", "range", "blast", "push", "pull"),
        *("action-points", "free-points", "safe-points", "most-actions", "quality-re-rolls"),
        *("attack-cost", "first-action-cost", "later-move-cost", "stand-up-cost", "extra-dice"),
        *("lowest-hit", "extra-hits", "attack-re-rolls", "defence-re-rolls", "targeted-within"),
        *("leap", "reaction-moves", "reaction-move"),
    ),
    switches=(
        *("flies", "falls-safely", "climbs-freely", "sure-footed", "ignores-hazards", "sneaks", "special-move"),
        *("may-wait", "deploys-anywhere", "drops-in", "infiltrates", "if-next", "acts-next", "one-track"),
        *("reflects", "regenerates", "shares-reactions", "one-attack-reaction", "moves-and-attacks", "no-reaction"),
        *("once-an-activation", "may-reload", "one-attack", "offhand-attack", "again-if-it-pins", "no-attack"),
        *("strikes-first", "is-silent", "works-when-reacting", "unlimited-range", "sprays"),
        *("rolls-ones", "lowest-die-only", "re-rolls-ones", "re-rolls-hits"),
        *("cannot-kill", "spares-friends", "wounds-stun", "stuns-wound", "shielded", "hit-points"),
        *(
            "disintegrates",
            "always-pinned",
            "takes-hits",
            "shields-neighbours",
            "even-when-stunned",
            "fades-at-a-touch",
        ),
    ),
    modifiers=("cover", "high-ground"),
    circumstances=("shooting", "fighting", "reacting", "shot-at", "fought", "duel", "close", "far"),
    moments=("mustering", "turn-begins", "declares", "laid-low"),
    tags=("melee", "hivemind-master", "psionic"),
    die=10,
)

SECOND = Schema(
    name="xenotactics-2",
    title="Xenotactics 2.4",
    board=(48.0, 36.0),
    base=25 / MM_PER_INCH,
    height=1.4,
    stats={"move": "length", "attack": "number", "defence": "number", "quality": "number", "health": "number"},
    weapon_keys={"firepower": "number", "damage": "number", "range": "length", "blast": "length"},
    keywords=("invisibility", "shock-entry", "bodyguard", "infiltrator", *_MOVEMENT_ABILITIES),
    house_rules=(HIDING_NEEDS, HIGH_GROUND_FROM, FLANKING_NEEDS, STUNNED_FLANK),
    rule_words=RULE_WORDS,
)
FIRST = replace(
    SECOND,
    name="xenotactics-0.9",
    title="Xenotactics 0.9.8",
    keywords=("invisibility", "shock-entry", *_MOVEMENT_ABILITIES),
    house_rules=(HIDING_NEEDS, HIGH_GROUND_FROM, MODELS_BLOCK),
)


def is_first(scene: Scene) -> bool:
    """Whether the scene is judged under the first edition, 0.9.8."""
    return scene.rules == FIRST.name
