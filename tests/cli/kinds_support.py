"""For the tests of single kinds of rule and check."""

import csv
import io
import json
import subprocess

from support import PATIENCE, PROGRAM


def columns(**types):
    return [{"name": name, "type": kind} for name, kind in types.items()]


class KindTest:
    def findings(self, table, rows, *flags):
        """Checks the rows, given as CSV or as tuples. It also sets `results`, by code, and `status`."""
        if not isinstance(rows, str):
            text = io.StringIO()
            csv.writer(text).writerows(rows)
            rows = text.getvalue()
        done = subprocess.run([PROGRAM, "check", self.rules(table), self.write("in.csv", rows), "--json", "--findings",
                               "f.jsonl", *flags],
                              cwd=self.folder, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False)
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)
        result = json.loads(done.stdout)
        self.status, self.results = result["status"], result["tables"][table["name"]]["rules"]
        return [json.loads(line) for line in self.text("f.jsonl").splitlines()]

    def messages(self, table, rows, *flags):
        return [each["message"] for each in self.findings(table, rows, *flags)]
