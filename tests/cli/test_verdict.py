"""What a verdict says of an override, a stop, a failure and a merge."""

from xml.etree import ElementTree

import openpyxl

from support import AGED, ALL_OLDER, CLEAN, PEOPLE, PROJECT, CliTest, main, source

REASON = "A <year> has passed & more"
OVERRIDDEN = f"“Age changed” was overridden, with the reason “{REASON}”."


class Verdicts(CliTest):
    def create(self, guard=AGED, **config):
        self.cli("init", PROJECT)
        self.cli("import", PROJECT, self.write("c.json", {
            "format": 1, "tables": [PEOPLE | {"guards": [guard]}], **config}))
        self.load(CLEAN)

    def run_job(self, *arguments, mode="save_changes", status=0):
        return self.cli("run", PROJECT, "--mode", mode, *arguments, status=status).stdout.splitlines()

    def load(self, rows, *arguments, **options):
        return self.run_job("people=" + self.write("people.csv", rows), *arguments, **options)

    def test_an_override_is_named_with_its_reason_everywhere(self):
        self.create()
        for report in "r.html", "r.xlsx", "r.xml":
            lines = self.load(ALL_OLDER, "--override", "aged", "--reason", REASON, "--findings", report,
                              mode="simulation_mode")
            self.assertEqual(lines[1], OVERRIDDEN)
        self.assertRegex(self.text("r.html"), r'<header class="warn\w*"><h1>[^<]*</h1><p>“Age changed” was '
                                              r"overridden, with the reason “A &lt;year&gt; has passed &amp; more”")
        self.assertEqual(openpyxl.load_workbook(self.folder / "r.xlsx")["Summary"]["A2"].value, OVERRIDDEN)
        junit = ElementTree.parse(self.folder / "r.xml")
        self.assertEqual(junit.findtext(".//testcase[@name='override']/system-out"), OVERRIDDEN)
        self.assertIn(OVERRIDDEN, self.cli("commit", PROJECT, 4).stdout)
        self.assertIn("loaded, overridden", self.cli("jobs", PROJECT).stdout.splitlines()[-1])

    def test_several_overrides_share_a_sentence(self):
        self.create()
        lines = self.load(ALL_OLDER, "--override", "aged", "--override", "mass_delete", "--reason", "Yes")
        self.assertRegex(lines[1], "^“[^”]+”, “[^”]+” were overridden, with the reason “Yes”.$")

    def test_a_guards_message_stands_apart_from_the_counts(self):
        self.create(AGED | {"message": "Ask the registry"})
        lines = self.load(ALL_OLDER, status=3)
        self.assertEqual(lines[0], "The load was stopped and nothing was loaded.")
        self.assertTrue(lines[1].endswith("its threshold is 2. Ask the registry."), lines[1])
        self.assertEqual(lines[2], "0 rows would be added, 2 updated and 0 deleted.")
        self.assertIn(" stopped ", self.cli("jobs", PROJECT).stdout.splitlines()[-1])
        self.assertEqual(self.json("jobs", PROJECT)[-1]["status"], "failed")

    def test_a_file_that_cannot_be_read_fails_and_is_not_stopped(self):
        self.create(sources=[source("gone")])
        lines = self.run_job("--all", status=3)
        self.assertIn("The load failed and nothing was loaded.", lines)
        self.assertIn("0 stopped, 1 failed.", lines[0])
        self.assertIn(" failed ", self.cli("jobs", PROJECT).stdout.splitlines()[-1])

    def test_jobs_that_list_rows_say_what_they_do_to_them(self):
        self.cli("init", PROJECT, "--example")
        data = next(self.folder.rglob("takeovers.csv")).parent
        both = self.write("both.csv", "id\nORG-057\nORG-001\n")
        for arguments, status, would, did in (
                (["--source", "duplicates"], 1,
                 "3 rows would be merged into others. 2 of the 5 listed would be rejected.",
                 "3 rows were merged into others. 2 of the 5 listed were rejected."),
                ([f"organisation={data}/takeovers.csv", "--strategy", "repoint"], 0,
                 "References to 1 row would be repointed.", "References to 1 row were repointed."),
                # ORG-001 has no link to cut.
                ([f"organisation={both}", "--strategy", "unsubscribe"], 0,
                 "1 row would be unsubscribed.", "1 row was unsubscribed."),
                (["--source", "closures"], 1,
                 "2 listed rows would be deleted. 1 of the 3 listed would be rejected.",
                 "2 listed rows were deleted. 1 of the 3 listed was rejected.")):
            for mode, wanted in ("simulation_mode", would), ("save_changes", did):
                self.assertEqual(self.run_job(*arguments, mode=mode, status=status)[0][:len(wanted)], wanted)


main()
