"""Reads the rosters of BattleScribe and New Recruit. It goes by names, since ids change with each catalogue."""

import math
from collections.abc import Iterator

from ...scene import SceneError
from .dialects import Dialect, dialects
from .listing import Item, Listing, Soldier
from .roster_xml import Element, roster_element
from .spellings import figure_in, is_blank, key_of, keyword_for, one_line, phrases_in, take_stats

SUFFIXES = (".ros", ".rosz")
# These are taken only to say why they will not do.
DATA_SUFFIXES = (".cat", ".catz", ".gst", ".gstz")
_MELEE = ("cc", "melee")


def read_battlescribe(raw: bytes) -> Listing:
    roster = roster_element(raw)
    dialect, limit = _dialect_of(roster), _sum_of(roster, "costLimit")
    listing = Listing(_name_of(roster), dialect.rules, total=_sum_of(roster, "cost") or None)
    if limit > 0 and dialect.has_points:
        listing.limit = limit
    elif limit > 0:
        listing.extras.append(Item(f"{limit:g} points", "Limit"))
    for force in roster.iter("{*}force"):
        for selection in _all(force, "selection"):
            _Reader(dialect, listing, one_line(force.get("catalogueName"))).take(selection, None)
    return listing


def _dialect_of(roster: Element) -> Dialect:
    system = one_line(roster.get("gameSystemName"))
    for dialect in dialects():
        if key_of(system).startswith(key_of(dialect.system)):
            return dialect
    known = " and ".join(each.system for each in dialects())
    raise SceneError(f"it is a roster for {system[:100] or 'an unnamed game'}. Only those for {known} can be imported")


class _Reader:
    """Adds one force's selections to the listing."""

    def __init__(self, dialect: Dialect, listing: Listing, faction: str) -> None:
        self._dialect, self._listing, self._faction = dialect, listing, faction

    def take(self, selection: Element, bearer: Soldier | None) -> None:
        """Takes a selection and all beneath it. What is no model goes to the `bearer`, or else to the whole force."""
        profiles, cost, name = _all(selection, "profile"), _sum_of(selection, "cost"), _name_of(selection)
        if (stats := next((each for each in profiles if _is_of(each, self._dialect.model_type)), None)) is not None:
            profiles.remove(stats)
            bearer, cost = self._soldier(selection, stats), 0.0
            self._listing.soldiers.append(bearer)
        elif not profiles and (cost or not _all(selection, "selection")):
            self._keep(Item(name, "Upgrade", cost / (bearer.count if bearer else 1)), bearer)
        elif bearer and _number_of(selection) > bearer.count:
            bearer.doubts.append(f"it has {_number_of(selection) / bearer.count:g} of {name}, but is given one")
        # A grenade is listed twice, as an item and as a weapon.
        twins = {_name_of(each).replace("(Weapon)", "(Item)") for each in profiles if "(Weapon)" in _name_of(each)}
        for place, profile in enumerate(each for each in profiles if _name_of(each) not in twins):
            self._take_profile(profile, 0.0 if place else cost / (bearer.count if bearer else 1), bearer)
        for child in _all(selection, "selection"):
            self.take(child, bearer)

    def _keep(self, item: Item, bearer: Soldier | None) -> None:
        (bearer.gear if bearer else self._listing.extras).append(item)

    def _soldier(self, selection: Element, profile: Element) -> Soldier:
        dialect, written, count = self._dialect, _characteristics(profile), _number_of(selection)
        name = one_line(selection.get("customName")) or _name_of(selection)
        soldier = Soldier(name, _name_of(profile), self._faction, count, _sum_of(selection, "cost") / count)
        soldier.notes = one_line(selection.findtext("{*}customNotes"))
        take_stats(soldier, {ours: written.pop(key_of(its), "") for its, ours in dialect.stats.items()}, dialect.dash)
        categories = {key_of(_name_of(each)) for each in _all(selection, "category", "categories")}
        soldier.keywords += [keyword_for(each) for each in dialect.categories if key_of(each) in categories]
        soldier.stats |= dict.fromkeys(dialect.keyword_stats.values(), 0)
        for keyword in self._keywords_among(written):
            word, _, number = keyword.rpartition("-")
            if word in dialect.keyword_stats and figure_in(number) is not None:
                soldier.stats[dialect.keyword_stats[word]] = figure_in(number)
            else:
                soldier.keywords.append(keyword)
        # Where a model lists its keywords, its rules only repeat them without their numbers.
        soldier.gear += [Item(_name_of(each), "Rule", 0) for each in _all(selection, "rule") if not dialect.keywords]
        soldier.doubts += [f"{text[:100]!r} is not read" for text in written.values() if not is_blank(text)]
        return soldier

    def _take_profile(self, profile: Element, cost: float, bearer: Soldier | None) -> None:
        name, kind, traits = _name_of(profile), one_line(profile.get("typeName")), self._implied_traits(profile)
        if bearer and traits is not None:
            bearer.weapons.append(self._weapon(profile, cost, traits, bearer))
        elif bearer and not cost and any(_is_of(profile, each) for each in self._dialect.keyword_types):
            bearer.keywords.append(keyword_for(name))
        else:
            self._keep(Item(name, kind or "Upgrade", cost, prose=" ".join(_characteristics(profile).values())), bearer)

    def _implied_traits(self, profile: Element) -> tuple[str, ...] | None:
        """The traits of every weapon of the profile's type. None if it is no weapon."""
        implied = (tuple(traits) for kind, traits in self._dialect.weapon_types.items() if _is_of(profile, kind))
        return next(implied, None)

    def _weapon(self, profile: Element, cost: float, traits: tuple[str, ...], bearer: Soldier) -> Item:
        name, written, dash = _name_of(profile), _characteristics(profile), self._dialect.dash
        figures: dict[str, float] = {}
        for its, ours in self._dialect.figures.items():
            text = written.pop(key_of(its), "")
            traits += ("melee",) * (text.lower() in _MELEE)
            if is_blank(text) or text.lower() in _MELEE:
                figures |= {} if dash is None else {ours: dash}
            elif (figure := figure_in(text)) is not None:
                figures[ours] = figure
            else:
                bearer.doubts.append(f"the {ours} of {name} is given as {text[:20]!r}, which is no figure")
        traits += tuple(self._keywords_among(written))
        return Item(name, "Weapon", cost, figures, traits, "; ".join(written.values()))

    def _keywords_among(self, written: dict[str, str]) -> Iterator[str]:
        """The keywords, which are taken out of the characteristics."""
        return map(keyword_for, phrases_in(written.pop(key_of(self._dialect.keywords or "-"), "")))


def _all(parent: Element, tag: str, plural: str | None = None) -> list[Element]:
    return list(parent.iterfind(f"{{*}}{plural or tag + 's'}/{{*}}{tag}"))


def _name_of(element: Element) -> str:
    return one_line(element.get("name"))


def _is_of(profile: Element, kind: str) -> bool:
    return key_of(profile.get("typeName", "")) == key_of(kind)


def _characteristics(profile: Element) -> dict[str, str]:
    return {key_of(_name_of(each)): one_line(each.text) for each in _all(profile, "characteristic")}


def _number_of(selection: Element) -> int:
    return max(round(_number(selection, "number", "1")), 1)


def _sum_of(element: Element, tag: str) -> float:
    return sum(_number(each, "value", "0") for each in _all(element, tag))


def _number(element: Element, key: str, usual: str) -> float:
    try:
        if math.isfinite(number := float(element.get(key, usual))):
            return number
    except ValueError:
        pass
    raise SceneError(f"line {element.sourceline}: the {key} {element.get(key)[:20]!r} is not a number")
