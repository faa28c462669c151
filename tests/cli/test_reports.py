"""report, with its files read by other programs' parsers."""

import json
from xml.etree import ElementTree

import openpyxl

import support
from support import CLEAN, FAULTY, PEOPLE, PROJECT, TEAMS

ODD = "ID,Name,Age\n1,Ada,37\n007,Bo,=1+1\n3,,<script>x</script>\n4,Di,9\n"


class ReportsTest(support.CliTest):
    def setUp(self):
        super().setUp()
        self.project()
        self.load(CLEAN, "save_changes")
        self.job = self.load(ODD, "simulation_mode", "--strategy", "replace", "--findings", "live.jsonl", status=1)["job"]

    def report(self, name, *flags):
        self.assertEqual(self.json("report", PROJECT, self.job, name, *flags), {"file": name})
        return self.folder / name

    def test_history_gives_the_findings_of_the_run(self):
        self.assertEqual(self.report("r.jsonl").read_text(), self.text("live.jsonl"))
        self.assertEqual([json.loads(line)["row"] for line in self.text("r.jsonl").splitlines()], [3, 4, 4])

    def test_csv(self):
        header, first, *_ = self.csv(self.report("r.csv"))
        self.assertEqual(dict(zip(header, first))["value"], "'=1+1")

    def test_junit(self):
        root = ElementTree.parse(self.report("r.xml")).getroot()
        self.assertEqual({case.get("name") for case in root.iterfind(".//testcase[failure]")}, {"type:age", "required:name"})
        self.assertEqual((root.get("failures"), root.get("tests")), ("2", str(len(root.findall(".//testcase")))))

    def test_html_needs_no_other_file(self):
        page = self.report("r.html").read_text(encoding="utf-8")
        self.assert_in_order(page, "2 of 4 rows would be rejected", "Findings by tag", "&lt;script&gt;", "Changes by transition")
        self.assertNotRegex(page, r"<script|<link|<img|url\(|@import")

    def test_workbook(self):
        book = openpyxl.load_workbook(self.report("r.xlsx"))
        self.assertEqual(book.sheetnames, ["Summary", "Findings", "Counts", "Transitions", "Changes"])
        self.assertEqual(book["Summary"]["A1"].value, "2 of 4 rows would be rejected.")
        findings = book["Findings"]
        self.assertEqual((findings.freeze_panes, findings.auto_filter.ref), ("A2", "A1:L4"))
        self.assertEqual(list(findings.values)[1][:7], ("people", 3, 3, "007", "type:age", "age", "=1+1"))
        self.assertEqual(findings["G2"].data_type, "s")
        self.assertIn(("type:age", 2), [(row[2], row[5]) for row in book["Counts"].values])
        self.assertEqual(list(book["Transitions"].values)[1], ("people", "age", "36", "37", 1))
        self.assertCountEqual([row[1:6] for row in book["Changes"].values][1:], [
            ("1", "Updated", "age", 36, 37), ("4", "Added", None, None, None), ("2", "Deleted", None, None, None)])

    def test_the_suppliers_workbook_loads_once_mended(self):
        book = openpyxl.load_workbook(self.report("back.xlsx", "--supplier"))
        sheet = book["people"]
        self.assertEqual([row[:3] for row in sheet.values],
                         [("ID", "Name", "Age"), ("007", "Bo", "=1+1"), ("3", None, "<script>x</script>")])
        self.assertEqual([cell.coordinate for row in sheet["A2:E3"] for cell in row if cell.fill.fill_type], ["C2", "B3", "C3"])
        self.assertRegex(sheet["E3"].value, "Name is required.* Age: |Age: .* Name is required")
        sheet["C2"], sheet["B3"], sheet["C3"] = 2, "Cy", "50"
        book.save(self.folder / "back.xlsx")
        rules = self.json("run", PROJECT, "back.xlsx", "--mode", "save_changes")["tables"]["people"]["rules"]
        self.assertNotIn("violated", [rule["status"] for rule in rules.values()])
        self.assertEqual(self.sql("SELECT * FROM people WHERE id IN ('007', '3') ORDER BY id"), [["007", "Bo", 2], ["3", "Cy", 50]])

    def test_a_workbooks_numbers_and_texts_come_back_with_the_same_values(self):
        self.project(PEOPLE | {"columns": [{"name": "kg", "type": "decimal", "decimal_mark": ","}]})
        book = openpyxl.Workbook()
        for row in (["id", "name", "age", "kg"], ["8", "Ed", 1, 1], ["9", None, 1, 1.234], ["10", None, 1, "1.234"]):
            book.active.append(row)
        book.save(self.folder / "in.xlsx")
        self.job = self.json("run", PROJECT, "in.xlsx", status=1)["job"]
        book = openpyxl.load_workbook(self.report("back.xlsx", "--supplier"))
        book["people"]["B2"] = book["people"]["B3"] = "Flo"
        book.save(self.folder / "mended.xlsx")
        self.json("run", PROJECT, "mended.xlsx", "--mode", "save_changes")
        self.assertEqual(self.json("sql", PROJECT, "SELECT kg FROM people WHERE name = 'Flo'")["rows"], [[1.234], [1234]])

    def test_the_suppliers_table_is_named_if_several_have_rejects(self):
        self.project(TEAMS)
        self.job = self.json("run", PROJECT, "people=" + self.write("in.csv", FAULTY), "teams=-",
                             input="id,size\n1,big\n", status=1)["job"]
        self.refused("report", PROJECT, self.job, "back.xlsx", "--supplier", saying="--table")
        self.assertEqual(openpyxl.load_workbook(self.report("back.xlsx", "--supplier", "--table", "teams"))["teams"]["B2"].value, "big")

    def test_refusals(self):
        self.refused("report", PROJECT, 99, "r.csv", saying="99")
        self.refused("report", PROJECT, self.job, "r.pdf", saying=".html")
        self.refused("report", PROJECT, self.job, "in.csv", saying="overwrite")
        self.refused("report", PROJECT, self.job, "r.csv", "--supplier", saying=".xlsx")
        self.refused("report", PROJECT, self.job, "r.csv", "--table", "people", saying="--supplier")

    def test_a_pruned_job_is_not_reported_as_clean(self):
        self.project(settings={"keep_jobs": 1})
        self.load(CLEAN, "test_mode")
        self.refused("report", PROJECT, self.job, "r.csv", saying="pruned")


class RelatedReportsTest(support.CliTest):
    def test_derived_and_downloaded_rows_are_counted(self):
        self.cli("init", PROJECT, "--example")
        shown = self.cli("run", PROJECT, "--source", "newcomers", status=1).stdout
        self.assert_in_order(shown, "4 additions or updates follow from related rows. 2 rows are downloaded.",
                             "organisation", "downloaded: 2", "department", "derived additions: 4")
        for name in "r.html", "r.xlsx":
            self.cli("report", PROJECT, 3, name)
        self.assert_in_order(self.text("r.html"), "Downloaded</dt><dd>2<", "Derived additions</dt><dd>4<")
        summary = openpyxl.load_workbook(self.folder / "r.xlsx").worksheets[0]
        rows = {row[0]: row for row in summary.values if row[8] is not None}
        self.assertEqual([rows[name][8:] for name in ("Table", "organisation", "department")],
                         [("Derived additions", "Derived updates", "Downloaded"), (0, 0, 2), (4, 0, 0)])


support.main()
