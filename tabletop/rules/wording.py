"""Small pieces of English for reasons and the log."""

from collections.abc import Sequence

from .sight import AnySighting


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def verdict_sentence(sighting: AnySighting) -> str:
    viewer, target = sighting.viewer.id, sighting.target.id
    if sighting.line:
        return f"A clear line runs from {viewer} to {target}."
    if sighting.forbidden_by:
        return f"No line may be drawn from {viewer} to {target}."
    if not sighting.proved:
        return f"No clear line was found from {viewer} to {target}."
    return f"Every line from {viewer} to {target} is blocked by {listed(sighting.blocked_by)}."


def winners_sentence(winners: Sequence[str]) -> str:
    return f"{listed(winners)} win{'s' * (len(winners) == 1)}." if winners else "It is a draw."


def not_applied_lines(rules: Sequence[str]) -> list[str]:
    """The caution that names what an answer left out, if it left out anything."""
    return [f"Not applied: {', '.join(rules)}"] if rules else []
