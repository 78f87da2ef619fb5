"""Routes, threat maps, checks and plans as plain text."""

from collections.abc import Sequence

import numpy as np

from ..planning.deployment import Suggestion
from ..planning.fairness import MEASURES, Fairness
from ..planning.openings import Opening
from ..planning.plan_summaries import PlanSummary
from ..planning.threat_map import STATES, ThreatMap
from ..rules.movement.first_sightings import FirstSighting, PathPoint
from ..rules.movement.route import Route
from ..rules.places import point_text
from ..rules.setup.report import SetupReport
from ..rules.wording import counted, not_applied_lines
from .odds_text import rough_percent, rough_wounds
from .text import table_text


def route_text(route: Route, first_sightings: Sequence[FirstSighting]) -> str:
    def when(point: PathPoint | None) -> str:
        return "never" if point is None else f'after {point.along:.1f}", at {point_text(point.at)}'

    # Of a run of like steps that are short, as round a corner or up a slope, the last will do.
    ends = zip(route.steps, route.path[1:], (*route.path[2:], None), strict=False)
    turns = ((step, at) for step, at, then in ends if then is None or np.linalg.norm(np.subtract(then, at)) > 0.4)
    legs = [f"  {step} to {point_text(at)}" for step, at in turns]
    watchers = (each for each in first_sightings if each.first_seen)
    seen = [(each.enemy, when(each.first_seen), when(each.first_seen_whole)) for each in watchers]
    heading = "Enemy", "First sees it", "First sees all of it"
    sightings = table_text([heading, *seen]) if seen else "No enemy sees the move."
    warnings = (f"! {each}" for each in (*route.warnings, *not_applied_lines(route.not_applied)))
    return "\n".join([*route.reasons, *warnings, *legs, *[sightings] * bool(first_sightings)])


def threat_text(found: ThreatMap) -> str:
    total = max(len(found.at), 1)
    counts = dict(zip(STATES, np.bincount(found.states, minlength=len(STATES)), strict=True))
    counts |= {} if found.assaulted is None else {"in assault reach": found.assaulted.any(axis=1).sum()}
    shown = {state: count for state, count in counts.items() if count or state == "hidden"}
    shares = [(f"  {state}", f"{count:,}", rough_percent(count / total)) for state, count in shown.items()]
    seen_by = zip(found.viewers, found.seen.sum(axis=0), strict=True)
    viewers = [(f"  {id}", f"sees {rough_percent(seen / total)}") for id, seen in seen_by]
    lines = [*found.assumptions, f'{len(found.at):,} spots, {found.cell:g}" apart:', table_text(shares)]
    return "\n".join([*lines, "Viewers:", table_text(viewers)] if viewers else lines)


def setup_text(report: SetupReport, fairness: Fairness) -> str:
    lines = [f"{counted(len(report.faults), 'fault')}:" if report.faults else "The set-up is legal."]
    lines += [f"  - {each.message} [{each.code}]" for each in report.faults]
    lines += ["Advice:"] * bool(report.advice) + [f"  - {each.message} [{each.code}]" for each in report.advice]
    if fairness.sides:
        rows = [(f"  {side.team}", *(f"{getattr(side, each):.0f}" for each in MEASURES)) for side in fairness.sides]
        lines.append("The sides are uneven:" if fairness.remarks else "The sides are even:")
        lines.append(table_text([("  square inches", *MEASURES.values()), *rows]))
        lines += [f"  - {each}" for each in fairness.remarks]
    return "\n".join(lines)


def suggestion_text(suggestion: Suggestion) -> str:
    rows = [(id, point_text(suggestion.scene.model(id).at), why) for id, why in suggestion.reasons.items()]
    return f"{suggestion.assumption}\n{table_text(rows)}"


def plan_figures(plan: PlanSummary) -> tuple[str, str, str, str]:
    """A plan's hidden models, sightings, field of fire and distance to an objective, as they are shown."""
    hidden = f"{plan.hidden} of {plan.models}"
    return hidden, str(plan.sightings), f"{plan.field_of_fire:.0%}", f'{plan.to_objective:.1f}"'


def plans_text(summaries: Sequence[PlanSummary]) -> str:
    rows = [(each.plan, *plan_figures(each), str(len(each.faults))) for each in summaries]
    return table_text([("Plan", "Hidden", "Sightings", "Field of fire", "To objective", "Faults"), *rows])


def opening_text(opening: Opening) -> str:
    taken, dealt, objectives = opening.first_turn
    reached = counted(objectives, "objective")
    harm = f"{rough_wounds(dealt)} wounds, takes {rough_wounds(taken)}"
    return f"{opening.style.capitalize()}: does {harm}, and reaches {reached}."
