"""A template goes out, and an edited one comes back."""

import driver
import openpyxl
from driver import containing
from sample_project import SampleProjectTest


class TemplateTest(SampleProjectTest):
    def test_export_edit_and_import(self):
        path = self.folder / "template.xlsx"
        self.open_page("Packages")
        self.click("Export")
        self.choose("Format", "Excel Template for a Supplier")
        self.click("Export…")
        self.choose_file(path)
        self.find("Some Things Were Left Out")
        self.click("Close", "push button", within=self.windows()[-1])

        book = openpyxl.load_workbook(path)
        book["Columns (Loadgate)"].append(["member", "nickname", None, None, "varchar(20)", "perhaps"])
        book.save(path)
        self.click("Import")
        self.click("Choose File…")
        self.choose_file(path)
        self.find(containing("“perhaps” was not understood"))
        self.click("Import Ticked")
        self.find(containing("Imported."))
        self.assertEqual(self.sql("SELECT count(nickname) FROM member"), [(0,)])
        self.quit()


driver.main()
