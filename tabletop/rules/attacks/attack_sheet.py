"""The sheet on which a game gathers an attack's modifiers, from the profiles and the table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from ...dice import Chance
from ...scene import Model, Scene, Weapon, reading
from ..keywords import keywords_of
from ..profiles import is_melee, stat_of
from ..referee import Referee
from ..sight import Reason, Ruling
from ..sight.judgement import rule_on
from ..sight.weapon_rules import is_within
from ..templates.placement import place_template
from ..templates.template import Placement
from .attack import HEALTH, Attack, Figures, Modifier, Outcome, Wording, read_figure


@dataclass
class AttackSheet:
    referee: Referee
    attacker: Model
    target: Model
    weapon: Weapon
    mode: str
    section: str  # where the book describes this attack
    modifiers: list[Modifier] = field(default_factory=list)
    forbidden: list[Reason] = field(default_factory=list)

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
        self.start(figure, usual if value is None else value, f"{model.id}'s {stat}")

    def of_weapon(self, figure: str, key: str, usual: int | None = None, weapon: Weapon | None = None) -> None:
        weapon = weapon or self.weapon
        self.start(figure, weapon.figures.get(key, usual), f"the {weapon.name}'s {key}")

    def keyword(self, figure: str, holder: Model | Weapon, name: str, times: int = 1) -> None:
        """Adds the keyword's number, if the holder has it."""
        self.add(figure, times * keywords_of(holder)[name], name.replace("-", " "))

    def forbid(self, sentence: str, section: str = "") -> None:
        self.forbidden.append(Reason(sentence, section or self.section))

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

    def finished(
        self, dice: Callable[[Figures], Chance[Outcome]], understood: Iterable[str], wording: Wording
    ) -> Attack:
        """The attack. `understood` has the keywords that were applied, or that have no bearing on any attack."""
        self.stat(HEALTH, self.target, "health")
        self.add(HEALTH, -self.target.wounds, "wounds taken")
        holders: dict[str, Model | Weapon] = {self.attacker.id: self.attacker, self.weapon.name: self.weapon}
        holders[self.target.id] = self.target
        known = tuple(understood)
        left = [f"{word} ({name})" for name, each in holders.items() for word in keywords_of(each).other_than(known)]
        names = self.attacker.id, self.target.id, self.weapon.name, self.mode
        return Attack(*names, tuple(self.modifiers), dice, tuple(self.forbidden), tuple(left), wording)


def template_of(referee: Referee, name: str, shooter: Model, weapon: Weapon, aim: object) -> Placement:
    """Places the named template with any weapon, on the shooter's profile or not."""
    return place_template(referee, name, replace(shooter, weapons=(weapon,)), aim, weapon=weapon.name)


def guns_of(model: Model) -> list[Weapon]:
    """The weapons on its profile that are not for melee."""
    return [weapon for weapon in model.weapons if not is_melee(weapon)]
