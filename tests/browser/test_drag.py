"""Chapter 07 in real JupyterLab, on a dense touch screen."""

import io
import re
import urllib.error
import urllib.request

import numpy as np
import pytest
import statsmodels.api as sm
from PIL import Image
from playwright.sync_api import expect

import regkit as rk
from scripts.browser import explorer, pixel, type_into_slider

PENGUINS = rk.load("penguins").dropna().iloc[::23]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def page(lab):
    with lab.notebook("07-influence.ipynb", device_scale_factor=2, has_touch=True) as page:
        yield page


@pytest.fixture
def drag(page):
    output = explorer(page)
    output.get_by_role("button", name="Reset").click()
    expect(output.get_by_role("status")).to_have_text(rk.explore.outlier_drag().readout)
    return explorer(page)


def expect_numbers(output, label, x, y):
    """The readout comes to agree with statsmodels, to within the move of a pixel."""
    moved = PENGUINS[["flipper", "mass"]].astype(float)
    moved.loc[label] = x, y
    fit = sm.OLS(moved["mass"], sm.add_constant(moved["flipper"])).fit()
    row = fit.get_influence().summary_frame().loc[label]
    expected = [row["hat_diag"], row["standard_resid"], row["cooks_d"], fit.params["flipper"]]
    pattern = rf"Row {label}: leverage (\S+),.*studentized (\S+)\),.*distance (\S+)\. .* is (\S+) "
    for _ in range(100):
        output.page.wait_for_timeout(300)
        found = re.match(pattern, readout := output.get_by_role("status").inner_text())
        if found and np.allclose(np.array(found.groups(), float), expected, rtol=0.01, atol=0.006):
            return
    pytest.fail(f"{readout!r} never reached {expected}")


def test_the_chapter_runs_without_errors(page):
    assert page.locator("[data-mime-type*='stderr'], [data-mime-type*='error']").count() == 0


def test_a_mouse_drags_any_point_and_the_handle_stays_under_it(page, drag):
    twin, label = rk.explore.outlier_drag(), PENGUINS["flipper"].idxmin()
    page.mouse.move(*pixel(drag, twin, *PENGUINS.loc[label, ["flipper", "mass"]]))
    page.mouse.down()
    page.mouse.move(*(target := pixel(drag, twin, 150, 6000)), steps=40)
    ring = drag.locator(".regkit-handle").bounding_box()
    centre = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    assert centre == pytest.approx(target, abs=1)
    page.mouse.up()
    expect_numbers(drag, label, 150, 6000)
    expect(drag.locator(".widget-readout").first).to_have_text("150.0")


def test_a_finger_drags_without_scrolling(page, drag):
    twin, label = rk.explore.outlier_drag(), PENGUINS["flipper"].idxmax()
    start = pixel(drag, twin, *PENGUINS.loc[label, ["flipper", "mass"]])
    path, screen = (
        np.linspace(start, pixel(drag, twin, 235, 2500), 12),
        page.context.new_cdp_session(page),
    )
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 11], path, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_numbers(drag, label, 235, 2500)


def test_sliders_move_the_point_too(drag):
    type_into_slider(drag, "flipper", 240)
    type_into_slider(drag, "mass", 2000)
    expect_numbers(drag, rk.explore.outlier_drag()["row"], 240, 2000)


def test_the_keyboard_works_a_menu(page, drag):
    following = PENGUINS.index[PENGUINS.index.get_loc(rk.explore.outlier_drag()["row"]) + 1]
    drag.get_by_role("combobox").press("ArrowDown")
    expect(drag.get_by_role("status")).to_contain_text(f"Row {following}:")


def test_a_slider_has_a_name_for_a_screen_reader(drag):
    (slider := drag.get_by_role("slider").first).focus()
    expect(slider).to_have_accessible_name("flipper")


def test_the_picture_has_a_pixel_for_each_of_the_screens(drag):
    canvas = drag.locator("canvas.regkit-moving")
    assert canvas.evaluate("c => c.width") == pytest.approx(
        2 * canvas.bounding_box()["width"], abs=1
    )
    colours = {
        c for _, c in Image.open(io.BytesIO(canvas.screenshot())).convert("RGB").getcolors(10**6)
    }
    assert (0xD5, 0x5E, 0x00) in colours  # the marked point, in its exact colour


def test_a_click_leaves_a_row_out_and_another_brings_it_back(page):
    output = explorer(page, 2)
    district = pixel(output, rk.explore.leave_out(), 48, 24.2)
    page.mouse.click(*district)
    expect(output.get_by_role("status")).to_contain_text("0.668 with it and 0.515 without")
    page.mouse.click(*district)
    expect(output.get_by_role("status")).to_contain_text("No row is left out")


def test_the_server_wants_its_token(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"http://127.0.0.1:{lab.port}/api/contents")
