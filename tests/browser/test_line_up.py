"""The line-up game in real JupyterLab, by pointer and by keyboard."""

from playwright.sync_api import expect

import regkit as rk
from scripts.browser import explorer


def test_a_click_or_the_keyboard_chooses_a_panel(lab):
    twin = rk.explore.line_up()
    real = next(k for k in range(1, 21) if twin.set(guess=k, reveal=True).numbers["right"])
    panel = twin._stage.axes[real - 1].get_position()

    with lab.notebook(lab.write("up.ipynb", "import regkit as rk\nrk.explore.line_up()")) as page:
        output = explorer(page)
        status, canvas = output.get_by_role("status"), output.locator("canvas.regkit-moving")
        box, (across, up) = canvas.bounding_box(), panel.get_points().mean(axis=0)
        canvas.click(position={"x": across * box["width"], "y": (1 - up) * box["height"]})
        expect(status).to_contain_text(f"Yes, {real} is real", timeout=30_000)

        output.get_by_role("button", name="Reset").click()
        expect(status).to_contain_text("Click the odd one out", timeout=30_000)
        output.locator(".noUi-handle").first.press("ArrowRight")
        expect(status).to_contain_text("You chose 1", timeout=30_000)
        output.get_by_role("checkbox").press("Space")
        expect(status).to_contain_text(f"The real one is {real}; 1 came", timeout=30_000)
