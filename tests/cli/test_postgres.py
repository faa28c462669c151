"""Sources that query PostgreSQL. It runs inside tests/support/with-postgres."""

import json
import os
import pty
import select
import subprocess

from databases import ORDERS, EitherDatabase, Shop
from support import PATIENCE, PROGRAM, PROJECT, main, needs_postgres

ENDLESS = "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n"
LOADGATE = "FROM pg_stat_activity WHERE application_name = 'Loadgate'"


@needs_postgres
class Postgres(EitherDatabase, Shop):
    address = "postgresql://"
    endless = ENDLESS

    def execute(self, sql):
        return subprocess.run(["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-c", sql], check=True, capture_output=True,
                              encoding="utf-8", env=os.environ | {"PGCLIENTENCODING": "UTF8"}).stdout.strip()

    def is_querying(self, _process=None):
        return self.execute(f"SELECT count(*) {LOADGATE} AND wait_event = 'PgSleep'") == "1"

    def test_cancelling_stops_the_query(self):
        self.endless = "SELECT 1 AS id FROM pg_sleep(600)"
        super().test_cancelling_stops_the_query()

    def test_values_do_not_depend_on_the_sessions_settings(self):
        columns = [{"name": "id"}, {"name": "paid", "type": "boolean"}, {"name": "made", "type": "datetime"},
                   {"name": "day", "type": "date", "format": "%m/%d/%Y"}, {"name": "price", "type": "decimal"}]
        self.shop("SELECT 'é' AS id, true AS paid, timestamptz '2024-02-03 10:00Z' AS made, date '2024-02-03' AS day,"
                  " 70000000000000000001.50 AS price", {"name": "orders", "key": ["id"], "columns": columns})
        self.run_feed(env={"PGDATESTYLE": "SQL, DMY", "PGTZ": "Asia/Kolkata", "PGCLIENTENCODING": "LATIN1"})
        self.assertEqual(self.sql("SELECT * FROM orders"),
                         [["é", 1, "2024-02-03T10:00:00", "2024-02-03", "70000000000000000001.5"]])

    def test_a_lost_connection_fails_the_job(self):
        self.shop(strategy="replace")
        self.run_feed()
        self.shop("SELECT n AS id FROM generate_series(3, 50000) AS n UNION ALL SELECT 0 FROM pg_sleep(600)",
                  strategy="replace")
        process = self.start("run", PROJECT, "--source", "feed", "--json", stdout=subprocess.PIPE)
        self.wait(self.is_querying)
        self.execute(f"SELECT pg_terminate_backend(pid) {LOADGATE}")
        result = json.loads(process.communicate()[0])
        self.assertEqual((process.returncode, result["saved"]), (3, False))
        self.assertIn("“shop” was lost before all rows had come", result["reason"])
        self.assertEqual(self.sql("SELECT id FROM orders"), [[1], [2]])
        self.assertEqual(self.sql("SELECT status FROM lg_jobs"), [["passed"], ["failed"]])

    def test_an_error_after_many_rows_is_no_shorter_extract(self):
        self.shop("SELECT n + 0 / (5000 - n) AS id FROM generate_series(1, 9000) AS n")
        self.refused("run", PROJECT, "--source", "feed", saying="division by zero")

    def test_inputs_share_a_snapshot(self):
        inputs = [{"table": "orders", "connection": "shop",
                   "query": "SELECT id FROM orders, pg_advisory_xact_lock(1)"},
                  {"table": "copies", "connection": "shop", "query": "SELECT id FROM orders"}]
        self.project(ORDERS, {**ORDERS, "name": "copies"}, connections=[{"name": "shop", "address": self.address}],
                     sources=[{"name": "feed", "inputs": inputs}])
        with subprocess.Popen(["psql", "-XqAt"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
            print("SELECT pg_advisory_lock(1);", file=writer.stdin, flush=True)
            writer.stdout.readline()
            process = self.start("run", PROJECT, "--source", "feed", "--json", stdout=subprocess.PIPE)
            self.wait(lambda: self.execute(f"SELECT count(*) {LOADGATE} AND wait_event = 'advisory'") == "1")
            writer.communicate("INSERT INTO orders (id) VALUES (3);")
        self.assertEqual(json.loads(process.communicate()[0])["tables"]["copies"]["rows"]["read"], 2)

    def test_the_server_leaves_out_old_rows(self):
        self.execute("ALTER TABLE orders ALTER edited TYPE timestamptz")
        self.shop("SELECT id, (1 / price)::int::text AS item, edited FROM orders", incremental=True,
                  input={"dataset": {"updated": "edited"}})
        self.run_feed()
        self.execute("UPDATE orders SET price = 0 WHERE id = 1")  # Selecting that row would now be an error.
        self.assertEqual(self.rows_read(), 0)
        self.refused("run", PROJECT, "--source", "feed", "--full", saying="division by zero")

    def test_a_server_that_is_not_there_is_explained(self):
        self.address = f"postgresql:///?host={self.folder}"
        self.shop()
        self.assertRegex(self.faults()[0]["message"], "^Cannot connect to “shop”: .* that the server is running.$")

    def answer_prompts(self, *answers):
        """Runs the source at a terminal, and returns what that showed."""
        pid, terminal = pty.fork()
        if pid == 0:
            os.execv(PROGRAM, [PROGRAM, "run", self.folder / PROJECT, "--source", "feed"])
        self.addCleanup(os.close, terminal)
        shown = b""
        for number, answer in enumerate(answers):
            while shown.count(b"Password for") <= number:
                self.assertTrue(select.select([terminal], [], [], PATIENCE)[0], shown)
                shown += os.read(terminal, 4096)
            os.write(terminal, answer + b"\n")
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), 0)
        return shown + os.read(terminal, 4096)

    def test_a_password_comes_from_libpq_or_is_asked_for_and_is_never_kept(self):
        self.execute("CREATE ROLE with_password LOGIN PASSWORD 'sesame' IN ROLE pg_read_all_data")
        self.address = "postgresql://with_password@"
        self.shop()
        self.refused("run", PROJECT, "--source", "feed", saying="~/.pgpass")
        self.run_feed(env={"PGPASSWORD": "sesame"})
        (self.folder / self.write("pgpass", "*:*:*:with_password:sesame\n")).chmod(0o600)
        self.run_feed(env={"PGPASSFILE": str(self.folder / "pgpass")})
        shown = self.answer_prompts(b"wrong", b"sesame")
        self.assertIn(b"authentication failed", shown)
        self.assertNotIn(b"sesame", shown + (self.folder / PROJECT).read_bytes())


if __name__ == "__main__":
    main()
