"""The command that lists a game's named rules."""

from typing import Annotated

import typer

from .arguments import AsJson
from .terminal import report


def rules(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The name or the title of a rulebook.")],
    search: Annotated[str, typer.Option(metavar="WORDS", help="Only the rules that mention these.")] = "",
    words: Annotated[bool, typer.Option("--words", help="List instead the words for a rule of your own.")] = False,
    as_json: AsJson = False,
) -> None:
    """List a book's named rules, and whether each is applied, offered or left to the players."""
    from ..explain.rule_list import matching, rule_fields, rules_text
    from ..files.rule_files import with_folder_rules
    from ..games import RULESETS, schemas
    from ..scene.schema import pick_game

    ruleset = RULESETS[pick_game(game, schemas())]
    if words:
        known = ruleset.named.words
        report(lambda: known, as_json, lambda: "\n".join(f"{keys}: {', '.join(each)}" for keys, each in known.items()))
        return
    found = matching(ruleset.named.indexed(with_folder_rules((), ruleset.schema, schemas())).rules, search)
    report(lambda: [*map(rule_fields, found)], as_json, lambda: rules_text(found))
