"""Sources that query a SQLite file, and what does not depend on the kind of database."""

import contextlib
import json
import sqlite3
from pathlib import Path

from databases import ORDERS, EitherDatabase, Shop
from support import PROJECT, main

INCREMENTAL = {"incremental": True, "input": {"dataset": {"updated": "edited"}}}


class Sqlite(EitherDatabase, Shop):
    address = "shop.db"
    endless = "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n"

    def execute(self, sql):
        with contextlib.closing(sqlite3.connect(self.folder / self.address)) as database:
            database.executescript(sql)

    def is_querying(self, process):
        with contextlib.suppress(OSError):
            return any(link.readlink().name == self.address for link in Path(f"/proc/{process.pid}/fd").iterdir())
        return False

    def test_nothing_beside_the_file_is_reached(self):
        for query in ("ATTACH 'new.db' AS new", "VACUUM INTO 'new.db'", "PRAGMA journal_mode = WAL"):
            self.shop(query)
            self.assertIn("only reads", self.faults()[0]["message"])
        self.assertFalse(self.exists("new.db"))

    def test_what_would_load_wrong_values_is_refused(self):
        for query, saying in (("SELECT 1 AS id, x'ff' AS item", "In row 1, “item” is not UTF-8"),
                              ("SELECT 1 AS id, :item AS item", "parameter"),
                              ("SELECT 1 AS id, hex(zeroblob(9000000)) AS item", "16 MiB")):
            self.shop(query)
            self.refused("run", PROJECT, "--source", "feed", saying=saying)

    def test_a_missing_file_is_not_created(self):
        self.shop()
        self.cli("bind", PROJECT, "shop", "gone.db")
        self.refused("run", PROJECT, "--source", "feed", saying="Check the address of the connection “shop”")
        self.assertFalse(self.exists("gone.db"))

    def test_a_damaged_file_fails_the_job(self):
        self.execute(f"INSERT INTO orders (id) SELECT id + 2 FROM ({self.endless} LIMIT 5000)")
        self.shop("SELECT * FROM orders")
        self.write(self.address, (self.folder / self.address).read_bytes()[:-4096] + bytes(4096))
        self.assertIn("could not be read to its end", self.run_feed(status=3)["reason"])
        self.assertEqual(self.sql("SELECT count(*) FROM orders"), [[0]])

    def test_a_package_carries_the_name_and_the_project_keeps_its_address(self):
        self.shop()
        self.cli("export", PROJECT, "out.json")
        self.assertEqual(json.loads(self.text("out.json"))["connections"], [{"name": "shop"}])
        self.cli("init", "live.loadgate")
        self.assertIn("“shop” has no address", self.cli("import", "live.loadgate", "out.json").stderr)
        self.refused("run", "live.loadgate", "--source", "feed", saying="loadgate-cli bind")
        self.cli("bind", "live.loadgate", "shop", self.address)
        self.cli("import", "live.loadgate", "out.json")
        self.assertEqual(self.json("bind", "live.loadgate")["rows"], [["shop", self.address]])
        self.cli("run", "live.loadgate", "--source", "feed")
        self.assertEqual(self.json("audit", "live.loadgate", "--object-type", "connection")[-1]["after"],
                         {"name": "shop", "address": self.address})

    def test_only_a_saved_job_moves_the_mark(self):
        self.shop(**INCREMENTAL)
        self.run_feed("--mode", "test_mode")
        self.cli("run", PROJECT, "--source", "feed", "--baseline")
        simulation = self.run_feed("--mode", "simulation_mode")
        self.assertEqual(simulation["tables"]["orders"]["rows"]["read"], 2)
        commit = self.json("commit", PROJECT, simulation["job"])
        self.assertEqual(self.json("check", PROJECT, "--source", "feed")["tables"]["orders"]["rows"]["read"], 0)
        self.cli("undo", PROJECT, commit["job"])
        self.assertEqual([self.rows_read(), self.rows_read()], [2, 0])
        self.shop("SELECT * FROM orders WHERE id > 0", **INCREMENTAL)
        self.assertEqual(self.rows_read(), 2)
        self.refused("run", PROJECT, "--source", "feed", "--strategy", "replace", saying="--full")

    def test_a_rejected_table_does_not_move_the_mark(self):
        rule = {"code": "priced", "kind": "not_empty", "column": "price", "impact": "remove_table"}
        dataset = {"connection": "shop", "query": "SELECT * FROM orders", "dataset": {"updated": "edited"}}
        self.project({**ORDERS, "rules": [rule]}, {**ORDERS, "name": "copies"},
                     connections=[{"name": "shop", "address": self.address}],
                     sources=[{"name": "feed", "mode": "save_changes", "incremental": True,
                               "inputs": [{"table": name, **dataset} for name in ("copies", "orders")]}])
        self.run_feed(status=1)
        self.execute("UPDATE orders SET price = 2 WHERE id = 2")
        self.assertEqual([table["rows"]["read"] for table in self.run_feed()["tables"].values()], [1, 2])

    def test_a_missing_or_future_time_hides_no_row(self):
        self.execute("INSERT INTO orders (id, edited) VALUES (3, '2999-01-01'), (4, NULL)")
        self.shop(**INCREMENTAL)
        self.run_feed()
        self.execute("UPDATE orders SET item = 'Oolong', edited = '2024-02-01T00:00:00+01:00' WHERE id = 1")
        self.assertEqual(self.rows_read(), 3)
        self.assertEqual(self.sql("SELECT item FROM orders WHERE id = 1"), [["Oolong"]])


if __name__ == "__main__":
    main()
