import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tests.chapters.prose import unsupported_numbers

OUTPUT = new_code_cell(outputs=[new_output("stream", text="-1.0564 0.274 1,200")])


@pytest.mark.parametrize(
    ("prose", "caught"),
    [
        ("It falls by 1.06, or is −1.056, in 1,200 rows; that explains 27%.", 0),
        ("See chapter 11 for $D > 0.5$.", 0),
        ("The slope is 1.05.", 1),
        ("It is −0.274.", 1),
        ("## A new section\n\nThe slope is 1.06.", 1),
    ],
)
def test_a_number_must_match_an_output_in_its_section(prose, caught):
    assert len(unsupported_numbers([OUTPUT, new_markdown_cell(prose)])) == caught
