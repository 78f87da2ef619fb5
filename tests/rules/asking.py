"""The questions that these tests put to a table. The viewer is "a" and the target "b", unless they say otherwise."""

import shapely

import tabletop
from tabletop.games import referee_of
from tabletop.rules.sight.judgement import survey_of
from tabletop.rules.templates.placement import place_template


def los(scene, target="b", viewer="a", **options):
    return tabletop.line_of_sight(scene, viewer, target, **options)


def placed(scene, template, aim, **options):
    return place_template(referee_of(scene), template, scene.model("a"), aim, **options)


def caught(placement):
    return {each.model: each.effects for each in placement.caught}


def answers(scene, title, selected="a"):
    """The one poll whose title starts so, by model."""
    (poll,) = (
        each for each in survey_of(referee_of(scene), scene.model(selected)).polls if each.title.startswith(title)
    )
    return {answer.model: answer for answer in poll.answers}


def ayes(scene, title, selected="a"):
    return {id for id, answer in answers(scene, title, selected).items() if answer.yes}


def region(scene, title, selected="a"):
    (found,) = (
        each for each in survey_of(referee_of(scene), scene.model(selected)).regions if each.title.startswith(title)
    )
    return found.shape


def holds(shape, x, y):
    return bool(shapely.contains_xy(shape, x, y))
