"""Files of named rules: each game's table in assets/rules, and the player's own in their data folder."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import rtoml

from .. import bundled
from ..scene import Model, SceneError, Schema, reading
from ..scene import parsers as read
from ..scene.named_rule import NamedRule
from ..scene.names import comparable
from ..scene.parsers import Entry
from ..scene.schema import pick_game
from .format.rule import read_named_rules
from .text_files import read_text
from .toml_reading import parse_toml


@cache
def bundled_rules(schema: Schema) -> tuple[NamedRule, ...]:
    """The rules of the game's book. A file's own `kind` and `section` are for each of its rules that gives none."""
    rules: list[NamedRule] = []
    for file in sorted((bundled.ASSETS / "rules" / schema.name).glob("*.toml")):
        shared = rtoml.loads(file.read_text("utf-8"))  # every ruling waits for this, and tomllib is slower
        tables = shared.pop("rule")
        with reading(f"{file}: rule"):
            rules += read_named_rules([shared | table for table in tables], schema, is_bundled=True)
    return tuple(rules)


def own_rules_folder() -> Path:
    return bundled.data_folder() / "rules"


def with_folder_rules(
    rules: Sequence[NamedRule], schema: Schema, schemas: Mapping[str, Schema]
) -> tuple[NamedRule, ...]:
    """Those rules, and then the game's others from the player's data folder."""
    found = {comparable(rule.name): rule for rule in rules}
    for file in sorted(own_rules_folder().glob("*.toml")):
        with reading(str(file)):
            entry = Entry(parse_toml(read_text(file))[0], ("rules", "rule"))
            if "rules" not in entry:
                raise SceneError(f"rules is missing. Choose from: {', '.join(schemas)}.")
            if entry.required("rules", lambda name: pick_game(read.text(name), schemas)) == schema.name:
                for rule in entry.optional("rule", lambda tables: read_named_rules(tables, schema), ()):
                    found.setdefault(comparable(rule.name), replace(rule, is_from_folder=True))
    return tuple(found.values())


def rules_to_save(rules: Sequence[NamedRule], models: Iterable[Model]) -> list[NamedRule]:
    """A file's own rules, and those from the data folder that its models use, so that it plays the same anywhere."""
    models = list(models)
    return [rule for rule in rules if not rule.is_from_folder or any(map(rule.is_on, models))]
