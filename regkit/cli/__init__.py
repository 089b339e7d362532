"""The ``regkit`` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from regkit.cli.lab import open_workbook
from regkit.errors import RegkitError


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    split = words.index("--") if "--" in words else len(words)
    options = _parser().parse_args(words[:split])
    try:
        return open_workbook(options.folder, words[split + 1 :])
    except (RegkitError, OSError) as error:
        print(f"regkit: {error}", file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regkit", description="A workbook on linear regression.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open your own copy of the chapters in JupyterLab",
        usage="regkit lab [FOLDER] [-- JUPYTER_ARGS]",
        description="Copy the chapters to FOLDER, never over a file that is there, and open the "
        "first in JupyterLab. Whatever follows -- goes to JupyterLab.",
    )
    lab.add_argument(
        "folder", nargs="?", default="workbook", type=Path, metavar="FOLDER", help="%(default)s"
    )
    return parser
