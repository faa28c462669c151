"""The story of a rule and a guard that head office hands to a branch, which has a project of its own."""

import copy
import json

import driver
from driver import containing, has_state
from sample_project import CONFIG, NEXT_DAY, STORED

REASON = "Head office allows more leavers"
RAISED = "The threshold is raised from 2 to 250."


class HandingOver(driver.GuiTest):
    def setUp(self):
        """Head office has a rule that the branch lacks, and a laxer guard."""
        super().setUp()
        self.office = self.folder / "office.loadgate"
        self.package = self.folder / "members.lgpkg"
        office, branch = copy.deepcopy(CONFIG), copy.deepcopy(CONFIG)
        office["tables"][1]["guards"][0]["threshold"] = 250
        office["tables"][1]["rules"].append({"code": "kept_back", "kind": "range", "column": "id", "min": 1})
        del branch["tables"][1]["rules"]
        for project, config in (self.office, office), (self.project, branch):
            self.cli("init", project)
            self.configure(config, project)
        self.write("members.csv", STORED)
        self.cli("run", self.project, "--source", "crm", "--mode", "save_changes")

    def member(self, project=None):
        return json.loads(self.sql("SELECT json FROM lg_config", project=project)[0][0])["tables"][1]

    def export(self):
        self.go("Packages")
        self.click("Export")
        for search, item in ("score in", "Score in <range>"), ("leavers", "Too many leavers"):
            self.fill("Find a Rule or Table", search)
            self.wait_gone("Everything")
            self.click(item)
        self.find("Column, needed by member.leavers")
        self.find("List of Values, needed by member.status")
        self.assertEqual(self.find_all("member.clinic"), [])
        self.assert_accessible()
        self.screenshot("handing-export")
        self.click("Export…")
        self.choose_file(self.package)
        self.find("Exported “members.lgpkg”")

    def import_with_a_reason(self):
        before = self.member()
        self.drop_files(self.package)
        self.find("1 item would weaken protection, so it is not ticked.")
        self.assertTrue(has_state(self.find("Import member.score"), "checked"))
        self.assertFalse(has_state(self.find("Import member.leavers"), "checked"))
        self.assert_accessible()
        self.screenshot("handing-preview")
        self.click("Tick Weakening Items")
        self.find("1 ticked item weakens protection.")
        self.click("Import Ticked")
        self.find(f"Guard member.leavers: {RAISED}")
        self.fill("Reason", "  \n")
        self.assertFalse(has_state(self.find("Import", "push button", self.windows()[-1]), "sensitive"))
        self.assertEqual(self.member(), before)
        self.screenshot("handing-reason")
        self.fill("Reason", REASON + "\n")
        self.find(containing("Imported."))
        self.screenshot("handing-imported")

    def test_rules_go_to_another_project(self):
        self.start(self.office)
        self.export()
        self.quit()

        # The branch's own guard stops its next file, and nothing minds a score of 500.
        extract = self.write("next.csv", NEXT_DAY)
        self.start(self.project, extract)
        self.find(containing("The load would be stopped."))
        self.assertEqual(self.find_all(containing("Score in <range>")), [])

        self.import_with_a_reason()
        self.assertEqual(self.member()["guards"], self.member(self.office)["guards"])
        self.assertEqual(self.member()["rules"], self.member(self.office)["rules"][:1])
        self.go("Rules")
        self.find("Stops the job at 250", within=self.find("Too many leavers", "list item"))
        self.screenshot("handing-rules")

        # Now the same file goes through, without that row.
        self.go("Check")
        self.find(containing("1 of 5 rows would be rejected"))
        self.screenshot("handing-check")
        self.click("Breaks “Score in <range>”, 1")
        self.wait_equal(lambda: [row[1] for row in self.grid_rows("Findings")], ["5"])
        self.click("Load Accepted Rows…")
        self.click("Load")
        self.wait_equal(lambda: self.sql("SELECT id, status FROM member ORDER BY id"),
                        [(1, "Left"), (2, "Left"), (3, "Active"), (4, "Active")])

        self.go("Audit Log")
        self.click("Weakening Imports")
        self.wait_equal(lambda: [row[2:] for row in self.grid_rows("Audit Entries")], [
            ["Weakened by import", "Guard", "member.leavers", f"{REASON} · Imported from “members.lgpkg”."]])
        self.find(RAISED, "label")
        self.screenshot("handing-audit")
        self.quit()


driver.main()
