"""The Mech Graveyard: wrecks to be examined, started, and walked off the table."""

from ...rules.turns import Table, moves, scoring
from ...rules.turns.reinforcements import enlist, put_near
from ...rules.turns.scoring_places import ScoringPlace
from ...rules.turns.triggers import Use, die
from ...scene import Model, Weapon
from ...scene.units import MM_PER_INCH
from .missions import Battle

SALVAGED, _SOUND = "salvaged", "wrecks found sound"
SOUND_ON, RETRIEVED, FOR_ITS_KILLS, FOR_KILLING_IT = 5, 50, 15, 25
JUNKYARD_MECH = Model(
    *("", "", (0.0, 0.0, 0.0), (50 / MM_PER_INCH,) * 2, 2.2),
    name="Junkyard Mech",
    keywords=("mech", "specialist"),
    status=(SALVAGED,),
    stats={"move": 6, "initiative": 4, "health": 8, "armor": 5},
    weapons=(
        Weapon("Rivet Gun", {"range": 24, "attacks": 2, "damage": 3}),
        Weapon("Drilling Blade", {"damage": 4}, traits=("melee", "close-combat-2")),
    ),
    cost=0,
)


class Graveyard(Battle):
    def _is_sound(self, wreck: str) -> bool:
        """Whether it was found sound, or is the last hope when every other has proved useless."""
        sound = self.table.recall(_SOUND)
        return wreck in sound or (not sound and len(self.markers("mech")) == 1)

    def went_down(self, id: str) -> None:
        for wreck in [each.id for each in self.touched(id, "mech") if not self._is_sound(each.id)][:1]:
            if die(self.table, f"examining {wreck}", 6, id) >= SOUND_ON:
                self.table.append(_SOUND, wreck)
                self.table.say(f"{wreck} can be repaired.")
            else:
                self.table.remove_markers([wreck])
                self.table.say(f"{wreck} is beyond repair.")

    def mends(self, id: str) -> bool:
        table, sound = self.table, [each for each in self.touched(id, "mech") if self._is_sound(each.id)]
        for wreck in sound[:1]:
            table.append(_SOUND, wreck.id)
            table.remove_markers([wreck.id])
            mech = enlist(table, JUNKYARD_MECH, table[id].team)
            put_near(table, mech, wreck.at)
            table.say(f"{id} starts {mech}.")
        return bool(sound)

    def moved(self, id: str) -> None:
        model = self.table[id]
        if SALVAGED in model.status and moves.touches_edge(model, self.table.scene.board.outline.exterior):
            self.decide(model.team, RETRIEVED, "retrieving a mech")

    def places(self, model: Model) -> list[ScoringPlace]:
        edge = ScoringPlace("the edge", self.table.scene.board.outline.exterior, 3, True)
        return [edge] if SALVAGED in model.status else super().places(model)

    def killed(self, id: str, by: str) -> None:
        if SALVAGED in self.table[id].status:
            scoring.award(self.table, by, FOR_KILLING_IT, f"destroying {id}")


def score_kill(table: Table, use: Use) -> None:
    if use.other and table.scene.are_enemies(table[use.id], use.other.model):
        scoring.award(table, table[use.id].team, FOR_ITS_KILLS, f"{use.id}'s kill")
