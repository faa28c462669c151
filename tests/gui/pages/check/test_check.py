"""The Check page, from a file to the rows in the project."""

import json
import sqlite3
import zipfile
from contextlib import closing

import driver
from driver import containing, has_state

CONFIG = {"format": 1, "tables": [
    {"name": "clinic", "key": ["code"], "columns": [{"name": "code"}, {"name": "town"}]},
    {"name": "member", "key": ["id"],
     "columns": [{"name": "id", "type": "integer"}, {"name": "name", "required": True},
                 {"name": "score", "type": "integer"}, {"name": "status"},
                 {"name": "joined", "type": "date"}],
     "rules": [{"code": "score", "name": "Score in range", "kind": "range", "column": "score",
                "min": 0, "max": 100, "tag": "Quality", "context": ["status"],
                "message": "{0} is <not> a score"}],
     "guards": [{"code": "leavers", "name": "Too many leavers", "threshold": 2,
                 "when": {"column": "status", "new": {"op": "equals", "value": "Left"}}}]},
]}
HEADER = "id,name,score,status,joined\n"
STORED = HEADER + "1,Ann,10,Active,2024-01-31\n2,Bob,20,Active,2024-02-01\n"
FAULTY = HEADER + ("1,Ann,11,Active,2024-01-31\n3,Cy,300,Active,\n4,,40,Active,\n"
                   "5,Eve,050,Active,31.01.2024\n")
MEMBERS = "select id, score from member order by id"


class CheckTest(driver.GuiTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.configure(CONFIG)
        self.cli("run", self.project, f"member={self.write('stored.csv', STORED)}",
                 "--mode", "save_changes")

    def check(self, content):
        self.start(self.project, self.write("members.csv", content))

    def count_runs(self):
        return sum(job["action"] != "check" for job in json.loads(self.cli("jobs", self.project, "--json")))

    def wait_for_second_job(self):
        self.wait_equal(self.count_runs, 2)

    def save(self):
        self.click("Load Accepted Rows…")
        self.click("Load")
        self.wait_for_second_job()
        self.wait_gone(containing("would be"))

    def double_click_while_locked(self, name):
        """The second click comes while the first still waits to be saved."""
        self.point(name)
        with closing(sqlite3.connect(self.project)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            self.click(name, times=2)

    def wait_for_row_numbers(self, numbers):
        self.wait_equal(lambda: [row[0] for row in self.grid_rows("Findings")], numbers)

    def test_open_filter_and_save(self):
        self.start(self.project)
        self.click("Choose a File…")
        self.choose_file(self.write("members.csv", FAULTY))
        self.find(containing("2 of 4 rows would be rejected"))
        self.wait_for_row_numbers(["3", "4"])
        self.assert_accessible()

        self.click("Breaks “Score in range”, 1")
        self.wait_for_row_numbers(["3"])
        self.find("300 is <not> a score")
        self.find(containing("status: “Active”"))

        self.click("Load Accepted Rows…")
        self.click("Review Changes")
        self.wait_gone("Findings by Rule")
        self.assertEqual(self.sql(MEMBERS), [(1, 10), (2, 20)])
        self.assertEqual(self.count_runs(), 1)

        self.save()
        self.assertEqual(self.sql(MEMBERS), [(1, 11), (2, 20), (5, 50)])
        self.assertFalse(has_state(self.find("Load Accepted Rows…", "push button"), "sensitive"))
        self.quit()

    def test_the_full_list_deletes(self):
        self.check(HEADER + "1,Ann,10,Active,2024-01-31\n")
        self.find("All Rows, 1")
        self.go("Audit Log")
        self.go("Check")
        self.choose("What the File Holds", "The Full List")
        self.find(containing("1 deleted"))
        self.save()
        self.assertEqual(self.sql(MEMBERS), [(1, 10)])

    def test_a_guard_stops_the_load_until_overridden(self):
        self.check(STORED.replace("Active", "Left"))
        self.find("Stops the Job")
        self.assertFalse(has_state(self.find("Load Accepted Rows…", "push button"), "sensitive"))
        self.click("Override…")
        self.fill("Reason", "The club closed")
        self.key("Return")
        self.find("Overridden")
        self.find(containing("was overridden, with the reason “The club closed”."), "label")
        self.save()
        self.assertEqual(self.sql("select distinct status from member"), [("Left",)])
        self.assertIn("The club closed", self.cli("audit", self.project, "--json"))

    def test_a_changed_file_is_checked_again(self):
        self.check(FAULTY)
        self.find(containing("2 of 4 rows"))
        self.write("members.csv", FAULTY.replace("300", "30"))
        self.find("The file has changed since it was checked.")
        self.assertFalse(has_state(self.find("Load Accepted Rows…", "push button"), "sensitive"))
        self.click("Check Again")
        self.find(containing("1 of 4 rows"))

    def test_saving_refuses_once_the_project_has_changed(self):
        self.check(FAULTY)
        self.click("Load Accepted Rows…")
        self.find("Load Accepted Rows?")
        self.cli("run", self.project, f"member={self.write('other.csv', STORED.replace('20', '21', 1))}",
                 "--mode", "save_changes")
        self.click("Load")
        self.find("Nothing Was Loaded")
        self.assertEqual(self.sql("select count(*) from member"), [(2,)])

    def test_exports(self):
        self.check(FAULTY)
        lines = FAULTY.splitlines()
        for item, name, expected in [("Accepted Rows, as Sent…", "good.csv", [0, 1, 4]),
                                     ("Rejected Rows…", "bad.csv", [0, 2, 3])]:
            self.choose("Export", item)
            self.choose_file(self.folder / name)
            self.wait((self.folder / name).exists)
            self.assertEqual((self.folder / name).read_text().splitlines(),
                             [lines[i] for i in expected])

        import openpyxl
        self.choose("Export", "Workbook for the Supplier…")
        self.choose_file(self.folder / "mend.xlsx")
        self.wait((self.folder / "mend.xlsx").exists)
        rows = list(openpyxl.load_workbook(self.folder / "mend.xlsx")["member"].values)
        self.assertEqual([row[0] for row in rows], ["id", "3", "4"])
        self.assertIn("300 is <not> a score", rows[1][-1])

    def test_answers_are_remembered(self):
        self.check("id,Full Name,score,joined\n7,Zoë,1,03/04/2024\n".encode("cp1252"))
        self.find("Could Not Check the File")
        self.choose("Encoding", "Western (Windows)")
        self.find("Column for “Full Name”")
        with closing(sqlite3.connect(self.project)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            self.click("Apply")
            self.assertFalse(has_state(self.find("3 April 2024", "push button"), "sensitive"))
        self.click("3 April 2024")
        self.wait_gone("3 April 2024")
        self.find("All Findings, 1")  # the missing column's warning
        self.stop()

        self.cli("run", self.project, f"member={self.folder / 'members.csv'}",
                 "--mode", "save_changes", status=(0,))
        self.assertEqual(self.sql("select name, joined from member where id = 7"),
                         [("Zoë", "2024-04-03")])
        self.assertIn("Day first", self.cli("answer", self.project, "member"))

    def test_each_renamed_header_is_offered_its_own_column(self):
        self.check("id,Stats,score,Member Status,joined\n7,Zoe,1,Active,\n")
        for header in "Stats", "Member Status":
            self.find(f"Column for “{header}”")
            self.double_click_while_locked("Apply")
            self.wait_gone(f"Column for “{header}”")
        self.save()
        self.assertEqual(self.sql("select name, status from member where id = 7"),
                         [("Zoe", "Active")])

        # Only the newest toast is kept.
        self.find(containing("Loaded as job"))
        self.click("Dismiss")
        self.assertEqual(self.find_all("Remembered for later files"), [])

        self.choose("More for This File", "Key and Renamed Headers…")
        self.find("Headers with Other Names")
        self.find("Member Status")

        # The file stays with its table under a new name.
        self.fill("Name", "people", within=self.windows()[-1])
        self.click("Save")
        self.find("people", "label", self.find("Table or Source"))

    def test_a_zip_shows_the_chosen_table(self):
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            archive.writestr("clinic.csv", "code,town\nA,Ayr\n")
            archive.writestr("member.csv", STORED)
        self.start(self.folder / "all.zip", self.project)  # In either order.
        self.find("All Rows, 1")
        self.choose("Table or Source", "member")
        self.find("All Rows, 2")

    def test_read_settings(self):
        self.check(HEADER + "7,Zoe,n/a,Active,\n8,Yan,8,Active,\n")
        self.find(containing("1 of 2 rows"))
        self.choose("More for This File", "Read Settings…")
        self.fill(containing("Words for Empty"), "n/a")
        self.click("Apply")
        self.find("All Findings, 0")
        self.save()
        self.assertEqual(self.sql("select score from member where id = 7"), [(None,)])

    def test_a_source_and_its_baseline(self):
        self.check(FAULTY)
        self.find(containing("2 of 4 rows"))
        self.choose("More for This File", "Remember as a Source")
        self.find("member, from source “member”")
        self.find(containing("2 of 4 rows"))
        self.choose("More for This File", "Use as Baseline…")
        self.click("Use as Baseline")
        self.wait_for_second_job()
        self.assertEqual(self.sql(MEMBERS), [(1, 10), (2, 20)])

        self.key("ctrl+o")
        self.choose_file(self.write("short.csv", STORED))
        self.find("Stops the Job")

    def test_a_table_without_a_key_leads_to_choosing_one(self):
        self.configure({"format": 1, "tables": [{"name": "part", "columns": [{"name": "sku"}]}]})
        self.check("sku\nA1\nA2\n")
        self.click("Choose a Key to Load Rows…")
        self.choose("Add to Key", "sku")
        self.click("Save")
        self.find(containing("2 rows would be added"))
        self.save()
        self.assertEqual(self.sql("select sku from part"), [("A1",), ("A2",)])

    def test_an_unknown_file_becomes_a_table(self):
        # One header in common does not make it a file of members.
        self.check("sku,price,name\nA1,1.5,Nut\nA2,2.5,Bolt\n")
        self.find(containing("lacks the key column"))
        self.wait(lambda: "lacks the key column" in self.grid_rows("Findings")[0][0],
                  "the message, in place of a row number")
        self.assertEqual(self.find_all(containing("would be added")), [])
        self.click("New Table")
        self.click("Check", "push button")
        self.find("All Rows, 2")
        self.double_click_while_locked("Add Table")
        self.save()
        self.assertEqual(self.sql("select sku, price from members"), [("A1", 1.5), ("A2", 2.5)])


driver.main()
