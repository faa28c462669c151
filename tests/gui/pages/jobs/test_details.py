"""Job Details leads with the answer."""

import re

import driver
from driver import containing
from jobs_project import MONDAY, JobsTest

ACTIONS = re.compile(r"^(Commit…|Override and Run Again…|Undo…|Run Again…|Show Job \d+)$")
OVERRIDDEN = "“Turned inactive” was overridden, with the reason “They <all> left”."


class DetailsTest(JobsTest):
    def offers(self, *actions):
        self.wait_equal(lambda: tuple(button.name for button in self.find_all(ACTIONS, "push button")), actions)

    def test_totals_by_table_lead_to_the_rows(self):
        self.cli("init", self.project, "--example")
        self.cli("run", self.project, "--source", "duplicates", "--mode", "simulation_mode")
        self.start(self.project, size=(1024, 700))
        self.open_job(3)
        self.find(containing("3 rows would be merged into others."))
        self.find("provider: Read 5, Rejected 2, Merged 3, Added 0, Updated 0, Deleted 3, Unchanged 0")
        self.find("All tables: Read 5, Rejected 2, Merged 3, Added 3, Updated 6, Deleted 5, Unchanged 0")
        self.offers("Commit…", "Run Again…")
        tab, window = self.find("Summary", "page tab").box, self.windows()[0].box
        self.assertLess(tab.y + tab.height - window.y, window.height * 0.3)
        self.assert_accessible()
        guards = self.find("Guards", "list")
        self.assertEqual(len(self.find_all(role="list item", within=guards)), 5)
        self.press(containing("More Without Findings"))
        self.wait(lambda: len(self.find_all(role="list item", within=guards)) > 5, "the other guards")
        self.click(containing("address: Read 0"), "list item")
        self.wait_equal(lambda: len(self.grid_rows("Changes")), 4)
        self.quit()

    def test_only_what_applies_is_offered(self):
        self.create()
        self.write("people.csv", MONDAY.replace("Active", "Inactive").replace("21,,", "21,New,"))
        self.run_source("simulation_mode")
        self.start(self.project)
        self.open_job(2)
        self.find("The load would be stopped. There is 1 surprise.", "label")
        self.find(re.compile("^The guard “Turned inactive” counts 20 rows"), "label")
        self.offers("Override and Run Again…", "Run Again…")
        self.click(containing("person: Read 21"), "list item")
        self.find("Findings", driver.GRID)

        self.press("Override and Run Again…")
        self.fill(self.find("Reason", "text"), "They <all> left")
        self.answer("Override")
        self.wait_for_job(3)
        self.find(OVERRIDDEN, "label")
        self.offers("Commit…", "Run Again…")
        self.press("Commit…")
        self.answer("Commit")
        self.wait_for_job(4)
        self.find(OVERRIDDEN, "label")
        self.offers("Undo…", "Show Job 3")
        self.press("Show Job 3")
        self.wait_for_job(3)
        self.offers("Show Job 4", "Run Again…")

        # Job 1 is no longer the latest load, and says so in place of a button.
        self.open_job(1)
        self.find(containing("Undo job 4 first."))
        self.offers("Run Again…")
        self.go("Jobs")
        self.find(containing(OVERRIDDEN), "label", self.find("Job History"))
        self.find("Overridden · Passed · Loaded")
        self.quit()

    def test_an_override_does_not_cover_a_later_file(self):
        self.create()
        self.write("people.csv", MONDAY.replace("Active", "Inactive"))
        self.run_source("simulation_mode")
        self.start(self.project)
        self.open_job(2)
        self.write("people.csv", MONDAY.replace("Active", "Inactive").replace("Name", "Other"))
        self.press("Override and Run Again…")
        self.fill(self.find("Reason", "text"), "They all left")
        self.click("Override", "push button", self.windows()[-1])
        self.find(containing("has changed since it was checked"))
        self.assertEqual(len(self.jobs()), 2)

    def test_the_list_opens_at_the_newest_job_and_names_its_file(self):
        self.create()
        for _ in range(14):
            self.run_source("test_mode")
        self.start(self.project, size=(1024, 700))

        def is_in_sight(number):
            search = self.find("Search Jobs").box
            return any(search.y < title.box.y < search.y + 100 and title.box.height > 0
                       for title in self.find_all(f"Job {number} · crm (people.csv)", "label"))

        def scroll_down():
            self.hover("Job 15 · crm (people.csv)")
            self.send("click", "--repeat", 3, "--delay", 1, 5)
            self.wait(lambda: not is_in_sight(15), "the list to scroll")

        self.go("Jobs")
        scroll_down()
        self.go("Sources")
        self.go("Jobs")
        self.wait(lambda: is_in_sight(15), "the newest job")
        scroll_down()
        self.click("Job 8 · crm (people.csv)", "label")
        self.press("Run Again…")
        self.answer("Run Again")
        self.wait_for_job(16)
        self.press("All Jobs")
        self.wait(lambda: is_in_sight(16), "the new job")
        self.quit()

    def test_a_rejected_row_is_explained_by_its_rule(self):
        self.create()
        self.run_source("simulation_mode")
        self.start(self.project)
        self.open_job(2)
        self.click("Rejected Rows", "page tab")
        self.click("No @ in nonsense.", within=self.grid("Rejected Rows"))
        self.press("Explain This Row")
        self.find("The row was rejected. What is stored stays as it is.", "label")
        self.find("Rejected by “Email <is> valid”: No @ in nonsense.", "label")
        self.wait_equal(lambda: len(self.grid_rows("Steps")), 3)
        self.click("Every cell as read", "check box")
        self.wait_equal(lambda: [row[2] for row in self.grid_rows("Steps")[:4]], ["5", "Name 5", "Active", "nonsense"])
        self.fill("Key: id", "4\n")
        self.find("“email” changes from “p4@example.org” to “NEW@example.org”.", "label")
        self.quit()


driver.main()
