"""The forms of the simpler rules, guards, and Run on N rows."""

import re

import openpyxl

import driver
from driver import containing
from editing import STATUSES, EditingTest, people


class FormsTest(EditingTest):
    def test_run_on_n_rows_records_nothing(self):
        self.open_rules()
        self.click("Score fits")
        self.says("0 of 40 rows break this rule")
        self.assert_accessible()
        self.fill("Highest: Value", "7")
        self.says("33 of 40 rows break this rule")
        self.fill("Number of Rows", "9")
        self.says("2 of the first 9 rows break this rule")
        self.click("Highest: Inclusive")
        self.choose("Add to Other Columns to Show", "name")
        rows = [[str(n), str(n), f"Person {n}", f"{n} is no score."] for n in (7, 8, 9)]
        self.wait_equal(lambda: self.grid_rows("Preview"), rows)

        workbook = self.folder / "found.xlsx"
        self.click("Export as a Workbook")
        self.choose_file(workbook)
        self.find("Exported “found.xlsx”")
        values = list(openpyxl.load_workbook(workbook).active.values)
        self.assertEqual([[str(cell) for cell in row] for row in values[1:]], rows)

        self.choose("Rows to Run On", "An Extract…")
        self.choose_file(self.write("next.csv", "id,name,score\n1,X,1\n2,,2\n3,Ann,50\n4,Bo,4\n"))
        self.says("1 of 4 rows breaks this rule")
        self.choose("Rules to Run", "All rules")
        self.says("3 of 4 rows have findings")

        self.go("Check")
        self.submit("Cancel")
        self.click("Back to the Rules")
        self.submit("Discard")
        self.find("score is from 0 to 100")
        self.assertEqual(self.saved("rules", "score_range")["max"], 100)
        self.assertEqual(self.sql("SELECT count(*) FROM lg_jobs"), [(1,)])
        self.quit()

    def test_a_new_ranges_limits_are_typed_at_once_and_an_empty_one_is_none(self):
        self.open_rules()
        self.add_rule("Range")
        self.choose("Column", "score")
        self.fill("Lowest: Value", "3")
        self.fill("Highest: Value", "30")
        self.says("12 of 40 rows break this rule")
        self.fill("Lowest: Value", "")
        self.says("10 of 40 rows break this rule")
        self.assertFalse(driver.has_state(self.find("Lowest: Inclusive"), "sensitive"))
        self.screenshot("editor-range")

    def test_pattern_and_sql(self):
        self.open_rules()
        self.add_rule("Pattern")
        self.type("Score fits")
        self.choose("Column", "name")
        self.choose("Common Patterns", "Digits only")
        self.says("40 of 40 rows break this rule")
        self.fill("Values to Try", "12\nx7")
        self.find("✓ 12 matches")
        self.find("✗ x7 does not match")
        self.click("Match the whole value")
        self.find("✓ x7 matches")
        self.click("Undo")
        self.choose("Consequence", "Warn")
        self.click("Save")
        self.find(containing("Another rule or guard is called “Score fits”"))
        self.submit("Close")
        self.fill("Name", "Digits")
        self.click("Back to the Rules")
        self.submit("Save")
        self.assertEqual(self.saved("rules", "digits"),
                         {"code": "digits", "kind": "pattern", "name": "Digits", "column": "name",
                          "impact": "warning", "pattern": "^[0-9]+$"})

        self.click("Not called X")
        self.set_text(self.find("SQL Condition"), "scor > 38")
        self.find(re.compile(r"\bscor\b"), "label")
        self.set_text(self.find("SQL Condition"), "score > 38")
        self.says("2 of 40 rows break this rule")
        self.fill("Name", "High")
        self.click("Save")
        self.wait_equal(lambda: self.saved("rules", "named_x")["name"], "High")
        self.find("Add Rule")
        self.quit()

    def test_guard_previews_against_an_extract(self):
        extract = self.write("next.csv", people(lambda n: "Inactive" if n < 9 else STATUSES[n % 4]))
        self.open_rules()
        self.click("Add Guard")
        self.click("status", "list item", self.find("Palette"))
        self.click("Choose an Extract…")
        self.choose_file(extract)
        self.says("6 rows trip this guard")
        self.says("The threshold of 1 is reached: the job would be stopped.")
        self.choose("Kind of Change", "changes from … to …")
        self.choose("Operator for: Old value", "is")
        self.fill("Old value", "Active")
        self.fill("Threshold", "25%")
        self.says("6 more would reach the threshold of 10, and stop the job.")
        self.assertEqual(self.grid_rows("Preview")[0][:5],
                         ["4", "3", "status", "Active", "Inactive"])
        self.choose("Below It", "Reject the row")
        self.click("Save")
        guard = self.saved("guards", "status_changes_from_active_to_anything_else")
        self.assertEqual((guard["threshold"], guard["reject_below_threshold"], guard["when"]),
                         ("25%", True, {"all": [
                             {"column": "status", "old": {"op": "equals", "value": "Active"}}]}))

        self.click("name cleared")
        self.saved("guards", "name_cleared")
        self.quit()

    def test_a_guard_is_tried_on_its_tables_source(self):
        self.write("hr.csv", "Number,State\n1,Retired\n2,Retired\n3,Retired\n")
        keys = {"name": "gone", "strategy": "delete_local", "inputs": [{"table": "person", "file": "keys.csv"}]}
        self.open_rules(sources=[keys, {"name": "hr", "guards": False, "inputs": [
            {"table": "person", "file": "hr.csv", "map": {"Number": "id", "State": "status"}}]}])
        self.click("Retires")
        self.find("the source “hr”")
        self.says("2 rows trip this guard")
        self.choose("Rows to Run On", "The Stored Table")
        self.says("Choose an extract to try this guard on")
        self.choose("Rows to Run On", "The Source “hr”")
        self.says("2 rows trip this guard")
        self.assertEqual(self.sql("SELECT count(*) FROM lg_jobs"), [(1,)])
        self.quit()


driver.main()
