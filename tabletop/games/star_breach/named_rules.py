"""Star Breach's table of named rules, and the facts that they ask about."""

from collections.abc import Callable

from ...files.rule_files import bundled_rules
from ...rules.base_contact import TOUCHES, bases_in
from ...rules.named import Bearing, NamedRules
from ...rules.profiles import is_melee, stat_of
from ...scene import Model
from ...scene.keywords import keywords_of, parted
from ...scene.names import plain
from ...scene.vocabulary import KILLED
from . import constants
from .keywords import is_alpha, is_rank_and_file

POWER, SKILL, RELIC = "psychic-power", "skill", "relic"
ESCORT_INCHES = 3


def keeps_to(id: str) -> str:
    """The name of the game's list that has the mech which a companion keeps to."""
    return f"{id} keeps to"


def _warband(on: Bearing) -> list[Model]:
    return [each for each in on.scene.everyone if each.team == on.model.team]


def _are_all_dead(leaders: list[Model]) -> bool:
    return bool(leaders) and all(each.off_table == KILLED for each in leaders)


def _is_hive_leaderless(on: Bearing, _: int) -> bool:
    mothers = [each for each in _warband(on) if on.about(each).has("leads-the-hive")]
    return _are_all_dead(mothers or [*filter(is_alpha, _warband(on))])


def _is_against_cover(on: Bearing, _: int) -> bool:
    """Whether its base touches a piece that rises above it, or stands in an area that gives cover."""
    layout, terrain = on.where.layout, on.scene.terrain
    if on.model.off_table:
        return False
    pieces = terrain.bodies | layout.areas_having("hiding", "cover", *constants.SMOKY)
    touched = bases_in(layout, pieces, layout.true_volumes[[layout.row(on.model)]], TOUCHES)[0]
    feet = on.model.at[2] + constants.FEET * on.model.height
    return any(not piece.is_body or piece.top > feet for piece in terrain.where(touched))


def _is_escorted(on: Bearing, _: int) -> bool:
    near = (it for it in on.scene.friends_of(on.model) if on.named.is_within(on.where, on.model, it, ESCORT_INCHES))
    return any(not on.about(friend).is_so("coven-hover-drone") for friend in near)


def _is_nearest_in_sight(on: Bearing, _: int) -> bool:
    """Whether no enemy that the other party sees is nearer to it than this model."""
    if on.other is None:
        return False
    viewer, layout = on.other.model, on.where.layout
    apart = layout.sight.distance(viewer, on.model)
    nearer = [each for each in on.scene.enemies_of(viewer) if layout.sight.distance(viewer, each) < apart]
    return not layout.sees([viewer], nearer).any()


def _kept_to(on: Bearing, id: str) -> tuple[str, ...]:
    return on.scene.game.lists.get(keeps_to(id), ()) if on.scene.game else ()


def _weapon_called(word: str) -> Callable[[Bearing, int], bool]:
    return lambda on, _: on.party.weapon is not None and word in plain(on.party.weapon.name).split("-")


def _warband_has(keyword: str) -> Callable[[Bearing, int], bool]:
    return lambda on, _: any(keyword in keywords_of(each) for each in _warband(on))


def losable(on: Bearing) -> list[str]:
    """The names of the skills and powers that the model could be made to forget. A skill goes from the top down."""
    gifts = [rule.name for rule in on.rules if rule.kind in (SKILL, POWER)]
    return list({parted(name)[0]: name for name in sorted(gifts, key=parted)}.values())


NAMED = NamedRules(
    constants.SCHEMA,
    bundled_rules,
    __package__,
    {
        "alpha-lost": lambda on, _: _are_all_dead([*filter(is_alpha, _warband(on))]),
        "hive-leaderless": _is_hive_leaderless,
        "at-peace": _warband_has("peacetime"),
        "at-war": _warband_has("wartime"),
        "rank-and-file": lambda on, _: is_rank_and_file(on.model),
        "initiative-at-least": lambda on, least: (stat_of(on.scene, on.model, "initiative") or 0) >= least,
        "against-cover": _is_against_cover,
        "escorted": _is_escorted,
        "nearest-in-sight": _is_nearest_in_sight,
        "has-a-gun": lambda on, _: not all(map(is_melee, on.model.weapons)),
        "beam-weapon": _weapon_called("beam"),
        "electrified-weapon": _weapon_called("electrified"),
        "gifted": lambda on, _: bool(losable(on)),
        "knows-no-power": lambda on, _: all(rule.kind != POWER for rule in on.rules),
        "friend-is-choking": lambda on, _: any(
            on.about(each).is_so("under-choke") for each in _warband(on) if not each.off_table
        ),
        "has-a-sister": lambda on, _: any(on.model.id in _kept_to(on, each.id) for each in _warband(on)),
        "beside-her-mech": lambda on, _: on.other is not None and on.other.model.id in _kept_to(on, on.model.id),
    },
)
