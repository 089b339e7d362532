"""Chapter 08's ladder of powers in real JupyterLab."""

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

import regkit as rk
from scripts.browser import explorer

AUTO = rk.load("auto")


@pytest.fixture(scope="module")
def page(lab):
    with lab.notebook("08-transformations.ipynb") as page:
        yield page


def step_down(output, letter, rungs):
    handle = (
        output.locator(".widget-slider").filter(has_text=f"{letter} = ").locator(".noUi-handle")
    )
    for _ in range(rungs):
        handle.press("ArrowLeft")
        output.page.wait_for_timeout(150)


def test_the_keyboard_changes_both_transformations(page):
    output = explorer(page)
    status, canvas = output.get_by_role("status"), output.locator("canvas.regkit-moving")
    expect(status).to_contain_text('"mpg ~ horsepower"', timeout=30_000)
    before = canvas.screenshot()
    step_down(output, "x", 3)
    step_down(output, "y", 3)

    fit = sm.OLS(np.log(AUTO["mpg"]), sm.add_constant(np.log(AUTO["horsepower"]))).fit()
    aic = fit.aic + 2 + 2 * np.log(AUTO["mpg"]).sum()
    expect(status).to_contain_text('"log(mpg) ~ log(horsepower)"', timeout=30_000)
    expect(status).to_contain_text(f"{aic:,.1f}")
    assert canvas.screenshot() != before
    assert page.locator("[data-mime-type*='stderr'], [data-mime-type*='error']").count() == 0

    output.get_by_role("button", name="Reset").click()
    expect(status).to_contain_text('"mpg ~ horsepower"', timeout=30_000)
