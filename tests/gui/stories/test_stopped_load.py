"""The story of a load that a guard stops, and that is overridden, committed and undone."""

import csv

import driver
from driver import containing
from jobs_project import JobsTest

REASON = "The clinic in Salford closed"


class StoppedLoad(JobsTest):
    def stored(self):
        return [self.sql(f"SELECT * FROM {table} ORDER BY id") for table in ("provider", "address")]

    def count_inactive(self, table="provider"):
        return self.sql(f"SELECT count(*) FROM {table} WHERE status = 'Inactive'")[0][0]

    def turn_many_inactive(self):
        path = next(self.folder.rglob("providers-tuesday.csv"))
        with path.open(newline="", encoding="utf-8") as file:
            rows = list(csv.reader(file))
        for row in rows[1::5]:
            row[4] = "Inactive" if row[4] == "Active" else row[4]
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)

    def open_concern(self, title):
        self.go("Overview")
        self.click(title, "list item", self.find("What Needs Attention"))

    def test_simulate_override_commit_undo(self):
        self.cli("init", self.project, "--example")
        self.turn_many_inactive()
        before, inactive_before = self.stored(), self.count_inactive()
        self.start(self.project)

        # A guard stops the simulation.
        self.go("Sources")
        self.press("Start Job for “crm”")
        self.assertTrue(driver.has_state(self.find("Simulate", "check box"), "checked"))
        self.answer("Start Job")
        self.wait_for_job(3)
        self.find(containing("The load would be stopped."))
        self.find("This was a simulation. Nothing was loaded.")
        self.assertEqual(self.find_all("Commit…"), [])
        self.assertEqual(self.jobs()[-1], (3, "simulation_mode", "failed"))
        self.assertEqual(self.stored(), before)
        turned = sorted(key for (key,) in self.sql(
            "SELECT s.id FROM provider__s s JOIN provider p USING (id)"
            " WHERE p.status = 'Active' AND s.status = 'Inactive'"))
        [(counted,)] = self.sql(
            "SELECT count(*) FROM lg_findings WHERE job = 3 AND rule = 'status_inactivated'")
        self.find(f"Provider turned inactive: {counted} rows; the threshold of 100 stopped the job")
        self.assert_accessible()
        self.screenshot("stopped-job")

        # Whoever opens the project next sees that at once, in the same word on every page.
        self.quit()
        self.start(self.project)
        self.find("Stopped", within=self.find("State of the Sources"))
        self.screenshot("stopped-overview")
        self.go("Sources")
        self.find("Last job of “crm”: Stopped")
        self.screenshot("stopped-sources")
        self.go("Jobs")
        self.find(containing("Stopped · "), within=self.find("Job History"))
        self.screenshot("stopped-jobs")
        self.open_concern("The last job of “crm” was stopped")
        self.wait_for_job(3)

        # Its transition leads to exactly those rows.
        self.click("Changes", "page tab")
        self.click(f"Active → Inactive, {len(turned)}", "list item")
        self.find("status: Active → Inactive")
        self.find(f"{len(turned)} rows")
        rows = self.grid_rows("Changes")
        self.assertEqual({row[1] for row in rows}, {"Active → Inactive"})
        self.assertLessEqual({row[0] for row in rows}, set(turned))

        # An override needs a reason, and still loads nothing.
        self.press("Override and Run Again…")
        self.assertFalse(driver.has_state(self.find("Override", "push button"), "sensitive"))
        self.fill(self.find("Reason", "text"), REASON)
        self.screenshot("stopped-reason")
        self.answer("Override")
        self.wait_for_job(4)
        self.find(containing(f"overridden, with the reason “{REASON}”"), "label")
        self.screenshot("stopped-overridden")
        self.assertEqual(self.jobs()[-1], (4, "simulation_mode", "partial"))
        self.assertIn((REASON,), self.sql("SELECT reason FROM lg_audit WHERE action = 'override'"))
        self.assertEqual(self.stored(), before)
        simulated = self.sql("SELECT * FROM provider__s ORDER BY id")

        # The commit loads what was shown.
        self.open_concern("A simulation of “crm” is waiting to be committed")
        self.press("Commit…")
        self.screenshot("stopped-commit")
        self.answer("Commit")
        self.wait_for_job(5)
        self.assertEqual(self.jobs()[-1], (5, "save_changes", "partial"))
        self.assertLessEqual(set(simulated), set(self.stored()[0]))
        self.assertGreaterEqual(self.count_inactive(), inactive_before + len(turned))

        # The rows are there to see.
        self.go("Tables")
        self.click("provider")
        self.click("Data")
        self.fill("Search Rows", turned[0])
        self.wait(lambda: [row for row in self.grid_rows("Stored Rows")
                           if row[0] == turned[0] and "Inactive" in row], "the loaded row")

        # Undo brings back every row.
        self.open_job(5)
        self.press("Undo…")
        self.answer("Undo")
        self.find(containing("This job has been undone"))
        self.assertEqual(self.stored(), before)
        self.screenshot("stopped-undone")

        # The audit log tells the story, newest first.
        self.go("Audit Log")
        self.screenshot("stopped-audit")
        self.wait_equal(lambda: [row[2] for row in self.grid_rows("Audit Entries")[:3]],
                        ["Undone", "Committed", "Overridden"])
        self.assertEqual(self.grid_rows("Audit Entries")[2][-1], REASON)
        self.quit()


driver.main()
