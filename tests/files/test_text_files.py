"""Bytes become the text that was typed, however short it is and however it was saved."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import SceneError
from tabletop.files.text_files import decode

WESTERN = ["Señor", "Zoë", "Größe", "½", "2”", "“red”", "é", "ÉÀÇ", "€5", "\u00a0", "×", "°", "—", "ßÿ", "£§©", "a"]
OTHERS = ["Łódź", "戦士", "Привет", "😀"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LINES = ['name = "{}"', "# {}\nbox = [1, 2, 3]\n", '{{"name": "{}"}}', "v 0 0 1\n" * 900 + "usemtl {}\n"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", ["Señor", "Señora", "ab", 'name = "Señor × €5"'])
def test_a_short_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@settings(max_examples=100)
@given(st.sampled_from(LINES), st.data())
def test_any_accents_and_signs(encoding, line, data):
    words = st.sampled_from(WESTERN if encoding == "cp1252" else WESTERN + OTHERS)
    text = line.format(" ".join(data.draw(st.lists(words, min_size=1, max_size=3))))
    assert decode(text.encode(encoding)) == text


def test_a_comment_in_another_code_page_spoils_nothing_else():
    assert decode("# 、。\nv 1 2 3\n".encode("shift-jis")).endswith("\nv 1 2 3\n")


def test_what_is_no_text_is_refused():
    with pytest.raises(SceneError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


@given(st.binary())
def test_any_bytes_give_text_or_a_scene_error(raw):
    try:
        text = decode(raw)
    except SceneError:
        return
    assert not {"\0", "\r"} & set(text)
