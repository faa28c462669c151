"""The gallery behind Add Rule, and the forms that it leads to."""

import csv
import json

import openpyxl

import driver
from editing import EditingTest

COLUMNS = {"id": "text", "order_no": "text", "line": "integer", "vendor": "text", "customer": "text", "status": "text",
           "ordered_on": "date", "shipped_on": "date", "qty": "integer", "price": "decimal", "amount": "decimal",
           "country": "text", "postcode": "text", "iban": "text", "note": "text"}
VENDORS = ["Alder Foods", "Birch Motors", "Cedar Print", "Dune Travel", "Elm Plumbing", "Fern Lighting", "Gorse Tools",
           "Hazel Paper", "Iris Glass", "Juniper Tea", "Kelp Marine"]

# By the row as a spreadsheet numbers it. Row 2 is sound.
FAULTS = {3: {"shipped_on": "2024-02-01"}, 4: {"amount": "7.51"}, 5: {"postcode": "1011"},
          6: {"iban": "DE89370400440532013001"},
          7: {"note": "x" * 41}, 8: {"shipped_on": ""}, 10: {"order_no": "A9"}, 11: {"customer": "C9"},
          12: {"vendor": "ALDER FOODS Ltd."}}


def orders():
    return [{"id": str(row), "order_no": f"A{row}", "line": "1", "vendor": vendor, "customer": "C1",
             "status": "shipped",
             "ordered_on": "2024-03-01", "shipped_on": "2024-03-02", "qty": "3", "price": "2.5", "amount": "7.5",
             "country": "DE",
             "postcode": "10115", "iban": "DE89370400440532013000", "note": "x" * 40} | FAULTS.get(row, {})
            for row, vendor in enumerate(VENDORS, 2)]


class Gallery(EditingTest):
    def open_orders(self, page="Rules", size=(1024, 700), dark=False, **parts):
        book = openpyxl.Workbook()
        book.active.title = "Orders"
        for row in [list(COLUMNS), *([value or None for value in order.values()] for order in orders())]:
            book.active.append(row)
        customers = book.create_sheet("Customers")
        for row in (["Customer", "Name"], ["C1", "Ann"], ["C2", "Bo"]):
            customers.append(row)
        self.book = self.folder / "orders.xlsx"
        book.save(self.book)
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [
            {"name": "orders", "key": ["id"],
             "columns": [{"name": name, "type": kind} for name, kind in COLUMNS.items()], **parts}]})
        self.start(self.project, size=size, dark=dark)
        self.go(page)

    def choose_last(self, target, item):
        """For an item near the end of a list that must be scrolled."""
        self.click(target)
        self.wait(self.popovers, "the list to open")
        self.send("key", "End")
        self.choose_listed(item)

    def pick(self, search, title):
        self.clicks_before = self._n_clicks
        self.click("Add Rule", "push button")
        self.find("Search All Rules")
        self.focus_window()
        self.type(search)
        self.click(title, "list item", within=self.find("Rules to Choose From"))

    def save(self, part):
        """Returns the code of what was added."""
        n_before = len(self.table("orders").get(part, []))
        self.click("Save", "push button")
        self.assertIn(self._n_clicks - self.clicks_before, range(3, 10))
        self.wait(lambda: len(self.table("orders").get(part, [])) > n_before and len(self.windows()) == 1,
                  "it to be saved")
        self.find("Rule List")
        return self.table("orders")[part][-1]["code"]

    def offered(self):
        return [row.name for row in self.find_all(role="list item", within=self.find("Rules to Choose From"))]

    def check_book(self):
        self.click("Choose a File…", "push button")
        self.choose_file(self.book)

    def test_ten_everyday_rules_each_take_under_ten_clicks(self):
        self.open_orders()
        wanted = {}
        self.pick("date order", "One date before another")
        wanted[self.save("rules")] = [3]
        self.pick("quantity price", "Formula")
        for button in ("Insert qty", "Times", "Insert price"):
            self.click(button, "push button")
        wanted[self.save("rules")] = [4]
        self.pick("zip", "Postcode")
        wanted[self.save("rules")] = [5]
        self.pick("iban", "Bank account (IBAN)")
        wanted[self.save("rules")] = [6]
        self.pick("characters", "Length")
        self.choose_last("Column", "note")
        self.fill("Most Characters", "40")
        wanted[self.save("rules")] = [7]
        self.pick("conditional", "Required when…")
        self.choose("Required Column", "shipped_on")
        self.fill(self.find("Value", "text"), "shipped")
        wanted[self.save("rules")] = [8]
        self.pick("unique", "Unique within a group")
        self.choose("Add to Within Each", "order_no")
        wanted[self.save("checks")] = [9, 10]
        self.pick("exists", "In another sheet")
        self.choose("Column", "customer")
        self.click("Choose a File…", "push button")
        self.choose_file(self.book)
        self.says("1 of 11 rows breaks this rule")
        wanted[self.save("rules")] = [11]
        self.pick("similar", "No near duplicates")
        wanted[self.save("checks")] = [12]
        self.pick("total", "Control total")
        total = self.save("checks")

        self.cli("check", self.project, self.book, "--expect", f"{total}=82.5", "--findings", self.folder / "f.jsonl",
                 status=(3,))
        found = {}
        for finding in map(json.loads, (self.folder / "f.jsonl").read_text().splitlines()):
            found.setdefault(finding["rule"], []).append(finding["row"])
        self.assertEqual(found, wanted | {total: [None]})
        self.go("Check")
        self.check_book()
        self.fill("Supplier’s Figure for Control total", "82.50\n")
        self.find(driver.containing("does not match the supplier’s figure"))
        self.find(driver.containing("The load would be stopped"))

    def test_a_check_is_tried_on_a_whole_file(self):
        self.open_orders(size=(1440, 900), dark=True)
        self.pick("unique", "Unique within a group")
        self.choose("Add to Within Each", "order_no")
        self.click("Try on a File…", "push button")
        self.choose_file(self.book)
        self.find(driver.containing("Rows read: 11. Findings: 2."))
        self.screenshot("check-tried")
        self.submit("Save")
        self.assertEqual(self.table("orders")["checks"][0]["impact"], "remove_row")

    def test_a_formula_can_count_empty_cells_as_zero(self):
        self.open_orders()
        self.pick("quantity price", "Formula")
        for button in ("Insert qty", "Times", "Insert price", "Empty Counts as 0", "Empty Counts as 0"):
            self.click(button, "push button")
        self.save("rules")
        self.assertEqual(self.table("orders")["rules"][0]["equals"], "coalesce(qty, 0) * coalesce(price, 0)")

    def test_what_suits_the_column_comes_first(self):
        self.open_orders("Tables")
        self.choose("Menu for iban", "Add Rule…")
        self.wait_equal(lambda: self.offered()[0], "Bank account (IBAN)")
        self.assert_accessible()
        self.choose("For the Column", "qty")
        self.wait_equal(lambda: self.offered()[0], "Range")
        self.fill("Search All Rules", "unique")
        self.wait_equal(self.offered, ["Unique", "Unique within a group", "No duplicates"])
        self.key("Return")
        self.submit("Save")
        self.assertIn({"name": "qty", "type": "integer", "unique": True}, self.table("orders")["columns"])

    def test_a_list_of_values_and_another_file(self):
        self.open_orders()
        self.pick("allowed", "One of a list")
        self.fill(self.find("Allowed Values", "text"), "open\nshipped")
        self.submit("Save")
        self.assertEqual(self.config()["lookups"], [{"name": "status", "values": ["open", "shipped"]}])
        with open(self.folder / "known.csv", "w", newline="") as file:
            csv.writer(file).writerows([["Name", "No"], ["Ann", "C1"]])
        self.pick("file", "In another file")
        self.choose("Column", "customer")
        self.click("Choose a File…", "push button")
        self.choose_file(self.folder / "known.csv")
        self.choose("Under the Header", "No")
        self.save("rules")
        self.assertLessEqual({"file": "known.csv", "header": "No"}.items(), self.table("orders")["rules"][0].items())

    def test_a_ready_form_is_known_again_and_can_be_left(self):
        when = {"all": [{"column": "status", "op": "equals", "value": "shipped"}, {"column": "note", "op": "is_null"}]}
        self.open_orders(rules=[{"code": "r", "name": "Noted", "kind": "row", "column": "note", "invalid_when": when}])
        self.click("Noted", "list item")
        self.choose_last("Required Column", "iban")
        self.choose_last("Comparison", "is not empty")
        self.click("More Conditions…", "push button")
        self.find("What the Condition Describes")
        self.click("Save", "push button")
        self.wait_equal(lambda: self.table("orders")["rules"][0]["invalid_when"],
                        {"all": [{"column": "status", "op": "is_not_null"}, {"column": "iban", "op": "is_null"}]})

    def test_a_postcode_of_one_country(self):
        self.open_orders()
        self.pick("postcode", "Postcode")
        self.choose("Country Column", "None: one for all rows")
        self.choose("Country", "Austria")
        self.save("rules")
        self.assertEqual(self.table("orders")["rules"][0]["country"], "AT")

    def test_rows_are_saved_only_with_the_suppliers_figure(self):
        self.open_orders("Check", checks=[{"code": "c", "kind": "total", "function": "sum", "column": "amount",
                                           "equals": "ask"}])
        self.check_book()
        self.find(driver.containing("what does the supplier give as the sum of amount?"))
        self.assertFalse(driver.has_state(self.find("Load Accepted Rows…", "push button"), "sensitive"))
        self.fill("Supplier’s Figure for Control total", "lots\n")
        self.find(driver.containing("“lots” does not fit"))
        self.fill("Supplier’s Figure for Control total", "82.51\n")
        self.find(driver.containing("matches the supplier’s figure"))
        self.click("Load Accepted Rows…", "push button")
        self.click("Load", "push button")
        self.wait_equal(lambda: self.sql("SELECT count(*) FROM orders")[0][0], 11)

    def test_a_pair_is_dismissed_for_good(self):
        self.open_orders("Check",
                         checks=[{"code": "c", "kind": "near_duplicates", "columns": ["vendor"], "impact": "warning"}])
        self.check_book()
        self.click("Compare 1 Near Duplicate…", "push button")
        self.find(driver.containing("Row 2: 2 · A2"))
        self.find(driver.containing("Row 12: 12 · A12"))
        self.click("Not the Same: Alder Foods and ALDER FOODS Ltd.")
        self.submit("Dismiss for Good")
        self.find("All 11 rows would be accepted.")
        self.assertEqual(self.table("orders")["checks"][0]["dismissed"],
                         [{"one": "Alder Foods", "other": "ALDER FOODS Ltd."}])


if __name__ == "__main__":
    driver.main()
