import argparse
from pathlib import Path

from scripts.site.pages import build

parser = argparse.ArgumentParser(description="Write the reading copy.")
parser.add_argument("folder", nargs="?", default="site", type=Path)
parser.add_argument("--binder", default="", help="the repository, as gh/OWNER/REPOSITORY/HEAD")
options = parser.parse_args()
build(options.folder, options.binder)
print(f"Open {options.folder / 'index.html'}")
