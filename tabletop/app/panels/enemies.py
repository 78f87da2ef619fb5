"""The verdict on each enemy of the selected model. A click makes one the target."""

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import MUTED
from ...explain.verdict import range_of, verdict_of
from ...render.colours import WHITE
from ...scene import Model
from ..analysis import Rulings
from ..gui import widgets
from ..state import AppState

_ICON = 22, 20


def enemy_list(app: AppState, model: Model, rulings: Rulings) -> None:
    widgets.section(f"{model.label} sees {_how_many(rulings)}")
    for id, ruling in rulings.on_enemies.items():
        verdict, name = verdict_of(rulings.scene, ruling), rulings.scene.model(id).label
        cells = (2, verdict.icon, verdict.colour), (24, name, WHITE), (138, verdict.word, verdict.colour)
        if widgets.row(id, False, *cells, (242, range_of(ruling), MUTED)):
            app.select(model.id, id)


def enemy_strip(app: AppState, model: Model, rulings: Rulings) -> None:
    """Draws only the enemies' icons, to leave room for a ruling. A click on the target lets it go."""
    imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 2))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (4, 4))
    imgui.align_text_to_frame_padding()
    widgets.note(f"Sees {_how_many(rulings)} ")
    for id, ruling in rulings.on_enemies.items():
        verdict, is_target = verdict_of(rulings.scene, ruling), id == app.selection.target
        tip = f"{rulings.scene.model(id).label}: {verdict.word}, {range_of(ruling)}"
        widgets.beside_if_room(_ICON[0])
        with imgui_ctx.push_id(widgets.literal(id)):
            imgui.push_style_color(imgui.Col_.text, WHITE if is_target else verdict.colour)
            if widgets.button(verdict.icon, is_target, _ICON):
                app.select(model.id, None if is_target else id)
            imgui.pop_style_color()
            widgets.tooltip(tip)
    imgui.pop_style_var(2)


def _how_many(rulings: Rulings) -> str:
    return f"{sum(ruling.visible for ruling in rulings.on_enemies.values())} of {len(rulings.on_enemies)}"
