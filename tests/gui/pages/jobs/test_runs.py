"""Run All as one thing, and a history too long for one page."""

import re
import sqlite3
from contextlib import closing

import driver
from driver import containing
from jobs_project import JobsTest, configuration

WHOLE_RUN = "1 row would be added, 4 updated and 4 deleted."
COUNTS = "SELECT (SELECT count(*) FROM person WHERE status = 'Inactive'), (SELECT count(*) FROM room)"


class RunsTest(JobsTest):
    def titles(self):
        return [label.name for label in self.find_all(re.compile(r"^(Job \d+|Run All) · "), "label",
                                                      self.find("Job History"))]

    def create_two_sources(self):
        """Jobs 1 and 2 load the first rows. Then crm would delete one row, and rooms three."""
        self.create()
        config = configuration()
        config["tables"].append({"name": "room", "key": ["id"], "columns": [{"name": "id"}]})
        config["sources"].append({"name": "rooms", "strategy": "replace", "guards": False,
                                  "inputs": [{"table": "room", "file": "rooms.csv"}]})
        self.configure(config)
        self.write("rooms.csv", "id\na\nb\nc\nd\n")
        self.cli("run", self.project, f"room={self.folder / 'rooms.csv'}", "--mode", "save_changes")
        self.write("rooms.csv", "id\na\n")

    def test_one_summary_commit_and_undo(self):
        self.create_two_sources()
        self.start(self.project)
        self.go("Sources")
        self.press("Run All…")
        self.click("Simulate", within=self.wait(lambda: self.windows()[1:], "a dialog")[0])
        self.answer("Run All")
        self.find(containing("Run All · jobs 3–4"))
        self.find(WHOLE_RUN)
        self.find("room, Read 1, Rejected 0, Added 0, Updated 0, Deleted 3", within=self.find("By Table", "list"))
        self.assert_accessible()

        self.press("Commit…")
        self.find("Commit the Whole Run?")
        self.find(containing(WHOLE_RUN), within=self.windows()[-1])
        self.answer("Commit")
        self.find("1 row was added, 4 updated and 4 deleted.")
        self.assertEqual(self.sql(COUNTS), [(3, 1)])

        self.press("All Jobs")
        self.wait_equal(self.titles,
                        ["Run All · jobs 3–4", "Job 2 · room (rooms.csv)", "Job 1 · crm (people.csv)"])
        self.click("Run All · jobs 3–4", "label", self.find("Job History"))
        self.press("Undo…")
        self.find("Undo the Whole Run?")
        self.find("Total, Added 1, Updated 4, Deleted 4")
        self.answer("Undo")
        self.find(containing("This run was undone."))
        self.assertEqual(self.sql(COUNTS), [(0, 4)])
        self.quit()

    def test_a_job_of_a_run_asks_about_the_whole_run(self):
        self.create_two_sources()
        self.cli("run", self.project, "--all", "--mode", "simulation_mode")
        self.start(self.project)
        self.find("Run All · jobs 3–4", "label")
        self.click("A simulation of 2 sources is waiting to be committed", "label")
        self.click(containing("crm, Read 21"))
        self.wait_for_job(3)
        self.press("Commit Whole Run…")
        self.find("Commit the Whole Run?")
        self.find(containing(WHOLE_RUN), within=self.windows()[-1])
        self.answer("Cancel")
        self.press("Part of Run All")
        self.find(WHOLE_RUN)

        self.press("All Jobs")
        self.find("Job History")
        self.choose("Source", "rooms")
        self.wait_equal(self.titles, ["Job 4 · rooms (rooms.csv) · part of Run All"])
        self.choose("Source", "All Sources")
        self.find("Run All · jobs 3–4", "label", self.find("Job History"))

        self.run_source("save_changes")
        self.click("Run All · jobs 3–4", "label", self.find("Job History"))
        self.find(containing("The run cannot be committed. Stored rows"))
        self.wait_gone("Commit…", "push button")
        self.quit()

    def test_old_jobs_are_paged_in_and_found(self):
        self.create()
        self.run_source("test_mode")
        with closing(sqlite3.connect(self.project)) as project:
            project.executescript("""
                CREATE TEMP TABLE copies AS
                    WITH RECURSIVE n (i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < 70)
                    SELECT i, record.* FROM n, lg_job_records AS record WHERE id = 2;
                UPDATE copies SET id = i, result = json_set(result, '$.job', i), user = iif(i = 5, 'Zoë', user);
                ALTER TABLE copies DROP COLUMN i;
                INSERT INTO lg_job_records SELECT * FROM copies""")
        self.start(self.project)
        self.go("Jobs")
        self.wait_equal(lambda: self.titles()[:1], ["Job 70 · crm (people.csv)"])
        self.find("Show Only Jobs of “crm”")
        self.assertNotIn("Job 1 · crm (people.csv)", self.titles())

        def scrolled_to_the_first():
            self.send("mousemove", *self.point(self.find("Job History")), "click", "--repeat", 20, "--delay", 1, 5)
            return "Job 1 · crm (people.csv)" in self.titles()

        self.wait(scrolled_to_the_first, "the oldest job")
        self.fill("Search Jobs", "zoe")
        self.wait_equal(self.titles, ["Job 5 · crm (people.csv)"])
        self.fill("Search Jobs", "nowhere")
        self.find("No job matches these filters.")
        self.key("ctrl+a", "BackSpace")
        self.find("Job 70 · crm (people.csv)", "label")

        self.go("Sources")
        self.run_source("test_mode")
        self.go("Jobs")
        self.wait_equal(lambda: self.titles()[:2], ["Job 71 · crm (people.csv)", "Job 70 · crm (people.csv)"])
        self.quit()


driver.main()
