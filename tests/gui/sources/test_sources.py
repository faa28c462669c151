"""The list of sources, their editor, and starting their jobs."""

import json
import re

import driver
from driver import containing
from jobs_project import JobsTest, configuration


class SourcesTest(JobsTest):
    def source(self, name):
        return next((each for each in self.saved().get("sources", []) if each["name"] == name), None)

    def reveal(self, name, role=None):
        """Scrolls the form until the widget is in view, and returns it."""
        node, window = self.find(name, role), driver.extents(self.windows()[0])

        def in_view():
            top = driver.extents(node).y
            if 130 < top < window.height - 50:
                return True
            driver.xdotool("mousemove", *self.point(self.windows()[0], x=0.985),
                           "click", 4 if top <= 130 else 5, "sleep", 0.1)
            return False
        self.wait(in_view, f"{name!r} to come into view")
        return node

    def test_new_source_with_mapping_and_transform(self):
        self.create()
        self.write("in-1.csv", "Number,name,email\n40,Forty,P40@EXAMPLE.ORG\n")
        self.start(self.project)
        self.go("Sources")
        self.assert_accessible()
        self.press("New Source")
        self.find("Give the source a name.")
        self.assertTrue(driver.has_state(self.find("Test Mode", "check box"), "checked"))
        self.fill(self.find("Name", "text"), "hr")
        self.fill(self.reveal("File or Pattern", "text"), "in-*.csv")
        self.find("A job would now read “in-1.csv”, which has 3 headers.")

        self.click(self.reveal("Transforms", "label"))
        self.click(self.reveal("Add Transform", "push button"))
        self.choose(self.reveal("Column to Set"), "email")
        self.fill(self.reveal("Expression"), "lower(mail)")
        self.find(re.compile(r"\bmail\b"), "label")
        self.fill(self.reveal("Expression"), "lower(email)")
        self.click(self.reveal("Header Mapping", "label"))
        self.find("Matches no column")
        self.choose(self.reveal("Number", "combo box"), "id")

        # The dialog changes the outcome for one job, not for the source.
        self.press("Start Job…")
        self.find("Start a Job for “hr”?")
        self.click("Save Changes to the Database", "check box")
        self.answer("Start Job")
        self.wait_for_job(2)
        self.assertEqual(self.sql("SELECT email FROM person WHERE id = 40"), [("p40@example.org",)])
        self.assertEqual(self.source("hr"), {"name": "hr", "inputs": [{
            "table": "person", "file": "in-*.csv", "map": {"Number": "id"},
            "transforms": [{"column": "email", "expression": "lower(email)"}]}]})
        self.quit()

    def test_pasted_text_cannot_turn_a_test_into_a_save(self):
        self.create()
        self.start(self.project)
        self.go("Sources")
        self.click("Edit “crm”", "list item")
        self.click("Advanced", "page tab")
        self.find(containing("job.immutable = true"))
        text = self.find("Source as Text").queryEditableText()
        text.setTextContents('{"inputs": [{"table": "nobody"}]}')
        self.find(containing("nobody"), "label")
        self.assertFalse(driver.has_state(self.find("Save", "push button"), "sensitive"))

        inputs = configuration()["sources"][0]["inputs"]
        text.setTextContents("job.simulation = false\njob.immutable = false\n" + json.dumps(
            {"name": "other", "mode": "save_changes", "job.match.skipMerge": False,
             "skippable": True, "inputs": inputs}))
        self.find(containing("That part is ignored."))
        self.press("All Sources")
        self.answer("Save")
        self.find("Skippable: yes")
        self.find("Save Changes: no")
        self.assertEqual(self.saved()["sources"],
                         [{"name": "crm", "skippable": True, "inputs": inputs}])

        self.click("Edit “crm”", "list item")
        self.click("Simulation Mode", "check box")
        self.click("Jobs", within=self.find("Pages"))
        self.answer("Discard")
        self.find("Job History")
        self.assertNotIn("mode", self.source("crm"))
        self.go("Sources")
        self.click("Edit “crm”", "list item")
        self.assertTrue(driver.has_state(self.find("Start Job…", "push button"), "sensitive"))
        self.click(self.reveal("Delete Source…"))
        self.answer("Delete")
        self.find("No Sources Yet")
        self.assertIsNone(self.source("crm"))
        self.quit()

    def test_run_all_notifies_of_skipped_sources_that_ask_for_it(self):
        self.create()
        config = configuration(mode="save_changes")
        config["sources"] += [{"name": name, "skippable": True, "notify": name == "loud",
                               "inputs": [{"table": "person", "file": "missing.csv"}]}
                              for name in ("quiet", "loud")]
        self.configure(config)
        self.start(self.project)
        self.go("Sources")
        self.press("Run All…")
        self.find(containing("Set to save changes: crm."))
        self.answer("Run All")
        self.find("Last job of “loud”: Skipped")
        self.find("Last job of “quiet”: Skipped")
        self.assertEqual(self.sql("SELECT count(*) FROM person WHERE status = 'Inactive'"), [(3,)])
        self.wait_equal(self.notifications.read_text, "The source “loud” was skipped\n")
        self.quit()


driver.main()
