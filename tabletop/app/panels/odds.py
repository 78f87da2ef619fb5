"""An attack's odds: a small chart, and where its figures come from."""

import math

from imgui_bundle import imgui, imgui_ctx

from ...explain.odds_text import figure_rows, headline, percent, rough_percent
from ...explain.palette import BAD, CAUTION, MUTED
from ...games import referee_of, ruleset_of
from ...render.colours import WHITE, Colour, faded
from ...rules.attacks.attack_rules import weapons_and_powers
from ...rules.attacks.odds import Odds
from ...rules.profiles import weapons_of
from ...rules.sight import Ruling
from ...rules.wording import counted, not_applied_lines
from ...scene import Scene
from ..analysis import WeaponChoice
from ..gui import forms, widgets
from ..state import AppState

_BARS, _TEXT = 30, 15  # heights
_NARROWEST_LABELLED = 22


def odds_section(app: AppState, ruling: Ruling) -> None:
    rulings = app.analysis.rulings
    if rulings is None or rulings.on_target is not ruling or rulings.odds is None:
        return
    scene, odds = rulings.scene, rulings.odds
    if isinstance(odds, str):
        if weapons_of(scene, scene.model(ruling.viewer)):
            _weapon_row(app, scene, ruling.viewer)
        widgets.note(f"No odds: {odds}.")
        return
    _weapon_row(app, scene, ruling.viewer)
    if not odds.allowed:
        widgets.note(f"No attack: {odds.reasons[0]}" if ruling.targetable else "No attack, so no odds.")
        return
    odds_chart(odds)
    for figure, total, sources in figure_rows(odds.modifiers):
        widgets.text(f"{figure.capitalize()} {total}: {sources}", MUTED, 13)
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - 5)
    imgui.spacing()
    not_applied(tuple(each for each in odds.not_applied if each not in ruling.not_applied))


def _weapon_row(app: AppState, scene: Scene, attacker: str) -> None:
    attacks = ruleset_of(scene).attacks
    weapons = {each.name: each.name for each in weapons_and_powers(attacks, referee_of(scene), scene.model(attacker))}
    modes = {each: each.replace("-", " ") for each in attacks.modes}
    (weapon, mode), width = app.analysis.weapon_choice, forms.shared_width(1 + (len(modes) > 1))
    weapon = widgets.choose("odds weapon", weapons, weapon if weapon in weapons else next(iter(weapons)), width)
    if len(modes) > 1:
        imgui.same_line()
        mode = widgets.choose("odds mode", modes, mode if mode in modes else next(iter(modes)), width)
    app.analysis.weapon_choice = WeaponChoice(weapon, mode)


def not_applied(keywords: tuple[str, ...]) -> None:
    for line in not_applied_lines(keywords):
        widgets.text(line, CAUTION, 13)


def odds_chart(odds: Odds) -> None:
    widgets.heading(headline(odds, " · "), size=16)
    if odds.power:
        widgets.note(odds.power)
        return
    _bars(odds.wounds)
    widgets.note(" · ".join(f"{event.replace('-', ' ')} {percent(chance)}" for event, chance in odds.chances.items()))


def _bars(wounds: tuple[float, ...]) -> None:
    """Draws a bar for each number of wounds that can happen, with its chance above it."""
    possible = [(count, chance) for count, chance in enumerate(wounds) if chance]
    (left, top), whole = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    width, foot, pen = min(whole / len(possible), 50), top + _TEXT + _BARS, imgui.get_window_draw_list()
    imgui.dummy((whole, _BARS + 2 * _TEXT))
    widgets.tooltip("\n".join(f"{counted(count, 'wound')}: {percent(chance)}" for count, chance in possible))
    for place, (count, chance) in enumerate(possible):
        x, height, is_kill = left + place * width, max(_BARS * chance / max(wounds), 1), count == len(wounds) - 1
        colour = BAD if is_kill else CAUTION if count else faded(MUTED, 0.6)
        pen.add_rect_filled((x + 1, foot - height), (x + max(width - 1, 2), foot), widgets.packed(colour), 2)
        if width >= _NARROWEST_LABELLED:
            _centred(rough_percent(chance), x + width / 2, foot - height - _TEXT, WHITE)
        if width >= _NARROWEST_LABELLED or (len(possible) - 1 - place) % math.ceil(_NARROWEST_LABELLED / width) == 0:
            _centred("kill" if is_kill else str(count), x + width / 2, foot + 1, MUTED)


def _centred(words: str, middle: float, top: float, colour: Colour) -> None:
    with imgui_ctx.push_font(None, 12):
        left = round(middle - imgui.calc_text_size(words).x / 2)
        imgui.get_window_draw_list().add_text((left, top), widgets.packed(colour), words)
