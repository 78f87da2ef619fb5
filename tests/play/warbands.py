"""Games between random forces from the books' own lists, played by a player who knows no game."""

import random

from tabletop.files.rosters import roster_edits
from tabletop.files.rosters.catalogue import factions_of
from tabletop.games import RULESETS
from tabletop.planning.scenarios import with_scenario
from tabletop.play.game import Game
from tabletop.rules.muster import mustered
from tabletop.scene.vocabulary import COLOURS

from ..tables import box, table
from .players import Player

FACTIONS = [(rules, faction.name) for rules, ruleset in RULESETS.items() for faction in factions_of(ruleset.schema)]


def random_roster(rules, faction, dice, size=3):
    """Legal or not. Where the lists sell no rules, as in Halo, its models are given some."""
    ruleset = RULESETS[rules]
    roster = roster_edits.new_roster(ruleset.schema, faction)
    offer, named = roster_edits.on_offer(roster), ruleset.named.read(ruleset.schema)
    abilities, traits = (
        [rule.keywords[0] for rule in named if rule.kind in kinds and rule.keywords and offer.is_sample]
        for kinds in (("ability", "defence"), ("weapon-trait",))
    )
    for index in range(size):
        roster = roster_edits.added(roster, dice.choice(offer.profiles).name)
        for kind, listed in (("weapons", offer.arms), ("gear", offer.gear)):
            for item in dice.sample(listed, min(len(listed), 2)):
                roster = roster_edits.given_item(roster, index, kind, item.name)
        if offer.is_sample:
            gun = dice.choice(offer.arms).weapon
            odd = {"name": "Odd gun", **gun.figures, "traits": [*gun.traits, *dice.sample(traits, 2)]}
            roster = roster_edits.given_item(roster, index, "weapons", odd)
            roster = roster_edits.given_item(
                roster, index, "gear", {"name": "Odd", "keywords": dice.sample(abilities, 3)}
            )
    return roster


def game_of(rules, faction, seed, actions):
    """That faction against random others, in a random scenario, after that many actions or at its end."""
    dice, ruleset = random.Random(f"{faction} {seed}"), RULESETS[rules]
    scenario = dice.choice(ruleset.setup.scenarios)
    house_rules = {rule.name: dice.choice([*rule.choices]) for rule in ruleset.schema.house_rules}
    terrain = (
        box("wall", (3, 0.5, 3), (7.5, 12), "destructible"),
        box("drum", (1, 1, 0.8), (16, 11), "low", "explosive"),
    )
    size = 36 if scenario.players > 2 or ruleset.schema.is_flat else 24
    scene = with_scenario(
        table(*terrain, rules=rules, board={"size": [size, size]}, house_rules=house_rules), scenario.name
    )
    rivals = [dice.choice(factions_of(ruleset.schema)).name for _ in range(scenario.players - 1)]
    for team, name in zip(COLOURS, (faction, *rivals), strict=False):
        scene = mustered(scene, random_roster(rules, name, dice), team, ruleset, in_reserve=True)
    game, player = Game.start(scene, seed), Player(seed)
    while not game.state.is_over and len(game.log) < actions:
        game = player.act(game, may_force=True)
    return game
