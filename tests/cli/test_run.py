"""run, commit and undo."""

import json

import support
from support import AGED, ALL_OLDER, CLEAN, FAULTY, PEOPLE, PROJECT, TEAMS, source


class RunTest(support.CliTest):
    def ages(self):
        return [age for age, in self.sql("SELECT age FROM people ORDER BY id")]

    def test_only_save_changes_stores_rows(self):
        self.project()
        self.assertIn("Recorded as job 1, in test_mode", self.cli("run", PROJECT, "-", input=CLEAN).stdout)
        self.assertFalse(self.load(CLEAN, "simulation_mode")["saved"])
        self.assertEqual(self.ages(), [])
        self.assertIn("Loaded as job 3", self.cli("run", PROJECT, "-", "--mode", "save_changes", input=CLEAN).stdout)
        self.assertEqual(self.ages(), [36, 7])
        self.refused("run", PROJECT, "-", "--mode", "save", saying="save_changes")

    def test_strategy(self):
        self.project()
        self.load(CLEAN, "save_changes")
        self.load("id\n1\n", "save_changes", "--strategy", "delete")
        self.assertEqual(self.ages(), [7])

    def test_out(self):
        self.project()
        path = self.folder / self.load(CLEAN, "simulation_mode", "--out", "elsewhere")["files"]["simulation"]
        self.assertTrue(path.is_file())
        self.assertEqual(path.parent, self.folder / "elsewhere/outbound/data_load_simulation")

    def test_override(self):
        self.project(PEOPLE | {"guards": [AGED]})
        self.load(CLEAN, "save_changes")
        self.load(ALL_OLDER, "save_changes", status=3)
        text = self.cli("run", PROJECT, "in.csv", "--mode", "save_changes", "--override", "aged", "--reason", "New year").stdout
        self.assert_in_order(text, "Overridden", "Guard log: ")
        self.assertEqual(self.ages(), [37, 8])
        self.assertIn("New year", self.cli("audit", PROJECT).stdout)

    def test_commit_and_undo(self):
        self.project()
        text = self.cli("run", PROJECT, "-", "--mode", "simulation_mode", input=CLEAN).stdout
        self.assert_in_order(text, "Simulated as job 1", "Simulation: ")
        self.assertEqual(self.json("commit", PROJECT, 1)["job"], 2)
        self.assertEqual(self.ages(), [36, 7])
        self.cli("commit", PROJECT, 1, status=2)
        self.load(ALL_OLDER, "save_changes")
        self.assertIn("Job 3 is undone", self.cli("undo", PROJECT, 3).stdout)
        self.assertEqual(self.json("undo", PROJECT, 2), {"job": 2, "undone": True})
        self.assertEqual(self.ages(), [])
        self.refused("undo", PROJECT, "last", saying="not a job’s number")

    def test_source_and_its_stand_in(self):
        self.project(sources=[source("feed", mode="save_changes")])
        self.write("feed.csv", CLEAN)
        self.assertFalse(self.json("check", PROJECT, "--source", "feed")["saved"])
        self.assertTrue(self.json("run", PROJECT, "--source", "feed", "--mode", "default")["saved"])
        self.cli("run", PROJECT, "--source", "feed", "-", input=ALL_OLDER)
        self.assertEqual(self.ages(), [37, 8])
        self.refused("run", PROJECT, "--source", "nobody", saying="nobody")

    def test_baseline_is_what_checks_look_back_at(self):
        self.project(sources=[source("feed")])
        self.write("feed.csv", "id,name,age\n" + "".join(f"{i},X,1\n" for i in range(20)))
        self.cli("run", PROJECT, "--source", "feed", "-", input=CLEAN)
        self.cli("run", PROJECT, "--source", "feed", "--baseline")
        self.assertIn("row_count", self.cli("run", PROJECT, "--source", "feed", "-", input=CLEAN, status=3).stdout)
        self.assertEqual(self.ages(), [])
        self.refused("run", PROJECT, "--baseline", saying="--source")
        self.refused("run", PROJECT, "--source", "feed", "--baseline", "--mode", "save_changes", saying="test_mode")

    def test_all(self):
        self.project(PEOPLE, TEAMS, sources=[source("feed"), source("lost", "teams", skippable=True)])
        self.write("feed.csv", FAULTY)
        result = self.json("run", PROJECT, "--all", "--findings", "f.jsonl", status=1)
        self.assertEqual({job["source"]: job["status"] for job in result["jobs"]}, {"feed": "partial", "lost": "skipped"})
        self.assertEqual(json.loads(self.text("f.jsonl"))["value"], "old")
        self.assert_in_order(self.cli("run", PROJECT, "--all", status=1).stdout, "1 partial, 1 skipped", "feed", "lost.csv")
        self.refused("run", PROJECT, "--all", "feed.csv", saying="--all")
        self.refused("run", PROJECT, "--all", "--accepted", "a.csv", saying="--source")


support.main()
