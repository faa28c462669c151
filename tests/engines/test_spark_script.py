"""The shipped script gives on a Spark cluster the result that `check` gives. See ./dev test-engines."""

import json
import subprocess

from support import PROJECT, ROOT, TEAMS, CliTest, main

PEOPLE = {"name": "people", "key": ["id"], "columns": [
    {"name": "id"}, {"name": "full name", "required": True}, {"name": "age", "type": "integer"},
    {"name": "seen", "type": "datetime"}, {"name": "team", "references": {"table": "teams"}}],
    "rules": [{"code": "rows", "kind": "range", "column": "age", "min": 18, "impact": "warning"},
              {"code": "sent", "kind": "not_empty", "column": "team", "mode": "null", "impact": "warning"},
              {"code": "early", "kind": "range", "column": "seen", "max": "2024-01-01T00:00:00"},
              {"code": "quoted", "kind": "row", "impact": "warning",
               "invalid_when": {"column": "full name", "op": "contains", "value": '"É\\'}}],
    "guards": [{"code": "aged", "when": {"column": "age", "op": "changed"}}]}
HEADER = "ID,Full_Name,age,seen,team\n"
STORED = HEADER + "1,Ada,36,2023-12-31T23:00:00,a\n2,Bo,7,,a\n"
NEW = HEADER + ('1,Ada,37,2024-01-01T00:30:00+01:00,a\n2,"B""é\\\no",7,,""\n2,Bo,7,,\n3, ,old,,a\n'
                "4,Di,40,2024-01-01 00:00:01,a\n5,Ed,50,,z\n")


def summary(result):
    table = result["tables"]["people"]
    return (result["status"], table["rows"], table.get("changed_cells", {}),
            {code: rule["count"] for code, rule in table["rules"].items() if rule["count"]})


class SparkScript(CliTest):
    def setUp(self):
        super().setUp()
        self.project(TEAMS | {"read": {"separator": "tab", "quote": "none"}}, PEOPLE)
        self.cli("run", PROJECT, "teams=" + self.write("teams.csv", "id\tsize\na\t1\n"), "--mode=save_changes")
        self.write("new.csv", NEW)

    def submit(self, produce, *files, status):
        compiled = self.cli("compile", PROJECT, "--dialect=spark", "--table=people", "--produce", produce, "--json")
        done = subprocess.run([ROOT / "tests/engines/spark-cluster", ROOT / "data/spark/loadgate-spark.py",
                               self.write("compiled.json", compiled.stdout), "teams=teams.csv", *files],
                              cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr[-3000:])
        return done.stdout

    def test_a_verdict_on_csv(self):
        expected = summary(self.json("check", PROJECT, "people=new.csv", status=1))
        self.assertEqual(len(expected[3]), 8)
        self.assertEqual(summary(json.loads(self.submit("verdict", "new.csv", status=1))), expected)

    def test_changes_over_parquet(self):
        self.cli("run", PROJECT, "people=" + self.write("stored.csv", STORED), "--mode=save_changes")
        subprocess.run(["duckdb", "-no-init", "-c", "COPY (FROM 'stored.csv') TO 'stored.parquet'"],
                       cwd=self.folder, check=True)
        result = self.submit("changes", "people_staging=new.csv", "people=stored.parquet", status=3)
        self.assertEqual(summary(json.loads(result)),
                         summary(self.json("check", PROJECT, "people=new.csv", "--changes", status=3)))

    def test_a_broken_row_stops_it(self):
        self.assertIn("MALFORMED", self.submit("verdict", self.write("bad.csv", STORED + "3,Cy\n"), status=2))


main()
