"""The manual's pages, taken apart."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LOADGATE_BUILD", ROOT / "build")).resolve() / "src/cli/loadgate-cli"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def prose(page):
    return BLOCK.sub("", read(page))


def blocks(page):
    """Each block of code: its language, its text, and the paragraph before it."""
    text = read(page)
    return [(block[1], block[2], text[:block.start()].rstrip().rpartition("\n\n")[2])
            for block in BLOCK.finditer(text)]


def ask_for_help(*command):
    return subprocess.run([PROGRAM, *command, "--help"], capture_output=True, encoding="utf-8", check=True).stdout


def commands():
    listing = ask_for_help().partition("Commands:\n")[2].partition("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]
