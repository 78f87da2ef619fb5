"""Commands that ask what a model sees."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import SceneError
from ..progress import steps
from .arguments import USUAL_ACCURACY, AsJson, ModelId, Png, Rules, SceneName, aim_of
from .files import PICTURE, draw, draw_view, opened
from .terminal import report

if TYPE_CHECKING:
    from ..rules.sight.ruling import Ruling
    from ..scene.scene import Scene

_AIM = "A model's id, a cube such as C4, or a point: X Y or X Y Z."


def los(
    scene: SceneName,
    a: Annotated[str | None, typer.Argument(metavar="[A]", help="The viewer. Without it: every enemy pair.")] = None,
    b: Annotated[list[str] | None, typer.Argument(metavar="[B]", help=f"{_AIM} Without it: all A's enemies.")] = None,
    rules: Rules = None,
    accuracy: Annotated[
        str | None, typer.Option(metavar="LENGTH", help='How far the tape may be out. For one pair, 1/8" unless given.')
    ] = None,
    weapon: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of A's weapons. Without it: the range of its first gun.")
    ] = None,
    as_json: AsJson = False,
    png: Png = None,
) -> None:
    """Rule on whether A sees B."""
    from ..api import line_of_sight

    if a is None and weapon is not None:
        raise SceneError("--weapon names one of A's weapons, so give A too")
    table = opened(scene, rules)
    if a is not None and b:
        _report_ruling(
            table,
            line_of_sight(table, a, aim_of(b), accuracy or table.accuracy or USUAL_ACCURACY, weapon),
            as_json,
            png,
        )
        return

    from ..explain.text import rulings_text

    viewers = table.models if a is None else [table.model(a)]
    pairs = [(one.id, other.id) for one in viewers for other in table.enemies_of(one)]
    rulings = [line_of_sight(table, *pair, accuracy, weapon) for pair in steps(pairs, "Ruling on every pair")]
    if png:
        from ..explain.pictures import every_line_view

        draw_view(png, every_line_view(table, rulings, PICTURE))
    report(lambda: [ruling.to_dict() for ruling in rulings], as_json, lambda: rulings_text(table, rulings))


def _report_ruling(scene: "Scene", ruling: "Ruling", as_json: bool, png: Path | None) -> None:
    if png:
        draw_ruling(scene, ruling, png)

    def text() -> str:
        from ..explain.text import ruling_text

        return ruling_text(scene, ruling)

    report(ruling.to_dict, as_json, text)


def draw_ruling(scene: "Scene", ruling: "Ruling", png: Path) -> None:
    from ..explain.pictures import ruling_poster

    draw(png, lambda renderer: ruling_poster(scene, ruling).image(renderer.picture))


def template(
    scene: SceneName,
    name: Annotated[str, typer.Argument(metavar="TEMPLATE", help="One of the game's, such as grenade.")],
    a: ModelId,
    at: Annotated[list[str], typer.Argument(metavar="AT", help=_AIM)],
    size: Annotated[str | None, typer.Option(metavar="LENGTH", help="Its reach, if not the weapon's.")] = None,
    weapon: Annotated[str | None, typer.Option(metavar="NAME", help="The weapon that gives range and size.")] = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Aim a blast or other template, and list who is caught."""
    from ..api import place_template
    from ..explain.text import placement_text

    placement = place_template(opened(scene, rules), name, a, aim_of(at), size, weapon)
    report(placement.to_dict, as_json, lambda: placement_text(placement))


def survey(scene: SceneName, a: ModelId, rules: Rules = None, as_json: AsJson = False) -> None:
    """Say who could react to A, engage it, or be in its range."""
    from .. import api
    from ..explain.text import survey_text

    found = api.survey(opened(scene, rules), a)
    report(found.to_dict, as_json, lambda: survey_text(found))
