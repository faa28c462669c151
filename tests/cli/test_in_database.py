"""check --in-database. It runs inside tests/support/with-postgres."""

from support import PROJECT, CliTest, main, needs_postgres, source

ORDERS = {"name": "orders", "key": ["id"], "columns": [
    {"name": "id", "type": "integer"}, {"name": "item name", "required": True, "unique": True},
    {"name": "price", "type": "decimal"}, {"name": "paid", "type": "boolean"}, {"name": "made", "type": "datetime"}],
    "rules": [{"code": "cheap", "kind": "range", "column": "price", "max": 0.3, "message": "{0} is dear."},
              {"code": "open", "kind": "sql", "invalid_when": "NOT paid", "impact": "warning"}],
    "checks": [{"code": "stamps", "kind": "timestamps", "created": "made", "updated": "made", "impact": "warning"}]}
QUERY = """
    SELECT n % 190 AS "ID", CASE WHEN n % 7 = 0 THEN ' ' ELSE 'Cre' || chr(768) || 'me ' || n % 150 END AS "Item_Name",
           CASE n WHEN 5 THEN 'NaN' ELSE n % 5 / 10.0 END::real AS price, n % 3 = 0 AS paid,
           timestamptz '2024-01-01 00:00Z' + n * interval '1 hour' AS made, 1 AS extra
    FROM generate_series(1, 200) AS n ORDER BY n; """
FLAGS = ("--source=feed", "--now=2024-01-05T00:00:00Z")


def counts(result):
    table = result["tables"]["orders"]
    return result["status"], table["rows"], {code: rule["count"] for code, rule in table["rules"].items()}


@needs_postgres
class InDatabase(CliTest):
    def feed(self, query=QUERY, table=ORDERS, input=None, **rest):
        inputs = [{"table": "orders", "connection": "shop", "query": query, **(input or {})}]
        return self.rules(table, connections=[{"name": "shop", "address": "postgresql://"}],
                          sources=[{"name": "feed", "inputs": inputs, **rest}])

    def assert_as_engine(self, rules, status):
        env = {"PGTZ": "Asia/Kolkata"}
        remote = self.json("check", rules, *FLAGS, "--in-database", status=status, env=env)
        self.assertEqual(counts(remote), counts(self.json("check", rules, *FLAGS, status=status, env=env)))
        return remote

    def test_the_counts_are_the_engines_and_come_with_examples(self):
        result = self.assert_as_engine(self.feed(), 1)
        self.assertEqual(sum(count > 0 for count in counts(result)[2].values()), 8)
        self.assertEqual(result["tables"]["orders"]["input"]["query"], QUERY)
        self.assert_in_order(self.cli("check", "rules.json", *FLAGS, "--in-database", status=1).stdout,
                             "of 200 rows would be rejected.", "price is out of range: 40 ", "“0.4”  0.4 is dear.", "and 37 more")

    def test_the_inputs_map_and_read_settings_apply(self):
        query = QUERY.replace('"Item_Name"', "label")
        self.assert_as_engine(self.feed(query, input={"map": {"label": "item name"}, "read": {"nulls": ["0.4"]}}), 1)

    def test_values_at_the_edges_of_the_servers_types(self):
        edges = [
            ("date", "date", "2024-01-02", ["0044-03-15 BC", "10000-01-01", "5874897-01-01", "0001-01-01"]),
            ("datetime", "timestamp", "2024-01-02T00:00:00", ["0044-03-15 BC", "10000-01-01", "9999-12-31 23:59:59"]),
            ("datetime", "date", "2024-01-02T00:00:00", ["2024-01-02", "2024-01-03", "infinity"]),
            ("time", "time", "12:00:00", ["24:00", "23:59:59.5"]),
            ("time", "timetz", "12:00:00", ["13:00+00", "13:00+02", "11:00+00"]),
            ("time", "interval", "12:00:00", ["13:00", "1 day", "25:00", "-01:00"]),
            ("integer", "float8", "1234567890123456750", ["1e19", "9223372036854775807", "1234567890123456768", "NaN"]),
            ("integer", "real", "12345678", ["1e19", "2e9", "0.5"]),
            ("text", "inet", "10.0.0.1", ["10.0.0.1", "10.0.0.2", "10.0.0.0/8"]),
            ("text", "boolean", "true", ["true", "false"]),
            ("text", "interval", "1 day", ["1 day", "2 days"]),
            ("text", "bytea", "\\x01", ["\\x01", "\\x02"])]
        table = {"name": "orders", "key": ["id"], "columns": [{"name": "id"}], "rules": []}
        fields = ["n AS id"]
        for number, (type, held_in, limit, values) in enumerate(edges):
            name = f"{type} from {held_in} {number}"
            term = {"column": name, "op": "equals" if type == "text" else "greater", "value": limit}
            table["columns"].append({"name": name, "type": type, "impact": "warning"})
            table["rules"].append({"code": f"r{number}", "kind": "row", "invalid_when": term, "impact": "warning"})
            fields.append(f'(ARRAY{values}::{held_in}[])[n] AS "{name}"'.replace("\\\\", "\\"))
        found = counts(self.assert_as_engine(
            self.feed(f"SELECT {', '.join(fields)} FROM generate_series(1, 4) AS n", table), 0))[2]
        self.assertEqual([found[code] for code in ("type:date from date 0", "type:time from time 3", "r8")], [3, 1, 1])

    def test_a_query_may_end_in_semicolons_and_comments(self):
        table = {"name": "orders", "key": ["id"], "columns": [{"name": "id"}]}
        for query in ("SELECT 1 AS id; -- comment", "SELECT 1 AS id -- it's;\n; /* a /* b; */ ' */ ;\n",
                      "SELECT ';--' AS id", "SELECT E'\\';--' AS id; --'", "SELECT '\\' AS id; --'",
                      "SELECT $a$;--$$'$a$ AS id;--", 'SELECT 1 AS id, 2 AS a$$, 3 AS ";--"; --$$'):
            with self.subTest(query):
                self.assertEqual(counts(self.assert_as_engine(self.feed(query, table), 0))[1]["accepted"], 1)
        self.refused("check", self.feed("SELECT 1 AS id; SELECT 2", table), *FLAGS, "--in-database", saying="syntax")

    def test_failing(self):
        strict = {**ORDERS, "rules": [{**ORDERS["rules"][0], "fail_at": "10%"}]}
        self.assertIn("“cheap” has 40 findings", self.assert_as_engine(self.feed(table=strict), 3)["reason"])
        self.assert_as_engine(self.feed(QUERY.replace("1, 200", "7, 7")), 3)
        self.assert_as_engine(self.feed(QUERY.replace("1, 200", "1, 0")), 3)
        self.assert_as_engine(self.feed(QUERY.replace("1, 200", "1, 0"), delta=True), 0)
        result = self.json("check", self.feed("SELECT 1 AS other"), *FLAGS, "--in-database", status=3)
        self.assertEqual(counts(result)[2]["structure:missing_key_column"], 1)

    def test_what_cannot_run_there_says_why(self):
        table = {**ORDERS, "rules": [*ORDERS["rules"], {"code": "halved", "kind": "sql", "invalid_when": "id / 2"}]}
        result = self.json("check", self.feed("SELECT 1 AS id, true AS paid", table), *FLAGS, "--in-database")
        rules = result["tables"]["orders"]["rules"]
        self.assertEqual([rules[code]["status"] for code in ("open", "cheap", "halved")], ["passed", "not_run", "not_run"])
        self.assertIn("lacks the column “price”", rules["cheap"]["reason"])
        self.assertIn("“/”", rules["halved"]["reason"])

    def test_it_does_not_pass_a_load_that_a_guard_would_stop(self):
        table = {"name": "orders", "key": ["id"], "columns": [{"name": "id"}, {"name": "item"}],
                 "guards": [{"code": "kept", "when": {"column": "item", "op": "changed"}}]}

        def check(status, *flags, **source):
            self.cli("import", PROJECT, self.feed("SELECT 1 AS id, 'new' AS item", table, **source))
            result = self.json("check", PROJECT, *FLAGS, *flags, status=status)
            return result["status"], result["tables"]["orders"]["rules"]["kept"]["status"]

        self.cli("init", PROJECT)
        self.assertEqual(check(0, "--in-database"), ("passed", "not_run"))
        self.load("id,item\n1,old\n", "save_changes")
        self.assertEqual(check(3), ("failed", "violated"))
        self.assertEqual(check(1, "--in-database"), ("partial", "not_run"))
        self.assert_in_order(self.cli("check", PROJECT, *FLAGS, "--in-database", status=1).stdout,
                             "one may still stop the load", "Could not run", "kept", "needs the stored rows")
        self.assertEqual(check(0, "--in-database", guards=False), ("passed", "not_run"))

    def test_refusals(self):
        def refused(rules, *flags, saying):
            self.refused("check", rules, *FLAGS, "--in-database", *flags, saying=saying)

        refused(self.feed("SELECT 1 AS id, 'yes'::text AS paid"), saying="“paid” is not of the type boolean")
        refused(self.feed("SELECT 1 / (n - 1) AS id FROM generate_series(1, 2) AS n"), saying="division by zero")
        refused(self.feed("SELEKT 1"), saying="syntax error")
        refused(self.feed(input={"transforms": [{"column": "price", "expression": "1"}]}), saying="transforms")
        refused(self.feed(), "--time-zone=Europe/Paris", saying="AT TIME ZONE")
        refused(self.feed(), "--strategy=update", saying="stored rows")
        refused(self.feed(), "--rejected=r.csv", saying="only counts and examples")
        refused(self.rules(ORDERS, sources=[source("feed", "orders")]), saying="not a query on PostgreSQL")


main()
