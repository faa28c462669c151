"""Many files: one table of verdicts, their findings, loading them in order, and history."""

import json

import driver
from driver import containing, has_state

CONFIG = {"format": 1, "tables": [
    {"name": "spend", "key": ["id"],
     "columns": [{"name": "id"}, {"name": "supplier", "required": True}, {"name": "amount", "type": "decimal"}],
     "guards": [{"code": "payee", "when": {"column": "supplier", "op": "changed"}}]}]}
HEADER = "Spending over £500\n\nID,Supplier,Amount\n"
MONTHS = {"January 2024.csv": HEADER + "1,Acme,£500.50\n2,Bolt,£600.00\n",
          "February 2024.csv": HEADER + "2,Bolt,£650.00\n3,,£700.00\n",
          "April 2024.csv": HEADER + "2,Bolt,£675.00\n",
          "March 2024.csv": b"ID,Supplier,Amount\n4,Ren\xe9,1\n"}


class FilesTest(driver.GuiTest):
    def setUp(self):
        super().setUp()
        self.months = self.folder / "months"
        self.months.mkdir()
        for name, content in (MONTHS | {"notes.pdf": ""}).items():
            self.write(f"months/{name}", content)
        self.cli("init", self.project)
        self.configure(CONFIG)

    def column(self, index):
        return [row[index] for row in self.grid_rows("Files")]

    def test_a_dropped_folder_leads_to_findings_and_is_loaded_in_order(self):
        self.start(self.project, size=(1024, 700))
        self.find("Choose a File…")
        self.key("ctrl+w")
        self.find("Recent Projects")
        self.drop_files(self.months)
        self.find("Files passed: 2, partial: 1, stopped: 0, failed: 1.")
        self.find(containing("notes.pdf"))
        self.wait_equal(lambda: self.grid_rows("Files")[1],
                        ["2", "February 2024.csv", "Partial", "2", "1", "0", "0", "650", "700", "spend"])
        self.assert_accessible()

        self.click("Show Findings")
        self.find("1 of 2 rows would be rejected.")
        self.click("Back to All Files")
        self.click("Move Up")
        self.wait_equal(lambda: [name[:3] for name in self.column(1)], ["Feb", "Jan", "Mar", "Apr"])
        self.click("Load in Order…")
        self.find(containing("1 file cannot be used"))
        self.click("Load")
        self.find("3 files were loaded.")
        self.wait_equal(lambda: self.column(2), ["Partial, loaded", "Passed, loaded", "Failed", "Passed, loaded"])
        self.assertEqual(self.sql("SELECT id, amount FROM spend ORDER BY id"), [("1", 500.5), ("2", 675)])
        self.assertFalse(has_state(self.find("Load in Order…", "push button"), "sensitive"))
        self.quit()

    def test_loading_stops_where_an_earlier_file_makes_a_guard_trip(self):
        paths = [self.write(f"{n}.csv", f"id,supplier,amount\n{row}\n")
                 for n, row in enumerate(["1,a,1", "1,b,1", "2,c,1"])]
        self.start(self.project, *paths)
        self.click("Load in Order…")
        self.click("Load")
        self.find(containing("“1.csv” and the files after it were not loaded."))
        self.assertEqual(self.sql("SELECT id, supplier FROM spend"), [("1", "a")])

    def test_a_file_that_changed_since_its_check_is_not_loaded(self):
        self.start(self.project, self.months)
        self.click("Load in Order…")
        self.write("months/January 2024.csv", HEADER + "9,Other,£1.00\n")
        self.click("Load")
        self.find(containing("has changed since it was checked"))
        self.assertEqual(self.sql("SELECT id FROM spend"), [])

    def test_a_changed_rule_checks_the_files_again(self):
        self.start(self.project, self.months)
        self.click("Show Findings")
        self.find("1 of 2 rows would be rejected.")
        self.configure({"format": 1, "tables": [
            {"name": "spend", "columns": [{"name": "supplier", "required": False}]}]})
        self.click("Back to All Files")
        self.find("Files passed: 3, partial: 0, stopped: 0, failed: 1.")

    def test_history_makes_later_files_surprising(self):
        def month(number, n_rows):
            rows = "".join(f"{number}-{i},s{i % 7},{10 + i % 5}.5\n" for i in range(n_rows))
            return self.write(f"m{number}.csv", "id,supplier,amount\n" + rows)
        self.start(self.project, *(month(n, 200 + n) for n in range(1, 7)), dark=True)
        self.click("Use as History…")
        self.click("Use as History")
        self.find(containing("No row was stored."))
        self.assertEqual(json.loads(self.cli("jobs", self.project, "--json")), [])
        self.drop_files(month(7, 203), month(8, 20))
        self.find(containing("1 file has surprises."))

        self.click("Compare the Two")
        self.find("223 rows differ.")
        self.go("Tables")

    def test_with_no_project_the_first_file_suggests_the_rules(self):
        self.write("months/April 2024.csv", HEADER + "2,Bolt,£675.00\n5,Cole,lots\n")
        self.start(self.months)
        self.find(containing("Each file is checked against the rules that the first suggests."))
        self.wait_equal(lambda: self.column(2), ["Passed", "Passed", "Failed", "Partial"])
        self.click("April 2024.csv", within=self.grid("Files"), times=2)
        self.find("1 of 2 rows would be rejected.")
        self.click("Back to All Files")
        self.click("Save as Project…")
        self.choose_file(self.folder / "new.loadgate")
        self.find("Load in Order…")
        self.wait_equal(lambda: self.column(2), ["Passed", "Passed", "Failed", "Partial"])

    def test_an_empty_folder_says_so(self):
        (self.folder / "empty").mkdir()
        self.start(self.project)
        self.choose("Main Menu", "Check a Folder…")
        self.choose_file(self.folder / "empty")
        self.find(containing("holds no data files"))


driver.main()
