"""The Tools page, and what the sidebar marks."""

import driver
from jobs_project import JobsTest


class ToolsTest(JobsTest):
    def assert_tool_and_go_back(self):
        self.wait_gone("List of Tools")
        self.assertEqual(self.marked_place(), "Tools")
        self.click("Back to Tools")
        self.find("List of Tools")
        self.assertEqual(self.find_all("Back to Tools", "push button"), [])

    def test_each_tool_marks_tools_and_leads_back(self):
        self.create()
        self.start(self.project)
        for title in driver.TOOLS:
            self.go(title)
            self.assert_tool_and_go_back()
        self.assert_accessible()
        (self.folder / "many").mkdir()
        files = [self.write(f"many/{n}.csv", f"id,name\n1,Ann {n}\n") for n in (1, 2)]
        self.click("Compare Two Files…", "label")
        for path in files:
            self.choose_file(path)
        self.find("Changes by Column")
        self.assert_tool_and_go_back()
        self.click("Many Files…", "label")
        self.choose_file(self.folder / "many")
        self.assert_tool_and_go_back()
        self.quit()

    def test_each_place_has_a_key(self):
        self.create()
        self.start(self.project)
        places = [row.name for row in self.find_all(role="list item", within=self.find("Pages"))]
        self.assertLessEqual(len(places), 8)
        for number, place in enumerate(places, 1):
            self.key(f"alt+{number}")
            self.wait_equal(self.marked_place, place)

    def test_the_mark_stays_with_the_page_that_is_shown(self):
        self.create()
        self.start(self.project)
        self.go("Jobs")
        self.key("Down")
        self.assertEqual(self.marked_place(), "Jobs")
        self.key("Return")
        self.wait_equal(self.marked_place, "Packages")

        self.go("Rules")
        self.click("Email <is> valid")
        self.fill("Name", "Has an at sign")
        self.assertEqual(self.marked_place(), "Rules")
        self.go("Jobs")
        self.answer("Cancel")
        self.assertEqual(self.marked_place(), "Rules")
        self.go("Jobs")
        self.answer("Discard")
        self.wait_equal(self.marked_place, "Jobs")


driver.main()
