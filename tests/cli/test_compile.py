"""The compile command."""

import sqlite3

from support import AGED, PEOPLE, PROJECT, TEAMS, CliTest, main

DOUBLED = {"code": "doubled", "kind": "pattern", "column": "name", "pattern": r"(.)\1"}
ADULT = {"code": "adult", "kind": "range", "column": "age", "min": 18}


class Compile(CliTest):
    def run_sql(self, *arguments, status=0):
        database = sqlite3.connect(":memory:")
        self.addCleanup(database.close)
        database.executescript("""
            CREATE TABLE people (id TEXT, name TEXT, age INTEGER);
            INSERT INTO people VALUES ('1', 'Ada', 36), ('2', ' ', 7), ('3', 'Cy', 'old');
            CREATE TABLE new AS SELECT '1' AS id, 'Ada' AS name, 37 AS age;""")
        return database.execute(self.cli("compile", *arguments, "--dialect=sqlite", status=status).stdout).fetchall()

    def test_what_is_left_out_is_named_and_the_rest_runs(self):
        rules = self.rules({**PEOPLE, "rules": [DOUBLED, ADULT]})
        self.assertEqual(self.run_sql(rules, status=1), [
            ("key:missing", 0), ("key:duplicate", 0), ("type:age", 1), ("required:name", 1), ("adult", 1)])
        self.assertIn(r"Left out of “people”: doubled: Its pattern uses \1",
                      self.cli("compile", rules, "--dialect=duckdb", status=1).stderr)
        query = self.json("compile", rules, "--dialect=spark", status=1)["queries"][0]
        self.assertEqual([part["code"] for part in query["left_out"]], ["doubled"])
        self.assertEqual(query["result"]["tables"]["people"]["rules"]["doubled"]["status"], "not_run")

    def test_rows_and_changes_of_a_projects_table(self):
        self.project({**PEOPLE, "guards": [AGED]}, TEAMS)
        self.assertEqual(self.cli("compile", PROJECT, "--dialect=postgres").stdout.count(";\n"), 2)
        self.assertEqual(self.run_sql(PROJECT, "--table=people", "--produce=rows"),
                         [("required:name", 2, "2", " ", 7), ("type:age", 3, "3", "Cy", "old")])
        lines = self.run_sql(PROJECT, "--table=people", "--produce=changes", "--staging=new", "--strategy=replace")
        for line in ("aged", 1, 2, "passed"), ("rows:deleted", 2, None, "passed"), ("changed:age", 1, None, "passed"):
            self.assertIn(line, lines)

    def test_a_verdict_says_that_it_runs_no_guards(self):
        rules = self.rules({**PEOPLE, "guards": [AGED]})
        query = self.json("compile", rules, "--dialect=spark", "--produce=verdict")["queries"][0]
        self.assertIn("-- A verdict runs no guards", query["sql"])
        for code in "aged", "mass_delete":
            self.assertEqual(query["result"]["tables"]["people"]["rules"][code]["status"], "not_run")

    def test_a_missing_column_is_an_error_and_not_text(self):
        rules = self.rules({"name": "people", "columns": [{"name": "nickname", "required": True}]})
        with self.assertRaisesRegex(sqlite3.OperationalError, "nickname"):
            self.run_sql(rules)

    def test_usage(self):
        rules = self.rules(PEOPLE, TEAMS)
        self.refused("compile", rules, saying="Name a --dialect")
        self.refused("compile", rules, "--dialect=oracle", saying="duckdb")
        self.refused("compile", rules, "--dialect=spark", "--table=x", saying="no table “x”")
        self.refused("compile", rules, "--dialect=spark", "--limit=1", saying="--produce rows")
        self.refused("compile", rules, "--dialect=spark", "--staging=s", saying="--produce changes")
        self.refused("compile", rules, "--dialect=spark", "--staging=s", "--produce=changes", saying="one table")


main()
