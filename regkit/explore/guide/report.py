"""An analysis as one HTML file, which needs nothing else to be read."""

from html import escape
from itertools import count
from pathlib import Path

from regkit.display import web_page
from regkit.errors import RegkitError
from regkit.explore.guide.analysis import STEPS, Analysis
from regkit.explore.guide.step import code_block

STYLE = Path(__file__).with_name("guide.css").read_text(encoding="utf-8")
_HEADINGS = "h2 { margin-top: 1.6em; border-bottom: 1px solid #ddd; break-after: avoid }\n"


def as_page(analysis: Analysis, question: str, conclusion: str) -> str:
    """The conclusion comes first, then each step with its code, and last the whole script."""
    sections = {}
    if conclusion.strip():
        sections["Conclusion"] = f'<p style="white-space: pre-wrap">{escape(conclusion)}</p>'
    sections |= {step.title: step.html for step in map(analysis.step, STEPS)}
    sections["The whole script"] = code_block(analysis.script)
    parts = [f"<h2>{title}</h2>\n{body}" for title, body in sections.items()]
    title = question.strip() or f"A regression of {analysis.response}"
    return web_page(title, _HEADINGS + STYLE, parts)


def save_anew(path: Path, contents: bytes) -> Path:
    """Save as NAME or, if other contents have that name, as NAME-2 and so on. Never overwrites."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for copy in count(1):
            free = path.with_stem(f"{path.stem}-{copy}") if copy > 1 else path
            if free.is_file() and free.read_bytes() == contents:
                break
            if not (free.exists() or free.is_symlink()):
                with free.open("xb") as file:
                    file.write(contents)
                break
    except (OSError, ValueError) as error:
        raise RegkitError(
            f"{path} cannot be saved ({error}). Choose another name or folder."
        ) from None
    return free
