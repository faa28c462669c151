"""A failure is named by what is wrong, and is said once."""

import html
import json
import re
import xml.etree.ElementTree as ElementTree

import openpyxl

import support
from support import AGED, CLEAN, PEOPLE, PROJECT, source

ORDERS = {"name": "orders", "key": ["id"], "columns": [
    {"name": "id", "nulls": ["?"]}, {"name": "Total", "type": "decimal"},
    {"name": "Buyer", "required": True, "nulls": ["n/a", "tbc"]}, {"name": "note", "nulls": ["tbc"]}]}
MESSY = "id,Total,Buyer,note\n1,lots,Ann,x\n2,some,,x\n3,-4,Cy,x\n4,5,Di,x\n"
POSITIVE = {"code": "positive", "name": "“Total” is positive", "kind": "range", "column": "Total", "min": 0}

# For each kind: its settings, and its title for the cells "abc" of v, 123.45 of n, and two days out of order.
RULES = {
    "not_empty": ({"column": "gap"}, "gap has no value"),
    "range": ({"column": "n", "max": 5}, "n is out of range"),
    "pattern": ({"column": "v", "pattern": "x"}, "v does not match its pattern"),
    "length": ({"column": "v", "max": 2}, "v is too long"),
    "digits": ({"column": "n", "after": 1}, "n has too many digits"),
    "formula": ({"column": "n", "equals": "1 + 1"}, "n does not agree with its formula"),
    "standard": ({"column": "v", "standard": "email"}, "v is not an email address"),
    "listed": ({"column": "v", "file": "list.csv", "header": "code"}, "v is not in its list"),
    "columns_exist": ({"columns": ["absent"]}, "A needed column is missing"),
    "row": ({"valid_when": {"column": "v", "op": "equals", "value": "x"}}, "Breaks “own_row”"),
    "sql": ({"invalid_when": "n > 5"}, "Breaks “own_sql”"),
}
CHECKS = {
    "not_empty": ({}, "No rows"),
    "row_count": ({}, "Too few rows since last time"),
    "columns_kept": ({}, "A column is gone"),
    "null_increase": ({"column": "v"}, "v is empty more often than last time"),
    "fresh": ({"column": "start"}, "start is out of date"),
    "no_duplicates": ({"columns": ["v", "n"]}, "v + n is repeated"),
    "near_duplicates": ({"columns": ["v"]}, "v is nearly repeated"),
    "timestamps": ({"created": "start", "updated": "end"}, "A timestamp is wrong"),
    "total": ({"function": "count", "equals": 9}, "A control total is not met"),
    "surprises": ({}, "Unlike the earlier deliveries"),
}


class TitlesTest(support.CliTest):
    def check(self, table, content, *flags, status=1):
        return self.cli("check", self.rules(table), self.write("in.csv", content), *flags, status=status).stdout

    def test_every_kind_has_a_title(self):
        self.write("list.csv", "code\nx\n")
        table = {"name": "t", "columns": [{"name": "v"}, {"name": "gap"}, {"name": "absent"},
                                          {"name": "n", "type": "decimal"},
                                          {"name": "start", "type": "datetime"}, {"name": "end", "type": "datetime"}],
                 "rules": [{"code": f"own_{kind}", "kind": kind, **own} for kind, (own, _) in RULES.items()],
                 "checks": [{"code": f"file_{kind}", "kind": kind, **own} for kind, (own, _) in CHECKS.items()]}
        content = "v,gap,n,start,end\nabc,,123.45,2020-02-02 10:00,2020-01-01 10:00\n"
        rules = json.loads(self.check(table, content, "--json", status=3))["tables"]["t"]["rules"]
        for prefix, kinds in (("own_", RULES), ("file_", CHECKS)):
            self.assertEqual({kind: rules[prefix + kind]["failure_title"] for kind in kinds},
                             {kind: title for kind, (_, title) in kinds.items()})

    def test_constraints_and_guards(self):
        types = {"integer": "is not a whole number", "decimal": "is not a number", "boolean": "is neither yes nor no",
                 "date": "is not a date", "time": "is not a time", "datetime": "is not a date and time"}
        text = self.check({"name": "t", "columns": [{"name": name, "type": name} for name in types]},
                          ",".join(types) + "\n" + ",".join("x" * len(types)) + "\n", status=3)
        for name, fault in types.items():
            self.assertIn(f"{name} {fault}: 1 row ", text)
        self.project(PEOPLE | {"guards": [AGED | {"name": "Ages change"}]})
        self.load(CLEAN, "save_changes")
        text = self.cli("run", PROJECT, self.write("in.csv", support.ALL_OLDER), status=3).stdout
        self.assertIn("Caught by “Ages change”: 2 rows", text)

    def test_every_report_has_the_titles(self):
        titles = ["Total is not a number", "Buyer has no value", "Breaks “Total is positive”"]
        table = ORDERS | {"rules": [POSITIVE]}
        text = self.check(table, MESSY)
        self.assert_in_order(text, f"{titles[0]}: 2 rows", f"{titles[1]}: 1 row", f"{titles[2]}: 1 row")
        for name in ("out.html", "out.xlsx", "out.xml"):
            self.check(table, MESSY, "--findings", name)
        cells = [cell for sheet in openpyxl.load_workbook(self.folder / "out.xlsx") for row in sheet.values
                 for cell in row]
        failures = [each.get("message") for each in ElementTree.fromstring(self.text("out.xml")).iter("failure")]
        self.assertEqual(failures, [f"{titles[0]}: 2 rows", f"{titles[1]}: 1 row", f"{titles[2]}: 1 row"])
        for title in titles:
            self.assertIn(title, html.unescape(self.text("out.html")))
            self.assertIn(title, cells)

    def test_a_finding_is_said_once(self):
        text = self.check(ORDERS, MESSY, "--findings", "out.xml")
        for said in (text, self.text("out.xml")):
            self.assertEqual(said.count("lots"), 1)
            self.assertEqual(said.count("Write it like"), 1)
            self.assertIn("“some” is not a number.", said)
            self.assertEqual(len(re.findall(r"(?<!:)Buyer", said)), 1)

    def test_a_word_that_counts_as_empty_is_quoted(self):
        table = ORDERS | {"rules": [{"code": "noted", "kind": "not_empty", "column": "note"}]}
        text = self.check(table, "id,Total,Buyer,note\n1,1,tbc,tbc\n2,1,-,x\n?,1,Cy,x\n4,1,Di,x\n", "--null", "-")
        self.assert_in_order(text, "id is part of the key, but holds “?”, which counts as empty.",
                             "Buyer is required, but holds “tbc”, which counts as empty.",
                             "Buyer is required, but holds “-”, which counts as empty.",
                             "note holds “tbc”, which counts as empty.")

    def test_what_lacks_history_is_one_line(self):
        off = {"code": "off", "kind": "not_empty", "column": "name", "enabled": False}
        text = self.check(PEOPLE | {"guards": [AGED], "rules": [off]}, CLEAN, status=0)
        self.assertEqual([line for line in text.splitlines() if "row_count" in line or "aged" in line],
                         ["5 rules have nothing to compare with "
                          "[aged, row_count, columns_kept, mass_delete, mass_clear]"])
        self.assertIn("off: It is switched off.", text)

    def test_a_source_has_history_once_it_has_loaded(self):
        self.project(PEOPLE, sources=[source("crm")])
        arguments = ("run", PROJECT, "--source", "crm", self.write("in.csv", CLEAN), "--mode", "save_changes")
        self.assertIn("2 rules have nothing", self.cli(*arguments).stdout)
        self.assertNotIn("nothing", self.cli(*arguments).stdout)


support.main()
