"""Files of each format stay whole in every later build. tests/store/test-format.c has the plainer project."""

import contextlib
import json
import sqlite3
import zipfile

import support
from support import PROJECT, ROOT

DESKS = "SELECT id, site, street, sync, rank FROM desk ORDER BY id"


class Fixtures(support.CliTest):
    def execute(self, name, script):
        with contextlib.closing(sqlite3.connect(self.folder / name)) as database:
            database.executescript(script)

    def open_project(self):
        self.execute(PROJECT, (ROOT / "tests/fixtures/format-1-related.sql").read_text())

    def assert_keeps(self, now, then, place=""):
        """A later build may add keys, but lose none."""
        if isinstance(then, dict):
            for key, value in then.items():
                self.assertIn(key, now, place)
                self.assert_keeps(now[key], value, f"{place}/{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), place)
            for index, value in enumerate(then):
                self.assert_keeps(now[index], value, f"{place}/{index}")
        else:
            self.assertEqual(now, then, place)

    def test_the_package_loses_no_key(self):
        package = ROOT / "tests/exchange/formats/format-1.lgpkg"
        with zipfile.ZipFile(package) as members:
            then = json.loads(members.read("configuration.json"))
        self.cli("init", PROJECT)
        self.cli("import", PROJECT, package)
        self.cli("export", PROJECT, "now.json")
        self.assert_keeps(json.loads(self.text("now.json")), then)

    def test_derived_changes_can_be_read_committed_and_undone(self):
        self.open_project()
        self.assertEqual(self.sql("SELECT key_text, old_value, new_value FROM lg_changes"
                                  " WHERE job = 3 AND cause IS NOT NULL ORDER BY 1"),
                         [["a", "Elm", "Fir"], ["b", "Elm", "Fir"]])
        self.cli("commit", PROJECT, 4)
        self.assertEqual(self.sql(DESKS), [["b", "S-01", "Fir", "synced", 1], ["c", "S-02", "Own", "unsynced", 1]])
        self.cli("undo", PROJECT, 5)
        self.cli("undo", PROJECT, 3)
        self.assertEqual(self.sql(DESKS), [["a", "S-01", "Elm", "synced", 1], ["b", "S-01", "Elm", "synced", 2],
                                           ["c", "S-02", "Own", "unsynced", 1]])

    def test_schedule_mark_counter_and_custom_keys_go_on(self):
        self.open_project()
        self.execute("crm.sqlite", """
            CREATE TABLE sites (no, road, edited);
            INSERT INTO sites VALUES ('x', 'Fir', '2024-01-02 05:00:00'), ('y', 'Ash', '2024-01-03 05:00:00'),
                                     ('z', 'Yew', '2024-01-03 05:00:00')""")
        self.assertEqual(self.json("run", PROJECT, "--due", "--now", "2024-01-02T23:00:00Z")["jobs"], [])
        [job] = self.json("run", PROJECT, "--due", "--now", "2024-01-03T07:00:00Z")["jobs"]
        self.assertEqual(job["tables"]["site"]["rows"]["read"], 2)
        self.assertEqual(self.sql("SELECT id, road FROM site ORDER BY id"),
                         [["S-01", "Fir"], ["S-02", "Ash"], ["S-03", "Yew"]])

    def test_format_2_keeps_its_deliveries_fixes_waivers_and_layouts(self):
        self.execute(PROJECT, (ROOT / "tests/fixtures/format-2.sql").read_text())
        self.assertEqual(self.sql("SELECT job, rule, waiver FROM lg_findings"), [[1, "positive", "refund"]])
        self.assertEqual(self.sql("SELECT file, value FROM lg_figures WHERE figure = 'rows' ORDER BY delivery"),
                         [["old.csv", 30], ["spend.csv", 30]])
        self.cli("report", PROJECT, 2, "report.html")
        self.assertIn("100 times its usual size", self.text("report.html"))
        self.cli("commit", PROJECT, 2)
        self.assertEqual(self.sql("SELECT team, count(*) FROM spend GROUP BY 1 ORDER BY 1"),
                         [["Parks", 40], ["Roads", 20]])
        self.cli("undo", PROJECT, 3)
        self.cli("check", PROJECT, self.write("in.csv", "id,team,amount\n7,Prks,-1.5\n"), "--accepted", "out.csv",
                 "--layout", "ledger")
        self.assertEqual(self.text("out.csv").split(), ["No;Betrag", "7;-1,50"])

    def test_format_3_keeps_its_compressed_changes(self):
        self.execute(PROJECT, (ROOT / "tests/fixtures/format-3.sql").read_text())
        self.assertEqual(self.sql("SELECT job, key_text, old_value, new_value FROM lg_changes WHERE job > 1"),
                         [[2, "1", "36", "37"], [3, "1", "36", "37"], [4, "2", "Bo", "Bob"], [4, "2", "7", None]])
        self.cli("report", PROJECT, 1, "rejected.xlsx", "--supplier")
        self.cli("commit", PROJECT, 4)
        self.assertEqual(self.sql("SELECT * FROM people"), [["1", "Ada", 37], ["2", "Bob", None]])
        self.cli("undo", PROJECT, 5)
        self.cli("undo", PROJECT, 3)
        self.assertEqual(self.sql("SELECT * FROM people"), [["1", "Ada", 36], ["2", "Bo", 7]])


if __name__ == "__main__":
    support.main()
