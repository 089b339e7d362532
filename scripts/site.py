"""A reading copy of the chapters, as linked pages that need no kernel or network: make site"""

import re
import sys
from html import escape
from pathlib import Path

import nbformat
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from scripts.chapters import SOURCES, notebook_for

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<link rel="stylesheet" href="site.css">
<nav>{links}</nav>
<main>{body}</main>
<nav>{links}</nav>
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


def for_reading(notebook: NotebookNode) -> NotebookNode:
    """Each figure gains its caption and an explorer its readout; what needs a student goes."""
    live = {"exercise", "live"}
    notebook.cells = [c for c in notebook.cells if live.isdisjoint(c.metadata.get("tags", []))]
    for cell in notebook.cells:
        pictures = [
            out.data for out in cell.get("outputs", []) if "image/png" in out.get("data", {})
        ]
        for picture in pictures:
            words = escape(f"{cell.metadata.caption} {picture.get('text/plain', '')}".strip())
            caption = {"text/html": f'<p class="caption">{words}</p>'}
            cell.outputs.append(nbformat.v4.new_output("display_data", caption))
    return notebook


def build(site: Path) -> None:
    site.mkdir(exist_ok=True)
    exporter = HTMLExporter(
        template_name="basic",
        filters={"markdown2html": render_prose},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    titles = {
        f"{source.stem}.html": source.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
        for source in SOURCES
    }
    pages = list(titles)
    for position, (source, page) in enumerate(zip(SOURCES, pages, strict=True)):
        notebook = for_reading(nbformat.read(notebook_for(source), as_version=4))
        links = {before: f"← {titles[before]}" for before in pages[:position][-1:]}
        links |= {"index.html": "Contents"}
        links |= {after: f"{titles[after]} →" for after in pages[position + 1 :][:1]}
        body = exporter.from_notebook_node(notebook)[0]
        write_page(site / page, titles[page], body, "".join(anchors(links)))
    contents = (
        "<h1>Regression workbook</h1><p>This is a reading copy. In JupyterLab the pictures move "
        f"and the exercises answer back.</p><p>{'<br>'.join(anchors(titles))}</p>"
    )
    write_page(site / "index.html", "Regression workbook", contents, "")
    look = Path(__file__).with_name("site.css").read_text(encoding="utf-8")
    (site / "site.css").write_text(
        HtmlFormatter().get_style_defs(".highlight") + "\n" + look, "utf-8"
    )


def anchors(links: dict[str, str]) -> list[str]:
    return [f'<a href="{page}">{escape(text)}</a>' for page, text in links.items()]


def write_page(path: Path, title: str, body: str, links: str) -> None:
    path.write_text(PAGE.format(title=escape(title), body=body, links=links), encoding="utf-8")


if __name__ == "__main__":
    build(folder := Path(sys.argv[1] if sys.argv[1:] else "site"))
    print(f"Open {folder / 'index.html'}")
