"""The rule kind `listed`: a value is in a column of another file or sheet."""

import json

import openpyxl

from support import PROJECT, CliTest, main
from kinds_support import KindTest, columns


def orders(kind="text", **rest):
    return {"name": "t", "key": ["id"], "columns": columns(id="text", customer=kind),
            "rules": [{"code": "r", "kind": "listed", "column": "customer", "header": "Customer No", **rest}]}


class Listed(KindTest, CliTest):
    def test_the_file_is_read_for_each_job(self):
        for listed, missing in (("7", ["8"]), ("007\nx;8.0", [])):
            self.write("known.csv", f"name;customer_no\nZoë;{listed}\n".encode("latin1"))
            found = self.findings(orders("integer", file="known.csv", encoding="latin1"), "id,customer\n1,7\n2,8\n3,\n")
            self.assertEqual([each["value"] for each in found], missing)

    def test_another_sheet_of_the_same_workbook(self):
        book = openpyxl.Workbook()
        for row in (["id", "customer"], ["1", "a"], ["2", "b"]):
            book.active.append(row)
        sheet = book.create_sheet("Customers")
        for row in (["Customer No", "Name"], ["a", "Ann"]):
            sheet.append(row)
        book.save(self.folder / "in.xlsx")
        self.project(orders(sheet="Customers"))
        self.assertIn("“b” is not under “Customer No” in the sheet “Customers”",
                      self.cli("run", PROJECT, "in.xlsx", "--mode", "save_changes", status=1).stdout)
        self.cli("check", PROJECT, "in.xlsx", "--rows", 2, status=1)
        self.assertEqual(self.json("check", PROJECT)["tables"]["t"]["rules"]["r"]["status"], "not_run")
        self.refused("check", PROJECT, self.write("in.csv", "id,customer\n1,a\n"), saying="not a workbook")

    def test_a_list_that_cannot_be_read_stops_the_job(self):
        self.write("in.csv", "id,customer\n1,a\n")
        self.write("other.csv", "name,city\na,b\n")
        self.write("broken.csv", "name,Customer No\nx,a\ny,z,b\nx,c\n")
        for rest, saying in (({"file": "gone.csv"}, "gone.csv"), ({"file": "other.csv"}, "no header “Customer No”"),
                             ({"file": "broken.csv"}, "row 3"), ({}, "“file”")):
            self.refused("check", self.rules(orders(**rest)), "in.csv", saying=saying)
        self.cli("check", self.rules(orders(file="gone.csv", enabled=False)), "in.csv")

    def test_an_export_has_no_path_of_this_machine(self):
        self.project(orders(file=str(self.folder / "lists/known.csv")))
        self.cli("export", PROJECT, "out.json")
        self.assertEqual(json.loads(self.text("out.json"))["tables"][0]["rules"][0]["file"], "lists/known.csv")


if __name__ == "__main__":
    main()
