"""See chapters as a student does: python -m scripts.screenshots FOLDER 07 [--dark]"""

import argparse
from pathlib import Path

from playwright.sync_api import Page

from scripts.browser import command, open_lab

LAPTOP_WIDTH, HEIGHT = 1280, 1500


def photograph(page: Page, stem: Path) -> None:
    """Scroll through a notebook, and save each screenful."""
    scroller = page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
    total, step = scroller.evaluate("s => [s.firstChild.offsetHeight, s.clientHeight - 40]")
    for number, top in enumerate(range(0, total, step), start=1):
        scroller.evaluate("(scroller, top) => scroller.scrollTop = top", top)
        page.wait_for_timeout(800)
        scroller.screenshot(path=(path := f"{stem}-{number:02}.png"))
        print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("chapters", nargs="+")
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    with open_lab() as lab:
        for chapter in options.chapters:
            name = next(lab.folder.glob(f"{chapter}*.ipynb")).name
            with lab.notebook(name, viewport={"width": LAPTOP_WIDTH, "height": HEIGHT}) as page:
                if options.dark:
                    command(page, "apputils:change-theme", theme="JupyterLab Dark")
                    page.wait_for_timeout(2000)
                photograph(page, options.folder / chapter)


if __name__ == "__main__":
    main()
