"""The ruling on the target: verdict, shooter's view and reasons."""

from collections.abc import Iterable

from imgui_bundle import imgui

from ...explain.shooters_view import view_caption
from ...explain.verdict import cautions_of, figures_of, is_firm, question_of, share_text, verdict_of
from ...render.view import View
from ...rules.sight import Reason, Ruling
from ...scene import Scene
from ..gui import widgets
from ..state import AppState
from .odds import not_applied, odds_section

_INSET = 150


def ruling_section(app: AppState, scene: Scene, ruling: Ruling, inset: View) -> None:
    verdict_heading(scene, ruling, 17, 30)
    size = round(imgui.get_content_region_avail().x), _INSET
    widgets.picture(app.views.show("shooter", inset, size, not app.is_dragging), size)
    widgets.tooltip(f"{view_caption(scene, ruling)}. Press E to look around from the model.")
    for caution in cautions_of(ruling):
        widgets.caution(caution)
    reasons(ruling.cited)
    not_applied(ruling.not_applied)
    if is_firm(ruling):
        slip = f'{scene.accuracy:g}"' if scene.accuracy else '1/8"'
        widgets.note(f"A slip of {slip} in any one measurement would change none of this.")
    odds_section(app, ruling)


def verdict_heading(scene: Scene, ruling: Ruling, question_size: int, verdict_size: int) -> None:
    """Draws the question, the verdict and the figures. Sizes are in pixels."""
    verdict = verdict_of(scene, ruling)
    widgets.heading(question_of(scene, ruling), size=question_size)
    widgets.heading(f"{verdict.icon}  {verdict.word}", verdict.colour, verdict_size)
    widgets.note(figures_of(ruling))
    if share := share_text(ruling):
        widgets.note(share)


def reasons(cited: Iterable[Reason], size: int = 18) -> None:
    for reason in cited:
        widgets.text(reason.sentence, size=size)
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - 4)
        widgets.note(f"§ {reason.section}")
