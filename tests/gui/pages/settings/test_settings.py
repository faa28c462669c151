"""The project's settings."""

import driver
from jobs_project import JobsTest


class SettingsTest(JobsTest):
    def test_changes_are_saved_and_audited(self):
        self.create()
        audited = len(self.sql("SELECT * FROM lg_audit"))
        self.start(self.project)
        self.go("Settings")
        self.assert_accessible()
        self.click("Guard Jobs Without a Source", "check box")
        self.wait_equal(lambda: len(self.sql("SELECT * FROM lg_audit")), audited + 1)

        # Leaving saves a number that has only been typed.
        self.click(self.find("Jobs Kept in Full", "spin button"))
        self.key("ctrl+a")
        self.type("7")
        self.quit()
        self.assertEqual(self.saved()["settings"], {"guard_adhoc_jobs": False, "keep_jobs": 7})


driver.main()
