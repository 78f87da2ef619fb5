"""What many games came to, as text and as a chart."""

from typing import Any

from PIL import Image, ImageDraw

from ..opponent.matches import LAST_ROUND, Simulation
from ..render.colours import INK, WHITE, as_bytes, team_colours
from ..render.fonts import BOLD, REGULAR, Face
from ..rules.wording import counted
from .palette import MUTED
from .text import table_text

_WIDTH, _ROW, _NAMES, _FIGURES, _TEXT = 900, 26, 240, 170, 15


def simulation_text(simulation: Simulation) -> str:
    found = simulation.to_dict()
    teams = [(it["team"], it["level"], str(it["wins"]), _share(it)) for it in found["teams"]]
    models = [
        (it["name"], it["team"], *(f"{it[key]:.2f}" for key in ("dealt", "taken", "deaths"))) for it in found["models"]
    ]
    return "\n\n".join(
        (
            _heading(simulation),
            table_text([("Team", "Level", "Wins", "Share, with 95% confidence"), *teams]),
            table_text([("In an average game", "Team", "Wounds dealt", "Wounds taken", "Deaths"), *models]),
        )
    )


def _heading(simulation: Simulation) -> str:
    found = simulation.to_dict()
    unfinished = f", {found['unfinished']} given up after {LAST_ROUND} rounds" * bool(found["unfinished"])
    games = f"{counted(found['games'], 'game')} of {simulation.scene.name}"
    draws = counted(found["draws"], "draw")
    return f"{games}, seed {found['seed']}: {draws}{unfinished}, {found['rounds']:.1f} rounds each."


def _share(team: dict[str, Any]) -> str:
    return f"{team['share']:.0%} ({team['low']:.0%} to {team['high']:.0%})"


def simulation_chart(simulation: Simulation) -> Image.Image:
    """A bar for each team's wins, with its margin of error, and two for each model."""
    found, colours = simulation.to_dict(), team_colours(simulation.scene)
    image = Image.new("RGB", (_WIDTH, _ROW * (6 + len(found["teams"]) + len(found["models"]))), as_bytes(INK))
    pen, room, rows = ImageDraw.Draw(image), _WIDTH - _NAMES - _FIGURES, iter(range(_ROW, image.height, _ROW))

    def row(name: str, figures: str = "", font: str = REGULAR) -> int:
        middle = next(rows)
        Face(font, _TEXT).write(pen, 16, middle - 9, name, as_bytes(WHITE))
        Face(REGULAR, _TEXT).write(pen, _WIDTH - _FIGURES + 12, middle - 9, figures, as_bytes(WHITE))
        return middle

    row(_heading(simulation), font=BOLD)
    row("Wins, with 95% confidence", font=BOLD)
    for team in found["teams"]:
        y = row(f"{team['team']} ({team['level']})", _share(team))
        share, low, high = (_NAMES + room * team[key] for key in ("share", "low", "high"))
        pen.rectangle((_NAMES, y - 9, share, y + 9), as_bytes(colours[team["team"]]))
        pen.line([(low, y - 5), (low, y + 5), (low, y), (high, y), (high, y - 5), (high, y + 5)], as_bytes(WHITE), 2)
    row("")
    row("Wounds in an average game: dealt above, and taken in grey", font=BOLD)
    most = max(max(each["dealt"], each["taken"], 0.01) for each in found["models"])
    for model in found["models"]:
        y = row(model["name"][:28], f"{model['dealt']:.1f} and {model['taken']:.1f}")
        for key, top, colour in (("dealt", y - 10, colours[model["team"]]), ("taken", y + 1, MUTED)):
            pen.rectangle((_NAMES, top, _NAMES + room * model[key] / most, top + 8), as_bytes(colour))
    return image
