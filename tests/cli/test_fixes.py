"""Fixes: what each kind does, which rows they hold for, and how they travel."""

import json
import zipfile

import openpyxl

import support
from support import PROJECT

SPELT = {"code": "spelt", "kind": "value", "column": "v", "from": ["opn"], "to": "Open"}
ONE_ROW = {"code": "one", "kind": "value", "column": "v", "key": ["secret"], "from": ["x"], "to": "y"}


def table(*fixes, key=("id",), id_type="text", **column):
    return {"name": "t", "key": list(key), "columns": [{"name": "id", "type": id_type}, {"name": "v", **column}],
            "fixes": [{"code": f"f{n}", "column": "v", **fix} for n, fix in enumerate(fixes)]}


def value(old, new, **rest):
    return {"kind": "value", "from": [old], "to": new, **rest}


class FixesTest(support.CliTest):
    def check(self, configured, content, *flags, status=0):
        result = self.json("check", self.rules(configured), self.write("in.csv", content), "--accepted", "out.csv",
                           *flags, status=status)
        return result["tables"]["t"]

    def assert_fixes(self, fixes, pairs, **column):
        self.check(table(*fixes, **column), "id,v\n" + "".join(f"{n},{old}\n" for n, old in enumerate(pairs)))
        self.assertEqual([row[1] for row in self.csv("out.csv")[1:]], list(pairs.values()))

    def exported(self, name="now.json"):
        self.cli("export", PROJECT, name)
        return json.loads(self.text(name))["tables"][0]["fixes"]

    def test_each_kind(self):
        self.assert_fixes([value("a", "b"), value("", "none"), value("n/a", None)],
                          {"a": "b", " a ": "b", "A": "A", "aa": "aa", "": "none", "n/a": ""})
        self.assert_fixes([{"kind": "replace", "from": "pcs"}],
                          {"5 pcs": "5", "pcs": "", "PCS": "PCS", "apcsbpcs": "ab"})
        self.assert_fixes([{"kind": "case", "to": "upper"}], {"élan ɐ": "ÉLAN Ɐ", "": ""})
        self.assert_fixes([{"kind": "case", "to": "lower"}], {"ÉLAN": "élan"})
        self.assert_fixes([{"kind": "case", "to": "title"}],
                          {"o'neil AND JOHN'S 2nd-hand": "O'Neil And John's 2nd-Hand"})
        self.assert_fixes([{"kind": "pad", "width": 5}],
                          {"417": "00417", "123456": "123456", "N/A": "N/A", "-1": "-1", "": ""})
        self.assert_fixes([{"kind": "fill", "to": "UK"}], {"": "UK", "-": "UK", "DE": "DE"}, nulls=["-"])

    def test_garbled_text_is_repaired_and_sound_text_is_not(self):
        def garble(text, encoding="cp1252"):
            return text.encode().decode(encoding)
        self.assert_fixes([{"kind": "repair"}], {
            garble("Café – £5"): "Café – £5", garble(garble("Müller")): "Müller", garble("Łódź", "latin-1"): "Łódź",
            "Zoë and " + garble("Zoë"): "Zoë and Zoë", "SÃO PAULO": "SÃO PAULO", "«café»": "«café»"})

    def test_each_works_on_what_the_earlier_ones_left(self):
        upper = {"kind": "case", "to": "upper"}
        self.assert_fixes([value("a", "b"), upper, value("B", "c"), value("a", "never")],
                          {"a": "c", "b": "c", "d": "D"})
        self.assert_fixes([value("b", "c"), value("a", "b")], {"a": "b", "b": "c"})
        self.assert_fixes([value("e\u0301", "x")], {"é": "x"})

    def test_counts_do_not_depend_on_threads_and_idle_fixes_are_named(self):
        content = "id,v\n" + "".join(f"{n},{'a' if n % 3 else 'z'}\n" for n in range(90000))
        for threads in ("1", "4"):
            found = self.check(table(value("a", "b"), value("q", "r"), value("z", "y", enabled=False)), content,
                               "--threads", threads)
            self.assertEqual(found["fixed"], {"f0": 60000, "f1": 0})
            self.assertIn("This fix found nothing to change: f1.", found["notes"])

    def test_a_second_pass_counts_once(self):
        found = self.check(table(value("?", "01/02/2024"), type="date"), "id,v\n1,?\n2,31/01/2024\n")
        self.assertEqual((found["fixed"], self.csv("out.csv")[1]), ({"f0": 1}, ["1", "2024-02-01"]))

    def test_a_key_names_its_row_in_any_spelling(self):
        self.check(table(value("x", "y", key=[7]), id_type="integer"), "id,v\n007,x\n8,x\n")
        self.assertEqual(self.csv("out.csv")[1:], [["7", "y"], ["8", "x"]])
        padded = table(value("x", "y", key=["007"]), value("w", "z", key=["8"]),
                       {"kind": "pad", "column": "id", "width": 3})
        self.check(padded, "id,v\n7,x\n8,w\n9,x\n")
        self.assertEqual(self.csv("out.csv")[1:], [["007", "y"], ["008", "z"], ["009", "x"]])

    def test_without_a_key_a_row_is_known_by_its_content(self):
        row = [{"column": "id", "value": "Ann"}, {"column": "v"}]
        self.check(table(value("", "1", row=row), key=[]), "v,id\n,Bob\n,Ann\n2,Ann\n")
        self.assertEqual(self.csv("out.csv")[1:], [["Bob", ""], ["Ann", "1"], ["Ann", "2"]])

    def test_a_missing_column_is_not_filled_over_stored_values(self):
        self.project(table({"kind": "fill", "to": "UK"}))
        self.load("id,v\n1,DE\n", "save_changes")
        self.load("id\n1\n", "save_changes", "--override", "columns_kept", "--reason", "Keys only")
        self.assertEqual(self.sql("SELECT v FROM t"), [["DE"]])

    def test_transforms_see_fixed_cells(self):
        for point in ("raw", "mapped"):
            transform = {"column": "v", "expression": "v || '!'", "at": point}
            self.project(table(SPELT),
                         sources=[{"name": "s",
                                   "inputs": [{"table": "t", "file": "in.csv", "transforms": [transform]}]}])
            self.write("in.csv", f"id,v\n{point},opn\n")
            self.cli("run", PROJECT, "--source", "s", "--mode", "save_changes")
            self.assertEqual(self.sql(f"SELECT v FROM t WHERE id = '{point}'"), [["Open!"]])

    def test_rows_as_sent_are_fixed_once_and_rejected_rows_are_not(self):
        rules = self.rules(table({"kind": "replace", "from": "St", "to": "Street"}, id_type="integer"))
        self.cli("check", rules, self.write("in.csv", 'ID;V\n1; High St \n2; "as it was" \nx;Low St\n'),
                 "--accepted", "out.csv", "--as-sent", "--rejected", "bad.csv", status=1)
        self.assertEqual(self.text("out.csv"), 'ID;V\n1;High Street\n2; "as it was" \n')
        self.assertEqual(self.text("bad.csv"), "ID;V\nx;Low St\n")
        self.cli("check", rules, "out.csv", "--accepted", "again.csv")
        self.assertEqual(self.csv("again.csv")[1], ["1", "High Street"])

    def test_a_workbooks_errors_stay_errors_and_its_numbers_numbers(self):
        book = openpyxl.Workbook()
        for row in (["id", "v"], ["a", "#N/A"], ["b", 1.5]):
            book.active.append(row)
        book.save(self.folder / "in.xlsx")
        found = self.json("check", self.rules(table({"kind": "case", "to": "lower"})), "in.xlsx", status=1)
        self.assertEqual(found["tables"]["t"]["rows"]["rejected"], 1)
        rules = self.rules(table(value("#N/A", None), value("1.5", "1.234"), type="decimal", decimal_mark=","))
        self.cli("check", rules, "in.xlsx", "--accepted", "out.csv")
        self.assertEqual([row[1] and float(row[1]) for row in self.csv("out.csv")[1:]], ["", 1.234])

    def test_what_is_wrong_with_a_fix_is_named(self):
        self.write("in.csv", "id,v\n")
        for configured, words in [
                (table(value("a", "b", column="w")), "“w”"), (table({"kind": "value", "to": "b"}), "“from”"),
                (table({"kind": "replace", "from": ""}), "“from”"),
                (table({"kind": "pad", "width": 10**6}), "at most 100"),
                (table({"kind": "fill"}), "“to”"), (table({"kind": "guess"}), "value, replace"),
                (table(value("a", "b", key=["1", "2"])), "each part of the key"), (table(SPELT, SPELT), "same code"),
                (table(value("a", "b", key=["1"]), key=[]), "has none")]:
            self.refused("check", self.rules(configured), "in.csv", saying=words)

    def test_they_come_back_from_json_and_xml(self):
        self.project(table(SPELT, ONE_ROW, {"kind": "replace", "from": " <", "to": " "},
                           {"kind": "case", "to": "title"},
                           {"kind": "pad", "width": 4, "enabled": False}, {"kind": "repair"},
                           {"kind": "fill", "to": "0"},
                           value("", "y", row=[{"column": "id", "value": "1"}, {"column": "v"}])))
        fixes = self.exported()
        for name in ("all.json", "all.xml"):
            self.cli("export", PROJECT, name)
            self.cli("init", f"{name}.loadgate")
            self.cli("import", f"{name}.loadgate", name)
            self.cli("export", f"{name}.loadgate", "back.json")
            self.assertEqual(json.loads(self.text("back.json"))["tables"][0]["fixes"], fixes)

    def test_those_that_name_a_row_stay_at_home(self):
        self.project(table(ONE_ROW, SPELT, value("x", "y", row=[{"column": "id", "value": "secret"}])))
        fixes = self.exported()
        done = self.cli("export", PROJECT, "all.lgpkg")
        self.assertIn("2 fixes of “t” name rows", done.stdout + done.stderr)
        with zipfile.ZipFile(self.folder / "all.lgpkg") as package:
            packed = package.read("configuration.json").decode()
        self.assertEqual(("secret" in packed, "opn" in packed), (False, True))
        self.cli("import", PROJECT, "all.lgpkg", "--prune")
        self.assertEqual(self.exported(), fixes)

    def test_an_import_merges_them_in_its_order_and_a_new_one_weakens(self):
        def changes(*fixes, flags=()):
            found = self.json("import", PROJECT, self.rules(table(*fixes)), *flags)["differences"]
            return [(change["object"], bool(change["weakening"]))
                    for change in found if change["before"] != change["after"]]
        a, b, c = (value(name, "x", code=name) for name in "abc")
        self.project(table(a, b))
        self.assertEqual(changes(c), [("t.c", True)])
        self.assertEqual(changes(c, a), [("t", False)])
        self.assertEqual([fix["code"] for fix in self.exported()], ["c", "b", "a"])
        self.assertEqual(changes({**a, "enabled": False}, c, flags=["--prune"]),
                         [("t", False), ("t.a", False), ("t.b", False)])
        self.assertIn("t.c", self.cli("audit", PROJECT, "--json").stdout)

    def test_compile_names_them_as_left_out(self):
        compiled = self.json("compile", self.rules(table(SPELT, required=True)), "--dialect", "sqlite", status=1)
        self.assertIn("spelt", json.dumps(compiled))


if __name__ == "__main__":
    support.main()
