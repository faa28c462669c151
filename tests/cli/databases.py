"""A project whose source queries a database, and what must hold for either kind of database."""

import signal
import subprocess

from support import PROJECT, CliTest

ORDERS = {"name": "orders", "key": ["id"], "columns": [
    {"name": "id", "type": "integer"}, {"name": "item"}, {"name": "price", "type": "decimal", "decimal_mark": ","},
    {"name": "made", "type": "datetime"}, {"name": "edited", "type": "datetime"}]}
ALL_ORDERS = "SELECT * FROM orders ORDER BY id;"
SETUP = """
    DROP TABLE IF EXISTS orders;
    CREATE TABLE orders (id integer, item text, price numeric, made timestamp, edited timestamp);
    INSERT INTO orders VALUES (1, ' Tea ', 1.234, '2024-01-01 08:00:00', '2024-01-02 08:00:00'),
                              (2, 'Crème', NULL, '2024-01-01 08:00:00', '2024-01-03 08:00:00');
"""


class Shop(CliTest):
    address = None

    def execute(self, sql):
        raise NotImplementedError

    def setUp(self):
        super().setUp()
        self.execute(SETUP)

    def shop(self, query=ALL_ORDERS, table=ORDERS, input=None, **rest):
        inputs = [{"table": "orders", "connection": "shop", "query": query, **(input or {})}]
        self.project(table, connections=[{"name": "shop", "address": self.address}],
                     sources=[{"name": "feed", "mode": "save_changes", "inputs": inputs, **rest}])

    def run_feed(self, *flags, **options):
        return self.json("run", PROJECT, "--source", "feed", *flags, **options)

    def rows_read(self, *flags, **options):
        return self.run_feed(*flags, **options)["tables"]["orders"]["rows"]["read"]

    def faults(self, *flags, **options):
        return self.json("validate", PROJECT, *flags, status=3, **options)["sources"][0]["inputs"][0]["faults"]


class EitherDatabase:
    """Mixed into a Shop."""

    endless = None

    def test_a_query_is_loaded_with_its_own_types(self):
        self.shop()
        self.assertEqual(self.run_feed()["tables"]["orders"]["input"]["query"], ALL_ORDERS)
        self.assertEqual(self.sql("SELECT id, item, price, edited FROM orders"),
                         [[1, "Tea", 1.234, "2024-01-02T08:00:00"], [2, "Crème", None, "2024-01-03T08:00:00"]])

    def test_rows_are_numbered_and_can_be_read_again(self):
        self.shop("SELECT id, CASE id WHEN 2 THEN 'dear' END AS price FROM orders ORDER BY id")
        self.run_feed("--findings", "f.csv", "--rejected", "r.csv", status=1)
        self.assertEqual(self.sql("SELECT row, value FROM lg_findings WHERE rule = 'type:price'"), [[2, "dear"]])
        self.assertEqual(self.csv("r.csv"), [["id", "price"], ["2", "dear"]])

    def test_a_query_cannot_write(self):
        for query in ("DELETE FROM orders", "DELETE FROM orders RETURNING id", "SELECT 1 AS id; DELETE FROM orders",
                      "COMMIT; DELETE FROM orders", "COMMIT"):
            with self.subTest(query):
                self.shop(query)
                self.refused("run", PROJECT, "--source", "feed", saying="The query of the source “feed” for “orders”")
        self.shop()
        self.assertEqual(self.rows_read(), 2)

    def test_a_mistake_is_marked_at_its_place(self):
        self.shop("SELECT id, 'é' AS item,\n\t'é', \"prise\" FROM orders")
        [fault] = self.faults()
        self.assertEqual((fault["code"], fault["line"], fault["column"]), ("query", 2, 7))
        self.assertIn("prise", fault["message"])
        self.assert_in_order(self.cli("validate", PROJECT, status=3).stdout,
                             "   2 |  'é', \"prise\"", "\n       |       ^\n", "1. Correct the query")

    def test_validation_takes_a_sample_of_an_endless_query(self):
        self.shop(self.endless)
        [source] = self.json("validate", PROJECT, "--rows", 3)["sources"]
        self.assertEqual(source["inputs"][0]["sample"], {"columns": ["id"], "rows": [["1"], ["2"], ["3"]]})

    def test_only_updated_rows_are_extracted(self):
        self.shop(ALL_ORDERS.replace("*", "id, item, edited AS \"Last Edit\""), incremental=True,
                  input={"dataset": {"updated": "edited"}, "map": {"last_edit": "edited"},
                         "read": {"time_zone": "America/New_York"}})
        self.assertEqual([self.rows_read(), self.rows_read()], [2, 0])
        self.execute("UPDATE orders SET item = 'Unmarked' WHERE id = 1;"
                     "INSERT INTO orders VALUES (3, 'Same second', 1, NULL, '2024-01-03 08:00:00')")
        result = self.run_feed()["tables"]["orders"]
        self.assertEqual(result["notes"], ["Only rows updated since 2024-01-03T12:00:00 UTC were extracted."])
        self.assertEqual(self.sql("SELECT item FROM orders"), [["Tea"], ["Crème"], ["Same second"]])
        self.assertEqual([self.rows_read(), self.rows_read("--full")], [0, 3])

    def test_cancelling_stops_the_query(self):
        self.shop(f"SELECT max(id) AS id FROM ({self.endless}) AS endless")
        process = self.start("run", PROJECT, "--source", "feed", stderr=subprocess.PIPE, text=True)
        self.wait(lambda: self.is_querying(process))
        process.send_signal(signal.SIGINT)
        self.assertIn("Cancelled", process.communicate()[1])
        self.assertEqual(self.json("jobs", PROJECT), [])
        self.wait(lambda: not self.is_querying(process))
