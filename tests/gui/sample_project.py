"""A small project of members and clinics, for the tests of pages that only look at one."""

import driver

CONFIG = {
    "format": 1,
    "lookups": [{"name": "statuses", "values": ["Active", "Left"]}],
    "tables": [
        {"name": "clinic", "key": ["code"], "columns": [{"name": "code"}, {"name": "post town"}]},
        {"name": "member", "key": ["id"],
         "columns": [{"name": "id", "type": "integer"}, {"name": "score", "type": "integer"},
                     {"name": "status", "lookup": "statuses"},
                     {"name": "clinic", "references": {"table": "clinic", "column": "code"}}],
         "rules": [{"code": "score", "name": "Score in <range>", "kind": "range",
                    "column": "score", "min": 0, "max": 100}],
         "guards": [{"code": "leavers", "name": "Too many leavers", "threshold": 2,
                     "when": {"column": "status", "new": {"op": "equals", "value": "Left"}}}]}],
    "sources": [{"name": "crm", "mode": "simulation_mode",
                 "inputs": [{"table": "member", "file": "members.csv"}]},
                {"name": "map", "inputs": [{"table": "clinic", "file": "clinics.csv"}]}],
}
HEADER = "id,score,status,clinic\n"
STORED = HEADER + "1,10,Active,\n2,20,Active,\n3,30,Active,\n"
# Two members leave, which trips the guard; one is new, and one is rejected.
NEXT_DAY = HEADER + "1,10,Left,\n2,20,Left,\n3,30,Active,\n4,40,Active,\n5,500,Active,\n"


class SampleProjectTest(driver.GuiTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.configure(CONFIG)
        self.load(STORED, "--mode", "save_changes")

    def load(self, content, *flags):
        self.write("members.csv", content)
        self.cli("run", self.project, "--source", "crm", *flags, status=(0, 1, 3))

    def open_page(self, title, project=None):
        self.start(project or self.project)
        self.go(title)

    def wait_rows(self, grid, rows):
        self.wait_equal(lambda: self.grid_rows(grid), rows)
