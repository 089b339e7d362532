"""Chapter 01 in real JupyterLab: the line can be grabbed and moved."""

import pytest
from playwright.sync_api import expect

import regkit as rk
from scripts.browser import explorer, pixel
from tests.browser.test_drag import PENGUINS


def test_the_line_can_be_dragged_on_to_the_best_one(lab):
    twin, centre = rk.explore.line_by_hand(), PENGUINS["flipper"].mean()
    height, slope = PENGUINS["mass"].mean(), PENGUINS["mass"].cov(PENGUINS["flipper"])
    slope /= PENGUINS["flipper"].var()
    lift = (centre, twin["height"]), (centre, height)
    turn = [(centre + 18, height + 18 * tilt) for tilt in (twin["slope"], slope)]
    with lab.notebook("01-fitting.ipynb") as page:
        output = explorer(page)
        output.get_by_role("button", name="Reset").click()  # another test's moves are remembered
        expect(output.get_by_role("status")).to_have_text(twin.readout)
        for start, stop in (lift, turn):
            before = output.get_by_role("status").inner_text()
            page.mouse.move(*pixel(output, twin, *start))
            page.mouse.down()
            page.mouse.move(*pixel(output, twin, *stop), steps=8)
            page.mouse.up()
            expect(output.get_by_role("status")).not_to_have_text(before)
            explorer(page)
        expect(output.get_by_role("status")).to_contain_text("(0.0% above the least possible)")
        shown = output.locator(".widget-readout").all_inner_texts()
        assert list(map(float, shown)) == pytest.approx([height, slope], rel=0.02)
