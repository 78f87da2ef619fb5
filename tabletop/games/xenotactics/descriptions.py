"""What each action does and spends, in a line."""

from types import MappingProxyType

DESCRIPTIONS = MappingProxyType(
    {
        "activate": "Gives it its action points. Each one spent is rolled for, and two failures end the turn.",
        "move": "Moves up to its move. Enemies that see it may react. Spends 1 action point.",
        "fly": "Flies over terrain. Enemies that see it may react. Spends 2 action points.",
        "sneak": "Moves without drawing a first reaction from those that see it. Spends 1 action point.",
        "leap": "Leaps in a straight line. Spends 1 action point.",
        "attack-and-move": "Attacks with a light weapon, and moves. Spends 1 action point.",
        "climb": "Climbs further than one move allows. Spends 1 action point for each move's worth.",
        "attack": "Attacks an enemy. Those that see it may react. Spends 1 action point, or more with some weapons.",
        "free-attack": "Makes the further attack that its weapon gives. It is free.",
        "attack-terrain": "Attacks a piece that can break or explode. Spends 1 action point.",
        "stand-up": "Gets back on its feet. Spends the action points shown.",
        "capture": "Takes out a stunned enemy that it touches. Spends 2 action points.",
        "use-door": "Opens or closes a door that it touches. Spends 1 action point.",
        "special-action": "Does something that the players agree on. Spends 1 to 3 action points.",
        "mission": "Does that for the mission. Spends the action points shown.",
        "lay-smoke": "Lays smoke that hides whoever is behind it. Spends the action points shown.",
        "enter": "Comes onto the table. Spends the action points shown.",
        "end-activation": "Gives up any action points left, and rolls quality for those spent.",
        "pass": "Ends the turn, and names the enemy that must activate first.",
        "retreat": "Concedes the game.",
    }
)
