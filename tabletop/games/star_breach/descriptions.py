"""What each action does and spends, in a line."""

from types import MappingProxyType

DESCRIPTIONS = MappingProxyType(
    {
        "advance": "Moves at its own pace, and may then fire at -1. Spends its order die.",
        "run": "Moves twice as far, with no shot and no special action this turn. Spends its order die.",
        "fire": "Shoots without moving, or casts a power. Spends its order die.",
        "cover-fire": "Shoots at -2 at everyone near a point, and forces down those hit. Spends its order die.",
        "assault": "Closes with an enemy, who may fire first, and fights. Spends its order die or its special action.",
        "down": "Takes cover where it is, for +2 to dodge. Spends its order die.",
        "mend": "Heals a die's worth of wounds. Spends its order die or its special action.",
        "focus-fire": "Shoots, ignoring the target's cover and its being down. Spends its special action.",
        "ambush": "Goes down, and may strike at an enemy that moves in its sight. Spends its special action.",
        "destroy-an-egg": "Destroys an egg. Spends its order die.",
        "kill-the-pilot": "Denies the enemy the rescue, for 15 points. Spends its order die or its special action.",
        "pass": "Gives up the rest of the warband's special actions this turn.",
        "look-at-secret": "Shows it to whoever is at the screen. It is free.",
    }
)
