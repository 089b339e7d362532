"""The index page of a folder of figures."""

import json
from dataclasses import asdict, dataclass, replace
from html import escape
from pathlib import Path
from urllib.parse import quote

from regkit.display import web_page
from regkit.errors import RegkitError
from regkit.workbook.storage import write_whole

_INDEX, _RECORD = "index.html", "captions.json"
_CSS = """body { max-width: 80em }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(21em, 1fr)); gap: 2em }
figure { margin: 0 }
img { width: 100%; aspect-ratio: 8/5; object-fit: contain; border: 1px solid #ddd }
small { display: block; color: #555 }
"""


@dataclass(frozen=True)
class Entry:
    name: str
    caption: str
    alt: str
    files: list[str]


def write_gallery(out: Path, notebooks: dict[str, list[Entry]]) -> Path:
    """Write the index page, and the record from which a later run can add to it."""
    record, index = out / _RECORD, out / _INDEX
    notebooks = dict(sorted(notebooks.items()))
    plain = {name: list(map(asdict, entries)) for name, entries in notebooks.items()}
    write_whole(record, f"{json.dumps(plain, indent=1, ensure_ascii=False)}\n".encode())
    sections = [
        f'<h2 id="{quote(name)}">{escape(name)}</h2>\n<section>\n{"".join(cards)}</section>'
        for name, entries in notebooks.items()
        if (cards := [_card(entry) for entry in entries if (out / entry.files[0]).exists()])
    ]
    links = [f'<a href="#{quote(name)}">{escape(name)}</a>' for name in notebooks]
    page = web_page("Figures", _CSS, [f"<nav>{' · '.join(links)}</nav>", *sections], "'self' file:")
    write_whole(index, page.encode())
    return index


def with_earlier_formats(
    made: dict[str, list[Entry]], earlier: dict[str, list[Entry]]
) -> dict[str, list[Entry]]:
    """A run in one format keeps the thumbnails and links of the others."""
    before = {(stem, e.name): e.files for stem, entries in earlier.items() for e in entries}
    return {
        stem: [
            replace(e, files=list(dict.fromkeys(e.files + before.get((stem, e.name), []))))
            for e in entries
        ]
        for stem, entries in made.items()
    }


def read_gallery(out: Path) -> dict[str, list[Entry]]:
    """What earlier runs put in this folder. Stops rather than overwrite another page."""
    record = out / _RECORD
    if not record.exists():
        if (out / _INDEX).exists():
            raise RegkitError(f"{out / _INDEX} is not regkit's. Move it, or choose another --out.")
        return {}
    try:
        plain = json.loads(record.read_text(encoding="utf-8"))
        return {name: [Entry(**entry) for entry in entries] for name, entries in plain.items()}
    except (ValueError, TypeError, AttributeError):
        raise RegkitError(f"{record} is not regkit's. Move it, or choose another --out.") from None


def _card(entry: Entry) -> str:
    pictures = sorted((f for f in entry.files if not f.endswith(".pdf")), key=lambda f: f[-3:])
    image = "".join(
        f'<a href="{quote(file)}"><img src="{quote(file)}" alt="{escape(entry.alt)}" '
        'loading="lazy"></a>'
        for file in pictures[:1]
    )
    links = " ".join(f'<a href="{quote(file)}">{file[-3:].upper()}</a>' for file in entry.files)
    return (
        f"<figure>{image}<figcaption><b>{escape(entry.name)}</b> {links}<br>{escape(entry.caption)}"
        f"<small>Text alternative: {escape(entry.alt)}</small></figcaption></figure>\n"
    )
