"""The history, and a job's details."""

import csv
import json
import os
import subprocess
import unittest
import zipfile

import driver
from driver import containing
from jobs_project import JobsTest, configuration


class HistoryTest(JobsTest):
    def listed(self):
        titles = self.find_all(containing("Job "), "label", self.find("Job History"))
        return [title.name.split()[1] for title in titles if " · " in title.name]

    def test_filters_and_validation(self):
        self.create()
        self.run_source("test_mode")
        self.run_source("simulation_mode")
        stricter = configuration()
        stricter["tables"][0]["rules"][0]["pattern"] = "^p1"
        self.configure(stricter)
        self.start(self.project)
        self.go("Jobs")
        self.wait_equal(self.listed, ["3", "2", "1"])
        self.find("Show Only Jobs of “crm”")
        self.assert_accessible()
        self.choose("Mode", "Simulations")
        self.wait_equal(self.listed, ["3"])
        self.choose("Status", "Stopped or Failed")
        self.find("No job matches these filters.")

        self.press("Check Stored Rows…")
        self.answer("Check")
        self.wait_for_job(4)
        self.find("9 of 20 stored rows break the rules.")
        self.press("All Jobs")
        self.press("Check Stored Rows…")
        self.click("All rules", "check box")
        self.answer("Check")
        self.wait_for_job(5)
        self.find("All 20 stored rows pass.")
        self.quit()

    def test_a_test_says_what_it_lacks_and_runs_again(self):
        self.create()
        self.run_source("test_mode")
        self.start(self.project)
        self.open_job(2)
        self.find(containing("A test ends before changes are counted."))
        self.find("person: Read 21, Rejected 2")

        self.click("Findings", "page tab")
        self.wait_equal(lambda: [row[1] for row in self.grid_rows("Findings")], ["1", "2", "3", "5", "21"])
        self.click("New since last job", "check box")
        self.wait_equal(lambda: [row[1] for row in self.grid_rows("Findings")], ["1", "2", "3", "5"])
        self.click("Rejected Rows", "page tab")
        self.wait_equal(lambda: self.grid_rows("Rejected Rows")[0][:3],
                        ["6", "5", "No @ in nonsense."])

        self.press("Run Again…")
        self.click("Load", "check box")
        self.answer("Run Again")
        self.wait_for_job(3)
        self.assertEqual(self.sql("SELECT count(*) FROM person WHERE status = 'Inactive'"), [(3,)])
        self.quit()

    @unittest.skipIf(os.environ.get("LOADGATE_HAS_API") == "false", "it is built without the API")
    def test_a_job_started_over_http_appears_in_the_open_window(self):
        self.create(mode="save_changes")
        self.start(self.project)
        self.go("Jobs")
        self.wait_equal(self.listed, ["1"])
        server = subprocess.Popen(
            [driver.BUILD / "src/cli/loadgate-cli", "serve", self.project, "--port", "0"],
            env=dict(os.environ, LOADGATE_TOKEN="only-for-this-test"), stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        url = server.stdout.readline().split()[-1]
        subprocess.run(["curl", "-q", "--silent", "--fail", "--noproxy", "*", "--request", "POST",
                        "--header", "Authorization: Bearer only-for-this-test",
                        url + "/api/v1/subscription/crm/job"], capture_output=True, check=True)
        self.wait_equal(lambda: self.jobs()[1:], [(2, "save_changes", "partial")])
        self.go("Sources")
        self.find("Last job of “crm”: Partial")
        self.open_job(2)
        self.press("Undo…")
        self.answer("Undo")
        self.find(containing("This job has been undone"))
        self.assertEqual(self.sql("SELECT count(*) FROM person WHERE status = 'Inactive'"), [(0,)])

    def export(self, item, name):
        self.choose(self.find("Export", "push button"), item)
        self.choose_file(self.folder / name)
        self.wait((self.folder / name).exists, name)
        return self.folder / name

    def test_a_tables_own_mass_delete_counts_only_its_rows(self):
        self.create()
        config = configuration()
        config["tables"][0]["guards"].append({"code": "mass_delete", "name": "Nameless deleted", "threshold": 4, "when": {
            "all": [{"op": "deleted"}, {"column": "name", "old": {"op": "is_null"}}]}})
        self.configure(config)
        self.run_source("simulation_mode")
        self.start(self.project)
        self.open_job(2)
        self.find("Nameless deleted: 0 rows; stops the job at 4")

    def test_explanation_and_files(self):
        self.create()
        self.run_source("simulation_mode")
        self.start(self.project)
        self.open_job(2)
        self.find("Turned inactive: 3 rows; stops the job at 5")
        self.find("Mass deletion: 1 row; stops the job at 10")
        self.find(containing("This time: 21"))

        lines = self.export("JSON Lines…", "report.jsonl").read_text().splitlines()
        self.assertEqual(sorted(json.loads(line)["rule"] for line in lines),
                         ["email", "inactive", "inactive", "inactive", "required:name"])
        with zipfile.ZipFile(self.export("Workbook for the Supplier…", "mend.xlsx")) as workbook:
            self.assertTrue(any(b"No @ in nonsense." in workbook.read(name)
                                for name in workbook.namelist()))
        self.press("Save a Copy of the Simulation Tables")
        self.choose_file(self.folder / "copy.zip")
        self.wait(lambda: zipfile.is_zipfile(self.folder / "copy.zip"), "the copy")
        with zipfile.ZipFile(self.folder / "copy.zip") as copy:
            deleted = copy.read("person.deleted.csv").decode("utf-8-sig").splitlines()
        self.assertEqual([row["id"] for row in csv.DictReader(deleted)], ["20"])

        self.click("Explain", "page tab")
        self.fill("Key: id", "5\n")
        self.wait(lambda: any("No @ in nonsense." in row[-1] for row in self.grid_rows("Steps")),
                  "the record's finding")
        self.assert_accessible()
        self.quit()


driver.main()
