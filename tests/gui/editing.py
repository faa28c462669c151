"""A small project, and steps that the tests of the Rules and Tables pages and of the editor share."""

import json

import driver

WIDE = (1270, 790)  # The editor has room for its details beside the builder.
STATUSES = ["Active", "Inactive", "Retired", "Active"]
CONFIG = {
    "format": 1,
    "lookups": [{"name": "statuses", "values": ["Active", "Inactive", "Retired"]}],
    "tables": [{
        "name": "person",
        "key": ["id"],
        "columns": [
            {"name": "id", "type": "integer"},
            {"name": "name", "required": True},
            {"name": "status", "lookup": "statuses"},
            {"name": "score", "type": "integer"},
            {"name": "bonus", "type": "integer"},
            {"name": "born", "type": "date"},
        ],
        "rules": [
            {"code": "score_range", "kind": "range", "name": "Score fits", "column": "score",
             "min": 0, "max": 100, "message": "{0} is no score."},
            {"code": "named_x", "kind": "sql", "name": "Not called X", "impact": "warning",
             "invalid_when": "name = 'X'"},
        ],
        "guards": [{"code": "retires", "name": "Retires", "threshold": 1,
                    "when": {"column": "status", "new": {"op": "equals", "value": "Retired"}}}],
    }],
}


def people(status=lambda n: STATUSES[n % 4]):
    """Rows 1 to 40. Each one's score is its id, and every tenth has no bonus."""
    lines = [f"{n},Person {n},{status(n)},{n},{n % 10 or ''},1980-01-{n % 28 + 1:02}\n"
             for n in range(1, 41)]
    return "id,name,status,score,bonus,born\n" + "".join(lines)


class EditingTest(driver.GuiTest):
    def open_people(self, **more):
        self.cli("init", self.project)
        self.configure(CONFIG | more)
        self.cli("run", self.project, self.write("people.csv", people()), "--mode", "save_changes")
        self.start(self.project, size=WIDE)

    def open_rules(self, **more):
        self.open_people(**more)
        self.go("Rules")
        self.find("Rule List")

    def open_tables(self, tab=None, **more):
        self.open_people(**more)
        self.go("Tables")
        self.find("Table Settings")
        if tab:
            self.click(tab, "push button")

    def config(self):
        return json.loads(self.sql("SELECT json FROM lg_config")[0][0])

    def table(self, name="person"):
        return next((table for table in self.config()["tables"] if table["name"] == name), None)

    def saved(self, kind, code):
        """Waits for the table's rule, guard or check with this code."""
        return self.wait(lambda: next((item for item in self.table().get(kind, [])
                                       if item["code"] == code), None), f"{code} to be saved")

    def add_rule(self, kind):
        self.click("Add Rule", "push button")
        self.fill("Search All Rules", kind)
        self.key("Return")
        self.find("Number of Rows")

    def submit(self, verb):
        """Presses a dialog's button, and waits for the dialog to close."""
        self.click(verb, "push button")
        self.wait(lambda: len(self.windows()) == 1, "the dialog to close")

    def set_text(self, widget, text):
        widget.set_text(text)

    def says(self, text):
        """Waits for a headline of Run on N rows."""
        self.find(text)
