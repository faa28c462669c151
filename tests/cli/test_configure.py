"""init, import and export."""

import shlex
import subprocess

import support
from support import AGED, FAULTY, PEOPLE, PROJECT, TEAMS, source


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
                             "threshold: 2 → 50", "Weakens protection", "only a preview")
        result = self.json("import", PROJECT, weaker, "--dry-run")
        change, = (item for item in result["differences"] if item["change"] != "unchanged")
        self.assertEqual((result["saved"], change["after"]["threshold"]), (False, 50))
        self.assertIsNotNone(change["weakening"])
        self.assertEqual(self.json("audit", PROJECT), entries)

    def test_the_audit_log_marks_what_an_import_weakened(self):
        self.project(PEOPLE | {"guards": [AGED]})
        self.assertEqual(self.json("audit", PROJECT, "--weakening"), [])
        self.cli("import", PROJECT, self.rules(PEOPLE | {"guards": [AGED | {"threshold": 50}]}, TEAMS),
                 "--reason", "Yearly birthdays")
        self.cli("import", PROJECT, self.rules(PEOPLE), "--prune")
        raised, removed = self.json("audit", PROJECT, "--weakening")
        self.assertEqual((raised["action"], raised["object"], raised["reason"], raised["weakening"]),
                         ("import", "people.aged", "Yearly birthdays", "The threshold is raised from 2 to 50."))
        self.assertEqual((removed["reason"], removed["weakening"]), (None, "It is removed."))
        self.assertIsNone(self.json("audit", PROJECT, "--object", "teams")[0]["weakening"])
        self.assert_in_order(self.cli("audit", PROJECT).stdout, "Yearly birthdays", "raised from 2 to 50")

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


class ExportTest(support.CliTest):
    def setUp(self):
        super().setUp()
        self.project(PEOPLE | {"guards": [AGED]}, TEAMS, lookups=[{"name": "sizes", "values": ["S"]}],
                     sources=[source("feed", "teams")])

    def chosen(self, *flags):
        items = self.json("export", PROJECT, "out.json", *flags)["items"]
        return {item["object"] for item in items if item["needed_by"] is None}

    def test_a_package_checks_a_file_without_a_project(self):
        self.cli("export", PROJECT, "all.lgpkg")
        self.cli("check", "all.lgpkg", "people=-", input=FAULTY, status=1)

    def test_what_a_rule_needs_is_shown_as_added(self):
        self.assertIn("column people.age (added, because “people.aged” needs it)",
                      self.cli("export", PROJECT, "out.lgpkg", "--rule", "people.aged").stdout)

    def test_flags_choose_parts(self):
        self.assertEqual(self.chosen("--section", "guards", "--lookup", "sizes"), {"people.aged", "sizes"})
        self.assertEqual(self.chosen("--source", "feed"), {"feed"})
        self.assertEqual({name.split(".")[0] for name in self.chosen("--table", "teams")}, {"teams"})

    def test_what_a_format_cannot_hold_is_listed(self):
        done = self.cli("export", PROJECT, "people.schema.json", "--table", "people")
        self.assert_in_order(done.stderr, "Not carried over:", "aged")

    def test_refusals(self):
        self.refused("export", PROJECT, "out.json", "--table", "nobody", saying="nobody")
        self.refused("export", PROJECT, "out.json", "--section", "rows", saying="guards")
        self.refused("export", PROJECT, "out.txt", saying=".lgpkg")
        self.refused("export", PROJECT, PROJECT, saying="overwrite")


support.main()
