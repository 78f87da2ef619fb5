"""The statuses, counters and lists in which a game keeps what has happened."""

from ...scene import Model

# Each edition has its own word for a model laid on its side.
DISINTEGRATED = "disintegrated"
LYING = frozenset({"stunned", "pinned", "down", DISINTEGRATED})
ACTIVE, REACTED, STANDING_UP = "active", "reacted", "standing-up"
HIVEMIND, MASTER = "hivemind", "hivemind-master"

POINTS_LEFT, POINTS_SPENT, TURNS_PLAYED = "action points", "action points spent", "turns played"

# Lists that last for one activation
DONE, FIRED, FREE_ATTACKS = "done this activation", "fired this activation", "free attacks"
WATCHERS, SHOT_BACK, SNEAKED_PAST = "opposing the quality roll", "attacked in reaction", "sneaked past"
FORCED, SCORCHED, TO_BE_PINNED = "must activate", "hurt by its last move", "pinned if every roll succeeds"
USED, ENDS_TURN = "used this activation", "the turn ends with"
OF_AN_ACTIVATION = (
    *(DONE, FIRED, FREE_ATTACKS, WATCHERS, SHOT_BACK, SNEAKED_PAST),
    *(FORCED, SCORCHED, TO_BE_PINNED, USED, ENDS_TURN),
)
HACKED, PSIONIC = "hacked", "psionic"


def is_lying(model: Model) -> bool:
    return not LYING.isdisjoint(model.status)


def is_standing(model: Model) -> bool:
    """Whether it is on the table, and on its feet."""
    return not model.off_table and not is_lying(model)


def fired(weapon: str, target: str = "") -> str:
    """What the list `FIRED` calls a use of that weapon, or one on that target."""
    return f"{weapon} at {target}" if target else weapon
