"""The sheet on which a game gathers an attack's modifiers, from the profiles and the table."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ...dice import Chance
from ...scene import Model, Scene, Weapon, reading
from ..named import Bearing, Party
from ..profiles import is_melee, stat_of
from ..referee import Referee
from ..sight import Reason, Ruling
from ..sight.judgement import rule_on
from ..sight.weapon_rules import is_within
from ..templates.placement import place_template
from ..templates.template import Placement
from .attack import HEALTH, Attack, Figures, Lack, Modifier, Outcome, Wording, read_figure

# The moments at which a named rule can change what an attack does.
_AS_IT_ATTACKS = ("attacking", "aiming", "rolled", "enemy-rolled", "fails")
_AS_IT_IS_ATTACKED = ("targeted", "attacked", "rolled", "enemy-rolled", "damaged", "wounded", "dying")


@dataclass
class AttackSheet:
    referee: Referee
    attacker: Model
    target: Model
    weapon: Weapon
    mode: str
    section: str  # where the book describes this attack
    doing: tuple[str, ...] = ("shooting",)  # what each side's named rules go by
    undergoing: tuple[str, ...] = ("shot-at",)
    answer: Weapon | None = None  # what the target strikes back with
    modifiers: list[Modifier] = field(default_factory=list)
    forbidden: list[Reason] = field(default_factory=list)
    lacks: list[Lack] = field(default_factory=list)

    def __post_init__(self) -> None:
        parties = Party(self.attacker, self.doing, self.weapon), Party(self.target, self.undergoing, self.answer)
        self.ours, self.theirs = self.referee.ruleset.named.between(self.referee, *parties)
        self.weapon = self.ours.weapon

    @property
    def scene(self) -> Scene:
        return self.referee.scene

    def add(self, figure: str, amount: int, source: str, section: str = "") -> None:
        """Adds a modifier to a figure. An amount of zero is left out, so a condition can be multiplied in."""
        if amount:
            self.modifiers.append(Modifier(figure, int(amount), source, section or self.section))

    def start(self, figure: str, value: object, source: str) -> None:
        """Adds a figure's first part, which is listed even if it is zero or unknown (None)."""
        with reading(source):
            self.modifiers.append(Modifier(figure, None if value is None else read_figure(value), source, self.section))

    def stat(self, figure: str, model: Model, stat: str, usual: int | None = None) -> None:
        value = stat_of(self.scene, model, stat)
        self._start_with_stat(figure, usual if value is None else value, Lack(model.id, stat))

    def of_weapon(self, figure: str, key: str, usual: int | None = None, weapon: Weapon | None = None) -> None:
        holder = self.target if weapon and weapon is self.answer else self.attacker
        weapon = weapon or self.weapon
        self._start_with_stat(figure, weapon.figures.get(key, usual), Lack(holder.id, key, weapon.name))

    def _start_with_stat(self, figure: str, value: object, stat: Lack) -> None:
        self.start(figure, value, f"{f'the {stat.weapon}' if stat.weapon else stat.model}'s {stat.stat}")
        self.lacks += [stat] * (value is None)

    def ruled(self, figure: str, on: Bearing, own_name: str | None = None, base: float = 0) -> None:
        """Adds what named rules do to one of a side's own figures, which the sheet may know by another name."""
        amounts: dict[tuple[str, str], float] = {}
        for rule, label, amount in on.changes(own_name or figure.replace(" ", "-"), base):
            amounts[label, rule.section] = amounts.get((label, rule.section), 0) + amount
        for (label, section), amount in amounts.items():
            self.add(figure, int(amount), label, section)

    def ruled_stat(self, figure: str, on: Bearing, stat: str) -> None:
        """Starts the figure with that side's stat, and adds what named rules do to it."""
        base = stat_of(self.scene, on.model, stat)
        base = 0 if base is None and on.sources("set", stat) else base
        self._start_with_stat(figure, base, Lack(on.model.id, stat))
        self.ruled(figure, on, stat, base or 0)

    def ruled_weapon(self, figure: str, on: Bearing, key: str, usual: int | None = None) -> None:
        """Starts the figure with one of the weapon's, and adds what named rules do to it."""
        self.of_weapon(figure, key, usual, on.party.weapon)
        self.ruled(figure, on, key, self.modifiers[-1].amount or 0)

    def switch(self, figure: str, on: Bearing, switch: str) -> None:
        """Sets the figure to 1 if a named rule grants that switch."""
        for rule, label, _ in on.sources("grant", switch)[:1]:
            self.add(figure, 1, label, rule.section)

    def forbid(self, sentence: str, section: str = "") -> None:
        self.forbidden.append(Reason(sentence, section or self.section))

    def forbid_by(self, on: Bearing, switch: str, clause: str) -> None:
        """Forbids the attack if a named rule grants that switch, and names the rule after the clause."""
        for rule, *_ in on.sources("grant", switch)[:1]:
            self.forbid(f"{clause}: {rule.name}.", rule.section)

    def sighted(self, *bars: str) -> Ruling:
        """The ruling on the shot. If that forbids it, so does the sheet, citing any reasons from sections `bars`."""
        ruling = self.referee.once(rule_on, self.attacker, self.target)  # each weapon, and each run, asks again
        if not ruling.targetable:
            self.forbidden += [each for each in ruling.cited if each.section in bars] or [ruling.cited[0]]
        return ruling

    def within_range(self, distance: float, unit: str = '"', limit: float | None = None) -> None:
        limit = self.weapon.figures.get("range") if limit is None else limit
        if not is_within(distance, limit):
            away = f"{self.target.id} is {round(distance, 2):g}{unit} away"
            self.forbid(f"{away}, beyond the {self.weapon.name}'s range of {limit:g}{unit}.")

    def finished(self, dice: Callable[[Figures], Chance[Outcome]], wording: Wording) -> Attack:
        self.stat(HEALTH, self.target, "health")
        self.add(HEALTH, -self.target.wounds, "wounds taken")
        unknown = tuple(dict.fromkeys((*self.ours.unknown(), *self.theirs.unknown())))
        strikes_back = self.answer is not None
        ours = self.ours.still_to_come((*_AS_IT_ATTACKS, *_AS_IT_IS_ATTACKED * strikes_back))
        theirs = self.theirs.still_to_come((*_AS_IT_IS_ATTACKED, *_AS_IT_ATTACKS * strikes_back))
        names = self.attacker.id, self.target.id, self.weapon.name, self.mode
        notes = tuple(self.forbidden), unknown, wording, (*ours, *theirs)
        return Attack(*names, tuple(self.modifiers), dice, *notes, lacks=tuple(self.lacks))


def template_of(referee: Referee, name: str, shooter: Model, weapon: Weapon, aim: object) -> Placement:
    """Places the named template with any weapon, on the shooter's profile or not."""
    return place_template(referee, name, replace(shooter, weapons=(*shooter.weapons, weapon)), aim, weapon=weapon.name)


def guns_of(model: Model) -> list[Weapon]:
    """The weapons on its profile that are not for melee."""
    return [weapon for weapon in model.weapons if not is_melee(weapon)]
