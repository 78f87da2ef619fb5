"""Sets up a duel in a line, and plays an action in another. The two stand 8" apart, or three cubes."""

from dataclasses import replace

import tabletop
from tabletop.explain.story import rolls_in
from tabletop.games import RULESETS, referee_of
from tabletop.play.game import Game
from tabletop.scene import GameState
from tabletop.scene.names import plain

from ..play import duels
from ..rosters import objections_to, parse_roster, total_of

PHASES = {"star-breach": "order dice", "breachstorm": "activation"}


def _keys(words):
    """A model's keys, from a table of them or from its keywords with commas between."""
    if isinstance(words, dict):
        return words | _keys(words.get("keywords", ""))
    return {"keywords": [each.strip() for each in words.split(",") if each.strip()]}


class Book:
    def __init__(self, rules):
        self.rules = rules

    def duel(self, a="", b="", *others, traits="", gun=None, **keys):
        gun = (gun or {}) | ({"traits": _keys(traits)["keywords"]} if traits else {})
        return duels.duel(self.rules, *others, a=_keys(a), b=_keys(b), gun=gun, **keys)

    def friend(self, words="", at=(4.5, 13.5), id="c", team="red"):
        """By default a friend of "a", 2" from it."""
        return duels.soldier(self.rules, id, *at, **_keys(words) | {"team": team})

    def foe(self, words="", at=(13.5, 13.5), id="d"):
        """By default a friend of "b", 2" from it."""
        return self.friend(words, at, id, "blue")

    def roster(self, faction, *models):
        """Each model is a profile's name, or the keys of a [[model]] as text."""
        tables = (each if "=" in each else f'profile = "{each}"' for each in models)
        head = f'rules = "{self.rules}"\n' + f'faction = "{faction}"\n' * bool(faction)
        return parse_roster(head + "".join(f"[[model]]\n{each}\n" for each in tables), "Force")

    def objections(self, faction, *models):
        return " ".join(objections_to(self.roster(faction, *models)))

    def cost(self, faction, *models):
        return total_of(self.roster(faction, *models))


def odds(scene, mode=None, weapon=None, by="a", at="b"):
    return tabletop.attack_odds(scene, by, at, weapon, mode=mode)


def figure(scene, name, mode=None, weapon=None, by="a", at="b"):
    """The total of one of the attack's figures."""
    scene = getattr(scene, "shown", scene)
    return sum(each.amount for each in odds(scene, mode, weapon, by, at).modifiers if each.figure == name)


def begun(scene, turn="red", round=1, phase=None, **state):
    """A game under way at that team's turn, in which the test types in the dice."""
    turns = RULESETS[scene.rules].turns
    teams = tuple(dict.fromkeys(each.team for each in scene.everyone))
    tallies = {team: dict.fromkeys(turns.team_counters, 0) | state.pop(team, {}) for team in teams}
    phase = phase or PHASES.get(scene.rules, "activations")
    game = GameState(1, teams, 0, True, round, phase, turn, counters=dict(turns.counters), team_counters=tallies)
    return Game(replace(scene, zones=Game.start(scene, 1).scene.zones, game=replace(game, **state)))


class Played:
    """What came of some actions. Each of its methods that plays returns another."""

    def __init__(self, game, asked=()):
        self.game, self.asked, self.shown = game, asked, game.shown

    def __getitem__(self, id):
        return self.shown.anyone(id)

    def do(self, action, model="a", dice="", force=False, details=None, **answers):
        """Plays an action, then answers its questions.

        `dice` are the throws in order, with commas between. Later ones show 3s, or 1s on a die with more sides.
        An answer goes to each question whose text has its name, with spaces for underscores. A tuple is used up one
        by one. Any other question gets "no", "none" or its default.
        """
        offers = (
            each
            for each in self.game.offers
            if each.model == model and plain(action) in (each.action, plain(each.text))
        )
        offer = next(each for each in offers if (details or {}).items() <= each.details.items())
        return self._answer(self.game.attempt(offer.option), dice, force, answers)

    def by_hand(self, action, model=None, *given, dice="", **answers):
        """Plays one of the players' overrides."""
        return self._answer(self.game.choose(action, model, *given), dice, False, answers)

    def _answer(self, game, dice, force, answers):
        throws, asked = [each for each in dice.split(",") if each], []
        scripts = {plain(key): [*each] if isinstance(each, tuple) else [each] * 100 for key, each in answers.items()}
        while question := game.question:
            assert force or question.kind != "force", question.text
            asked.append(question.text)
            assert len(asked) < 100, asked[-5:]
            game = game.answer(question.kind == "force" or _answer_to(question, throws, scripts))
        assert not throws, f"{throws} were never thrown"
        return Played(game, asked)

    def shown_beside(self, label):
        """What the window says of the latest action's first roll with that label."""
        rolls = rolls_in(self.game.scene, self.game.action.table.events)
        return next(each.words for each in rolls if each.label.startswith(label))

    def was_asked(self, words):
        return any(words in each for each in self.asked)

    def said(self, words):
        return any(words in line for entry in self.game.log for line in entry.lines)

    def offers(self, model="a"):
        """The texts of what the model may do now."""
        return [each.text for each in self.game.offers if each.model == model and not each.why_not]

    def stat(self, id, name):
        return self.rules_on(id).stat(name)

    def rules_on(self, id):
        return RULESETS[self.shown.rules].named.on(referee_of(self.shown), self[id])

    def tally(self, team, name):
        return self.game.state.team_counters[team].get(name, 0)

    def score(self, team):
        return self.game.points(team)

    def turn_of(self, team):
        return self.by_hand("give-the-turn", None, team)


def _suits(question, answer):
    if question.choices:
        return any(plain(each.value) == plain(str(answer)) for each in question.choices)
    return isinstance(answer, bool) == (question.kind == "yes-no") and not question.attack


def _answer_to(question, throws, scripts):
    if question.dice:
        count, sides = question.dice
        return throws.pop(0) if throws else [3 if sides <= 6 else 1] * count
    last = plain(question.text.rpartition(". ")[2].replace("?", "").replace("'", " "))
    for key, answer in scripts.items():
        if key in last and answer and _suits(question, answer[0]):
            return answer.pop(0)
    if question.kind == "yes-no":
        return False
    return next((each.value for each in question.choices if each.value in ("none", "no")), None)


def play(scene, turn="red", **state):
    return Played(begun(scene, turn, **state))


def opened(scene, dice="", **answers):
    """A new game, played up to the first choice after setting up."""
    game = Game.start(scene, 1, real_dice=True)
    return Played(game).do("begin", None, dice, **answers)
