"""usage: write_cli_page.py TEMPLATE LOADGATE_CLI DOCS_FOLDER OUT

Fills the man page's template with what the program's --help says.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ENTRY = re.compile(r"^  (\S+) +(\S.*)$", re.MULTILINE)
GLYPHS = {"\\": r"\e", "-": r"\-", "…": "...", "“": r"\(lq", "”": r"\(rq", "’": r"\(cq"}


def ask(program: Path, *arguments: str) -> str:
    return subprocess.run([program, *arguments], env=os.environ | {"LC_ALL": "C"}, check=True,
                          stdout=subprocess.PIPE, encoding="utf-8").stdout


def escape(text: str) -> str:
    return r"\&" + " ".join(text.split()).translate(str.maketrans(GLYPHS))


def list_entries(entries: list[tuple[str, str]]) -> list[str]:
    return [f".TP\n.B {escape(term)}\n{escape(meaning)}" for term, meaning in entries]


def describe_command(program: Path, name: str) -> str:
    usage, summary, _help_options, options, *details = ask(program, name, "--help").strip().split("\n\n")
    lines = [f".SS {escape(usage.partition('loadgate-cli ')[2])}", escape(summary + ".")]
    lines += map(escape, details)
    lines += list_entries([entry for entry in ENTRY.findall(options) if entry[0] != "--json"])
    return "\n".join(lines)


def write_page(template: Path, program: Path, docs: Path, out: Path) -> None:
    entries = ENTRY.findall(ask(program, "--help"))
    fields = {
        "VERSION": ask(program, "--version").split()[-1],
        "DOCS": str(docs),
        "COMMANDS": "\n".join(describe_command(program, name) for name, _ in entries if not name.isdigit()),
        "STATUSES": "\n".join(list_entries([entry for entry in entries if entry[0].isdigit()])),
    }
    text = template.read_text(encoding="utf-8")
    out.write_text(re.sub(r"@([A-Z]+)@", lambda field: fields[field[1]], text), encoding="utf-8")


if __name__ == "__main__":
    write_page(*(Path(argument).absolute() for argument in sys.argv[1:]))
