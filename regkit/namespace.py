"""What a package offers to tab completion, and says of a name that it lacks."""

from types import ModuleType
from typing import Any, NoReturn

from regkit.errors import suggest


def offer_only(package: dict[str, Any], names: list[str], *, keep: tuple[str, ...] = ()) -> None:
    """Hide a package's topic modules, whose names a student would take for functions."""

    def missing(name: str) -> NoReturn:
        raise AttributeError(f"{package['__name__']} has no {name!r}. {suggest(name, names)}")

    for name, value in list(package.items()):
        if isinstance(value, ModuleType) and name not in (*names, *keep):
            del package[name]
    package |= {"__dir__": lambda: names, "__getattr__": missing}
