"""Runs the commands that the manual shows, a page at a time and in order, as a reader would.

- Every `sh` or `console` block that calls the command line runs, but for its lines that install,
  build or open the window. loadgate-cli may give any verdict, but may not exit with 2.
- In a `console` block, the lines after a `$` command must be in its output, in that order. `…`
  stands for any text.
- A `json` or `csv` block is saved as a file if the paragraph before it starts with that file's name.
- An `sql` block that is a query runs on demo.loadgate, if the page has made it.
"""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import manual

SCENE = Path(__file__).parent / "scene"
# A page may define the last three as functions.
CALLS = r"(loadgate-cli|\./dev cli|ask|changes|run)(?![\w-])"
CALLS_THE_PROGRAM = re.compile(rf"^(\$ )?{CALLS}", re.MULTILINE)
RUNNABLE = re.compile(rf"{CALLS}|(cat|cd|cp|echo|export|head|mkdir|printf|sqlite3) |\w+=\$\(")
MANUAL_PORT = "8477"
HAS_PRIVATE_POSTGRES = os.environ.get("PGHOST", "").startswith("/tmp/loadgate-pg.")

STAFF = "loadgate-cli init staff.loadgate; loadgate-cli import staff.loadgate staff.json\n"
MONDAY = STAFF + "loadgate-cli run staff.loadgate --source hr monday.csv --mode save_changes\n"
SHOP = "loadgate-cli init shop.loadgate; loadgate-cli import shop.loadgate shop.json\n"

# What a page takes for granted, beyond the files in scene/.
PROLOGUES = {
    "api.md": MONDAY,
    "compile.md": SHOP + "loadgate-cli init demo.loadgate --example; loadgate-cli export demo.loadgate rules.json\n"
                         "loadgate-cli bind shop.loadgate shop postgresql://; psql -q -f shop.sql",
    "guards.md": MONDAY,
    "loading.md": STAFF,
    "packages.md": STAFF + "loadgate-cli init live.loadgate",
    "reports.md": MONDAY + "loadgate-cli run staff.loadgate tuesday.csv",
    "sources.md": SHOP + "sqlite3 shop.sqlite <shop.sql\n"
                         "loadgate-cli export shop.loadgate orders.lgpkg; loadgate-cli init live.loadgate",
    "templates.md": STAFF,
    "workbooks.md": STAFF + f"{sys.executable} -c \"import csv, openpyxl; book = openpyxl.Workbook(); "
                            "[book.active.append(row) for row in csv.reader(open('monday.csv'))]; "
                            "book.copy_worksheet(book.active); book.save('regions.xlsx')\"",
}

PREAMBLE = """set -e -o pipefail
trap 'jobs -p | xargs -r kill 2>/dev/null || true' EXIT
"""
LENIENT_PROGRAM = """#!/bin/sh
[ "$1" != serve ] || exec {program} "$@"
{program} "$@"
case $? in 0 | 1 | 3) ;; *) exit 2 ;; esac
"""
SEPARATOR = "@@ next command @@"


def split_block(language, text):
    """Yields each command, and the lines that it is shown to print."""
    text = text.replace("\\\n", " ")
    if language == "sh":
        yield from ((line, []) for line in text.splitlines())
        return
    for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *shown = part.splitlines()
        yield command, [line for line in shown if line.strip()]


def steps(page):
    has_demo = False
    for language, text, introduction in manual.blocks(page):
        if language in ("sh", "console") and CALLS_THE_PROGRAM.search(text):
            has_demo |= "init demo.loadgate" in text
            for command, shown in split_block(language, text):
                if RUNNABLE.match(command):
                    yield command.replace("./dev cli", "loadgate-cli"), shown
        elif language in ("json", "csv") and (name := re.match(rf"`([\w-]+\.{language})`", introduction)):
            yield f"printf %s {shlex.quote(text)} >{name[1]}", []
        elif language == "sql" and has_demo and text.startswith("SELECT"):
            yield f"loadgate-cli sql demo.loadgate {shlex.quote(text)}", []


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


class Examples(unittest.TestCase):
    def run_commands(self, prologue, commands):
        """Returns what each printed."""
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="loadgate-docs-")))
        program = scratch / "loadgate-cli"
        program.write_text(LENIENT_PROGRAM.format(program=shlex.quote(str(manual.PROGRAM))))
        program.chmod(0o755)
        script = f"\necho '{SEPARATOR}'\n".join([PREAMBLE + prologue, *commands])
        done = subprocess.run(["bash", "-c", script.replace(MANUAL_PORT, free_port())],
                              cwd=shutil.copytree(SCENE, scratch / "work"),
                              env=os.environ | {"PATH": f"{scratch}:{os.environ['PATH']}", "no_proxy": "*"},
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", timeout=240, check=False)
        outputs = done.stdout.split(SEPARATOR + "\n")
        self.assertEqual(done.returncode, 0, f"\n$ {[prologue, *commands][len(outputs) - 1]}\n{outputs[-1]}")
        return outputs[1:]

    def assert_shows(self, command, output, shown):
        lines = iter(" ".join(line.split()) for line in output.splitlines())
        for wanted in shown:
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in wanted.split("…"))
            if wanted.strip() != "…" and not any(re.fullmatch(pattern, line) for line in lines):
                self.fail(f"\n$ {command}\n{output}\nlacks this line:\n{wanted}")

    def test_every_page(self):
        n_run = 0
        for page in manual.PAGES:
            page_steps = list(steps(page))
            commands = [command for command, _ in page_steps]
            with self.subTest(page.name):
                if "loadgate-cli serve" in "".join(commands) and "serve" not in manual.commands():
                    self.skipTest("This build has no HTTP API")
                if "--in-database" in "".join(commands) and not HAS_PRIVATE_POSTGRES:
                    self.skipTest("This needs tests/support/with-postgres")
                outputs = self.run_commands(PROLOGUES.get(page.name, ""), commands) if commands else []
                for (command, shown), output in zip(page_steps, outputs, strict=True):
                    self.assert_shows(command, output, shown)
                n_run += len(commands)
        self.assertGreater(n_run, 40)

    def test_a_stale_example_is_noticed(self):
        with self.assertRaisesRegex(AssertionError, "--no-such-flag"):
            self.run_commands("", ["loadgate-cli read monday.csv --no-such-flag", "echo"])
        with self.assertRaisesRegex(AssertionError, "lacks this line"):
            self.assert_shows("", "2 rows were added.\n", ["3 rows …"])


if __name__ == "__main__":
    unittest.main(verbosity=2)
