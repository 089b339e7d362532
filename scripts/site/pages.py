"""The reading copy's pages: each chapter with its outputs, explorers and answers."""

import ast
import re
import shutil
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from functools import partial
from html import escape
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from regkit.cli.kernels import WORKERS
from regkit.exercise.base import Exercise
from regkit.exercise.kinds import Written
from regkit.exercise.value import Value
from regkit.explore.canvas import Canvas
from regkit.explore.explorer import Explorer
from regkit.tables.downloads import DataUnavailableError
from regkit.workbook.chapters import exercise_in
from scripts.chapters import NOTEBOOKS, SOURCES, notebook_for
from scripts.site.recording import record

HERE = Path(__file__).parent

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<link rel="stylesheet" href="site.css">
<nav>{links}</nav>
<main>{body}</main>
<nav>{links}</nav>
<script src="replay.js"></script>
</html>
"""


class _Prose(IPythonRenderer):
    """Mathematics as MathML, which browsers draw themselves, and links that lead to pages."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^([\w-]+)\.ipynb", r"\1.html", url), title)


def render_prose(source: str) -> str:
    return MarkdownWithMath(renderer=_Prose(escape=False)).render(source)


def run_chapter(notebook: NotebookNode) -> dict[int, Explorer | Exercise]:
    """Each cell's explorer or exercise, by the cell's position. It works in a scratch folder."""
    found: dict[int, Explorer | Exercise] = {}
    names: dict[str, Any] = {}
    sys.path.insert(0, str(NOTEBOOKS))
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(StringIO()):
        for position, cell in enumerate(notebook.cells):
            if cell.cell_type != "code" or "live" in cell.metadata.get("tags", []):
                continue
            *body, last = ast.parse(cell.source).body
            with warnings.catch_warnings(action="ignore"):
                exec(ast.unparse(ast.Module(body, [])), names)
                shown = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
            if name := exercise_in(cell):
                found[position] = getattr(names["ex"], name)
            elif isinstance(shown, Explorer):
                found[position] = shown
    return found


def answers(exercise: Exercise) -> str:
    """Each hint, and then the solution, closed until it is wanted."""
    solution = exercise.solution()
    text = f"{solution.message}\n\n```python\n{solution.code}\n```"
    if isinstance(exercise, Value):
        values = (f"{v:.{max(exercise.digits or 0, 4)}g}" for v in np.ravel(exercise.answer))
        text = f"The answer is {', '.join(values)}. {text}"
    elif isinstance(exercise, Written):
        text = "\n- ".join(
            [f"{exercise.answer}\n\nLook for these in your own:\n", *exercise.look_for]
        )
    parts = {f"Hint {k}": hint for k, hint in enumerate(exercise.hints, start=1)}
    return "\n\n".join(
        f"<details><summary>{name}</summary>\n\n{part}\n\n</details>"
        for name, part in (parts | {"Solution": text}).items()
    )


def chapter_page(source: Path, site: Path, most_frames: int) -> str:
    notebook = nbformat.read(notebook_for(source), as_version=4)
    try:
        found = run_chapter(notebook)
    except DataUnavailableError as error:
        print(f"{source.stem} gets still pictures and no solutions: {error}", file=sys.stderr)
        found = {}
    cells = []
    for position, cell in enumerate(notebook.cells):
        thing = found.get(position)
        if isinstance(thing, Exercise):
            cells.append(nbformat.v4.new_markdown_cell(answers(thing)))
        elif {"exercise", "live"}.isdisjoint(cell.metadata.get("tags", [])):
            cells.append(cell)
        for output in cell.get("outputs", []):
            if picture := output.get("data", {}).get("image/png"):
                output.data = {"text/html": _figure(cell, picture, output, moves=bool(thing))}
        if isinstance(thing, Explorer):
            name = cell.metadata.figure
            script = f'recorded("{name}", "{record(thing, most_frames)}");\n'
            (site / "recordings" / f"{name}.js").write_text(script, encoding="ascii")
    notebook.cells = cells
    exporter = HTMLExporter(
        template_name="basic",
        filters={"markdown2html": render_prose},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    page = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for table in page("table"):
        table.wrap(page.new_tag("div", attrs={"class": "wide"}))
    return str(page)


def _figure(cell: NotebookNode, picture: str, output: NotebookNode, *, moves: bool) -> str:
    """An explorer's picture and readout stand in for it until its recording has loaded."""
    width, about = output.metadata["image/png"]["width"], cell.metadata
    still = f'<img src="data:image/png;base64,{picture}" width="{width}" alt="{escape(about.alt)}">'
    if readout := output.data.get("text/plain"):
        still += f'<p class="caption">{escape(readout)}</p>'
    if moves:
        still = f'<div data-recording="{about.figure}">{still}</div>'
    return f'{still}<p class="caption">{escape(about.caption)}</p>'


def build(
    site: Path, binder: str = "", sources: list[Path] = SOURCES, most_frames: int = 700
) -> None:
    (site / "recordings").mkdir(parents=True, exist_ok=True)
    titles = {
        f"{s.stem}.html": s.read_text("utf-8").partition("\n")[0].lstrip("# ") for s in sources
    }
    pages, contents = list(titles), ["<h1>Regression workbook</h1>"]
    with ProcessPoolExecutor(WORKERS, get_context("spawn")) as pool:
        bodies = pool.map(
            partial(chapter_page, site=site.resolve(), most_frames=most_frames), sources
        )
        for position, (page, body) in enumerate(zip(pages, bodies, strict=True)):
            links = {before: f"← {titles[before]}" for before in pages[:position][-1:]}
            links["index.html"] = "Contents"
            if binder:
                notebook = f"notebooks/{page.removesuffix('.html')}.ipynb"
                links[f"https://mybinder.org/v2/{binder}?urlpath=doc/tree/{notebook}"] = (
                    "Open on Binder"
                )
            links |= {after: f"{titles[after]} →" for after in pages[position + 1 :][:1]}
            headings = BeautifulSoup(body, "html.parser")("h2")
            sections = " · ".join(
                anchors({f"{page}#{h['id']}": h.text.rstrip("¶") for h in headings})
            )
            contents.append(f"<h2>{anchors({page: titles[page]})[0]}</h2><p>{sections}</p>")
            body = body.replace("</h1>", f'</h1><p class="caption">{sections}</p>', 1)
            write_page(site / page, titles[page], body, "".join(anchors(links)))
            print("wrote", page, flush=True)
    contents.insert(
        1, "<p>This is a reading copy. Its pictures move, but its code does not run.</p>"
    )
    write_page(site / "index.html", "Regression workbook", "".join(contents), "")

    look = [
        HtmlFormatter().get_style_defs(".highlight"),
        Canvas._css,
        (HERE / "site.css").read_text("utf-8"),
    ]
    (site / "site.css").write_text("\n".join(map(str, look)), "utf-8")
    canvas = str(Canvas._esm).replace(
        "export default { render };", ""
    )  # a local page has no modules
    (site / "replay.js").write_text(canvas + (HERE / "replay.js").read_text("utf-8"), "utf-8")
    for font in HERE.glob("STIX*"):
        shutil.copy(font, site)


def anchors(links: dict[str, str]) -> list[str]:
    return [f'<a href="{escape(page)}">{escape(text)}</a>' for page, text in links.items()]


def write_page(path: Path, title: str, body: str, links: str) -> None:
    path.write_text(PAGE.format(title=escape(title), body=body, links=links), encoding="utf-8")
