"""Waivers in files, imports, packages and compiled SQL."""

import json

from support import PROJECT, CliTest, main

BY_VALUE = {"code": "held", "rule": "lookup:state", "value": "Held", "reason": "New state", "until": "2999-01-31"}
BY_ROW = {"code": "bulk", "rule": "small", "key": ["secret-1"], "reason": "Agreed bulk order"}
EMPTY = {"code": "blank", "rule": "required:state", "value": "", "reason": "Comes later"}
LOOKUPS = [{"name": "states", "values": ["Open"]}]


def orders(*waivers):
    return {"name": "t", "key": ["id"], "waivers": list(waivers),
            "columns": [{"name": "id", "required": True}, {"name": "state", "lookup": "states", "required": True},
                        {"name": "qty", "type": "integer", "unique": True}],
            "rules": [{"code": "small", "kind": "range", "column": "qty", "max": 99},
                      {"code": "whole", "kind": "sql", "invalid_when": "qty = 13"},
                      {"code": "headers", "kind": "columns_exist", "columns": ["qty"]}],
            "checks": [{"code": "once", "kind": "no_duplicates", "columns": ["qty"]}]}


class Waivers(CliTest):
    def waivers(self, project=PROJECT):
        self.cli("export", project, "now.json")
        return json.loads(self.text("now.json"))["tables"][0].get("waivers", [])

    def weakenings(self, *waivers):
        found = self.json("import", PROJECT, self.rules(orders(*waivers), lookups=LOOKUPS))["differences"]
        return [each["object"] for each in found if each["weakening"]]

    def test_what_cannot_be_waived_is_refused(self):
        self.write("in.csv", "id,state,qty\n1,Open,1\n")
        refusals = [({"rule": code}, code) for code in (
            "type:qty", "unique:qty", "reference:qty", "key:duplicate", "structure:extra_cells", "required:id",
            "headers", "once", "mass_delete", "row_count", "smal", "lookup:qty")]
        refusals += [({"reason": " "}, "needs a reason"), ({"until": "2026-02-30"}, "not a day"),
                     ({"key": []}, "or both"), ({"key": ["1", "2"]}, "one part for each"),
                     ({"rule": "whole", "value": "13"}, "names no column"), ({"code": "small"}, "same code")]
        for change, saying in refusals:
            with self.subTest(change):
                self.refused("check", self.rules(orders(BY_ROW | change), lookups=LOOKUPS), "in.csv", saying=saying)

    def test_only_more_cover_is_a_weakening_and_all_is_audited(self):
        self.project(orders(), lookups=LOOKUPS)
        self.assertEqual(self.weakenings(BY_VALUE), ["t.held"])
        self.assertEqual(self.weakenings(BY_VALUE | {"reason": "Other words", "until": "2998-01-01"}), [])
        self.assertEqual(self.weakenings(BY_VALUE), ["t.held"])
        self.assertEqual(self.weakenings(BY_VALUE | {"key": ["1"]}), [])
        self.assertEqual(self.weakenings(BY_VALUE | {"key": ["2"]}), ["t.held"])
        entries = [each for each in self.json("audit", PROJECT) if each["object_type"] == "waiver"]
        self.assertEqual(len(entries), 5)
        self.assertTrue(entries[0]["user"] and entries[0]["time"])

    def test_rows_stay_at_home_and_outlast_a_package(self):
        self.project(orders(BY_ROW, BY_VALUE), lookups=LOOKUPS)
        done = self.cli("export", PROJECT, "all.lgpkg")
        self.assertIn("names a row", done.stdout + done.stderr)
        self.cli("init", "other.loadgate")
        self.cli("import", "other.loadgate", "all.lgpkg")
        self.assertEqual(self.waivers("other.loadgate"), [BY_VALUE])
        self.cli("import", PROJECT, "all.lgpkg", "--prune")
        self.assertEqual(self.waivers(), [BY_ROW, BY_VALUE])

    def test_one_rule_travels_without_waivers_and_only_pruning_removes_them(self):
        self.project(orders(BY_ROW, BY_VALUE), lookups=LOOKUPS)
        self.cli("export", PROJECT, "one.json", "--rule", "t.small")
        self.assertNotIn("secret", self.text("one.json"))
        self.project(orders(), lookups=LOOKUPS)
        self.assertEqual(len(self.waivers()), 2)
        self.cli("import", PROJECT, "rules.json", "--prune")
        self.assertEqual(self.waivers(), [])

    def test_xml_holds_them_all(self):
        self.project(orders(BY_ROW, BY_VALUE, EMPTY), lookups=LOOKUPS)
        self.cli("export", PROJECT, "all.xml")
        self.cli("import", PROJECT, self.rules(orders(), lookups=LOOKUPS), "--prune")
        self.cli("import", PROJECT, "all.xml")
        self.assertEqual(self.waivers(), [BY_ROW, BY_VALUE, EMPTY])

    def test_compile_names_those_in_force(self):
        rules = self.rules(orders(BY_VALUE, BY_ROW | {"until": "2001-01-01"}), lookups=LOOKUPS)
        sql = self.cli("compile", rules, "--dialect", "sqlite", status=1).stdout
        self.assertIn("Left out: held", sql)
        self.assertNotIn("Left out: bulk", sql)

    def test_the_same_file_is_not_its_own_last_delivery(self):
        self.project(orders(), lookups=LOOKUPS)
        for name in ("a.csv", "b.csv"):
            self.write(name, "id,state,qty\n1,Held,1\n2,Open,2\n")
        for name in ("a.csv", "a.csv", "b.csv"):
            self.cli("run", PROJECT, name, status=1)
        self.assertEqual(self.sql("SELECT known FROM lg_findings ORDER BY job"), [[None], [None], [1]])


if __name__ == "__main__":
    main()
