"""Makes a roster of a builder's listing. The file's figures stand, and our lists add the rules that it only names."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...scene import Roster, SceneError, Schema, reading
from ...scene import parsers as read
from ...scene.parsers import as_read, given
from ...scene.roster import MOST_MEMBERS, Arm, Faction, Gear, Member, Price
from ..rosters.catalogue import faction_named, factions_of
from ..rosters.member_format import MOST_CARRIED, Named, read_arm, read_cost, read_member
from .listing import Item, Listing, Soldier
from .spellings import key_of, keyword_for, phrases_in

# It marks a weapon whose rule has no name, so that odds say that something was left out.
_UNREAD_RULE = "special-rule"


@dataclass(frozen=True)
class ImportedRoster:
    roster: Roster
    matched: tuple[str, ...]  # a sentence for each model: where its figures and rules came from
    unmatched: tuple[str, ...]  # a sentence for each thing that was not found, not read, or is not played


def roster_from(listing: Listing, schema: Schema, spare_name: str) -> ImportedRoster:
    if not 0 < len(listing.soldiers) <= MOST_MEMBERS:
        raise SceneError(f"it has {len(listing.soldiers):,} models, and a roster must have 1 to {MOST_MEMBERS}")
    if len(listing.extras) > MOST_CARRIED:
        raise SceneError(f"it has {len(listing.extras):,} choices that belong to no model. The limit is {MOST_CARRIED}")
    lists, members = _Lists(schema), list[Member]()
    matched, unmatched = list[str](), list[str]()
    named = list(dict.fromkeys(each.faction for each in listing.soldiers))
    for soldier in listing.soldiers:
        with reading(soldier.name[:100] or "a model"):
            recruit = _Recruit(soldier, lists)
            members.append(recruit.member().named_apart_from(members))
        matched.append(f"{members[-1].name}. {recruit.sources()}")
        unmatched += [f"{members[-1].name}: {doubt}." for doubt in dict.fromkeys(recruit.doubts)]
    faction = lists.faction(named[0]) if len(named) == 1 else None
    extras = [Item(name, "Faction") for name in named if name and not faction] + listing.extras
    unmatched += [f"{_described(each)} is kept in the roster's notes, and changes nothing in play." for each in extras]
    unmatched += _difference_in_total(listing, members)
    notes = "\n".join(f"{_described(each)}. {each.prose}".strip() for each in extras)
    name, limit = read.name(listing.name or spare_name), listing.limit and read_cost(listing.limit)
    roster = Roster(name, schema, faction.name if faction else None, limit or None, tuple(members), notes)
    return ImportedRoster(roster, tuple(matched), tuple(unmatched))


def _described(extra: Item) -> str:
    return f"{extra.kind}: {extra.name}" + (f" (cost {extra.cost:g})" if extra.cost else "")


def _difference_in_total(listing: Listing, members: list[Member]) -> list[str]:
    def cost_of(member: Member) -> float:
        prices = (*(each.price for each in member.arms), *(each.price for each in member.gear))
        return member.count * ((member.figure.cost or 0) + sum(each.amount for each in prices))

    total = sum(map(cost_of, members)) + sum(each.cost or 0 for each in listing.extras)
    if listing.total is None or abs(total - listing.total) < 0.01:
        return []
    return [f"The file gives a total of {listing.total:g}, but what was read adds up to {total:g}."]


class _Lists:
    """A game's factions. Samples of our own are left out, since a real weapon may share a name with one."""

    def __init__(self, schema: Schema) -> None:
        self.schema, self._factions = schema, {key_of(f.name): f for f in factions_of(schema) if not f.is_sample}
        self.book = faction_named(schema, None) if self._factions else Faction("")
        self.traits = {trait for arm in self.book.arms for trait in arm.weapon.traits}
        self.keywords = {key_of(word): word for each in self.book.profiles for word in each.figure.keywords}

    def faction(self, name: str) -> Faction | None:
        return self._factions.get(key_of(name))


class _Recruit:
    """Turns one soldier into a member, and notes what it could not match."""

    def __init__(self, soldier: Soldier, lists: _Lists) -> None:
        self._soldier, self._lists, self.doubts = soldier, lists, [*soldier.doubts]
        self._faction = lists.faction(soldier.faction) or lists.book
        self._profile = _find(soldier.profile, self._faction.profiles)
        self._from_lists = [f"the profile {self._profile.name}"] if self._profile else []
        self._from_file = [] if self._profile else ["its profile"]

    def sources(self) -> str:
        sources = {"From our lists": self._from_lists, "From the file alone": self._from_file}
        return " ".join(f"{source}: {', '.join(names)}." for source, names in sources.items() if names)

    def member(self) -> Member:
        soldier, profile = self._soldier, self._profile
        if len(soldier.weapons) > MOST_CARRIED or len(soldier.gear) > MOST_CARRIED // 2:
            raise SceneError(f"it carries over {MOST_CARRIED} weapons or {MOST_CARRIED // 2} other things")
        if profile:
            self._compare("its", soldier.stats, dict(profile.figure.stats))
        elif self._lists.book.profiles:
            self.doubts.append(f"no profile is named {soldier.profile!r}, so it has only the rules that the file names")
        keywords = [*dict.fromkeys((*(profile.figure.keywords if profile else ()), *soldier.keywords))]
        table = {"name": soldier.name or soldier.profile, "count": soldier.count, "keywords": keywords}
        table |= given({"profile": profile and profile.name, "base": soldier.base, "notes": soldier.notes})
        table |= {"stats": soldier.stats} | ({} if soldier.cost is None else {"cost": soldier.cost})
        member = read_member(as_read(table), self._lists.schema, self._faction)
        arms = tuple(map(self._arm, soldier.weapons))
        gear = [each for item in soldier.gear for each in self._gear(item, member)]
        if not arms and not member.arms:
            self.doubts.append("it has no weapon")
        built_in = [each for each in member.gear if not _find(each.name, gear)]
        return replace(member, arms=arms or member.arms, gear=(*built_in, *gear))

    def _compare(self, whose: str, theirs: dict[str, float], ours: dict[str, float]) -> None:
        for key in (key for key in theirs if key in ours and theirs[key] != ours[key]):
            given_as = as_read(theirs[key])
            self.doubts.append(f"{whose} {key} is {given_as} in the file, which stands, and {ours[key]} in our lists")

    def _offers(self, item: Item) -> list[Faction]:
        """Where to look for the item: the list that it was bought from, the model's own, and then the whole book."""
        return [each for each in (self._lists.faction(item.faction), self._faction, self._lists.book) if each]

    def _arm(self, item: Item) -> Arm:
        listed = _find(item.name, (arm for each in self._offers(item) for arm in each.arms))
        table: dict[str, object] = {"name": item.name, "cost": item.cost or 0, **item.figures, "traits": item.traits}
        if listed:
            self._from_lists.append(item.name)
            self._compare(f"the {item.name}'s", dict(item.figures), dict(listed.weapon.figures))
            traits, cost = [*dict.fromkeys((*listed.weapon.traits, *item.traits))], self._price_of(item, listed).amount
            table = {**listed.weapon.figures, **table, "traits": traits, "cost": cost}
        else:
            self._from_file.append(item.name)
            table |= self._rules_in_prose(item)
        return read_arm(as_read(table), self._lists.schema)

    def _rules_in_prose(self, item: Item) -> dict[str, object]:
        """The traits and notes of a weapon that is not in our lists."""
        phrases = phrases_in(item.prose)
        known = [keyword_for(each) for each in phrases if keyword_for(each) in self._lists.traits]
        unread = [each for each in phrases if keyword_for(each) not in known]
        if not item.figures:
            self.doubts.append(f"{item.name} is not in our lists, and the file has no figures for it: type them in")
        elif unread:
            self.doubts.append(f"{item.name} is not in our lists, so this is only in its notes: {'; '.join(unread)}")
        traits = [*dict.fromkeys((*item.traits, *known, *[_UNREAD_RULE] * bool(unread)))]
        return {"traits": traits, "notes": item.prose if unread else ""}

    def _gear(self, item: Item, member: Member) -> list[Gear]:
        # A school may be called "Order" or "School of Order".
        names = item.name, f"{item.kind} of {item.name}"
        keyword = next(filter(None, (self._lists.keywords.get(key_of(name)) for name in names)), None)
        if keyword in member.figure.keywords and not item.cost:
            return []
        if listed := _find(item.name, (gear for each in self._offers(item) for gear in each.gear)):
            self._from_lists.append(item.name)
            return [replace(listed, price=self._price_of(item, listed))]
        if keyword:
            self._from_lists.append(item.name)
        else:
            self.doubts.append(f"{item.name} is not in our lists, so it is carried by name and does nothing")
        # With its kind in front, it cannot be mistaken for a rule of the same name, and odds list it as left out.
        keywords = (read.word(keyword or keyword_for(f"{item.kind} {item.name}")[: read.LONGEST_NAME]),)
        return [Gear(read.name(item.name), Price(read_cost(item.cost or 0)), keywords=keywords)]

    def _price_of(self, item: Item, listed: Arm | Gear) -> Price:
        """What was paid, or if the file does not say, the book's price for this profile."""
        if item.cost is not None:
            return Price(read_cost(item.cost))
        is_free = self._profile and key_of(item.name) in map(key_of, self._profile.free)
        return Price() if is_free else listed.price


def _find(name: str, among: Iterable[Named]) -> Named | None:
    return next((each for each in among if key_of(each.name) == key_of(name)), None)
