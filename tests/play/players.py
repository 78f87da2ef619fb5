"""Players who know no game: they see only choices and questions, as the window does."""

import json
import math
import random

import tabletop
from tabletop.play.game import Game
from tabletop.play.steps import Step
from tabletop.scene.history import History

from ..tables import box, model, table

PROFILES = {
    "star-breach": [
        {
            "stats": {"move": 5, "initiative": 5, "health": 10, "armor": 3},
            "keywords": ["alpha", "psychic", "school of disorder"],
            "weapons": [{"name": "Rifle", "range": 24, "attacks": 1, "damage": 3}],
        },
        {
            "stats": {"move": 6, "initiative": 4, "health": 8, "armor": 2},
            "keywords": ["specialist", "mech"],
            "weapons": [
                {"name": "Cannon", "range": 24, "attacks": 2, "damage": 4, "traits": ["AoE"]},
                {"name": "Claw", "damage": 5, "traits": ["melee", "close combat 2"]},
            ],
        },
        {
            "stats": {"move": 5, "initiative": 3, "health": 8, "armor": 2},
            "weapons": [
                {"name": "Rifle", "range": 24, "attacks": 1, "damage": 3},
                {"name": "Smoke", "range": 12, "traits": ["grenade", "smoke"]},
            ],
        },
    ],
    **{
        edition: [
            {"stats": {"move": 5, "attack": 7, "defence": 3, "quality": 6, "health": health}, "weapons": weapons}
            for health, weapons in (
                (1, [{"name": "Rifle", "firepower": 2, "damage": 1, "traits": ["push 3"]}]),
                (2, [{"name": "Rockets", "firepower": 1, "damage": 2, "blast": 3, "traits": ["heavy"]}]),
                (1, [{"name": "Pistol", "firepower": 1}, {"name": "Blade", "firepower": 3, "traits": ["melee"]}]),
            )
        ]
        for edition in ("xenotactics-0.9", "xenotactics-2")
    },
    "breachstorm": [
        {
            "stats": {"move": 5, "evade": 6, "health": 14, **stats},
            "keywords": keywords,
            "weapons": [{"name": "Gun", "range": 14, "accuracy": 4, "hits": [[2, 6], [5, 10], [9, 14]], **weapon}],
        }
        for stats, keywords, weapon in (
            ({"command_radius": 8}, ["officer", "armor 2"], {"traits": ["impact"]}),
            ({}, ["dodge", "storm"], {"traits": ["rapid fire", "moderate rend"]}),
            ({}, [], {"blast": 2}),
        )
    ],
    "halo-flashpoint": [
        {
            "stats": {"speed": [1, 2], "ranged": 4, "fight": 4, "survive": 6, "armour": 1, "health": 2, "shields": 1},
            "keywords": keywords,
            "weapons": [{"name": "Gun", "range": 5, "ap": 1, "traits": traits}],
        }
        for keywords, traits in (
            (["tactician 1"], ["rapid fire"]),
            ([], ["knockback"]),
            ([], ["explosive", "frag 5", "blast"]),
        )
    ],
}
BOOKS = list(PROFILES)


def battlefield(rules, teams=("red", "blue"), **keys):
    """A small table, with everyone in reserve."""
    models = [
        model(f"{team}-{number}", 0, 0, team=team, off_table="reserve", cost=20 + number, **profile)
        for team in teams
        for number, profile in enumerate(PROFILES[rules], 1)
    ]
    size = [30, 30] if rules == "breachstorm" else [18, 18]
    terrain = (
        []
        if rules == "breachstorm"
        else [box("wall", (3, 0.5, 3), (4.5, 9)), box("crate", (1, 1, 0.8), (13, 8), "low")]
    )
    return table(*terrain, *models, rules=rules, board={"size": size}, **keys)


class Player:
    """Keen to attack, and forces only what it is told to. Where it is stuck, it tries something else."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def act(self, game, may_force=False):
        """The game after one more action."""
        allowed = [each for each in game.offers if not each.why_not]
        for offer in sorted(allowed, key=lambda each: -self.random.random() * self._liking(game, each)):
            trial = game.attempt(offer.option)
            while trial.question and trial.question.kind != "force":
                trial = trial.answer(self._answer(trial, trial.question))
            if not trial.question:
                return trial
        assert may_force, f"nothing can be done: {game.prompt}"
        return self.force(game, self.random.choice(game.offers))

    def force(self, game, offer):
        game = game.attempt(offer.option)
        while game.question:
            game = game.answer(game.question.kind == "force" or self._answer(game, game.question))
        return game

    def _liking(self, game, offer):
        if offer.action in ("pass", "end-activation", "discard", "deploy", "retreat"):
            return 0.05
        return {"model": 12, "path": 4, "place": 2}.get(offer.needs, 1)

    def _answer(self, game, question):
        if question.choices:
            return self.random.choice([each for each in question.choices if not each.why_not] or question.choices).value
        if question.kind == "yes-no":
            return self.random.random() < 0.6
        if question.kind == "path":
            return self._approach(game, question)
        if question.kind == "place":
            return self._place(game.shown, question)
        if question.attack:
            return {each.key: 3 for each in question.attack.missing}
        if question.kind == "number":
            return 3 if question.default is None else None
        return 'a "note"\\' if question.kind == "text" else None

    def _approach(self, game, question):
        """The legal place that is nearest to an enemy."""
        scene = game.shown
        enemies = scene.enemies_of(scene.model(question.model)) or [scene.model(question.model)]
        places = [each["at"] for each in game.options()] or [scene.model(question.model).at]
        return min(places, key=lambda at: min(math.dist(at, each.at) for each in enemies))

    def _place(self, scene, question):
        placed = next((each for each in scene.everyone if each.id == question.model), None)
        if question.template and scene.enemies_of(placed):
            return self.random.choice(scene.enemies_of(placed)).at
        x, y = (self.random.uniform(1, side - 1) for side in (scene.board.width, scene.board.depth))
        if placed and placed.off_table:
            y = 1.5 if placed.team == scene.teams[0] else scene.board.depth - 1.5
        return [x, y]


def played(scene, seed, actions=2000):
    """Every step of a seeded game, up to its end or that many actions."""
    player, steps = Player(seed), [Game.start(scene, seed)]
    while not steps[-1].state.is_over and len(steps) <= actions:
        steps.append(player.act(steps[-1]))
    return steps


def replayed(game):
    """From the start, one action at a time, as the window steps through a game that it has opened."""
    history = History(Step.opened(game.scene), Step.before)
    for _ in game.log:
        history.undo(is_replay=True)
    return [Game.resume(step.scene) for step in (history.now, *history.undone)]


def through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


def played_at_random(scene, seed, most=5000):
    """Every game on the way, and the option played in each. Attacks are favoured, so that games end."""
    dice, games, played = random.Random(seed), [tabletop.start_game(scene, seed)], []
    while games[-1].result is None and len(played) < most:
        options = through_json(games[-1].options())
        weights = [10 if each.get("action") in ("attack", "shoot", "fire") else 1 for each in options]
        played += dice.choices(options, weights)
        games.append(games[-1].play(played[-1]))
    return games, played
