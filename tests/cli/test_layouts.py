"""--layout: the file that a target system wants, and the values that do not fit it."""

import datetime
import json

import openpyxl
from support import PROJECT, CliTest, main

COLUMNS = [{"name": "id"}, {"name": "name"}, {"name": "fee", "type": "decimal"},
           {"name": "day", "type": "date"}, {"name": "at", "type": "datetime"},
           {"name": "paid", "type": "boolean"}]
ID = {"column": "id"}


def sales(*columns, table="sales", **layout):
    return {"name": table, "key": ["id"], "columns": COLUMNS,
            "layouts": [{"name": "erp", "columns": list(columns), **layout}]}


def numbered(count):
    return "id\n" + "".join(f"{n}\n" for n in range(count))


class Layouts(CliTest):
    def export(self, table, rows, *flags, out="out.csv", status=0):
        return self.json("check", self.rules(table), self.write("in.csv", rows), "--layout", "erp",
                         "--accepted", out, "--findings", "found.jsonl", *flags, status=status)

    def findings(self):
        return [(found["rule"], found["row"]) for found in map(json.loads, self.text("found.jsonl").splitlines())
                if not found["rule"].startswith("structure:")]

    def written(self, name="out.csv"):
        return (self.folder / name).read_bytes()

    def outputs(self):
        return sorted(path.name for path in self.folder.iterdir() if path.name.startswith(("out", ".")))

    def test_values_are_written_as_the_layout_says(self):
        self.export(sales({"header": "Fee", "column": "fee", "decimals": 2, "decimal_mark": ",", "thousands_mark": "."},
                          {"column": "day", "format": "%d.%m.%Y"}, {"header": "Firm", "value": "001"},
                          {"column": "paid", "true_text": "Y", "false_text": "N"}, {"column": "name"},
                          separator=";", line_end="crlf", encoding="windows-1252"),
                    'id,name,fee,day,paid\n1,"Zoë; ""Z""",-1234567.5,2024-01-31,yes\n2,,,,no\n')
        self.assertEqual(self.written().decode("cp1252"),
                         'Fee;day;Firm;paid;name\r\n-1.234.567,50;31.01.2024;001;Y;"Zoë; ""Z"""\r\n;;001;N;\r\n')

    def test_quotes_marks_and_headers(self):
        for layout, expected in [({"quoting": "all"}, b'"id","fee","name"\n"a","1",""\n'),
                                 ({"quoting": "text", "headers": False}, b'"a",1,\n'),
                                 ({"separator": "tab", "bom": True, "headers": False}, b"\xef\xbb\xbfa\t1\t\n"),
                                 ({"encoding": "UTF-16BE", "bom": True, "headers": False},
                                  "\ufeffa,1,\n".encode("utf-16-be")),
                                 ({"encoding": "UTF-16", "bom": True, "headers": False}, "a,1,\n".encode("utf-16"))]:
            with self.subTest(layout):
                self.export(sales(ID, {"column": "fee"}, {"column": "name"}, **layout), "id,fee,name\na,1,\n")
                self.assertEqual(self.written(), expected)

    def test_what_cannot_be_written_exactly_rejects_its_row(self):
        for column, layout, good, bad in [
                ({"column": "fee", "decimals": 2}, {}, "1.50", "1.005"),
                ({"column": "name", "max_length": 3}, {}, "Zoë", "Zoës"),
                ({"column": "name"}, {"encoding": "ISO-8859-1"}, "Zoë", "Łódź"),
                ({"column": "name"}, {"quoting": "none", "separator": "|"}, "a", "a|b"),
                ({"column": "day", "format": "%d/%m/%y"}, {}, "2024-01-31", "1924-01-31"),
                ({"column": "at", "format": "%Y-%m-%d %H:%M"}, {}, "2024-01-31T17:30:00", "2024-01-31T17:30:45"),
                ({"column": "at", "format": "%F %T"}, {}, "2024-01-31T17:30:45", "2024-01-31T17:30:45.5")]:
            with self.subTest(bad):
                name = column["column"]
                self.export(sales(ID, column, **layout), f"id,{name}\n1,{good}\n2,{bad}\n", "--now", "2025-01-01",
                            status=1)
                self.assertEqual(self.findings(), [(f"layout:{name}", 3)])
                self.assertEqual(self.written().count(b"\n"), 2)

    def test_shortening_that_is_allowed_is_a_warning(self):
        self.export(sales({"column": "fee", "decimals": 1, "shorten": True},
                          {"column": "name", "max_length": 2, "shorten": True}, headers=False),
                    "id,fee,name\n1,99.95,Zoë\n2,-0.04,a\n3,-0.05,b\n4,10,c\n")
        self.assertEqual(self.text("out.csv"), "100.0,Zo\n0.0,a\n-0.1,b\n10.0,c\n")
        self.assertEqual(sorted(self.findings()),
                         [*(("shortened:fee", row) for row in (2, 3, 4)), ("shortened:name", 2)])

    def test_times_go_out_in_the_zone_that_they_came_in(self):
        table = sales({"column": "at", "format": "%F %H:%M"}, {"header": "UTC", "column": "at"}, headers=False)
        self.export(table | {"read": {"time_zone": "Europe/Berlin"}}, "id,at\n1,2024-07-01 00:30\n")
        self.assertEqual(self.text("out.csv"), "2024-07-01 00:30,2024-06-30T22:30:00Z\n")

    def test_a_workbook_has_typed_cells(self):
        table = sales(ID, {"column": "fee", "decimals": 2}, {"column": "day"}, {"column": "name"}, file="workbook")
        self.export(table, "id,fee,day,name\n007,1.5,2024-01-31,=1+1\n", out="out.xlsx")
        sheet = openpyxl.load_workbook(self.folder / "out.xlsx").active
        self.assertEqual(list(sheet.values), [("id", "fee", "day", "name"),
                                              ("007", 1.5, datetime.datetime(2024, 1, 31), "=1+1")])
        self.assertEqual(sheet["D2"].data_type, "s")
        self.refused("check", self.rules(table), "in.csv", "--layout", "erp", "--accepted", "out.csv", saying=".xlsx")

    def test_each_choice_of_rows(self):
        table = sales(ID)
        table["layouts"] = [{"name": rows, "rows": rows, "headers": False, "columns": [ID]}
                            for rows in ("accepted", "changed", "added", "updated", "deleted")]
        self.project(table)
        self.load("id,fee\na,1\nb,1\nc,1\n", "save_changes")
        keys = {"accepted": "abd", "changed": "bd", "added": "d", "updated": "b", "deleted": "c"}
        for rows, expected in keys.items():
            self.cli("check", PROJECT, self.write("in.csv", "id,fee\na,1\nb,2\nd,1\n"), "--strategy", "replace",
                     "--layout", rows, "--accepted", "out.csv")
            self.assertEqual(self.text("out.csv").replace("\n", ""), expected, rows)

    def test_a_column_that_did_not_come_is_not_written_empty(self):
        self.project(sales(ID, {"column": "fee"}))
        self.load("id,fee\na,1\n", "save_changes")
        done = self.cli("check", PROJECT, self.write("in.csv", "id\na\n"), "--layout", "erp", "--accepted", "out.csv",
                        status=2)
        self.assertIn("could erase", done.stderr)
        self.assertEqual(self.outputs(), [])

    def test_no_stale_part_is_left(self):
        self.write("out.2024.csv", "mine")
        self.export(sales(ID, max_rows=2), numbered(5))
        self.assertEqual(self.outputs(), ["out.1.csv", "out.2.csv", "out.2024.csv", "out.3.csv"])
        self.export(sales(ID, max_rows=2), numbered(2))
        self.assertEqual((self.outputs(), self.text("out.1.csv")), (["out.1.csv", "out.2024.csv"], "id\n0\n1\n"))
        self.export(sales(ID, max_rows=2), "name\nno key\n", status=3)
        self.assertEqual(self.outputs(), ["out.2024.csv"])

    def test_a_part_never_replaces_the_extract(self):
        for name in ("out.1.csv", "out.3.csv"):
            self.cli("check", self.rules(sales(ID, max_rows=1)), self.write(name, numbered(3)), "--layout", "erp",
                     "--accepted", "out.csv", status=2)
            self.assertEqual((self.outputs(), self.text(name)), ([name], numbered(3)))
            (self.folder / name).unlink()

    def test_several_tables_have_a_file_each(self):
        self.write("in.csv", numbered(1))
        self.cli("check", self.rules(sales(ID, max_rows=9), sales(ID, table="other")), "sales=in.csv", "other=in.csv",
                 "--layout", "erp", "--accepted", "out.csv")
        self.assertEqual(self.outputs(), ["out.other.csv", "out.sales.1.csv"])

    def test_a_layout_that_cannot_work_is_refused(self):
        self.write("in.csv", numbered(1))
        for table, words in [(sales({"column": "nope"}), "nope"), (sales(), "at least one column"),
                             (sales({"column": "id", "decimals": 2}), "decimals"),
                             (sales({"column": "id", "value": "x"}), "value"),
                             (sales({"column": "day", "format": "%d.%m."}), "no year"),
                             (sales(ID, separator="||"), "separator"), (sales(ID, encoding="klingon"), "klingon"),
                             (sales({"header": "€", "column": "id"}, encoding="ASCII"), "€"),
                             (sales(ID, max_rows=0), "max_rows"), (sales(ID, name="other"), "one of: other")]:
            with self.subTest(words):
                self.refused("check", self.rules(table), "in.csv", "--layout", "erp", saying=words)

    def test_layouts_are_merged_packed_and_audited(self):
        self.project(sales({"header": " Nr ", "column": "id"}, {"value": "001"}, separator="\t"))
        self.cli("import", PROJECT, self.rules(sales(ID, name="bank")))
        self.assertEqual([entry["object"] for entry in self.json("audit", PROJECT) if entry["object_type"] == "layout"],
                         ["sales.erp", "sales.bank"])
        self.cli("export", PROJECT, "all.lgpkg")
        self.cli("check", "all.lgpkg", self.write("in.csv", numbered(1)), "--layout", "erp", "--accepted", "out.csv")
        self.assertEqual(self.text("out.csv"), " Nr \t\n0\t001\n")


if __name__ == "__main__":
    main()
