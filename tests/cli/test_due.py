"""run --due, and what validate prints."""

import os
import subprocess
import sys

from support import CLEAN, PEOPLE, PROJECT, ROOT, TEAMS, CliTest, main, source

DAILY = {"every": "day", "at": "06:30"}
NO_DESKTOP = {"DBUS_SESSION_BUS_ADDRESS": "disabled:"}


class Due(CliTest):
    def due(self, now, status=0, env=NO_DESKTOP):
        jobs = self.json("run", PROJECT, "--due", "--now", now, status=status, env=env)["jobs"]
        return [f"{job['source']} {job['status']}" for job in jobs]

    def start_desktop(self):
        bus = self.enterContext(subprocess.Popen(
            ["dbus-daemon", "--session", "--print-address", f"--address=unix:path={self.folder}/bus"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.addCleanup(bus.kill)
        desktop = {"DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip()}
        server = self.enterContext(subprocess.Popen(
            [sys.executable, ROOT / "tests/gui/notification_server.py", self.folder / "told"], env=os.environ | desktop))
        self.addCleanup(server.kill)
        question = ["dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/org/freedesktop/DBus",
                    "org.freedesktop.DBus.NameHasOwner", "string:org.freedesktop.Notifications"]
        self.wait(lambda: "boolean true" in subprocess.check_output(question, env=os.environ | desktop, text=True))
        return desktop

    def test_each_time_runs_once_and_missed_ones_are_made_up_once(self):
        self.write("daily.csv", CLEAN)
        self.project(sources=[source("daily", schedule=DAILY, mode="save_changes"), source("by-hand")])
        self.assertEqual(self.due("2024-03-01T07:00:00"), ["daily passed"])
        self.cli("undo", PROJECT, 1)
        self.assertEqual(self.due("2024-03-02T06:29:59"), [])
        self.assertEqual(self.due("2024-03-02T06:30:00"), ["daily passed"])
        self.assertEqual(self.due("2024-03-09T12:00:00"), ["daily passed"])
        self.assertEqual(self.cli("run", PROJECT, "--due", "--now", "2024-03-09T12:05:00").stdout, "No source is due.\n")
        self.refused("run", PROJECT, "--due", "--source", "daily", saying="--due")

    def test_two_calls_at_once_make_one_run(self):
        self.write("daily.csv", CLEAN)
        self.project(sources=[source("daily", schedule=DAILY)])
        for call in [self.start("run", PROJECT, "--due", "--now", "2024-03-01", stdout=subprocess.DEVNULL,
                                env=os.environ | NO_DESKTOP) for _ in range(4)]:
            call.wait()
        self.assertEqual(self.sql("SELECT status FROM lg_jobs"), [["passed"]])

    def test_a_failure_tells_the_desktop_and_stops_no_other_source(self):
        self.write("empty.csv", "id,name\n")
        self.write("teams.csv", "id,size\n1,4\n")
        self.project(PEOPLE, TEAMS, sources=[
            source("empty", schedule=DAILY), source("absent", schedule=DAILY, skippable=True),
            source("quiet", schedule=DAILY, notify=False), source("teams", "teams", schedule=DAILY)])
        self.assertEqual(self.due("2024-03-01T07:00:00", 3, self.start_desktop()),
                         ["empty failed", "absent skipped", "quiet failed", "teams passed"])
        self.assertEqual(self.text("told").splitlines(), ["The source “empty” of p.loadgate was stopped",
                                                          "The source “absent” of p.loadgate was skipped"])
        self.assertEqual(self.due("2024-03-01T07:05:00"), [])
        self.assertIn("could not be notified", self.cli("run", PROJECT, "--due", status=3, env=NO_DESKTOP).stderr)


class Validate(CliTest):
    def test_it_shows_rows_or_steps_and_records_nothing(self):
        self.write("good.csv", CLEAN)
        self.project(sources=[source("good"), source("absent")])
        before = (self.folder / PROJECT).read_bytes()
        self.assert_in_order(self.cli("validate", PROJECT, "--source", "good").stdout,
                             "good: The source is valid, on a sample of 2 rows.", "name", "Ada")
        self.assert_in_order(self.cli("validate", PROJECT, status=3).stdout,
                             "absent: The source has 1 fault to fix.", "absent.csv", "1. Choose a file")
        self.refused("validate", PROJECT, "--source", "other", saying="no source “other”")
        self.assertEqual((self.folder / PROJECT).read_bytes(), before)


if __name__ == "__main__":
    main()
