"""Changes a TOML document from old values to new ones, touching nothing that stayed the same."""

from collections.abc import Collection, MutableMapping, Sequence
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Trivia
from tomlkit.items import Table as Section

from ..scene.names import comparable
from ..scene.units import in_unit_of, tidy_number

Table = MutableMapping[str, Any]


def key_as_typed(table: Table, key: str) -> str | None:
    return key if key in table else next((typed for typed in table if comparable(typed) == comparable(key)), None)


def update_table(written: Table, old: Table, new: Table, sections: Collection[str] = ()) -> None:
    """Edits `written`, which was read as `old`, to read as `new`. New tables under `sections` get a [heading]."""
    for key in old.keys() - new.keys():
        if typed := key_as_typed(written, key):
            del written[typed]
    for key, value in new.items():
        typed = key_as_typed(written, key)
        if typed is None:
            append_key(written, key, _section(value) if key in sections else value)
        else:
            _update_item(written, typed, old.get(key), value)


def update_tables(document: Table, key: str, old: Sequence[Table], new: Sequence[Table], by: str = "id") -> None:
    """Edits an array of tables in the same way, matching them `by` that key. `old` is in the written order."""
    typed_key = key_as_typed(document, key)
    written = document[typed_key] if typed_key else tomlkit.aot()
    tables = [written] if isinstance(written, dict) else list(written)
    before = {was[by]: (typed, was) for typed, was in zip(tables, old, strict=True)}
    for table in new:
        if table[by] in before:
            update_table(*before[table[by]], table)
    if list(before) == [table[by] for table in new]:
        return
    make = _section if isinstance(written, AoT | Section) else _item
    kept: list[Any] = [before[each[by]][0] if each[by] in before else make(each) for each in new]
    document[typed_key or key] = _spaced_sections(kept) if make is _section else Array(kept, Trivia(), multiline=True)


def _spaced_sections(sections: list[Any]) -> AoT:
    """The sections with one blank line between them. tomlkit would add one even where there is one already."""
    for above, section in pairwise(sections):
        last_line = above.as_string().removesuffix("\n").rpartition("\n")[2].strip()
        if last_line and not last_line.startswith("#") and "\n" not in section.trivia.indent:
            section.trivia.indent = "\n" + section.trivia.indent
    return AoT(sections, parsed=True)


def append_key(table: Table, key: str, value: Any) -> None:
    """Adds the key above any comments at the end of the table, which belong to what follows it."""
    trailing = []
    if isinstance(table, Section):
        body = table.value.body
        while body and body[-1][0] is None and body[-1][1].as_string():
            trailing.append(body.pop())
    table[key] = value if isinstance(value, Section) else _item(value)
    if isinstance(table, Section):
        table.value.body.extend(reversed(trailing))


def _update_item(parent: Any, key: str | int, old: Any, new: Any) -> None:
    written = parent[key]
    if isinstance(new, dict) and isinstance(old, dict) and isinstance(written, dict):
        update_table(written, old, new)
    elif isinstance(new, list | tuple) and isinstance(old, list | tuple) and _lines_up(written, old, new):
        for index, value in enumerate(new):
            if index < len(written):
                _update_item(written, index, old[index], value)
            else:
                written.append(_item(value))
    elif old != new:
        is_length = isinstance(written, str) and isinstance(new, float)
        parent[key] = in_unit_of(written, new) if is_length else _item(new)


def _lines_up(written: Any, old: Collection[Any], new: Collection[Any]) -> bool:
    """Whether the list can be updated item by item. A written position may lack its z."""
    return isinstance(written, list) and len(written) <= len(old) == len(new)


def _section(table: Table) -> Section:
    section = tomlkit.table()
    for key, value in table.items():
        section[key] = _item(value)
    return section


def _item(value: Any) -> Any:
    if isinstance(value, dict):
        table: InlineTable = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_item(each) for each in value)
        return array.multiline(len(value) > 1 and isinstance(value[0], dict))
    return tidy_number(value) if isinstance(value, float) else value


def table_text(table: Table) -> str:
    """The table as TOML, one line a key, with no headings."""
    return tomlkit.dumps({key: _item(value) for key, value in table.items()})
