"""read and suggest, and the read settings as flags."""

import json
import zipfile

import openpyxl

import support
from support import CLEAN

ROWS = [["1", "Ada", "36"], ["2", "Bo", "7"]]


class DoubtfulRowsTest(support.CliTest):
    def start_with(self, content, columns, transforms=(), **rest):
        source = {"name": "s", "inputs": [{"table": "t", "file": "in.csv", "transforms": list(transforms)}]}
        self.project({"name": "t", "key": ["id"], "columns": [{"name": "id"}, *columns]}, sources=[source], **rest)
        self.save(content)

    def save(self, content, *flags, status=0):
        self.write("in.csv", content)
        return self.cli("run", support.PROJECT, "--source", "s", "--mode", "save_changes", "--json", *flags,
                        status=status).stdout

    def assert_kept_out(self, content, code, *flags, status=1):
        before = self.sql("SELECT * FROM t")
        self.assertIn(code, self.save(content, *flags, status=status))
        self.assertEqual(self.sql("SELECT * FROM t"), before)

    def test_a_line_of_a_cell_overwrites_and_deletes_no_row(self):
        self.start_with("id,v\n1,a\n2,b\n3,c\n12,Bolt\n", [{"name": "v"}])
        for cell in ("Preis\n12,50 EUR", "Preis\n12,EUR\nnetto", "Preis\n12,50 EUR\n13,20 EUR"):
            self.assert_kept_out(f'id,v\n2,b\n3,c\n1,"{cell}"\n', "structure:bad_quote")
        self.assert_kept_out('id,v\n2,b\n3,c\n1,"x\n12,Bolt 5"\n', "key:unreadable", "--strategy", "replace", status=3)

    def assert_cut_is_seen(self, header, **transform):
        self.start_with(f"id,{header}\n1,5\n2,12345\n", [{"name": "v", "type": "decimal"}],
                        [{"column": "v", "expression": f"{header} * 1.19", **transform}])
        self.assert_kept_out(f"id,{header}\n1,5\n2,123", "structure:cut_off")
        for whole in ("1,6\n2,12345", "1,7\n3,7", "1,7\n2,123\n"):
            self.save(f"id,{header}\n{whole}")

    def test_a_cut_behind_a_transform(self):
        self.assert_cut_is_seen("v")

    def test_a_cut_behind_a_transform_of_typed_values(self):
        self.assert_cut_is_seen("v", at="updated")

    def test_a_cut_in_a_field_that_only_a_transform_reads(self):
        self.assert_cut_is_seen("net", at="raw")

    def test_a_cut_in_a_computed_key(self):
        self.start_with("v,id\na,5\nb,123\n", [{"name": "v"}], [{"column": "id", "expression": "id || '-x'"}])
        self.assert_kept_out("v,id\na,5\nb,12", "structure:cut_off")
        self.save("v,id\na,5\nc,12")

    def test_a_cut_behind_a_code_map(self):
        codes = {"1": "one", "12": "twelve", "2": "two"}
        self.start_with("id,v\na,1\nb,12\n", [{"name": "v", "lookup": "l"}],
                        lookups=[{"name": "l", "values": list(codes.values()), "map": codes}])
        self.assert_kept_out("id,v\na,1\nb,1", "structure:cut_off")
        self.save("id,v\na,1\nb,2")


class ReadTest(support.CliTest):
    def rows(self, content, *flags):
        return self.json("read", self.write("in.csv", content), *flags)["rows"]

    def test_formats(self):
        name = self.write("in.csv", "id;name\n007;日本\n8;\n9;a,b\n")
        self.assertEqual(self.json("read", name),
                         {"columns": ["id", "name"], "rows": [["007", "日本"], ["8", None], ["9", "a,b"]]})
        self.assertEqual(self.cli("read", name, "--csv").stdout, 'id,name\n007,日本\n8,\n9,"a,b"\n')
        self.assertEqual(self.cli("read", name).stdout, "id   name\n───  ────\n007  日本\n8\n9    a,b\n")
        self.refused("read", name, "--csv", "--json", saying="not both")

    def test_a_long_file_is_printed_whole(self):
        name = self.write("in.csv", "id,name\n" + "".join(f"{i},some name\n" for i in range(70000)))
        self.assertEqual(self.cli("read", name).stdout.count("some name"), 70000)
        self.assertEqual(len(self.json("read", name)["rows"]), 70000)

    def test_an_empty_file(self):
        self.assertEqual(self.json("read", self.write("in.csv", "")), {"columns": [], "rows": []})

    def test_standard_input_and_rows(self):
        self.assertEqual(self.json("read", "-", "--rows", 1, input=CLEAN)["rows"], ROWS[:1])
        self.refused("read", "-", "--rows", "0", saying="--rows takes a whole number")

    def test_broken_rows_are_reported_and_left_out(self):
        done = self.cli("read", self.write("in.csv", CLEAN + "3,Cy,50,x\n"), "--json", status=1)
        self.assertEqual(json.loads(done.stdout)["rows"], ROWS)
        self.assertIn("in.csv:4: ", done.stderr)

    def test_a_row_of_totals_is_no_record(self):
        self.assertEqual(self.rows(CLEAN + "Total,,43\n"), ROWS)
        suggested = self.cli("suggest", "in.csv")
        self.assertIn("agrees", suggested.stderr)
        self.assertIn("All 2 rows would be accepted. 1 row of totals agrees.",
                      self.cli("check", self.write("rules.json", suggested.stdout), "in.csv").stdout)
        self.assertIn("as 44, but the rows add up to 43",
                      self.cli("read", self.write("in.csv", CLEAN + "Total,,44\n"), status=1).stderr)

    def test_a_suggested_table_reads_its_own_odd_file(self):
        for content in ("id,n,N\n1,5,6\n2,7,8\n", "1,nut,5\n2,pin,6\n", "id\tn\nr1\tA\t5\nr2\tB\t6\n",
                        "id,Q1,,Q2,\n,plan,real,plan,real\na,1,2,3,4\nb,5,6,7,8\n",
                        "id,n\n1,5\n2,6\n\nland,city,kg\nDE,Bonn,2\nFR,Pau,3\n"):
            with self.subTest(content):
                self.write("rules.json", self.cli("suggest", self.write("in.csv", content)).stdout)
                result = json.loads(self.cli("check", "rules.json", "in.csv", "--json").stdout)
                self.assertEqual(result["tables"]["in"]["rows"]["accepted"], 2)

    def test_read_flags(self):
        self.assertEqual(self.rows("a\nZoë\n".encode("cp1252"), "--encoding", "windows-1252"), [["Zoë"]])
        self.assertEqual(self.rows("a,b\tc\n1,2\t3\n", "--separator", "tab"), [["1,2", "3"]])
        self.assertEqual(self.rows("a,b\n'1,5',2\n", "--quote", "'"), [["1,5", "2"]])
        self.assertEqual(self.rows(CLEAN, "--header-row", 2), ROWS[1:])
        self.assertEqual(len(self.rows(CLEAN, "--header-row", 0)), 3)
        self.assertEqual(self.rows(CLEAN, "--footer-rows", 1), ROWS[:1])
        self.assertEqual(self.rows("a,b\n x ,y\n", "--verbatim"), [[" x ", "y"]])
        self.assertEqual(self.rows("a,b,c\nNA,-,x\n", "--null", "NA", "--null", "-"), [[None, None, "x"]])
        self.refused("read", "in.csv", "--header-row", "first", saying="--header-row")

    def test_sheet(self):
        book = openpyxl.Workbook()
        for row in (["id"], ["second"]):
            (book["Two"] if "Two" in book else book.create_sheet("Two")).append(row)
        book.active.append(["other"])
        book.save(self.folder / "in.xlsx")
        self.assertEqual(self.json("read", "in.xlsx", "--sheet", "Two")["rows"], [["second"]])

    def test_member_of_a_zip(self):
        with zipfile.ZipFile(self.folder / "in.zip", "w") as archive:
            archive.writestr("people.csv", CLEAN)
            archive.writestr("teams.csv", "id\n1\n")
        self.refused("read", "in.zip", saying="people.csv, teams.csv")
        self.assertEqual(self.json("read", "in.zip", "--member", "people.csv")["rows"], ROWS)
        self.assertEqual(self.json("suggest", "in.zip", "--member", "people.csv")["tables"][0]["name"], "people")
        self.refused("read", self.write("in.csv", CLEAN), "--member", "x", saying="not a zip")

    def test_suggested_rules_pass_their_file(self):
        name = self.write("staff.csv", "no,age\n" + "".join(f"S{i},{i % 40 or 'NA'}\n" for i in range(200)))
        text = self.cli("suggest", name, "--table", "crew", "--null", "NA", "--threads", 1).stdout
        table, = json.loads(text)["tables"]
        self.assertEqual((table["name"], table["columns"][1]["type"]), ("crew", "integer"))
        self.cli("check", self.write("rules.json", text), name)

    def test_profile_lists_oddities_and_columns(self):
        rows = [f"S{i},Roads,{'' if i == 30 else i % 9}\n" for i in range(200)]
        rows[9] = "S9,Raods,1\n"
        name = self.write("in.csv", "no,team,size\n" + "".join(rows))
        profile = self.json("profile", name)
        self.assertEqual((profile["rows"], [c["type"] for c in profile["columns"]]), (200, ["text", "text", "integer"]))
        self.assertEqual([(o["kind"], o["column"], o["count"], o["rows"]) for o in profile["oddities"]],
                         [("near_copies", "team", 1, [11]), ("blanks", "size", 1, [32])])
        self.assert_in_order(self.cli("profile", name).stdout, "2 oddities, in 2 of 200 rows", "“Raods” for “Roads”",
                             "Row 11", "Whole number", "0 to 8")
        self.assertIn("2 oddities", self.cli("suggest", name).stderr)
        self.assertIn("Nothing odd", self.cli("profile", self.write("clean.csv", CLEAN)).stdout)

    def test_suggest_warns_of_two_readings(self):
        name = self.write("in.csv", "id,day\n" + "".join(f"{i},03/04/2024\n" for i in range(50)))
        self.assert_in_order(self.cli("suggest", name).stderr, "“day”", "03/04/2024", "format")


support.main()
