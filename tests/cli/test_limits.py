"""Jobs that would take too long, or too much memory or temporary space, end clearly and lose nothing."""

import os
import resource
import signal
import subprocess

from support import CLEAN, ENDLESS_RULE, PATIENCE, PEOPLE, PROGRAM, PROJECT, TEAMS, CliTest, main, source

STORED = [["1", "Ada", 36], ["2", "Bo", 7]]
HOURLY = {"every": "hour"}

# On a run of 19 letters it stays just within its steps, which count anew at each start. This text would take hours.
SLOW_PATTERN = r"(a|a)*\d\d"
SLOW_TEXT = ("a" * 19 + "-") * 400_000
RUNAWAY_PATTERN = "^(a|aa)+$"
RUNAWAY_TEXT = "a" * 60 + "!"


def rules_with(pattern):
    return {
        "pattern": {"code": "odd", "kind": "pattern", "column": "name", "pattern": pattern},
        "condition": {"code": "odd", "kind": "row",
                      "invalid_when": {"column": "name", "op": "matches", "value": pattern}},
        "sql": {"code": "odd", "kind": "sql", "invalid_when": f"name REGEXP '{pattern}'"},
    }


class TimeLimit(CliTest):
    def test_a_late_job_fails_and_the_other_sources_go_on(self):
        self.project(TEAMS | {"rules": [ENDLESS_RULE]}, PEOPLE, sources=[
            source("slow", "teams", mode="save_changes", schedule=HOURLY),
            source("feed", mode="save_changes", schedule=HOURLY)])
        self.write("slow.csv", "id,size\n1,1\n")
        self.write("feed.csv", CLEAN)
        due = ["run", PROJECT, "--due", "--now", "2024-03-01T07:30:00", "--time-limit", "5s"]
        slow, feed = self.json(*due, status=3, env={"DBUS_SESSION_BUS_ADDRESS": "disabled:"})["jobs"]
        self.assertEqual((slow["status"], slow["saved"], feed["status"]), ("failed", False, "passed"))
        self.assert_in_order(slow["reason"], "time limit of 5 seconds",
                             "“endless” of the table “teams”", "time_limit_minutes")
        self.assertEqual(self.sql("SELECT source, status FROM lg_jobs"), [["slow", "failed"], ["feed", "passed"]])
        self.assertEqual(self.sql("SELECT * FROM teams"), [])
        self.assertEqual(self.sql("SELECT * FROM people"), STORED)
        self.assertEqual(self.json(*due)["jobs"], [])

    def test_it_ends_a_single_match_that_would_take_hours(self):
        for kind, rule in rules_with(SLOW_PATTERN).items():
            with self.subTest(kind):
                self.project(PEOPLE | {"rules": [rule]})
                job = self.load(f"id,name,age\n1,{SLOW_TEXT},1\n", "save_changes", "--time-limit", "1s", status=3)
                self.assertIn("time limit of 1 second.", job["reason"])
                self.assertEqual(self.sql("SELECT * FROM people"), [])

    def test_a_job_within_its_limit_does_not_wait_for_it(self):
        self.project()
        self.assertTrue(self.load(CLEAN, "save_changes", "--time-limit", "24h")["saved"])

    def test_what_is_no_limit_is_refused(self):
        self.project()
        for text in ("5", "0s", "-1m", "1.5h", "h", "9999999h"):
            self.refused("run", PROJECT, "--due", f"--time-limit={text}", saying="such as 90s, 30m or 2h")
        self.refused("import", PROJECT, self.rules(settings={"time_limit_minutes": 0}), saying="must be 1 or more")


class RunawayPatterns(CliTest):
    def reason(self, job):
        return job["tables"]["people"]["rules"]["odd"]["reason"]

    def test_a_rule_names_the_first_row(self):
        names = [RUNAWAY_TEXT if n in (9000, 9001, 19000) else "a" for n in range(20_000)]
        self.write("in.csv", "id,name,age\n" + "".join(f"{n},{name},1\n" for n, name in enumerate(names)))
        for kind, rule in rules_with(RUNAWAY_PATTERN).items():
            with self.subTest(kind):
                job = self.json("check", self.rules(PEOPLE | {"rules": [rule]}), "in.csv", status=3)
                self.assertIn("“aaaaaaaa" if kind == "sql" else "on row 9002.", self.reason(job))

    def test_a_guard_names_the_row_and_stored_rows_their_key(self):
        self.project()
        self.load(f"id,name,age\n1,Ada,36\n2,Bo,7\nk3,{RUNAWAY_TEXT},1\n", "save_changes")
        self.project(PEOPLE | {"guards": [{"code": "odd", "threshold": 1, "when": {
            "column": "name", "new": {"op": "matches", "value": RUNAWAY_PATTERN}}}]})
        job = self.load(f"id,name,age\n1,Eda,36\n2,{RUNAWAY_TEXT},7\n", "simulation_mode", status=3)
        self.assertIn("on row 3.", self.reason(job))
        self.project(PEOPLE | {"rules": [rules_with(RUNAWAY_PATTERN)["pattern"]]})
        self.assertIn("the key “k3”", self.reason(self.json("run", PROJECT, status=3)))


class Room(CliTest):
    def run_within(self, kind, size, *arguments):
        def limit():
            resource.setrlimit(kind, (size, size))
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, check=False, capture_output=True,
                              encoding="utf-8", timeout=PATIENCE, preexec_fn=limit,
                              env=os.environ | {"GCOV_PREFIX": os.devnull, "DBUS_SESSION_BUS_ADDRESS": "disabled:"})

    def test_a_full_temporary_folder_in_an_sql_rule_is_named(self):
        hungry = ("(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"
                  " SELECT count(DISTINCT printf('%.900c%d', 'x', i)) FROM n) > 0")
        self.project(PEOPLE | {"rules": [{"code": "hungry", "kind": "sql", "invalid_when": hungry}]})
        self.write("in.csv", CLEAN)
        done = self.run_within(resource.RLIMIT_FSIZE, 4 << 20, "run", PROJECT, "in.csv", "--mode", "save_changes")
        self.assertEqual(done.returncode, 2, done.stdout)
        self.assertIn("folder for temporary files", done.stderr)
        self.assertEqual(self.sql("SELECT * FROM people"), [])

    def test_a_source_without_memory_fails_and_the_others_go_on(self):
        self.project(TEAMS, PEOPLE, sources=[source("large", "teams", mode="save_changes", schedule=HOURLY),
                                             source("feed", mode="save_changes", schedule=HOURLY)])
        self.write("large.csv", "id,size\n" + "".join(f"{n:0200},1\n" for n in range(300_000)))
        self.write("feed.csv", CLEAN)
        done = self.run_within(resource.RLIMIT_DATA, 100 << 20, "run", PROJECT, "--due", "--threads", "1")
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn("not enough memory", done.stdout)
        self.assertEqual(self.sql("SELECT count(*) FROM teams"), [[0]])
        self.assertEqual(self.sql("SELECT * FROM people"), STORED)

    def test_unique_values_that_outgrow_the_memory_fail_only_their_job(self):
        self.project(TEAMS | {"columns": [{"name": "id"}, {"name": "size", "unique": True}]}, PEOPLE,
                     sources=[source("large", "teams", mode="save_changes", schedule=HOURLY),
                              source("feed", mode="save_changes", schedule=HOURLY)])
        self.write("large.csv", "id,size\n" + "".join(f"{n},{n:02000}\n" for n in range(80_000)))
        self.write("feed.csv", CLEAN)
        done = self.run_within(resource.RLIMIT_DATA, 200 << 20, "run", PROJECT, "--due", "--threads", "1")
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn("not enough memory", done.stdout)
        self.assertEqual(self.sql("SELECT count(*) FROM teams"), [[0]])
        self.assertEqual(self.sql("SELECT * FROM people"), STORED)

    def test_a_few_long_keys_do_not_pass_for_a_lack_of_memory(self):
        keys = [*range(20_000), *(f"{n:0600000}" for n in range(4))]
        self.write("in.csv", "id,size\n" + "".join(f"{key},1\n" for key in keys))
        done = self.run_within(resource.RLIMIT_DATA, 1 << 30, "check", self.rules(TEAMS), "in.csv", "--threads", "1")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_any_other_allocation_that_fails_is_explained(self):
        self.rules({"name": "t", "columns": [{"name": "x" * (15 << 20)}]})
        done = self.run_within(resource.RLIMIT_DATA, 40 << 20, "check", "rules.json", self.write("in.csv", CLEAN))
        self.assertEqual(done.returncode, 2, done.stderr[:300])
        self.assertIn("not enough memory", done.stderr[:300])


if __name__ == "__main__":
    main()
