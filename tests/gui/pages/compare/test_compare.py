"""Two files compared, with no project."""

import driver
from driver import containing


class CompareTest(driver.GuiTest):
    def test_suggested_key_swap_and_another_key(self):
        self.start(self.write("mon.csv", "id,name,fee\n1,Ann,1.50\n2,Bob,2\n3,Cy,2\n"),
                   self.write("tue.csv", "ID;Fee;Name\n1;1,5;Ann\n2;2;Rob\n3;2;Cy\n4;9;Di\n"))
        self.find("2 rows differ.")
        self.find("2 rows are the same in both.")
        self.find(containing("Bob → Rob"))
        self.assert_accessible()
        self.click("Swap the Files")
        self.find(containing("Rob → Bob"))

        self.click("Key Columns")
        first = self.find("ID", "check box")
        self.wait(lambda: driver.has_state(first, "focused"), "the list of columns")
        self.key("space")
        self.find("What Identifies a Row?")
        self.key("Tab", "Tab", "space")
        self.find("3 rows differ.")
        self.key("Escape")
        self.wait_gone("Fee", "check box")
        self.click("Swap the Files")
        self.find("name", "label", within=self.find("Key Columns", "push button"))
        self.find("3 rows differ.")
        self.quit()
        self.assertEqual(list(self.folder.rglob("*.loadgate")), [])

    def test_differences_totals_and_what_is_ignored_with_a_project_open(self):
        self.cli("init", self.project)
        self.start(self.project, size=(1024, 700))
        self.choose("Main Menu", "Compare Two Files…")
        self.choose_file(self.write("a.csv", "id,name,fee,seen\n10,Ann,100,a\n9,Bob,2.50,a\n2,Cy,3,a\n"))
        self.choose_file(self.write("b.csv", "id,name,fee,seen\n10,Ann,110,a\n9,Bob,2.49,a\n2,CY,3,b\n"))
        self.find("Total of fee: 105.5 → 115.49 (+9.99)")
        self.wait_equal(lambda: [(row[0], row[2]) for row in self.grid_rows("Changes")][1:],
                        [("9", "-0.01"), ("10", "10")])
        self.click("Differences to Ignore")
        self.click("Upper and Lower Case")
        self.click("seen", "check box")
        self.find("2 rows differ.")
        self.fill("Differences Up To", "0.01\n")
        self.find("1 row differs.")
        self.key("Escape")
        self.go("Tables")
        self.quit()

    def test_whole_rows_are_compared_without_a_key(self):
        self.start(self.write("a.csv", "v,w\na,x\na,x\na,x\n"), self.write("b.csv", "v,w\na,x\na,x\n"))
        self.click("Compare Whole Rows")
        self.find("1 row differs.")

    def test_setting_the_encoding_of_one_file(self):
        self.start(self.write("a.csv", "id,name\n1,Zoë\n2,Bo\n"),
                   self.write("b.csv", "id,name\n1,Zoë\n2,Bo\n".encode("cp1252")))
        self.find("The Files Were Not Compared")
        self.click("Read Settings of the Later File")
        self.choose("Encoding", "Western (Windows)")
        self.find("The files have the same rows.")
        self.click("Read Settings of the Later File")
        self.wait_gone("Encoding")

    def test_files_with_nothing_in_common(self):
        self.start(self.write("a.csv", "id,name\n1,Ann\n"), self.write("b.csv", "x,y\n1,2\n"))
        self.find(containing("have no column in common"))


driver.main()
