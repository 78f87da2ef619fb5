"""The first edition's campaign: what a warband gains and loses after each mission."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...rules.campaign import Step
from ...rules.costing import Costing
from ...rules.turns import Choice, Question
from ...rules.turns.dialogue import Dialogue
from ...rules.turns.scoring import POINTS
from ...scene import Member, Roster, Scene
from ...scene.roster import Campaign
from ...scene.vocabulary import KILLED
from . import careers
from .careers import Fate, Shop, career_of, cost_of_level

FIRST_REPUTATION, REWARD, FREE_FOR_ALL_PRIZE, MOST_DICE = 10, 25, 150, 20
WON, LOST, DRAWN, WON_AGAINST_ALL = "won", "lost", "a draw", "won a free-for-all"
_THATS_ALL = "nobody else"


class Report(NamedTuple):
    outcome: str
    points: int
    fallen: tuple[str, ...]  # the names of those taken out of action


def steps_for(costing: Costing, roster: Roster, played: Scene | None) -> Mapping[str, Step]:
    if roster.campaign is None:
        return {"Begin a campaign": partial(_begin, costing)} if roster.members else {}
    steps: dict[str, Step] = {
        f"Record {team}'s game on the table": partial(_after_mission, costing, report)
        for team, report in _reports(roster, played)
    }
    steps["Record a mission"] = partial(_after_mission, costing, None)
    if _can_level(roster):
        steps["Level up"] = partial(_level_up, costing)
    if _prisoners(roster):
        steps["Settle a prisoner's fate"] = partial(_settle_prisoner, costing)
    return steps | {"Make a deal": partial(_deal, costing)}


def unearned_by(member: Member) -> Iterator[str]:
    """A sentence for each stat or ability that a veteran has been given without a level."""
    if career := member.career:
        raised = [stat for stat, value in career.stats.items() if member.figure.stats.get(stat, value) > value]
        gained = [each for each in careers.abilities_of(member) if each not in career.abilities]
        yield from (f"{member.name} can gain {each} only with a level." for each in (*raised, *gained))


def _campaign(roster: Roster) -> Campaign:
    assert roster.campaign is not None
    return roster.campaign


def _credits(costing: Costing, roster: Roster) -> float:
    return (roster.limit or 0) - costing.spent_on(roster)


def _changed(
    costing: Costing,
    roster: Roster,
    members: tuple[Member, ...] | None = None,
    credits: float = 0,
    reputation: int = 0,
    experience: int = 0,
) -> Roster:
    """The roster with those members and that much more of each. Its limit follows, so a lost model refunds nothing."""
    was, after = _campaign(roster), replace(roster, members=roster.members if members is None else members)
    limit = max(costing.spent_on(after) + _credits(costing, roster) + credits, 0)
    campaign = replace(was, reputation=was.reputation + reputation, experience=was.experience + experience)
    return replace(after, limit=limit, campaign=campaign)


def _with_fate(costing: Costing, roster: Roster, name: str, fate: Fate) -> Roster:
    members = (fate.member if each.name == name else each for each in roster.members)
    return _changed(costing, roster, tuple(filter(None, members)), -fate.spent, experience=fate.experience)


def _enrolled(costing: Costing, roster: Roster) -> Roster:
    """The roster with a line and a career for every model, named as on the table."""
    members: list[Member] = []
    for member in roster.members:
        for number in range(1, member.count + 1):
            figure = replace(member.figure, name=f"{member.name} {number}") if member.count > 1 else member.figure
            one = replace(member, figure=figure, count=1).named_apart_from(members)
            members.append(careers.enrolled(one, costing.cost_of(one)))
    return replace(roster, members=tuple(members))


def _begin(costing: Costing, talk: Dialogue, roster: Roster) -> Roster:
    talk.say(f"{roster.name} begins with a reputation of {FIRST_REPUTATION}.")
    limit = costing.spent_on(roster) if roster.limit is None else roster.limit
    return replace(roster, limit=limit, campaign=Campaign(FIRST_REPUTATION, seed=secrets.randbelow(10**9)))


def _reports(roster: Roster, played: Scene | None) -> Iterator[tuple[str, Report]]:
    """What a finished game says of each team that has models of this roster's."""
    if played is None or played.own_rules != roster.rules or not (game := played.game) or not game.is_over:
        return
    for team in game.teams:
        models = [each for each in played.everyone if each.team == team]
        if any(model.name.startswith(member.name) for model in models for member in roster.members):
            outcome = WON if team in game.winners else LOST if game.winners else DRAWN
            fallen = tuple(each.name for each in models if each.off_table == KILLED)
            yield team, Report(outcome, game.team_counters.get(team, {}).get(POINTS, 0), fallen)


def _ask_report(talk: Dialogue, roster: Roster) -> Report:
    outcome = talk.pick("", "How did the mission end?", (WON, LOST, DRAWN, WON_AGAINST_ALL))
    points, fallen = talk.number("", "How many victory points did the warband score?", 0), list[str]()
    left = [each.name for each in roster.members if not career_of(each).is_prisoner]
    while (name := talk.pick("", "Who was taken out of action?", [_THATS_ALL, *left])) != _THATS_ALL:
        fallen.append(name)
        left.remove(name)
    return Report(outcome, points, tuple(fallen))


def _after_mission(costing: Costing, report: Report | None, talk: Dialogue, roster: Roster) -> Roster:
    roster = _enrolled(costing, roster)
    report = report or _ask_report(talk, roster)
    own = _campaign(roster).reputation
    rival = talk.ask(Question("number", "", "What was the enemy's reputation before it?", default=FIRST_REPUTATION))
    reputation, credits = reputation_from(report.outcome, own, rival), reward_for(report.outcome, own, rival)
    experience = experience_from(talk, report.points)
    talk.say(f"The warband gains {credits} gc and {experience} experience. Its reputation is {own + reputation}.")
    roster = _changed(costing, roster, None, credits, reputation, experience)
    for member in [each for each in roster.members if each.name in report.fallen]:
        roster = _with_fate(costing, roster, member.name, careers.injury(talk, member, _shop(costing, roster)))
    return replace(roster, campaign=replace(_campaign(roster), missions=_campaign(roster).missions + 1))


def reputation_from(outcome: str, own: int, rival: int) -> int:
    """The loser gives the winner a point, or two if the winner had the lower reputation."""
    return -(1 + (rival < own)) if outcome == LOST else 0 if outcome == DRAWN else 1 + (own < rival)


def reward_for(outcome: str, own: int, rival: int) -> int:
    return FREE_FOR_ALL_PRIZE if outcome == WON_AGAINST_ALL else REWARD * (1 + (outcome == WON)) * (1 + (own < rival))


def experience_from(talk: Dialogue, points: int) -> int:
    return max(talk.throw("experience", min(max(points, 1), MOST_DICE), 10))


def _shop(costing: Costing, roster: Roster) -> Shop:
    return Shop(roster.faction, _credits(costing, roster))


def _prisoners(roster: Roster) -> list[Member]:
    return [each for each in roster.members if each.career and each.career.is_prisoner]


def _can_level(roster: Roster) -> list[Member]:
    free = (each for each in roster.members if each.career and not each.career.is_prisoner)
    return [each for each in free if cost_of_level(each) <= _campaign(roster).experience]


def _level_up(costing: Costing, talk: Dialogue, roster: Roster) -> Roster:
    able = {each.name: each for each in _can_level(roster)}
    choices = [Choice(name, f"{name}, for {cost_of_level(each)} experience") for name, each in able.items()]
    member = able[talk.pick("", "Who gains a level?", choices)]
    fate = careers.level_up(talk, member, _shop(costing, roster))
    return _with_fate(costing, roster, member.name, fate._replace(experience=-cost_of_level(member)))


def _settle_prisoner(costing: Costing, talk: Dialogue, roster: Roster) -> Roster:
    prisoners = {each.name: each for each in _prisoners(roster)}
    member = prisoners[talk.pick("", "Which prisoner?", prisoners)]
    if talk.pick("", f"What becomes of {member.name}?", ("ransomed", "killed")) == "killed":
        talk.say(f"{member.name} is killed by its captors.")
        return _with_fate(costing, roster, member.name, Fate(None))
    credits, reputation = (talk.number("", f"What is the ransom, in {what}?", 0) for what in ("gc", "reputation"))
    talk.say(f"{member.name} is back, for {credits} gc and {reputation} reputation.")
    freed = Fate(replace(member, career=replace(career_of(member), is_prisoner=False)), spent=credits)
    return _changed(costing, _with_fate(costing, roster, member.name, freed), reputation=-reputation)


def _deal(costing: Costing, talk: Dialogue, roster: Roster) -> Roster:
    text = "How much {} does the warband get? Put a minus before what it gives."
    credits, reputation = (talk.ask(Question("number", "", text.format(it), default=0)) for it in ("gc", "reputation"))
    talk.say(f"The deal brings {credits:+} gc and {reputation:+} reputation.")
    return _changed(costing, roster, None, credits, reputation)
