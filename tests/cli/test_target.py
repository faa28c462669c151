"""Rules from a table on a connection, or from its dump, reject the rows that the database itself refuses.

It runs inside tests/support/with-odbc, with-postgres and with-mariadb.
"""

import contextlib
import sqlite3
import subprocess

import test_odbc
from support import PROJECT, CliTest, main, needs_postgres

TABLES = """
    DROP TABLE IF EXISTS line_s; DROP TABLE IF EXISTS linexs; DROP TABLE IF EXISTS goods;
    CREATE TABLE goods (maker varchar(3), code integer, PRIMARY KEY (maker, code));
    INSERT INTO goods VALUES ('a', 1);
    CREATE TABLE linexs (other integer NOT NULL);
    CREATE TABLE line_s (
        id integer PRIMARY KEY,
        name varchar(5) NOT NULL,
        mail varchar(9) UNIQUE,
        qty smallint NOT NULL DEFAULT 1 CHECK (qty <> 13),
        price decimal(5, 2) CHECK (price BETWEEN -1.5 AND 2000),
        size varchar(2) CHECK (size IN ('S', 'é')),
        first_day date, last_day date, code integer, maker varchar(3),
        CONSTRAINT in_order CHECK (NOT (last_day < first_day) OR size = 'S'),
        FOREIGN KEY (maker, code) REFERENCES goods (maker, code));
"""
COLUMNS = ["id", "name", "mail", "qty", "price", "size", "first_day", "last_day", "code", "maker"]
DAYS = {"first_day": "2024-02-01", "last_day": "2024-01-31"}
CHANGES = [
    {}, {"id": 1}, {"id": 2147483648}, {"name": None}, {"name": "Zoë😀!"}, {"name": "Joanna"}, {"mail": "a@b"},
    {"mail": "a@b"}, {"qty": None}, {"qty": 13}, {"qty": 32767}, {"qty": 32768}, {"price": 999.99}, {"price": 1000},
    {"price": -1.5}, {"price": -1.51}, {"size": "é"}, {"size": "M"}, DAYS, DAYS | {"size": "S"}, DAYS | {"size": "é"},
    {"first_day": "2024-02-30"}, {"maker": "a", "code": 1}, {"maker": "a", "code": 2}, {"maker": "b"}]
ROWS = [{"id": number, "name": "Ann", "qty": 1} | change for number, change in enumerate(CHANGES, 1)]


class AnyTarget:
    """Mixed into a CliTest. `lax` lists the rows that the database takes although its types say otherwise."""

    lax = []

    def setUp(self):
        super().setUp()
        self.execute(TABLES)
        self.cli("init", PROJECT)
        self.cli("bind", PROJECT, "shop", self.address)

    def take_rules(self):
        self.cli("import", PROJECT, "goods", "--connection", "shop")
        return self.json("import", PROJECT, "LINE_S", "--connection", "shop")

    def bounces(self, row):
        values = ", ".join("NULL" if value is None else f"'{value}'" for value in row.values())
        try:
            self.execute(f"INSERT INTO line_s ({', '.join(row)}) VALUES ({values})")
        except (subprocess.CalledProcessError, sqlite3.Error):
            return True
        return False

    def test_the_rows_that_would_bounce_are_rejected(self):
        self.assertEqual([note for note in self.take_rules()["left_out"] if "only in case" not in note], [])
        lines = [",".join("" if row.get(name) is None else str(row[name]) for name in COLUMNS) for row in ROWS]
        self.write("goods.csv", "maker,code\na,1\n")
        self.write("lines.csv", "\n".join([",".join(COLUMNS), *lines, ""]))
        self.cli("check", PROJECT, "goods=goods.csv", "line_s=lines.csv", "--rejected", "out.csv", status=1)
        self.assertEqual([",".join(row) for row in self.csv("out.line_s.csv")[1:]],
                         [line for line, row, change in zip(lines, ROWS, CHANGES)
                          if self.bounces(row) or change in self.lax])
        self.assertEqual([each for each in self.take_rules()["differences"] if each["change"] != "unchanged"], [])

    def test_what_is_missing_is_named(self):
        self.refused("import", PROJECT, "lines", "--connection", "shop", saying="has no table “lines”")
        self.refused("import", PROJECT, "line_s", "--connection", "live", saying="no connection “live”")
        self.assertIn("leads to “goods”", self.cli("import", PROJECT, "line_s", "--connection", "shop").stderr)


class Sqlite(AnyTarget, CliTest):
    address = "shop.db"
    lax = [{"name": "Joanna"}, {"price": 1000}, {"first_day": "2024-02-30"}]

    def execute(self, sql):
        with contextlib.closing(sqlite3.connect(self.folder / "shop.db")) as database:
            database.executescript("PRAGMA foreign_keys = ON;" + sql)


@test_odbc.needs_odbc
class SqliteDriver(Sqlite):
    address = test_odbc.Sqlite.address


@needs_postgres
class Postgres(AnyTarget, CliTest):
    address = "postgresql://"
    execute = test_odbc.Postgres.execute

    def test_types_of_the_user_and_odd_names_are_followed(self):
        self.execute("""
            DROP SCHEMA IF EXISTS "o'\\" CASCADE; CREATE SCHEMA "o'\\"; SET search_path = "o'\\";
            CREATE TYPE mood AS ENUM ('it''s', 'ok'); CREATE DOMAIN small AS int CHECK (VALUE < 10);
            CREATE DOMAIN tiny AS small NOT NULL CHECK (VALUE > 0);
            CREATE TABLE goods (id int GENERATED ALWAYS AS IDENTITY, "check" mood, n tiny,
                                twice int GENERATED ALWAYS AS (n * 2) STORED);
            COMMENT ON COLUMN goods.n IS 'a\\b'""")
        self.addCleanup(self.execute, 'DROP SCHEMA "o\'\\" CASCADE')
        self.refused("import", PROJECT, "goods", "--connection", "shop", saying="public.goods")
        self.assertIn("left out: twice", self.cli("import", PROJECT, "o'\\.goods", "--connection", "shop").stderr)
        self.write("in.csv", "check,n\nit's,9\nno,1\nok,10\nok,0\nok,\n")
        self.cli("check", PROJECT, "in.csv", "--rejected", "out.csv", status=1)
        self.assertEqual(self.text("out.csv").split(), ["check,n", "no,1", "ok,10", "ok,0", "ok,"])


@test_odbc.needs_odbc
class PostgresDriver(Postgres):
    address = test_odbc.Postgres.address


@needs_postgres
class PostgresDump(AnyTarget, CliTest):
    address = "postgresql://"
    execute = test_odbc.Postgres.execute

    def take_rules(self):
        return self.json("import", PROJECT, self.write("dump.sql", subprocess.check_output(["pg_dump", "--clean"])))


@test_odbc.needs_odbc
@needs_postgres
class UnknownMake(AnyTarget, CliTest):
    address = test_odbc.UnknownMake.address
    execute = test_odbc.Postgres.execute


@test_odbc.needs_odbc
@test_odbc.needs_mariadb
class MariaDb(AnyTarget, CliTest):
    address = test_odbc.MariaDb.address
    execute = test_odbc.MariaDb.execute


if __name__ == "__main__":
    main()
