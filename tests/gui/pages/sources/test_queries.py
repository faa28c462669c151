"""Sources that query a database, Validate, and schedules."""

import json
import os
import sqlite3
import subprocess
import unittest
from contextlib import closing
from pathlib import Path

import driver
from driver import containing
from jobs_project import JobsTest, configuration

# It stands in for systemd, so that no test installs a real timer.
SYSTEMCTL = """#!/bin/sh
echo "$@" >>"$HOME/systemctl.log"
if [ -e "$HOME/no-systemd" ]; then echo "Failed to connect to bus"; exit 1; fi
"""
HAS_POSTGRES = "#define LG_HAVE_POSTGRES" in (driver.BUILD / "config.h").read_text()


class QueriesTest(JobsTest):
    def sources(self):
        return {each["name"]: each for each in json.loads(self.sql("SELECT json FROM lg_config")[0][0])["sources"]}

    def test_a_broken_query_is_validated_mended_and_saved(self):
        config = configuration()
        config["tables"][0]["columns"] += [{"name": name, "type": "datetime"} for name in ("made", "seen")]
        self.cli("init", self.project)
        self.configure(config)
        with closing(sqlite3.connect(self.folder / "hr.db")) as database:
            database.executescript("CREATE TABLE staff (id, name, made, seen);"
                                   "INSERT INTO staff VALUES (7, 'Ada', '2024-01-31 09:30:00', NULL)")
        self.start(self.project, size=(1024, 700))
        self.go("Sources")
        self.press("New Source")
        self.fill(self.find("Name", "text"), "hr")
        self.choose("Read From", "A Database")
        self.find("Choose the query’s connection, or add one.")
        self.press("New Connection…")
        self.wait(lambda: len(self.windows()) > 1, "the dialog")
        self.type("staff")
        self.fill("Address", "postgresql://me:sesame@/hr")
        self.press("Add")
        self.find(containing("holds a password"))
        self.screenshot("sources-connection")
        self.fill("Address", "hr.db")
        self.answer("Add")
        self.find("Write the query.")

        # Saving validates, and saves nothing that fails.
        self.find("Query").set_text("SELECT id, nmae, made, seen FROM staff")
        self.press("Save")
        self.find("The query does not run: no such column: nmae")
        self.find("1. Correct the query at the marked place.")
        self.assertNotIn("hr", self.sources())
        self.assert_accessible()
        self.screenshot("sources-broken-query")

        # The cursor waits at the mistake.
        self.key("Delete", "Delete", "Delete", "Delete")
        self.type("name")
        self.find("The source has changed. Validate it again.")
        self.press("Validate")
        self.find("The source is valid, on a sample of 1 row.")
        self.wait_equal(lambda: self.grid_rows("Sample")[0][:4], ["1", "7", "Ada", "2024-01-31 09:30:00"])
        self.screenshot("sources-sample")

        # Other timestamps have to be validated again.
        self.click("Dataset", "label")
        self.choose("Kind of Rows", "Events")
        self.choose("Created Timestamp", "made")
        self.choose("Updated Timestamp", "seen")
        self.press("Save")
        self.find(containing("“seen” is empty."))
        self.screenshot("sources-dataset")
        self.assertNotIn("hr", self.sources())
        self.choose("Updated Timestamp", "made")
        self.press("Save")
        self.wait_equal(lambda: self.sources().get("hr"), {"name": "hr", "inputs": [{
            "table": "person", "connection": "staff", "query": "SELECT id, name, made, seen FROM staff",
            "dataset": {"type": "event", "created": "made", "updated": "made"}}]})
        self.click("Header Mapping", "label")
        self.find("Feeds “seen”")
        self.assertEqual(self.jobs(), [])
        self.quit()

    def start_postgres(self):
        """Returns its socket's folder. It stops once its input closes."""
        script = ("psql -Xqc \"CREATE ROLE with_password LOGIN PASSWORD 'sesame'\" && echo $PGHOST && cat")
        server = self.enterContext(subprocess.Popen(
            [Path(__file__).parents[3] / "support/with-postgres", "sh", "-c", script],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        folder = server.stdout.readline().strip()
        self.assertTrue(folder, "PostgreSQL did not start")
        return folder

    @unittest.skipUnless(HAS_POSTGRES, "this build has no libpq")
    def test_an_imported_connection_is_bound_and_its_password_asked_for_once(self):
        config = configuration(mode="save_changes", inputs=[
            {"table": "person", "connection": "shop", "query": "SELECT 1 AS id, current_user AS name"}])
        self.cli("init", self.project)
        self.configure(config | {"connections": [{"name": "shop"}, {"name": "spare", "address": "spare.db"}]})
        address = f"postgresql://with_password@/postgres?host={self.start_postgres()}&port=5432"
        self.start(self.project, size=(1024, 700))
        self.go("Sources")
        self.find(containing("No address in this project yet"))
        self.screenshot("sources-unbound")
        self.press("Delete the Connection “spare”")
        self.answer("Delete")
        self.wait_gone("spare.db")
        self.press("Edit the Connection “shop”")
        self.fill("Address", address)
        self.answer("Save")

        self.press("Validate “crm”")
        self.find("Password for “shop”")
        self.answer("Cancel")
        self.find(containing("“shop” needs the right password"))
        self.press("Validate")
        self.find("Password for “shop”")
        self.type("wrong\n")
        self.find(containing("did not take that password"))
        self.screenshot("sources-password")
        self.type("sesame\n")
        self.find("The source is valid, on a sample of 1 row.")
        self.press("Start Job…")
        self.answer("Start Job")
        self.wait_for_job(1)
        self.screenshot("sources-query-job")
        self.assertEqual(self.sql("SELECT name FROM person"), [("with_password",)])
        self.find("Run Again…", "push button")
        self.quit()
        self.assertNotIn(b"sesame", self.project.read_bytes())

    def test_a_schedule_gets_a_timer(self):
        self.project = self.folder / "50% of $HOME's \"best\".loadgate"
        self.create(schedule={"every": "day"})
        (self.folder / "people.csv").rename(self.folder / "late.csv")
        self.cli("run", self.project, "--due", status=(3,))
        (self.folder / "late.csv").rename(self.folder / "people.csv")
        (self.folder / "bin").mkdir()
        self.write("bin/systemctl", SYSTEMCTL).chmod(0o755)
        variables = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "TZ": "Europe/Berlin"}
        units = self.folder / "config/systemd/user"

        self.start(self.project, dark=True, size=(1024, 700), **variables)
        self.click("The last job of “crm” failed", "list item")
        self.wait_for_job(2)
        self.go("Sources")
        self.write("no-systemd", "")
        self.press("Install Timer")
        self.find(containing("Failed to connect to bus"))
        self.key("Escape")
        self.assertEqual(list(units.iterdir()), [])
        (self.folder / "no-systemd").unlink()
        self.press("Install Timer")
        self.find("The Timer Is Installed")
        self.screenshot("sources-list")
        [timer] = units.glob("*.timer")
        self.assertIn(f"--user enable --now {timer.name}\n", (self.folder / "systemctl.log").read_text())
        self.assertIn(f'loadgate-cli" run "{self.folder}/50%% of $$HOME\'s \\"best\\".loadgate" --due\n',
                      timer.with_suffix(".service").read_text())

        self.press("Cron Line…")
        command = self.find(containing("*/5 * * * * ")).name.split(maxsplit=5)[5]
        self.screenshot("sources-cron")
        self.answer("Cancel")
        subprocess.run(command.replace("\\%", "%"), shell=True, check=True)

        self.press("Validate “crm”")
        self.find("The source is valid, on a sample of 21 rows.")
        self.choose("How Often", "Never")
        self.choose("How Often", "Every week")
        self.choose("Day of the Week", "Friday")
        self.press("Remove Timer")
        self.find("No Timer Is Installed")
        self.assertEqual(list(units.iterdir()), [])
        self.assert_accessible()
        self.screenshot("sources-schedule")
        self.press("Save")
        self.wait_equal(lambda: self.sources()["crm"]["schedule"],
                        {"every": "week", "at": "06:00", "weekday": "friday", "time_zone": "Europe/Berlin"})
        self.quit()


driver.main()
