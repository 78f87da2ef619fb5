"""Answers as plain text."""

from collections.abc import Sequence

from ..games import RULESETS
from ..rules.sight import Ruling
from ..rules.survey import Survey
from ..rules.templates.template import Placement
from ..rules.wording import listed, not_applied_lines
from ..scene import Scene
from .verdict import cautions_of, figures_of, is_firm, question_of, range_of, share_text, verdict_of


def ruling_text(scene: Scene, ruling: Ruling) -> str:
    answer = "Yes, visible" if ruling.visible else "No"
    lines = [
        f"{question_of(scene, ruling)} {answer}: {verdict_of(scene, ruling).word.lower()}.",
        f"{RULESETS[ruling.rules].schema.title} · {figures_of(ruling)}",
        *filter(None, [share_text(ruling)]),
        *(f"  - {reason}" for reason in ruling.reasons),
    ]
    ends = [model for model in scene.models if model.id in (ruling.viewer, ruling.target)]
    lines += [f"  Keywords of {model.id}: {', '.join(model.keywords)}" for model in ends if model.keywords]
    if ruling.line:
        lines.append("  Line: {} to {}".format(*("({:.2f}, {:.2f}, {:.2f})".format(*end) for end in ruling.line)))
    if is_firm(ruling):
        lines.append("  A slip of the tape would not change the verdict, the effects or the range.")
    return "\n".join(
        [*lines, *(f"  ! {caution}" for caution in (*cautions_of(ruling), *not_applied_lines(ruling.not_applied)))]
    )


def rulings_text(scene: Scene, rulings: Sequence[Ruling]) -> str:
    if not rulings:
        return "There are no enemies to rule on."
    rows = [(one.viewer, str(one.target), verdict_of(scene, one).word, range_of(one), _why(one)) for one in rulings]
    warnings = dict.fromkeys(warning for each in rulings for warning in each.warnings)
    return "\n".join([table_text([("From", "To", "Verdict", "Range", ""), *rows]), *(f"! {each}" for each in warnings)])


def _why(ruling: Ruling) -> str:
    facts = [f"behind {', '.join(ruling.blocked_by)}"] if ruling.blocked_by else ruling.effects
    close_call = [f"close call on {listed(ruling.uncertain)}"] if ruling.uncertain else []
    return ", ".join([*facts, *["out of range"] * (ruling.visible and ruling.in_range is False), *close_call])


def table_text(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def placement_text(placement: Placement) -> str:
    lines = [f"The {placement.template} shot is {'allowed' if placement.allowed else 'not allowed'}."]
    lines += [f"  - {reason}" for reason in placement.reasons]
    if placement.cubes:
        lines.append(f"Cubes reached: {', '.join(placement.cubes)}")
    lines.append("Caught:" if placement.caught else "Nobody is caught.")
    lines += [f"  - {each.reason}" for each in placement.caught]
    return "\n".join([*lines, *(f"! {each}" for each in not_applied_lines(placement.not_applied))])


def survey_text(survey: Survey) -> str:
    lines = []
    for poll in survey.polls:
        lines.append(poll.title)
        lines += [f"  {'yes' if each.yes else 'no ':3}  {each.reason}" for each in poll.answers] or ["  Nobody."]
    return "\n".join(lines) or "This game has nothing to add about that model."
