"""What each action does and spends, in a line."""

from types import MappingProxyType

DESCRIPTIONS = MappingProxyType(
    {
        "activate": "Gives the unit its tokens. It activates once in a round.",
        "move": "Moves up to its move. Spends 1 action token.",
        "attack": "Attacks with one weapon. Spends 1 action token.",
        "assault": "Makes a short move, and then a melee attack. Spends 1 action token, once in a round.",
        "storm": "Makes a short move, and then a ranged attack. Spends 1 action token, once in a round.",
        "furious-attack": "Makes a melee attack. Spends 1 fury.",
        "furious-assault": "Makes a short move, and then a melee attack. Spends 1 fury.",
        "interact": "Works on an objective or a template that it touches. Spends 1 action token, once in a round.",
        "command": "Activates a unit in its command radius now, with extra action tokens. Spends 1 order token.",
        "call-in-support": "Gains an asset point. Spends 1 order token, once in a round.",
        "adrenaline-rush": "Pushes the unit a short way. Spends 1 of the team's asset points.",
        "enhancement": "Switches it on or off. It is free.",
        "end-activation": "Gives up any tokens left.",
        "end-round": "Looks for a winner, and begins the next round.",
        "place-terrain": "Puts that template on the table, and hands the draft to the other player.",
        "discard": "Ends the draft.",
    }
)
