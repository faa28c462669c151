"""The layout designer, and exporting with a layout that is saved."""

import json

import driver
from driver import GuiTest, containing, has_state

SALES = {"name": "sales", "key": ["id"], "columns": [
    {"name": "id"}, {"name": "supplier"}, {"name": "day", "type": "date"}, {"name": "fee", "type": "decimal"}]}
ROWS = "id,supplier,day,fee\n007,Zoë Ltd,2024-01-31,1234.5\n008,Acme,2024-02-01,3\n009,Łódź SA,2024-02-02,0.125\n"
COLUMNS = "Columns of the Upload"


class Layouts(GuiTest):
    def check(self, *layouts, **options):
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [SALES | {"layouts": list(layouts)}]})
        self.start(self.project, **options)
        self.find("Pages")
        self.drop_files(self.write("march.csv", ROWS))
        self.find(containing("3 rows"))

    def saved(self):
        self.cli("export", self.project, "saved.json")
        return json.loads((self.folder / "saved.json").read_text())["tables"][0].get("layouts", [])

    def column(self, header):
        return self.find(header, "list item", self.find(COLUMNS))

    def first_row_is(self, *cells):
        self.wait_equal(lambda: self.grid_rows("Upload Preview")[0], list(cells))

    def export_to(self, name):
        self.choose_file(self.folder / name)
        self.find(containing("Exported "))

    def test_a_layout_is_designed_exported_and_saved(self):
        self.check(size=(1024, 700))
        self.choose("Export", "Export for Upload…")
        self.first_row_is("007", "Zoë Ltd", "2024-01-31", "1234.5")
        self.fill("Name", "Ledger")
        self.drag_and_drop(self.column("fee"), self.column("id"))
        self.first_row_is("1234.5", "007", "Zoë Ltd", "2024-01-31")
        self.fill("Header", "Betrag")
        self.choose("Written Like", "1.234,56")
        self.fill("Decimals, If Fixed", "2")
        self.find("1 row has a value that does not fit.")
        self.screenshot("layout-misfit")
        self.click("Allow Rounding", "check box")
        self.find("3 rows will be written. 1 value is rounded or cut.")

        self.click(self.column("day"))
        self.key("alt+Up", "alt+Up")
        self.choose("Written Like", "31.01.2024")
        self.click(self.column("supplier"))
        self.key("Delete")
        self.click("Add Column")
        self.type("Mandant")
        self.fill("Value in Every Row", "001")
        self.first_row_is("1.234,50", "31.01.2024", "007", "001")
        self.assert_accessible()
        self.click("File", "page tab")
        self.choose("Separator", "Semicolon")
        self.choose("Quotes", "Around all text")
        self.choose("Line Ends", "Windows (CR LF)")
        self.choose("Encoding", "UTF-8 for Excel (with BOM)")
        self.click("Text", "page tab")
        self.screenshot("layout-file")
        self.assert_accessible()
        self.click("Export…")
        self.export_to("out.csv")
        self.assertEqual((self.folder / "out.csv").read_bytes().decode().split("\r\n"), [
            '\ufeff"Betrag";"day";"id";"Mandant"', '1.234,50;"31.01.2024";"007";"001"',
            '3,00;"01.02.2024";"008";"001"', '0,13;"02.02.2024";"009";"001"', ""])
        self.assertEqual([layout["name"] for layout in self.saved()], ["Ledger"])
        self.find("Export for Ledger…", "push button")
        self.screenshot("layout-button")

    def test_a_sample_shapes_it_and_what_does_not_fit_is_shown_first(self):
        self.check(dark=True)
        self.choose("Export", "Export for Upload…")
        self.click("Start from a Sample…")
        sample = "Datum;Supplier;Firma\r\n25.12.2023;Müller;7\r\n26.12.2023;Meier;7\r\n"
        self.choose_file(self.write("sample.csv", sample.encode("cp1252")))
        self.first_row_is("31.01.2024", "Zoë Ltd", "7")
        self.find(containing("“Firma” is taken to be always “7”."))
        self.screenshot("layout-sample")
        self.click("Save")
        self.click("Export for Upload…", "push button")
        self.find("1 row has a value that does not fit.")
        self.click("Findings", "page tab")
        self.wait_equal(lambda: [row[:2] for row in self.grid_rows("Values That Do Not Fit")], [["4", "Supplier"]])
        self.screenshot("layout-findings")
        self.click("Export the Other Rows…")
        self.export_to("out.csv")
        self.assertEqual((self.folder / "out.csv").read_bytes().decode("cp1252"),
                         "Datum;Supplier;Firma\r\n31.01.2024;Zoë Ltd;7\r\n01.02.2024;Acme;7\r\n")

    def test_the_extract_and_earlier_parts_are_safe(self):
        self.check({"name": "Bank", "max_rows": 2, "columns": [{"column": "id"}]})
        self.click("Export for Bank…")
        self.choose_file(self.folder / "march.csv")
        self.find(containing("would overwrite the extract"))
        self.key("Escape")
        self.assertEqual((self.folder / "march.csv").read_text(), ROWS)
        for number in (1, 2, 3):
            self.write(f"out.{number}.csv", "old")
        self.click("Export for Bank…")
        self.choose_file(self.folder / "out.csv")
        self.find("Replace the Earlier Parts?")
        self.assertEqual((self.folder / "out.1.csv").read_text(), "old")
        self.click("Replace")
        self.find("Exported 3 rows to “out.1.csv” and 1 more file")
        self.assertEqual([path.read_text() for path in sorted(self.folder.glob("out.*"))],
                         ["id\n007\n008\n", "id\n009\n"])

    def test_changed_rows_are_chosen_and_split(self):
        self.cli("init", self.project)
        self.configure({"format": 1, "tables": [SALES]})
        self.cli("run", self.project, self.write("old.csv", ROWS.replace("Acme", "Apex").rsplit("009")[0]),
                 "--mode", "save_changes")
        self.start(self.project)
        self.find("Pages")
        self.drop_files(self.write("march.csv", ROWS))
        self.find(containing("3 rows"))
        self.choose("Export", "Export for Upload…")
        self.click("File")
        self.choose("Rows", "Added and updated rows")
        self.fill("Split After This Many Rows", "1")
        self.find("2 rows will be written. That makes 2 files.")
        self.click("Export…")
        self.export_to("out.csv")
        self.assertEqual([path.read_text().splitlines()[1:] for path in sorted(self.folder.glob("out.*"))],
                         [["008,Acme,2024-02-01,3"], ["009,Łódź SA,2024-02-02,0.125"]])

    def test_a_job_exports_its_file_unless_that_has_changed(self):
        def export_job():
            self.go("Jobs")
            self.click("Job 1 · sales (march.csv)")
            self.choose("Export", "Export for Upload…")

        self.cli("init", self.project)
        layout = {"name": "Bank", "columns": [{"column": "id"}]}
        self.configure({"format": 1, "tables": [SALES | {"layouts": [layout]}]})
        self.cli("run", self.project, self.write("march.csv", ROWS), "--mode", "save_changes")
        self.start(self.project)
        export_job()
        self.export_to("out.csv")
        self.assertEqual((self.folder / "out.csv").read_text(), "id\n007\n008\n009\n")
        self.write("march.csv", ROWS.replace("Acme", "Apex Ltd"))
        export_job()
        self.find("Not exported: the file has changed since that job")

    def test_layouts_are_edited_and_deleted(self):
        self.check(*({"name": name, "columns": [{"column": "id"}]} for name in ("Bank", "Tax")))
        self.choose("Export", "Edit the Layout “Tax”…")
        self.fill("Name", "Bank")
        self.find("There is a layout “Bank” already. Choose another name.")
        self.assertFalse(has_state(self.find("Save", "push button"), "sensitive"))
        self.key("Escape")
        self.click("Discard")
        self.choose("Export", "Edit the Layout “Bank”…")
        self.click("Delete Layout…")
        self.click("Delete")
        self.find("Export for Tax…", "push button")
        self.assertEqual([layout["name"] for layout in self.saved()], ["Tax"])

    def test_a_first_look_keeps_its_layout_in_the_project(self):
        self.start(self.write("march.csv", ROWS))
        self.click("Check")
        self.choose("Export", "Export for Upload…")
        self.click("File", "page tab")
        self.choose("Kind of File", "Workbook (XLSX)")
        self.click("Export…")
        self.export_to("out.xlsx")
        self.assertEqual(len(json.loads(self.cli("read", "out.xlsx", "--json"))["rows"]), 3)
        self.click("Save as Project…")
        self.choose_file(self.project)
        self.find("Pages")
        self.assertEqual([layout["file"] for layout in self.saved()], ["workbook"])


if __name__ == "__main__":
    driver.main()
