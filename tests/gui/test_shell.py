"""The start page, the menu, and opening and closing projects."""

import driver
from driver import containing


class ShellTest(driver.GuiTest):
    def test_menu_and_about(self):
        self.start()
        self.find("Drop a File to See Which Rows Are Wrong")
        self.assert_accessible()
        self.choose("Main Menu", "About Loadgate")
        self.find("Legal")
        self.key("Escape")
        self.wait_gone("Legal")
        self.key("ctrl+question")
        self.find("Copy Selected Rows")
        self.key("Escape")
        self.wait_gone("Copy Selected Rows")
        self.quit()

    def test_a_new_project_becomes_a_recent_one(self):
        self.start()
        self.click("New Project…")
        self.choose_file(self.folder / "R&D <1>.loadgate")
        self.find(containing("no tables yet"))
        self.key("ctrl+w")
        self.click("R&D <1>", "label")
        self.find(containing("no tables yet"))
        self.key("ctrl+w")
        self.click("Remove from List")
        self.wait_gone("Recent Projects")
        self.quit()

    def test_a_dropped_file_is_previewed(self):
        self.start()
        self.drop_files(self.write("two words.csv", "id,name\n1,Ann\n"))
        self.wait_equal(lambda: self.grid_rows("Rows as Read"), [["2", "1", "Ann"]])

    def test_two_dropped_files_are_compared(self):
        self.start()
        self.drop_files(self.write("a.csv", "id,name\n1,Ann\n2,Bo\n"),
                        self.write("b.csv", "id,name\n1,Anna\n2,Bo\n"))
        self.find("Changes by Column")

    def test_a_dropped_package_is_previewed(self):
        self.cli("init", self.project)
        rules = self.write("rules.json", '{"format": 1, "tables": [{"name": "parcel", '
                           '"columns": [{"name": "id"}]}]}')
        self.cli("init", "other.loadgate")
        self.cli("import", "other.loadgate", rules)
        self.cli("export", "other.loadgate", "rules.lgpkg")
        self.start(self.project)
        self.find("Choose a File…")
        self.drop_files(self.folder / "rules.lgpkg")
        self.find(containing("parcel"))

    def test_a_file_that_is_no_project_is_refused(self):
        self.start(self.write("notes.loadgate", "not a project"))
        self.find("Could Not Open the Project")
        self.click("Close")
        self.find("Get Started")

    def test_the_example_is_checked_and_every_page_opens(self):
        self.start("--example")
        self.find("Findings by Rule")
        for row in self.find_all(role="list item", within=self.find("Pages")):
            self.click(row)
            self.wait(lambda row=row: driver.has_state(row, "selected"), row.name)
            self.assert_accessible()
        self.key("alt+1")
        self.find("Save Accepted Rows…")
        self.quit()


driver.main()
