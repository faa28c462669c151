"""jobs, audit and sql."""

import sqlite3
from contextlib import closing

import support
from support import AGED, CLEAN, FAULTY, PEOPLE, PROJECT


class HistoryTest(support.CliTest):
    def setUp(self):
        super().setUp()
        self.project(PEOPLE | {"guards": [AGED]})

    def test_jobs(self):
        self.assertIn("No job", self.cli("jobs", PROJECT).stdout)
        self.load(CLEAN, "simulation_mode")
        self.cli("commit", PROJECT, 1)
        self.cli("undo", PROJECT, 2)
        self.load(FAULTY, "test_mode", status=1)
        self.assertEqual([(job["id"], job["status"], job["committed_by"], job["undone"]) for job in self.json("jobs", PROJECT)][1:],
                         [(2, "passed", None, True), (3, "partial", None, False)])
        self.assert_in_order(self.cli("jobs", PROJECT).stdout, "Rejected", "simulation_mode", "undone", "partial")

    def test_undo_repeats_no_unique_value(self):
        def edit(script):
            with closing(sqlite3.connect(self.folder / PROJECT)) as project:
                project.executescript(script)

        def save(rows):
            extract = self.write("t.csv", "id,a\n" + rows)
            return self.json("run", PROJECT, "t=" + extract, "--mode", "save_changes")["job"]

        self.project({"name": "t", "key": ["id"], "columns": [{"name": "id"}, {"name": "a", "unique": True}]})
        save("1,x\n2,y\n3,\n4,v\n5,w\n6,u\n")
        job = save("1,z\n6,\n")
        edit("UPDATE t SET a = 'x' WHERE id = '2'; UPDATE t SET a = 'v' WHERE id = '5'")
        self.refused("undo", PROJECT, job, saying="in “a”, which is unique: “1”, “2”.")
        edit("UPDATE t SET a = 'z' WHERE id = '2'")
        self.cli("undo", PROJECT, job)
        self.assertEqual(self.sql("SELECT a FROM t ORDER BY id"), [["x"], ["z"], [None], ["v"], ["v"], ["u"]])

    def test_audit_has_before_and_after(self):
        self.project(PEOPLE | {"guards": [AGED | {"threshold": 9}]})
        entry = self.json("audit", PROJECT)[-1]
        self.assertEqual((entry["action"], entry["before"]["threshold"], entry["after"]["threshold"]), ("import", 2, 9))

    def test_audit_filters(self):
        entries = self.json("audit", PROJECT)
        guard, = (entry for entry in entries if entry["object"] == "people.aged")
        self.assertEqual(self.json("audit", PROJECT, "--object-type", "guard"), [guard])
        self.assertEqual(self.json("audit", PROJECT, "--object", "people.aged"), [guard])
        self.assertEqual(self.json("audit", PROJECT, "--user", guard["user"], "--since", entries[0]["time"][:10],
                                   "--until", entries[-1]["time"][:10]), entries)
        for flags in (["--user", "no such user"], ["--since", "2999-01-01"], ["--until", "1999-01-01"]):
            self.assertIn("no such entries", self.cli("audit", PROJECT, *flags).stdout)
        for date in ("yesterday", "2024-02-30", "20240131"):
            self.refused("audit", PROJECT, "--since", date, saying="2024-01-31")

    def test_sql_formats(self):
        self.load(CLEAN, "save_changes")
        query = "SELECT id, age, NULL AS none FROM people ORDER BY id"
        self.assertEqual(self.json("sql", PROJECT, query),
                         {"columns": ["id", "age", "none"], "rows": [["1", 36, None], ["2", 7, None]]})
        self.assertEqual(self.cli("sql", PROJECT, query, "--csv").stdout, "id,age,none\n1,36,\n2,7,\n")
        self.assertEqual(self.cli("sql", PROJECT, query).stdout, "id  age  none\n──  ───  ────\n1    36\n2     7\n")

    def test_sql_json_is_valid_for_any_value(self):
        (infinite, text, blob, small), = self.sql("SELECT 1e999, char(31, 34), x'ff00', -0.00001")
        self.assertEqual((type(infinite), text, type(blob), small), (str, '\x1f"', str, -0.00001))

    def test_a_query_may_start_with_a_comment(self):
        self.assertEqual(self.cli("sql", PROJECT, "--csv", "--", "-- one\nSELECT 1 AS n").stdout, "n\n1\n")

    def test_a_refused_query_prints_no_rows(self):
        self.refused("sql", PROJECT, "SELECT nothing_here FROM people", "--json", saying="nothing_here")
        self.refused("sql", PROJECT, "SELECT 1 UNION ALL SELECT json('{')", "--json", saying="JSON")


support.main()
