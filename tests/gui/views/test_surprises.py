"""Surprises under the verdict, their history, the profile and the scorecard."""

import json
import random

import driver
from driver import containing

CONFIG = {"format": 1,
          "tables": [{"name": "payment", "key": ["id"], "columns": [
              {"name": "id"}, {"name": "team"}, {"name": "supplier_name"},
              {"name": "amount", "type": "decimal"}]}],
          "sources": [{"name": "ledger", "delta": True,
                       "inputs": [{"table": "payment", "file": "next.csv"}]}]}
NAMELESS = "“supplier_name” is empty in 10% of the rows, usually 0%."
HISTORY = "SELECT file FROM lg_figures WHERE source NOTNULL AND figure = 'rows' ORDER BY delivery"
ROWS = "Rows Behind the Surprise"
MENU = "What to Do About This Surprise"


def payments(month, nameless=False, parks=1, n_rows=200):
    dice = random.Random(month)
    lines = ["id,team,supplier_name,amount"]
    for row in range(n_rows):
        team = ("Parks", "Roads", "<b>Homes</b> & Co")[row % 3]
        name = "" if nameless and row % 10 == 0 else f"Firm {dice.randrange(100, 999)}"
        amount = dice.randrange(500, 900) * (parks if team == "Parks" else 1)
        lines.append(f"{month}-{row:03},{team},{name},{amount}.25")
    return "\n".join(lines) + "\n"


class SurprisesTest(driver.GuiTest):
    def setUp(self):
        super().setUp()
        self.cli("init", self.project)
        self.configure(CONFIG)
        self.old = [self.write(f"month-{month}.csv", payments(month)) for month in (8, 9, 10)]

    def check(self, content):
        self.cli("history", self.project, "--source", "ledger", *self.old, status=(0,))
        self.start(self.project, self.write("december.csv", content), size=(1024, 700))

    def run_source(self, content):
        self.write("next.csv", content)
        self.cli("run", self.project, "--source", "ledger", "--mode", "save_changes")

    def surprises_of(self, name):
        result = json.loads(self.cli("check", self.project, "--source", "ledger", name, "--json"))
        return [surprise["kind"] for surprise in result["tables"]["payment"]["surprises"]]

    def wait_for_nameless_rows(self):
        self.wait_equal(lambda: [row[0] for row in self.grid_rows(ROWS)[:3]], ["2", "12", "22"])

    def test_from_a_surprise_to_its_rows_to_muting_it(self):
        self.check(payments(12, nameless=True))
        self.find(containing("There is 1 surprise"))
        self.find("Chart: Share of empty cells, by delivery")
        self.assert_accessible()
        self.click(NAMELESS)
        self.wait_for_nameless_rows()
        self.assert_accessible()

        self.click("Mute “supplier_name”")
        self.find("All 200 rows would be accepted.")
        self.wait_gone(NAMELESS)
        self.assertEqual(self.surprises_of("december.csv"), [])

        self.choose("Surprises (1 Muted)", containing("Unmute"))
        self.find(NAMELESS)
        self.assertEqual(self.surprises_of("december.csv"), ["empty"])

    def test_make_a_rule_and_stop_the_job(self):
        self.check(payments(12, nameless=True))
        self.choose(MENU, "Make It a Rule…")
        self.click("Add")
        self.find(containing("20 of 200 rows would be rejected"))
        self.choose(MENU, "Stop the Job on Any Surprise")
        self.find("Override…")

    def test_mute_a_kind_in_the_editor(self):
        self.check(payments(12, n_rows=40))
        self.choose(MENU, "Mute This Kind of Surprise")
        self.find("Surprises (1 Muted)")
        self.go("Rules")
        self.click("No surprises")
        self.click("Unmute “Rows”")
        self.choose("Mute a Kind", "Swapped columns")
        self.find("Unmute “Swapped columns”")
        self.click("Save")
        self.wait_equal(lambda: self.surprises_of("december.csv"), ["rows"])

    def test_old_files_become_history(self):
        self.start(self.project, self.write("december.csv", payments(12, nameless=True)))
        self.choose("Surprises", "Add Old Files as History…")
        for path in self.old[1], self.old[0], self.write("other.csv", "a,b\n1,2\n"):
            self.click("Choose Files…")
            self.choose_file(path)
        self.click("Move “month-8.csv” Earlier")
        self.assert_accessible()
        self.click("Add")
        self.find(containing("No file was added."))
        self.click("Leave Out “other.csv”")
        self.click("Add")
        self.find(NAMELESS)
        self.assertEqual(self.sql(HISTORY), [("month-8.csv",), ("month-9.csv",)])
        self.assertEqual(self.sql("SELECT count(*) FROM payment"), [(0,)])

        self.choose("Surprises", "Forget Old Files…")
        self.click("Forget")
        self.find("All 200 rows would be accepted.")

    def test_a_new_source_keeps_its_tables_history(self):
        self.project = self.folder / "plain.loadgate"
        self.cli("init", self.project)
        self.configure(CONFIG | {"sources": []})
        self.cli("history", self.project, *self.old, status=(0,))
        self.start(self.project, self.write("december.csv", payments(12, nameless=True)))
        self.find(NAMELESS)
        self.choose("More for This File", containing("Remember as a Source"))
        self.find(containing("Remembered as the source"))
        self.find(NAMELESS)
        self.assertEqual(self.sql(HISTORY), [(path.name,) for path in self.old])

    def test_profile(self):
        self.check(payments(12, parks=2))
        self.click("Profile")
        self.find(containing("Last time is “month-10.csv”"))
        self.find("Where “amount” moved most")
        self.assertEqual(self.find_all(containing("team: "))[0].name, "team: Parks")
        columns = self.find("Profiled Columns")
        self.click("amount", within=columns)
        self.find("Histogram of “amount”")
        self.click("team", within=columns)
        self.find("<b>Homes</b> & Co")
        self.assert_accessible()

    def test_from_the_scorecard_to_a_recorded_surprise(self):
        for month in 8, 9, 10:
            self.run_source(payments(month))
        self.run_source(payments(11, nameless=True) + "x,Parks,Firm 100,much\n")
        self.start(self.project)
        self.go("Sources")
        self.click("Scorecard of “ledger”")
        self.find(containing("4 deliveries since"))
        self.find("Chart: Share of rejected rows, by delivery")
        self.find("payment · in 1 of 4 deliveries")
        self.assert_accessible()

        self.click(containing("“supplier_name” is empty in"))
        self.click("Show Rows")
        self.wait_for_nameless_rows()
        self.click("Mute “supplier_name”")
        self.find("Muted")
        self.write("next.csv", payments(12))
        self.click("Show Rows")
        self.find(containing("has changed since"))
        self.click("Unmute")
        self.wait_gone("Muted")


if __name__ == "__main__":
    driver.main()
