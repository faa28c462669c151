"""Checks in history, and a report with a comment."""

import hashlib

import driver
from driver import containing

ROWS = "id,n\n1,1\n2,2\n3,3\n4,4\n5,5\n"


def config(most):
    return {"format": 1, "tables": [{
        "name": "t", "key": ["id"], "columns": [{"name": "id"}, {"name": "n", "type": "integer"}],
        "rules": [{"code": "small", "kind": "range", "column": "n", "max": most}]}]}


class EvidenceTest(driver.GuiTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.configure(config(1))
        self.start(self.project, self.write("may.csv", ROWS))
        self.wait_for_history([("check", 4)])

    def wait_for_history(self, jobs):
        self.wait_equal(lambda: self.sql("SELECT action, rejected FROM lg_jobs ORDER BY id"), jobs)

    def allow(self, *limits):
        for most in limits:
            self.configure(config(most))
            self.key("ctrl+r")
            self.find(containing(f"{5 - most} of 5 rows would be rejected"))

    def check_as_full_list(self):
        self.choose("What the File Holds", "The Full List")
        self.find(containing("4 of 5 rows would be rejected"))

    def export_report(self, item, comment, name):
        self.choose(self.find("Export", "push button"), item)
        self.find("Comment")
        self.assert_accessible()
        self.type(comment)
        self.key("Return")
        self.choose_file(self.folder / name)
        self.wait((self.folder / name).exists)
        return (self.folder / name).read_text()

    def test_a_run_of_changes_leaves_its_first_and_last_check(self):
        self.allow(2, 3)
        self.go("Jobs")
        self.wait_for_history([("check", 4), ("check", 2)])
        self.find(containing("Job 2 · t"))
        self.go("Check")
        self.allow(1)
        self.go("Jobs")
        self.go("Check")
        self.allow(2, 4)
        self.quit()
        self.wait_for_history([("check", 4), ("check", 2), ("check", 1)])

    def test_fixes_in_a_row_leave_one_more_check(self):
        for left in 3, 2, 1:
            self.wait_equal(lambda: len(self.grid_rows("Findings")), left + 1)
            self.key("F2")
            self.find(containing("of this column"))
            self.type("1\n")
            self.find(containing(f"{left} of 5 rows would be rejected"))
        self.wait_for_history([("check", 4)])
        self.go("Jobs")
        self.wait_for_history([("check", 4), ("check", 1)])

    def test_a_saved_check_is_its_job(self):
        self.check_as_full_list()
        self.click("Load Accepted Rows…")
        self.click("Load")
        self.find("Loaded as job 2")
        self.quit()
        self.wait_for_history([("check", 4), ("load", 4)])

    def test_reports_take_a_comment(self):
        self.check_as_full_list()
        page = self.export_report("Report as Web Page…", "Seen by Ann", "check.html")
        self.assertIn("Seen by Ann", page)
        self.assertIn(hashlib.sha256(ROWS.encode()).hexdigest(), page)
        self.wait_for_history([("check", 4), ("check", 4)])

        self.go("Jobs")
        self.click(containing("Job 1 · t"))
        self.find("This was a check. Nothing was loaded.")
        page = self.export_report("Web Page…", "As it came", "job.html")
        self.assertIn("As it came", page)
        self.assertIn("4 of 5 rows would be rejected", page)


driver.main()
