"""Rosters under their own games, as the window hands them over."""

from tabletop.files.rosters import roster_edits, roster_file
from tabletop.rules.forces import costing, muster
from tabletop.rules.forces.games import COSTINGS
from tabletop.rules.games import SCHEMAS


def new_roster(rules, faction=None):
    return roster_edits.new_roster(SCHEMAS[rules], faction, COSTINGS[rules].usual_limit)


def parse_roster(text, name):
    return roster_file.parse_roster(text, name, SCHEMAS)


def read_roster(path):
    return roster_file.read_roster(path, SCHEMAS)


def total_of(roster):
    return COSTINGS[roster.rules].spent_on(roster)


def objections_to(roster):
    return costing.objections_to(roster, COSTINGS[roster.rules])


def mustered(scene, roster, team):
    return muster.mustered(scene, roster, team, COSTINGS[roster.rules])
