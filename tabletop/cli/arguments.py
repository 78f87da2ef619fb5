"""The arguments and options that commands share, and how their words are read."""

import itertools
import re
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

SceneName = Annotated[str, typer.Argument(metavar="SCENE", help="A scene file, or the name of a bundled map.")]
ModelId = Annotated[str, typer.Argument(metavar="A", help="A model's id.")]
Rules = Annotated[str | None, typer.Option("--rules", metavar="NAME", help="Judge under another rulebook.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Png = Annotated[Path | None, typer.Option("--png", metavar="FILE", help="Also draw the answer.")]
NewScene = Annotated[Path, typer.Option("--output", "-o", metavar="SCENE", help="The scene file to write.")]
SavedResult = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="SCENE", help="Save the result as a scene.")
]

USUAL_ACCURACY = "0.125"


class Command(TyperCommand):
    """A command that takes -2 for a number, where the parser would take it for an option unless it followed "--"."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [each for each in self.params if each.param_type_name == "option"]
        takes_value = {flag for each in options if not getattr(each, "is_flag", False) for flag in each.opts}
        named: list[str] = []
        plain: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                plain += words
            elif not re.match(r"-[^\d.]", word):
                plain.append(word)
            elif word not in takes_value:
                named.append(word)
            elif value := list(itertools.islice(words, 1)):
                named += word, *value
            else:
                return super().parse_args(ctx, [word])  # which says that its value is missing
        return super().parse_args(ctx, [*named, "--", *plain])


def aim_of(words: list[str]) -> str | list[str]:
    """A target as the API takes it: a name from one word, or a point from more, or from X,Y or X,Y,Z."""
    if len(words) == 1 and re.fullmatch(r"-?[\d.]+(,-?[\d.]+){1,2}", words[0]):
        return words[0].split(",")
    return words[0] if len(words) == 1 else words
