"""The shipped script gives on a Spark cluster the result that `check` gives. See ./dev test-engines."""

import json
import subprocess

from support import PROJECT, ROOT, TEAMS, CliTest, main

SCRIPT = ROOT / "data/spark/loadgate-spark.py"
PEOPLE = {"name": "people", "key": ["id"], "columns": [
    {"name": "id"}, {"name": "full name", "required": True}, {"name": "age", "type": "integer"},
    {"name": "seen", "type": "datetime"}, {"name": "team", "references": {"table": "teams"}}],
    "rules": [{"code": "rows", "kind": "range", "column": "age", "min": 18, "impact": "warning"},
              {"code": "sent", "kind": "not_empty", "column": "team", "mode": "null", "impact": "warning"},
              {"code": "early", "kind": "range", "column": "seen", "max": "2024-01-01T00:00:00"},
              {"code": "quoted", "kind": "row", "impact": "warning",
               "invalid_when": {"column": "full name", "op": "contains", "value": '"É\\'}},
              {"code": "huge", "kind": "sql", "invalid_when": "age * age > 10000", "impact": "warning"}],
    "guards": [{"code": "aged", "when": {"column": "age", "op": "changed"}}]}
HEADER = "ID,Full_Name,age,seen,team\n"
STORED = HEADER + "1,Ada,36,2023-12-31T23:00:00,a\n2,Bo,7,,a\n"
NEW = HEADER + ('1,Ada,37,2024-01-01T00:30:00+01:00,a\n2,"B""é\\\no",7,,""\n2,Bo,7,,\n3, ,old,,a\n'
                "4,Di,40,2024-01-01 00:00:01,a\n5,Ed,50,,z\n"
                ',,,,\n,\n"", ,,,,,\n"", ,,,\n\n' + HEADER + '6,"""e\u0301\\\ufffd",50,,a\n')


def summary(result):
    table = result["tables"]["people"]
    return (result["status"], table["rows"], table.get("changed_cells", {}),
            {code: rule["count"] for code, rule in table["rules"].items() if rule["count"]})


class SparkScript(CliTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        self.project(TEAMS | {"read": {"separator": "tab", "quote": "none"}}, PEOPLE)
        self.cli("run", PROJECT, "teams=" + self.write("teams.csv", "id\tsize\na\t1\n"), "--mode=save_changes")
        self.write("new.csv", "\ufeff" + NEW)

    def compile(self, name, produce="verdict"):
        compiled = self.cli("compile", PROJECT, "--dialect=spark", "--table=people", "--produce", produce, "--json")
        return [self.write(name, compiled.stdout), "teams=teams.csv"]

    def submit(self, *words, status):
        done = subprocess.run([ROOT / "tests/engines/spark-cluster", "--conf", "spark.sql.ansi.enabled=false", *words],
                              cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr[-3000:])
        return done.stdout

    def test_a_verdict_on_csv(self):
        expected = summary(self.json("check", PROJECT, "people=new.csv", status=1))
        self.assertEqual((len(expected[3]), expected[3]["quoted"]), (8, 2))
        result = self.submit(SCRIPT, *self.compile("compiled.json"), "new.csv", status=1)
        self.assertEqual(summary(json.loads(result)), expected)

    def test_other_files(self):
        judged, refused = [], []

        def expect_as_engine(words, path, *flags, status):
            result = self.json("check", PROJECT, "people=" + path, *flags, status=status)
            judged.append((words, status, summary(result)))

        verdict = self.compile("verdict.json")
        refused.append(([*verdict, self.write("broken.csv", STORED + "3,Cy\n")], "too few cells: 3,Cy"))
        refused.append(([*verdict, self.write("latin.csv", (STORED + "3,Zoë,20,,a\n").encode("latin-1"))],
                        "latin.csv is not UTF-8 text"))
        refused.append(([*verdict, self.write("escaped.csv", STORED + '3,"5\\" Cy",20,,a\n')], "cannot apply escape"))

        # The square of this age is 0 in 64 bits.
        expect_as_engine([*verdict, self.write("big.csv", STORED + "3,Cy,4294967296,,a\n")], "big.csv", status=0)
        self.assertEqual(judged[-1][2][3]["huge"], 1)

        self.project({"name": "people", "read": {"encoding": "windows-1252"}})
        verdict = self.compile("windows.json")
        self.write("windows.csv", (STORED + '3,"€""é\\",20,,a\n').encode("windows-1252"))
        expect_as_engine([*verdict, "windows.csv"], "windows.csv", status=0)
        self.assertEqual(judged[-1][2][3]["quoted"], 1)
        refused.append(([*verdict, self.write("odd.csv", STORED.encode() + b"3,\x81,20,,a\n")],
                        "odd.csv is not windows-1252 text"))

        self.project({"name": "people", "read": {"encoding": "UTF-8"}})
        self.cli("run", PROJECT, "people=" + self.write("stored.csv", STORED), "--mode=save_changes")
        subprocess.run(["duckdb", "-no-init", "-c", "COPY (FROM 'stored.csv') TO 'stored.parquet'"],
                       cwd=self.folder, check=True)
        expect_as_engine([*self.compile("changes.json", "changes"), "people_staging=new.csv", "people=stored.parquet"],
                         "new.csv", "--changes", status=3)

        runs = [json.dumps(run[0]) for run in refused + judged]
        lines = self.submit(ROOT / "tests/engines/run_each.py", SCRIPT, *runs, status=0).splitlines()
        outcomes = [json.loads(line.removeprefix("ran ")) for line in lines if line.startswith("ran ")]
        self.assertEqual(len(outcomes), len(runs))
        for (_, cause), (status, output) in zip(refused, outcomes):
            with self.subTest(cause):
                self.assertEqual(status, 2, output)
                self.assertIn(cause, output)
        for (words, *expected), (status, output) in zip(judged, outcomes[len(refused):]):
            with self.subTest(words):
                self.assertEqual(status, expected[0], output)
                self.assertEqual(summary(json.loads(output)), expected[1])


main()
