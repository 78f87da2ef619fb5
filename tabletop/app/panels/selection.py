"""The side panel while a model is selected."""

from dataclasses import replace

from imgui_bundle import imgui

from ...explain.area_marks import TONES, shows_exact_sight
from ...explain.palette import GOOD, MUTED
from ...games import ruleset_of
from ...render.colours import WHITE, faded, team_colours
from ...render.marks import Icon
from ...rules.survey import Survey
from ...scene import Model
from ...scene.units import base_text
from ..gui import widgets
from ..state import AppState
from .enemies import enemy_list, enemy_strip
from .rings import rings_section
from .ruling import ruling_section
from .unit_card import unit_card

_TICK = "\uf00c"


def selection_panel(app: AppState, model: Model) -> None:
    rulings = app.analysis.rulings
    if rulings and rulings.on_target and rulings.inset:
        enemy_strip(app, model, rulings)
        ruling_section(app, rulings.scene, rulings.on_target, rulings.inset)
        return
    _profile(app, model)
    if rulings is None:
        widgets.note("Working it out…")
        return
    enemy_list(app, model, rulings)
    _polls(rulings.survey)
    rings_section(app)
    _legend(app, rulings.survey)


def _profile(app: AppState, model: Model) -> None:
    scene = app.scene
    widgets.heading(model.label, team_colours(scene)[model.team], 24)
    sides = map(base_text, dict.fromkeys(model.base))
    base = " x ".join(side if isinstance(side, str) else f'{side:.3g}"' for side in sides)
    place = "{:.1f}, {:.1f}, {:.1f}".format(*model.at)
    widgets.note(f'{model.team} · {base} base · {model.height:g}" tall · at {place}')
    if model.keywords:
        widgets.note(", ".join(model.keywords))
    unit_card(scene, model)
    offered = *ruleset_of(scene).sight.statuses, *model.status
    if (status := widgets.toggles("status", offered, model.status)) is not None:
        app.change_model("change the status of", replace(model, status=tuple(status)))


def _polls(survey: Survey) -> None:
    for poll in filter(lambda each: each.answers, survey.polls):
        yeses = sum(answer.yes for answer in poll.answers)
        title = f"{widgets.literal(poll.title)}: {yeses}###{widgets.literal(poll.title)}"
        if imgui.collapsing_header(title):
            for answer in sorted(poll.answers, key=lambda each: not each.yes):
                icon, accent, ink = (_TICK, GOOD, WHITE) if answer.yes else (Icon.CROSS, MUTED, MUTED)
                widgets.with_icon(icon, accent, str(answer.reason), ink)


def _legend(app: AppState, survey: Survey) -> None:
    shaded = app.analysis.shaded
    if shaded:
        like = f"an enemy like {shaded.enemy.label}" if shaded.enemy else "an enemy of its own size"
        widgets.note(f"Lit: where it would see {like}. Dark: where that enemy would be hidden.")
    for title, tone in dict.fromkeys((region.title, region.tone) for region in survey.regions):
        if app.settings.shading or not shows_exact_sight(survey):
            widgets.with_icon(Icon.DOT, faded(TONES[tone], 1.0), title, MUTED)
