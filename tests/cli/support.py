"""Runs loadgate-cli in a scratch folder, as a user's script would."""

import csv
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LOADGATE_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "src/cli/loadgate-cli"
PROJECT = "p.loadgate"
PATIENCE = 60
needs_postgres = unittest.skipUnless(os.environ.get("PGHOST", "").startswith("/tmp/loadgate-pg."), "needs with-postgres")

PEOPLE = {"name": "people", "key": ["id"], "columns": [
    {"name": "id"}, {"name": "name", "required": True}, {"name": "age", "type": "integer"}]}
TEAMS = {"name": "teams", "key": ["id"], "columns": [{"name": "id"}, {"name": "size", "type": "integer"}]}
AGED = {"code": "aged", "name": "Age changed", "threshold": 2, "when": {"column": "age", "op": "changed"}}
CLEAN = "id,name,age\n1,Ada,36\n2,Bo,7\n"
FAULTY = "id,name,age\n1,Ada,37\n2,Bo,old\n3,Cy,50\n"
ALL_OLDER = "id,name,age\n1,Ada,37\n2,Bo,8\n"

# It never ends, so a test can be sure to catch the job running.
ENDLESS_QUERY = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
ENDLESS_RULE = {"code": "endless", "kind": "sql", "invalid_when": f"({ENDLESS_QUERY}) > 0"}


def source(name, table="people", **rest):
    return {"name": name, "inputs": [{"table": table, "file": f"{name}.csv"}], **rest}


class CliTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="loadgate-cli-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        if isinstance(content, dict):
            content = json.dumps(content)
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def csv(self, name):
        with open(self.folder / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def exists(self, name):
        return (self.folder / name).exists()

    def cli(self, *arguments, status=0, input="", env=None):
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, input=input, check=False,
                              env=os.environ | (env or {}), capture_output=True, encoding="utf-8",
                              timeout=PATIENCE)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def json(self, *arguments, **options):
        return json.loads(self.cli(*arguments, "--json", **options).stdout)

    def refused(self, *arguments, saying, **options):
        done = self.cli(*arguments, status=2, **options)
        self.assertIn(saying, done.stderr)
        self.assertEqual(done.stdout, "")

    def start(self, *arguments, **options):
        process = subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=self.folder, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            self.assertLess(time.monotonic(), deadline, "waited too long")
            time.sleep(0.02)
        return found

    def rules(self, *tables, **rest):
        return self.write("rules.json", {"format": 1, "tables": list(tables or [PEOPLE]), **rest})

    def project(self, *tables, **rest):
        if not self.exists(PROJECT):
            self.cli("init", PROJECT)
        self.cli("import", PROJECT, self.rules(*tables, **rest))

    def load(self, content, mode, *flags, status=0):
        return self.json("run", PROJECT, self.write("in.csv", content), "--mode", mode, *flags, status=status)

    def sql(self, query):
        return self.json("sql", PROJECT, query)["rows"]

    def assert_in_order(self, text, *parts):
        position = 0
        for part in parts:
            self.assertIn(part, text[position:], text)
            position = text.index(part, position) + len(part)


def main():
    unittest.main(verbosity=2)
