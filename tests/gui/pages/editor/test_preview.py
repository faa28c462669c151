"""Run on N rows: its room, the rows that it starts on, and what it says of a threshold."""

import driver
from driver import containing, extents
from editing import CONFIG, STATUSES, WIDE, EditingTest, people


class PreviewTest(EditingTest):
    def open_item(self, name):
        self.go("Rules")
        self.click(name)
        self.find("Number of Rows")

    def test_the_canvas_takes_what_it_needs_and_the_rows_the_rest(self):
        self.open_rules()
        self.resize(1024, 700)
        self.add_rule("Condition")
        self.click("status", "list item", self.find("Palette"))
        self.type("Active\t")
        self.says("20 of 40 rows break this rule")
        self.wait(lambda: extents(self.grid("Preview")).height > 280, "room for the rows")
        self.assertGreater(extents(self.find("Palette")).height, 400)

        short = extents(self.find("Canvas")).height
        for column in ("score", "bonus"):
            self.click(column, "list item", self.find("Palette"))
            self.type("3\t")
        self.says("1 of 40 rows breaks this rule")
        self.wait(lambda: extents(self.find("Canvas")).height > short + 60, "the canvas to grow")

        # Where the user puts the line, it stays.
        x, y = self.point("Canvas", y=1)
        tall = extents(self.find("Canvas")).height
        self.drag((x, y + 1), (x, y + 61))
        self.wait(lambda: extents(self.find("Canvas")).height > tall + 40, "the line to move")
        self.click("Term: bonus is 3")
        self.key("alt+Delete")
        self.wait_gone("Term: bonus is 3")
        self.find(containing("this rule"))
        self.assertGreater(extents(self.find("Canvas")).height, tall + 40)

    def test_it_starts_on_the_file_being_checked(self):
        self.write("hr.csv", "Number,State\n1,Active\n")
        extract = self.write("hr-may.csv", "Number,State\n1,Retired\n2,Retired\n3,Retired\n")
        self.open_people(sources=[{"name": "hr", "inputs": [
            {"table": "person", "file": "hr*.csv", "map": {"Number": "id", "State": "status"}}]}])
        self.go("Check")
        self.drop_files(extract)
        self.find(containing("would be stopped"))
        self.open_item("Retires")
        self.find("hr-may.csv", within=self.find("Rows to Run On"))
        self.says("2 rows trip this guard")
        self.choose("Rows to Run On", "The Stored Table")
        self.says("Choose an extract to try this guard on")
        self.choose("Rows to Run On", "The File Being Checked")
        self.says("2 rows trip this guard")
        self.open_item("Score fits")
        self.find("hr-may.csv", within=self.find("Rows to Run On"))
        self.quit()

    def test_a_guards_threshold_is_judged_on_the_whole_file(self):
        extract = self.write("next.csv", people(lambda n: "Retired" if n > 20 else STATUSES[n % 4]))
        self.open_people()
        self.open_item("Retires")
        self.fill("Number of Rows", "10")
        self.fill("Threshold", "12")
        self.click("Choose an Extract…")
        self.choose_file(extract)
        self.says("0 of the first 10 rows trip this guard")
        self.says("In the whole file, 15 rows trip it. The threshold of 12 is reached: the job would be stopped.")
        self.fill("Threshold", "50%")
        self.says("In the whole file, 15 rows trip it. 5 more would reach the threshold of 20, and stop the job.")
        self.click("Run on All Rows")
        self.says("15 rows trip this guard")
        self.says("5 more would reach the threshold of 20, and stop the job.")
        self.fill("Threshold", "many")
        self.find(containing("“many” is not a threshold"))
        self.key("ctrl+z")
        self.wait_gone(containing("is not a threshold"))

    def test_a_rules_threshold_is_judged_on_all_rows_without_the_waived(self):
        waivers = [{"code": "w", "rule": "score_range", "value": "40", "reason": "Agreed"}]
        self.open_people(tables=[CONFIG["tables"][0] | {"waivers": waivers}])
        self.open_item("Score fits")
        self.fill("Highest: Value", "30")
        self.fill(containing("Stop the Job"), "25%")
        verdict = ("9 of all 40 rows break it without a waiver. "
                   "1 more would reach the threshold of 10, and stop the job.")
        self.says("10 of 40 rows break this rule")
        self.says(verdict)
        self.fill("Number of Rows", "4")
        self.says("0 of the first 4 rows break this rule")
        self.says(verdict)

        # A quarter of the sample breaks it, but not of the table.
        self.fill("Highest: Value", "100")
        self.fill("Lowest: Value", "3")
        self.choose("Rules to Run", "All rules")
        self.says("2 of the first 4 rows have findings")
        self.says("2 of 40 stored rows break the rules.")

    def test_it_says_which_cells_a_rule_could_not_judge(self):
        self.open_people()
        self.open_item("Score fits")
        self.choose("Rows to Run On", "An Extract…")
        self.choose_file(self.write("next.csv", "id,score,bonus\n1,n/a,x\n2,1O5,1\n3,5,x\n4,6,x\n"))
        self.says("0 of 4 rows break this rule")
        self.says("2 cells do not fit their column’s type, so this rule cannot judge them.")

    def test_it_says_why_a_guard_would_stop_nothing(self):
        self.cli("init", self.project)
        self.configure(CONFIG)
        self.start(self.project, size=WIDE)
        self.open_item("Score fits")
        self.says("There are no stored rows to try it on")
        self.click("Choose an Extract…")
        self.choose_file(self.write("people.csv", people()))
        self.says("0 of 40 rows break this rule")
        self.open_item("Retires")
        self.says("There are no stored rows to guard yet")

        self.cli("run", self.project, self.write("old.csv", people(lambda n: "Active")), "--mode", "save_changes")
        self.click("Switched On")
        self.says("10 rows trip this guard")
        self.says("It is switched off, under Details, so no job runs it.")


driver.main()
