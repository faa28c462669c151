"""The Output Files page."""

import zipfile

import driver
from sample_project import HEADER, NEXT_DAY, STORED, SampleProjectTest

GRID = "Rows of the File"


class OutputsTest(SampleProjectTest):
    def test_without_files(self):
        self.open_page("Output Files")
        self.find("No Output Files Yet")
        self.click("Go to Sources")
        self.wait_gone("No Output Files Yet")

    def test_browse_and_save_a_copy(self):
        self.load(STORED)
        self.load(NEXT_DAY)
        self.load(HEADER + "1,11,Active,\n2,20,Active,\n4,40,Active,\n", "--strategy", "replace")
        (self.folder / "outbound/torn.zip").write_bytes(b"PK\x03\x04 and no more")
        self.open_page("Output Files")

        self.click("Job 4 · crm")
        self.wait_equal(lambda: [row[1:3] for row in self.grid_rows(GRID)],
                        [["1", "11"], ["4", "40"]])
        self.assert_accessible()
        self.choose("File in the Zip", "member.deleted.csv")
        self.wait_equal(lambda: [row[1] for row in self.grid_rows(GRID)], ["3"])
        self.click("Save a Copy")
        self.choose_file(self.folder / "copy.zip")
        self.find("Exported “copy.zip”")
        original, = self.folder.glob("outbound/data_load_simulation/*-job4.zip")
        self.assertEqual((self.folder / "copy.zip").read_bytes(), original.read_bytes())

        self.click("Save a Copy")
        self.choose_file(self.project)
        self.find("Could Not Export")
        self.click("Close", within=self.find("Could Not Export").window)
        self.assertEqual(self.project.read_bytes()[:6], b"SQLite")

        self.click(self.find_all("Job 3 · crm", "list item")[1])
        self.wait_equal(lambda: [row[6] for row in self.grid_rows(GRID)], ["Too many leavers"] * 2)
        self.click("Job 2 · crm")
        self.find("This Zip Is Empty")
        self.click("torn.zip")
        self.find("The File Was Not Read")
        self.quit()

    def test_the_apostrophe_against_formulas_is_no_data(self):
        towns = ["+1-617-555", "'s-Hertogenbosch", "'+1-617-555", "'007", "=1+1", "-3"]
        self.write("clinics.csv", "code,post town\n"
                   + "".join(f"c{n},{town}\n" for n, town in enumerate(towns)))
        self.cli("run", self.project, "--source", "map", "--mode", "simulation_mode")
        self.open_page("Output Files")
        self.wait_equal(lambda: [row[2] for row in self.grid_rows(GRID)], towns)
        written, = self.folder.glob("outbound/data_load_simulation/*-job2.zip")
        self.assertIn("c0,'+1-617-555\n", zipfile.Path(written, "clinic.csv").read_text("utf-8"))


driver.main()
