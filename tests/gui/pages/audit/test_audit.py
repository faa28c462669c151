"""The Audit Log page."""

import copy
import sqlite3
from contextlib import closing

import driver
from driver import containing
from sample_project import CONFIG, SampleProjectTest


class AuditTest(SampleProjectTest):
    def wait_for_objects(self, objects):
        self.wait_equal(lambda: [row[4] for row in self.grid_rows("Audit Entries")], objects)

    def test_filters_and_before_and_after(self):
        with closing(sqlite3.connect(self.project)) as database, database:
            database.execute("insert into lg_audit_log (time, user, action, object_type, object) "
                             "values ('2020-03-01T23:59:00Z', 'ann', 'undo', 'job', '77')")
        raised = copy.deepcopy(CONFIG)
        raised["tables"][1]["guards"][0]["threshold"] = 250
        self.configure(raised)
        self.open_page("Audit Log")

        self.find("Guard member.leavers · Weakened by import")
        before, after = (driver.extents(self.find(text, "label")) for text in ("2", "250"))
        self.assertEqual(before.y, after.y)
        self.assertLess(before.x, after.x)
        self.assert_accessible()

        self.choose("Object Type", "Guard")
        self.wait_for_objects(["member.leavers"] * 2)
        self.choose("Object Type", "All Types")
        self.choose("User", "ann")
        self.wait_for_objects(["77"])
        self.choose("User", "All Users")
        self.fill("To Date", "March")
        self.find(containing("Write the date as"))
        self.fill("To Date", "2020-03-01")
        self.wait_for_objects(["77"])
        self.fill("From Date", "2020-03-02")
        self.find("No entries match the filters.")
        self.quit()

    def test_change_at_the_end_of_a_long_lookup(self):
        values = [f"é{i}" for i in range(3000)]
        for last in ("old", "new"):
            self.configure({"format": 1, "lookups": [{"name": "codes", "values": values + [last]}]})
        self.open_page("Audit Log")
        self.find("old (3,000 unchanged items)")
        self.find("new (3,000 unchanged items)")

    def test_new_project(self):
        self.cli("init", self.folder / "new.loadgate")
        self.open_page("Audit Log", self.folder / "new.loadgate")
        self.find("Nothing Has Been Changed Yet")


driver.main()
