"""Names in scripts that our own font lacks, in pictures and on the printed sheet."""

import pypdf

from tabletop.explain.sheet import write_sheet
from tabletop.render.fonts import label_image
from tabletop.render.marks import Label
from tests.tables import A, B, table


def test_a_label_draws_each_foreign_letter_as_itself(foreign_font):
    one, other = (label_image(Label((0, 0, 0), letter), 1.0).tobytes() for letter in "狙手")
    assert one != other


def test_the_sheet_has_a_foreign_name_as_text(foreign_font, tmp_path):
    write_sheet(table(A, B, name="The 狙撃 <b>range"), tmp_path / "sheet.pdf")
    assert "The 狙撃 <b>range" in pypdf.PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()
