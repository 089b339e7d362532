"""The ``regkit`` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from regkit.cli.lab import DEFAULT_FOLDER, open_workbook, update_workbook
from regkit.errors import RegkitError

FORMATS = ("svg", "pdf", "png")
STYLES = ("notebook", "slides", "print")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    split = words.index("--") if "--" in words and words[0] == "lab" else len(words)
    options = _parser().parse_args(words[:split])
    try:
        if options.command == "lab":
            return open_workbook(options.folder or DEFAULT_FOLDER, words[split + 1 :])
        if options.command == "update":
            return update_workbook(options.folder)
        if options.command == "assign":
            from regkit.homework.assign import assign

            return assign(options.file, options.roster, options.out)
        if options.command == "grade":
            from regkit.homework.grade import grade

            return grade(options.file, options.submissions, options.roster, options.out)
        from regkit.cli.figures import make_figures  # nbclient is slow to import

        return make_figures(options.notebooks, options.out, options.format, options.style)
    except (RegkitError, OSError) as error:
        print(f"regkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("regkit: stopped. Run the command again to finish.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regkit", description="A workbook on linear regression.")
    parser.add_argument(
        "--version", action="version", version=f"regkit {version('regression-workbook')}"
    )
    usual = f"default: {DEFAULT_FOLDER}"
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open your own copy of the chapters in JupyterLab",
        usage="regkit lab [FOLDER] [-- JUPYTER_ARGS]",
        description="Copy the chapters to FOLDER, renew those that you have not edited, and open "
        "the first in JupyterLab. Whatever follows -- goes to JupyterLab.",
    )
    update = commands.add_parser(
        "update",
        help="bring your chapters up to date, and keep your work",
        description="Renew every chapter that is out of date, and carry over your answers and your "
        "own cells. Each old copy is first kept whole, in the folder earlier-versions.",
    )
    for command in (lab, update):
        command.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help=usual)
    figures = commands.add_parser(
        "figures",
        help="save the chapters' figures as files, with an index page",
        description="Run notebooks, and save each figure that a cell's metadata names.",
    )
    figures.add_argument(
        "notebooks",
        nargs="*",
        type=Path,
        metavar="NOTEBOOK",
        help=f"a file or a folder; default: ./{DEFAULT_FOLDER} if it exists, else the chapters",
    )
    figures.add_argument("--out", default="figures", type=Path, help="default: %(default)s")
    figures.add_argument(
        "--format", default=",".join(FORMATS), type=_formats, help="default: %(default)s"
    )
    figures.add_argument("--style", default=STYLES[0], choices=STYLES, help="default: %(default)s")
    assign = commands.add_parser("assign", help="write one homework handout for a whole class")
    grade = commands.add_parser("grade", help="mark the homework that was handed in")
    for command in (assign, grade):
        command.add_argument("file", type=Path, help="the homework, as a Python file")
        command.add_argument("--roster", type=Path, required=True, help="a table with a column id")
        command.add_argument("--out", type=Path, required=True, help="the folder to write in")
    grade.add_argument("submissions", type=Path, help="a folder or a zip")
    return parser


def _formats(text: str) -> list[str]:
    formats = list(dict.fromkeys(word.strip(" .").lower() for word in text.split(",")))
    if not set(formats) <= set(FORMATS):
        raise argparse.ArgumentTypeError(f"choose from {','.join(FORMATS)}, not {text!r}")
    return formats
