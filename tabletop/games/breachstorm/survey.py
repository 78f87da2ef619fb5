"""What a selected unit sees, engages and commands."""

from functools import partial

from manifold3d import CrossSection

from ...geometry import AT_LIMIT
from ...geometry.bases import furthest_gap
from ...geometry.flat_regions import sealed, shape_of
from ...geometry.footprint import flat_gap
from ...rules.profiles import stat_of
from ...rules.sight import Layout
from ...rules.survey import Region, Survey, poll_of
from ...scene import Model
from . import constants
from .constants import COMMAND, ENGAGEMENT
from .engagement import engagers_of
from .seen_regions import points_obscured, points_seen, points_within


def survey_of(layout: Layout, model: Model) -> Survey:
    scene = layout.scene
    board = CrossSection.square((scene.board.width, scene.board.depth))
    seen = sealed(points_seen(layout, model) ^ board)
    regions = [
        Region("In sight", "seen", shape_of(seen)),
        Region("Obscured", "obscured", shape_of(seen ^ points_obscured(layout, model))),
        Region("Engagement zone", "danger", shape_of(seen ^ points_within(model.volume, constants.ENGAGEMENT_INCHES))),
    ]
    polls = [poll_of("In its engagement zone", ENGAGEMENT, scene.enemies_of(model), partial(_engages, layout, model))]
    if radius := stat_of(scene, model, "command_radius"):
        friends = scene.friends_of(model)
        regions.append(Region("Command radius", "support", shape_of(points_within(model.volume, radius) ^ board)))
        polls.append(poll_of("Within command radius", COMMAND, friends, partial(_commands, model, radius)))
    return Survey(tuple(regions), tuple(polls))


def _engages(layout: Layout, unit: Model, enemy: Model) -> tuple[bool, str]:
    gap, is_engaged = flat_gap(unit.volume, enemy.volume), unit.id in engagers_of(layout, enemy)
    unseen = ", but no part that near is in sight" if gap <= constants.ENGAGEMENT_INCHES + AT_LIMIT else ""
    return is_engaged, f'{enemy.id} is {gap:.2f}" away{", and in sight" if is_engaged else unseen}.'


def _commands(officer: Model, radius: float, friend: Model) -> tuple[bool, str]:
    gap = flat_gap(officer.volume, friend.volume)
    is_within = gap <= radius + AT_LIMIT
    is_completely = furthest_gap(officer.volume, friend.volume) <= radius + AT_LIMIT
    how = "completely within" if is_completely else "within, but not completely within," if is_within else "beyond"
    return is_within, f'{friend.id} is {gap:.1f}" away: {how} {radius:g}".'
