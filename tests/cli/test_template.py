"""Templates for suppliers, and data dictionaries."""
import datetime
import json
import shutil
import subprocess
import unittest

import openpyxl
import support
from support import PROJECT

GUIDE = "Columns (Loadgate)"
LOOKUPS = [{"name": "states", "values": ["open", "shut"]}, {"name": "towns", "values": ["Paris, TX", "007", "=1+1"]}]


def rule(kind, column, **rest):
    return {"code": f"{column}-{kind}", "kind": kind, "column": column, **rest}


ORDERS = {"name": "orders", "key": ["line", "id"], "columns": [
    {"name": "id", "description": "<As> printed & \"signed\""}, {"name": "line", "type": "integer"},
    {"name": "state", "lookup": "states", "required": True}, {"name": "town", "lookup": "towns"},
    {"name": "qty", "type": "integer"}, {"name": "price", "type": "decimal"}, {"name": "amount", "type": "decimal"},
    {"name": "start", "type": "date", "format": "%d/%m/%Y"}, {"name": "end", "type": "date"},
    {"name": "paid", "type": "boolean"}, {"name": "land"}, {"name": "zip"}, {"name": "note", "unique": True},
], "rules": [
    rule("length", "id", min=3, max=5), rule("range", "qty", min=1, max=99, message="Too many"),
    rule("range", "price", min=0, min_inclusive=False), rule("digits", "price", before=3, after=2),
    rule("formula", "amount", equals="qty * price", tolerance=0.01),
    rule("range", "start", min="2024-01-31", max="${Now.DateUtc}"), rule("range", "end", min={"column": "start"}),
    rule("standard", "land", standard="country"),
    rule("standard", "zip", standard="postcode", country={"column": "land"}),
    rule("pattern", "note", pattern="^[a-z ]+$"), rule("length", "note", max=3, impact="warning"),
    rule("not_empty", "qty"),
]}
GOOD = ["007", "1", "open", "007", "2", "1.5", "3", "31/01/2024", "2024-02-01", "yes", "DE", "01067", "ok"]
BAD = {0: "1", 2: "lost", 3: "7", 4: "", 5: "1.501", 6: "4", 7: "30/01/2024", 8: "2024-01-30",
       10: "XX", 11: "1", 12: "A"}


class Templates(support.CliTest):
    def export(self, table=ORDERS):
        self.project(table, lookups=LOOKUPS)
        self.left_out = self.cli("export", PROJECT, "t.xlsx", "--table", table["name"]).stderr
        return openpyxl.load_workbook(self.folder / "t.xlsx")

    def config(self):
        self.cli("export", PROJECT, "now.json")
        return json.loads(self.text("now.json"))

    def import_sheets(self, **sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(self.folder / "d.xlsx")
        self.cli("init", PROJECT)
        done = self.cli("import", PROJECT, "d.xlsx")
        return self.config(), done.stdout + done.stderr

    def test_cells_are_tested_as_they_are_typed(self):
        book = self.export()
        sheet = book["orders"]
        tests = {str(test.sqref)[0]: (test.type, test.operator, test.formula1, test.formula2)
                 for test in sheet.data_validations.dataValidation}
        self.assertEqual(list(sheet.values), [tuple(column["name"] for column in ORDERS["columns"])])
        self.assertEqual(tests["A"], ("textLength", "between", "3", "5"))
        self.assertEqual(tests["C"][::2], ("list", '"open,shut"'))
        self.assertEqual(tests["D"][::2], ("list", "'Lists (Loadgate)'!$A$2:$A$4"))
        self.assertEqual(tests["E"], ("whole", "between", "1", "99"))
        self.assertEqual(tests["F"][::2], ("custom", "AND(ISNUMBER(F2),F2>0,F2<=999.99,ROUND(F2,2)=F2)"))
        self.assertEqual(tests["H"], ("date", "between", "45322", "TODAY()"))
        self.assertEqual(tests["K"][0], "list")
        self.assertEqual(sheet.column_dimensions["A"].number_format, "@")
        self.assertEqual(book["Lists (Loadgate)"]["A4"].data_type, "s")
        self.assertIn("Must be filled in. One of: open; shut.", book[GUIDE]["C4"].value)
        self.assertIn("note-length", self.left_out)

    def test_filled_in_it_loads(self):
        book = self.export()
        day = datetime.date(2024, 1, 31)
        book["orders"].append(["007", 1, "open", "007", 2, 1.5, 3, day, day, "yes", "DE", "01067", "ok"])
        book.save(self.folder / "filled.xlsx")
        for rules in PROJECT, "filled.xlsx":
            self.assertEqual(self.json("check", rules, "filled.xlsx")["tables"]["orders"]["rows"]["accepted"], 1)

    def test_the_dictionary_is_not_taken_for_rows(self):
        book = self.export({"name": "t", "columns": [{"name": "type"}, {"name": "description"}]})
        book["t"].append(["a", "b"])
        book.save(self.folder / "filled.xlsx")
        self.assertEqual(self.json("check", PROJECT, "filled.xlsx")["tables"]["t"]["rows"]["read"], 1)

    def assert_rejects_as_the_project(self, rules):
        rows = [GOOD] + [[BAD[at] if i == at else f"{at + 5}" if i == 1 else "" if i == 12 else cell
                          for i, cell in enumerate(GOOD)] for at in BAD]
        self.write("a.csv", "\n".join(map(",".join, [[column["name"] for column in ORDERS["columns"]], *rows])) + "\n")
        for source in PROJECT, rules:
            counts = self.json("check", source, "a.csv", status=1)["tables"]["orders"]["rows"]
            self.assertEqual((counts["accepted"], counts["rejected"]), (1, len(BAD)))

    def test_it_comes_back_unchanged(self):
        self.export()
        self.assert_rejects_as_the_project("t.xlsx")
        before = self.config()
        done = self.cli("import", PROJECT, "t.xlsx")
        self.assertNotIn("understood", done.stdout + done.stderr)
        self.assertEqual(self.config(), before)

    @unittest.skipUnless(shutil.which("soffice"), "LibreOffice is not installed")
    def test_libreoffice_keeps_its_tests_and_its_rules(self):
        self.export()
        subprocess.run(["soffice", f"-env:UserInstallation={(self.folder / 'profile').as_uri()}", "--headless",
                        "--convert-to", "xlsx", "--outdir", "out", "t.xlsx"], cwd=self.folder, check=True,
                       capture_output=True)
        tests = openpyxl.load_workbook(self.folder / "out/t.xlsx")["orders"].data_validations.dataValidation
        self.assertLessEqual({"list", "whole", "date", "textLength", "custom"}, {test.type for test in tests})
        self.assert_rejects_as_the_project("out/t.xlsx")

    def test_an_edit_changes_only_what_was_edited(self):
        book = self.export()
        wanted = self.config()
        sheet = book[GUIDE]
        at = {cell.value: cell.column for cell in sheet[1]}
        sheet.cell(6, at["Highest"], 50)
        sheet.cell(4, at["Allowed values"], "open, shut, lost")
        sheet.cell(14, at["Pattern"]).value = None
        sheet.title = "Ours"
        book.save(self.folder / "t.xlsx")
        done = self.cli("import", PROJECT, "t.xlsx")
        wanted["tables"][0]["rules"][1]["max"] = 50
        wanted["lookups"][0]["values"].append("lost")
        self.assertEqual(self.config(), wanted)
        self.assertIn("note-pattern", done.stdout + done.stderr)

    def test_one_that_a_person_wrote(self):
        config, said = self.import_sheets(Cover=[["Version 2"]], staff=[
            ["Interface specification"], [],
            ["DATA TYPE", "Field Name", "Nullable?", "PK", "Valid values", "min", "Format", "Owner"],
            ["VARCHAR(6)", " id ", "N", "x", None, None, None, "Ana"],
            ["decimal(5, 2)", "fee", "Y", None, "-", ">= 0"],
            ["int", "score", "maybe", None, "1-5"],
            ["Date", "seen", None, None, None, datetime.date(2020, 1, 1), "DD/MM/YYYY"],
            ["string", "sex", "no", None, "F = Female\nM = Male"],
            ["E-mail", "mail"], ["blob", "photo", None, None, "see the contract"],
            ["int", "age", None, None, None, "low"], ["int", "ID"], [None, "* Ask Ana"]])
        table = config["tables"][0]
        columns = {column["name"]: column for column in table["columns"]}
        rules = {rule.pop("code"): rule for rule in table["rules"]}
        self.assertEqual((table["name"], table["key"]), ("staff", ["id"]))
        self.assertEqual(columns["seen"], {"name": "seen", "type": "date", "format": "%d/%m/%Y"})
        self.assertEqual(columns["sex"], {"name": "sex", "required": True, "lookup": "sex"})
        self.assertEqual(config["lookups"], [{"name": "sex", "values": ["F", "M"]}])
        self.assertEqual({code: list(rule.values())[2:] for code, rule in rules.items()}, {
            "id_length": [6], "fee_range": [0], "fee_digits": [3, 2], "score_range": [1, 5],
            "seen_range": ["2020-01-01"], "mail_standard": ["email"]})
        for words in ("“Owner”", "row 6: “maybe”", "“blob”", "“see the contract”", "“low”", "row 12", "row 13",
                      "“Cover”"):
            self.assertIn(words, said)

    def test_lists_and_sizes_in_prose(self):
        config, said = self.import_sheets(t=[
            ["Field", "Type", "Length", "Mandatory", "Possible values"],
            ["id", "text", "10 chars", "Y (PK)"], ["fee", "decimal", "12,2"], ["start", "Date (DD/MM/YYYY)"],
            ["status", "text", None, None, "A - Active, I - Inactive"],
            ["kind", "text", None, None, "Goods, Services or Works"],
            ["grade", "text", None, None, "A - low; A - high; Hit or Miss"],
            ["region", "text", None, None, "e.g. North, South"], ["colour", "text", None, None, "Red, Green, etc."]])
        table = config["tables"][0]
        self.assertEqual({lookup["name"]: lookup["values"] for lookup in config["lookups"]}, {
            "status": ["A", "I"], "kind": ["Goods", "Services", "Works"],
            "grade": ["A - low", "A - high", "Hit or Miss"]})
        self.assertEqual((table["key"], table["columns"][2]["format"]), (["id"], "%d/%m/%Y"))
        self.assertEqual([list(rule.values())[3:] for rule in table["rules"]], [[10], [10, 2]])
        self.assertEqual(said.count("only examples"), 2)

    def test_several_tables_that_refer_to_each_other(self):
        config, _ = self.import_sheets(Sheet1=[
            ["Tabelle", "Feld", "Schlüssel", "Foreign key"], ["b", "id", "ja"],
            [None, "a", None, "A"], ["a", "no", "ja"]])
        self.assertEqual(config["tables"][0]["columns"][1]["references"], {"table": "a", "column": "no"})

    def test_as_csv_and_what_is_none(self):
        self.write("a.csv", "name,type\nRex,dog\n")
        self.write("pets.csv", "column;type;required\nname;int;yes\ntype;text;no\n")
        self.json("check", "pets.csv", "a.csv", status=3)
        self.refused("check", "a.csv", "a.csv", saying="holds no rules")


support.main()
