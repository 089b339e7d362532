"""The guide's controls for how a file is read: one for each argument that a message can name."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from regkit.explore import controls

_MENUS: dict[str, tuple[str, dict[str, Any]]] = {
    "sep": (
        "Between cells",
        {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "},
    ),
    "decimal": ("Decimal mark", {"point": ".", "comma": ","}),
    "dayfirst": ("Dates", {"day first": True, "month or year first": False}),
    "totals": (
        "Summary rows",
        {"leave out": "drop", "leave out, with rows below": "drop below", "keep": "keep"},
    ),
    "duplicates": ("Repeated names", {"number them": "number"}),
}
_BOXES = {  # each one's name, and an example
    "sheet": ("Sheet", ""),
    "missing": ("Missing values", "-999; refused"),
    "text": ("Keep as text", "a column; another"),
    "header": ("Rows above the names", "2, or: no names"),
    "encoding": ("Encoding", "cp1250"),
}


class ReadingOptions:
    """``changed`` is called with an argument of ``read_table`` and its value, or None."""

    def __init__(self, changed: Callable[[str, Any], object]) -> None:
        self.controls = {
            name: controls.text(
                f"{label} ({name}=)", "340px", placeholder=example and f"as in {example}"
            )
            for name, (label, example) in _BOXES.items()
        }
        for name, (label, options) in _MENUS.items():
            self.controls[name] = controls.menu("", [("from the file", ""), *options.items()], "")
            self.controls[name].description = f"{label} ({name}=)"
        for name, control in self.controls.items():
            control.observe(
                lambda change, name=name: changed(name, _argument(name, change.new)), "value"
            )
        layout = {"flex_flow": "row wrap", "align_items": "center", "width": "100%"}
        self.widget = widgets.HBox(list(self.controls.values()), layout=layout)

    def show(self, arguments: dict[str, Any]) -> None:
        for name, control in self.controls.items():
            value = arguments.get(name)
            if name in _BOXES:
                control.value = _as_typed(value)
            else:
                control.value = value if value in controls.choices(control) else ""


def _argument(name: str, value: Any) -> Any:
    if name not in _BOXES:
        return None if value == "" else value
    if not (typed := value.strip()):
        return None
    if name in ("missing", "text"):
        return [item for part in typed.strip("[]").split(";") if (item := part.strip(" '\""))]
    if name == "header" and (typed.isdecimal() or typed.lower() in ("no names", "false")):
        return int(typed) if typed.isdecimal() else False
    return typed.strip("'\"")


def _as_typed(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(str, value)) or "[]"
    return "no names" if value is False else "" if value is None else str(value)
