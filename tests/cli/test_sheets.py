"""A workbook of related sheets becomes tables, with the references between them."""

import json

import openpyxl
from support import PROJECT, CliTest, main

COUNTRIES = ["Chile", "Ghana", "Nepal", "Tonga"]
SHOP = {
    "Read me": [["Our shop"], ["Sent each Monday."], ["Ask Ada."]],
    "Orders": [["Order No", "CustomerID", "Item", "Qty"]]
    + [[500 + n, 99 if n == 7 else n % 12 + 1, f"AB-{n % 5}", n % 4 + 1] for n in range(40)],
    "Customers": [["ID", "Name", "Lives in", "Parent"]]
    + [[n, f"Firm {n}", COUNTRIES[n % 4], 1 if n > 6 else None] for n in range(1, 13)],
    "Customer notes": [["Customer ID", "Note"]] + [[n, "Pays late"] for n in range(1, 6)],
    "Prices 1.0": [["SKU", "Price"]] + [[f"AB-{n}", 2.5] for n in range(6)],
    "Places": [["Country"]] + [[name] for name in COUNTRIES],
    "Empty": [],
    "Hidden": [["ID", "Secret"], [1, "a"], [2, "b"]],
}


class Sheets(CliTest):
    def suggest(self, sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(self.folder / "shop.xlsx")
        done = self.cli("suggest", "shop.xlsx", "--each-sheet")
        return json.loads(done.stdout), done.stderr

    def references(self, config):
        return {f"{table['name']}.{column['name']}": column["references"]["table"]
                for table in config["tables"] for column in table["columns"] if "references" in column}

    def test_tables_references_and_a_source_are_suggested(self):
        config, notes = self.suggest(SHOP)
        self.assertEqual([table["name"] for table in config["tables"]],
                         ["orders", "customers", "customer_notes", "prices_1_0", "places"])
        self.assertEqual(self.references(config), {
            "orders.CustomerID": "customers", "orders.Item": "prices_1_0", "customers.Lives in": "places",
            "customers.Parent": "customers", "customer_notes.Customer ID": "customers"})
        self.assertIn("“Read me” holds no table", notes)
        self.assertIn("which has 39 of its 40 values", notes)

        self.cli("init", PROJECT)
        self.cli("import", PROJECT, self.write("shop.json", config))
        self.cli("run", PROJECT, "--source", "shop", "--mode", "save_changes", status=1)
        self.assertEqual(self.sql("SELECT count(*), max(CustomerID) FROM orders"), [[39, 12]])

    def test_a_sheet_without_a_key_is_checked_with_the_others(self):
        visits = [["CustomerID", "Kind"]] + [[99 if n == 7 else n % 12 + 1, "call"] for n in range(40)]
        config, _ = self.suggest({"Customers": SHOP["Customers"], "Visits": visits})
        self.cli("init", PROJECT)
        self.cli("import", PROJECT, self.write("shop.json", config))
        for mode in ("test_mode", "simulation_mode", "save_changes"):
            checked = self.json("run", PROJECT, "--source", "shop", "--mode", mode, status=1)["tables"]["visits"]
            self.assertEqual(checked["rules"]["reference:CustomerID"]["count"], 1)
            self.assertIn("not stored", str(checked["notes"]))
        self.assertEqual(self.sql("SELECT count(*), (SELECT count(*) FROM visits) FROM customers"), [[12, 0]])
        self.refused("run", PROJECT, "visits=shop.xlsx", "--mode", "save_changes", saying="no key")

    def test_validate_asks_for_a_key_just_where_a_load_does(self):
        visits = [["CustomerID", "Kind"]] + [[n % 12 + 1, "call"] for n in range(40)]
        config, _ = self.suggest({"Customers": SHOP["Customers"], "Visits": visits})
        inputs = [each for each in config["sources"][0]["inputs"] if each["table"] == "visits"]
        config["sources"].append({"name": "alone", "inputs": inputs})
        self.cli("init", PROJECT)
        self.cli("import", PROJECT, self.write("shop.json", config))
        self.cli("validate", PROJECT, "--source", "shop")
        self.cli("run", PROJECT, "--source", "shop", "--mode", "save_changes")
        self.assertIn("no key", self.cli("validate", PROJECT, "--source", "alone", status=3).stdout)
        self.refused("run", PROJECT, "--source", "alone", "--mode", "save_changes", saying="no key")

    def test_sheets_of_one_kind_do_not_refer_to_each_other(self):
        month = [["Code", "Stock"]] + [[f"AB-{n}", n % 3] for n in range(20)]
        self.assertEqual(self.references(self.suggest({"May": month, "June": month})[0]), {})

    def test_a_text_file_has_no_sheets(self):
        self.refused("suggest", self.write("in.csv", "a,b\n1,2\n"), "--each-sheet", saying="is no workbook")
        self.refused("suggest", "in.csv", "--each-sheet", "--table", "t", saying="after their sheets")


if __name__ == "__main__":
    main()
