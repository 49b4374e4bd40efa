"""Renders the pictures of gallery.md through the command line: `uv run python docs/make_gallery.py`."""

import re
import shlex
import sys
from pathlib import Path

from planetgen.cli import run

DOCS = Path(__file__).parent

if __name__ == "__main__":
    page = (DOCS / "gallery.md").read_text(encoding="utf-8")
    for picture, arguments in re.findall(r"\((images/[\w-]+\.jpg)\) \| `([^`]+)`", page):
        if status := run(["render", *shlex.split(arguments), "-o", str(DOCS / picture)]):
            sys.exit(status)
