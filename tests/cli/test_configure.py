"""init and import."""

import shlex
import subprocess

import support
from support import AGED, PEOPLE, PROJECT, TEAMS


class ConfigureTest(support.CliTest):
    def test_init_never_overwrites(self):
        self.assertEqual(self.json("init", PROJECT), {"project": PROJECT, "extract": None})
        self.refused("init", PROJECT, saying=PROJECT)

    def test_the_example_prints_a_command_that_finds_faults(self):
        hint = self.cli("init", "my example.loadgate", "--example").stdout.splitlines()[-1]
        process = self.start(*shlex.split(hint)[1:], stdout=subprocess.PIPE, encoding="utf-8")
        self.assertIn("Findings", process.communicate()[0])

    def test_import_lists_what_it_adds(self):
        self.cli("init", PROJECT)
        self.assert_in_order(self.cli("import", PROJECT, self.rules()).stdout, "+ table people", "changed: 0")
        self.assertIn("Added: 0, changed: 0, removed: 0", self.cli("import", PROJECT, "rules.json").stdout)

    def test_a_dry_run_flags_weakening_and_changes_nothing(self):
        self.project(PEOPLE | {"guards": [AGED]})
        entries = self.json("audit", PROJECT)
        weaker = self.rules(PEOPLE | {"guards": [AGED | {"threshold": 50}]})
        self.assert_in_order(self.cli("import", PROJECT, weaker, "--dry-run").stdout, "~ guard people.aged",
                             "threshold: 2 → 50", "Weakens protection", "dry run")
        result = self.json("import", PROJECT, weaker, "--dry-run")
        change, = (item for item in result["differences"] if item["change"] != "unchanged")
        self.assertEqual((result["saved"], change["after"]["threshold"]), (False, 50))
        self.assertIsNotNone(change["weakening"])
        self.assertEqual(self.json("audit", PROJECT), entries)

    def test_prune(self):
        self.project(PEOPLE | {"guards": [AGED]})
        self.assertIn("removed: 0", self.cli("import", PROJECT, self.rules()).stdout)
        self.assertIn("- guard people.aged", self.cli("import", PROJECT, "rules.json", "--prune").stdout)

    def test_warnings_are_printed(self):
        self.cli("init", PROJECT)
        member = PEOPLE | {"columns": [{"name": "id", "references": {"table": "teams", "column": "id"}}]}
        done = self.cli("import", PROJECT, self.rules(TEAMS | {"unused": True}, member))
        self.assert_in_order(done.stderr, "Warning:", "teams")

    def test_a_bad_file_is_refused_with_its_place(self):
        self.cli("init", PROJECT)
        self.refused("import", PROJECT, self.rules(PEOPLE | {"colour": "red"}), saying="colour")


support.main()
