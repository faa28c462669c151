"""The list of sources, their editor, and starting their jobs."""

import json
import re
import time

import driver
from driver import containing
from jobs_project import MONDAY, JobsTest, configuration


class SourcesTest(JobsTest):
    def source(self, name):
        return next((each for each in self.saved().get("sources", []) if each["name"] == name), None)

    def test_new_source_with_mapping_and_transform(self):
        self.create()
        self.write("in-1.csv", "Number,name,email\n40,Forty,P40@EXAMPLE.ORG\n")
        self.start(self.project)
        self.go("Sources")
        self.assert_accessible()
        self.press("New Source")
        self.assertTrue(driver.has_state(self.find("Test", "check box"), "checked"))
        self.fill(self.find("Name", "text"), "hr")
        self.fill(self.find("File or Pattern", "text"), "in-*.csv")
        self.find("A job would now read “in-1.csv”, which has 3 headers.")

        self.click("Transforms", "label")
        self.click("Add Transform", "push button")
        self.choose("Column to Set", "email")
        self.fill("Expression", "lower(mail)")
        self.find(re.compile(r"\bmail\b"), "label")
        self.fill("Expression", "lower(email)")
        self.click("Header Mapping", "label")
        self.find("Matches no column")
        self.choose(self.find("Number", "combo box"), "id")

        # The dialog changes the outcome for one job, not for the source.
        self.press("Start Job…")
        self.find("Start a Job for “hr”?")
        self.click("Load", "check box")
        self.answer("Start Job")
        self.wait_for_job(2)
        self.assertEqual(self.sql("SELECT email FROM person WHERE id = 40"), [("p40@example.org",)])
        self.assertEqual(self.source("hr"), {"name": "hr", "inputs": [{
            "table": "person", "file": "in-*.csv", "map": {"Number": "id"},
            "transforms": [{"column": "email", "expression": "lower(email)"}]}]})
        self.quit()

    def test_a_new_source_opens_at_its_name_and_file(self):
        self.create()
        self.start(self.project, size=(1024, 700))
        self.go("Sources")
        self.click("crm", "label")
        self.point("Delete Source…")
        self.press("All Sources")
        self.press("New Source")
        for name in ("Name", "File or Pattern"):
            place = driver.extents(self.find(name, "text"))
            self.assertTrue(80 < place.y < 700 - place.height, name)
        self.assertEqual(self.find_all("Give the source a name."), [])
        self.type("x")
        self.assertEqual(self.text(self.find("Name", "text")), "x")
        self.fill(self.find("File or Pattern", "text"), "people.csv")
        self.fill(self.find("Name", "text"), " ")
        self.find("Give the source a name.")

    def test_a_first_merge_source_turns_custom_keys_on(self):
        self.create()
        self.write("pairs.csv", "loser,survivor\n2,1\n")
        self.start(self.project)
        self.go("Sources")
        self.press("New Source")
        self.type("twins")
        self.choose(self.find("File Holds", "combo box"), containing("Merge"))
        self.fill(self.find("File or Pattern", "text"), "pairs.csv")
        self.press("Save")
        self.find(containing("1. Turn on Custom Keys"))
        self.press("Turn On Custom Keys")
        self.wait_gone(containing("keeps none"))
        self.press("Save")
        self.wait(lambda: self.source("twins"), "the source")
        self.quit()
        self.cli("run", self.project, "--source", "twins", "--mode", "save_changes")
        self.assertEqual(self.sql("SELECT value, person FROM person_key"), [("2", 1)])

    def test_unused_tables_make_a_source_skippable(self):
        self.create()
        config = configuration()
        config["tables"][0]["unused"] = True
        config["sources"].append(config["sources"][0] | {"name": "fresh"})
        self.configure(config)
        self.start(self.project)
        self.go("Sources")
        crm, fresh = (self.find(f"Edit “{name}”", "list item") for name in ("crm", "fresh"))
        self.find("Can be skipped, because its tables are unused", within=crm)
        self.find("Can Be Skipped: yes", within=crm)
        self.find(containing("once it has loaded"), within=fresh)
        self.find("Can Be Skipped: no", within=fresh)
        self.press("Data Flow of “crm”")
        self.find("What “crm” would do")

    def test_only_a_tables_first_source_inherits_its_deliveries(self):
        self.cli("init", self.project)
        self.configure(configuration() | {"sources": []})
        self.cli("run", self.project, self.write("people.csv", MONDAY), "--mode", "save_changes")
        self.start(self.project)
        self.go("Sources")
        for name in ("first", "second"):
            self.press("New Source")
            self.type(name)
            self.fill(self.find("File or Pattern", "text"), "people.csv")
            self.press("All Sources")
            self.answer("Save")
            self.find(f"Edit “{name}”")
        self.assertEqual(self.sql("SELECT DISTINCT source FROM lg_figures ORDER BY 1"), [(None,), ("first",)])
        self.assertEqual(self.sql("SELECT object FROM lg_audit WHERE action = 'add_history'"), [("first",)])
        self.quit()

    def test_what_another_table_lacks_is_shown_and_can_be_mended(self):
        config = configuration(strategy="delete_local", inputs=[{
            "table": "visit", "file": "in.csv", "map": {"When": "seen"}, "dataset": {"updated": "seen"},
            "transforms": [{"column": "seen", "expression": "'7'"}]}])
        config["tables"].append({"name": "visit", "key": ["id"], "columns": [
            {"name": "id"}, {"name": "seen", "type": "datetime"}]})
        self.write("in.csv", "id,When\n1,\n")
        self.cli("init", self.project)
        self.configure(config)
        self.start(self.project, size=(1024, 700))
        self.go("Sources")
        self.press("Start Job for “crm”")
        self.find(containing("Deletes the listed rows"))
        self.answer("Cancel")

        self.click("Edit “crm”", "list item")
        self.choose(self.find("Table", "combo box"), "person")
        self.find(containing("which has 2 headers"))
        self.find(containing("In source “crm” › input “person” › Header Mapping: "))
        self.screenshot("sources-refusal")
        self.click("Header Mapping", "label")
        self.choose(self.find("When", "combo box"), "Ignore")
        self.find(containing("› transform “seen”: "))
        self.click("Transforms", "label")
        self.choose("Column to Set", "id")
        self.find(containing("› Dataset › Updated Timestamp: "))
        self.click("Dataset", "label")
        self.choose("Updated Timestamp", "None")
        self.wait(lambda: driver.has_state(self.find("Save", "push button"), "sensitive"), "Save")
        self.key("ctrl+q")
        self.click("Discard", "push button")
        self.assertEqual(self.process.wait(driver.TIMEOUT), 0)

    def test_an_open_list_outlasts_a_new_look_at_the_file(self):
        config = configuration(system="crm")
        config["tables"][0]["custom_keys"] = "person_keys"
        self.cli("init", self.project)
        self.configure(config)
        self.write("people.csv", "id,mail\n1,a@example.org\n")
        self.write("three.csv", "ref,mail,id\n")
        self.write("four.csv", "ref,mail,id,name\nA,a@example.org,1,Ann\n")
        self.start(self.project)
        self.go("Sources")
        self.click("Edit “crm”", "list item")
        self.find(containing("which has 2 headers"))
        path = self.find("File or Pattern", "text")

        def choose_while_reading(name, row, item):
            self.click(row, "combo box")
            self.wait(self.popovers, "the list")
            path.set_text(name)
            self.find(containing(f"would now read “{name}”"))
            self.choose_listed(item)

        self.click("Header Mapping", "label")
        choose_while_reading("three.csv", "mail", "email")
        rows = self.find_all(role="combo box", within=self.find("Headers"))
        self.assertEqual([row.name for row in rows], ["ref", "mail", "id"])

        self.click("Matching", "label")
        choose_while_reading("four.csv", "Header with the Source’s Own Key", "id")
        self.choose("Header with the Source’s Own Key", "name")
        self.choose("Header with the Source’s Own Key", "ref")
        self.press("Save")
        self.wait_equal(lambda: self.source("crm")["inputs"], [
            {"table": "person", "file": "four.csv", "map": {"mail": "email"}, "custom_key": {"header": "ref"}}])
        self.quit()

    def test_a_tooltip_falls_due_over_a_list_whose_row_has_gone(self):
        self.create()
        self.write("two.csv", "mail,id\n")
        self.start(self.project)
        self.go("Sources")
        self.click("Edit “crm”", "list item")
        path = self.find("File or Pattern", "text")
        path.set_text("two.csv")
        self.find(containing("would now read “two.csv”"))
        self.click("Header Mapping", "label")
        self.click("mail", "combo box")
        inside = self.point(self.wait(self.popovers, "the list")[0])

        # The pause after typing and the tooltip's delay then end with no frame between them.
        path.set_text("")
        self.send("mousemove", *inside)
        self.probe.ask("hold")
        time.sleep(1)
        self.settle()
        self.wait_gone("mail", "combo box")

    def test_pasted_text_cannot_turn_a_test_into_a_save(self):
        self.create()
        self.start(self.project)
        self.go("Sources")
        self.click("Edit “crm”", "list item")
        self.click("Advanced", "page tab")
        self.find(containing("job.immutable = true"))
        text = self.find("Source as Text")
        text.set_text('{"inputs": [{"table": "nobody"}]}')
        self.find(containing("nobody"), "label")
        self.assertFalse(driver.has_state(self.find("Save", "push button"), "sensitive"))

        inputs = configuration()["sources"][0]["inputs"]
        text.set_text("job.simulation = false\njob.immutable = false\n" + json.dumps(
            {"name": "other", "mode": "save_changes", "job.match.skipMerge": False,
             "skippable": True, "inputs": inputs}))
        self.find(containing("That part is ignored."))
        self.press("All Sources")
        self.answer("Save")
        self.find("Can Be Skipped: yes")
        self.find("Test", "label", self.find("Edit “crm”", "list item"))
        self.assertEqual(self.saved()["sources"],
                         [{"name": "crm", "skippable": True, "inputs": inputs}])

        self.click("Edit “crm”", "list item")
        self.click("Simulate", "check box")
        self.click("Jobs", within=self.find("Pages"))
        self.answer("Discard")
        self.find("Job History")
        self.assertNotIn("mode", self.source("crm"))
        self.go("Sources")
        self.click("Edit “crm”", "list item")
        self.assertTrue(driver.has_state(self.find("Start Job…", "push button"), "sensitive"))
        self.click("Delete Source…")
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
        self.find(containing("Set to Load: crm."))
        self.answer("Run All")
        self.find(containing("3 sources ran: 0 passed, 1 partial, 2 skipped, 0 stopped, 0 failed."))
        self.go("Sources")
        self.find("Last job of “loud”: Skipped")
        self.find("Last job of “quiet”: Skipped")
        self.assertEqual(self.sql("SELECT count(*) FROM person WHERE status = 'Inactive'"), [(3,)])
        self.wait_equal(self.notifications.read_text, "The source “loud” was skipped\n")
        self.quit()


driver.main()
