"""Sources that query through the ODBC drivers for SQLite, PostgreSQL and MariaDB.

It runs inside tests/support/with-odbc, with-postgres and with-mariadb.
"""

import contextlib
import json
import os
import pty
import select
import signal
import socket
import sqlite3
import subprocess
import unittest
from pathlib import Path

from databases import EitherDatabase, Shop
from support import PATIENCE, PROGRAM, PROJECT, main, needs_postgres

ENDLESS = "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n"
POSTGRES = f"Server={os.environ.get('PGHOST')};Port=5432;Database=postgres;UID=postgres"
PASSWORD = "s3;sa}me+%41 ü"
needs_odbc = unittest.skipUnless(os.environ.get("ODBCSYSINI", "").startswith("/tmp/loadgate-odbc."), "needs with-odbc")
needs_mariadb = unittest.skipUnless(os.environ.get("MYSQL_UNIX_PORT", "").startswith("/tmp/loadgate-mariadb."),
                                    "needs with-mariadb")


def table(**types):
    return {"name": "orders", "key": ["id"], "columns": [{"name": name, "type": types[name]} for name in types]}


class AnyDriver(EitherDatabase):
    def test_a_mistake_is_marked_at_its_place(self):
        """ODBC tells no place, so only what Loadgate refuses itself has one."""
        self.shop("SELECT id, prise FROM orders")
        self.assertRegex(self.faults()[0]["message"], r"^The query does not run: [^[]*prise")
        self.shop("SELECT id, 'é' AS item\nFROM orders; DROP TABLE orders")
        [fault] = self.faults()
        self.assertEqual((fault["code"], fault["line"], fault["column"]), ("query", 2, 14))

    def test_words_that_write_are_refused_only_as_words(self):
        self.shop("/* no; DELETE */ SELECT id, 'a; DROP ''b''' AS item FROM orders; -- no UPDATE")
        self.run_feed()
        self.assertEqual(self.sql("SELECT DISTINCT item FROM orders"), [["a; DROP 'b'"]])
        for query in ("SELECT 1 AS id DELETE FROM orders", "SELECT * INTO copy FROM orders",
                      "WITH gone AS (DELETE FROM orders RETURNING id) SELECT id FROM gone", "-- nothing"):
            self.shop(query)
            self.refused("run", PROJECT, "--source", "feed", saying="only reads")

    def test_a_parameter_is_refused(self):
        self.shop("SELECT id FROM orders WHERE id = ?")
        self.refused("run", PROJECT, "--source", "feed", saying="parameter")

    def test_no_text_is_cut_or_garbled(self):
        texts = ["x" * size + "é😀" for size in range(4089, 4098)] + ["😀é" * 4000 + "end", "x" * 4096]
        self.execute("DELETE FROM orders; INSERT INTO orders (id, item) VALUES "
                     + ", ".join(f"({i}, '{text}')" for i, text in enumerate(texts)))
        self.shop("SELECT id, item, 'ß😀' AS größe FROM orders", table(id="integer", item="text", größe="text"))
        self.run_feed(env={"LC_ALL": "C"})
        self.assertEqual(self.sql("SELECT item, größe FROM orders ORDER BY id"), [[text, "ß😀"] for text in texts])

    def test_many_rows_all_come(self):
        self.execute("DELETE FROM orders; INSERT INTO orders (id) VALUES " + ", ".join(f"({i})" for i in range(60)))
        self.shop("SELECT a.id * 60 + b.id AS id FROM orders AS a, orders AS b")
        self.assertEqual(self.rows_read(), 3600)
        self.shop("SELECT id FROM orders WHERE id < 0")
        self.assertEqual([fault["code"] for fault in self.faults()], ["no_rows"])


@needs_odbc
class Sqlite(AnyDriver, Shop):
    address = "odbc:Driver=SQLite3;Database=shop.db"
    endless = ENDLESS

    def execute(self, sql):
        with contextlib.closing(sqlite3.connect(self.folder / "shop.db")) as database:
            database.executescript(sql)

    def is_querying(self, process):
        with contextlib.suppress(OSError):
            return any(link.readlink().name == "shop.db" for link in Path(f"/proc/{process.pid}/fd").iterdir())
        return False

    def test_a_data_source_is_found_by_its_name(self):
        settings = self.write("odbc.ini", f"[Our shop]\nDriver = SQLite3\nDatabase = {self.folder}/shop.db\n")
        self.address = "ODBC: dsn = {Our shop};"
        self.shop()
        self.assertEqual(self.rows_read(env={"ODBCINI": str(self.folder / settings)}), 2)
        self.refused("run", PROJECT, "--source", "feed", saying="no ODBC data source “Our shop”")

    def test_a_misspelt_name_is_no_string(self):
        self.shop('SELECT "id", "itme" AS item FROM orders')
        self.refused("run", PROJECT, "--source", "feed", saying="no such column: itme")

    def test_only_an_installed_driver_is_loaded(self):
        self.address = "odbc:Driver=libsqlite3odbc.so;Database=shop.db"
        self.shop()
        self.refused("run", PROJECT, "--source", "feed", saying="name one that is installed: SQLite3, ")

    def test_a_missing_file_is_not_created(self):
        self.address = "odbc:Driver=SQLite3;Database=gone.db"
        self.shop()
        self.refused("run", PROJECT, "--source", "feed", saying="Check that its file is there")
        self.assertFalse(self.exists("gone.db"))

    def test_an_error_after_many_rows_is_no_shorter_extract(self):
        self.shop(f"SELECT id + 0 * abs(-9223372036854770808 - id) AS id FROM ({ENDLESS} LIMIT 9000)")
        self.refused("run", PROJECT, "--source", "feed", saying="integer overflow")

    def test_a_row_over_the_limit_is_refused(self):
        for megabytes in (9, 17):
            self.shop(f"SELECT 1 AS id, hex(zeroblob({megabytes}000000)) AS item, 2 AS price")
            self.refused("run", PROJECT, "--source", "feed", saying="16 MiB")


@needs_odbc
@needs_postgres
class UnknownMake(AnyDriver, Shop):
    """A driver of which Loadgate knows nothing gets the standard's calls alone, with UTF-16."""

    endless = "SELECT generate_series(1, 5) AS id"
    address = f"odbc:Driver=Unknown;{POSTGRES}"

    def execute(self, sql):
        return Postgres.execute(self, sql)

    def is_querying(self, _process=None):
        return Postgres.is_querying(self)

    def test_cancelling_stops_the_query(self):
        self.endless = "SELECT 1 AS id FROM pg_sleep(600)"
        super().test_cancelling_stops_the_query()


class AnyServer(AnyDriver):
    """`sleeping` gives many rows and then waits, and `end_session` ends it on the server."""

    def test_cancelling_stops_the_query(self):
        self.endless = self.sleeping
        super().test_cancelling_stops_the_query()

    def test_a_lost_connection_fails_the_job(self):
        self.shop(strategy="replace")
        self.run_feed()
        self.shop(self.sleeping, strategy="replace")
        process = self.start("run", PROJECT, "--source", "feed", "--json", stdout=subprocess.PIPE)
        self.wait(self.is_querying)
        self.end_session()
        result = json.loads(process.communicate()[0])
        self.assertEqual((process.returncode, result["saved"]), (3, False))
        self.assertIn("“shop” was lost before all rows had come", result["reason"])
        self.assertEqual(self.sql("SELECT id FROM orders"), [[1], [2]])

    def test_numbers_and_times_are_exact(self):
        self.execute(f"DROP TABLE orders; CREATE TABLE orders (id bigint, price decimal(40, 10), rate double precision,"
                     f" paid {self.boolean}, day date, made {self.zoned}, bytes {self.binary}, item text);"
                     "INSERT INTO orders VALUES (9007199254740993, 70000000000000000001.0000000015,"
                     f" 0.30000000000000004, true, '2024-02-03', {self.ten_utc}, 'ab', '')")
        columns = table(id="integer", price="decimal", rate="decimal", paid="boolean", day="date", made="datetime",
                        bytes="text", item="text")
        columns["columns"][4]["format"] = "%m/%d/%Y"
        self.shop(table=columns, input={"read": {"time_zone": "Asia/Tokyo"}})
        self.run_feed(env={"PGTZ": "Asia/Kolkata", "TZ": "America/Lima"})
        self.assertEqual(self.sql("SELECT * FROM orders"),
                         [[9007199254740993, "70000000000000000001.0000000015", 0.30000000000000004, 1,
                           "2024-02-03", "2024-02-03T10:00:00", "\\x6162", None]])

    def test_a_function_cannot_write_either(self):
        self.execute(self.writing_function)
        self.shop("SELECT wipe() AS id")
        self.assertRegex(self.faults()[0]["message"], "(?i)read.only transaction")
        self.assertEqual(self.execute("SELECT count(*) FROM orders"), "2")

    def test_the_server_leaves_out_old_rows(self):
        self.execute("UPDATE orders SET edited = '2023-01-01' WHERE id = 1")
        self.shop("SELECT id, (SELECT b.item FROM orders AS b WHERE b.id <= a.price) AS item, edited FROM orders AS a",
                  incremental=True, input={"dataset": {"updated": "edited"}})
        self.run_feed()
        self.execute("UPDATE orders SET price = 2 WHERE id = 1")  # Selecting that row would now be an error.
        self.assertEqual(self.rows_read(), 0)
        self.refused("run", PROJECT, "--source", "feed", "--full", saying="more than")

    def with_password(self):
        self.execute(self.new_user)
        self.addCleanup(self.execute, "DROP USER with_password")
        self.address = self.address.rpartition("=")[0] + "=with_password"
        self.shop("SELECT 1 AS id")

    def test_a_password_comes_from_a_variable_and_is_kept_nowhere(self):
        self.with_password()
        self.refused("run", PROJECT, "--source", "feed", saying="in the variable LOADGATE_PASSWORD_SHOP")
        wrong = self.cli("run", PROJECT, "--all", status=3, env={"LOADGATE_PASSWORD_SHOP": "s3;wrong"})
        self.assertIn("needs the right user and password", wrong.stdout + wrong.stderr)
        self.assertNotIn("s3;", wrong.stdout + wrong.stderr)
        self.assertEqual(self.rows_read(env={"LOADGATE_PASSWORD_SHOP": PASSWORD}), 1)
        self.cli("export", PROJECT, "out.json")
        self.assertNotIn("odbc:", self.text("out.json"))
        self.assertNotIn(b"s3;", (self.folder / PROJECT).read_bytes())

    def test_a_terminal_is_asked_for_the_password(self):
        self.with_password()
        pid, terminal = pty.fork()
        if pid == 0:
            os.execv(PROGRAM, [PROGRAM, "run", self.folder / PROJECT, "--source", "feed"])
        self.addCleanup(os.close, terminal)
        for answer in ("wrong", PASSWORD):
            shown = b""
            while b"Password for" not in shown:
                self.assertTrue(select.select([terminal], [], [], PATIENCE)[0])
                shown += os.read(terminal, 4096)
            os.write(terminal, answer.encode() + b"\n")
        with contextlib.suppress(OSError):
            while os.read(terminal, 4096):
                pass
        self.assertEqual(os.waitpid(pid, 0)[1], 0)


@needs_odbc
@needs_postgres
class Postgres(AnyServer, Shop):
    address = f"odbc:Driver=PostgreSQL Unicode;{POSTGRES}"
    endless = ENDLESS
    sleeping = "SELECT n AS id FROM generate_series(3, 5000) AS n UNION ALL SELECT 0 FROM pg_sleep(600)"
    boolean, zoned, binary, ten_utc = "boolean", "timestamptz", "bytea", "'2024-02-03 10:00Z'"
    writing_function = "CREATE OR REPLACE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders; SELECT 1'"
    new_user = f"CREATE USER with_password PASSWORD '{PASSWORD}'"

    def execute(self, sql):
        return subprocess.run(["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-c", sql], check=True, capture_output=True,
                              encoding="utf-8", env=os.environ | {"PGCLIENTENCODING": "UTF8"}).stdout.strip()

    def is_querying(self, _process=None):
        return self.execute("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'") == "1"

    def end_session(self):
        self.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'")

    def test_an_error_after_many_rows_is_no_shorter_extract(self):
        self.shop("SELECT n + 0 / (5000 - n) AS id FROM generate_series(1, 9000) AS n")
        self.refused("run", PROJECT, "--source", "feed", saying="division by zero")

    def test_the_driver_changes_no_value(self):
        values = {"infinity": "timestamp", "0044-03-15 BC": "date", "958d30f2-1192-44a9-ab04-234db67cff07": "uuid"}
        self.shop("SELECT 1 AS id, " + ", ".join(f"'{value}'::{kind}" for value, kind in values.items()))
        [source] = self.json("validate", PROJECT)["sources"]
        self.assertEqual(source["inputs"][0]["sample"]["rows"], [["1", *values]])

    def test_a_policy_hides_no_rows(self):
        self.execute("CREATE ROLE tenant LOGIN IN ROLE pg_read_all_data; ALTER TABLE orders ENABLE ROW LEVEL SECURITY")
        self.address = self.address.replace("UID=postgres", "UID=tenant")
        self.shop()
        self.refused("run", PROJECT, "--source", "feed", saying="row-level security")

    def test_a_table_that_is_reloaded_meanwhile_does_not_look_empty(self):
        self.shop()
        with subprocess.Popen(["psql", "-XqAt"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
            print("BEGIN; TRUNCATE orders; INSERT INTO orders (id) VALUES (7); SELECT 1;",
                  file=writer.stdin, flush=True)
            writer.stdout.readline()
            process = self.start("run", PROJECT, "--source", "feed", stdout=subprocess.DEVNULL)
            self.wait(lambda: self.execute("SELECT count(*) FROM pg_locks WHERE NOT granted") == "1")
            writer.communicate("COMMIT;")
        self.assertEqual(process.wait(), 0)
        self.assertEqual(self.sql("SELECT id FROM orders"), [[7]])

    def test_a_silent_server_does_not_hold_up_cancel(self):
        with socket.socket(socket.AF_UNIX) as silent:
            silent.bind(str(self.folder / ".s.PGSQL.5432"))
            silent.listen()
            silent.settimeout(PATIENCE)
            self.address = self.address.replace(os.environ["PGHOST"], str(self.folder))
            self.shop()
            process = self.start("run", PROJECT, "--source", "feed", stderr=subprocess.PIPE, text=True)
            with silent.accept()[0]:
                process.send_signal(signal.SIGINT)
                self.assertIn("Cancelled", process.communicate()[1])


@needs_odbc
@needs_mariadb
class MariaDb(AnyServer, Shop):
    address = f"odbc:Driver=MariaDB Unicode;Socket={os.environ.get('MYSQL_UNIX_PORT')};Database=shop;UID=root"
    endless = "SELECT seq AS id FROM seq_1_to_9000000000000"
    sleeping = "SELECT seq + IF(seq = 5000, SLEEP(600), 0) AS id FROM seq_3_to_5001"
    boolean, zoned, binary, ten_utc = "bit", "timestamp NULL", "blob", "FROM_UNIXTIME(1706954400)"
    writing_function = "DELIMITER //\nCREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM orders; RETURN 1; END"
    new_user = f"CREATE USER with_password IDENTIFIED BY '{PASSWORD}'; GRANT SELECT ON shop.* TO with_password"

    def execute(self, sql):
        sql = sql.replace("numeric, made timestamp, edited timestamp", "decimal(9, 3), made datetime, edited datetime")
        return subprocess.run(["mariadb", "--no-defaults", "--socket", os.environ["MYSQL_UNIX_PORT"], "-NB",
                               "-u", "root", "--default-character-set=utf8mb4", "shop"],
                              input=sql, check=True, capture_output=True, encoding="utf-8").stdout.strip()

    def is_querying(self, _process=None):
        return self.execute("SELECT id FROM information_schema.processlist WHERE state = 'User sleep'")

    def end_session(self):
        self.execute(f"KILL {self.is_querying()}")

    def test_a_limit_on_the_server_gives_no_shorter_extract(self):
        self.execute("SET GLOBAL sql_select_limit = 1")
        self.addCleanup(self.execute, "SET GLOBAL sql_select_limit = DEFAULT")
        self.shop()
        self.assertEqual(self.rows_read(), 2)
        for query in (ENDLESS, "SELECT 1 AS id, REPEAT('x', 20000000) AS item"):
            self.shop(query)
            self.refused("run", PROJECT, "--source", "feed", saying="The server cut the result short")


if __name__ == "__main__":
    main()
