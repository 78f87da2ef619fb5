"""Attacks on a point: cover fire, area weapons, grenades, smoke and the line gun."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from ...geometry.convex_hull import pieces_in_hull
from ...geometry.footprint import base_to_base, exact_base
from ...geometry.sight.proof import prove
from ...geometry.sight.search import VISIBLE
from ...geometry.tolerances import AT_LIMIT, GAP, TOUCHING
from ...geometry.volume import between_heights, centre_of, point_volume
from ...rules.named import Party
from ...rules.sight import Findings, Reason, sighting_of
from ...rules.survey import Region
from ...rules.templates.template import Caught, Placement, Shot, Template
from ...rules.wording import listed
from ...scene import Model, Weapon
from . import constants
from .cover import give_cover
from .high_ground import is_high_ground
from .keywords import is_area
from .named_rules import NAMED
from .weapons import WEAPONS, why_no_cover_fire


def _area_in_sight(shot: Shot, placement: Placement, section: str) -> None:
    _aim(shot, placement, section)
    _catch_in_area(shot, placement, section)


def _cover_fire(shot: Shot, placement: Placement) -> None:
    _area_in_sight(shot, placement, constants.COVER_FIRE)
    if shot.weapon and (why_not := why_no_cover_fire(shot.layout, shot.shooter, shot.weapon)):
        placement.refuse(why_not)


def _can_give_cover_fire(weapon: Weapon) -> bool:
    return bool(weapon.figures.get("range")) and not is_area(weapon) and "no-cover-fire" not in weapon.traits


def _grenade(shot: Shot, placement: Placement) -> None:
    _throw(shot, placement)
    _catch_in_area(shot, placement, constants.GRENADES)


def _smoke_grenade(shot: Shot, placement: Placement) -> None:
    _throw(shot, placement)
    centre, floor = shapely.Point(shot.place.at[:2]), shot.place.at[2]
    cloud = centre.buffer(constants.AREA_RADIUS, 32)
    placement.outlines.append(Region("Smoke", "smoke", cloud, floor, constants.SMOKE_HEIGHT))
    for model in shot.scene.models:
        base, radius = exact_base(model.volume)
        is_level = model.volume.top > floor + TOUCHING and model.at[2] < floor + constants.SMOKE_HEIGHT - TOUCHING
        if is_level and base.distance(centre) - radius < constants.AREA_RADIUS - TOUCHING:
            findings = Findings()
            give_cover(shot.layout, model, (), "would stand in the smoke", findings)
            placement.caught.append(Caught(model.id, tuple(findings.effects), findings.in_cover, findings.reasons[0]))


def _line_gun(shot: Shot, placement: Placement) -> None:
    """Catches the models cut by a strip that is level from side to side, and runs from the gun to the point."""
    _aim(shot, placement, constants.LINE_GUN)
    shooter, (*end, end_height) = shot.shooter, shot.place.at
    path, gun = shapely.LineString([shooter.at[:2], end]), shooter.at[2] + constants.GUN_HEIGHT * shooter.height
    if path.length < TOUCHING:
        sentence = f"The point is straight over or under {shooter.id}, so the line has no way."
        placement.require(False, sentence, constants.LINE_GUN)
        return
    strip = path.buffer(constants.LINE_GUN_WIDTH / 2, cap_style="flat")
    placement.outlines.append(Region("Line gun", "danger", strip, min(gun, end_height), abs(gun - end_height)))

    def is_cut(model: Model) -> bool:
        base, radius = exact_base(model.volume)
        height = gun + (end_height - gun) * path.project(shapely.Point(model.at[:2]), normalized=True)
        is_level = model.at[2] - TOUCHING <= height <= model.volume.top + TOUCHING
        return is_level and strip.distance(base) <= radius + AT_LIMIT

    cut = (model for model in shot.scene.models if model.id != shooter.id and is_cut(model))
    _catch(shot, placement, cut, "is cut by the line", constants.LINE_GUN)


def _aim(shot: Shot, placement: Placement, section: str) -> None:
    sighting = sighting_of(shot.layout, shot.shooter, shot.place)
    if not sighting.line and (spotter := _spotter_for(shot)):
        placement.require(True, f"{spotter} sees the target, which is enough for this weapon.", section)
    else:
        placement.require_sight(sighting, section)
    placement.require_range(shot.layout.sight.distance(shot.shooter, shot.place), shot.range, section)
    _require_able(shot, placement)


def _require_able(shot: Shot, placement: Placement) -> None:
    for rule, *_ in NAMED.on(shot.layout, shot.shooter).sources("grant", "cannot-shoot")[:1]:
        placement.require(False, f"{shot.shooter.id} cannot shoot: {rule.name}.", rule.section)


def _spotter_for(shot: Shot) -> str | None:
    """A friend that sees the point, or an enemy that stands on it, if the weapon can be fired by that."""
    layout, scene = shot.layout, shot.scene
    if not NAMED.has(layout, shot.shooter, "spotted-fire", shot.weapon):
        return None
    there = [it for it in scene.enemies_of(shot.shooter) if base_to_base(it.volume, shot.place.extent) <= TOUCHING]
    able = (
        it
        for it in scene.friends_of(shot.shooter)
        if layout.sees([it], there).any() or sighting_of(layout, it, shot.place).line
    )
    return next((friend.id for friend in able), None)


def _throw(shot: Shot, placement: Placement) -> None:
    sighting = sighting_of(shot.layout, shot.shooter, shot.place)
    if sighting.line:
        placement.require_sight(sighting, constants.GRENADES)
    elif _can_lob(shot):
        sentence = f'{shot.shooter.id} cannot see the point, but can throw over obstacles up to 3" tall, at -2.'
        placement.require(True, sentence, constants.GRENADES)
    else:
        sentence = f'{shot.shooter.id} cannot see the point, and a roof or something over 3" tall is in the way.'
        placement.require(False, sentence, constants.GRENADES)
    placement.require_range(shot.layout.sight.distance(shot.shooter, shot.place), shot.range, constants.GRENADES)
    _require_able(shot, placement)


def _can_lob(shot: Shot) -> bool:
    """Whether the grenade can rise to just over 3" above the thrower's base, fly level, and drop on the point."""
    terrain, (x, y, z), thrower = shot.scene.terrain, shot.place.at, shot.shooter.volume
    over = thrower.bottom + constants.LOB_HEIGHT
    apex = point_volume((x, y, max(over, z) + 2 * GAP))
    hand = between_heights(thrower, over, over + 4 * GAP)
    rise = [point_volume(centre_of(volume)) for volume in (thrower, hand)]
    drop = [apex, point_volume((x, y, z + GAP))]
    if any(len(pieces_in_hull(terrain.obstacles, terrain.bodies, *ends)) for ends in (rise, drop)):
        return False
    proofs = prove(terrain.obstacles, np.array([hand]), np.array([apex]), terrain.bodies[None])
    return bool(proofs.verdicts[0] == VISIBLE)


def _catch_in_area(shot: Shot, placement: Placement, section: str) -> None:
    x, y, z = shot.place.at
    placement.outlines.append(Region("Target area", "danger", shapely.Point(x, y).buffer(constants.AREA_RADIUS, 32), z))
    reach = constants.AREA_RADIUS + AT_LIMIT
    near = (model for model in shot.scene.models if base_to_base(model.volume, shot.place.extent) <= reach)
    _catch(shot, placement, near, f'is within {constants.AREA_RADIUS:g}" of the point', section)


def _catch(shot: Shot, placement: Placement, models: Iterable[Model], how: str, section: str) -> None:
    for model in (each for each in models if not NAMED.has(shot.layout, each, "never-targeted")):
        findings = _cover_of(shot, model)
        cover = [each for each in findings.reasons if "partial cover" in each.sentence]
        on = NAMED.on(shot.layout, shot.shooter, "shooting", weapon=shot.weapon, other=Party(model))
        if findings.in_cover and shot.weapon and WEAPONS.ignored_by(on):
            ignored = Reason(f"With the {shot.weapon.name}, partial cover does not count.", constants.RANGED_ATTACKS)
            findings.drop_effect("partial-cover", ignored)
            cover = [ignored]
        placement.catch(model, f"{model.id} {how}.", section, replace(findings, reasons=cover))


def _cover_of(shot: Shot, model: Model) -> Findings:
    findings = Findings()
    if model.id == shot.shooter.id:
        return findings
    sighting = sighting_of(shot.layout, shot.shooter, model)
    if sighting.line:
        return shot.judge(sighting)
    behind = f" behind {listed(sighting.blocked_by)}" if sighting.blocked_by else ""
    give_cover(
        shot.layout, model, sighting.blocked_by, f"is in full cover{behind}, which counts for less here", findings
    )
    if is_high_ground(shot.scene, shot.shooter.at[2] - model.at[2]):
        findings.effects.append("high-ground")
    return findings


TEMPLATES = (
    Template("cover-fire", "Cover fire", "point", _cover_fire, suits=_can_give_cover_fire),
    Template("area-weapon", "Area weapon", "point", partial(_area_in_sight, section=constants.AREA_WEAPONS)),
    Template("grenade", "Grenade", "point", _grenade, range=constants.GRENADE_RANGE),
    Template("smoke-grenade", "Smoke grenade", "point", _smoke_grenade, range=constants.GRENADE_RANGE),
    Template("line-gun", "Line gun", "point", _line_gun, range=constants.LINE_GUN_RANGE),
)
