"""From a file that Loadgate has never seen to its findings, and on to a project."""

import json

import driver
from driver import containing, has_state

ORDERS = "Order;Amount;Shipped\n" + "".join(
    f"{i:05};{'oops' if i == 77 else i % 90};2024-03-{i % 28 + 1:02}\n" for i in range(1, 201))

TEAMS = {20: "Housng", 21: "Housng"}
MESSY = "Ref,Supplier,Team,Amount,Paid\n" + "".join(
    f"{i},{'' if i == 30 else f'Firm {i * 7 % 190}'},{TEAMS.get(i, ('Parks', 'Roads', 'Housing')[i % 3])},"
    f"{i * 37 % 900}.50,00:00:00\n" for i in range(1, 201))


class FirstLookTest(driver.GuiTest):
    def exported_table(self):
        self.cli("export", self.project, self.folder / "config.json")
        return json.loads((self.folder / "config.json").read_text())["tables"][0]

    def save_as_project(self):
        self.click("Save as Project…")
        self.choose_file(self.project)
        self.find("Load Accepted Rows…")

    def test_findings_in_one_click_and_then_a_project(self):
        self.start()
        self.click("Check a File…")
        self.choose_file(self.write("orders.csv", ORDERS))
        self.click("Check", "push button")
        self.find("All Findings, 1")
        self.wait_equal(lambda: self.grid_rows("Findings"), [["78", "00077", "oops", "2024-03-22"]])
        self.assert_accessible()

        self.assertEqual(self.find("Table name", "text").text, "orders")
        self.fill("Table name", "sales")
        self.save_as_project()
        self.click("Load Accepted Rows…")
        self.click("Load")
        self.wait_gone(containing("would be"))
        self.assertEqual(self.sql('select count(*), min("Order") from sales'), [(199, "00001")])
        self.quit()

    def test_profiles_and_unticking_a_rule(self):
        self.start(self.write("orders.csv", ORDERS))
        self.click("Columns")
        self.find("1 does not fit: “oops”")
        self.find("No value repeats")
        self.find("2024-03-01 to 2024-03-28")
        self.click("Rules")
        box = self.find(containing("“Amount” is a"), "check box")
        self.assert_accessible()
        self.click(box)
        self.wait(lambda: not has_state(box, "checked"))
        self.click("Check", "push button")
        self.find("All Findings, 0")

    def edit(self, title):
        self.click("Edit…", within=self.find(containing(title), "check box").parent)
        self.find("Apply")

    def test_it_opens_on_oddities_and_a_click_shows_their_rows(self):
        self.start(self.write("spend.csv", MESSY))
        self.find("3 oddities, in 200 of 200 rows")
        self.find(containing("“Paid” is “00:00:00” in all 200 rows"))
        self.wait_equal(lambda: self.grid_rows("Odd Rows")[0][0], "2")
        self.assert_accessible()
        self.click("2 rows")
        self.wait_equal(lambda: [(row[0], row[3]) for row in self.grid_rows("Odd Rows")],
                        [("21", "Housng"), ("22", "Housng")])
        self.key("Down")
        self.wait_equal(lambda: [row[0] for row in self.grid_rows("Odd Rows")], ["31"])
        self.click("Check", "push button")
        self.find("All Findings, 3")
        self.click("Show Oddities")
        self.find("Likely typos")
        self.quit()

    def test_a_clean_file_says_so_above_its_rows(self):
        self.start(self.write("list.csv", "id,name\n1,Al\n2,Bo\n"))
        self.find("Nothing odd in 2 rows")
        self.wait_equal(lambda: len(self.grid_rows("Rows as Read")), 2)
        self.click("Oddities")
        self.find("No Oddities")

    def test_a_type_is_changed_and_suggestions_are_edited(self):
        self.start(self.write("spend.csv", MESSY), size=(1280, 1000))
        self.find("Likely typos")
        self.click("Columns")
        self.choose("Type of “Ref”", "Text")
        self.click("Rules")
        self.find("“Ref” is text", "check box")
        self.edit("“Amount” is at least 0")
        self.fill("Highest", "much")
        self.click("Apply")
        self.find(containing("“much”"))
        self.fill("Highest", "5000")
        self.choose("Consequence", "Reject the row")
        self.assert_accessible()
        self.click("Apply")
        self.wait(lambda: has_state(self.find("“Amount” is from 0 to 5000", "check box"), "checked"))
        self.edit("“Team” is one of")
        self.click("Values", "text")
        self.key("ctrl+End")
        self.type("Museums")
        self.click("Apply")
        self.find(containing("“Museums”"), "check box")
        self.click("Check", "push button")
        self.save_as_project()
        table = self.exported_table()
        self.assertEqual(table["columns"][0].get("type", "text"), "text")
        rule, = (rule for rule in table["rules"] if rule["kind"] == "range")
        self.assertEqual((str(rule["max"]), rule.get("impact", "remove_row")), ("5000", "remove_row"))
        lookup, = json.loads((self.folder / "config.json").read_text())["lookups"]
        self.assertEqual(lookup["values"], ["Housing", "Parks", "Roads", "Museums"])
        self.quit()

    def test_controls_change_the_preview(self):
        self.start(self.write("list.csv", "id,name\n1,n/a\n2,Bo\n"))
        self.find("Placeholders")
        self.click("Preview")
        self.wait_equal(lambda: self.grid_rows("Rows as Read"), [["2", "1", "n/a"], ["3", "2", "Bo"]])
        self.assert_accessible()
        self.fill(containing("Words for Empty"), "n/a")
        self.wait_equal(lambda: self.grid_rows("Rows as Read")[0], ["2", "1", "empty"])
        self.choose("Header Row", "None")
        self.wait_equal(lambda: self.grid_rows("Rows as Read")[0], ["1", "id", "name"])
        self.choose("Separator", "Semicolon")
        self.wait_equal(lambda: self.grid_rows("Rows as Read")[0], ["1", "id,name"])

    def test_a_sheet_can_be_chosen(self):
        import openpyxl
        book = openpyxl.Workbook()
        for sheet, word in (book.active, "first"), (book.create_sheet("Q2 & more"), "second"):
            sheet.append(["word"])
            sheet.append([word])
        book.save(self.folder / "book.xlsx")
        self.start(self.folder / "book.xlsx")
        self.wait_equal(lambda: self.grid_rows("Rows as Read"), [["2", "first"]])
        self.choose("Sheet", "Q2 & more")
        self.wait_equal(lambda: self.grid_rows("Rows as Read"), [["2", "second"]])
        self.choose("Sheet", "All Matching Sheets")
        self.wait_equal(lambda: self.grid_rows("Rows as Read"), [["2", "first"], ["2", "second"]])

    def test_encoding_and_two_readings_are_asked_and_kept(self):
        content = "name,born\nZoë,03/04/2001\nJosé,05/06/2002\n"
        self.start(self.write("people.csv", content.encode("cp1252")))
        problem = self.find("Could Not Read the File").parent.parent
        self.choose("Encoding", "Western (Windows)", within=problem)
        self.wait_equal(lambda: self.grid_rows("Rows as Read")[0], ["2", "Zoë", "03/04/2001"])
        self.click("Check", "push button")
        self.click(containing("March"), "push button")
        self.find("All Findings, 0")
        self.save_as_project()
        table = self.exported_table()
        self.assertEqual(table["read"]["encoding"], "WINDOWS-1252")
        self.assertEqual(table["columns"][1]["format"], "%m/%d/%Y")

    def test_rows_with_notes_follow_an_error(self):
        content = "Supplier export;;\nid;name;amount\n1;Zoë;1,50\n2;José;2,50\n"
        self.start(self.write("people.csv", content.encode("cp1252")), size=(1024, 700))
        problem = self.find("Could Not Read the File").parent.parent
        self.choose("Encoding", "Western (Windows)", within=problem)
        self.find(containing("The header is in row 2"))
        self.quit()

    def test_files_that_make_no_table_say_why(self):
        self.start(self.write("empty.csv", ""))
        self.click("Check", "push button")
        self.find("Could Not Check the File")
        self.key("ctrl+o")
        self.choose_file(self.write("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)))
        self.find("Could Not Read the File")
        self.find(containing(".xlsx"))


driver.main()
