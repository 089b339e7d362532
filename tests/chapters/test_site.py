import re

from bs4 import BeautifulSoup

from scripts.chapters import SOURCES, read_source
from scripts.site import build


def test_the_reading_copy_is_whole_and_needs_nothing_from_outside(tmp_path):
    build(tmp_path)
    for source in SOURCES:
        page = BeautifulSoup((tmp_path / f"{source.stem}.html").read_text("utf-8"), "html.parser")
        described = [cell.metadata.alt for cell in read_source(source) if "figure" in cell.metadata]
        assert [image["alt"] for image in page("img")] == described
        assert not page("script")
        for link in page("a", href=re.compile(r"^(?!#|https:)")):
            assert (tmp_path / link["href"]).exists()
        for formula in page("math"):
            assert "\\" not in formula.text  # a command that was not understood
