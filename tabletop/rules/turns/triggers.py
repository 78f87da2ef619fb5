"""Named rules in play: setting them off at their moments, offering those that are choices, and ending what lasts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, cast

from ...dice import Chance
from ...scene import Piece
from ...scene.named_rule import ALL, AREA, OTHER, PICKED, ROUND_BEGINS, ROUND_ENDS, SELF, SPANS
from ...scene.names import plain
from ...scene.shapes import Cylinder
from ...scene.vocabulary import AREA_TRAITS, KILLED, RESERVE
from ..named import Bearing, Party
from ..named.holdings import UNDER, Held, mark_of, uses_of
from ..places import Place
from ..profiles import health_left
from ..sight import sighting_of
from ..targets import point_place
from ..wording import listed
from .combat import heal, pick_model
from .dialogue import Outcome
from .pushes import push
from .questions import Question
from .table import Table

# This change is chosen before the dice are thrown, and the others after.
_MORE = "one-more"
_LAID_HEIGHT = 6.0


class Use(NamedTuple):
    """One effect as it is carried out. This is what a rule's own code is given."""

    held: Held
    id: str  # of its bearer
    touched: tuple[str, ...]
    other: Party | None = None
    place: Place | None = None  # the middle of an area


class _Consequences(Protocol):
    """The part of a game's `TurnRules` that effects need."""

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None: ...

    def move_freely(self, table: Table, id: str, allowance: float) -> None: ...

    def a_turn_from_now(self, table: Table, team: str) -> str: ...


class _HasTurns(Protocol):
    turns: _Consequences


def rules_on(table: Table, id: str, *when: str) -> Bearing:
    return table.ruleset.named.on(table.referee, table[id], *when)


def stat_now(table: Table, id: str, name: str) -> float:
    """The model's stat after its rules. If neither they nor its profile give one, the players are asked."""
    if rules_on(table, id).stat(name) is None:
        table.ask_stat(id, name)
    return rules_on(table, id).stat(name) or 0


def happens(table: Table, moment: str, party: Party | str, other: Party | None = None) -> list[Use]:
    """Plays the rules that wait for that moment: the model's own, then its friends' and its enemies'.

    Returns the effects that worked.
    """
    party = Party(table[party]) if isinstance(party, str) else party
    return [use for on, group in _waiting(table, moment, party, other) for use in offer(table, on, group)]


def granted(uses: Iterable[Use], switch: str) -> list[str]:
    """The ids of the models to which those effects have just granted that switch."""
    return [id for use in uses if switch in use.held.effect.grant for id in use.touched]


def happens_to_all(table: Table, moment: str) -> None:
    """Plays each rule that waits for that moment, on the table or in reserve. A team declines a shared rule once."""
    declined: set[tuple[str, str]] = set()
    order = {team: place for place, team in enumerate(table.game.teams)}
    present = (model for model in table.scene.everyone if model.off_table in (None, RESERVE))
    for id in [model.id for model in sorted(present, key=lambda model: order.get(model.team, 0))]:
        for on, group in _own_waiting(table, moment, Party(table[id]), None):
            first = group[0]
            is_barred = (on.model.team, first.rule.name) in declined or on.model.off_table not in (None, RESERVE)
            if not is_barred and not offer(table, on, group) and first.effect.shared:
                declined.add((on.model.team, first.rule.name))


def _waiting(table: Table, moment: str, party: Party, other: Party | None) -> Iterator[tuple[Bearing, list[Held]]]:
    yield from _own_waiting(table, moment, party, other)
    for each in table.scene.models if table.ruleset.named.index_for(table.scene).is_overheard(moment) else ():
        if each.id != party.model.id and table.is_on(each.id):
            side = "enemy" if table.scene.are_enemies(party.model, each) else "friend"
            yield from _own_waiting(table, f"{side}-{moment}", Party(each, party.when), party)


def _own_waiting(table: Table, moment: str, party: Party, other: Party | None) -> Iterator[tuple[Bearing, list[Held]]]:
    """Each of the model's rules that the moment sets off. One may change what the next needs, so it is asked afresh."""

    def waiting() -> tuple[Bearing, dict[str, list[Held]]]:
        on = Bearing(table.ruleset.named, table.referee, party._replace(model=table[party.model.id]), other)
        return on, {group[0].rule.name: group for group in on.waiting(moment)}

    for name in waiting()[1]:
        on, groups = waiting()
        if name in groups:
            yield on, groups[name]


def offer(table: Table, on: Bearing, group: Sequence[Held], subjects: Sequence[str] = ()) -> list[Use]:
    """Plays one rule's effects, first asking if it is a choice. `subjects` may take the place of its bearer."""
    able = [id for id in subjects or [on.model.id] if is_of_use(table, on, group, id)]
    if not able or not agrees(table, on, group[0]):
        return []
    subject = table.pick(on.model.team, f"On whom is {group[0].rule.name} used?", able, "model")
    return carry_out(table, [aim(table, on, held, subject) for held in group])


def is_of_use(table: Table, on: Bearing, group: Sequence[Held], subject: str) -> bool:
    """Whether any of the effects would do anything, so that nobody is asked in vain."""

    def does_something(held: Held) -> bool:
        effect = held.effect
        only_heals = effect.heal and not any(
            (effect.lasts, effect.wound, effect.code, effect.move, effect.status, effect.gain)
        )
        return effect.on == AREA or any(table[id].wounds or not only_heals for id in _reached(table, on, held, subject))

    return any(map(does_something, group))


def agrees(table: Table, on: Bearing, held: Held, about: str = "") -> bool:
    """Asks whether the rule is used, if it is a choice. If it is used, counts and logs that."""
    rule, left = held.rule, on.uses_left(held)
    uses = "" if left is None else f" Uses left: {left}."
    uses += f" It costs {held.effect.price} of the {held.effect.pay}." * bool(held.effect.pay)
    user = on.model.team if held.effect.shared else on.model.id
    text = f"{rule.text}{uses}{about} Does {user} use {rule.name}?".strip()
    # A free extra is usually taken, but not a change to dice that may be good already.
    is_usual = left is None and not (held.effect.dice or held.effect.wound or held.effect.pay)
    if held.effect.choice and not table.confirm(on.model.team, text, is_usual):
        return False
    count_use(table, on.model.id, held)
    return True


def count_use(table: Table, id: str, held: Held) -> None:
    """Counts a use of the rule, pays for it and logs it."""
    if held.effect.pay:
        _gain(table, id, held.effect.pay, -held.effect.price, held.effect.shared)
    if held.effect.uses is not None and held.effect.shared:
        table.add_tally(table[id].team, uses_of(held.rule))
    elif held.effect.uses is not None:
        table.count(id, uses_of(held.rule))
    user = table[id].team if held.effect.shared else id
    table.say(f"{user} uses {held.rule.name}." if held.effect.choice else f"{user}'s {held.rule.name} takes effect.")


def _gain(table: Table, id: str, counter: str, amount: int, is_shared: bool) -> None:
    if is_shared:
        table.set_tally(table[id].team, counter, max(table.tally(table[id].team, counter) + amount, 0))
    else:
        table.use_up(id, counter, -amount)


def _reached(table: Table, on: Bearing, held: Held, subject: str) -> list[str]:
    """The ids of the models that the effect touches, or of those that it could if one is to be picked."""
    if held.effect.on == SELF:
        return [subject]
    if held.effect.on == OTHER:
        return [on.other.model.id] if on.other and table.is_on(on.other.model.id) and on.opposite.suits(held) else []
    return [each.id for each in table.scene.models if on.touches(held, on.about(each))]


def aim(table: Table, on: Bearing, held: Held, subject: str | None = None, but_for: Sequence[str] = ()) -> Use:
    """Finds whom the effect touches, asking if the bearer picks."""
    effect, model, name = held.effect, on.model, held.rule.name
    if effect.on in PICKED:
        among = [
            each for each in table.scene.models if each.id not in but_for and on.is_meant_for(held, on.about(each))
        ]
        table.require(among, f"There is nobody on whom {name} can be used.")
        text = f"On whom does {model.id} use {name}?"
        picked = pick_model(table, model.team, text, among or table.scene.models, lambda it: on.why_beyond(held, it))
        return Use(held, model.id, (picked,), on.other)
    if effect.on != AREA:
        return Use(held, model.id, tuple(_reached(table, on, held, subject or model.id)), on.other)
    place = ask_place(table, model.id, name, on.reach_of(held), effect.in_sight)
    caught = (each.id for each in table.scene.models if table.are_within(each, place, effect.radius))
    return Use(held, model.id, tuple(id for id in caught if rules_on(table, id).suits(held)), on.other, place)


def ask_place(table: Table, id: str, name: str, within: float | None, in_sight: bool = False) -> Place:
    """Asks for the point at which the model uses a rule of that name."""
    model = table[id]
    question = Question("place", model.team, f"Where does {id} use {name}?", model=id, allowance=within)
    place = point_place(table.layout, table.ask(question))
    table.require(within is None or table.are_within(model, place, within), f'{name} reaches {within or 0:g}".')
    table.require(not in_sight or sighting_of(table.layout, model, place).line, f"{id} does not see that point.")
    return place


def carry_out(table: Table, uses: Iterable[Use]) -> list[Use]:
    """Does what one rule's effects say, and returns those that worked. They share one die for each model."""
    faces: dict[str, int] = {}
    worked = []
    for use in uses:
        if effect_faces := use.held.effect.roll:
            for id in use.touched:
                if id not in faces:
                    faces[id] = die(table, f"{use.held.rule.name}, {id}", table.ruleset.schema.rule_words.die, use.id)
            use = use._replace(
                touched=tuple(id for id in use.touched if effect_faces[0] <= faces[id] <= effect_faces[1])
            )
        if use.touched or not effect_faces:
            _apply(table, use)
            worked.append(use)
    return worked


def _apply(table: Table, use: Use) -> None:
    held, turns, team = use.held, cast(_HasTurns, table.ruleset).turns, table[use.id].team
    effect, times = held.effect, int(held.amount) if held.effect.numbered else 1
    for id in use.touched:
        if effect.lasts and not effect.code and table[id].off_table != KILLED:
            put_under(table, id, held, team if effect.for_own_team else "")
        if effect.status:
            table.mark(id, *effect.status)
            table.say(f"{id} is {listed(effect.status)}.")
        if effect.heal and table.is_on(id) and table[id].wounds:
            heal(table, id, effect.heal * times)
        if effect.wound:
            turns.hurt(
                table, id, int(min(effect.wound * times, health_left(table.scene, table[id]) or effect.wound)), team
            )
        if effect.move and table.is_on(id):
            _move(table, id, use, turns)
        if effect.push and table.is_on(id) and id != use.id:
            (x, y, z), (from_x, from_y, _) = table[id].at, table[use.id].at
            push(
                table,
                id,
                (from_x, from_y, z) if effect.push > 0 else (2 * x - from_x, 2 * y - from_y, z),
                abs(effect.push),
            )
        for counter, amount in effect.gain.items():
            _gain(table, id, counter, amount * times, effect.shared)
            table.say(f"{table[id].team if effect.shared else id} gains {amount * times} {counter}.")
    if effect.lay:
        _lay(table, use, turns.a_turn_from_now(table, team))
    if effect.code:
        table.ruleset.named.code(effect.code)(table, use)


def _move(table: Table, id: str, use: Use, turns: _Consequences) -> None:
    effect, other = use.held.effect, table[use.id] if id != use.id or not use.other else use.other.model
    before = table.distance(table[id], other)
    turns.move_freely(table, id, effect.move)
    nearer = before - table.distance(table[id], other)
    is_heading_kept = {"towards": nearer >= 0, "away": nearer <= 0}.get(effect.heading, True)
    table.require(
        is_heading_kept, f"{use.held.rule.name} is a move {effect.heading.replace('away', 'away from')} {other.id}."
    )


def _lay(table: Table, use: Use, until: str) -> None:
    effect, name = use.held.effect, use.held.rule.name
    traits = effect.lay if set(effect.lay) & set(AREA_TRAITS) else ("area", *effect.lay)
    for at in [use.place.at] if use.place else [table[id].at for id in use.touched]:
        id = table.add_piece(Piece(plain(name), Cylinder(2 * effect.radius, _LAID_HEIGHT), at, traits=traits), until)
        table.say(f"{use.id} lays {id}, until {until}.")


def put_under(table: Table, id: str, held: Held, against: str = "") -> None:
    """Marks the model with the effect. Its counter is how often it stacks, or else how many rounds it has to run."""
    effect, mark = held.effect, mark_of(held.rule, held.effect, against)
    if effect.stacks:
        table.count(id, mark)
    else:
        table.set_counter(id, mark, 1 + (effect.lasts == "next-round"))
    if effect.on in (*ALL, *PICKED, OTHER, AREA) or effect.label:
        table.say(f"{id} is {mark}.")


def lapse(table: Table, span: str) -> None:
    """Ends the effects that last for that span or a shorter one, and gives back the uses that are counted by it."""
    index, over = table.ruleset.named.index_for(table.scene), SPANS[: SPANS.index(span) + 1]
    for model in table.scene.everyone:
        for name, count in model.counters.items():
            lasts = index.marks[mark][0][1].lasts if (mark := name.partition(": ")[0]) in index.marks else None
            if lasts == "next-round" and span == "round" and name.startswith(UNDER):
                table.set_counter(model.id, name, count - 1 or None)
            elif lasts in over or index.renewed.get(name) in over:
                table.set_counter(model.id, name, None)
    for team, counters in table.game.team_counters.items():
        for name in (name for name, count in counters.items() if count and index.renewed.get(name) in over):
            table.set_tally(team, name, 0)


def lift(table: Table, id: str, switch: str) -> None:
    """Ends the effects on the model that grant that switch."""
    marks = table.ruleset.named.index_for(table.scene).marks
    for name in table[id].counters:
        if any(switch in effect.grant for _, effect in marks.get(name.partition(": ")[0], ())):
            table.set_counter(id, name, None)


def end_round(table: Table) -> None:
    happens_to_all(table, ROUND_ENDS)
    lapse(table, "round")


def round_begins(table: Table) -> None:
    happens_to_all(table, ROUND_BEGINS)


def roll(table: Table, chance: Chance[Outcome], id: str, *when: str) -> Outcome:
    """Rolls for that model, offering each rule that can change its dice."""
    return chance.roll(_DiceOf(table, id, when))


def die(table: Table, label: str, sides: int, id: str) -> int:
    return _DiceOf(table, id, ()).throw(label, 1, sides)[0]


@dataclass(frozen=True)
class _DiceOf:
    table: Table
    id: str
    when: tuple[str, ...]

    def throw(self, label: str, count: int, sides: int) -> tuple[int, ...]:
        table, party = self.table, Party(self.table[self.id], (*self.when, f"{count}d{sides}"))
        ahead = ((on, group) for on, group in _waiting(table, "rolled", party, None) if group[0].effect.dice == _MORE)
        more = sum(agrees(table, on, group[0]) for on, group in ahead)
        faces, is_rerolled = table.throw(label, count + more, sides), False
        faces = tuple(sorted(faces)[more:]) if more else faces
        for on, group in _waiting(table, "rolled", party, None):
            change, about = group[0].effect.dice, f" The {label} roll is {' '.join(map(str, faces))}."
            is_barred = change == _MORE or (is_rerolled and change.startswith("re-roll"))
            if not is_barred and agrees(table, on, group[0], about):
                faces = _changed(table, on.model.team, label, faces, sides, change)
                is_rerolled |= change.startswith("re-roll")
                carry_out(table, [aim(table, on, held) for held in group])
        return faces


def _changed(table: Table, team: str, label: str, faces: tuple[int, ...], sides: int, change: str) -> tuple[int, ...]:
    """The faces after one of `DICE_CHANGES`."""
    if change == "re-roll":
        return table.throw(f"{label}, re-roll", len(faces), sides)
    if not change:
        return faces
    index = faces.index(int(table.pick(team, "Which die?", map(str, sorted(faces)))))
    if change == "re-roll-one":
        face = table.die(f"{label}, re-roll", sides)
    else:
        face = int(table.pick(team, "To which face?", map(str, range(sides, 0, -1))))
        table.say(f"The {faces[index]} becomes {face}.")
    return *faces[:index], face, *faces[index + 1 :]
