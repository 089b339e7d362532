"""Chapter 12's fold count, in real JupyterLab."""

import numpy as np
import pytest
from playwright.sync_api import expect

import regkit as rk
from scripts.browser import explorer, type_into_slider

CARS = rk.load("auto").iloc[::10]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def page(lab):
    with lab.notebook("12-cross-validation.ipynb") as page:
        yield page


def test_dragging_the_fold_count_to_its_end_leaves_one_out(page):
    output = explorer(page, 1)
    status, canvas = output.get_by_role("status"), output.locator("canvas.regkit-moving")
    expect(status).to_contain_text("5 folds, 100 repeats")
    before = canvas.screenshot()
    output.locator(".noUi-handle").first.hover()
    track = output.locator(".noUi-base").first.bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=30)
    page.mouse.up()

    x, y = CARS[["weight", "mpg"]].to_numpy().T
    lines = [np.polyfit(np.delete(x, k), np.delete(y, k), 1) for k in range(len(y))]
    misses = [y[k] - np.polyval(line, x[k]) for k, line in enumerate(lines)]
    rmse = np.sqrt(np.mean(np.square(misses)))
    expect(status).to_contain_text(f"Leave-one-out, 1 repeat: RMSE {rmse:.2f}")
    assert canvas.screenshot() != before


def test_the_second_slider_reaches_as_far_as_there_are_folds(page):
    output = explorer(page, 1)
    status = output.get_by_role("status")
    type_into_slider(output, "Folds", 20)
    expect(output.locator(".noUi-handle").nth(1)).to_have_attribute("aria-valuemax", "20.0")
    type_into_slider(output, "Fold held out", 17)
    expect(status).to_contain_text("Fold 17 holds out 2 rows")
    type_into_slider(output, "Folds", 2)
    expect(status).to_have_text(rk.explore.folds().set(folds=2, fold=2).readout)
    assert page.locator("[data-mime-type*='stderr'], [data-mime-type*='error']").count() == 0
