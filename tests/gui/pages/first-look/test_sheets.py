"""From a workbook of related sheets to a project."""

import json

import driver
import openpyxl
from driver import containing


class SheetsTest(driver.GuiTest):
    def stored(self):
        return json.loads(self.sql("SELECT json FROM lg_config")[0][0])

    def test_each_sheet_becomes_a_table(self):
        book = openpyxl.Workbook()
        book.active.title = "Orders"
        teams = book.create_sheet("Teams")
        for row in [["Order No", "Team"]] + [[n, 9 if n == 5 else n % 3 + 1] for n in range(1, 30)]:
            book.active.append(row)
        for row in [["ID", "Name"], [1, "Parks"], [2, "Roads"], [3, "Housing"]]:
            teams.append(row)
        book.save(self.folder / "work.xlsx")
        self.start(size=(1024, 700), dark=True)
        self.click("Check a File…")
        self.choose_file(self.folder / "work.xlsx")
        self.click("Make a Table of Each Sheet…", "push button")
        self.find(containing("“Team” of “orders” refers to “teams”"))
        self.assert_accessible()
        self.screenshot("sheets-question")
        self.click("Save as Project…", "push button", within=self.windows()[-1])
        self.choose_file(self.project)
        self.find("Validate “work”")
        self.screenshot("sheets-source")
        self.assertEqual(self.stored()["sources"][0]["inputs"],
                         [{"table": name, "file": "work.xlsx"} for name in ("orders", "teams")])

        self.go("Tables")
        self.click("New Table")
        self.click("From a File…")
        self.choose_file(self.folder / "work.xlsx")
        self.find("Make a Table of Each Sheet…", "push button")
        self.screenshot("sheets-offer")
        self.click("Make a Table of Each Sheet…", "push button")
        self.click("Add Tables", "push button")
        self.find("Validate “work_2”")
        self.assertEqual(self.stored()["tables"][2]["columns"][1]["references"]["table"], "teams_2")
        self.quit()


driver.main()
