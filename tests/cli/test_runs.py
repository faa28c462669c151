"""Run All has one summary, one commit and one undo; and the list of jobs."""

import support
from support import CLEAN, PEOPLE, PROJECT, TEAMS, source

CHANGES = {"read": 2, "rejected": 0, "added": 1, "updated": 0, "deleted": 2}


class Runs(support.CliTest):
    def setUp(self):
        super().setUp()
        self.project(PEOPLE, TEAMS, sources=[source("staff", strategy="replace", guards=False),
                                             source("crews", "teams")])
        self.write("staff.csv", CLEAN + "3,Cy,1\n")
        self.cli("run", PROJECT, "people=staff.csv", "--mode", "save_changes")
        self.write("staff.csv", "id,name,age\n1,Ada,36\n")
        self.write("crews.csv", "id,size\nred,4\n")

    def test_the_text_gives_the_whole_run(self):
        self.assert_in_order(self.cli("run", PROJECT, "--all", "--mode", "simulation_mode").stdout,
                             "2 sources ran: 2 passed", "1 row would be added, 0 updated and 2 deleted.",
                             "Source", "staff", "crews", "Table", "people", "teams", "══ staff ══")
        self.assert_in_order(self.cli("commit", PROJECT, 3).stdout, "the simulations of 2 sources",
                             "1 row was added, 0 updated and 2 deleted.", "staff", "crews")
        self.assert_in_order(self.cli("undo", PROJECT, 4).stdout, "the loads of 2 sources",
                             "1 row was added, 0 updated and 2 deleted.")
        self.assertEqual(self.sql("SELECT (SELECT count(*) FROM people), (SELECT count(*) FROM teams)"), [[3, 0]])
        self.refused("undo", PROJECT, 5, saying="undone already")

    def test_the_json_gains_a_summary(self):
        run = self.json("run", PROJECT, "--all", "--mode", "simulation_mode")
        self.assertEqual((len(run["jobs"]), run["summary"]["rows"]), (2, CHANGES))
        commit = self.json("commit", PROJECT, 3)
        self.assertEqual((commit["job"], commit["source"]), (5, "crews"))
        self.assertEqual((commit["summary"]["jobs"], commit["summary"]["rows"]), ([4, 5], CHANGES))
        undo = self.json("undo", PROJECT, 5)
        self.assertEqual((undo["job"], undo["undone"], undo["summary"]), (5, True, commit["summary"]))
        self.assertEqual([(job["run"], job["undone"]) for job in self.json("jobs", PROJECT)],
                         [(None, False), (2, False), (2, False), (2, True), (2, True)])

    def test_jobs_lists_all_or_the_latest(self):
        self.project(PEOPLE, sources=[{**source("staff"), "name": f"s{n}"} for n in range(70)])
        self.cli("run", PROJECT, "--all")
        jobs = [job["id"] for job in self.json("jobs", PROJECT)]
        self.assertEqual(jobs, list(range(1, max(len(jobs), 70) + 1)))
        self.assertEqual([job["id"] for job in self.json("jobs", PROJECT, "--last", 2)], jobs[-2:])
        self.refused("jobs", PROJECT, "--last", 0, saying="--last")


support.main()
