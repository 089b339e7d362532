"""Real JupyterLab in a real browser, for the tests, the benchmarks and screenshots."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from regkit.cli.lab import START_ADDRESS as START

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # else cells off screen do not exist
}
_FOLDERS = {
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    "JUPYTER_RUNTIME_DIR": "runtime",
    "JUPYTER_CONFIG_DIR": "config",
}
_NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
_IDLE = f"{_NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"


@dataclass
class Lab:
    browser: Browser
    folder: Path
    port: int
    token: str

    def write(self, name: str, *code: str) -> str:
        """Put a new notebook with these cells in the folder."""
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(text) for text in code]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        return name

    def open(self, name: str | None, *, port: int | None = None, **screen: Any) -> Page:
        """A notebook as it was saved, or the start page. ``screen`` goes to Playwright."""
        context = self.browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | screen)
        page = context.new_page()
        page.set_default_timeout(120_000)
        address = f"http://127.0.0.1:{port or self.port}{f'/lab/tree/{name}' if name else START}"
        page.goto(f"{address}?reset&token={self.token}")
        page.wait_for_function(_IDLE)
        return page

    @contextmanager
    def notebook(self, name: str | None, **options: Any) -> Iterator[Page]:
        """A notebook with all its cells run."""
        run_all(page := self.open(name, **options))
        try:
            yield page
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.context.close()


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's commands, and wait for it."""
    page.evaluate("async (a) => { await jupyterapp.commands.execute(...a) }", [name, arguments])


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    page.wait_for_function(_IDLE)


def switch_to(page: Page, name: str) -> None:
    """Open another notebook in the same window, or bring it to the front."""
    command(page, "docmanager:open", path=name)
    page.wait_for_function(f"{_NOTEBOOK}?.context?.path === '{name}' && {_IDLE}")


def reload(page: Page) -> None:
    page.once("dialog", lambda leaving: leaving.accept())
    page.reload()
    page.wait_for_function(_IDLE)


def cell(page: Page, text: str) -> Locator:
    """The first code cell of the notebook in front that has this text in its code."""
    code = page.locator(".jp-InputArea-editor", has_text=text)
    return page.locator(".jp-CodeCell:visible").filter(has=code).first


def run_cell(page: Page, text: str) -> Locator:
    """Run a cell as a student does, and give its outputs."""
    found = cell(page, text)
    found.locator(".jp-InputPrompt").click()
    command(page, "notebook:run-cell")
    return found.locator(".jp-OutputArea")


def explorer(page: Page, position: int = 0) -> Locator:
    """The output that holds a notebook's nth explorer, scrolled into view and painted."""
    output = page.locator(".jp-OutputArea-output:has(.regkit-stage):visible").nth(position)
    output.evaluate("output => output.scrollIntoView({block: 'center'})")
    output.locator("canvas[data-painted=true]").wait_for()
    return output


def pixel(output: Locator, twin: Any, x: float, y: float) -> tuple[float, float]:
    """Where a data point is on the page, from a twin of the explorer in this process."""
    panel = twin._stage.axes[0]
    across, up = (panel.transData - panel.figure.transFigure).transform((x, y))
    box = output.locator(".regkit-stage").bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def type_into_slider(output: Locator, description: str, value: object) -> None:
    slider = output.locator(".widget-slider").filter(has_text=description)
    slider.locator(".widget-readout").fill(str(value))
    slider.locator(".widget-readout").press("Enter")


@contextmanager
def open_lab() -> Iterator[Lab]:
    """A fresh workbook, and a browser to visit it."""
    with (
        tempfile.TemporaryDirectory() as home,
        serve(Path(home), Path(sys.executable).parent) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM) as browser,
    ):
        yield Lab(browser, Path(home, "workbook"), server["port"], server["token"])


@contextmanager
def serve(home: Path, programs: Path, *, plain: bool = False) -> Iterator[dict[str, Any]]:
    """Run an environment's ``regkit lab``, or a plain ``jupyter lab``, with its own settings."""
    for plugin, settings in _SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    environment = os.environ | {name: str(home / folder) for name, folder in _FOLDERS.items()}
    arguments = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--port=0"]
    start = [programs / "jupyter-lab", "workbook"] if plain else [programs / "regkit", "lab", "--"]
    command, log = [*start, *arguments], home / "log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=output)
    try:
        yield _wait_for_server(server, home / "runtime", log)
    finally:
        server.terminate()
        server.wait()


def _wait_for_server(server: "subprocess.Popen[bytes]", runtime: Path, log: Path) -> dict[str, Any]:
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text():
            return json.loads(next(runtime.glob("jpserver-*.json")).read_text())
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
