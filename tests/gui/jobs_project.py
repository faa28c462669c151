"""A small project with a source, and the steps that the tests of jobs share."""

import json
import re

import driver
from driver import containing

MONDAY = "id,name,status,email\n" + "".join(
    f"{n},Name {n},Active,p{n}@example.org\n" for n in range(1, 21)) + "21,,Active,\n"

# Against Monday: 1 to 3 turn inactive, 4 gets a new address, 20 is gone and 30 is new. Row 21 is
# still wrong, and 5 newly so.
TUESDAY = "id,name,status,email\n" + "".join(
    f"{n},Name {n},{'Inactive' if n <= 3 else 'Active'},"
    f"{ {4: 'NEW@example.org', 5: 'nonsense'}.get(n, f'p{n}@example.org')}\n"
    for n in range(1, 20)) + "21,,Active,\n30,Name <b>30 & co,Active,p30@example.org\n"


def configuration(**source):
    return {
        "format": 1,
        "tables": [{
            "name": "person", "key": ["id"],
            "columns": [{"name": "id", "type": "integer"}, {"name": "name", "required": True},
                        {"name": "status"}, {"name": "email"}],
            "rules": [{"code": "email", "kind": "pattern", "name": "Email <is> valid",
                       "column": "email", "pattern": "@", "message": "No @ in {0}."}],
            "guards": [{"code": "inactive", "name": "Turned inactive", "threshold": 5,
                        "when": {"column": "status", "new": {"op": "equals", "value": "Inactive"}}}],
        }],
        "sources": [{"name": "crm", "strategy": "replace",
                     "inputs": [{"table": "person", "file": "people.csv"}], **source}],
    }


class JobsTest(driver.GuiTest):
    def press(self, name):
        self.click(name, "push button")

    def create(self, **source):
        """Job 1 stores Monday's rows, and Tuesday's file is waiting."""
        self.cli("init", self.project)
        self.configure(configuration(**source))
        self.write("people.csv", MONDAY)
        self.run_source("save_changes")
        self.write("people.csv", TUESDAY)

    def run_source(self, mode):
        self.cli("run", self.project, "--source", "crm", "--mode", mode, status=(0, 1, 3))

    def saved(self):
        """The project's configuration."""
        self.cli("export", self.project, self.folder / "saved.json")
        return json.loads((self.folder / "saved.json").read_text())

    def jobs(self):
        return self.sql("SELECT id, mode, status FROM lg_jobs ORDER BY id")

    def answer(self, verb):
        """Presses a button of the open dialog, and waits for that to close."""
        self.wait(lambda: len(self.windows()) > 1, "a dialog")
        self.click(verb, "push button", self.windows()[-1])
        self.wait(lambda: len(self.windows()) == 1, "the dialog to close")

    def wait_for_job(self, number):
        """Waits for the job's details, which the header bar names with a time."""
        self.find(re.compile(rf"^Job {number} · .* · "))

    def open_job(self, number):
        self.go("Jobs")
        self.click(containing(f"Job {number} · "), "label", self.find("Job History"))
        self.wait_for_job(number)
