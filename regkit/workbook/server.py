"""A Jupyter Server extension: as a notebook is saved or opened, its explorers become pictures.

JupyterLab prefers a saved widget to the picture beside it, and then shows an error or an explorer
that no check can see. No other output is touched.
"""

import json
import re
from base64 import b64decode, b64encode
from functools import lru_cache
from html import escape
from inspect import isawaitable
from pathlib import Path
from typing import Any

from regkit.workbook.memory import Memory, cell_key

WIDGET = "application/vnd.jupyter.widget-view+json"
SHAPES = "shapes"  # in a remembered still, in place of a picture
MARK = "regkit"  # in the metadata of an explorer's output
_NOTE = (
    '<div class="tex2jax_ignore mathjax_ignore"><p style="white-space: pre-wrap">{readout}</p>'
    "<p><b>This {thing} is not running.</b> To {use} it, choose <b>Run ▸ Run All Cells</b> in the "
    "menu.{kept}</p></div>"
)

Output = dict[str, Any]


def show_stills(notebook: dict[str, Any], path: Path) -> None:
    """Give each explorer's output its latest picture, and a note on how to make it move."""
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [
                shown
                for output in cell["outputs"]
                for shown in (_as_still(output, cell, path) if _is_ours(output, cell) else [output])
            ]


def _is_ours(output: Output, cell: dict[str, Any]) -> bool:
    if MARK in output.get("metadata", {}):
        return True
    # The first release left no mark.
    kinds = set(output.get("data", {}))
    guide = "".join(output.get("data", {}).get("text/plain", "")).startswith("A guide in 7 steps")
    explorer = "rk.explore." in "".join(cell["source"]) and "image/png" in kinds
    return kinds <= {WIDGET, "image/png", "text/plain"} and (guide or explorer)


def _as_still(output: Output, cell: dict[str, Any], path: Path) -> list[Output]:
    data, metadata = output["data"], output["metadata"]
    mark = metadata.setdefault(MARK, {})
    if mark.get("note"):  # it is made again, with its picture
        return []
    data.pop(WIDGET, None)
    key = str(mark.get("memory"))
    if not re.fullmatch(r"\w+-\d+-\w+", key):  # the notebook has not been saved since the cell ran
        key = cell_key(cell.get("id", ""), "".join(cell["source"]), 1) + "*"
    latest = Memory(path, key).read().get("still")
    if isinstance(latest, dict) and SHAPES in latest:
        latest = _with_picture(latest)
    if isinstance(latest, dict) and all(isinstance(part, str) for part in latest.values()):
        data.clear()
        data.update(latest)
    pictures = "image/png" in data
    note = _NOTE.format(
        readout=escape("".join(data.get("text/plain", ""))) if pictures else "",
        thing="picture" if pictures else "guide",
        use="move" if pictures else "use",
        kept=" It will be as you left it." if latest else "",
    )
    marked = {MARK: {"note": True}}
    return [
        output,
        {"output_type": "display_data", "data": {"text/html": note}, "metadata": marked},
    ]


def _with_picture(still: dict[str, Any]) -> dict[str, Any] | None:
    """The kernel keeps only shapes, so that no drag waits for a picture to be made."""
    try:
        return {"text/plain": still["text/plain"], "image/png": _picture(json.dumps(still[SHAPES]))}
    except (KeyError, TypeError, ValueError, IndexError):  # a damaged record
        return None


@lru_cache(32)
def _picture(stored: str) -> str:
    from regkit.plot.shapes import as_png

    drawings = [each | {"numbers": b64decode(each["numbers"])} for each in json.loads(stored)]
    return b64encode(as_png(drawings, drawings[0]["size"])).decode()


def _load_jupyter_server_extension(server: Any) -> None:
    contents = server.contents_manager
    get = contents.get

    def mend(model: dict[str, Any], path: str, **_: Any) -> dict[str, Any]:
        if model.get("type") == "notebook" and model.get("content"):
            try:
                show_stills(model["content"], Path(server.root_dir, path.strip("/")))
            except Exception:  # an odd notebook must still open
                server.log.exception("regkit could not show the pictures of %s", path)
        return model

    async def mend_later(pending: Any, path: str) -> dict[str, Any]:
        return mend(await pending, path)

    def get_mended(path: str, *arguments: Any, **options: Any) -> Any:
        model = get(path, *arguments, **options)
        return mend_later(model, path) if isawaitable(model) else mend(model, path)

    contents.register_pre_save_hook(mend)
    # Jupyter has no hook for opening, yet a student may have moved a picture since the last save.
    contents.get = get_mended
