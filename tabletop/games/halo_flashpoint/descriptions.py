"""What each action does and spends, in a line."""

from types import MappingProxyType

DESCRIPTIONS = MappingProxyType(
    {
        "activate": "Gives it two short actions, or one long. It activates once in a round.",
        "respawn": "Comes back onto the board. Spends a short action.",
        "stand-up": "Is no longer pinned. Spends a short action.",
        "advance": "Moves at its slower speed. Entering an enemy's cube starts an assault. Spends a short action.",
        "sprint": "Moves at its faster speed. Spends a long action.",
        "shoot": "Shoots one weapon. Spends a short action, or a long one with some weapons.",
        "assault": "Fights an enemy in its cube. Spends a long action.",
        "crouch": "Gains a die to shoot and to survive, until it moves. Spends a short action.",
        "crouch-elsewhere": "Shifts within its cube, and crouches. Spends a short action.",
        "auxiliary-action": "Treats a wound if it can, or does what the players agree on. Spends a short action.",
        "free-advance": "Moves one cube. Spends one of the team's command dice.",
        "free-shot": "Shoots one weapon. Spends one of the team's command dice.",
        "free-assault": "Fights an enemy in its cube. Spends one of the team's command dice.",
        "use-item": "Uses the item, which may use it up.",
        "grapple": "Moves on its grapple.",
        "grapple-something": "Pulls something over with its grapple.",
        "translocate": "Goes back to where its translocator was switched on.",
        "drop": "Puts down something that it carries. It is free.",
        "end-activation": "Gives up any actions left.",
        "pass": "Lets the other side activate next, without spending an activation.",
    }
)
