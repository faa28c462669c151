"""The Preferences window: the project's settings, and the application's."""

import driver
from jobs_project import JobsTest


class PreferencesTest(JobsTest):
    def test_the_projects_settings_are_saved_and_audited(self):
        self.project = self.folder / "R&D <1>.loadgate"
        self.create()
        audited = len(self.sql("SELECT * FROM lg_audit"))
        self.start(self.project)
        self.find("Pages")
        self.choose("Main Menu", "Preferences")
        self.find("The Project “R&D <1>”")
        self.assert_accessible()
        self.click("Guard Jobs Without a Source", "check box")
        self.wait_equal(lambda: len(self.sql("SELECT * FROM lg_audit")), audited + 1)

        self.click(self.find("Time Limit in Minutes", "spin button"))
        self.key("ctrl+a")
        self.type("45")

        # Closing saves a number that has only been typed.
        self.click(self.find("Jobs Kept in Full", "spin button"))
        self.key("ctrl+a")
        self.type("7")
        self.key("Escape")
        self.wait_gone("This Computer")
        self.assertEqual(self.saved()["settings"],
                         {"guard_adhoc_jobs": False, "keep_jobs": 7, "time_limit_minutes": 45})

        self.key("ctrl+comma")
        self.click("Show the Sidebar", "check box")
        self.wait_gone("Pages")
        self.key("Escape")
        self.wait_gone("This Computer")
        self.quit()

    def test_without_a_project_there_are_only_the_applications(self):
        self.start()
        self.key("ctrl+comma")
        self.find("Show the Sidebar")
        self.assertEqual(self.find_all("Jobs Kept in Full"), [])
        self.key("Escape")
        self.wait_gone("This Computer")
        self.quit()


driver.main()
