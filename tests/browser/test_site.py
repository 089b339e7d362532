"""The reading copy, from a local folder, with no kernel and no network."""

import io
import os
import re
import shutil

import matplotlib
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

import regkit as rk
from scripts.browser import CHROMIUM
from scripts.chapters import SOURCES, read_source
from scripts.site.pages import build
from scripts.site.recording import _choose_grid

pytestmark = pytest.mark.case_studies


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("site"), "gh/someone/something/HEAD", most_frames=36)
    return folder


@pytest.fixture
def phone(lab):
    context = lab.browser.new_context(viewport={"width": 390, "height": 800}, offline=True)
    yield context.new_page()
    context.close()


def test_it_is_whole_and_needs_nothing_from_outside(site):
    for source in SOURCES:
        page = BeautifulSoup((site / f"{source.stem}.html").read_text("utf-8"), "html.parser")
        cells = read_source(source)
        assert [image["alt"] for image in page("img")] == [
            c.metadata.alt for c in cells if "figure" in c.metadata
        ]
        exercises = sum("exercise" in cell.metadata.get("tags", []) for cell in cells)
        assert len(page("summary", string="Solution")) == exercises
        assert [script["src"] for script in page("script")] == ["replay.js"]
        assert page.find("a", href=re.compile(f"mybinder.org/v2/gh/someone.*{source.stem}.ipynb"))
        for link in page("a", href=re.compile(r"^(?!#|https:)")):
            assert (site / link["href"].partition("#")[0]).exists()
        for formula in page("math"):
            assert "\\" not in formula.text  # a command that was not understood


def test_every_explorer_moves_and_every_page_fits_a_phone(site, phone):
    errors = []
    phone.on("pageerror", lambda error: errors.append(error))
    for source in SOURCES:
        phone.goto((site / f"{source.stem}.html").as_uri())
        for explorer in phone.locator("[data-recording]").all():
            explorer.evaluate(
                "el => { el.closest('details')?.setAttribute('open', ''); el.scrollIntoView() }"
            )
            explorer.locator("canvas[data-painted=true]").wait_for()
            readouts = explorer.evaluate("""el => [...el.querySelectorAll("input, select")].flatMap(
                input => [0, input.max || input.length - 1].map(place => {
                    input[input.type === "checkbox" ? "checked" : "value"] = Number(place) || 0;
                    input.dispatchEvent(new Event("input"));
                    return el.querySelector(".regkit-readout").textContent;
                }))""")
            assert len(set(readouts)) > 1, explorer.get_attribute("data-recording")
        phone.evaluate("document.querySelectorAll('details').forEach(each => (each.open = true))")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390, source.stem
    assert errors == []


def test_a_slider_gives_the_kernels_own_readout_and_the_penguin_can_be_dragged(site, phone):
    phone.goto((site / "00-start.html").as_uri())
    explorer, twin = phone.locator("[data-recording]"), rk.explore.outlier_drag(measures=False)
    explorer.get_by_role("slider").first.press("Home")
    expect(explorer.get_by_role("status")).to_have_text(twin.set(x=twin.controls["x"].min).readout)
    explorer.get_by_role("button", name="Reset").click()
    explorer.scroll_into_view_if_needed()
    box, panel = explorer.locator(".regkit-stage").bounding_box(), twin.reset()._stage.axes[0]
    across, up = panel.transLimits.transform((twin["x"], twin["y"]))
    phone.mouse.move(
        box["x"] + 78 + across * (box["width"] - 92), box["y"] + 32 + (1 - up) * panel.bbox.height
    )
    phone.mouse.down()
    phone.mouse.move(box["x"] + box["width"], box["y"] + box["height"], steps=5)
    corner = twin.set(x=twin.controls["x"].max, y=twin.controls["y"].min)
    expect(explorer.get_by_role("status")).to_have_text(corner.readout)


def test_a_root_sign_covers_its_formula_with_no_maths_font_installed(site, lab, tmp_path):
    (fonts := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{matplotlib.get_data_path()}/fonts/pdfcorefonts</dir><dir>{tmp_path}</dir>"
        f"<cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    shutil.copy(f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans-Bold.ttf", tmp_path)
    options = {"executable_path": CHROMIUM, "env": os.environ | {"FONTCONFIG_FILE": str(fonts)}}
    with lab.browser.browser_type.launch(**options) as browser:
        (page := browser.new_page()).goto((site / "01-fitting.html").as_uri())
        # An explorer that loads would move the formula while its picture is taken.
        page.locator("[data-recording]").evaluate_all("all => all.forEach(one => one.remove())")
        assert height_of_root_sign(page) > 0.6
        page.add_style_tag(content="math { font-family: serif !important }")
        assert height_of_root_sign(page) < 0.6  # so it is the pages' own font that does it


def height_of_root_sign(page):
    """As a share of the fraction that it covers."""
    page.evaluate("document.fonts.ready")
    root = page.locator("math[display=block] msqrt:has(mfrac)").first
    ink = np.asarray(Image.open(io.BytesIO(root.screenshot())).convert("L")) < 230
    sign = root.locator("mfrac").first.bounding_box()["x"] - root.bounding_box()["x"]
    return ink[:, : int(sign) - 1].any(axis=1).mean()


def test_a_control_whose_range_follows_another_is_not_recorded():
    assert list(_choose_grid(rk.explore.folds(), 700)) == ["folds", "seed"]
