"""Sources that query PostgreSQL. It runs inside tests/support/with-postgres."""

import json
import os
import pty
import select
import signal
import subprocess

from databases import ORDERS, EitherDatabase, Shop
from mock_postgres import LET_IN, MockServer, refuse
from support import PATIENCE, PROGRAM, PROJECT, main, needs_postgres

ENDLESS = "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n"
LOADGATE = "FROM pg_stat_activity WHERE application_name = 'Loadgate'"


@needs_postgres
class Server(Shop):
    address = "postgresql://"

    def execute(self, sql):
        return subprocess.run(["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-c", sql], check=True, capture_output=True,
                              encoding="utf-8", env=os.environ | {"PGCLIENTENCODING": "UTF8"}).stdout.strip()


class Postgres(EitherDatabase, Server):
    endless = ENDLESS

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

    def test_text_does_not_depend_on_the_sessions_settings(self):
        self.shop("SELECT 1 AS id, concat_ws(' ', timestamptz '2024-02-03 23:00Z', bytea 'a', interval '1 day 2 hours',"
                  " current_setting('gin_fuzzy_search_limit')) AS item,"
                  " timestamptz '2024-02-03 23:00Z'::timestamp AS made")
        self.run_feed(env={"PGTZ": "Asia/Kolkata",
                           "PGOPTIONS": "-cbytea_output=escape -cIntervalStyle=iso_8601 -cgin_fuzzy_search_limit=9"})
        self.assertEqual(self.sql("SELECT item, made FROM orders"),
                         [["2024-02-03 23:00:00+00 \\x61 1 day 02:00:00 0", "2024-02-03T23:00:00"]])

    def test_a_policy_hides_rows_only_if_the_address_allows_it(self):
        self.execute("CREATE ROLE tenant LOGIN IN ROLE pg_read_all_data; ALTER ROLE tenant SET row_security = on")
        self.address = "postgresql://tenant@"
        self.shop(strategy="replace")
        self.run_feed()
        self.execute("ALTER TABLE orders ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON orders USING (id = 1)")
        self.refused("run", PROJECT, "--source", "feed", saying="“?options=-crow_security%3Don”")
        self.assertEqual(self.sql("SELECT id FROM orders"), [[1], [2]])
        self.cli("bind", PROJECT, "shop", "postgresql://tenant@?options=-crow_security%3Don")
        self.assertEqual(self.rows_read("--mode", "test_mode", status=3), 1)  # The check of the row count notices.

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

    def add_role_with_password(self):
        self.execute("CREATE ROLE with_password LOGIN PASSWORD 'sesame' IN ROLE pg_read_all_data")
        self.addCleanup(self.execute, "DROP ROLE with_password")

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
        self.add_role_with_password()
        self.address = "postgresql://with_password@"
        self.shop()
        self.refused("run", PROJECT, "--source", "feed", saying="~/.pgpass")
        self.run_feed(env={"PGPASSWORD": "sesame"})
        (self.folder / self.write("pgpass", "*:*:*:with_password:sesame\n")).chmod(0o600)
        self.run_feed(env={"PGPASSFILE": str(self.folder / "pgpass")})
        shown = self.answer_prompts(b"wrong", b"sesame")
        self.assertIn(b"authentication failed", shown)
        self.assertNotIn(b"sesame", shown + (self.folder / PROJECT).read_bytes())

    def test_another_refusal_is_not_taken_for_a_wrong_password(self):
        self.add_role_with_password()
        self.address = "postgresql://with_password@/passwords"
        self.shop()
        self.assertRegex(self.faults(env={"PGPASSWORD": "sesame"})[0]["message"],
                         '^Cannot connect .* FATAL: database "passwords" does not exist. Check')


class Reloads(Server):
    """Another session changes what is read, and commits once the job waits for it."""

    REFILL = "INSERT INTO {} (id, item) VALUES (1, 'new'), (2, 'new')"
    PARTS = """CREATE TABLE parts (LIKE orders) PARTITION BY LIST (id);
               CREATE TABLE part PARTITION OF parts DEFAULT; INSERT INTO parts TABLE orders"""

    def setUp(self):
        super().setUp()
        self.execute("CREATE TABLE spare (LIKE orders)")
        self.addCleanup(self.execute, "DROP TABLE IF EXISTS orders, spare, parts, part, old CASCADE")

    def writer(self, sql):
        writer = subprocess.Popen(["psql", "-XqAt", "-v", "ON_ERROR_STOP=1"], stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE, text=True)
        self.addCleanup(writer.__exit__, None, None, None)
        print(f"BEGIN; {sql}; SELECT 'ready';", file=writer.stdin, flush=True)
        self.assertEqual(writer.stdout.readline(), "ready\n")
        return writer

    def await_waiting(self, for_writer="%"):
        self.wait(lambda: self.execute(
            f"SELECT count(*) {LOADGATE} AND EXISTS (SELECT FROM pg_stat_activity AS w"
            f" WHERE w.pid = ANY (pg_blocking_pids(pg_stat_activity.pid)) AND w.application_name LIKE '{for_writer}')"
        ) == "1")

    def run_during(self, sql):
        writer = self.writer(sql)
        process = self.start("run", PROJECT, "--source", "feed", "--json", stdout=subprocess.PIPE)
        self.await_waiting()
        writer.communicate("COMMIT;")
        self.assertEqual(json.loads(process.communicate(timeout=PATIENCE)[0])["status"], "passed")

    def assert_new_rows_come(self, query, change, filling):
        self.shop(query, strategy="replace")
        self.run_feed()
        self.run_during(f"{change}; {self.REFILL.format(filling)}")
        self.assertEqual(self.sql("SELECT id, item FROM orders"), [[1, "new"], [2, "new"]])

    def test_a_truncated_table(self):
        self.assert_new_rows_come("TABLE orders", "TRUNCATE orders", "orders")

    def test_a_truncated_table_in_a_left_join(self):
        self.assert_new_rows_come("SELECT id, spare.item FROM orders LEFT JOIN spare USING (id)",
                                  "TRUNCATE spare", "spare")

    def test_a_truncated_partition(self):
        self.execute(self.PARTS)
        self.assert_new_rows_come("TABLE parts", "TRUNCATE part", "part")

    def test_a_truncated_table_that_a_function_reads_for_a_role_that_may_not(self):
        self.execute("CREATE ROLE caller LOGIN; CREATE FUNCTION all_orders() RETURNS SETOF orders SECURITY DEFINER"
                     " LANGUAGE plpgsql AS 'BEGIN RETURN QUERY TABLE orders; END'")
        self.address = "postgresql://caller@"
        self.assert_new_rows_come("SELECT * FROM all_orders()", "TRUNCATE orders", "orders")

    def test_a_rewritten_table(self):
        self.assert_new_rows_come("TABLE orders", "DELETE FROM orders; ALTER TABLE orders ALTER id TYPE int8", "orders")

    def test_a_table_that_is_made_anew(self):
        self.assert_new_rows_come("TABLE orders", "DROP TABLE orders; CREATE TABLE orders (LIKE spare)", "orders")

    def test_a_table_that_is_swapped_in(self):
        self.assert_new_rows_come("TABLE orders", "ALTER TABLE orders RENAME TO old;"
                                  "ALTER TABLE spare RENAME TO orders", "orders")

    def test_a_partition_that_is_swapped_in(self):
        self.execute(self.PARTS)
        self.assert_new_rows_come("TABLE parts", "DROP TABLE part; ALTER TABLE parts ATTACH PARTITION spare DEFAULT",
                                  "spare")

    def test_a_view_that_is_led_elsewhere(self):
        self.execute("CREATE VIEW live AS TABLE orders")
        self.assert_new_rows_come("TABLE live", "CREATE OR REPLACE VIEW live AS TABLE spare", "spare")

    def test_a_change_that_was_rolled_back_is_none(self):
        self.execute("CREATE VIEW live AS TABLE orders")
        self.execute("BEGIN; CREATE OR REPLACE VIEW live AS TABLE spare; TRUNCATE orders; ROLLBACK")
        self.shop("SELECT live.* FROM live, pg_database WHERE datname = 'postgres'")
        self.assertEqual(self.rows_read(), 2)

    def test_earlier_inputs_are_read_again(self):
        inputs = [{"table": name, "connection": "shop", "query": f"SELECT id, item FROM {name}"}
                  for name in ("orders", "spare")]
        self.project(ORDERS, {**ORDERS, "name": "spare"}, connections=[{"name": "shop", "address": self.address}],
                     sources=[{"name": "feed", "mode": "save_changes", "inputs": inputs}])
        self.run_during(f"UPDATE orders SET item = 'new'; TRUNCATE spare; {self.REFILL.format('spare')}")
        self.assertEqual(self.sql("SELECT item FROM orders UNION ALL SELECT item FROM spare"), [["new"]] * 4)

    def test_a_job_gives_up_when_every_snapshot_is_stale(self):
        tables = [f"busy_{n}" for n in range(5)]
        self.execute("".join(f"CREATE TABLE {table} (LIKE orders);" for table in tables))
        self.addCleanup(self.execute, f"DROP TABLE {', '.join(tables)}")
        inputs = [{"table": table, "connection": "shop", "query": f"TABLE {table}"} for table in tables]
        self.project(*({**ORDERS, "name": table} for table in tables),
                     connections=[{"name": "shop", "address": self.address}],
                     sources=[{"name": "feed", "mode": "save_changes", "inputs": inputs}])
        writers = [self.writer(f"SET application_name = {table}; TRUNCATE {table}") for table in tables]
        process = self.start("run", PROJECT, "--source", "feed", "--json", stdout=subprocess.PIPE)
        for table, writer in zip(tables, writers):
            self.await_waiting(table)
            writer.communicate("COMMIT;")
        result = json.loads(process.communicate(timeout=PATIENCE)[0])
        self.assertEqual((process.returncode, result["saved"]), (3, False))
        self.assertIn("reloaded or replaced public.busy_4", result["reason"])


class Network(Server):
    def mock(self, answer=b""):
        server = MockServer(answer)
        self.addCleanup(server.close)
        return server

    def test_a_silent_host_is_passed_over(self):
        silent = self.mock()
        self.address = f"postgresql://127.0.0.1:{silent.port},{os.environ['PGHOST'].replace('/', '%2F')}:5432/"
        self.shop()
        self.assertEqual(self.rows_read(env={"PGCONNECT_TIMEOUT": "2"}), 2)
        self.assertTrue(silent.was_greeted.is_set())

    def test_a_silent_server_is_given_up(self):
        self.write("services", f"[quiet]\nhost=127.0.0.1\nport={self.mock().port}\nconnect_timeout=2\n")
        self.address = "postgresql:///?service=quiet"
        self.shop()
        self.refused("run", PROJECT, "--source", "feed", saying="timeout expired",
                     env={"PGSERVICEFILE": str(self.folder / "services")})

    def test_a_wrong_password_is_known_in_any_language(self):
        for code, function, verdict in [("28P01", "auth_failed", "needs the right password"),
                                        ("28000", "auth_failed", "needs the right password"),
                                        ("08P01", "", "needs the right password"),
                                        ("28000", "InitializeSessionUserId", "Cannot connect")]:
            with self.subTest(code=code, function=function):
                self.address = self.mock(refuse(code, "Zugang für »anna« verweigert", function)).address
                self.shop()
                message = self.faults(env={"PGPASSWORD": "falsch"})[0]["message"]
                self.assert_in_order(message, verdict, "FATAL: Zugang für »anna« verweigert. ")

    def test_cancel_does_not_wait_for_a_silent_server(self):
        for server in (self.mock(), self.mock(LET_IN)):
            self.address = server.address + "?connect_timeout=0"
            self.shop()
            process = self.start("run", PROJECT, "--source", "feed", stderr=subprocess.PIPE, text=True)
            self.assertTrue((server.was_answered if server.answer else server.was_greeted).wait(PATIENCE))
            process.send_signal(signal.SIGINT)
            self.assertIn("Cancelled", process.communicate(timeout=PATIENCE)[1])

    def test_a_query_longer_than_the_sockets_buffer_is_sent(self):
        self.shop(f"SELECT id FROM orders /* {'long ' * 200000} */")
        self.assertEqual(self.rows_read(), 2)


if __name__ == "__main__":
    main()
