"""The Overview: what needs attention, the sources and the latest jobs."""

import datetime
import re

import driver
from driver import containing
from jobs_project import TUESDAY, JobsTest, configuration

CONCERNS = "What Needs Attention"
CALM = ["Nothing needs your attention"]


class OverviewTest(JobsTest):
    def wait_rows(self, name, titles):
        self.wait_equal(lambda: [row.name for row in self.find_all(None, "list item", self.find(name))],
                        titles)

    def follow(self, name, title):
        self.click(title, "list item", self.find(name))

    def test_a_new_project_shows_the_first_step(self):
        self.cli("init", self.project)
        self.start(self.project)
        self.find("Start with a File")
        self.assertEqual(self.marked_place(), "Overview")
        self.assert_accessible()
        self.click("Import Rules", "label")
        self.wait_equal(self.marked_place, "Packages")

        self.configure(configuration() | {"sources": []})
        self.go("Overview")
        self.wait_rows(CONCERNS, CALM)
        self.wait_rows("State of the Sources", ["No sources yet"])
        self.wait_rows("Latest Jobs", ["No jobs yet"])
        self.press("Choose a File…")
        self.choose_file(self.write("people.csv", TUESDAY))
        self.find(containing("2 of 21 rows"))
        self.assertEqual(self.marked_place(), "Check")
        self.go("Overview")
        self.wait_rows("Latest Jobs", ["Job 1 · person (people.csv)"])
        self.quit()

    def test_a_stopped_job_and_then_a_simulation_need_attention(self):
        self.create(schedule={"every": "month"})
        self.write("people.csv", TUESDAY.replace("Active", "Inactive"))
        self.cli("run", self.project, "--due", status=(3,))
        self.start(self.project)
        self.wait_rows(CONCERNS, ["The last job of “crm” was stopped"])
        self.find(containing("Turned inactive"), within=self.find(CONCERNS))
        self.find(re.compile(r"Next run \d{4}-"), within=self.find("State of the Sources"))
        self.find("Stopped", within=self.find("State of the Sources"))
        self.wait_rows("Latest Jobs", ["Job 2 · crm (people.csv)", "Job 1 · crm (people.csv)"])
        self.assert_accessible()
        self.follow(CONCERNS, containing("was stopped"))
        self.wait_for_job(2)

        self.write("people.csv", TUESDAY)
        self.run_source("simulation_mode")
        self.go("Overview")
        self.follow(CONCERNS, "A simulation of “crm” is waiting to be committed")
        self.wait_for_job(3)
        self.cli("commit", self.project, 3)
        self.go("Overview")
        self.wait_rows(CONCERNS, CALM)
        self.follow("State of the Sources", "crm")
        self.wait_for_job(4)
        self.go("Overview")
        self.follow("Latest Jobs", "Job 1 · crm (people.csv)")
        self.wait_for_job(1)

    def test_a_skipped_source_is_called_that(self):
        self.create(skippable=True)
        self.write("people.csv", TUESDAY.replace("Active", "Inactive"))
        self.cli("run", self.project, "--all", "--mode", "save_changes")
        self.start(self.project)
        self.wait_rows(CONCERNS, ["“crm” was skipped, because its job was stopped"])
        self.quit()

    def test_a_scheduled_run_that_was_stopped_is_shown_until_seen(self):
        self.create(schedule={"every": "month"})
        self.write("people.csv", TUESDAY.replace("Active", "Inactive"))
        self.cli("run", self.project, "--due", status=(3,))
        self.write("people.csv", TUESDAY)
        self.run_source("save_changes")
        self.start(self.project)
        self.follow(CONCERNS, "1 earlier scheduled run did not go through")
        self.wait_for_job(2)
        self.go("Overview")
        self.wait_rows(CONCERNS, ["The last extract of “crm” has 1 surprise"])
        self.quit()

    def test_guards_and_waivers_lead_to_their_settings(self):
        config = configuration(guards=False) | {"settings": {"guard_adhoc_jobs": False}}
        config["tables"][0]["guards"][0]["enabled"] = False
        config["tables"][0]["waivers"] = [
            {"code": code, "rule": "email", "value": code, "reason": "Known",
             "until": str(datetime.date.today() + datetime.timedelta(days))}
            for code, days in (("old", -10), ("new", 10))]
        self.cli("init", self.project)
        self.configure(config)
        self.start(self.project)
        others = ["Guards are off for the source “crm”", "1 guard of “person” is switched off",
                  "1 waiver of “person” has ended", "1 waiver of “person” ends soon"]
        self.wait_rows(CONCERNS, ["Guards are off for jobs without a source", *others])
        self.find(containing("Email <is> valid (last day "))

        # The page follows a change that is made while it is shown.
        self.follow(CONCERNS, containing("without a source"))
        self.click("Guard Jobs Without a Source", "check box")
        self.key("Escape")
        self.wait_gone("This Computer")
        self.wait_rows(CONCERNS, others)

        sights = ["Advanced", containing("Turned inactive"), containing("Ended"), "About to end"]
        for title, there in zip(others, sights):
            self.follow(CONCERNS, title)
            self.wait_gone(CONCERNS)
            self.find(there)
            self.go("Overview")
        self.quit()


driver.main()
