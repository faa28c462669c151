"""Fixing a file in the window: cells, columns, variants and the list, with and without a project."""

import json

import driver
from driver import containing

CONFIG = {"format": 1, "tables": [{
    "name": "spend", "key": ["id"],
    "columns": [{"name": "id"}, {"name": "supplier", "required": True}, {"name": "amount", "type": "decimal"},
                {"name": "centre"}],
    "checks": [{"code": "twice", "kind": "near_duplicates", "columns": ["supplier"], "impact": "warning",
                "enabled": False}]}]}
HEADER = "id,supplier,amount,centre\n"
MESSY = HEADER + ("1,Canon UK Ltd,10.50,417\n2,CANON (UK) lTD,1O,00417\n3,Canon UK Ltd,1O,52\n"
                  "4,CafÃ© Nero,5 pcs,\n5,,7,9\n6,Cannon UK Ltd,8,9\n")


class FixesTest(driver.GuiTest):
    def check(self, content=MESSY, config=CONFIG, **options):
        self.cli("init", self.project)
        self.configure(config)
        self.start(self.project, self.write("spend.csv", content), **options)

    def fixes(self):
        self.cli("export", self.project, self.folder / "now.json")
        return json.loads((self.folder / "now.json").read_text())["tables"][0].get("fixes", [])

    def wait_for_column(self, index, cells):
        self.wait_equal(lambda: [row[index] for row in self.grid_rows("Findings")], cells)

    def edit(self, cell):
        self.click(self.find(cell, within=self.grid("Findings")), times=2)
        self.find(containing("of this column, and any in later files"))

    def confirm(self, verb="Fix"):
        self.click(verb, "push button", within=self.windows()[-1])
        self.wait(lambda: len(self.windows()) == 1, "the dialog to close")

    def test_a_cell_is_fixed_for_its_row_and_taken_back(self):
        self.check()
        self.find(containing("4 of 6 rows would be rejected"))
        self.click("All Rows, 6")
        self.wait_for_column(3, ["10.50", "1O", "1O", "5 pcs", "7", "8"])
        self.edit("1O")
        self.find("2 cells of this column, and any in later files")
        self.assert_accessible()
        self.screenshot("fix-cell")
        self.type("10\n")
        self.find(containing("3 of 6 rows would be rejected"))
        self.wait_for_column(3, ["10.50", "1O → 10", "1O", "5 pcs", "7", "8"])
        self.screenshot("fix-made")
        self.assertEqual([(fix["key"], fix["from"], fix["to"]) for fix in self.fixes()], [(["2"], ["1O"], "10")])
        self.assertEqual((self.folder / "spend.csv").read_text(), MESSY)

        self.key("ctrl+z")
        self.find(containing("4 of 6 rows would be rejected"))
        self.assertEqual(self.fixes(), [])
        self.key("ctrl+shift+z")
        self.find(containing("3 of 6 rows would be rejected"))

    def test_by_keyboard_for_every_cell_and_then_the_next_finding(self):
        self.check()
        self.wait_for_column(0, ["3", "4", "5", "6"])
        self.key("F2")
        self.find("2 cells of this column, and any in later files")
        self.type("10")
        self.key("Tab", "space")
        self.confirm()
        self.wait_for_column(0, ["5", "6"])
        self.key("F2")
        self.find("1 cell of this column, and any in later files")
        self.type("5\n")
        self.wait_for_column(0, ["6"])
        self.assertEqual([(fix.get("key"), fix["to"]) for fix in self.fixes()], [(None, "10"), (["4"], "5")])

    def test_a_row_with_a_repeated_key_is_known_by_its_content(self):
        self.check(HEADER + "1,A,1,\n1,B,2,\n")
        self.wait_for_column(2, ["B"])
        self.edit("1")
        self.type("2\n")
        self.wait_for_column(1, ["1", "1 → 2"])

    def test_column_fixes_show_what_they_would_change(self):
        self.check(size=(1024, 700), dark=True)
        self.click("All Rows, 6")
        for item, column, field, text, example in [
                ("Find and Replace…", "amount", "Find", "pcs", "5 pcs → 5"),
                ("Repair Garbled Accents…", "supplier", None, None, "CafÃ© Nero → Café Nero"),
                ("Pad with Zeros…", "centre", None, None, "52 → 00052"),
                ("Fill Empty Cells…", "supplier", "Fill With", "unknown", "empty → unknown"),
                ("Change Case…", "supplier", None, None, "unknown → UNKNOWN")]:
            n_before = len(self.fixes())
            self.choose("Fix", item)
            self.choose("Column", column, within=self.wait(lambda: self.windows()[1:])[0])
            if field:
                self.fill(field, text)
            self.find(containing(example), within=self.windows()[-1])
            self.screenshot("fix-column")
            self.confirm()
            self.find("1 Fix" if n_before == 0 else f"{n_before + 1} Fixes")
        self.wait_for_column(4, ["417 → 00417", "00417", "52 → 00052", "empty", "9 → 00009", "9 → 00009"])
        self.find(containing("2 of 6 rows would be rejected"))
        self.screenshot("fix-columns-made")

    def test_variants_are_merged_from_the_pairs(self):
        config = json.loads(json.dumps(CONFIG))
        config["tables"][0]["checks"][0]["enabled"] = True
        self.check(config=config)
        self.click(containing("Near Duplicates…"))
        self.click("Unify Variants…")
        self.find("1 cell would change")
        self.assert_accessible()
        self.screenshot("fix-variants")
        self.click("Unify “Cannon UK Ltd”")
        self.find("2 cells would change")
        self.fill("Spell It As", "Canon")
        self.find("4 cells would change")
        self.confirm("Unify")
        self.find("1 Fix")
        self.assertEqual([(fix["from"], fix["to"]) for fix in self.fixes()],
                         [(["Canon UK Ltd", "CANON (UK) lTD", "Cannon UK Ltd"], "Canon")])

    def test_the_list_counts_reorders_switches_off_and_deletes(self):
        config = json.loads(json.dumps(CONFIG))
        config["tables"][0]["fixes"] = [{"code": old, "kind": "value", "column": "amount", "from": [old], "to": new}
                                        for old, new in [("10", "11"), ("1O", "10"), ("7", "70")]]
        first, second, third = (f"In “amount”, “{fix['from'][0]}” becomes “{fix['to']}”."
                                for fix in config["tables"][0]["fixes"])
        self.check(config=config)
        self.click("3 Fixes, 1 Found Nothing")
        self.find("Found nothing in this file")
        self.find("Changed 2 cells in this file")
        self.assert_accessible()
        self.screenshot("fix-list")
        self.click(f"Move Up: {second}")
        self.click(self.wait(lambda: [found for found in self.find_all(third) if found.role != "label"])[-1])
        self.confirm("Apply")
        self.find("3 Fixes")
        self.assertEqual([(fix["code"], fix.get("enabled", True)) for fix in self.fixes()],
                         [("1O", True), ("10", True), ("7", False)])
        self.click("3 Fixes")
        self.click(f"Delete: {first}")
        self.confirm("Apply")
        self.find("2 Fixes")

        self.go("Tables")
        self.choose("Table Menu", "Fixes…")
        self.click(f"Delete: {third}")
        self.confirm("Apply")
        self.assertEqual([fix["code"] for fix in self.fixes()], ["1O"])

    def test_the_place_in_a_long_file_is_kept(self):
        self.check(HEADER + "".join(f"{n},S{n},{n}x,\n" for n in range(600)))
        self.click("All Rows, 600")
        self.click(self.find("0x", within=self.grid("Findings")))
        self.key("End")
        self.key("Up", "F2")
        self.find(containing("of this column, and any in later files"))
        self.type("598\n")
        self.find("598x → 598", within=self.grid("Findings"))
        self.settle()
        self.key("Up", "F2")
        self.find("Edit Row 599")

    def test_a_fixed_amount_settles_the_totals_and_the_oddities(self):
        rows = "".join(f"R{i},N{i % 3},{100 + i}\n" for i in range(1, 61)).replace(",109", ",1O9")
        self.start(self.write("in.csv", f"Ref,Name,Amount\n{rows}Total,,7830\n"))
        self.find("2 oddities, in 2 of 61 rows")
        self.click("Check", "push button")
        self.click(containing("1O9"), within=self.grid("Findings"), times=2)
        self.find("Edit Row 10")
        self.type("109\n")
        self.find("All 60 rows would be accepted. 1 row of totals agrees.")
        self.wait_gone(containing("oddit"))
        self.click("Preview")
        self.find("Nothing odd in 60 rows")

    def test_first_look_keeps_them_in_the_project(self):
        rows = "".join(f"{n},{'oops' if n == 77 else n + 0.5}\n" for n in range(200))
        self.start(self.write("orders.csv", "Order,Amount\n" + rows))
        self.click("Check", "push button")
        self.find("All Findings, 1")
        for taken_back in (True, False):
            self.edit("oops")
            self.type("77.5\n")
            self.find("oops → 77.5", within=self.grid("Findings"))
            self.find("All Findings, 0")
            if taken_back:
                self.key("ctrl+z")
                self.find("All Findings, 1")
        self.screenshot("fix-first-look")
        self.click("Save as Project…")
        self.choose_file(self.project)
        self.find("Load Accepted Rows…")
        self.find("1 Fix")
        self.assertEqual([fix["to"] for fix in self.fixes()], ["77.5"])


if __name__ == "__main__":
    driver.main()
