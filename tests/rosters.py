"""Rosters under their own games, as the window hands them over."""

from tabletop.files.rosters import roster_edits, roster_file
from tabletop.games import RULESETS, schemas
from tabletop.rules import costing, muster


def new_roster(rules, faction=None):
    return roster_edits.new_roster(RULESETS[rules].schema, faction, RULESETS[rules].costing.usual_limit)


def parse_roster(text, name):
    return roster_file.parse_roster(text, name, schemas())


def read_roster(path):
    return roster_file.read_roster(path, schemas())


def total_of(roster):
    return RULESETS[roster.rules].costing.spent_on(roster)


def objections_to(roster):
    return costing.objections_to(roster, RULESETS[roster.rules].costing)


def mustered(scene, roster, team):
    return muster.mustered(scene, roster, team, RULESETS[roster.rules])
