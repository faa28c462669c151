"""The simulation result tables."""

import csv

import driver
from driver import containing
from jobs_project import JobsTest


class ChangesTest(JobsTest):
    def shows(self, rows):
        self.wait_equal(lambda: self.grid_rows("Changes"), rows)

    def test_kinds_transitions_export_and_guard(self):
        self.create()
        self.run_source("simulation_mode")
        self.start(self.project)
        self.open_job(2)
        self.click("Changes", "page tab")
        turned = [[str(n), "Active → Inactive"] for n in (1, 2, 3)]
        self.shows([row + [f"p{row[0]}@example.org"] for row in turned]
                   + [["4", "Active", "p4@example.org → NEW@example.org"]])
        self.assert_accessible()

        self.click("Changed columns only", "check box")
        self.wait_equal(lambda: self.grid_rows("Changes")[0],
                        ["1", "Name 1", "Active → Inactive", "p1@example.org"])
        self.click("Changed columns only", "check box")
        self.click("Added, 1", "list item")
        self.shows([["30", "Name <b>30 & co", "Active", "p30@example.org"]])
        self.click("Deleted, 1", "list item")
        self.shows([["20", "Name 20", "Active", "p20@example.org"]])
        self.click("Rejected, 2", "list item")
        self.wait_equal(lambda: [row[1] for row in self.grid_rows("Changes")], ["5", "21"])

        self.click("Active → Inactive, 3", "list item")
        self.shows(turned)
        self.fill("Search Rows", "2")
        self.shows([turned[1]])
        self.project.chmod(0o600)
        self.choose("Export Changes", "Export as CSV…")
        self.choose_file(self.folder / "changes.csv")
        self.wait((self.folder / "changes.csv").exists, "the export")
        self.assertEqual((self.folder / "changes.csv").stat().st_mode & 0o777, 0o600)
        with open(self.folder / "changes.csv", encoding="utf-8-sig", newline="") as file:
            self.assertEqual(list(csv.reader(file)),
                             [["id", "status (old)", "status (new)"], ["2", "Active", "Inactive"]])

        self.press("Make a Guard from This")
        self.find(containing("status changes from"))
        self.stop()

    def test_a_long_value_is_cut_short_in_the_list(self):
        self.start(self.write("a.csv", f"id,note\n1,{'a' * 9000}\n2,same\n"),
                   self.write("b.csv", "id,note\n1,b\n2,same\n"))
        self.find(f"{'a' * 200}… → b, 1", "list item")


driver.main()
